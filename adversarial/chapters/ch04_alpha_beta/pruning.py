"""The stage that finds a leaf which a search read, and which alpha-beta would have skipped."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from adversarial.chapters.ch03_minimax.faults import Cause, opponent
from adversarial.chapters.ch03_minimax.locating import UNKNOWN
from adversarial.chapters.ch03_minimax.model import Imitation, Style
from adversarial.chapters.ch03_minimax.probes import Node, Path, in_order_of, padded, unfold, watch
from adversarial.chapters.ch03_minimax.runs import Case, Run
from adversarial.chapters.ch03_minimax.stages import Finding, Stage, Symptom
from adversarial.checking import Tree
from adversarial.checking.words import name_of, number, place
from adversarial.game import MAX, Game, Move, Search, State

OUR_STYLE = Style("window")
# Of the right ways to write alpha-beta, these read the most.
CAUTIOUS_STYLES = [
    Style("before", cuts_on_equality=False),
    Style("before", cuts_on_equality=False, fails="hard"),
    Style("before", cuts_on_equality=False, fails="alpha"),
]
PADDING = 2


class Waste(NamedTuple):
    """The leaves that a search read for nothing, in a tree whose moves are in its order."""

    tree: Node
    leaves: list[Path]


class PruningStage(Stage):
    """Trees on which a search must also skip every leaf that alpha-beta skips."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        super().__init__(sorted(trees, key=Tree.size))
        self.usual_reads = {str(tree): _allowed(_nodes(tree)) for tree in trees}

    def symptom(self, run: Run) -> Symptom | None:
        found = super().symptom(run)
        if found or run.game.reads <= self.usual_reads.get(run.problem.about, set()):
            return found
        return Symptom.NEEDLESS_WORK if waste_of(run).leaves else None

    def describe(self, run: Run, symptom: Symptom, must_prune: bool) -> Finding:
        if symptom is not Symptom.NEEDLESS_WORK:
            return super().describe(run, symptom, must_prune)
        waste = waste_of(run)
        if not waste.leaves:  # It orders its moves at random, and was luckier this time.
            waste = _waste(_nodes(run.problem.case), run.game.read_order)
        return Finding(
            "Right value, but your search read a leaf that it could have skipped.",
            _why_needless(waste),
            Cause("prunes too little", f"{UNKNOWN} Compare the windows in the two pictures."),
            _alphabeta_in_order_of(waste.tree),
        )


def _nodes(tree: Case) -> Node:
    return unfold(*tree.start(), renames=False)


def waste_of(run: Run) -> Waste:
    """Find the leaves that the run searched, and that every style skips in the same order."""
    root = _nodes(run.problem.case)
    waste = _waste(root, run.game.read_order)
    if not waste.leaves:
        return waste

    # It may have read them only to sort the moves. On a padded tree, it cannot.
    seen = watch(run.search, padded(root, root.height() + PADDING))
    reads = [tuple(move for move in path if move != "forced") for path in seen.game.reads]
    if seen.value != run.value or not reads:
        return waste
    return min(waste, _waste(root, reads), key=lambda found: len(found.leaves))


def _allowed(tree: Node) -> set[Path]:
    """Give the leaves that alpha-beta reads in at least one style."""
    allowed: set[Path] = set()
    for style in (OUR_STYLE, *CAUTIOUS_STYLES):
        allowed |= Imitation(tree, style).reads
    return allowed


def _waste(root: Node, reads: Sequence[Path]) -> Waste:
    tree = in_order_of(reads, root)
    allowed = _allowed(tree)
    return Waste(tree, [leaf for leaf in dict.fromkeys(reads) if leaf not in allowed])


def _why_needless(waste: Waste) -> str:
    """Name the first needless leaf, and explain the cut above it."""
    leaf = waste.leaves[0]
    nodes = {node.path: node for node in waste.tree.walk()}
    cuts = Imitation(waste.tree, OUR_STYLE).cuts
    path = max((path for path in cuts if leaf[: len(path)] == path), key=len)
    value, (alpha, beta) = cuts[path]
    mover = nodes[path].mover
    if mover == MAX:
        here = f"MAX can get {number(value)} or more"
        elsewhere = f"MIN can already hold MAX to {number(beta)}"
    else:
        here = f"MIN can hold MAX to {number(value)} or less"
        elsewhere = f"MAX already has {number(alpha)}"
    return (
        f"read the {number(nodes[leaf].utility)}. At {place(path)}, {here}, and {elsewhere} higher "
        f"up. {name_of(opponent(mover))} gains nothing by coming here, so that leaf cannot matter"
    )


def _alphabeta_in_order_of(tree: Node) -> Search:
    """Make a right search for the picture, which tries the moves as the learner's did."""
    orders = {node.path: [child.move for child in node.children] for node in tree.walk()}

    def alphabeta(
        game: Game, state: State, alpha: float = -inf, beta: float = inf
    ) -> tuple[float, Move]:
        if game.is_terminal(state):
            return game.utility(state, MAX), None
        maximising = game.to_move(state) == MAX
        best, best_move = -inf if maximising else inf, None
        for move in orders[state]:
            value, _ = alphabeta(game, game.result(state, move), alpha, beta)
            if maximising and value > best:
                best, best_move, alpha = value, move, max(alpha, value)
            if not maximising and value < best:
                best, best_move, beta = value, move, min(beta, value)
            if alpha >= beta:
                break
        return best, best_move

    return alphabeta
