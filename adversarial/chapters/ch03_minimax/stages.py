"""The groups of cases that a search is tried on, and the report that each gives on a failure."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from math import inf

from adversarial import drawing, tracing
from adversarial.chapters.ch03_minimax.diagnosis import (
    Cause,
    Evidence,
    cause_of_wrong_move,
    cause_of_wrong_value,
    stale_entry,
)
from adversarial.chapters.ch03_minimax.faults import ASK_WHO_MOVES
from adversarial.chapters.ch03_minimax.runs import Case, Run, run_search, solve
from adversarial.checking import Fault, Tree, late_positions, random_trees
from adversarial.checking.words import number, show
from adversarial.game import Search

FEW_VALUES = [-1, 0, 0, 1, 2.5]  # With so few, many moves tie.
ALL_LOST = Tree([[-inf], [-inf]])


class Symptom(Enum):
    """A way for a run to fail. If a stage shows several, the first of these is reported."""

    NO_ANSWER = auto()
    WRONG_VALUE = auto()
    WRONG_MOVE = auto()
    NEEDLESS_WORK = auto()  # Only the stages of later chapters look for this.


def symptom_of(run: Run) -> Symptom | None:
    """Say what is wrong with the answer of a run, if anything."""
    if run.accident:
        return Symptom.NO_ANSWER
    if run.value != run.problem.value:
        return Symptom.WRONG_VALUE
    if run.move not in run.problem.best_moves:
        return Symptom.WRONG_MOVE
    return None


class Stage:
    """A group of cases, on which a search must give the right value and a best move."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.problems = [solve(case) for case in cases]

    def symptom(self, run: Run) -> Symptom | None:
        """Say how a run on one of these cases fails, if it does."""
        return symptom_of(run)

    def failures(self, runs: list[Run]) -> list[Run]:
        """Give the runs that have the most basic symptom. There are none if the stage is passed."""
        failed = [run for run in runs if symptom_of(run)]
        for symptom in Symptom:
            alike = [run for run in failed if symptom_of(run) is symptom]
            if alike:
                return alike
        return []

    def explain(self, symptom: Symptom, evidence: Evidence, expected: Search) -> Fault:
        """Make the report on a failure. `expected` is drawn beside the learner's search."""
        run = evidence.smallest
        if run.accident:
            run.accident.report.figure = drawing.draw(*run.problem.case.start())
            return run.accident
        if symptom is Symptom.WRONG_VALUE:
            headline = "Your search returns the wrong value."
            facts = f"gave {show(run.value)}, and the value is {number(run.problem.value)}"
            cause = cause_of_wrong_value(evidence)
        else:
            headline = "Right value, but the wrong move."
            best = " or ".join(map(show, run.problem.best_moves))
            facts = f"chose {show(run.move)}, and the best move is {best}"
            cause = cause_of_wrong_move(evidence)
        return fault_with_pictures(run, headline, facts, cause, expected)


def fault_with_pictures(
    run: Run, headline: str, facts: str, cause: Cause, expected: Search
) -> Fault:
    """Make a report that shows the run beside the `expected` search."""
    # A misused cache can look like any other fault, so it is named first.
    cause = stale_entry(run) or cause
    expected_trace = tracing.record(expected, *run.problem.case.start())
    figure = drawing.side_by_side(
        {"Your search": drawing.draw(run.trace), "Expected": drawing.draw(expected_trace)}
    )
    facts = f"On {run.problem.about} it {facts}."
    return Fault(cause.kind, headline, facts, cause.advice, figure=figure)


def _reworded(fault: Fault, run: Run, headline: str, cause: Cause) -> Fault:
    """Keep the facts and the picture of a report, but give it another headline and cause."""
    facts = [fault.report.notes[0]]
    if run.accident:
        facts.insert(0, fault.report.headline)  # It says which exception was raised.
    return Fault(cause.kind, headline, *facts, cause.advice, figure=fault.report.figure)


class ExtraTurnsStage(Stage):
    """Trees in which a player may move twice in a row. The textbook's search fails here."""

    def explain(self, symptom: Symptom, evidence: Evidence, expected: Search) -> Fault:
        cause = Cause(
            "alternates",
            "The textbook assumes so too. In this course a player may move twice in a row. "
            + ASK_WHO_MOVES,
        )
        headline = "Right by the book, but it assumes that turns alternate."
        usual = super().explain(symptom, evidence, expected)
        fault = _reworded(usual, evidence.smallest, headline, cause)
        # Mention the book's other assumption now, so that the learner can mend both at once.
        if symptom_of(run_search(evidence.new_search(), solve(ALL_LOST))):
            fault.report.notes.append(
                f"It also assumes, as the book does, that utilities are finite. On {ALL_LOST}, "
                "where every move loses, it should still return a move."
            )
        return fault


class InfiniteStage(Stage):
    """Trees with infinite utilities. The textbook's search fails here too."""

    def explain(self, symptom: Symptom, evidence: Evidence, expected: Search) -> Fault:
        usual = super().explain(symptom, evidence, expected)
        if symptom is Symptom.WRONG_VALUE:
            headline = usual.report.headline
            cause = Cause(
                "small infinity",
                "Does a large number stand in for infinity? Use `math.inf`: a utility can be any "
                "size.",
            )
        else:
            headline = "Right by the book, but it assumes that utilities are finite."
            cause = Cause(
                "finite only",
                "The textbook assumes so too. When every move is worth `-inf`, none is better "
                "than the starting value, and yet a move must be played. Start with the first "
                "move as the best.",
            )
        return _reworded(usual, evidence.smallest, headline, cause)


@cache
def textbook_stages() -> tuple[Stage, ...]:
    """Give the stages that the textbook's search passes, from the easiest."""
    return (
        Stage(random_trees(80)),
        Stage(random_trees(120, FEW_VALUES)),
        Stage(random_trees(40, root="min") + random_trees(40, FEW_VALUES, root="min")),
        Stage(late_positions(24)),
    )


@cache
def awkward_stages() -> tuple[Stage, ...]:
    """Give the stages whose cases break an assumption of the textbook."""
    return (
        ExtraTurnsStage(random_trees(40, again=0.4) + random_trees(20, root="min", again=0.4)),
        InfiniteStage([ALL_LOST, *random_trees(30, [-inf, 1, inf], "max")]),
        InfiniteStage([ALL_LOST, *random_trees(30, [-inf, 1, inf], "min")]),
    )
