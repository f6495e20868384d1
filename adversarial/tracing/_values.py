"""Finding for whom the search's numbers are, and turning them into MAX's.

On `[[3, 5], [2, 9]]`, minimax returns 3 and 2 at MIN's nodes, and negamax returns -3 and -2. A
node's value is that of one of its children, so the first search holds MAX's numbers, and the second
holds those of the player to move. This choice is called the *viewpoint*.

Only the signs are evidence. A search that takes the greatest value at MIN's nodes is wrong, and no
viewpoint is chosen to make it look right. If the signs leave it open, the numbers stay as they are.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from math import isclose
from typing import Any, NamedTuple

from adversarial.game import CHANCE, MAX, MIN, Game
from adversarial.tracing._contents import numbers_in
from adversarial.tracing._walk import Visit
from adversarial.tracing._workers import is_a_score
from adversarial.tracing.trace import ROUNDING, Node, Window

# The numbers are always MAX's, or those of the player to move, or those of the player who has
# just moved, or always MIN's.
VIEWPOINTS = ("max", "mover", "last mover", "min")
TURNS = (-1, 0, 1)  # A helper that returns one of these may only be saying whose turn it is.
SAMPLE = 500  # This many visits are enough to tell the conventions.


def is_for_max(node: Node, viewpoint: str) -> bool:
    """Tell whether the search's numbers at `node` are MAX's. If not, they are MIN's."""
    if viewpoint == "mover":
        if node.mover == CHANCE:  # Chance has no side, so it keeps that of the node above.
            return node.parent is None or is_for_max(node.parent, viewpoint)
        if node.mover is None:  # The game is over. It would have been the other player's turn.
            return node.parent is None or not is_for_max(node.parent, viewpoint)
        return node.mover == MAX
    if viewpoint == "last mover":
        return node.parent is None or node.parent.mover == MAX
    return viewpoint == "max"


def window_for_max(window: Window, node: Node, viewpoint: str) -> Window:
    """Turn a window that the search held at `node` into MAX's."""
    if is_for_max(node, viewpoint):
        return window
    alpha, beta = window
    return -beta, -alpha


class Convention(NamedTuple):
    """One guess at the signs of a search's numbers."""

    viewpoint: str
    of_helpers: str  # A helper that scores a leaf may differ, as in `sign * evaluate(child)`.
    asks_at_endings: bool  # Whether "the mover" of a finished game is whoever `to_move` says.


