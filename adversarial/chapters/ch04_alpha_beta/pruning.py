"""The stage that finds a leaf which a search read, and which alpha-beta would have skipped."""

from collections.abc import Mapping, Sequence
from itertools import islice

from adversarial import tracing
from adversarial.chapters.ch03_minimax.diagnosis import Cause, Evidence
from adversarial.chapters.ch03_minimax.runs import Case, Run
from adversarial.chapters.ch03_minimax.stages import Stage, Symptom, fault_with_pictures
from adversarial.chapters.ch04_alpha_beta.faults import CONVENTIONS, TOO_LITTLE_PRUNING, AlphaBeta
from adversarial.checking import Fault, Tree, likely_fault
from adversarial.checking.words import number, place
from adversarial.game import Move, Search, State
from adversarial.tracing.explain import why_cut

Path = tuple[Move, ...]

# To be sure that a leaf is needless, the search must be recorded, and that is slow. So only the
# smallest failures are found, for shrinking, and the largest, on which faults differ the most.
SMALL_FAILURES = 5
LARGE_FAILURES = 4


class PruningStage(Stage):
    """Trees on which a search must also skip every leaf that alpha-beta skips."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        super().__init__(sorted(trees, key=Tree.size))
        self.usual_reads = {str(tree): allowed_leaves(tree) for tree in trees}

    def symptom(self, run: Run) -> Symptom | None:
        found = super().symptom(run)
        if found is None and self._reads_too_much(run):
            return Symptom.NEEDLESS_WORK
        return found

    def failures(self, runs: list[Run]) -> list[Run]:
        wrong_answers = super().failures(runs)
        if wrong_answers:
            return wrong_answers
        remaining = iter(runs)
        small = list(islice(filter(self._reads_too_much, remaining), SMALL_FAILURES))
        largest_first = reversed(list(remaining))
        large = list(islice(filter(self._reads_too_much, largest_first), LARGE_FAILURES))
        return small + large

    def _reads_too_much(self, run: Run) -> bool:
        usual = self.usual_reads.get(run.problem.about)
        if usual is None:  # The tree has been shrunk.
            usual = allowed_leaves(run.problem.case)
        if run.game.reads <= usual:
            return False
        # It may still be right, if it tries the moves in another order.
        return bool(needless_leaves(run))

    def explain(self, symptom: Symptom, evidence: Evidence, expected: Search) -> Fault:
        if symptom is not Symptom.NEEDLESS_WORK:
            return super().explain(symptom, evidence, expected)
        run = evidence.smallest
        in_their_order = AlphaBeta(orders=move_orders(run)).search
        return fault_with_pictures(
            run,
            "Right value, but your search read a leaf that it could have skipped.",
            _why_needless(needless_leaves(run)[0], run, in_their_order),
            _cause_of_needless_leaves(evidence),
            in_their_order,
        )


def leaves_read(model: AlphaBeta, tree: Case) -> set[Path]:
    """Run one of our searches on a tree, and give the paths of the leaves that it reads."""
    game, state = tree.start()
    model.search(game, state)
    return set(game.reads)


def allowed_leaves(tree: Case, orders: Mapping[State, list[Move]] | None = None) -> set[Path]:
    """Give the leaves that alpha-beta reads in at least one convention."""
    allowed: set[Path] = set()
    for convention in CONVENTIONS:
        allowed |= leaves_read(AlphaBeta(convention, orders), tree)
    return allowed


def move_orders(run: Run) -> dict[State, list[Move]]:
    """Give the order in which the run tried the moves of each node, with those it skipped last."""
    orders = {}
    for node in run.trace.nodes:
        orders[node.state] = [child.move for child in node.searched] + node.skipped
    return orders


def searched_leaves(run: Run) -> list[Path]:
    """Give the leaves that the run searched. One that it read only to sort the moves is not."""
    return [node.path for node in run.trace.nodes if node.mover is None]


def needless_leaves(run: Run) -> list[Path]:
    """Give the leaves that the run searched, and that every convention skips in the same order."""
    allowed = allowed_leaves(run.problem.case, move_orders(run))
    return [leaf for leaf in searched_leaves(run) if leaf not in allowed]


def _why_needless(leaf: Path, run: Run, expected: Search) -> str:
    """Name the leaf, and explain the cut above it that the expected search makes."""
    game, state = run.problem.case.start()
    steps = tracing.record(expected, game, state).steps
    cut_nodes = [step.node for step in steps if step.kind == "cut"]
    cuts_above = [node for node in cut_nodes if leaf[: len(node.path)] == node.path]
    cut = cuts_above[-1]
    reason = why_cut(cut).removesuffix(".")
    return f"read the {number(game.leaves[leaf])}. At {place(cut.path)}: {reason}"


def _cause_of_needless_leaves(evidence: Evidence) -> Cause:
    known = likely_fault(
        TOO_LITTLE_PRUNING, evidence.smallest, evidence.failures, _searches_same_leaves
    )
    if known:
        return Cause(known.kind, known.advice)
    return Cause(
        "prunes too little",
        "Compare the windows in the two pictures. If they agree, the cut comes late: after each "
        "child, update alpha or beta first, and test for a cut second.",
    )


def _searches_same_leaves(model: type[AlphaBeta], run: Run) -> bool:
    """Tell whether the faulty model, in some convention, searches just what the run did."""
    orders = move_orders(run)
    theirs = set(searched_leaves(run))
    return any(
        leaves_read(model(convention, orders), run.problem.case) == theirs
        for convention in CONVENTIONS
    )
