"""The usual ways to get minimax's value wrong. Each class changes one step of a right minimax."""

from adversarial.checking import KnownFault
from adversarial.game import MAX, MIN, Game, State


def opponent(player: int) -> int:
    return MIN if player == MAX else MAX


def best_for(player: int, values: list[float]) -> float:
    """Give the value that `player` likes best."""
    return max(values) if player == MAX else min(values)


class Minimax:
    """A right minimax from `root`, in small steps."""

    def __init__(self, game: Game, root: State) -> None:
        self.game = game
        self.root = root
        self.first_mover = game.to_move(root)

    def answer(self) -> float:
        return self.value(self.root, 0, self.first_mover)

    def value(self, state: State, depth: int, last_mover: int) -> float:
        if self.game.is_terminal(state):
            return self.game.utility(state, self.scored_for(last_mover))
        mover = self.game.to_move(state)
        children = [self.game.result(state, move) for move in self.game.actions(state)]
        values = [self.value(child, depth + 1, mover) for child in children]
        return self.choose(values, mover, depth)

    def scored_for(self, last_mover: int) -> int:
        """Say whose utility a leaf is given."""
        return MAX

    def choose(self, values: list[float], mover: int, depth: int) -> float:
        """Give a node its value, from those of its children."""
        return best_for(mover, values)


class ReturnsMoversValue(Minimax):
    def answer(self) -> float:
        value = super().answer()
        return value if self.first_mover == MAX else -value


class RootMaximises(Minimax):
    def choose(self, values: list[float], mover: int, depth: int) -> float:
        return max(values) if depth == 0 else best_for(mover, values)


class AssumesMaxStarts(Minimax):
    def choose(self, values: list[float], mover: int, depth: int) -> float:
        return max(values) if depth % 2 == 0 else min(values)


class AlwaysMaximises(Minimax):
    def choose(self, values: list[float], mover: int, depth: int) -> float:
        return max(values)


class AlwaysMinimises(Minimax):
    def choose(self, values: list[float], mover: int, depth: int) -> float:
        return min(values)


class SwapsRoles(Minimax):
    def choose(self, values: list[float], mover: int, depth: int) -> float:
        return best_for(opponent(mover), values)


class ScoresForFirstMover(Minimax):
    def scored_for(self, last_mover: int) -> int:
        return self.first_mover


class ScoresForMin(Minimax):
    def scored_for(self, last_mover: int) -> int:
        return MIN


class ScoresForLastMover(Minimax):
    def scored_for(self, last_mover: int) -> int:
        return last_mover


class ScoresForNextMover(Minimax):
    def scored_for(self, last_mover: int) -> int:
        return opponent(last_mover)


class StartsAtZero(Minimax):
    def choose(self, values: list[float], mover: int, depth: int) -> float:
        return best_for(mover, [0, *values])


class StartsAtZeroBelowRoot(Minimax):
    def choose(self, values: list[float], mover: int, depth: int) -> float:
        if depth == 0:
            return best_for(mover, values)
        return best_for(mover, [0, *values])


class TriesOnlyFirstMove(Minimax):
    def choose(self, values: list[float], mover: int, depth: int) -> float:
        return values[0]


class KeepsOnlyLastMove(Minimax):
    def choose(self, values: list[float], mover: int, depth: int) -> float:
        return values[-1]


ASK_WHO_MOVES = "Ask `game.to_move(state)` at every node, the root included."
SCORE_FOR_MAX = (
    "If your values are all MAX's, score every leaf with `game.utility(state, MAX)`. In negamax, "
    "score it for the side that the call answers for."
)
SOME_LEAVES = f"Some leaves are scored for the wrong side. {SCORE_FOR_MAX}"
AT_ZERO = "The best value so far seems to start at 0. Start it at `-inf` for MAX and `inf` for MIN."

WRONG_VALUES = [
    KnownFault(
        "mover's value",
        ReturnsMoversValue,
        "You return the value for the player to move, as some books do. In this course a value is "
        "always MAX's: negate it at the root when MIN is to move.",
    ),
    KnownFault(
        "root maximises",
        RootMaximises,
        f"The root maximises even when MIN is to move. {ASK_WHO_MOVES}",
    ),
    KnownFault(
        "MAX starts", AssumesMaxStarts, f"Your search assumes that MAX moves first. {ASK_WHO_MOVES}"
    ),
    KnownFault(
        "always maximises",
        AlwaysMaximises,
        "It takes the largest value at every node. MIN should take the smallest.",
    ),
    KnownFault(
        "always minimises",
        AlwaysMinimises,
        "It takes the smallest value at every node. MAX should take the largest.",
    ),
    KnownFault(
        "roles swapped",
        SwapsRoles,
        "It minimises for MAX and maximises for MIN. Note that `MAX` is 0, so test "
        "`game.to_move(state) == MAX` in full.",
    ),
    KnownFault(
        "leaf for root",
        ScoresForFirstMover,
        f"Leaves are scored for the wrong side when MIN starts. {SCORE_FOR_MAX}",
    ),
    KnownFault(
        "leaf for MIN", ScoresForMin, f"Leaves are scored for the wrong side. {SCORE_FOR_MAX}"
    ),
    KnownFault("leaf for last", ScoresForLastMover, SOME_LEAVES),
    KnownFault("leaf for next", ScoresForNextMover, SOME_LEAVES),
    KnownFault("starts at zero", StartsAtZero, AT_ZERO),
    KnownFault("inner start at zero", StartsAtZeroBelowRoot, AT_ZERO),
    KnownFault(
        "first move only",
        TriesOnlyFirstMove,
        "Only the first move is tried. Is a `return` or a `break` inside the loop that belongs "
        "after it? Is the test for a cut the wrong way round?",
    ),
    KnownFault(
        "last move only",
        KeepsOnlyLastMove,
        "The last move's value is returned. Keep the best value, not the latest.",
    ),
]
