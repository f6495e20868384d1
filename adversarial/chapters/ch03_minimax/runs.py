"""One run of a learner's search on one case."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple

from adversarial.checking import (
    Fault,
    Position,
    Tree,
    best_moves,
    is_number,
    require_pair,
    trying,
    value_of,
)
from adversarial.game import Game, Move, Search, State

Case = Tree | Position


class Problem(NamedTuple):
    """A case together with its solution, so that it need be solved only once."""

    case: Case
    about: str  # The case's name in a report.
    value: float
    best_moves: list[Move]


def solve(case: Case) -> Problem:
    """Work out the right answer to a case."""
    game, state = case.start()
    return Problem(case, str(case), value_of(game, state), best_moves(game, state))


def move_values(game: Game, state: State) -> dict[Move, float]:
    """Give the true value of each legal move."""
    return {move: value_of(game, game.result(state, move)) for move in game.actions(state)}


@dataclass
class Run:
    """What a search did with a problem."""

    search: Search
    problem: Problem
    game: Any  # The game that it was given. A tree knows which of its leaves were read.
    value: Any = None
    move: Any = None
    accident: Fault | None = None  # Why it gave no (value, move) at all.


def plain(move: Any) -> Any:
    """Turn a NumPy number into Python's own, which can be compared with a move of any kind."""
    if not is_number(move):
        return move
    return int(move) if isinstance(move, Integral) else float(move)


def run_search(search: Search, problem: Problem) -> Run:
    """Call the search, and keep its answer or what went wrong."""
    game, state = problem.case.start()
    try:
        with trying(problem.about):
            returned = search(game, state)
        require_pair(returned, problem.about)
    except Fault as fault:
        return Run(search, problem, game, accident=fault)
    value, move = returned
    return Run(search, problem, game, value, plain(move))
