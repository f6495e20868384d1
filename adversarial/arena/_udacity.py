"""The board that agents written for Udacity's Isolation project expect.

Only its public interface is followed. There, a player is the agent object itself.
"""

from collections.abc import Callable
from inspect import signature
from math import inf
from time import perf_counter
from typing import Any

from adversarial.games.isolation import IsolationState, Square, _routes


class PrivateMember(AttributeError):
    """An agent has reached for the insides of the original board."""


class Board:
    BLANK = 0
    NOT_MOVED = None

    def __init__(self, player_1: Any, player_2: Any, width: int = 7, height: int = 7) -> None:
        self.__set(
            IsolationState(0, (None, None), 0, (height, width, "knight")), player_1, player_2
        )

    @classmethod
    def _showing(cls, state: IsolationState, player_1: Any, player_2: Any) -> "Board":
        board = object.__new__(cls)
        board.__set(state, player_1, player_2)
        return board

    def __set(self, state: IsolationState, *players: Any) -> None:
        self.height, self.width = state.size()
        self.move_count = state.blocked.bit_count()
        self.__players, self.__routes = players, _routes(state.rules)
        self.__blocked, self.__squares, self.__mover = state[:3]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise PrivateMember(
                f"{name} is a private member of the original Board. Only the public ones are "
                "here, such as get_blank_spaces() and get_player_location(player)"
            )
        raise AttributeError(f"Board has no member {name!r}")

    def __seat(self, player: Any) -> int:
        if player not in self.__players:
            raise RuntimeError(f"{player!r} is not one of this board's two players")
        return self.__players.index(player)

    @property
    def active_player(self) -> Any:
        return self.__players[self.__mover]

    @property
    def inactive_player(self) -> Any:
        return self.__players[1 - self.__mover]

    def get_opponent(self, player: Any) -> Any:
        return self.__players[1 - self.__seat(player)]

    def get_player_location(self, player: Any) -> Square | None:
        return self.__squares[self.__seat(player)]

    def get_legal_moves(self, player: Any = None) -> list[Square]:
        seat, blocked = self.__mover if player is None else self.__seat(player), self.__blocked
        routes = self.__routes[self.__squares[seat]]
        return [target for target, needed in routes.items() if not needed & blocked]

    def get_blank_spaces(self) -> list[Square]:
        return [square for square, bit in self.__routes[None].items() if not bit & self.__blocked]

    def move_is_legal(self, move: Square) -> bool:
        """Whether the square is on the board and free, and not whether it can be reached."""
        return bool(self.__routes[None].get((move[0], move[1]), 0) & ~self.__blocked)

    def apply_move(self, move: Square) -> None:
        """Put the active player on any square of the board: heuristics try such things."""
        square = (move[0], move[1])
        if square not in self.__routes[None]:
            raise ValueError(f"{move!r} is not a square of the board")
        self.__blocked |= self.__routes[None][square]
        first, second = self.__squares
        self.__squares = (first, square) if self.__mover else (square, second)
        self.__mover ^= 1
        self.move_count += 1

    def forecast_move(self, move: Square) -> "Board":
        board = self.copy()
        board.apply_move(move)
        return board

    def copy(self) -> "Board":
        board = object.__new__(type(self))
        board.__dict__ = self.__dict__.copy()
        return board

    def __deepcopy__(self, memo: Any) -> "Board":
        return self.copy()

    def hash(self) -> int:
        return hash((self.__blocked, *(s or (-1, -1) for s in self.__squares), self.__mover))

    def is_loser(self, player: Any) -> bool:
        return bool(player == self.active_player and not self.get_legal_moves())

    def is_winner(self, player: Any) -> bool:
        return bool(player == self.inactive_player and not self.get_legal_moves())

    def utility(self, player: Any) -> float:
        return inf if self.is_winner(player) else -inf if self.is_loser(player) else 0.0

    def to_string(self, symbols: Any = ("1", "2")) -> str:
        marks = dict.fromkeys(self.get_blank_spaces(), ".")
        marks |= {at: mark for at, mark in zip(self.__squares, symbols, strict=True) if at}
        rows = ([marks.get((r, c), "-") for c in range(self.width)] for r in range(self.height))
        return "\n".join(map(" ".join, rows))

    def play(self, time_limit: float = 150) -> tuple[Any, list[list[int]], str]:
        """The winner, the moves, and why. Having no move left is called an "illegal move"."""
        history: list[list[int]] = []
        while True:
            time_left, moves = clock(time_limit / 1000), self.get_legal_moves()
            move = asker(self.active_player)(self.copy(), time_left)
            if time_left() < 0:
                return self.inactive_player, history, "timeout"
            if move not in moves:
                return self.inactive_player, history, "forfeit" if moves else "illegal move"
            history.append(list(move))
            self.apply_move(move)


def clock(seconds: float) -> Callable[[], float]:
    """A `time_left()`, in milliseconds."""
    deadline = perf_counter() + seconds
    return lambda: 1000 * (deadline - perf_counter())


def asker(player: Any) -> Callable[[Board, Callable[[], float]], Any]:
    """`player.get_move`, whichever of the two signatures it has."""
    given = signature(player.get_move).parameters
    required = [p for p in given.values() if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    if len(required) == 3 or list(given)[1:2] == ["legal_moves"]:
        return lambda board, time_left: player.get_move(board, board.get_legal_moves(), time_left)
    return lambda board, time_left: player.get_move(board, time_left)
