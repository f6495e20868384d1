"""Go, with area scoring, no suicide and positional superko."""

from functools import cache
from math import isfinite, isqrt
from random import Random
from typing import NamedTuple

from adversarial.game import MAX, MIN, GameError, Move, illegal, unfinished

PASS = "pass"
STONES, EMPTY = "XO", "."  # Black is MAX, and moves first.
LARGEST = 19
SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


class GoState(NamedTuple):
    board: str  # Row after row.
    mover: int
    passes: int  # How many have just been made, one after another.
    last: int | None  # Where the last move put a stone, as an index into `board`.
    boards: tuple[str, ...]  # Every board of the game so far. None may appear again.

    def rows(self) -> list[str]:
        size = isqrt(len(self.board))
        return [self.board[start : start + size] for start in range(0, size * size, size)]

    def __repr__(self) -> str:
        return f"GoState({'/'.join(self.rows())!r}, mover={self.mover}, passes={self.passes})"


@cache
def _around(size: int, steps: tuple[tuple[int, int], ...]) -> list[list[int]]:
    """For each point, the points that are one of `steps` away."""
    inside = range(size)
    return [
        [(r + dr) * size + c + dc for dr, dc in steps if r + dr in inside and c + dc in inside]
        for r in inside
        for c in inside
    ]


class Go:
    """A move is `(row, col)` or `"pass"`. Two passes end the game, and White adds `komi`."""

    utility_range = (-1, 1)

    def __init__(self, size: int = 7, komi: float = 7.5) -> None:
        if isinstance(size, bool) or size not in range(1, LARGEST + 1):
            raise GameError(
                f"A Go board's size is a whole number from 1 to {LARGEST}, not {size!r}."
            )
        if isinstance(komi, bool) or not hasattr(komi, "__float__") or not isfinite(komi):
            raise GameError(f"komi is a number of points, such as 7.5, not {komi!r}.")
        self.size, self.komi = int(size), float(komi)
        self._sides, self._corners = _around(self.size, SIDES), _around(self.size, CORNERS)
        self._index = {divmod(point, self.size): point for point in range(self.size**2)}
        empty = EMPTY * self.size**2
        self.initial = GoState(empty, MAX, 0, None, (empty,))

    def to_move(self, state: GoState) -> int:
        return state.mover

    def actions(self, state: GoState) -> list[Move]:
        if self.is_terminal(state):
            return []
        return [*(move for move, at in self._index.items() if self._place(state, at)[0]), PASS]

    def result(self, state: GoState, move: Move) -> GoState:
        if self.is_terminal(state):
            raise illegal(self, state, move)
        if isinstance(move, str) and move == PASS:
            return GoState(state.board, 1 - state.mover, state.passes + 1, None, state.boards)
        try:
            point = self._index[move]
        except (KeyError, TypeError):
            why = f"a move is 'pass', or (row, col) with each from 0 to {self.size - 1}"
            raise illegal(self, state, move, why) from None
        board, why = self._place(state, point)
        if not board:
            raise illegal(self, state, move, why)
        return GoState(board, 1 - state.mover, 0, point, (*state.boards, board))

    def is_terminal(self, state: GoState) -> bool:
        return state.passes == 2

    def utility(self, state: GoState, player: int) -> int:
        if not self.is_terminal(state):
            raise unfinished()
        lead = self.score(state) if player == MAX else -self.score(state)
        return (lead > 0) - (lead < 0)

    def score(self, state: GoState) -> float:
        """Black's lead after komi. A side has its stones, and the spaces that only they touch."""
        area = {stone: state.board.count(stone) for stone in STONES}
        left = {point for point, there in enumerate(state.board) if there == EMPTY}
        while left:
            space, border = self._group(state.board, left.pop())
            left -= space
            if len(border) == 1:
                area[border.pop()] += len(space)
        return area["X"] - area["O"] - self.komi

    def playout_move(self, state: GoState, rng: Random) -> Move:
        """A random legal move that does not fill the mover's own eye, or else a pass."""
        points = [point for point, there in enumerate(state.board) if there == EMPTY]
        while points:
            point = points.pop(rng.randrange(len(points)))
            if not self._is_eye(state, point) and self._place(state, point)[0]:
                return divmod(point, self.size)
        return PASS

    def position(self, text: str, mover: int = MAX) -> GoState:
        """A state from rows of X (Black), O (White) and dots, with no moves before it."""
        board = "".join(text.replace("/", " ").split())
        if len(board) != self.size**2 or set(board) - set(STONES + EMPTY):
            raise GameError(
                f"A position is {self.size} rows of {self.size}, each an X, an O or a dot. This "
                f"has {len(board)} characters, of the kinds {''.join(sorted(set(board)))!r:.40}."
            )
        if mover not in (MAX, MIN):
            raise GameError(f"mover is MAX (Black) or MIN (White), not {mover!r}.")
        for point, there in enumerate(board):
            if there != EMPTY and self._captured(board, point):
                raise GameError(f"The stone at {divmod(point, self.size)} has no liberties.")
        return GoState(board, mover, 0, None, (board,))

    def _place(self, state: GoState, point: int) -> tuple[str, str]:
        """The board after the mover's stone goes on `point`; or no board, and the reason."""
        board, mine, theirs = state.board, STONES[state.mover], STONES[1 - state.mover]
        if board[point] != EMPTY:
            return "", "there is a stone on that point"
        board = board[:point] + mine + board[point + 1 :]
        for near in self._sides[point]:
            if board[near] == theirs:
                for dead in self._captured(board, near):
                    board = board[:dead] + EMPTY + board[dead + 1 :]
        if self._captured(board, point):
            return "", "the stone would have no liberties, and suicide is not allowed"
        if board in state.boards:
            return "", "it would repeat an earlier board, which the ko rule forbids"
        return board, ""

    def _captured(self, board: str, point: int) -> list[int]:
        """The stones joined to the one on `point`, if no empty point is next to any of them."""
        stones = [point]
        for stone in stones:
            for near in self._sides[stone]:
                if board[near] == EMPTY:
                    return []
                if board[near] == board[point] and near not in stones:
                    stones.append(near)
        return stones

    def _group(self, board: str, point: int) -> tuple[set[int], set[str]]:
        """The points joined to `point` that are like it, and what else is found beside them."""
        group, border, todo = {point}, set[str](), [point]
        while todo:
            for near in self._sides[todo.pop()]:
                if board[near] != board[point]:
                    border.add(board[near])
                elif near not in group:
                    group.add(near)
                    todo.append(near)
        return group, border

    def _is_eye(self, state: GoState, point: int) -> bool:
        """The mover's stones on every side, and too few enemies on the corners to cut them."""
        board, mine, theirs = state.board, STONES[state.mover], STONES[1 - state.mover]
        if any(board[near] != mine for near in self._sides[point]):
            return False
        corners = [board[near] for near in self._corners[point]]
        return corners.count(theirs) < (2 if len(corners) == 4 else 1)

    def __repr__(self) -> str:
        return f"Go({self.size}, komi={self.komi!r})"
