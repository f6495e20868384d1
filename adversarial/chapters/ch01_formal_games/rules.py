"""The two games that the exercises ask for. A learner's version is compared with these."""

from typing import NamedTuple

from adversarial.game import MAX, MIN

COUNTERS = 12
MOST_TAKEN = 3

SIZE = 3  # Hexapawn's squares are numbered row by row, from 0 at the top left.
HOME_ROW = {MAX: 2, MIN: 0}
FORWARD = {MAX: -1, MIN: 1}


class FivesState(NamedTuple):
    left: int  # The counters that are left.
    mover: int  # When no counters are left, this is the winner.


class Fives:
    """Take 1 to 3 counters, and move again if a multiple of 5 is left. The last counter wins."""

    initial = FivesState(COUNTERS, MAX)

    def to_move(self, state: FivesState) -> int:
        return state.mover

    def actions(self, state: FivesState) -> list[int]:
        return list(range(1, min(MOST_TAKEN, state.left) + 1))

    def result(self, state: FivesState, move: int) -> FivesState:
        left = state.left - move
        if left % 5 == 0:
            return FivesState(left, state.mover)
        return FivesState(left, 1 - state.mover)

    def is_terminal(self, state: FivesState) -> bool:
        return state.left == 0

    def utility(self, state: FivesState, player: int) -> int:
        return 1 if player == state.mover else -1


class HexapawnState(NamedTuple):
    mine: frozenset[int]  # The squares of the mover's pawns.
    theirs: frozenset[int]
    mover: int


class Hexapawn:
    """Three pawns each. You lose if you cannot move, or if an enemy pawn reaches your home row."""

    initial = HexapawnState(frozenset({6, 7, 8}), frozenset({0, 1, 2}), MAX)

    def to_move(self, state: HexapawnState) -> int:
        return state.mover

    def actions(self, state: HexapawnState) -> list[tuple[int, int]]:
        moves = []
        for origin in sorted(state.mine):
            for target in range(SIZE * SIZE):
                if self._can_move(state, origin, target):
                    moves.append((origin, target))
        return moves

    def _can_move(self, state: HexapawnState, origin: int, target: int) -> bool:
        origin_row, origin_col = divmod(origin, SIZE)
        target_row, target_col = divmod(target, SIZE)
        if target_row != origin_row + FORWARD[state.mover] or target in state.mine:
            return False
        if target in state.theirs:  # A pawn captures diagonally.
            return abs(target_col - origin_col) == 1
        return target_col == origin_col

    def result(self, state: HexapawnState, move: tuple[int, int]) -> HexapawnState:
        origin, target = move
        moved = (state.mine - {origin}) | {target}
        return HexapawnState(mine=state.theirs - {target}, theirs=moved, mover=1 - state.mover)

    def is_terminal(self, state: HexapawnState) -> bool:
        enemy_rows = {square // SIZE for square in state.theirs}
        return HOME_ROW[state.mover] in enemy_rows or not self.actions(state)

    def utility(self, state: HexapawnState, player: int) -> int:
        return -1 if player == state.mover else 1
