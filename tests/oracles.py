"""Answers worked out on bare nested lists, sharing no code with the package."""

from math import inf

from hypothesis import strategies as st

SMALL_NUMBERS = st.integers(-4, 4)


def trees(leaves=SMALL_NUMBERS):
    """Return a strategy for small trees whose root is not a leaf."""
    nested = st.recursive(
        leaves, lambda inner: st.lists(inner, min_size=1, max_size=3), max_leaves=25
    )
    return st.lists(nested, min_size=1, max_size=3)


with_infinities = trees(st.sampled_from([-inf, -1, 0, 1, inf]))


def value(tree, maximizing=True):
    """Return the minimax value."""
    if not isinstance(tree, list):
        return tree
    values = [value(child, not maximizing) for child in tree]
    return max(values) if maximizing else min(values)


def first_best(tree, maximizing=True):
    """Return the first move that keeps the minimax value."""
    values = [value(child, not maximizing) for child in tree]
    return values.index(value(tree, maximizing))


def subtree(tree, path):
    """Return the part of `tree` that the moves in `path` lead to."""
    for move in path:
        tree = tree[move]
    return tree


def paths(tree, path=()):
    """Give the path of every node, in the order of a depth-first search."""
    yield path
    if isinstance(tree, list):
        for move, child in enumerate(tree):
            yield from paths(child, (*path, move))


def window(tree, path, maximizing=True):
    """Return alpha and beta at `path`, from the exact values of the earlier siblings along it."""
    alpha, beta = -inf, inf
    for move in path:
        for sibling in tree[:move]:
            if maximizing:
                alpha = max(alpha, value(sibling, False))
            else:
                beta = min(beta, value(sibling, True))
        tree = tree[move]
        maximizing = not maximizing
    return alpha, beta


def visited(tree, maximizing=True):
    """List the nodes that alpha-beta visits. By Knuth and Moore, these have an open window."""
    found = []
    for path in paths(tree):
        alpha, beta = window(tree, path, maximizing)
        if alpha < beta:
            found.append(path)
    return found
