"""Negamax as the exercises' hints build it, with steps that can be replaced to imitate a slip."""

from collections.abc import Callable
from math import inf
from operator import ge, gt
from typing import Literal, NamedTuple

from adversarial.chapters.ch03_minimax.faults import opponent
from adversarial.chapters.ch03_minimax.model import FULL_WINDOW, Window
from adversarial.chapters.ch03_minimax.probes import Node, Path
from adversarial.game import MAX


class Layout(NamedTuple):
    """One of the right ways to write negamax."""

    # Whether a child answers for the other side, and is negated. If not, it answers for the mover.
    negates_child: bool
    # Whether every call compares its side with the mover. If not, only a wrapper at the root does.
    asks_everywhere: bool
    test: Literal["alpha", "best", None]  # What a cut compares with beta. None never cuts.
    cuts_on_equality: bool = True
    best_is_alpha: bool = False


class Steps(NamedTuple):
    """The steps of negamax. Each default is right."""

    scored_for: Callable[[int], int] = lambda side: side
    mover: Callable[[int, int], int] = lambda to_move, side: to_move
    negates: Callable[[int, int], bool] = lambda mover, side: mover != side
    turn_window: Callable[[float, float], Window] = lambda alpha, beta: (-beta, -alpha)
    # These three are given what is right in the layout, and then what a slip may use in its place.
    child_side: Callable[[int, int, int], int] = lambda right, mover, side: right
    child_sign: Callable[[int], int] = lambda right: right
    child_window: Callable[[Window, float, float], Window] = lambda right, alpha, beta: right
    start: float = -inf
    is_better: Callable[[float, float], bool] = gt
    raised: Callable[[float, float], float] = max
    compared: Callable[[float, float, float], Window] = lambda found, alpha, beta: (found, beta)


class Negamax:
    """One run of the model. `asked` holds each leaf that it read, with the player it named."""

    def __init__(self, root: Node, layout: Layout, steps: Steps) -> None:
        self.asked: set[tuple[Path, int]] = set()
        self._layout = layout
        self._steps = steps
        self.value = self._search(root, MAX, *FULL_WINDOW)

    def _search(self, node: Node, side: int, alpha: float, beta: float) -> float:
        layout, steps = self._layout, self._steps
        if not node.children:
            player = steps.scored_for(side)
            self.asked.add((node.path, player))
            return node.utility if player == MAX else -node.utility
        if node.path and not layout.asks_everywhere:
            return self._best(node, side, side, alpha, beta)
        mover = steps.mover(node.mover, side)
        if mover != side and layout.asks_everywhere:
            alpha, beta = steps.turn_window(alpha, beta)
        best = self._best(node, mover, side, alpha, beta)
        return -best if steps.negates(mover, side) else best

    def _best(self, node: Node, mover: int, side: int, alpha: float, beta: float) -> float:
        layout, steps = self._layout, self._steps
        child_side = opponent(mover) if layout.negates_child else mover
        child_side = steps.child_side(child_side, mover, side)
        sign = steps.child_sign(-1 if layout.negates_child else 1)
        reaches = ge if layout.cuts_on_equality else gt
        best = alpha if layout.best_is_alpha else steps.start
        for child in node.children:
            window = steps.turn_window(alpha, beta) if layout.negates_child else (alpha, beta)
            value = sign * self._search(child, child_side, *steps.child_window(window, alpha, beta))
            if steps.is_better(value, best):
                best = value
            old_alpha, alpha = alpha, steps.raised(alpha, best)
            found = alpha if layout.test == "alpha" else best
            if layout.test and reaches(*steps.compared(found, old_alpha, beta)):
                break
        return best
