"""The engine's scores, in which no estimate can look better than a win (chapter 8).

The short searches use one number for a value. So their estimates must be squeezed between a loss
and a win, and all wins look the same to them. The engine uses a `Score` of three numbers. It can
then take estimates of any size, win as soon as it can, and lose as late as it can.

From MAX's worst to MAX's best, the order is: a quick loss, a slow loss, the draws and estimates by
their values, a slow win, a quick win.
"""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from adversarial.game import MAX, MIN, Evaluate, Game, GameError, State, players_of

LOSS = -1
UNDECIDED = 0  # A draw, or an estimate.
WIN = 1


class Score(NamedTuple):
    """What a position is worth to MAX. Two scores are compared field by field, from the first."""

    outcome: int  # LOSS, UNDECIDED or WIN.
    value: float  # The utility or the estimate.
    haste: float = 0  # Minus the plies from the root to a win, or plus the plies to a loss.


# `_new(Score, fields)` means `Score(*fields)`, and takes half the time.
_new = tuple.__new__

# These do for scores what minus infinity and infinity do for numbers.
LOWEST = Score(LOSS - 1, -inf)
HIGHEST = Score(WIN + 1, inf)

HALF_A_PLY = 0.5  # A real haste is a whole number, so no score lies within half a ply of another.


def just_above(score: Score) -> Score:
    """Return a score that is higher than `score`, with no real score between the two."""
    return _new(Score, (score.outcome, score.value, score.haste + HALF_A_PLY))


def just_below(score: Score) -> Score:
    """Return a score that is lower than `score`, with no real score between the two."""
    return _new(Score, (score.outcome, score.value, score.haste - HALF_A_PLY))


@lru_cache(maxsize=1024, typed=True)  # Every node at one ply asks the same question.
def extremes(least: float, most: float, ply: int) -> tuple[Score, Score]:
    """Return the worst and the best score that an unfinished position at `ply` could have.

    These are the biggest loss and the biggest win, each on the very next move.
    """
    next_ply = ply + 1
    return Score(LOSS, least, next_ply), Score(WIN, most, -next_ply)


class Judge:
    """Gives a score to each position at which the engine stops.

    `evaluate` is always asked for the player `seat`, who is to move at the root.
    """

    def __init__(self, game: Game, evaluate: Evaluate, seat: int) -> None:
        self.game = game
        self.evaluate = evaluate
        self.seat = seat
        utility_range: tuple[float, float] = getattr(game, "utility_range", (-inf, inf))
        self.least, self.most = utility_range
        self.draw: float | None = None  # The utility of a draw. The first ending tells us.

    def outcome(self, state: State, ply: int) -> Score:
        """Score a finished game, which lies `ply` moves below the root."""
        utility = self.game.utility(state, MAX)
        if utility is None or not self.least <= utility <= self.most:
            raise GameError(
                f"utility({state!r}, MAX) gave {utility!r}. It must be a number, and within the "
                "game's utility_range if it has one."
            )
        if self.draw is None:
            self.draw = self._utility_of_a_draw(state, utility)
        if utility > self.draw:
            return Score(WIN, utility, -ply)
        if utility < self.draw:
            return Score(LOSS, utility, ply)
        return Score(UNDECIDED, utility)

    def _utility_of_a_draw(self, state: State, for_max: float) -> float:
        """Return half of what the two players get together. In a zero-sum game this is 0."""
        if players_of(self.game) != 2:
            return 0
        total = for_max + self.game.utility(state, MIN)
        if abs(total) < inf:
            return total / 2
        return 0  # Infinite utilities have no useful sum.

    def estimate(self, state: State) -> Score:
        """Score an unfinished game, by asking the heuristic."""
        value = self.evaluate(state, self.seat)
        if not hasattr(value, "real") or value != value:  # Only NaN differs from itself.
            raise ValueError(f"evaluate gave {value!r} for {state!r}. It must return a number.")
        if self.seat != MAX:
            value = 0 - value  # A plain minus sign would turn 0.0 into -0.0.
        return _new(Score, (UNDECIDED, value, 0))

    def is_certain(self, bound: str, score: Score, horizon: int) -> bool:
        """Tell whether a result, found by looking as far as the ply `horizon`, can never change.

        The true score is "=", "≤" or "≥" `score`, as `bound` says.
        """
        if score.outcome == UNDECIDED:
            return False
        if bound == "≥":
            return score.outcome == WIN  # MAX can force this win, whatever else there is.
        if bound == "≤":
            return score.outcome == LOSS  # MIN can force this loss.
        # An exact score is certain only if a bigger or a quicker result is impossible.
        is_biggest = score.value in (self.least, self.most)
        return is_biggest and abs(score.haste) <= horizon
