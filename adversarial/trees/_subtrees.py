"""Joining nodes that have been read into a larger tree, within the limits on its size."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from adversarial.game import bad_odds
from adversarial.trees._parts import CHANCE_WORDS, Part
from adversarial.trees._source import Source
from adversarial.trees._tokens import NUMBER
from adversarial.trees.nodes import DEEPEST, MOST_NODES, Chance, Max, Min


class Description(NamedTuple):
    """What the text says about one node, before its children are read."""

    name: Any = None
    mover: str = ""  # "max", "min" or "chance". It is "" if the text does not say.
    children: Sequence[Part] = ()
    odds: Sequence[Part] = ()  # The children's probabilities, if they are given as one list.
    value: Part | None = None  # A leaf has this in place of children.
    probability: Part | None = None  # How likely this node is, if its parent is a chance node.


class Subtree(NamedTuple):
    """A node that has been read, with everything below it."""

    tree: Any  # In the form that TreeGame takes.
    name: Any = None
    nodes: int = 1  # A subtree that is used twice counts twice.
    height: int = 0
    probability: Part | None = None


def mover_named(label: str) -> str:
    """Return who moves at a node with a label such as MIN, max2 or minimizer, or else ""."""
    label = label.lower()
    if label in CHANCE_WORDS:
        return "chance"
    found = re.fullmatch(r"(?P<mover>max|min)(\d*|imi[sz](er|ing))", label)
    return found["mover"] if found else ""


def require_within_limits(source: Source, part: Part, nodes: int, levels: int) -> None:
    """Raise an error at `part` if a tree with so many nodes and levels is too large."""
    if levels > DEEPEST:
        raise source.error(part.at, f"the tree is over {DEEPEST} levels deep, which is the limit.")
    if nodes > MOST_NODES:
        raise source.error(part.at, f"the tree has over {MOST_NODES:,} nodes, which is the limit.")


def join(source: Source, part: Part, children: list[Subtree], mover: str = "") -> Subtree:
    """Make the node that has these children. Any error is reported at `part`."""
    if not children:
        raise source.error(part.at, "this is an empty node. It needs a value, or a child.")
    nodes = 1 + sum(child.nodes for child in children)
    height = 1 + max(child.height for child in children)
    require_within_limits(source, part, nodes, height)

    tree: Any = _by_move(source, part, children)
    probabilities = _probabilities(source, part, children)
    if probabilities or mover == "chance":
        tree = Chance(tree, probabilities)
    elif mover == "max":
        tree = Max(tree)
    elif mover == "min":
        tree = Min(tree)
    return Subtree(tree, nodes=nodes, height=height)


def _by_move(source: Source, part: Part, children: list[Subtree]) -> list[Any] | dict[Any, Any]:
    """Return the children's trees: a dict if any move has a name, and otherwise a list."""
    trees: dict[Any, Any] = {}
    for index, child in enumerate(children):
        has_own_name = child.name is not None and child.name not in trees
        move = child.name if has_own_name else index
        if move in trees:
            raise source.error(part.at, f"two moves here are both called {move!r}.")
        trees[move] = child.tree
    if list(trees) == list(range(len(trees))):
        return list(trees.values())
    return trees


def _probabilities(source: Source, part: Part, children: list[Subtree]) -> list[float] | None:
    """Return the probability of each child, or None if none of them has one."""
    given = [child.probability for child in children if child.probability]
    if not given:
        return None
    if len(given) < len(children) or any(each.kind != NUMBER for each in given):
        raise source.error(part.at, "give every outcome a probability, or none of them.")
    probabilities = [each.value for each in given]
    problem = bad_odds(probabilities)
    if problem:
        raise source.error(part.at, f"{problem}.")
    return probabilities
