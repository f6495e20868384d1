"""Making an agent out of whatever was entered: a function, a class, a heuristic or a file."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from inspect import signature
from os import chdir, sep
from pathlib import Path
from typing import Any

from adversarial.arena import _sample_players, _udacity
from adversarial.arena._agents import searcher
from adversarial.arena._udacity import Board, asker, clock
from adversarial.game import CHANCE, Agent, Evaluate, Game, Move, State, options
from adversarial.games import Isolation
from adversarial.search.budget import Budget

USUAL_NAMES = ("agent", "CustomPlayer", "AlphaBetaPlayer", "MinimaxPlayer", "custom_score")


class Unsuitable(Exception):
    """What was entered cannot play this game."""


def from_file(path: Path, name: str) -> Any:
    """Run the file afresh, with the modules beside it, and take `name` or a usual one from it."""
    folder = path.parent
    chdir(folder)
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    for known, loaded in list(sys.modules.items()):
        top, file = known.partition(".")[0], getattr(loaded, "__dict__", {}).get("__file__")
        beside = (f"{folder / top}{sep}", str(folder / f"{top}.py"))
        if top != "adversarial" and isinstance(file, str) and file.startswith(beside):
            del sys.modules[known]
    sys.modules["isolation"] = sys.modules["isolation.isolation"] = _udacity
    if not (folder / "sample_players.py").exists():
        sys.modules["sample_players"] = _sample_players
    # Under its own name, so that a sibling which imports it gets this copy.
    taken = path.stem in sys.modules or path.stem in sys.stdlib_module_names
    spec = spec_from_file_location("_entered" if taken else path.stem, path)
    assert spec and spec.loader
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    wanted = [name] if name else USUAL_NAMES
    for each in wanted:
        if hasattr(module, each):
            return getattr(module, each)
    raise Unsuitable(f"{path.name} defines none of these: {', '.join(wanted)}.")


def adapt(thing: Any, game: Game, budget: Budget, seconds: float) -> tuple[Agent, str]:
    """An agent, and what limits it: the "budget", a "clock" of `seconds`, or its "own" rules."""
    if isinstance(thing, type):
        thing = thing()
    if hasattr(thing, "get_move"):
        _require_isolation(game)
        return _on_a_board(thing, seconds), "clock"
    if not callable(thing):
        raise Unsuitable(f"{thing!r:.60} is not an agent, a class of agents or a heuristic.")
    names = _parameters(thing)
    if "budget" in names:
        ignored = budget.nodes and getattr(thing, "ignores_nodes", False)
        return partial(thing, budget=budget), "own" if ignored else "budget"
    form = _form(thing, names, game)
    if form == "agent":
        return thing, "own"
    if form == "score":
        _require_isolation(game)
    evaluate = _as_heuristic(thing) if form == "score" else thing
    return partial(searcher(evaluate=evaluate), budget=budget), "budget"


def _parameters(function: Callable[..., Any]) -> list[str]:
    try:
        return list(signature(function).parameters)
    except ValueError:  # Compiled code may have none.
        return []


def _form(function: Callable[..., Any], names: list[str], game: Game) -> str:
    """Whether it is an "agent", a "heuristic" of a state, or a "score" of a Udacity board.

    Its parameters' names tell, or failing that a trial call does.
    """
    first, second = [*(name.strip("_") for name in names), "", ""][:2]
    if second in ("state", "s", "position") or getattr(function, "__name__", "") == "agent":
        return "agent"
    if first == "state":
        return "heuristic"
    if first in ("game", "board") and second == "player" and isinstance(game, Isolation):
        return "score"
    state = game.initial
    for _ in range(2):  # Many heuristics expect both pieces to be on the board.
        child = game.result(state, options(game, state)[1][0])
        state = state if game.is_terminal(child) or game.to_move(child) == CHANCE else child
    for form, evaluate in (("heuristic", function), ("score", _as_heuristic(function))):
        with suppress(Exception):
            if hasattr(evaluate(state, 0), "real") and not _answers(function, game, state):
                return form
    return "agent"


def _answers(function: Callable[..., Any], game: Game, state: State) -> bool:
    with suppress(Exception):
        return function(game, state) in options(game, state)[1]
    return False


def _require_isolation(game: Game) -> None:
    if not isinstance(game, Isolation) or game.slip:
        raise Unsuitable("Code for Udacity's Board can play only Isolation, with no slip.")


class _Seat:
    """Stands on a board for a player who is not in this process."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"this player is a stand-in for an agent, and has no {name!r}")


def _on_a_board(player: Any, seconds: float) -> Agent:
    ask, other = asker(player), _Seat()

    def agent(game: Game, state: State) -> Move:
        time_left = clock(seconds)
        players = (other, player) if state.mover else (player, other)
        return ask(Board._showing(state, *players), time_left)

    return agent


def _as_heuristic(score: Callable[[Board, Any], float]) -> Evaluate:
    seats = (_Seat(), _Seat())

    def evaluate(state: State, player: int) -> float:
        value = score(Board._showing(state, *seats), seats[player])
        if not hasattr(value, "real") or value != value:
            raise ValueError(f"the heuristic returned {value!r:.60}, and not a number")
        return value

    return evaluate
