"""Games that are made to watch a search: every move has its own name, and each read is noted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from traceback import walk_tb
from typing import Any, NamedTuple

from adversarial.chapters.ch03_minimax.runs import plain
from adversarial.checking import Fault, is_number, require_pair, trying
from adversarial.game import MAX, MIN, Game, Move, Search, State

Path = tuple[Move, ...]

ABOUT = "a small tree, made to look for the cause of a failure"


@dataclass
class Node:
    """A node of a tree that is written out in full. A leaf has no children."""

    path: Path
    mover: int = MAX
    children: list["Node"] = field(default_factory=list)
    utility: float = 0

    @property
    def move(self) -> Move:
        return self.path[-1]

    def walk(self) -> Iterator["Node"]:
        """Give this node, and every node below it."""
        yield self
        for child in self.children:
            yield from child.walk()

    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if not node.children]

    def height(self) -> int:
        return max((1 + child.height() for child in self.children), default=0)


def unfold(game: Game, state: State, *, renames: bool = True, merges: bool = False) -> Node:
    """Write out the tree below `state`.

    If it `renames`, no two moves have the same name. If it `merges`, two lines that reach the same
    state share a node.
    """
    seen: dict[State, Node] = {}

    def node_at(state: State, path: Path) -> Node:
        if merges and state in seen:
            return seen[state]
        node = seen[state] = Node(path)
        node.mover = game.to_move(state)  # Each of the check's games can tell, even at the end.
        if game.is_terminal(state):
            node.utility = game.utility(state, MAX)
            return node
        for index, move in enumerate(game.actions(state)):
            name = f"{path[-1] if path else 'move'}.{index}" if renames else move
            node.children.append(node_at(game.result(state, move), (*path, name)))
        return node

    return node_at(state, ())


def scaled(node: Node, factor: float) -> Node:
    """Copy a tree, with every utility multiplied by `factor`."""
    children = [scaled(child, factor) for child in node.children]
    return replace(node, children=children, utility=node.utility * factor)


def padded(node: Node, height: int) -> Node:
    """Copy a tree, and put forced moves before each leaf until it lies `height` plies down.

    A search that looks ahead a little, to sort its moves, then finds no leaf to read.
    """
    if node.children:
        return replace(node, children=[padded(child, height - 1) for child in node.children])
    if height == 0:
        return node
    forced = Node((*node.path, "forced"), 1 - node.mover, utility=node.utility)
    return Node(node.path, node.mover, [padded(forced, height - 1)])


def in_order_of(reads: Sequence[Path], root: Node) -> Node:
    """Copy a tree, with the moves in the order of a search that made these reads."""
    first_read: dict[Path, int] = {}
    for time, leaf in enumerate(reads):
        for length in range(len(leaf) + 1):
            first_read.setdefault(leaf[:length], time)

    def ordered(node: Node) -> Node:
        if not node.children or node.path not in first_read:
            return node
        children = sorted(node.children, key=lambda child: first_read.get(child.path, len(reads)))
        return Node(node.path, node.mover, [ordered(child) for child in children])

    return ordered(root)


class Probe:
    """The game of a tree of nodes. `reads` lists the leaves whose utility was asked, in order."""

    players = 2

    def __init__(self, root: Node, lists_moves_at_end: bool = False) -> None:
        self.lists_moves_at_end = lists_moves_at_end
        self.played_on = False  # Whether a move was made in a finished game.
        self.nodes = {node.path: node for node in root.walk()}
        self.reads: list[Path] = []
        self.asked: set[tuple[Path, int]] = set()  # Each leaf read, with the player named.
        self.listed: set[Path] = set()  # The states whose actions were asked.
        self.was_asked_for_initial = False

    @property
    def initial(self) -> Path:
        self.was_asked_for_initial = True
        return ()

    def to_move(self, state: Path) -> int:
        return self.nodes[state].mover

    def actions(self, state: Path) -> list[Move]:
        self.listed.add(state)
        if self.lists_moves_at_end and self.is_terminal(state):
            return ["too late"]
        return [child.move for child in self.nodes[state].children]

    def result(self, state: Path, move: Move) -> Path:
        if self.is_terminal(state):
            self.played_on = True
            raise ValueError("a move was made in a finished game")
        return self.nodes[state].children[self.actions(state).index(move)].path

    def is_terminal(self, state: Path) -> bool:
        return not self.nodes[state].children

    def utility(self, state: Path, player: int) -> float:
        if not self.is_terminal(state):
            raise ValueError("utility was asked about a game that is not over")
        self.reads.append(state)
        self.asked.add((state, MAX if player == MAX else MIN))
        utility = self.nodes[state].utility
        return utility if player == MAX else -utility


class Sighting(NamedTuple):
    """What a search was seen to do on a tree."""

    tree: Node  # Its moves are in the order in which the search tried them.
    game: Probe
    reads: set[Path]
    value: Any = None
    move: Any = None
    error: str = ""  # If it gave no value and move, the headline of the report on that.
    # If it used a variable that was never set: the numbers in that call's other variables.
    held: tuple[float, ...] = ()

    @property
    def skips_leaves(self) -> bool:
        return len(self.reads) < len(self.tree.leaves())


def players_asked(sightings: Sequence[Sighting]) -> set[int]:
    """Give the players for whom a search asked a utility."""
    return {player for seen in sightings for _, player in seen.game.asked}


def watch(search: Search, root: Node, lists_moves_at_end: bool = False) -> Sighting:
    """Run a search on a tree."""
    game = Probe(root, lists_moves_at_end)
    value = move = None
    held: tuple[float, ...] = ()
    try:
        with trying(ABOUT):
            try:
                returned = search(game, ())
            except UnboundLocalError as unset:
                held = _numbers_held(unset)
                raise
        require_pair(returned, ABOUT)
        value, move = returned
        error = "" if is_number(value) else "The value is not a number."
    except Fault as fault:
        error = fault.report.headline
    tree = in_order_of(game.reads, root)
    return Sighting(tree, game, set(game.reads), value, plain(move), error, held)


def _numbers_held(error: Exception) -> tuple[float, ...]:
    """Give the numbers in the variables of the call that raised `error`, but for its arguments."""
    frame, _ = list(walk_tb(error.__traceback__))[-1]
    arguments = frame.f_code.co_varnames[: frame.f_code.co_argcount]
    values = [value for name, value in frame.f_locals.items() if name not in arguments]
    return tuple(filter(is_number, values))
