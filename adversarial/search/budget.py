"""Counting nodes and watching the clock."""

import gc
from math import inf
from time import perf_counter
from typing import NamedTuple

from adversarial.search.transpositions import Table

SECONDS_TO_FREE_AN_ENTRY = 2e-6  # Several times what it takes.
LAST_LAP = 1.0


class Budget(NamedTuple):
    """What an agent may spend on one move. One of the two is None."""

    nodes: int | None = None
    seconds: float | None = None


class OutOfBudget(Exception):
    """Unwinds a search from wherever it has got to."""


class Meter:
    """Stops a search on time, which means keeping two long pauses away from the deadline.

    One is freeing a full table, so it is emptied while there is time to. The other is Python's
    garbage collector, which is held off for the last second.
    """

    def __init__(self, nodes: float, seconds: float, table: Table) -> None:
        self.nodes, self.most_nodes, self.table = 0, nodes, table
        self.deadline = perf_counter() + seconds
        self.last_lap = self.deadline - LAST_LAP
        self.holds_collector = False

    def spend(self) -> None:
        """Pay for one node."""
        if self.nodes >= self.most_nodes:
            raise OutOfBudget
        if self.deadline < inf and (now := perf_counter()) >= self.last_lap:
            if now >= self.deadline:
                raise OutOfBudget
            if gc.isenabled():
                self.holds_collector = True
                gc.disable()
            if now + len(self.table.entries) * SECONDS_TO_FREE_AN_ENTRY >= self.deadline:
                self.table.entries.clear()
        self.nodes += 1

    def close(self) -> None:
        self.table.entries.clear()
        if self.holds_collector:
            gc.enable()


def allocate(left: float, turns: float, moves: int, usual: float) -> float:
    """How much of what is `left` to spend now, with about `turns` to go.

    A position with more `moves` than `usual` gets more than an even share, but never over half.
    """
    if moves == 1:
        return 0  # There is nothing to decide.
    share = left / max(turns, 1)
    return max(0, min(share * moves / usual, left / 2))
