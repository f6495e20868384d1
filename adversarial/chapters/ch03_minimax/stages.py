"""The groups of cases that a search is tried on, and the report that each gives on a failure."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from math import inf
from typing import Literal, NamedTuple

from adversarial import search
from adversarial.chapters.ch03_minimax.experiments import HUGE, LONGEST_LINE, forced_line
from adversarial.chapters.ch03_minimax.faults import Cause
from adversarial.chapters.ch03_minimax.lattice import Lattice
from adversarial.chapters.ch03_minimax.locating import place_of_wrong_value, worth_of_each_move
from adversarial.chapters.ch03_minimax.runs import Case, Run, solve
from adversarial.checking import Position, Tree, late_positions, random_trees
from adversarial.checking.words import number, show
from adversarial.game import GameError, Search, State
from adversarial.games import TreeGame

FEW_VALUES = [-1, 0, 0, 1, 2.5]  # With so few, many moves tie.
NEAR_ONE = [-2, -1, -0.5, 0, 0.5, 1, 2]
HUGE_VALUES = [-3 * HUGE, -2 * HUGE, -HUGE, HUGE, 2 * HUGE, 3 * HUGE]


class Symptom(Enum):
    """A way for a run to fail. If a stage shows several, the first of these is reported."""

    NO_ANSWER = auto()
    WRONG_VALUE = auto()
    WRONG_MOVE = auto()
    NEEDLESS_WORK = auto()  # Only the stages of later chapters look for this.


class Finding(NamedTuple):
    """A failed run in words."""

    headline: str
    facts: str
    if_unknown: Cause  # What to say if no known fault fits.
    expected: Search  # A right search, to draw beside it.


class Stage:
    """A group of cases, on which a search must give the right value and a best move.

    If it has a `demand`, only a strict check insists on it.
    """

    def __init__(
        self,
        cases: Sequence[Case],
        demand: Literal["extra turns", "infinite utilities", "no turn at the end"] | None = None,
    ) -> None:
        self.problems = [solve(case) for case in cases]
        self.demand = demand

    def symptom(self, run: Run) -> Symptom | None:
        """Say how a run on one of these cases fails, if it does."""
        if run.accident:
            return Symptom.NO_ANSWER
        if run.value != run.problem.value:
            return Symptom.WRONG_VALUE
        if run.move not in run.problem.best_moves:
            return Symptom.WRONG_MOVE
        return None

    def describe(self, run: Run, symptom: Symptom, must_prune: bool) -> Finding:
        """Put into words what is wrong with a run that gave an answer."""
        expected: Search = search.alphabeta if must_prune else search.minimax
        if symptom is Symptom.WRONG_VALUE:
            facts = f"gave {show(run.value)}, and the value is {number(run.problem.value)}"
            cause = place_of_wrong_value(run, must_prune)
            return Finding("Your search returns the wrong value.", facts, cause, expected)
        best = " or ".join(map(show, run.problem.best_moves))
        facts = f"chose {show(run.move)}, and the best move is {best}"
        return Finding("Right value, but the wrong move.", facts, worth_of_each_move(run), expected)


@cache
def textbook_stages() -> tuple[Stage, ...]:
    """Give the stages that the textbook's search passes, from the easiest."""
    return (
        Stage(random_trees(80)),
        Stage(random_trees(80, FEW_VALUES) + random_trees(40, NEAR_ONE)),
        Stage(random_trees(40, root="min") + random_trees(40, NEAR_ONE, root="min")),
        Stage(random_trees(20, HUGE_VALUES) + random_trees(20, HUGE_VALUES, root="min")),
        Stage([forced_line(LONGEST_LINE, 7), Position(TreeGame([[1, 2], [4, 3]]), (0,))]),
        Stage(late_positions(24)),
        Stage([Position(Lattice(seed, plies=5, branching=2)) for seed in range(20)]),
    )


class NoTurnAtTheEnd(TreeGame):
    """A tree that does not say whose turn it is at a leaf, as the definition of a game allows."""

    def to_move(self, state: State) -> int:
        if self.is_terminal(state):
            raise GameError("to_move was asked about a finished game, where it is nobody's turn.")
        return super().to_move(state)


@cache
def strict_stages() -> tuple[Stage, ...]:
    """Give the stages whose cases break an assumption of the textbook."""
    extra_turns = random_trees(40, again=0.4) + random_trees(20, root="min", again=0.4)
    infinite = [Tree([[-inf], [-inf]]), Tree([[inf], [inf]], "min")]
    for root in ("max", "min"):
        infinite += random_trees(30, [-inf, 1, inf], root)
    endings = [Position(NoTurnAtTheEnd([[3, 5], 4, [2, [9, 1]]], root)) for root in ("max", "min")]
    return (
        Stage(extra_turns, "extra turns"),
        Stage(infinite, "infinite utilities"),
        Stage(endings, "no turn at the end"),
    )
