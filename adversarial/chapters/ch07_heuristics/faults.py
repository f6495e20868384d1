"""The usual ways to get a depth limit wrong. Each class changes one step of a right search."""

from math import inf

from adversarial.chapters.ch03_minimax.faults import best_for, opponent
from adversarial.checking import KnownFault
from adversarial.game import MAX, MIN, Evaluate, Game, Move, State


class DepthLimited:
    """A right depth-limited minimax from `root`, in small steps.

    It asks `evaluate` about the player whose seat it has, and turns that into MAX's value.
    """

    def __init__(self, game: Game, root: State, evaluate: Evaluate) -> None:
        self.game = game
        self.root = root
        self.evaluate = evaluate
        self.seat = game.to_move(root)

    def answer(self, depth: float) -> float:
        return self.value(self.root, depth, opponent(self.seat))

    def best_moves(self, depth: float) -> list[Move]:
        best = self.answer(depth)
        return [
            move
            for move in self.game.actions(self.root)
            if self.value(self.game.result(self.root, move), depth - 1, self.seat) == best
        ]

    def value(self, state: State, depth: float, last_mover: int) -> float:
        if self.game.is_terminal(state):
            return self.utility(state)
        if depth <= 0:
            return self.estimate(state, last_mover)
        mover = self.game.to_move(state)
        children = [self.game.result(state, move) for move in self.game.actions(state)]
        return best_for(mover, [self.value(child, depth - 1, mover) for child in children])

    def utility(self, state: State) -> float:
        return self.game.utility(state, MAX)

    def estimate(self, state: State, last_mover: int) -> float:
        score = self.evaluate(state, self.seat)
        return score if self.seat == MAX else -score


class LooksTooDeep(DepthLimited):
    def answer(self, depth: float) -> float:
        return super().answer(depth + 1)


class LooksTooShallow(DepthLimited):
    def answer(self, depth: float) -> float:
        return super().answer(depth - 1)


class IgnoresLimit(DepthLimited):
    def answer(self, depth: float) -> float:
        return super().answer(inf)


class EstimatesEndings(DepthLimited):
    def value(self, state: State, depth: float, last_mover: int) -> float:
        if depth <= 0:
            return self.estimate(state, last_mover)
        return super().value(state, depth, last_mover)


class EstimatesForMover(DepthLimited):
    def estimate(self, state: State, last_mover: int) -> float:
        return self.evaluate(state, opponent(last_mover))


class EstimatesForLastMover(DepthLimited):
    def estimate(self, state: State, last_mover: int) -> float:
        return self.evaluate(state, last_mover)


class EstimatesForMin(DepthLimited):
    def estimate(self, state: State, last_mover: int) -> float:
        return -super().estimate(state, last_mover)


class IgnoresEstimate(DepthLimited):
    def estimate(self, state: State, last_mover: int) -> float:
        return 0


class AlwaysEstimatesEndings(DepthLimited):
    def utility(self, state: State) -> float:
        return self.estimate(state, MAX)


class CountsOneSide(DepthLimited):
    counted = MAX  # Only this player's moves use up the depth.

    def value(self, state: State, depth: float, last_mover: int) -> float:
        is_free = state != self.root and last_mover != self.counted
        return super().value(state, depth + 1 if is_free else depth, last_mover)


class CountsOnlyMin(CountsOneSide):
    counted = MIN


class ForgetsToNegateEstimate(DepthLimited):
    def estimate(self, state: State, last_mover: int) -> float:
        return self.evaluate(state, self.seat)


class ReturnsOwnValue(DepthLimited):
    def answer(self, depth: float) -> float:
        value = super().answer(depth)
        return value if self.seat == MAX else -value


class MixesViewpoints(DepthLimited):
    def utility(self, state: State) -> float:
        return self.game.utility(state, self.seat)


class EstimatesFromMaxSeat(DepthLimited):
    def estimate(self, state: State, last_mover: int) -> float:
        return self.evaluate(state, MAX)


TOO_DEEP = KnownFault(
    "too deep",
    LooksTooDeep,
    "It looks one ply too deep. At `depth=1` the children are evaluated, and no grandchild is "
    "made. Stop when the depth left is 0.",
)
ENDING_ESTIMATED = (
    "A finished game is scored by the heuristic. Ask `is_terminal` before you look at the depth, "
    "and use the utility: a draw is 0 however good the position looks."
)
ONE_SIDE = "Only one player's moves use up the depth. Every move is a ply: pass on `depth - 1`."
DEPTH_FAULTS = [
    TOO_DEEP,
    KnownFault(
        "too shallow",
        LooksTooShallow,
        "It looks one ply too few. At `depth=1` the children are made and evaluated.",
    ),
    KnownFault(
        "no limit", IgnoresLimit, "It never stops to estimate. Does each call pass on `depth - 1`?"
    ),
    KnownFault("ending estimated", EstimatesEndings, ENDING_ESTIMATED),
    KnownFault("ending estimated", AlwaysEstimatesEndings, ENDING_ESTIMATED),
    KnownFault("counts one side", CountsOneSide, ONE_SIDE),
    KnownFault("counts one side", CountsOnlyMin, ONE_SIDE),
    KnownFault(
        "no estimate", IgnoresEstimate, "At the limit it returns 0. Return the estimate there."
    ),
    KnownFault(
        "estimate negated",
        EstimatesForMin,
        "Every estimate has the wrong sign: it is taken for the wrong player.",
    ),
    KnownFault(
        "last mover's estimate",
        EstimatesForLastMover,
        "The estimate is taken for whoever has just moved, and used as if it were MAX's.",
    ),
    KnownFault(
        "mover's estimate",
        EstimatesForMover,
        "The estimate is taken for whoever is to move at the leaf, and used as if it were MAX's.",
    ),
    KnownFault(
        "MIN's estimate",
        ForgetsToNegateEstimate,
        "The estimate is MIN's, and is used as if it were MAX's. Negate it.",
    ),
    KnownFault(
        "own value",
        ReturnsOwnValue,
        "It returns the value for the player at the root. For MIN, negate it.",
    ),
    KnownFault(
        "utility unturned",
        MixesViewpoints,
        "Estimates are for the player at the root, but finished games are scored for MAX. Use one "
        "point of view for both.",
    ),
    KnownFault(
        "MAX's seat",
        EstimatesFromMaxSeat,
        "It asks how good the position is for MAX even when it is playing MIN. Ask for the player "
        "to move at the root, and negate the answer if that is MIN.",
    ),
]
