"""What can still be said of a failure when no known fault fits: where it is, but not why."""

from adversarial.chapters.ch03_minimax.faults import Cause, best_for
from adversarial.chapters.ch03_minimax.probes import Node, Path, unfold
from adversarial.chapters.ch03_minimax.runs import Run, move_values, run_search, solve
from adversarial.checking import Position, Tree
from adversarial.checking.words import name_of, number, place, show

UNKNOWN = "The cause is unknown: this is none of the mistakes that the check can name."
STEP_THROUGH = "Give that game to `stepper(your_search, game)`, and go line by line."


def place_of_wrong_value(run: Run, must_prune: bool) -> Cause:
    """Point at a leaf that mattered and was never read, or else at the lowest wrong node."""
    case = run.problem.case
    game, state = case.start()
    if isinstance(case, Tree):
        root = unfold(game, state, renames=False)
        unread = [leaf for leaf in root.leaves() if leaf.path not in run.game.reads]
        if unread and _value_of_reads(root, run.game.reads) in (run.value, None):
            skipped = ", ".join(number(leaf.utility) for leaf in unread)
            facts = f"It skipped leaves that matter: it never read {skipped}."
            if must_prune:
                question = "Look at the test for a cut, and at the window that it uses."
                return Cause("cuts too much", f"{facts} {UNKNOWN} {question}")
            return Cause("skips moves", f"{facts} {UNKNOWN} Does each loop try every move?")

    wrong = _lowest_wrong_run(run) if isinstance(case, Tree) else run
    game, state = wrong.problem.case.start()
    where = place(state) if isinstance(case, Tree) else "the root"
    values = ", ".join(map(number, move_values(game, state).values()))
    facts = (
        f"Started at {where}, it gives {show(wrong.value)}. {name_of(game.to_move(state))} is to "
        f"move there, and the children are worth {values}."
    )
    return Cause("bad back-up", f"{facts} {UNKNOWN} {STEP_THROUGH}")


def _lowest_wrong_run(run: Run) -> Run:
    """Start the search at each node of the tree, the deepest first, until it is wrong."""
    game, state = run.problem.case.start()
    paths = [node.path for node in unfold(game, state, renames=False).walk() if node.children]
    for path in sorted(paths, key=len, reverse=True):
        below = run_search(run.search, solve(Position(game, path)))
        if not below.accident and below.value != below.problem.value:
            return below
    return run


def _value_of_reads(node: Node, reads: set[Path]) -> float | None:
    """Give the value that a node would have if the leaves that were read were its only ones."""
    if not node.children:
        return node.utility if node.path in reads else None
    values = [_value_of_reads(child, reads) for child in node.children]
    known = [value for value in values if value is not None]
    return best_for(node.mover, known) if known else None


def worth_of_each_move(run: Run) -> Cause:
    """List the true values of the moves, for a search whose value is right."""
    values = move_values(*run.problem.case.start())
    worth = ", ".join(f"{show(move)} is worth {number(value)}" for move, value in values.items())
    question = "Is the move kept together with its value?"
    return Cause("unknown", f"Of the legal moves, {worth}. {UNKNOWN} {question}")
