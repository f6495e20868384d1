"""Connect Four, with each set of squares held as the bits of a number."""

from itertools import combinations

from adversarial.game import MAX, illegal, unfinished

# The mover's discs and the other's; the squares that would complete a line for each; the squares
# that can be played (none once the game is won); the mover; a tag, as in tic-tac-toe.
Position = tuple[int, int, int, int, int, int, str]
TAG = "connect four"

ROWS, COLS = 6, 7
# Seven bits a column, from the bottom up. The spare one keeps a line from wrapping round.
COLUMN = {col: 0b111111 << 7 * col for col in range(COLS)}
BOARD = sum(COLUMN.values())
BOTTOM = sum(1 << 7 * col for col in COLUMN)
TOP = BOTTOM << ROWS - 1
OPEN = {  # The columns with room, for each way that the top row can be filled.
    sum(TOP & COLUMN[col] for col in full): [col for col in COLUMN if col not in full]
    for size in range(COLS + 1)
    for full in combinations(COLUMN, size)
}


def _completing(discs: int) -> int:
    """The squares that would make four in a row with `discs`."""
    squares = discs << 1 & discs << 2 & discs << 3
    for one, two, three in ((6, 12, 18), (7, 14, 21), (8, 16, 24)):
        pairs = discs & discs >> one  # The near end of each two in a row.
        squares |= pairs << two & (discs << three | discs >> one)
        squares |= pairs >> one & (discs >> three | discs << one)
    return squares & BOARD


def _columns(squares: int) -> list[int]:
    return [col for col, column in COLUMN.items() if squares & column]


class ConnectFour:
    """Seven columns of six. A move is a column from 0 to 6, and four in a row wins."""

    utility_range = (-1, 1)

    def __init__(self) -> None:
        self.initial: Position = (0, 0, 0, 0, BOTTOM, MAX, TAG)

    def to_move(self, state: Position) -> int:
        return state[5]

    def actions(self, state: Position) -> list[int]:
        return [*OPEN[(state[0] | state[1]) & TOP]] if state[4] else []

    def result(self, state: Position, move: int) -> Position:
        mine, theirs, my_wins, their_wins, playable, mover, _ = state
        try:
            disc = playable & COLUMN[move]
        except (KeyError, TypeError):
            disc = 0
        if not disc:
            raise illegal(self, state, move, "a move is the number of a column that has room")
        mine |= disc
        if disc & my_wins:
            return theirs, mine, 0, BOARD, 0, 1 - mover, TAG
        playable = (playable + disc) & BOARD
        my_wins = _completing(mine) & ~theirs
        return theirs, mine, their_wins & ~disc, my_wins, playable, 1 - mover, TAG

    def is_terminal(self, state: Position) -> bool:
        return not state[4]

    def utility(self, state: Position, player: int) -> int:
        if state[4]:
            raise unfinished()
        return 0 if not state[3] else -1 if player == state[5] else 1

    def board(self, state: Position) -> tuple[str, ...]:
        """The six rows from the top, as text such as "..XO...". MAX plays X."""
        xs, os = (state[0], state[1]) if state[5] == MAX else (state[1], state[0])
        bits = [[1 << 7 * col + row for col in COLUMN] for row in reversed(range(ROWS))]
        return tuple("".join("X" if xs & b else "O" if os & b else "." for b in r) for r in bits)

    def priority(self, state: Position, move: int) -> int:
        """Wins, then blocks, then the most new threats, then the centre. Gifts go last."""
        mine, theirs, my_wins, their_wins, playable, _, _ = state
        disc = playable & COLUMN[move]
        if disc & my_wins:
            return 2000
        if playable & (my_wins | their_wins):
            return 1000 if disc & their_wins else 0
        if disc << 1 & their_wins:
            return -1000  # The opponent would win on top of this disc.
        return 10 * (_completing(mine | disc) & ~theirs).bit_count() - abs(move - 3)

    def noisy_moves(self, state: Position) -> list[int]:
        """The moves that win at once."""
        return _columns(state[4] & state[2])

    def in_check(self, state: Position) -> bool:
        """Whether the other player threatens to win at once."""
        return bool(state[4] & state[3])

    def __repr__(self) -> str:
        return "ConnectFour()"
