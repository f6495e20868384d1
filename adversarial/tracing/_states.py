"""Telling which node a state belongs to.

A search passes states around, but a trace needs nodes, and one state can stand at many nodes. In
Nim, taking 1 and then 2 leaves the same pile as taking 2 and then 1.

So the search is handed a separate copy of the state for each node. When a function is later
called with some object, the `id` of that object tells which node it stands for. Some states cannot
be copied safely, such as the members of an enum, and some searches make copies of their own. For
those, the nearest node that fits is taken.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from typing import Any

from adversarial.game import Move, State
from adversarial.tracing.trace import Path


@dataclass(eq=False, slots=True, repr=False)
class MadeNode:
    """A node that the search has made with `game.result`. It may never be visited."""

    path: Path
    depth: int  # The length of `path`.
    parent: "MadeNode | None"
    state: State  # The object that the game made.
    handed: State  # The equal object that the search was given.
    children: dict[Move, "MadeNode"] = field(default_factory=dict)
    was_passed: bool = False  # Whether any function has been called with `handed` yet.
    was_expanded: bool = False  # Whether the search has asked for its moves.

    def lineage(self) -> Iterator["MadeNode"]:
        """Give this node, its parent, and so on up to the root."""
        node: MadeNode | None = self
        while node:
            yield node
            node = node.parent

    def lies_in(self, top: "MadeNode") -> bool:
        """Tell whether this node is `top`, or lies under it."""
        node = self
        while node.parent and node.depth > top.depth:
            node = node.parent
        return node is top


class _Int(int):
    """An int that is not shared with other equal ints."""


class _Str(str):
    """A string that is not shared with other equal strings."""


class _Tuple(tuple[Any, ...]):
    """An empty tuple that is not shared with other empty tuples."""


def _separate_copy(state: State) -> State:
    """Make an equal object with an `id` of its own, if that is possible and harmless.

    Python shares small integers, short strings and the empty tuple. Without a copy, a state of 2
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
        return tuple.__new__(kind, list(state))  # This keeps a NamedTuple's class.
    return state


class States:
    """The tree of the nodes made so far, and the way back from a state to its node."""

    def __init__(self, state: State) -> None:
        self.root = MadeNode((), 0, None, state, _separate_copy(state))
        self.nodes = [self.root]
        self.newest = self.root  # The node that the search last got from `game.result`.
        self._nodes_by_id = {id(self.root.handed): [self.root]}
        self._nodes_by_state: dict[State, list[MadeNode]] = {}
        self._indexed = 0  # Few searches need the nodes by state, so they are indexed on demand.

    @property
    def ids(self) -> Container[int]:
        """The `id` of each state that the search has been handed."""
        return self._nodes_by_id

    def add_child(self, parent: MadeNode, move: Move, state: State) -> MadeNode:
        path = (*parent.path, move)
        child = MadeNode(path, len(path), parent, state, _separate_copy(state))
        parent.children[move] = child
        self.nodes.append(child)
        self._nodes_by_id.setdefault(id(child.handed), []).append(child)
        return child

    def node_of_argument(self, argument: Any, caller_at: MadeNode) -> MadeNode | None:
        """Find the node whose state is being passed to a function, if `argument` is a state."""
        nodes = self._nodes_by_id.get(id(argument))
        if nodes is None:
            return None
        if len(nodes) == 1:
            node = nodes[0]
        else:
            node = _next_child(argument, caller_at) or self._nearest(nodes, caller_at)
        node.was_passed = True
        return node

    def node_of_object(self, thing: Any, at: MadeNode) -> MadeNode | None:
        """Find the node for which the search was handed this very object."""
        nodes = self._nodes_by_id.get(id(thing))
        return self._nearest(nodes, at) if nodes else None

    def node_of_state(self, state: State, at: MadeNode) -> MadeNode | None:
        """Find the node that a function at the node `at` means when it asks about `state`."""
        nodes = self._nodes_by_id.get(id(state)) or self.nodes_equal_to(state)
        return self._nearest(nodes, at) if nodes else None

    def nodes_equal_to(self, thing: Any) -> list[MadeNode]:
        """Give all the nodes whose state equals `thing`."""
        try:
            for node in self.nodes[self._indexed :]:
                self._nodes_by_state.setdefault(node.state, []).append(node)
                self._indexed += 1
            return self._nodes_by_state.get(thing, [])
        except TypeError:  # It cannot be hashed, so it is no state.
            return []

    def _nearest(self, nodes: list[MadeNode], at: MadeNode) -> MadeNode:
        """Choose among nodes with equal states, by where the search has just been."""
        if len(nodes) == 1:
            return nodes[0]
        state = nodes[0].state

        def fits(node: MadeNode) -> bool:
            return bool(node.state == state)

        if not fits(at) and self.newest.parent is at and fits(self.newest):
            return self.newest
        return _near(at, fits) or _near(self.newest, fits) or nodes[-1]


def _next_child(state: State, at: MadeNode) -> MadeNode | None:
    """Find the first child of `at` that has this very object and has not been passed on yet."""
    for child in at.children.values():
        if child.handed is state and not child.was_passed:
            return child
    return None


def _near(at: MadeNode, fits: Callable[[MadeNode], bool]) -> MadeNode | None:
    """Look for a node that fits at `at`, then above it, and then among its newest children."""
    for nodes in (at.lineage(), reversed(at.children.values())):
        for node in nodes:
            if fits(node):
                return node
    return None
