"""Random trees that are small enough to search by hand."""

from itertools import pairwise
from random import Random
from typing import Any

from adversarial.games import Chance, TreeGame

PLAYERS = 3  # Of a tree for max-n.
TOTAL = 9  # What those players share at each leaf.
HIGHEST_LEAF = 10  # Of a tree with chance nodes.
TENTHS = 10  # Each probability is a whole number of tenths, so that the sums are easy.


def random_tree(search: str, branching: int, depth: int, seed: int) -> TreeGame:
    """Make a tree that suits the search with this name. The same seed gives the same tree."""
    if search in ("minimax", "alphabeta"):
        return TreeGame.random(branching, depth, seed=seed)
    rng = Random(seed)
    if "maxn" in search:
        return TreeGame(_tree_of_shares(branching, depth, rng), players=PLAYERS)
    return TreeGame(_tree_with_chance(branching, depth, rng))


def _tree_of_shares(branching: int, depth: int, rng: Random) -> Any:
    """Make a tree in which each leaf shares out `TOTAL` among the players."""
    if depth > 0:
        return [_tree_of_shares(branching, depth - 1, rng) for _ in range(branching)]
    shares = _pieces(TOTAL, rng.choices(range(TOTAL + 1), k=PLAYERS - 1))
    return tuple(rng.sample(shares, PLAYERS))


def _tree_with_chance(branching: int, depth: int, rng: Random, is_chance: bool = False) -> Any:
    """Make a tree in which a player and chance take turns."""
    if depth == 0:
        rng.choices(range(TOTAL + 1), k=2)  # Without this draw, each seed would give another tree.
        return rng.randint(0, HIGHEST_LEAF)
    children = [
        _tree_with_chance(branching, depth - 1, rng, not is_chance) for _ in range(branching)
    ]
    if not is_chance:
        return children
    tenths = _pieces(TENTHS, rng.sample(range(1, TENTHS), branching - 1))
    return Chance(children, [share / TENTHS for share in tenths])


def _pieces(length: int, cuts: list[int]) -> list[int]:
    """Cut a stick at these marks, and measure the pieces. 9 cut at 2 and 6 gives 2, 4 and 3."""
    marks = [0, *sorted(cuts), length]
    return [end - start for start, end in pairwise(marks)]