class ValueReader:
    """Knows the viewpoint of a search that reports single numbers, and gives MAX's values."""

    def __init__(
        self, game: Game, visits: list[Visit], utilities: Mapping[Node, float], answer: Any
    ) -> None:
        self._game = game
        self._utilities = utilities
        workers = {visit.worker.function for visit in visits[:SAMPLE] if visit.worker}
        self._may_be_negamax = any(function.turns_signs for function in workers)
        self._answer = list(numbers_in(answer).values())
        misfits = {}
        for convention in _conventions(visits):
            self._convention = convention
            misfits[convention] = self._misfits(visits[:SAMPLE])
            if not any(misfits[convention]):
                break
        self._convention = min(misfits, key=lambda convention: misfits[convention])
        self.viewpoint = self._convention.viewpoint

    def value(self, visit: Visit) -> Any:
        """Give MAX's value from what the search reported on this visit."""
        number = visit.number
        utility = self._utilities.get(visit.node)
        if number is None or isinstance(number, bool):
            return number if utility is None or visit.failed else utility
        sign = 1 if self._is_for_max(visit) else -1
        if utility is not None and number in (sign * utility, _clamped(sign * utility, visit)):
            return utility
        return sign * number

    def window(self, visit: Visit) -> Window | None:
        """Give MAX's window as the search came to an unfinished position."""
        if visit.window is None or visit.node.mover is None:
            return None
        return window_for_max(visit.window, visit.node, self._convention.viewpoint)

    def _is_for_max(self, visit: Visit) -> bool:
        viewpoint, of_helpers, asks_at_endings = self._convention
        if _is_scored_by_a_helper(visit):
            viewpoint = of_helpers
        if asks_at_endings and viewpoint == "mover" and visit.node.mover is None:
            with suppress(Exception):  # A game need not say whose turn it is once it is over.
                return bool(self._game.to_move(visit.node.state) == MAX)
        return is_for_max(visit.node, viewpoint)

    def _misfits(self, visits: list[Visit]) -> tuple[int, ...]:
        """Count what the present convention does not explain. The later counts break ties."""
        signs = windows = leaves = choices = 0
        for visit in visits:
            value = self.value(visit)
            if visit.node in self._utilities:
                leaves += value != self._utilities[visit.node]
            elif visit.children:
                windows += self._windows_not_passed_down(visit)
                if visit.parent is None and visit.worker is None:
                    signs += self._answer_has_the_other_sign(visit)
                elif value is not None:
                    signs += not self._comes_from_below(value, visit)
                    choices += self._is_not_the_best(value, visit)
        if self._may_be_negamax:
            return signs + windows, choices, leaves
        # Signs are turned only if that explains more values, never to make a choice look better.
        if self._convention[:2] == ("max", "max"):
            return signs, leaves > 0, False
        return signs, leaves > 0, True, windows, choices, leaves

    def _answer_has_the_other_sign(self, root: Visit) -> bool:
        """Check a loop over the root's moves. For MIN, it may rightly answer with either sign."""
        below = {self.value(child) for child in root.children} - {None}
        if root.node.mover != MAX or not below.isdisjoint(self._answer):
            return False
        return any(-value in self._answer for value in below)

    def _is_not_the_best(self, value: Any, visit: Visit) -> bool:
        below = [self.value(child) for child in visit.children]
        if None in below or visit.node.odds or value not in below:
            return False
        return bool(value != (max(below) if visit.node.mover == MAX else min(below)))

    def _comes_from_below(self, value: Any, visit: Visit) -> bool:
        if visit.node.odds:
            return self._is_the_average(value, visit)
        if value in map(self.value, visit.children) or value in (self.window(visit) or ()):
            return True
        # It may be an estimate that the mover took in place of a move.
        return any(
            call.returned in (value, -value)
            for call in visit.calls
            if call.site.function.is_recursive and not call.function.is_recursive
            if is_a_score(call.returned) and call.returned not in TURNS
        )

    def _is_the_average(self, value: Any, visit: Visit) -> bool:
        below = {child.node.move: self.value(child) for child in visit.children}
        if None in below.values():
            return False
        average = sum(visit.node.odds.get(move, 0) * one for move, one in below.items())
        return isclose(value, average, abs_tol=ROUNDING)

    def _windows_not_passed_down(self, visit: Visit) -> int:
        """Count the children that lack the end of the window which the mover cannot change."""
        windows = [one for one in map(self.window, [visit, *visit.children[:SAMPLE]]) if one]
        if visit.node.odds:
            return 0
        end = 1 if visit.node.mover == MAX else 0
        return sum(window[end] != windows[0][end] for window in windows)


def _is_scored_by_a_helper(visit: Visit) -> bool:
    worker = visit.worker
    return worker is not None and not visit.children and not worker.function.is_recursive


def _conventions(visits: list[Visit]) -> Iterator[Convention]:
    """Give the conventions that the search may follow. The plainest comes first."""
    # A search holds MIN's numbers throughout only because it is choosing a move for MIN.
    possible = VIEWPOINTS if visits[0].node.mover == MIN else VIEWPOINTS[:-1]
    for_helpers = possible if any(map(_is_scored_by_a_helper, visits)) else possible[:1]
    for viewpoint, of_helpers in product(possible, for_helpers):
        yield Convention(viewpoint, of_helpers, asks_at_endings=False)
        if "mover" in (viewpoint, of_helpers):
            yield Convention(viewpoint, of_helpers, asks_at_endings=True)


def _clamped(number: float, visit: Visit) -> float:
    """Bring a number inside the visit's window, as a fail-hard search does."""
    if visit.window is None:
        return number
    alpha, beta = visit.window
    return min(max(number, alpha), beta)
