"""Choosing what to show of a tree, and folding the rest."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isfinite

from adversarial.drawing.boards import Board, board_of, state_text
from adversarial.game import (
    CHANCE,
    MAX,
    Game,
    Move,
    State,
    has_vectors,
    odds,
    options,
    players_of,
    utilities,
)
from adversarial.games import Chess, Nim, TreeGame
from adversarial.plumbing.text import brief, count
from adversarial.tracing.trace import Node, Path, Trace, Window, merged

COUNT_UP_TO = 2_000
STAND_PAT = "stand pat"
STOPS = {"estimate": "estimate", "table": "table\nhit", "": "not\nexpanded"}


@dataclass(eq=False)
class Item:
    """A node as it is drawn."""

    path: Path
    state: State
    mover: int | None  # None at a leaf.
    node: Node | None = None  # The search's record of it, if it was visited.
    children: list["Item"] = field(default_factory=list)
    picture: Board | str | None = None  # The position, for games that are more than a tree.
    label: str = ""
    window: Window | None = None
    note: str = ""  # Under the node: what is folded away there.
    look: str = "plain"  # Or "pruned", "waiting" (not reached yet), or "more" (folded siblings).
    cut: bool = False  # Whether the edge above it is marked as cut.
    best: bool = False
    lit: bool = False
    stop: str = ""  # As in `Node`. The leaf that stands for standing pat is an "estimate" too.
    quiescent: bool = False
    visits: int = 1
    probability: float | None = None  # Of the edge above it.
    slots: int = 0  # How many numbers its value has, if that is a vector.
    slot_width: int = 20

    def walk(self) -> Iterator["Item"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Outline:
    """Grows `Item`s on demand: for the tree that `trace` searched, or else the game's own."""

    def __init__(self, game: Game, state: State, trace: Trace | None, depth: int | None) -> None:
        self.game, self.trace, self.depth = game, trace, depth
        if trace and trace.estimated:  # What was pruned would have ended at the depth limit.
            self.depth = max(len(node.path) for node in trace.nodes if not node.quiescent)
        self.vectors = trace is not None and trace.viewpoint == "vector"
        self._best = best_line(trace) if trace else set()
        self.root = self._item((), state, trace.nodes[0] if trace else None)

    def _item(self, path: Path, state: State, node: Node | None) -> Item:
        game = self.game
        over = game.is_terminal(state)
        item = Item(path, state, None if over else game.to_move(state), node)
        if not isinstance(game, TreeGame | Chess):  # A chessboard this small could not be read.
            board = None if isinstance(game, Nim) else board_of(state)
            item.picture = board or state_text(game, state, 20)
        if node:
            item.label, item.window, item.best = node.label, node.window, node in self._best
            if node.odds and node.skipped and isfinite(node.low - node.high):
                item.note = interval_text((node.low, node.high))
            item.stop, item.quiescent = node.stop, node.quiescent
            if node.searched and node.parent and node.visits > node.parent.visits:
                item.visits = node.visits
            if node.stop == "estimate":
                item.window = None
        elif self.trace:
            item.look = "pruned"
        if self.vectors or (over and has_vectors(game)):
            item.slots = players_of(game)
        if over:
            item.label = brief(utilities(game, state) if item.slots else game.utility(state, MAX))
        if item.slots:
            longest = max(map(len, item.label.strip("≥ ()").split(", "))) + ("≥" in item.label)
            item.slot_width = max(20, 7 * longest + 4)
        return item

    def can_open(self, item: Item) -> bool:
        if item.node:
            return bool(item.node.searched)
        return item.mover is not None and (self.depth is None or len(item.path) < self.depth)

    def children(self, item: Item) -> list[Item]:
        """In the order that they were searched, with the others after them."""
        above, children = item.node, []
        if above and above.stand_pat is not None:
            children.append(pat := Item((*item.path, STAND_PAT), None, None, stop="estimate"))
            pat.label = brief(above.stand_pat)
            pat.best = item.best and not self._best.intersection(above.searched)
        moves = [*above.made, *above.moves] if above else options(self.game, item.state)[1]
        if above and isinstance(self.game, TreeGame) and above.stand_pat is None:
            moves = [*above.moves, *above.made]  # A tree keeps the shape that it was written in.
        chances = merged(odds(self.game, item.state)) if item.mover == CHANCE else {}
        for move in dict.fromkeys(moves):
            node = above.made.get(move) if above else None
            state = node.state if node else self.game.result(item.state, move)
            children.append(child := self._item((*item.path, move), state, node))
            child.probability = (above.odds if above else chances).get(move)
            if above and not node:
                child.look, child.cut = ("waiting", False) if above.abandoned else ("pruned", True)
            elif item.look == "waiting":
                child.look = "waiting"
        return children

    def open_all(self, most: int, pruned: bool = True) -> bool:
        """Open the whole tree, unless that takes more than `most` items."""
        todo, total = deque([self.root]), 1
        while todo:
            item = todo.popleft()
            if self.can_open(item) and (pruned or item.look == "plain"):
                item.children = self.children(item)
                todo += item.children
                total += len(item.children)
            if total > most:
                self.root.children = []
                return False
        return True

    def below(self, item: Item) -> int:
        """How many nodes lie under `item`: the visited ones, if it was visited itself."""
        total = 0
        if item.node:
            nodes = list(item.node.searched)
            while nodes:
                total += 1
                nodes += nodes.pop().searched
            return total
        states: list[tuple[State, int]] = [(item.state, len(item.path))]
        while states and (total <= COUNT_UP_TO or isinstance(self.game, TreeGame)):
            state, depth = states.pop()
            if depth != self.depth and not self.game.is_terminal(state):
                moves: list[Move] = options(self.game, state)[1]
                total += len(moves)
                states += [(self.game.result(state, move), depth + 1) for move in moves]
        return total

    def add_notes(self) -> None:
        """Say, under each node that is drawn without children, what is not shown."""
        for item in self.root.walk():
            if item.children or item.mover is None:
                continue
            if not self.can_open(item):
                item.note = STOPS[item.stop] if item.node and not item.node.abandoned else "…"
            elif item.look != "plain" and not isinstance(self.game, TreeGame):
                item.note = "…"
            else:
                below = self.below(item)
                if below > COUNT_UP_TO and not (item.node or isinstance(self.game, TreeGame)):
                    item.note = f"over\n{COUNT_UP_TO:,}"
                else:
                    item.note = "+" + count(below, "node").replace(" ", "\n")


def interval_text(interval: Window) -> str:
    return "{} to {}".format(*map(brief, interval))


def best_line(trace: Trace) -> set[Node]:
    root = trace.nodes[0]
    node = next((child for child in root.searched if child.path[-1] == trace.move), None)
    line = set()
    while node and not root.abandoned:
        line.add(node)
        equal = [child for child in node.searched if child.value == node.value and not node.odds]
        node = min(equal, key=lambda child: child.relation != "=", default=None)
    return line
