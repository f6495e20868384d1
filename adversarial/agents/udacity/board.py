"""The board that agents written for Udacity's Isolation project expect.

It has the public members of that project's `Board`, and none of the private ones. In that
project a player is the agent object itself, and not a number.
"""

from collections.abc import Callable
from inspect import Parameter, signature
from math import inf
from typing import Any

from adversarial.games.isolation import IsolationState, Square, routes_for
from adversarial.search.budget import Budget, Meter

NO_MOVE = (-1, -1)  # What a player of that project returns when it cannot move.

TimeLeft = Callable[[], float]


class PrivateMember(AttributeError):
    """An agent has asked for a private member of the original board."""


class Board:
    """A position of Isolation that can be changed, with the two objects that are playing it.

    Its own fields start with two underscores. So none of them can be mistaken for a private
    member of the original board.
    """

    BLANK = 0
    NOT_MOVED = None

    def __init__(self, player_1: Any, player_2: Any, width: int = 7, height: int = 7) -> None:
        rules = (height, width, "knight")
        empty = IsolationState(blocked=0, squares=(None, None), mover=0, rules=rules)
        self.__set_up(empty, player_1, player_2)

    @classmethod
    def from_state(cls, state: IsolationState, player_1: Any, player_2: Any) -> "Board":
        """Return a board that shows one of our states."""
        board = object.__new__(cls)
        board.__set_up(state, player_1, player_2)
        return board

    def __set_up(self, state: IsolationState, player_1: Any, player_2: Any) -> None:
        self.height, self.width = state.size()
        self.move_count = state.blocked.bit_count()
        self.__players = (player_1, player_2)
        self.__mover = state.mover
        self.__squares = state.squares
        self.__blocked = state.blocked  # One bit for each square that is closed.
        self.__routes = routes_for(state.rules)
        self.__bits = self.__routes[None]  # The bit of each square.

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
        """List the squares that `player` can reach. By default that is the active player."""
        seat = self.__mover if player is None else self.__seat(player)
        routes = self.__routes[self.__squares[seat]]
        blocked = self.__blocked
        return [target for target, needed in routes.items() if not needed & blocked]

    def get_blank_spaces(self) -> list[Square]:
        return [square for square, bit in self.__bits.items() if not bit & self.__blocked]

    def move_is_legal(self, move: Square) -> bool:
        """Tell whether the square is on the board and free. It may still be out of reach."""
        bit = self.__bits.get((move[0], move[1]))  # The move may be a list.
        return bit is not None and not bit & self.__blocked

    def apply_move(self, move: Square) -> None:
        """Put the active player on a square. Any square will do, as some heuristics try that."""
        square = (move[0], move[1])  # The move may be a list.
        if square not in self.__bits:
            raise ValueError(f"{move!r} is not a square of the board")
        self.__blocked |= self.__bits[square]
        first, second = self.__squares
        self.__squares = (square, second) if self.__mover == 0 else (first, square)
        self.__mover = 1 - self.__mover
        self.move_count += 1

    def forecast_move(self, move: Square) -> "Board":
        """Return a copy of the board on which the move has been made."""
        board = self.copy()
        board.apply_move(move)
        return board

    def copy(self) -> "Board":
        board = object.__new__(type(self))
        board.__dict__ = self.__dict__.copy()
        return board

    def __deepcopy__(self, memo: Any) -> "Board":
        return self.copy()  # The players must stay the same objects.

    def hash(self) -> int:
        # The hash of None can differ between two runs, and the hash of a number cannot.
        squares = [NO_MOVE if square is None else square for square in self.__squares]
        return hash((self.__blocked, *squares, self.__mover))

    def is_loser(self, player: Any) -> bool:
        return bool(player == self.active_player and not self.get_legal_moves())

    def is_winner(self, player: Any) -> bool:
        return bool(player == self.inactive_player and not self.get_legal_moves())

    def utility(self, player: Any) -> float:
        """Return infinity for the winner, minus infinity for the loser, and 0 until the end."""
        if self.is_winner(player):
            return inf
        if self.is_loser(player):
            return -inf
        return 0.0

    def to_string(self, symbols: Any = ("1", "2")) -> str:
        """Write the board as text, with a dot for a free square and a dash for a closed one."""
        marks = dict.fromkeys(self.get_blank_spaces(), ".")
        for square, symbol in zip(self.__squares, symbols, strict=True):
            if square is not None:
                marks[square] = symbol
        lines = []
        for row in range(self.height):
            lines.append(" ".join(marks.get((row, col), "-") for col in range(self.width)))
        return "\n".join(lines)

    def play(self, time_limit: float = 150) -> tuple[Any, list[list[int]], str]:
        """Play to the end, and return the winner, the moves, and how the loser lost.

        `time_limit` is in milliseconds. Having no move left is called an "illegal move", and
        returning an illegal move is called a "forfeit", as in the original.
        """
        history: list[list[int]] = []
        while True:
            moves = self.get_legal_moves()
            time_left = start_clock(time_limit / 1000)
            move = asker(self.active_player)(self.copy(), time_left)
            if time_left() < 0:
                return self.inactive_player, history, "timeout"
            if not moves:
                return self.inactive_player, history, "illegal move"
            if move not in moves:
                return self.inactive_player, history, "forfeit"
            history.append(list(move))
            self.apply_move(move)


def start_clock(seconds: float) -> TimeLeft:
    """Return a function `time_left()`, which counts down from `seconds` in milliseconds."""
    meter = Meter(Budget(seconds=max(0, seconds)))
    return lambda: 1000 * meter.seconds_left()


def asker(player: Any) -> Callable[[Board, TimeLeft], Any]:
    """Return a function that asks `player` for a move, in the way that it expects to be asked.

    The project's older agents have `get_move(board, legal_moves, time_left)`, and its newer ones
    have `get_move(board, time_left)`.
    """
    parameters = signature(player.get_move).parameters
    required = [each for each in parameters.values() if _is_required_by_position(each)]
    second_is_legal_moves = list(parameters)[1:2] == ["legal_moves"]
    if len(required) == 3 or second_is_legal_moves:
        return lambda board, time_left: player.get_move(board, board.get_legal_moves(), time_left)
    return lambda board, time_left: player.get_move(board, time_left)


def _is_required_by_position(parameter: Parameter) -> bool:
    positional = parameter.kind in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    return positional and parameter.default is Parameter.empty
