"""Random trees that are small enough to search by hand."""

from itertools import pairwise
from random import Random
from typing import Any

from adversarial.games import Chance, TreeGame


def random_tree(search: str, branching: int, depth: int, seed: int) -> TreeGame:
    if search in ("minimax", "alphabeta"):
        return TreeGame.random(branching, depth, seed=seed)
    rng, vectors = Random(seed), "maxn" in search

    def grow(level: int) -> Any:
        if level == depth:
            a, b = sorted(rng.choices(range(10), k=2))
            return tuple(rng.sample([a, b - a, 9 - b], 3)) if vectors else rng.randint(0, 10)
        children = [grow(level + 1) for _ in range(branching)]
        if vectors or level % 2 == 0:
            return children
        marks = [0, *sorted(rng.sample(range(1, 10), branching - 1)), 10]
        return Chance(children, [(b - a) / 10 for a, b in pairwise(marks)])

    return TreeGame(grow(0), players=3 if vectors else None)
