"""The three ways in which a board can keep its position.

`Flat` and `Grid` are those of Udacity's project. Agents read their lists and dicts, and write to
them. So they are real lists and dicts, and the board then has no other record of the position.
`Bits` is much quicker, and serves until an agent asks for one of the others.

A seat is 0 for the first player and 1 for the second.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import Any

from adversarial.games.isolation import STEPS, Rules, Square, routes_for

BLANK = 0
CLOSED = 1
DIGIT_TO_CELL = bytes.maketrans(b"01", bytes([BLANK, CLOSED]))
TURN = -3  # Where a `Flat` list holds the seat that is to move.
PLACES = (-1, -2)  # Where it holds the index of each seat's square.

Line = Sequence[Square]  # Squares that a piece may cross, from the nearest.


@cache
def all_squares(height: int, width: int) -> tuple[Square, ...]:
    """List the squares column by column, which is their order in that project."""
    return tuple((row, col) for col in range(width) for row in range(height))


def index_of(square: Square, height: int) -> int:
    """Return the place of `square` in `all_squares`."""
    return square[0] + square[1] * height


@cache
def lines_from(origin: Square, rules: Rules) -> list[Line]:
    """List the lines along which a piece can leave `origin`. A knight's have one square each."""
    height, width, piece = rules
    longest = 1 if piece == "knight" else max(height, width)
    squares = set(all_squares(height, width))
    row, col = origin
    lines: list[Line] = []
    for down, right in STEPS[piece]:
        line = [(row + steps * down, col + steps * right) for steps in range(1, longest + 1)]
        lines.append([square for square in line if square in squares])
    return [line for line in lines if line]


@dataclass(slots=True)
class Bits:
    """Our own layout, which is that of an `IsolationState`."""

    rules: Rules
    blocked: int
    locations: tuple[Square | None, ...]  # By seat.
    second_trail: int  # As in `Flat`.

    def is_free(self, square: Square) -> bool:
        return not routes_for(self.rules)[None][square] & self.blocked

    def free_among(self, squares: Iterable[Square]) -> list[Square]:
        bits, blocked = routes_for(self.rules)[None], self.blocked
        return [square for square in squares if not bits[square] & blocked]

    def moves_from(self, origin: Square, rules: Rules) -> list[Square]:
        routes, blocked = routes_for(rules).get(origin), self.blocked
        if routes is None:  # The origin is off the board.
            return _moves_along_lines(self, origin, rules)
        return [target for target, needed in routes.items() if not needed & blocked]

    def location(self, seat: int) -> Square | None:
        return self.locations[seat]

    def move(self, seat: int, square: Square) -> None:
        self.blocked |= routes_for(self.rules)[None][square]
        first, second = self.locations
        self.locations = (first, square) if seat else (square, second)
        if seat:
            height, _, _ = self.rules
            self.second_trail |= 1 << int(index_of(square, height))

    def copy(self) -> "Bits":
        return Bits(self.rules, self.blocked, self.locations, self.second_trail)


@dataclass(slots=True)
class Flat:
    """The newer layout: one list, with a 0 or a 1 for each square and then three more entries."""

    cells: list[Any]
    height: int
    second_trail: int  # A bit for each index that the second player has closed. `Grid` shows it.

    def is_free(self, square: Square) -> bool:
        return bool(self.cells[index_of(square, self.height)] == BLANK)

    def free_among(self, squares: Iterable[Square]) -> list[Square]:
        cells, height = self.cells, self.height
        return [(row, col) for row, col in squares if cells[row + col * height] == BLANK]

    def moves_from(self, origin: Square, rules: Rules) -> list[Square]:
        return _moves_along_lines(self, origin, rules)

    def location(self, seat: int) -> Square | None:
        index = self.cells[PLACES[seat]]
        if index is None:
            return None
        col, row = divmod(index, self.height)
        return row, col

    def move(self, seat: int, square: Square) -> None:
        index = index_of(square, self.height)
        self.cells[index] = CLOSED
        self.cells[PLACES[seat]] = index
        self.cells[TURN] ^= 1
        bit = 1 << int(index)  # The square may hold NumPy's integers, which would overflow.
        self.second_trail = self.second_trail | bit if seat else self.second_trail & ~bit

    def copy(self) -> "Flat":
        return Flat(list(self.cells), self.height, self.second_trail)


