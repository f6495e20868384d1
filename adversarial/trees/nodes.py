"""The nodes of a written tree that a plain list cannot stand for, and the limits on a tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

MOST_NODES = 100_000
DEEPEST = 200  # The most levels below the root.
MOST_BYTES = 2**20  # The longest text that is read as a tree.


@dataclass(frozen=True, repr=False)
class _Turn:
    """A node that says who moves. Its `children` are a list, or a dict with a name for each."""

    children: Any

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.children!r})"


class Max(_Turn):
    """A node where MAX moves, whoever moved last: `TreeGame([4, Max([1, 9])])`."""


class Min(_Turn):
    """A node where MIN moves, whoever moved last."""


@dataclass(frozen=True, repr=False)
class Chance:
    """A node where chance moves: `Chance([2, 30], [0.9, 0.1])`, or `Chance([2, 30])` for a coin.

    It is nobody's turn, so whoever was due to move here moves next.
    """

    children: Any
    probabilities: Sequence[float] | None = None

    def __repr__(self) -> str:
        if self.probabilities is None:
            return f"Chance({self.children!r})"
        return f"Chance({self.children!r}, {self.probabilities!r})"
