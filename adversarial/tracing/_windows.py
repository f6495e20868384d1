"""Finding alpha and beta among the arguments of the search's functions.

The names are the learner's choice. If the first call is `go(ply=0, roof=inf, ground=-inf)`, then
`ground` and `roof` are the window, because they start at -∞ and ∞. If no two arguments start like
that, a pair with usual names is taken, such as `lo` and `hi`. Otherwise there is no window.
"""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, NamedTuple

from adversarial.plumbing.numbers import is_number
from adversarial.tracing._log import Call, Function
from adversarial.tracing._visits import SearchProper
from adversarial.tracing._walk import Walk
from adversarial.tracing.trace import Window


class Names(NamedTuple):
    """The names of the two variables that hold the ends of a range."""

    low: str
    high: str

    def are_in(self, variables: Mapping[str, Any]) -> bool:
        return self.low in variables and self.high in variables

    def read(self, variables: Mapping[str, Any]) -> Window | None:
        """Give the values of the two variables, if both are numbers."""
        if self.are_in(variables):
            low = variables[self.low]
            high = variables[self.high]
            if is_number(low) and is_number(high):
                return low, high
        return None


ALPHA_BETA = Names("alpha", "beta")
USUAL_NAMES = [
    ALPHA_BETA,
    Names("α", "β"),
    Names("a", "b"),
    Names("lo", "hi"),
    Names("lower", "upper"),
]
LARGE = 100  # A number from this size up may stand for infinity.


class WindowReader:
    """Knows which two arguments hold the window, for each function of the search that has one."""

    def __init__(self, walk: Walk, proper: SearchProper) -> None:
        first_arguments = _first_arguments(walk, proper)
        self._names: dict[Function, Names] = {}
        for function, numbers in first_arguments.items():
            names = _opening_window(numbers)
            if names:
                self._names[function] = names

        # `min_value` is first called with a window that is already narrow. It very likely uses
        # the same names as `max_value`.
        candidates = [*self._names.values(), *USUAL_NAMES]
        for function, numbers in first_arguments.items():
            for names in candidates:
                if function not in self._names and names.are_in(numbers):
                    self._names[function] = names

    def on_entry(self, calls: Iterable[Call]) -> Window | None:
        """Give the window of the first of these calls that has one."""
        for call in calls:
            if call.function in self._names:
                window = self._names[call.function].read(call.numbers)
                if window:
                    return window
        return None

    def among(self, variables: Mapping[str, Any]) -> Window | None:
        """Give the window that some local variables hold, if they hold one."""
        for names in self._names.values():
            window = names.read(variables)
            if window:
                return window
        return None


def _first_arguments(walk: Walk, proper: SearchProper) -> dict[Function, dict[str, float]]:
    """Give the numbers that each function of the search proper got on its first call."""
    arguments: dict[Function, dict[str, float]] = {}
    for step in walk.steps:
        if step.kind == "enter":
            for call in step.calls:
                if call.function not in arguments and proper.owns(call):
                    arguments[call.function] = call.numbers
    return arguments


def _opening_window(numbers: dict[str, float]) -> Names | None:
    """Find the two arguments of a first call that are clearly its window."""
    if ALPHA_BETA.are_in(numbers):  # Another large pair may be the range of the utilities.
        return ALPHA_BETA
    found = None
    for low, high in product(numbers, repeat=2):
        top = numbers[high]
        # The 1 allows for the smallest and largest machine integers, such as -128 and 127.
        if top >= LARGE and -top - 1 <= numbers[low] <= -top:
            found = Names(low, high)
    return found
