"""The checks of chapter 09."""

from functools import cache
from itertools import product
from math import inf
from random import Random
from typing import Any

from adversarial import drawing
from adversarial.chapters.ch03_minimax.giveaways import SEARCHES
from adversarial.chapters.ch09_horizon_effect.skirmishes import check_quiescence, skirmishes
from adversarial.checking import Check, Exercise, Fault, by_hand, require_function, trying
from adversarial.checking.words import show
from adversarial.game import MAX, MIN, State
from adversarial.games import Isolation
from adversarial.games.isolation import STEPS, Square
from adversarial.heuristics import reachable
from adversarial.measuring import random_positions

MOST_FREE_SQUARES = 7
REGIONS_OF_EACH_SIZE = 25


def quiescence(function: Any) -> str:
    """Check `function(game, state, evaluate)`, which returns MAX's value."""
    return check_quiescence(function, limits=[inf])


def capped_quiescence(function: Any) -> str:
    """Check `function(game, state, evaluate, limit)`, which returns MAX's value."""
    return check_quiescence(function, limits=[0, 1, 2, 9])


def exchange_by_hand(answer: Any) -> str:
    """Check the value at each stage of an exchange, in which either player may stop."""
    # The material is 0 at the start, and then 1, -2, 3 and -6 after each capture.
    after_3 = min(3, -6)
    after_2 = max(-2, after_3)
    after_1 = min(1, after_2)
    start = max(0, after_1)
    rule = "The player to move takes the better of stopping and of capturing."
    return by_hand(
        answer,
        {
            "after 3": (after_3, f"{rule} It is Black's turn."),
            "after 2": (after_2, f"{rule} It is White's turn: use your answer for `after 3`."),
            "after 1": (after_1, f"{rule} It is Black's turn."),
            "start": (start, f"{rule} White need not begin at all."),
        },
    )


def partition(function: Any) -> str:
    """Check `function(state)`, which tells whether the two players can never meet."""
    require_function(function)
    games_and_plies = [
        (Isolation(3, 4), range(3, 8)),
        (Isolation(5, 5), range(9, 14)),
        (Isolation(5, 5, "knight"), range(8, 13)),
    ]
    walled = []
    for game, all_plies in games_and_plies:
        for plies in all_plies:
            for state in random_positions(game, 30, plies):
                walled.append(_try_partition(function, game, state))
    return f"Right on all {len(walled)} positions, of which {walled.count(True)} have a wall."


def _try_partition(function: Any, game: Isolation, state: State) -> bool:
    """Give the function's answer if it is right, and raise a `Fault` if not."""
    with trying(f"a position of `{game!r}`"):
        returned = function(state)
    if not isinstance(returned, bool):
        raise Fault("shape", f"Return `True` or `False`, and not {show(returned)}.")
    shared = reachable(state, MAX) & reachable(state, MIN)
    has_wall = not shared
    if returned == has_wall:
        return has_wall
    if has_wall:
        why = "There is no square that both can get to, so it should give `True`."
    else:
        why = (
            f"Both can get to {min(shared)}, given enough moves, so there is no wall. "
            "Does your fill go on from each new square, until there are none?"
        )
    facts = f"For these {game.piece}s it gave {show(returned)}. {why}"
    raise Fault("wrong", "Not right yet.", facts, figure=drawing.draw(game, state))


@cache
def _longest(square: Square, free: frozenset[Square]) -> int:
    """Give the most moves that a lone queen can make from `square`, over the `free` squares."""
    best = 0
    for down, right in STEPS["queen"]:
        row, col = square
        while (row + down, col + right) in free:
            row += down
            col += right
            best = max(best, 1 + _longest((row, col), free - {(row, col)}))
    return best


def longest_walk(function: Any) -> str:
    """Check `function(square, free)`, on random regions from the smallest up."""
    require_function(function)
    rng = Random(0)
    board = list(product(range(3), range(4)))
    tried = 0
    for free_squares in range(MOST_FREE_SQUARES + 1):
        for _ in range(REGIONS_OF_EACH_SIZE):
            square, *free = rng.sample(board, 1 + free_squares)
            _try_walk(function, square, free)
            tried += 1
    return f"Right in all {tried} regions."


def _try_walk(function: Any, square: Square, free: list[Square]) -> None:
    about = f"`square={square}` and `free={set(free)}`"
    with trying(about):
        returned = function(square, frozenset(free))
    longest = _longest(square, frozenset(free))
    if returned != longest:
        raise Fault(
            "wrong",
            "Not right yet.",
            f"For {about} it gave {show(returned)}, and the longest walk is {longest}.",
            "The queen stands on the 0, and the free squares are marked 1. It may slide over free "
            "squares, which stay free, but never over one that it has stood on.",
            figure=drawing.heat_map({square: 0} | dict.fromkeys(free, 1)),
        )


EXERCISES = [
    Exercise(
        "An exchange, by hand",
        stars=1,
        answers={"values": Check("exchange by hand", exchange_by_hand)},
    ),
    Exercise(
        "Repair a quiescence search",
        stars=1,
        answers={
            "reckless": Check("quiescence", quiescence, giveaways=SEARCHES, prepare=skirmishes)
        },
    ),
    Exercise(
        "Quiescence with a limit",
        stars=1,
        answers={
            "capped": Check(
                "capped quiescence", capped_quiescence, giveaways=SEARCHES, prepare=skirmishes
            )
        },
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
