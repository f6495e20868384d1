"""The usual ways to prune too little. Each class changes one step of a right alpha-beta."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from adversarial.checking import KnownFault
from adversarial.game import MAX, MIN, Game, Move, State

Window = tuple[float, float]
FULL_WINDOW = (-inf, inf)


class Convention(NamedTuple):
    """One of the ways in which books write alpha-beta. All of them are right."""

    cuts_on_equality: bool
    fails_hard: bool


OUR_CONVENTION = Convention(cuts_on_equality=True, fails_hard=False)
CONVENTIONS = [
    OUR_CONVENTION,
    Convention(cuts_on_equality=True, fails_hard=True),
    Convention(cuts_on_equality=False, fails_hard=False),
    Convention(cuts_on_equality=False, fails_hard=True),
]


class AlphaBeta:
    """A right alpha-beta on a tree, in small steps.

    `orders` may give the order in which to try the moves of each state.
    """

    def __init__(
        self,
        convention: Convention = OUR_CONVENTION,
        orders: Mapping[State, list[Move]] | None = None,
    ) -> None:
        self.convention = convention
        self.orders = orders or {}

    def search(
        self, game: Game, state: State, alpha: float = -inf, beta: float = inf
    ) -> tuple[float, Move]:
        if game.is_terminal(state):
            return game.utility(state, MAX), None
        mover = game.to_move(state)
        is_root = state == game.initial
        moves = self.orders.get(state) or list(game.actions(state))
        best = -inf if mover == MAX else inf
        best_move = moves[0]
        for move in moves:
            window = self.window_for_child(mover, best, (alpha, beta), is_root)
            value, _ = self.search(game, game.result(state, move), *window)
            is_better = value > best if mover == MAX else value < best
            if is_better:
                best, best_move = value, move
            if self.cuts(mover, best, (alpha, beta)):
                break
        if self.convention.fails_hard:
            best = min(max(best, alpha), beta)
        return best, best_move

    def window_for_child(self, mover: int, best: float, window: Window, is_root: bool) -> Window:
        """Narrow a node's window by the `best` value that its mover has found so far."""
        alpha, beta = window
        if mover == MAX:
            return max(alpha, best), beta
        return alpha, min(beta, best)

    def cuts(self, mover: int, best: float, window: Window) -> bool:
        """Tell whether the remaining moves are skipped."""
        alpha, beta = window
        if self.convention.cuts_on_equality:
            return best >= beta if mover == MAX else best <= alpha
        return best > beta if mover == MAX else best < alpha


class NeverCuts(AlphaBeta):
    def window_for_child(self, mover: int, best: float, window: Window, is_root: bool) -> Window:
        return FULL_WINDOW


class RootForgetsWindow(AlphaBeta):
    def window_for_child(self, mover: int, best: float, window: Window, is_root: bool) -> Window:
        if is_root:
            return FULL_WINDOW
        return super().window_for_child(mover, best, window, is_root)


class TakesBoundFromParentOnly(AlphaBeta):
    def window_for_child(self, mover: int, best: float, window: Window, is_root: bool) -> Window:
        return super().window_for_child(mover, best, FULL_WINDOW, is_root)


class MaxNeverCuts(AlphaBeta):
    def cuts(self, mover: int, best: float, window: Window) -> bool:
        return mover == MIN and super().cuts(mover, best, window)


class MinNeverCuts(AlphaBeta):
    def cuts(self, mover: int, best: float, window: Window) -> bool:
        return mover == MAX and super().cuts(mover, best, window)


TOO_LITTLE_PRUNING = [
    KnownFault(
        "never cuts",
        NeverCuts,
        "Your search made no cuts on these trees. A cut takes three things. MAX raises alpha and "
        "MIN lowers beta after each child. Both go down to the next child (in negamax, as "
        "`-beta, -alpha`). And the loop stops when `alpha >= beta`.",
    ),
    KnownFault(
        "root forgets",
        RootForgetsWindow,
        "Is alpha (or beta, for MIN) passed from one root move to the next?",
    ),
    KnownFault(
        "parent only",
        TakesBoundFromParentOnly,
        "Your bounds come from the parent only. Alpha and beta belong to the whole path: hand "
        "down both, including the one that this node did not change.",
    ),
    KnownFault(
        "MAX never cuts",
        MaxNeverCuts,
        "You cut at MIN's nodes but never at MAX's. Does MIN lower beta, and does MAX stop once "
        "its value reaches beta?",
    ),
    KnownFault(
        "MIN never cuts",
        MinNeverCuts,
        "You cut at MAX's nodes but never at MIN's. Does MAX raise alpha, and does MIN stop once "
        "its value falls to alpha?",
    ),
]
