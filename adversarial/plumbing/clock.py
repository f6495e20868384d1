"""The clock that a search reads when it is given none. A tournament puts its own in this place."""

from collections.abc import Callable
from time import perf_counter

Clock = Callable[[], float]

_replacement: Clock | None = None


def usual_clock() -> Clock:
    """Give a function that tells the time in seconds. Its zero has no meaning."""
    return _replacement or perf_counter


def use_clock(clock: Clock | None) -> None:
    """Give `clock` to every search that starts from now on. None brings back the real time."""
    global _replacement
    _replacement = clock
