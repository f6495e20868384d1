"""Positions to learn from, each with the move that was played and the result of its game."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

SYMMETRIES = 8  # A square can be turned in four ways, and each of those can be reflected.


class Examples(NamedTuple):
    """Four arrays, with one entry for each position."""

    boards: Any  # As `board_for` gives them.
    moves: Any  # The point that was played. The points are numbered row by row.
    results: Any  # The result of the game, for the player to move.
    games: Any  # The number of the game.

    def take(self, which: Any) -> "Examples":
        """Return some of the examples. `which` is anything that can index a NumPy array."""
        return Examples(*(array[which] for array in self))

    def batch(self, rng: np.random.Generator, count: int) -> "Examples":
        """Return `count` examples at random, each turned or reflected at random."""
        chosen = self.take(rng.integers(len(self.boards), size=count))
        size = chosen.boards.shape[-1]
        # In example i, the new point p is the old point origins[i, p].
        origins = _origins(size)[rng.integers(SYMMETRIES, size=count)]
        flat_boards = np.take_along_axis(chosen.boards.reshape(count, -1), origins, axis=1)
        is_the_move = origins == chosen.moves[:, np.newaxis]
        return chosen._replace(
            boards=flat_boards.reshape(count, size, size), moves=is_the_move.argmax(axis=1)
        )


def turned(board: Any, symmetry: int) -> Any:
    """Return a square array under one of its symmetries, which are numbered from 0 to 7."""
    board = np.rot90(board, symmetry % 4)
    return np.fliplr(board) if symmetry >= 4 else board


@cache
def _origins(size: int) -> Any:
    """Return a row for each symmetry, which says where each point of the turned board came from."""
    numbers = np.arange(size * size).reshape(size, size)
    return np.array([turned(numbers, symmetry).ravel() for symmetry in range(SYMMETRIES)])


def joined(parts: Iterable[Examples]) -> Examples:
    """Return all of `parts` together. Their games are given numbers that do not clash."""
    renumbered = []
    first_game = 0
    for part in parts:
        renumbered.append(part._replace(games=part.games + first_game))
        first_game += int(part.games.max(initial=-1)) + 1
    return Examples(*(np.concatenate(arrays) for arrays in zip(*renumbered, strict=True)))
