"""One run of a learner's search on one case."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from adversarial.byhand.conventions import CONVENTIONS, alphabeta_like
from adversarial.checking._cases import Case
from adversarial.checking._compare import require_pair
from adversarial.checking._report import Fault
from adversarial.checking._trial import trying
from adversarial.game import Search
from adversarial.tracing import Trace, record
from adversarial.tracing.trace import Path


@dataclass
class Run:
    search: Search
    case: Case
    reads: set[Path]  # The leaves whose utility it asked for, if the case is a tree.
    value: Any = None
    move: Any = None
    fault: Fault | None = None  # If it gave no (value, move) at all.

    @cached_property
    def trace(self) -> Trace:
        with trying(str(self.case)):
            return record(self.search, *self.case.start())


def run(search: Search, case: Case, named: bool = False) -> Run:
    game, state = case.start(named)
    outcome = Run(search, case, getattr(game, "reads", set()))
    try:
        with trying(str(case)):
            answer = search(game, state)
            require_pair(answer, str(case))
        outcome.value, outcome.move = answer
    except Fault as fault:
        outcome.fault = fault
    return outcome


def reads_of(search: Search, case: Case) -> set[Path]:
    game, state = case.start()
    search(game, state)
    return set(game.reads)


def like_theirs(outcome: Run, strict: bool = False, hard: bool = False, fault: str = "") -> Search:
    """Our alpha-beta, trying the moves in the order that the learner's did."""
    orders = {
        node.state: [child.path[-1] for child in node.searched] + node.skipped
        for node in outcome.trace.nodes
    }
    return alphabeta_like(strict, hard, fault, orders)


def extra_leaves(outcome: Run) -> list[Path]:
    """The leaves that it searched and that every convention skips, given its order of moves."""
    if outcome.reads <= reads_of(alphabeta_like(), outcome.case):
        return []
    allowed = [
        reads_of(like_theirs(outcome, *convention), outcome.case) for convention in CONVENTIONS
    ]
    searched = [node.path for node in outcome.trace.nodes if node.mover is None]
    return [path for path in searched if not any(path in reads for reads in allowed)]
