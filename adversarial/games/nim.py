"""Nim: take any number of counters from one pile. Whoever takes the last one wins."""

from typing import NamedTuple

from adversarial.game import MAX, GameError, illegal, unfinished

MOST_PILES = 10
MOST_COUNTERS = 30


class NimState(NamedTuple):
    piles: tuple[int, ...]
    mover: int


class Nim:
    """`Nim(3, 4, 5)` starts with piles of those sizes. A move is `(pile, count)`, piles from 0."""

    utility_range = (-1, 1)

    def __init__(self, *piles: int) -> None:
        sizes_fit = all(isinstance(size, int) and 0 <= size <= MOST_COUNTERS for size in piles)
        if not (1 <= len(piles) <= MOST_PILES and sizes_fit):
            raise GameError(
                f"Nim takes 1 to {MOST_PILES} pile sizes, each a whole number from 0 to "
                f"{MOST_COUNTERS}, as in Nim(3, 4, 5). It was given {piles!r}."
            )
        self.initial = NimState(piles, MAX)

    def to_move(self, state: NimState) -> int:
        return state.mover

    def actions(self, state: NimState) -> list[tuple[int, int]]:
        return [(pile, n) for pile, size in enumerate(state.piles) for n in range(1, size + 1)]

    def result(self, state: NimState, move: tuple[int, int]) -> NimState:
        if move not in self.actions(state):
            raise illegal(self, state, move, "a move is (pile, count)")
        pile, count = move
        piles = list(state.piles)
        piles[pile] -= count
        return NimState(tuple(piles), 1 - state.mover)

    def is_terminal(self, state: NimState) -> bool:
        return not any(state.piles)

    def utility(self, state: NimState, player: int) -> int:
        if not self.is_terminal(state):
            raise unfinished()
        return -1 if player == state.mover else 1

    def __repr__(self) -> str:
        return f"Nim({', '.join(map(str, self.initial.piles))})"
