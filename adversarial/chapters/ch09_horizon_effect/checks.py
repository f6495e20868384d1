"""The checks of chapter 09."""

from functools import cache
from itertools import product
from math import inf
from random import Random
from typing import Any

from adversarial.chapters.giveaways import SEARCHES
from adversarial.checking import Check, Exercise
from adversarial.checking._compare import beside, by_hand
from adversarial.checking._report import Fault
from adversarial.checking._trial import require_function, show, trying
from adversarial.drawing import draw, heat_map
from adversarial.experiments import random_positions
from adversarial.game import MAX, MIN, State
from adversarial.games import Isolation, TreeGame
from adversarial.games.isolation import STEPS, Square
from adversarial.heuristics import reachable
from adversarial.plumbing.numbers import is_number
from adversarial.plumbing.text import number
from adversarial.tracing.trace import Path

FAULTS = {
    "stands pat in check": "It stands pat while in check. A player in check cannot do nothing, so "
    "the estimate is not on offer: search every reply, and only those.",
    "ignores check": "It stands pat while in check, and tries only noisy replies. Ask "
    "`game.in_check(state)`: if so, the estimate is not on offer, and every reply is searched.",
    "noisy replies only": "In check it tries only the noisy replies. The best way out may be a "
    "quiet one: search them all.",
    "never stands pat": "It forces a player to capture. Nobody has to: start from the estimate.",
    "quiet moves": "It searches quiet moves too. Out of check, try only `game.noisy_moves(state)`.",
    "ending estimated": "A finished game is scored by the heuristic. Ask `is_terminal` first.",
    "never searches": "It returns the estimate at once, without trying the noisy moves.",
    "mover's estimate": "The estimate is taken for the player to move. Ask for MAX's.",
    "limit first": "At the limit, a finished game is estimated. Ask `is_terminal` first.",
    "check past the limit": "In check it goes on past the limit. At 0, estimate even in check.",
    "too deep": "It goes one ply past the limit. With `limit=0` no move is made.",
    "too shallow": "It stops one ply short of the limit. With `limit=1` one move is made.",
    "no limit": "It ignores the limit. Pass on `limit - 1`, and estimate at 0, in check or not.",
}


class _Skirmish(TreeGame):
    """A random tree whose moves are named as in chess: x for a capture, and + for a check."""

    def __init__(self, seed: int) -> None:
        rng = Random(seed)
        self.estimates: dict[Path, int] = {}

        def grow(path: Path, levels: int) -> Any:
            self.estimates[path] = rng.randint(-4, 5)
            if len(path) > 1 and (not levels or rng.random() < 0.15):
                return rng.choice([-9, 0, 9])
            names = [rng.choice(["x", ""]) + name + rng.choice(["+", "", ""]) for name in "abc"]
            return {name: grow((*path, name), levels - 1) for name in names[: rng.randint(1, 3)]}

        super().__init__(grow((), 2 + seed % 4), rng.choice(["max", "min"]))

    def noisy_moves(self, state: Path) -> list[str]:
        return [move for move in self.actions(state) if move.startswith("x")]

    def in_check(self, state: Path) -> bool:
        return bool(state) and state[-1].endswith("+")

    def evaluate(self, state: Path, player: int) -> float:
        return self.estimates[state] * (1 if player == MAX else -1)


def _quiesce(game: Any, state: State, depth: float, fault: str = "") -> float:
    """Quiescence with no pruning, and perhaps with a `fault`."""
    over, spent = game.is_terminal(state), depth <= 0
    if over and fault != "ending estimated" and not (spent and fault == "limit first"):
        return float(game.utility(state, MAX))
    seat = game.to_move(state) if fault == "mover's estimate" and not over else MAX
    forced = game.in_check(state) and fault != "ignores check"
    if (
        over
        or fault == "never searches"
        or (spent and not (forced and fault == "check past the limit"))
    ):
        return float(game.evaluate(state, seat))
    everything = fault == "quiet moves" or (forced and fault != "noisy replies only")
    moves = game.actions(state) if everything else game.noisy_moves(state)
    values = [_quiesce(game, game.result(state, move), depth - 1, fault) for move in moves]
    if not values or (fault == "stands pat in check" if forced else fault != "never stands pat"):
        values.append(game.evaluate(state, seat))
    return max(values) if game.to_move(state) == MAX else min(values)


