"""Telling which node a state belongs to, although the same state can turn up at many."""

from typing import Any

from adversarial.game import State
from adversarial.tracing.trace import Node


class _Int(int):
    pass


class _Str(str):
    pass


class _Tuple(tuple[Any, ...]):
    pass


def _twin(state: State) -> State:
    """An equal object with an identity of its own, where that is possible and harmless.

    Python shares small integers, short strings and the empty tuple, so without this a state of 2
    could not be told from a depth of 2.
    """
    kind = type(state)
    if kind is int:
        return _Int(state)
    if kind is str:
        return _Str(state)
    if kind is tuple and not state:
        return _Tuple()
    if isinstance(state, tuple) and not hasattr(state, "__dict__"):
        return tuple.__new__(kind, list(state))
    return state


class States:
    """The object that the search was handed for each node, and the way back from it."""

    def __init__(self, root: Node) -> None:
        self.handed: dict[Node, State] = {}
        self._nodes: dict[int, list[Node]] = {}
        self._entered: set[Node] = set()
        self.add(root)

    def add(self, node: Node) -> None:
        self.handed[node] = twin = _twin(node.state)
        self._nodes.setdefault(id(twin), []).append(node)

    def held(self, thing: Any, at: Node, entering: bool = False) -> Node | None:
        """The node that `thing` was handed out for, as seen from a function working on `at`."""
        nodes = self._nodes.get(id(thing))
        if nodes is None:
            return None
        node = nodes[0] if len(nodes) == 1 else self._nearest(thing, at, entering) or nodes[-1]
        if entering:
            self._entered.add(node)
        return node

    def _nearest(self, thing: Any, at: Node, entering: bool) -> Node | None:
        children = [child for child in at.made.values() if self.handed[child] is thing]
        waiting = [child for child in children if entering and child not in self._entered]
        above = [node for node in at.lineage() if self.handed[node] is thing]
        return next(iter(waiting + above[:1] + children[::-1]), None)

    def find(self, state: State, at: Node) -> Node | None:
        """As `held`, but a copy of a nearby state will do too."""
        return self.held(state, at) or next(
            (node for node in (at, *reversed(at.made.values())) if node.state == state), None
        )
