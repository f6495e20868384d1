"""Limits on a search: how many nodes it may visit, and how many seconds it may take.

A `Budget` states the limits. A `Meter` follows one search, and stops it when a limit is reached.
`allocate` divides the time for a whole game among its moves.

Everything that takes a limit reads it by one rule. A limit is a number from 0, of any numeric type.
None and infinity both mean that there is no limit. A count with a fraction is rounded up.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil, inf
from typing import Any, NamedTuple

from adversarial.plumbing.clock import usual_clock
from adversarial.plumbing.numbers import require_number

MARGIN = 0.02  # The seconds by which an agent stops early, as other programs may slow it down.


class Budget(NamedTuple):
    """What a search or an agent may spend on one move. None means that there is no such limit.

    A tournament gives a number for exactly one of the two.
    """

    nodes: float | None = None
    seconds: float | None = None

    def within(self, other: "Budget") -> "Budget":
        """Return a budget with the smaller limit on nodes, and the smaller limit on seconds."""
        return Budget(_smaller(self.nodes, other.nodes), _smaller(self.seconds, other.seconds))

    def with_margin(self) -> "Budget":
        """Return a budget that ends a little early, so that the move is not late."""
        if self.seconds is None:
            return self
        margin = min(MARGIN, self.seconds / 2)
        return Budget(self.nodes, self.seconds - margin)


def _smaller(first: Any, second: Any) -> Any:
    """Return the smaller of two limits, where None means no limit."""
    if first is None:
        return second
    if second is None:
        return first
    return min(first, second)


def limit(name: str, amount: float | None) -> float:
    """Check the argument `name`, which is a limit or None. Return infinity for None."""
    if amount is None:
        return inf
    require_number(name, amount, finite=False)
    return amount


def count_limit(name: str, amount: float | None, least: int = 0, most: float = inf) -> int | None:
    """Check a limit on nodes or simulations. Return it as an int, or None if there is no limit."""
    if amount is None or amount == inf:
        return None
    require_number(name, amount, least, most)
    return ceil(amount)


def time_limit(seconds: float | None) -> float | None:
    """Check a limit on seconds. Return it as a float, or None if there is no limit."""
    seconds = limit("seconds", seconds)
    return None if seconds == inf else float(seconds)


class OutOfBudget(Exception):
    """A search used up its nodes or its seconds before it had the answer."""


class Meter:
    """Counts what one search spends from a budget. Its time starts when the meter is made.

    `clock()` gives the time in seconds. Unless another is given, it is the real time, or in a
    tournament the agent's own time. `spender` is what the error message calls the search.
    """

    def __init__(
        self, budget: Budget, clock: Callable[[], float] | None = None, spender: str = "search"
    ) -> None:
        self.nodes = 0  # How many have been spent.
        self.most_nodes = limit("nodes", budget.nodes)
        self.clock = clock or usual_clock()
        self.deadline = self.clock() + float(limit("seconds", budget.seconds))
        self.spender = spender

    def nodes_left(self) -> float:
        """Return how many more nodes may be spent. With no limit this is infinity."""
        return self.most_nodes - self.nodes

    def seconds_left(self) -> float:
        """Return the time until the deadline. It is negative after the deadline."""
        return self.deadline - self.clock()

    def is_used_up(self) -> bool:
        """Tell whether either limit has been reached."""
        return self.nodes >= self.most_nodes or self.clock() >= self.deadline

    def spend(self) -> None:
        """Pay for one node, or raise `OutOfBudget`."""
        if self.nodes >= self.most_nodes:
            raise self._out_of("nodes")
        if self.deadline < inf:
            seconds_left = self.deadline - self.clock()
            if seconds_left <= 0:
                raise self._out_of("seconds")
            self._prepare_to_stop(seconds_left)
        self.nodes += 1

    def allow(self, wanted: int) -> int:
        """Return how many of `wanted` nodes may be searched next, or raise `OutOfBudget`.

        This is for compiled code, which searches many nodes between two looks at the clock. The
        caller adds the number that it really searched to `nodes`.
        """
        if self.nodes_left() <= 0:
            raise self._out_of("nodes")
        if self.seconds_left() <= 0:
            raise self._out_of("seconds")
        return ceil(min(wanted, self.nodes_left()))

    def _prepare_to_stop(self, seconds_left: float) -> None:
        """Do nothing. A subclass can use this to finish slow work before the deadline."""

    def _out_of(self, what: str) -> OutOfBudget:
        return OutOfBudget(f"The {self.spender} ran out of {what} before it had the answer.")


@contextmanager
def collector_paused() -> Iterator[None]:
    """Switch off Python's garbage collector for a while, as its pauses can make a move late."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def allocate(left: float, turns: float, moves: int, usual: float) -> float:
    """Return how much of what is `left` to spend on this move, with about `turns` to go.

    A position with more `moves` than `usual` gets more than an even share.
    """
    if moves == 1:
        return 0  # There is nothing to decide.
    even_share = left / max(turns, 1)
    share = even_share * moves / usual
    share = min(share, left / 2)  # Always keep something for the later moves.
    return max(0, share)
