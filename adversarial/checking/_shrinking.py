"""What a case is, and how one that fails is made as small as it can be."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol, Self, TypeVar

# Shrinking can stop at a case that is not the smallest of all, so it has several starts.
MOST_STARTS = 5


class Case(Protocol):
    """Something to try an answer on. `str(case)` names it in a report."""

    def start(self) -> tuple[Any, ...]:
        """Give the arguments to call the answer with."""

    def size(self) -> Any:
        """Give a number, or a tuple of numbers, that is lower for a simpler case."""

    def smaller(self) -> Iterable[Self]:
        """Give cases that are like this one, but may be simpler."""


AnyCase = TypeVar("AnyCase", bound=Case)


def shrink(failures: Iterable[AnyCase], fails: Callable[[AnyCase], bool]) -> AnyCase:
    """Simplify the cases in `failures` for as long as they still fail, and give the smallest.

    `fails(case)` tries the answer on a case.
    """
    starts = sorted(failures, key=_size)[:MOST_STARTS]
    if not starts:
        raise ValueError("shrink needs at least one case that fails.")
    return min((_shrink_one(case, fails) for case in starts), key=_size)


def _size(case: Case) -> Any:
    return case.size()


def _shrink_one(case: AnyCase, fails: Callable[[AnyCase], bool]) -> AnyCase:
    while True:
        size = case.size()
        for candidate in case.smaller():
            if candidate.size() < size and fails(candidate):
                case = candidate
                break
        else:
            return case
