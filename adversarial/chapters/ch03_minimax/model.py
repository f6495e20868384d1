"""A search in which any step can be replaced, so that it can imitate a learner's mistakes.

Inside a node everything is seen from the side that chooses there, as in negamax. So `alpha` is
always the chooser's own bound, and one faulty step can be given to MAX, to MIN or to both.
"""

from collections.abc import Callable, Iterable
from math import inf
from operator import ge, gt
from typing import Any, Literal, NamedTuple

from adversarial.chapters.ch03_minimax.probes import Node, Path
from adversarial.game import MAX, MIN

Window = tuple[float, float]
FULL_WINDOW = (-inf, inf)


class Style(NamedTuple):
    """One of the right ways to write a search. They differ once a step is faulty."""

    # A cut compares the best value with beta, "before" alpha is raised or "after". With "inside",
    # alpha is raised only along with the best value. With "window", a cut compares alpha with beta.
    # Plain minimax has no test.
    test: Literal["before", "after", "inside", "window", None]
    cuts_on_equality: bool = True
    # "alpha" keeps the best value in alpha. "hard" does too, and returns beta from a cut.
    fails: Literal["soft", "alpha", "hard"] = "soft"
    root_cuts: bool = True  # A separate loop for the root often has no test.
    # In the textbook, the function called MAX-VALUE plays for whoever moves at the root.
    root_is_max: bool = False


PLAIN = Style(None)


class Steps(NamedTuple):
    """The steps of a search. Each default is right."""

    # These four are for the whole search. `first` is the player to move at the root.
    chooser: Callable[[int, int, int], int] = lambda mover, depth, first: mover
    score: Callable[[float, int, int], float] = lambda utility, last_mover, first: utility
    answer: Callable[[float, int], float] = lambda value, first: value
    first_window: Window = FULL_WINDOW

    start: float = -inf
    tried: slice = slice(None)
    hand_down: Callable[[float, float, float], Window] = lambda alpha, beta, best: (alpha, beta)
    receive: Callable[[float], float] = lambda value: value
    is_better: Callable[[float, float], bool] = gt
    narrow: Callable[..., Window] = lambda alpha, beta, best, value: (max(alpha, best), beta)
    # A cut is made if the first of these two numbers reaches the second. `found` is the best value
    # or the new alpha, as the style has it. `alpha` is as it was before this child.
    compared: Callable[[float, float, float], Window] = lambda found, alpha, beta: (found, beta)
    cuts_before_keeping: bool = False
    cut_returns_alpha: bool = False
    returns_latest: bool = False
    shares_best: bool = False
    shares_window: bool = False


# A kind of node: who chooses there, and whether it is the root.
Place = tuple[int, bool]
EVERYWHERE = frozenset({(MAX, True), (MAX, False), (MIN, True), (MIN, False)})
AT_MAX = frozenset({(MAX, True), (MAX, False)})
AT_MIN = EVERYWHERE - AT_MAX
AT_ROOT = frozenset({(MAX, True), (MIN, True)})
BELOW_ROOT = EVERYWHERE - AT_ROOT


class Slip(NamedTuple):
    """Faulty steps, by their names in `Steps`, and the kinds of node that have them."""

    steps: dict[str, Any]
    where: frozenset[Place] = EVERYWHERE


def steps_with(slips: Iterable[Slip]) -> dict[Place, Steps]:
    """Give the steps of each kind of node, in a search that has these slips."""
    steps = dict.fromkeys(EVERYWHERE, Steps())
    for slip in slips:
        for place in slip.where:
            steps[place] = steps[place]._replace(**slip.steps)
    return steps


RIGHT_STEPS = steps_with([])


def turned(window: Window, chooser: int) -> Window:
    """Turn MAX's window into the chooser's, or back."""
    alpha, beta = window
    return window if chooser == MAX else (-beta, -alpha)


class Imitation:
    """One run of the model. It is made at once, and the attributes tell what happened."""

    def __init__(self, root: Node, style: Style, steps: dict[Place, Steps] = RIGHT_STEPS) -> None:
        self.reads: set[Path] = set()
        self.cuts: dict[Path, tuple[float, Window]] = {}  # MAX's value and window, at each cut.
        self.root_values: dict[Any, float] = {}  # What came back for each move, for the chooser.
        self.root_has_move = False
        # At each node where no child beat the starting value: that value, and the leaves read.
        self.dead_ends: list[tuple[float, int]] = []
        # For each node: its chooser, whether it is the root, and its first and last window.
        self.windows: list[tuple[int, bool, Window, Window]] = []

        self._style = style
        self._steps = steps
        self._whole = steps[MAX, True]
        self._first = root.mover
        self._window = self._whole.first_window  # The latest of any node, for `shares_window`.
        self.value = self._whole.answer(self._search(root, self._window, 0), self._first)

    def _search(self, node: Node, window: Window, depth: int) -> float:
        """Give MAX's value of a node that is not a leaf."""
        style = self._style
        chooser = self._whole.chooser(node.mover, depth, self._first)
        plays_max = chooser == (self._first if style.root_is_max else MAX)
        steps = self._steps[MAX if plays_max else MIN, depth == 0]
        sign = 1 if chooser == MAX else -1
        reaches = ge if style.cuts_on_equality else gt
        may_cut = style.test is not None and (depth > 0 or style.root_cuts)
        alpha, beta = given = turned(window, chooser)
        best = value = steps.start if style.fails == "soft" else alpha
        has_move = is_cut = False

        for child in node.children[steps.tried]:
            if child.children:
                self._window = turned(steps.hand_down(alpha, beta, best), chooser)
                value = sign * self._search(child, self._window, depth + 1)
                if steps.shares_window:
                    alpha, beta = turned(self._window, chooser)
                if steps.shares_best:
                    best = value
            else:
                self.reads.add(child.path)
                value = sign * self._whole.score(child.utility, node.mover, self._first)
            value = steps.receive(value)
            if depth == 0:
                self.root_values[child.move] = value

            if may_cut and steps.cuts_before_keeping and reaches(value, beta):
                break
            is_better = steps.is_better(value, best)
            if is_better:
                best, has_move = value, True
            new_alpha, new_beta = alpha, beta
            if is_better or style.test != "inside":
                new_alpha, new_beta = steps.narrow(alpha, beta, best, value)
            if may_cut:
                found = new_alpha if style.test == "window" else best
                limit = beta if style.test == "before" else new_beta
                is_cut = reaches(*steps.compared(found, alpha, limit))
            if is_cut:
                self.cuts[node.path] = sign * best, window
                if steps.cut_returns_alpha:
                    best = alpha
                elif style.fails == "hard":
                    best = beta
            if not is_cut or style.test != "before":
                alpha, beta = new_alpha, new_beta
            if is_cut:
                break

        self._window = turned((alpha, beta), chooser)
        self.root_has_move = has_move  # The root is the last to finish.
        self.windows.append((chooser, depth == 0, given, (alpha, beta)))
        if not has_move:
            self.dead_ends.append((sign * best, len(self.reads)))
        return sign * (value if steps.returns_latest else best)
