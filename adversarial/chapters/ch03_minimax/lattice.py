"""A small game in which many lines meet, to catch a search whose cache is wrong."""

from itertools import product
from random import Random

from adversarial.game import MAX, MIN

Cell = tuple[int, int]  # A ply and a column.

COLUMNS = 4


class Lattice:
    """A move picks one of four columns. A random few are legal, and the last decides the result."""

    initial = (0, 0)

    def __init__(self, seed: int, plies: int, branching: int) -> None:
        self._arguments = seed, plies, branching
        self._plies = plies
        rng = Random(seed)
        cells = product(range(plies), range(COLUMNS))
        self._moves = {cell: rng.sample(range(COLUMNS), branching) for cell in cells}
        # Each line ends on its last two columns, so that there are many different utilities.
        self._utilities = rng.sample(range(-9, 10), COLUMNS * COLUMNS)

    def __repr__(self) -> str:
        return f"Lattice{self._arguments}"

    def to_move(self, state: Cell) -> int:
        ply, _ = state
        return MAX if ply % 2 == 0 else MIN

    def actions(self, state: Cell) -> list[int]:
        return list(self._moves.get(state, []))

    def result(self, state: Cell, move: int) -> Cell:
        ply, column = state
        if ply + 1 == self._plies:
            return ply + 1, column * COLUMNS + move
        return ply + 1, move

    def is_terminal(self, state: Cell) -> bool:
        ply, _ = state
        return ply == self._plies

    def utility(self, state: Cell, player: int) -> float:
        _, ending = state
        return self._utilities[ending] if player == MAX else -self._utilities[ending]
