"""Reading the value of each node from what the search returned, whatever its conventions are.

Two things are not known about a stranger's code. Both are found by trying each possibility, and
taking the first that fits best.

1. Does it return `(value, move)` or `(move, value)`? A node's value is nearly always the value of
   one of its children, perhaps with the other sign. A move seldom is.
2. For whom are its numbers? On `[[3, 5], [2, 9]]`, minimax returns 3 and 2 at MIN's nodes, and
   negamax returns -3 and -2. MIN takes the smallest leaf, so the first search holds MAX's numbers,
   and the second holds those of the player to move. This choice is called the *viewpoint*.
"""

from collections.abc import Mapping
from math import inf
from typing import Any

from adversarial.game import CHANCE, MAX, Game
from adversarial.plumbing.numbers import is_number
from adversarial.tracing.trace import Node, Window

# The numbers are always MAX's, or those of the player to move, or those of the player who has
# just moved, or always MIN's.
VIEWPOINTS = ("max", "mover", "last mover", "min")
SAMPLE = 500  # This many nodes are enough to tell the conventions.


def is_for_max(node: Node, viewpoint: str) -> bool:
    """Tell whether the search's numbers at `node` are MAX's. If not, they are MIN's."""
    if viewpoint == "mover":
        if node.mover == CHANCE:  # Chance has no side, so it keeps that of the node above.
            return node.parent is None or is_for_max(node.parent, viewpoint)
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


def value_in(returned: Any, position: int) -> Any:
    """Take the number, or the True or False, out of what a function returned.

    That may be the bare value, an object with a `.value`, or a tuple with either at `position`.
    Give None if there is no such thing.
    """
    if isinstance(returned, (tuple, list)) and not hasattr(returned, "value"):
        if position >= len(returned):
            return None
        returned = returned[position]
    if returned is None:
        return None
    value = getattr(returned, "value", returned)
    return value if is_number(value) or isinstance(value, bool) else None


class ValueReader:
    """Finds the conventions of a search that returns single numbers, and reads its values.

    `returned` holds what the code returned at each node. `windows` holds the window that it was
    given at each unfinished position. `me` is the player whose utility the search maximises.
    """

    def __init__(
        self,
        game: Game,
        nodes: list[Node],
        returned: Mapping[Node, Any],
        windows: Mapping[Node, Window],
        me: int,
    ) -> None:
        self._nodes = nodes
        self._windows = windows
        self._utilities = {
            node: game.utility(node.state, me) for node in nodes if node.mover is None
        }
        firsts = {node: value_in(answer, 0) for node, answer in returned.items()}
        seconds = {node: value_in(answer, 1) for node, answer in returned.items()}
        if self._count_echoes(firsts) >= self._count_echoes(seconds):
            self._position = 0
            self._numbers = firsts
        else:
            self._position = 1
            self._numbers = seconds
        self.viewpoint = self._best_viewpoint()

    def fill_in(self) -> None:
        """Set the value and the window of each node."""
        for node in self._nodes:
            node.value = self._value(node, self.viewpoint)
            if node in self._windows:
                node.window = window_for_max(self._windows[node], node, self.viewpoint)

    def read(self, node: Node, returned: Any) -> Any:
        """Give MAX's value from something that the search returned at `node`."""
        return _value_for_max(value_in(returned, self._position), node, self.viewpoint)

    def _value(self, node: Node, viewpoint: str) -> Any:
        if node in self._utilities:
            return self._utilities[node]
        return _value_for_max(self._numbers.get(node), node, viewpoint)

    def _count_echoes(self, numbers: Mapping[Node, Any]) -> int:
        """Count the nodes whose number is also that of a child, if signs are ignored.

        A leaf has no children, so it is compared with its own utility.
        """
        known = {**numbers, **self._utilities}
        echoes = 0
        for node in self._nodes[:SAMPLE]:
            number = numbers.get(node)
            if number is None:
                continue
            for source in node.searched or [node]:
                if known.get(source) in (number, -number):
                    echoes += 1
                    break
        return echoes

    def _best_viewpoint(self) -> str:
        choices = [node for node in self._nodes if node.searched and not node.odds]
        best = VIEWPOINTS[0]
        fewest_misfits: float = inf
        for viewpoint in VIEWPOINTS:
            misfits = self._count_misfits(choices[:SAMPLE], viewpoint)
            if misfits == 0:
                return viewpoint
            if misfits < fewest_misfits:
                best = viewpoint
                fewest_misfits = misfits
        return best

    def _count_misfits(self, nodes: list[Node], viewpoint: str) -> int:
        """Count the values and the windows that make no sense under `viewpoint`."""
        misfits = 0
        for node in nodes:
            if not self._value_fits(node, viewpoint):
                misfits += 1
            if not self._window_fits(node, viewpoint):
                misfits += 1
        return misfits

    def _value_fits(self, node: Node, viewpoint: str) -> bool:
        """Tell whether the node's value is that of its best child, as far as can be seen."""
        if node.parent is None:  # The root's answer is read apart from the others.
            return True
        below = [self._value(child, viewpoint) for child in node.searched]
        if None in below:
            return True
        best = max(below) if node.mover == MAX else min(below)
        return bool(self._value(node, viewpoint) == best)

    def _window_fits(self, node: Node, viewpoint: str) -> bool:
        """Tell whether the last child got the end of the window that the mover cannot change."""
        child = node.searched[-1]
        if node not in self._windows or child not in self._windows:
            return True
        alpha, beta = window_for_max(self._windows[node], node, viewpoint)
        child_alpha, child_beta = window_for_max(self._windows[child], child, viewpoint)
        if node.mover == MAX:
            return child_beta == beta
        return child_alpha == alpha


def _value_for_max(value: Any, node: Node, viewpoint: str) -> Any:
    if value is None or isinstance(value, bool) or is_for_max(node, viewpoint):
        return value
    return -value
