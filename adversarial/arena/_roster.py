"""The standard opponents for Isolation, by name."""

import random
from difflib import get_close_matches

from adversarial.arena._agents import searcher
from adversarial.arena._budget import annotate
from adversarial.game import MAX, Agent, Evaluate, Game, Move, State, null
from adversarial.games.isolation import IsolationState
from adversarial.heuristics import centre, improved, normalised, open_moves, territory
from adversarial.search import h_minimax
from adversarial.search.budget import Budget

MINIMAX_DEPTH = 3
DEEPEST = 99


def _far_from_centre(state: State, player: int) -> float:
    return -centre(state, player)


def _counts(state: State, player: int) -> tuple[int, int, int]:
    """Own moves, the opponent's, and empty squares."""
    rows, cols = state.size()
    empty = rows * cols - state.blocked.bit_count()
    return len(state.moves(player)), len(state.moves(1 - player)), empty


def _student_a(state: State, player: int) -> float:
    m, o, e = _counts(state, player)
    return (e - o) * m - o


def _student_b(state: State, player: int) -> float:
    m, o, e = _counts(state, player)
    return m * (e - 1) - o * e


def _student_c(state: State, player: int) -> float:
    return len(state.moves(player)) - 3 * len(state.moves(1 - player))


STANDARD: dict[str, Evaluate] = {
    "Null": null,
    "Open": open_moves,
    "Center": _far_from_centre,
    "Improved": improved,
}
HEURISTICS = STANDARD | {
    "StudentA": _student_a,
    "StudentB": _student_b,
    "StudentC": _student_c,
    "Territory": territory,
}
ROSTER = (
    "Random",
    *(f"MM_{name}" for name in STANDARD),
    *(f"AB_{name}" for name in HEURISTICS),
    "ID_Improved",
    "Perfect",
)


def on_roster(name: str) -> bool:
    base, at, depth = name.partition("@")
    fixed = base[:3] in ("AB_", "ID_") and depth in map(str, range(1, DEEPEST + 1))
    return base in ROSTER and (fixed or not at)


def plays(name: str, game: Game) -> bool:
    return isinstance(game.initial, IsolationState) or name == "Random" or "_Null" in name


def not_on_roster(name: str) -> str:
    near = get_close_matches(name.lower(), [known.lower() for known in ROSTER], n=1, cutoff=0.75)
    advice = [f"Did you mean {known}? " for known in ROSTER if [known.lower()] == near]
    return (
        f"{name!r} is not on the roster. {''.join(advice)}The roster is {', '.join(ROSTER)}. "
        f"AB_Improved@4 is AB_Improved at a fixed depth, from 1 to {DEEPEST}."
    )


def roster_agent(name: str) -> Agent:
    """The agent of that name in `ROSTER`. `"AB_Open@4"` is `AB_Open` at a fixed depth of 4.

    Outside a tournament, those that deepen take 150 ms a move.
    """
    if not (isinstance(name, str) and on_roster(name)):
        raise ValueError(not_on_roster(str(name)))
    base, _, depth = name.partition("@")
    if base == "Random":
        return _random
    if base == "Perfect":
        from adversarial.arena._perfect import Perfect  # It needs numba.

        return Perfect()
    evaluate = HEURISTICS[base[3:]]
    if base.startswith("MM_"):
        return _minimax(evaluate)
    if not depth:
        return searcher(evaluate=evaluate)
    fixed = searcher(Budget(), evaluate=evaluate, depth=int(depth))
    return lambda game, state: fixed(game, state)  # So that no budget cuts it short.


def _random(game: Game, state: State) -> Move:
    return random.choice(list(game.actions(state)))  # The arena seeds `random` for each game.


def _minimax(evaluate: Evaluate) -> Agent:
    squeezed = normalised(evaluate)

    def agent(game: Game, state: State) -> Move:
        me = game.to_move(state)
        sign = 1 if me == MAX else -1
        value, move = h_minimax(game, state, MINIMAX_DEPTH, lambda s, _: sign * squeezed(s, me))
        annotate(depth=MINIMAX_DEPTH, value=value)
        return move

    return agent
