"""Following a search's visits up and down the tree."""

import linecache
from typing import Any, NamedTuple

from adversarial.game import CHANCE, Game, odds, options
from adversarial.tracing._watch import Call, Event
from adversarial.tracing.trace import Node, merged


class Footstep(NamedTuple):
    kind: Any  # As in `Step`.
    node: Node
    line: Event | None
    calls: list[Call]  # All those that held the node's state during this visit.


class Walk:
    """Builds a tree of its own, so that each iteration of one search can have one."""

    def __init__(self, game: Game, root: Node) -> None:
        self.game = game
        self.nodes: list[Node] = []
        self.steps: list[Footstep] = []
        self.calls: dict[Node, list[Call]] = {}  # Of each node's latest visit.
        self.path: list[Node] = []
        self.line: Event | None = None
        self.own: dict[Node, Node] = {}  # For each of the watcher's nodes.
        self.go_to(root)

    def go_to(self, watched: Node) -> Node:
        way = [self.own.get(step) or self._add(step) for step in list(watched.lineage())[::-1]]
        while self.path and self.path[-1] not in way[len(self.path) - 1 : len(self.path)]:
            self.leave()
        for node in way[len(self.path) :]:
            node.visits += 1
            self.path.append(node)
            self.calls[node] = []
            self.steps.append(Footstep("enter", node, self.line, self.calls[node]))
        return way[-1]

    def _add(self, watched: Node) -> Node:
        parent = self.own[watched.parent] if watched.parent else None
        node = self.own[watched] = Node(watched.path, watched.state, parent)
        self.nodes.append(node)
        if parent:
            parent.made[node.path[-1]] = node
            parent.searched.append(node)
        if not self.game.is_terminal(node.state):
            node.mover, node.moves = options(self.game, node.state)
            if node.mover == CHANCE:
                node.odds = merged(odds(self.game, node.state))
        return node

    def leave(self) -> None:
        node = self.path.pop()
        if node.skipped:
            # The cut belongs on the `break`, if a `return` came straight after one.
            before = self.steps[-2].line
            if before and _text(before) == "break":
                self.steps.insert(len(self.steps) - 1, Footstep("cut", node, before, []))
            else:
                self.steps.append(Footstep("cut", node, self.line, []))
        self.steps.append(Footstep("leave", node, self.line, self.calls[node]))


def _text(line: Event) -> str:
    filename = line.call.code.co_filename if line.call.code else ""
    return linecache.getline(filename, line.detail[0]).partition("#")[0].strip()