def _check_quiescence(function: Any, limits: tuple[float, ...]) -> str:
    require_function(function)
    games = sorted(map(_Skirmish, range(200)), key=lambda game: len(game.estimates))
    trials = [(g, (g.actions(())[0],), limit) for g in games for limit in limits]

    def theirs(game: Any, state: State, limit: float) -> Any:
        return function(game, state, game.evaluate, *[limit] * (limit < inf))

    def due(game: _Skirmish, state: State, limit: float, fault: str = "") -> float:
        limit += {"too deep": 1, "too shallow": -1, "no limit": inf}.get(fault, 0)
        return _quiesce(game, state, limit, fault)

    with trying("small trees of captures and checks"):
        answers = [theirs(*trial) for trial in trials]
    for (game, state, limit), answer in zip(trials, answers, strict=True):
        if answer == (true := due(game, state, limit)):
            continue
        kind, advice = "wrong", "Compare the pictures from the bottom up."
        if not is_number(answer):
            raise Fault("shape", f"Return MAX's value alone, and not {show(answer)}.")
        for fault in FAULTS:
            alike = [
                due(*trial, fault) == theirs_gave or (fault == "no limit" and not trial[2])
                for trial, theirs_gave in zip(trials, answers, strict=True)
            ]
            if due(game, state, limit, fault) == answer and sum(alike) >= 0.97 * len(alike):
                kind, advice = fault, FAULTS[fault]
                break
        facts = (
            f"It gave {show(answer)}{f' with `limit={limit}`' * (limit < inf)}, and the value is "
            f"{number(true)}. In this tree, x marks a noisy move and + one that gives check. The "
            f"root is {'in' if game.in_check(state) else 'not in'} check."
        )
        figure = beside(
            lambda g, s, limit=limit: theirs(g, s, limit),  # type: ignore[misc]
            lambda g, s, limit=limit: _quiesce(g, s, min(limit, 99)),  # type: ignore[misc]
            game,
            state,
            "a small tree",
        )
        raise Fault(kind, "Not right yet.", facts, advice, figure=figure)
    return f"The right value in all {len(trials)} trials, checks and finished games included."


def quiescence(function: Any) -> str:
    return _check_quiescence(function, (inf,))


def capped_quiescence(function: Any) -> str:
    return _check_quiescence(function, (0, 1, 2, 9))


def exchange_by_hand(answer: Any) -> str:
    line = [0, 1, -2, 3, -6]  # The material after each capture, with White's first.

    def value(ply: int) -> int:
        if ply == len(line) - 1:
            return line[ply]
        return (min if ply % 2 else max)(line[ply], value(ply + 1))

    stop = "The player to move takes the better of stopping and of capturing."
    return by_hand(
        answer,
        {
            "after 3": (value(3), f"{stop} It is Black's turn."),
            "after 2": (value(2), f"{stop} It is White's turn: use your answer for `after 3`."),
            "after 1": (value(1), f"{stop} It is Black's turn."),
            "start": (value(0), f"{stop} White need not begin at all."),
        },
    )


def partition(function: Any) -> str:
    require_function(function)
    games = [(Isolation(3, 4), 3), (Isolation(5, 5), 9), (Isolation(5, 5, "knight"), 8)]
    walls = tried = 0
    for (game, least), extra in product(games, range(5)):
        for state in random_positions(game, 30, least + extra):
            with trying(f"a position of `{game!r}`"):
                answer = function(state)
            shared = sorted(reachable(state, MAX) & reachable(state, MIN))
            if not isinstance(answer, bool):
                raise Fault("shape", f"Return `True` or `False`, and not {show(answer)}.")
            if answer is not (not shared):
                why = (
                    f"Both can get to {shared[0]}, given enough moves, so there is no wall. "
                    "Does your fill go on from each new square, until there are none?"
                    if shared
                    else "There is no square that both can get to, so it should give `True`."
                )
                facts = f"For these {game.piece}s it gave {show(answer)}. {why}"
                raise Fault("wrong", "Not right yet.", facts, figure=draw(game, state))
            walls, tried = walls + (not shared), tried + 1
    return f"Right on all {tried} positions, of which {walls} have a wall."


@cache
def _longest(square: Square, free: frozenset[Square]) -> int:
    best = 0
    for down, right in STEPS["queen"]:
        target = (square[0] + down, square[1] + right)
        while target in free:
            best = max(best, 1 + _longest(target, free - {target}))
            target = (target[0] + down, target[1] + right)
    return best


def longest_walk(function: Any) -> str:
    require_function(function)
    rng, squares = Random(0), list(product(range(3), range(4)))
    for trial in range(200):
        square, *rest = rng.sample(squares, 1 + trial // 25)
        about = f"`square={square}` and `free={set(rest) or 'set()'}`"
        with trying(about):
            answer = function(square, frozenset(rest))
        if answer != (true := _longest(square, frozenset(rest))):
            facts = f"For {about} it gave {show(answer)}, and the longest walk is {true}."
            advice = (
                "The queen stands on the 0, and the free squares are marked 1. It may slide over "
                "free squares, which stay free, but never over one that it has stood on."
            )
            figure = heat_map({square: 0} | dict.fromkeys(rest, 1))
            raise Fault("wrong", "Not right yet.", facts, advice, figure=figure)
    return "Right in all 200 regions."


EXERCISES = [
    Exercise(
        "An exchange, by hand",
        stars=1,
        answers={"values": Check("exchange by hand", exchange_by_hand)},
    ),
    Exercise(
        "Repair a quiescence search",
        stars=1,
        answers={"reckless": Check("quiescence", quiescence, giveaways=SEARCHES)},
    ),
    Exercise(
        "Quiescence with a limit",
        stars=1,
        answers={"capped": Check("capped quiescence", capped_quiescence, giveaways=SEARCHES)},
    ),
    Exercise(
        "Detect a partition",
        stars=2,
        answers={"walled_apart": Check("partition", partition, giveaways={"reachable"})},
    ),
    Exercise(
        "The longest walk", stars=2, answers={"longest_walk": Check("longest walk", longest_walk)}
    ),
]
