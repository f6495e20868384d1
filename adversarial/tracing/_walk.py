"""Following a search's visits up and down the tree, and building the nodes of its trace.

The walk keeps the path from the root to where the search is. If the search is at (0, 1) and its
next visit is to (1,), the walk leaves (0, 1), leaves (0,), and enters (1,). So every node is
entered and left in order, even if the search keeps a stack of its own and never returns from a
node. Leaving a node that still has untried moves is a cut.
"""

import linecache
from dataclasses import dataclass
from typing import Any

from adversarial.game import CHANCE, Game, odds, options
from adversarial.tracing._log import Call, Called, Event, ReachedLine
from adversarial.tracing._states import MadeNode
from adversarial.tracing._visits import Entered, Exited, Touched
from adversarial.tracing.trace import Node, StepKind, merged


@dataclass(slots=True)
class Footstep:
    """A step of the walk. It becomes a `Step` once the search's numbers have been read."""

    kind: StepKind
    node: Node
    line: ReachedLine | None  # The latest line of code that the search had reached.
    calls: list[Call]  # For "enter" and "leave": all the calls given the state during this visit.


class Walk:
    """The tree and the steps of some visits. Each pass of a search has a walk of its own."""

    def __init__(self, game: Game, root: MadeNode) -> None:
        self.nodes: list[Node] = []  # In order of first visit.
        self.steps: list[Footstep] = []
        self.node_for: dict[MadeNode, Node] = {}
        self.calls: dict[Node, list[Call]] = {}  # Those given the state, in its latest visit.
        self.returned: dict[Node, Any] = {}  # What the search last returned for each node.
        self._game = game
        self._path: list[Node] = []
        self._line: ReachedLine | None = None
        self.root = self._node(root)
        self._enter(self.root)

    def follow(self, events: list[Event], finished: bool, abandoned: bool) -> None:
        """Follow the events of the visits.

        If the search has not `finished`, it failed, and the walk stays at the place of the failure.
        If it was `abandoned`, it caught an exception before it had tried all the root's moves.
        """
        for event in events:
            call = event.call
            if isinstance(event, Entered):
                node = self._go_to(call.at)
                self.calls[node].append(call)
            elif isinstance(event, Exited):
                if finished or call.returned is not None:
                    self._exit(call)
            elif isinstance(event, Touched):
                self._go_to(event.node)
            elif isinstance(event, Called):
                if call.has_state and call.at in self.node_for:
                    self.calls[self.node_for[call.at]].append(call)
            elif isinstance(event, ReachedLine):
                self._reach(event)
        self.root.abandoned = abandoned
        if finished:
            while self._path:
                self._leave()

    def _exit(self, call: Call) -> None:
        node = self._go_to(call.at)
        if call.failed:
            node.abandoned = node not in self.returned  # An earlier visit's value still holds.
        else:
            node.abandoned = False
            self.returned[node] = call.returned
        self._leave()

    def _reach(self, line: ReachedLine) -> None:
        call = line.call
        # The lines of a lambda or a comprehension would only repeat the line that holds it.
        if call.named() is call and call.at in self.node_for:
            self._line = line
            self.steps.append(Footstep("line", self.node_for[call.at], line, []))

    def _go_to(self, made: MadeNode) -> Node:
        """Go up the path as far as is needed, and then down to the node for `made`."""
        target = self._node(made)
        way_up = []
        junction = target
        while junction.parent and not self._is_on_path(junction):
            way_up.append(junction)
            junction = junction.parent
        while self._path[-1] is not junction:
            self._leave()
        for node in reversed(way_up):
            self._enter(node)
        return target

    def _is_on_path(self, node: Node) -> bool:
        depth = len(node.path)
        return depth < len(self._path) and self._path[depth] is node

    def _node(self, made: MadeNode) -> Node:
        """Give the node for `made`. If it is new, add it to the tree, after any new ancestors."""
        if made in self.node_for:
            return self.node_for[made]
        parent = self._node(made.parent) if made.parent else None
        node = Node(made.path, made.state, parent)
        self.node_for[made] = node
        self.nodes.append(node)
        if parent:
            parent.made[node.move] = node
            parent.searched.append(node)
        if not self._game.is_terminal(node.state):
            node.mover, node.moves = options(self._game, node.state)
            if node.mover == CHANCE:
                node.odds = merged(odds(self._game, node.state))
        return node

    def _enter(self, node: Node) -> None:
        node.visits += 1
        self._path.append(node)
        self.calls[node] = []  # The step shares this list, which fills up during the visit.
        self.steps.append(Footstep("enter", node, self._line, self.calls[node]))

    def _leave(self) -> None:
        node = self._path.pop()
        if node.skipped:
            self._cut(node)
        self.steps.append(Footstep("leave", node, self._line, self.calls[node]))

    def _cut(self, node: Node) -> None:
        # If the last two lines were a `break` and a `return`, the cut belongs on the `break`.
        line_before = self.steps[-2].line
        if line_before and _is_break(line_before):
            self.steps.insert(-1, Footstep("cut", node, line_before, []))
        else:
            self.steps.append(Footstep("cut", node, self._line, []))


def _is_break(line: ReachedLine) -> bool:
    source = linecache.getline(line.code.co_filename, line.number)
    statement, _, _comment = source.partition("#")
    return statement.strip() == "break"
