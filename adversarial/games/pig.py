"""Pig: roll a die as often as you dare. A 1 loses the turn's points."""

from typing import NamedTuple

from adversarial.game import CHANCE, MAX, MIN, GameError, Move, illegal, name_of, unfinished

FACES = (1, 2, 3, 4, 5, 6)


class PigState(NamedTuple):
    scores: tuple[int, int]  # Banked by MAX and by MIN.
    pot: int  # Won so far this turn, and still at risk.
    player: int  # Whose turn it is, even while the die is in the air.
    rolling: bool


class Pig:
    """A move is "roll" or "hold". The first to reach `goal`, counting the pot, wins."""

    utility_range = (-1, 1)

    def __init__(self, goal: int = 100) -> None:
        if not isinstance(goal, int) or goal < 1:
            raise GameError(f"goal is a whole number from 1, not {goal!r}.")
        self.goal = goal
        self.initial = PigState((0, 0), 0, MAX, False)

    def to_move(self, state: PigState) -> int:
        return CHANCE if state.rolling else state.player

    def actions(self, state: PigState) -> list[Move]:
        if self.is_terminal(state):
            return []
        return [*FACES] if state.rolling else ["roll", "hold"] if state.pot else ["roll"]

    def chances(self, state: PigState) -> list[tuple[int, float]]:
        return [(face, 1 / 6) for face in FACES]

    def result(self, state: PigState, move: Move) -> PigState:
        if move not in self.actions(state):
            raise illegal(self, state, move)
        (first, second), pot, player, _ = state
        if move == "roll":
            return PigState(state.scores, pot, player, True)
        if move == "hold":
            scores = (first + pot, second) if player == MAX else (first, second + pot)
            return PigState(scores, 0, 1 - player, False)
        if move == 1:
            return PigState(state.scores, 0, 1 - player, False)
        return PigState(state.scores, pot + move, player, False)

    def is_terminal(self, state: PigState) -> bool:
        return state.scores[state.player] + state.pot >= self.goal

    def utility(self, state: PigState, player: int) -> int:
        if not self.is_terminal(state):
            raise unfinished()
        return 1 if player == state.player else -1

    def show(self, state: PigState) -> str:
        lines = [f"{name_of(player)} {state.scores[player]}" for player in (MAX, MIN)]
        lines[state.player] += f"+{state.pot}"
        return "\n".join(lines)

    def tell(self, state: PigState, face: int) -> str:
        return f"The die shows {face}" + f", and {state.pot} points are lost" * (face == 1) + "."

    def __repr__(self) -> str:
        return f"Pig({self.goal})"
