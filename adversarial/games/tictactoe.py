"""Tic-tac-toe, with each set of squares held as the nine bits of a number."""

from adversarial.game import MAX, MIN, illegal, unfinished

# X's squares, O's squares, the playable squares (none once the game is won), the player to move,
# and a tag so that a state can be drawn by itself. A named tuple would halve a search's speed.
Position = tuple[int, int, int, int, str]
TAG = "tic-tac-toe"

FULL = 0o777
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)  # One octal digit a row.
HAS_LINE = [any(bits & line == line for line in LINES) for bits in range(FULL + 1)]
BIT = {square: 1 << square for square in range(9)}
SQUARES = [[square for square in BIT if bits & BIT[square]] for bits in range(FULL + 1)]


class TicTacToe:
    """MAX plays X. A move is a square from 0 to 8, row by row."""

    utility_range = (-1, 1)

    def __init__(self) -> None:
        self.initial: Position = (0, 0, FULL, MAX, TAG)

    def to_move(self, state: Position) -> int:
        return state[3]

    def actions(self, state: Position) -> list[int]:
        return [*SQUARES[state[2]]]

    def result(self, state: Position, move: int) -> Position:
        xs, os, playable, mover, _ = state
        if move not in SQUARES[playable]:
            raise illegal(self, state, move, "a move is the number of an empty square")
        bit = BIT[move]
        if mover == MAX:
            return xs + bit, os, 0 if HAS_LINE[xs + bit] else playable - bit, MIN, TAG
        return xs, os + bit, 0 if HAS_LINE[os + bit] else playable - bit, MAX, TAG

    def is_terminal(self, state: Position) -> bool:
        return not state[2]

    def utility(self, state: Position, player: int) -> int:
        if state[2]:
            raise unfinished()
        score = 1 if HAS_LINE[state[0]] else -1 if HAS_LINE[state[1]] else 0
        return score if player == MAX else -score

    def board(self, state: Position) -> str:
        """The nine squares as text, row by row, such as "X...O...."."""
        xs, os = state[:2]
        return "".join("X" if xs & bit else "O" if os & bit else "." for bit in BIT.values())

    def __repr__(self) -> str:
        return "TicTacToe()"