@dataclass(slots=True)
class Grid:
    """The older layout: a list of rows, in which a closed square has its visitor's symbol."""

    rows: list[list[Any]]
    last_moves: dict[Any, Square | None]  # By player.
    symbols: dict[Any, Any]  # By player.
    players: tuple[Any, Any]  # By seat.

    def is_free(self, square: Square) -> bool:
        row, col = square
        return bool(self.rows[row][col] == BLANK)

    def free_among(self, squares: Iterable[Square]) -> list[Square]:
        rows = self.rows
        return [(row, col) for row, col in squares if rows[row][col] == BLANK]

    def moves_from(self, origin: Square, rules: Rules) -> list[Square]:
        return _moves_along_lines(self, origin, rules)

    def location(self, seat: int) -> Square | None:
        return self.last_moves[self.players[seat]]

    def move(self, seat: int, square: Square) -> None:
        row, col = square
        player = self.players[seat]
        self.rows[row][col] = self.symbols[player]
        self.last_moves[player] = square

    def copy(self) -> "Grid":
        rows = [list(row) for row in self.rows]
        return Grid(rows, dict(self.last_moves), dict(self.symbols), self.players)


Layout = Bits | Flat | Grid


def _moves_along_lines(layout: Layout, origin: Square, rules: Rules) -> list[Square]:
    """List where a piece could go from `origin`, row by row."""
    _, _, piece = rules
    lines = lines_from(origin, rules)
    if piece == "knight":
        return layout.free_among([square for (square,) in lines])
    moves: list[Square] = []
    for line in lines:
        moves += takewhile(layout.is_free, line)
    return sorted(moves)


def bits_to_flat(bits: Bits, mover: int) -> Flat:
    """Write a position in the newer layout. A heuristic may need this at every leaf."""
    height, width, _ = bits.rules
    # The bits go row by row, from the lowest.
    by_rows = f"{bits.blocked:0{height * width}b}"[::-1].encode().translate(DIGIT_TO_CELL)
    by_columns = b"".join([by_rows[col::width] for col in range(width)])
    return Flat(_flat_cells(by_columns, bits.locations, mover, height), height, bits.second_trail)


def flat_to_grid(flat: Flat, width: int, players: tuple[Any, Any]) -> Grid:
    """Write a position in the older layout."""
    rows = [[BLANK] * width for _ in range(flat.height)]
    for index, (row, col) in enumerate(all_squares(flat.height, width)):
        if flat.cells[index] != BLANK:
            rows[row][col] = 2 if flat.second_trail & (1 << index) else 1
    first, second = players
    last_moves = {first: flat.location(0), second: flat.location(1)}
    return Grid(rows, last_moves, {BLANK: BLANK, first: 1, second: 2}, players)


def grid_to_flat(grid: Grid, height: int, width: int, mover: int) -> Flat:
    """Write a position in the newer layout."""
    _, second = grid.players
    squares = []
    second_trail = 0
    for index, (row, col) in enumerate(all_squares(height, width)):
        squares.append(BLANK if grid.rows[row][col] == BLANK else CLOSED)
        if grid.rows[row][col] == grid.symbols[second]:
            second_trail |= 1 << index
    cells = _flat_cells(squares, (grid.location(0), grid.location(1)), mover, height)
    return Flat(cells, height, second_trail)


def _flat_cells(
    squares: Iterable[int], locations: Sequence[Square | None], mover: int, height: int
) -> list[Any]:
    """Make the list of a `Flat`. `squares` has `BLANK` or `CLOSED` for each of `all_squares`."""
    first, second = (None if square is None else index_of(square, height) for square in locations)
    return [*squares, mover, second, first]
