"""Growing a tree from a rule that says what each node is."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

__all__ = ["Fork", "grow"]


class Fork(NamedTuple):
    """A node that has children, before they are grown."""

    moves: Sequence[Hashable]  # One for each child, such as range(3).
    make: Callable[[list[Any]], Any] = list  # Builds the node from its grown children.


def grow(rule: Callable[[tuple[Any, ...]], Any], path: tuple[Any, ...] = ()) -> Any:
    """Build the nested lists that `TreeGame` takes, from left to right.

    `rule(path)` is asked once about each node, where `path` is the tuple of moves that lead to it.
    It gives a `Fork`, or else the leaf that stands there.
    """
    node = rule(path)
    if not isinstance(node, Fork):
        return node
    return node.make([grow(rule, (*path, move)) for move in node.moves])
