"""The board that agents written for Udacity's Isolation project expect.

It has the members of both generations of that project's `Board`, including the private ones, as
many agents use those. In that project a player is the agent object itself, and not a number.
"""

from copy import deepcopy
from dataclasses import replace
from math import inf
from typing import Any

from adversarial.agents.udacity import layouts
from adversarial.agents.udacity.asking import Generation, asker, start_clock
from adversarial.agents.udacity.layouts import Bits, Flat, Grid, Layout, all_squares
from adversarial.games.isolation import IsolationState, Square

NO_MOVE = (-1, -1)  # What a player of that project returns when it cannot move.
TIME_LIMIT_MILLIS = 150
LINE_END = "\n\r"  # Agents that split the text of a board expect this order.


def _other_name_for(name: str) -> property:
    """Return a property that reads and writes the attribute `name`."""
    return property(
        lambda board: getattr(board, name), lambda board, value: setattr(board, name, value)
    )


class Board:
    """A position of Isolation that can be changed, with the two objects that are playing it.

    Once a private member is used, the position is kept in the layout of that generation.
    """

    BLANK = layouts.BLANK
    NOT_MOVED = None

    def __init__(self, player_1: Any, player_2: Any, width: int = 7, height: int = 7) -> None:
        self.width = width
        self.height = height
        self.move_count = 0
        self._player_1 = self._active_player = player_1
        self._player_2 = self._inactive_player = player_2
        self.__rules = (height, width, "knight")
        self.__generation = Generation.UNKNOWN
        self.__layout: Layout = Bits(self.__rules, 0, (None, None), second_trail=0)

    @classmethod
    def from_state(
        cls,
        state: IsolationState,
        player_1: Any,
        player_2: Any,
        generation: Generation = Generation.UNKNOWN,
    ) -> "Board":
        """Return a board that shows one of our states, to an agent of that `generation`."""
        board = object.__new__(cls)
        board.__generation = generation
        board.__rules = state.rules
        board.height, board.width, _ = state.rules
        board.move_count = state.blocked.bit_count()
        board._player_1, board._player_2 = players = player_1, player_2
        board._active_player = players[state.mover]
        board._inactive_player = players[1 - state.mover]
        second_trail = getattr(state, "second_trail", 0)  # See `trails`.
        board.__layout = Bits(state.rules, state.blocked, state.squares, second_trail)
        return board

    def copy(self) -> "Board":
        """Return a separate board. As in the project, it lacks any attribute that was added."""
        board = object.__new__(Board)
        board.width = self.width
        board.height = self.height
        board.move_count = self.move_count
        board._player_1 = self._player_1
        board._player_2 = self._player_2
        board._active_player = self._active_player
        board._inactive_player = self._inactive_player
        board.__rules = self.__rules
        board.__generation = self.__generation
        board.__layout = self.__layout.copy()
        return board

    def __deepcopy__(self, memo: dict[int, Any]) -> "Board":
        for player in (self._player_1, self._player_2):
            memo.setdefault(id(player), player)  # An agent must still find itself on the copy.
        board = memo[id(self)] = object.__new__(type(self))
        memo[id(self.__layout)] = self.__layout.copy()  # This is much the quicker way.
        vars(board).update(deepcopy(vars(self), memo))
        return board

    # The project's private members

    def __as_flat(self) -> Flat:
        """Return the position in the newer layout, and leave the board as it is."""
        layout = self.__layout
        if isinstance(layout, Flat):
            return layout
        mover = self.__seat(self._active_player)
        if isinstance(layout, Bits):
            return layouts.bits_to_flat(layout, mover)
        return layouts.grid_to_flat(layout, self.height, self.width, mover)

    def __flat(self) -> Flat:
        """Keep the position in the newer layout from now on, and return that."""
        self.__layout = self.__as_flat()
        return self.__layout

    def __grid(self) -> Grid:
        """Keep the position in the older layout from now on, and return that."""
        if not isinstance(self.__layout, Grid):
            players = (self._player_1, self._player_2)
            self.__layout = layouts.flat_to_grid(self.__as_flat(), self.width, players)
        return self.__layout

    def __get_moves(self, location: Square | None) -> list[Square]:
        """List where a piece could go from `location`, row by row."""
        if location is None:
            return self.get_blank_spaces()
        row, col = location  # It may be a list.
        return self.__layout.moves_from((row, col), self.__rules)

    # After `copy.copy`, two boards share a layout. So a setter replaces it, and does not change it.

    @property
    def _board_state(self) -> list[Any]:
        return self.__flat().cells

    @_board_state.setter
    def _board_state(self, cells: list[Any]) -> None:
        self.__layout = replace(self.__flat(), cells=cells)

    @property
    def __board_state__(self) -> list[list[Any]]:
        return self.__grid().rows

    @__board_state__.setter
    def __board_state__(self, rows: list[list[Any]]) -> None:
        self.__layout = replace(self.__grid(), rows=rows)

    @property
    def __last_player_move__(self) -> dict[Any, Square | None]:
        return self.__grid().last_moves

    @__last_player_move__.setter
    def __last_player_move__(self, last_moves: dict[Any, Square | None]) -> None:
        self.__layout = replace(self.__grid(), last_moves=last_moves)

    @property
    def __player_symbols__(self) -> dict[Any, Any]:
        return self.__grid().symbols

    @__player_symbols__.setter
    def __player_symbols__(self, symbols: dict[Any, Any]) -> None:
        self.__layout = replace(self.__grid(), symbols=symbols)

    __player_1__ = _other_name_for("_player_1")
    __player_2__ = _other_name_for("_player_2")
    __active_player__ = _other_name_for("_active_player")
    __inactive_player__ = _other_name_for("_inactive_player")
    __get_moves__ = __get_moves

    # The project's public members

    def __seat(self, player: Any) -> int:
        if player == self._player_1:
            return 0
        if player == self._player_2:
            return 1
        raise RuntimeError(f"{player!r} is not one of this board's two players")

    @property
    def active_player(self) -> Any:
        return self._active_player

    @property
    def inactive_player(self) -> Any:
        return self._inactive_player

    def get_opponent(self, player: Any) -> Any:
        return self._player_1 if self.__seat(player) else self._player_2

    def get_player_location(self, player: Any) -> Square | None:
        return self.__layout.location(self.__seat(player))

    def get_legal_moves(self, player: Any = None) -> list[Square]:
        """List the squares that `player` can reach. By default that is the active player."""
        if player is None:
            player = self._active_player
        return self.__get_moves(self.__layout.location(self.__seat(player)))

    def get_blank_spaces(self) -> list[Square]:
        return self.__layout.free_among(all_squares(self.height, self.width))

    def move_is_legal(self, move: Square) -> bool:
        """Tell whether the square is on the board and free. It may still be out of reach."""
        row, col = move
        on_board = 0 <= row < self.height and 0 <= col < self.width
        return on_board and self.__layout.is_free((row, col))

    def apply_move(self, move: Square) -> None:
        """Put the active player on a square. Any square will do, as some heuristics try that."""
        row, col = move
        is_off_the_board = not (0 <= row < self.height and 0 <= col < self.width)
        if is_off_the_board and isinstance(self.__layout, Bits):
            self.__flat()  # Agents try `NO_MOVE`. The project's lists take a negative index.
        self.__layout.move(self.__seat(self._active_player), (row, col))
        self._active_player, self._inactive_player = self._inactive_player, self._active_player
        self.move_count += 1

    def forecast_move(self, move: Square) -> "Board":
        """Return a copy of the board on which the move has been made."""
        board = self.copy()
        board.apply_move(move)
        return board

    def hash(self) -> int:
        """Return the hash of the text of `_board_state`. Agents rely on that to find mirrors."""
        return hash(str(self.__as_flat().cells))

    def is_loser(self, player: Any) -> bool:
        return bool(player == self._active_player and not self.get_legal_moves())

    def is_winner(self, player: Any) -> bool:
        return bool(player == self._inactive_player and not self.get_legal_moves())

    def utility(self, player: Any) -> float:
        """Return infinity for the winner, minus infinity for the loser, and 0 until the end."""
        if self.is_winner(player):
            return inf
        if self.is_loser(player):
            return -inf
        return 0.0

    def to_string(self, symbols: Any = ("1", "2")) -> str:
        """Write the board as text. The newer generation numbers its rows and columns."""
        if self.__generation is Generation.OLDER:
            return self.print_board()
        margin = len(str(self.height - 1)) + 1
        heading = " " * (margin + 3) + "   ".join(str(col) for col in range(self.width))
        rows = [f"{row:<{margin}}{text}" for row, text in enumerate(self.__rows_as_text(symbols))]
        return "".join(line + LINE_END for line in [heading, *rows])

    def print_board(self) -> str:
        """Write the board as text. This is the older name, and it prints nothing."""
        if self.__generation is Generation.NEWER:
            return self.to_string()
        return "".join(line + LINE_END for line in self.__rows_as_text(("1", "2")))

    def __rows_as_text(self, symbols: Any) -> list[str]:
        """Write each row, with a space for a free square and a dash for a closed one."""
        marks: dict[Square | None, str] = {
            self.__layout.location(seat): symbols[seat] for seat in (1, 0)
        }
        marks |= dict.fromkeys(self.get_blank_spaces(), " ")
        rows = []
        for row in range(self.height):
            cells = [marks.get((row, col), "-") for col in range(self.width)]
            rows.append(f" | {' | '.join(cells)} | ")
        return rows

    def play(self, time_limit: float = TIME_LIMIT_MILLIS) -> tuple[Any, list[list[int]], str]:
        """Play to the end, and return the winner, the moves, and how the loser lost.

        `time_limit` is in milliseconds. Having no move left is called an "illegal move", and
        returning an illegal move is called a "forfeit", as in the newer generation.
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
