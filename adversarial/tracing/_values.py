"""Finding for whom the search's numbers are, and turning them into MAX's.

On `[[3, 5], [2, 9]]`, minimax returns 3 and 2 at MIN's nodes, and negamax returns -3 and -2. A
node's value is that of one of its children, so the first search holds MAX's numbers, and the second
holds those of the player to move. This choice is called the *viewpoint*.

Only the signs are evidence. A search that takes the greatest value at MIN's nodes is wrong, and no
viewpoint is chosen to make it look right. If the signs leave it open, the numbers stay as they are.
"""

from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from math import isclose
from typing import Any

from adversarial.game import CHANCE, MAX, MIN, Game
from adversarial.tracing._walk import Visit
from adversarial.tracing.trace import ROUNDING, Node, Window

# The numbers are always MAX's, or those of the player to move, or those of the player who has
# just moved, or always MIN's.
VIEWPOINTS = ("max", "mover", "last mover", "min")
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


class ValueReader:
    """Knows the viewpoint of a search that reports single numbers, and gives MAX's values.

    A helper that scores a leaf may have a viewpoint of its own, as in `sign * evaluate(child)`.
    """

    def __init__(self, game: Game, visits: list[Visit], utilities: Mapping[Node, float]) -> None:
        self._game = game
        self._utilities = utilities
        # A search holds MIN's numbers throughout only because it is choosing a move for MIN.
        possible = VIEWPOINTS if visits[0].node.mover == MIN else VIEWPOINTS[:-1]
        for_helpers = possible if any(map(_is_scored_by_a_helper, visits)) else possible[:1]
        misfits = {}
        for pair in product(possible, for_helpers):
            self.viewpoint, self._of_helpers = pair
            misfits[pair] = self._misfits(visits[:SAMPLE])
            if not any(misfits[pair]):
                break
        self.viewpoint, self._of_helpers = min(misfits, key=lambda pair: misfits[pair])

    def value(self, visit: Visit) -> Any:
        """Give MAX's value from what the search reported on this visit."""
        number = visit.number
        if number is None or isinstance(number, bool):
            return self._utilities.get(visit.node, number)
        utility = self._utilities.get(visit.node)
        if utility is None:
            viewpoint = self._of_helpers if _is_scored_by_a_helper(visit) else self.viewpoint
            return number if is_for_max(visit.node, viewpoint) else -number
        if number == utility and self.viewpoint == self._of_helpers == "max":
            return utility
        values = [sign * number for sign in self._signs_at_an_ending(visit)]
        return utility if utility in values or _was_clamped(visit, utility) else values[0]

    def window(self, visit: Visit) -> Window | None:
        """Give MAX's window as the search came to an unfinished position."""
        if visit.window is None or visit.node.mover is None:
            return None
        return window_for_max(visit.window, visit.node, self.viewpoint)

    def _signs_at_an_ending(self, visit: Visit) -> list[int]:
        """List the signs that the search may use there. The likeliest is the first."""
        viewpoint = self._of_helpers if _is_scored_by_a_helper(visit) else self.viewpoint
        sides = [is_for_max(visit.node, viewpoint)]
        if viewpoint == "mover":
            with suppress(Exception):  # A game need not say whose turn it is once it is over.
                sides.append(self._game.to_move(visit.node.state) == MAX)
        return [1 if is_max else -1 for is_max in sides]

    def _misfits(self, visits: list[Visit]) -> tuple[int, int]:
        """Count the signs that the present viewpoint does not explain: above, and at the leaves."""
        above = at_leaves = 0
        for visit in visits:
            value = self.value(visit)
            if visit.node in self._utilities:
                at_leaves += value != self._utilities[visit.node]
            elif visit.children and _is_like_the_others(visit):
                above += value is not None and not self._comes_from_below(value, visit)
                above += self._windows_not_passed_down(visit)
        return above, at_leaves

    def _comes_from_below(self, value: Any, visit: Visit) -> bool:
        if visit.node.odds:
            return self._is_the_average(value, visit)
        return value in map(self.value, visit.children) or value in (self.window(visit) or ())

    def _is_the_average(self, value: Any, visit: Visit) -> bool:
        below = {child.node.move: self.value(child) for child in visit.children}
        if None in below.values():
            return False
        average = sum(visit.node.odds.get(move, 0) * one for move, one in below.items())
        return isclose(value, average, abs_tol=ROUNDING)

    def _windows_not_passed_down(self, visit: Visit) -> int:
        """Count the children that lack the end of the window which the mover cannot change."""
        window = self.window(visit)
        if window is None or visit.node.odds:
            return 0
        end = 1 if visit.node.mover == MAX else 0
        below = [self.window(child) for child in visit.children[:SAMPLE]]
        return sum(one[end] != window[end] for one in below if one)


def _is_scored_by_a_helper(visit: Visit) -> bool:
    worker = visit.worker
    return worker is not None and not visit.children and not worker.function.is_recursive


def _is_like_the_others(visit: Visit) -> bool:
    """Tell whether the recursion searched this node. A loop over the root's moves may differ."""
    return visit.parent is not None or visit.worker is not None


def _was_clamped(visit: Visit, utility: float) -> bool:
    """Tell whether the search returned an end of its window, as a fail-hard one does."""
    if visit.window is None:
        return False
    alpha, beta = visit.window
    clamped = [min(max(sign * utility, alpha), beta) for sign in (1, -1)]
    return visit.number in visit.window and visit.number in clamped
