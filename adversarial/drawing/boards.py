"""States as grids of squares, for pictures and for the board widget."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from adversarial.drawing._figure import Figure
from adversarial.drawing.sketch import Sketch, text_size
from adversarial.drawing.theme import CLOSED, COLOR, GREEN, GRID, INK, PAPER, SOFT, SYMBOL, TINT
from adversarial.game import (
    MAX,
    MIN,
    Game,
    Move,
    State,
    has_vectors,
    name_of,
    options,
    players_of,
    utilities,
)
from adversarial.games import ConnectFour, Go, connect_four
from adversarial.games.chess import ChessState
from adversarial.games.go import PASS, GoState
from adversarial.games.isolation import IsolationState
from adversarial.games.nim import NimState
from adversarial.games.tictactoe import TAG, TicTacToe
from adversarial.plumbing.text import brief, number, printable

Square = tuple[int, int]

PIECES = ("king", "queen", "rook", "bishop", "knight", "pawn")
AS_TEXT = "\ufe0e"  # Or a black pawn may be drawn as an emoji.
DARK_SQUARE = "#d9cdb4"
WOOD, GO_LINE = "#e9cf96", "#8a7444"


class Cell(NamedTuple):
    text: str
    name: str  # For a reader who cannot see it.
    color: str = INK
    fill: str = PAPER
    stone: bool = False  # Whether it is round.


@dataclass
class Board:
    rows: int
    cols: int
    cells: dict[Square, Cell]
    moves: dict[Square, Move] = field(default_factory=dict)  # The move that a click would mean.
    axes: bool = True  # Whether rows and columns are named. If not, the squares are numbered.
    names: tuple[Sequence[str], Sequence[str]] | None = None  # Theirs, if not 0, 1, 2, ...
    also: dict[Square, Move] = field(default_factory=dict)  # Further places to click, unmarked.
    from_to: bool = False  # Whether a move is two squares' names, and so takes two clicks.
    points: bool = False  # Whether play is on the crossings of lines, as in Go.
    elsewhere: tuple[Move, ...] = ()  # Moves that have no square.

    def axis(self, which: int) -> Sequence[str]:
        """The names of the rows (0) or the columns (1)."""
        numbers = [str(index) for index in range((self.rows, self.cols)[which] * self.axes)]
        return self.names[which] if self.names else numbers

    def name(self, square: Square) -> str:
        return self.axis(1)[square[1]] + self.axis(0)[square[0]] if self.from_to else str(square)

    def describe(self) -> str:
        squares: dict[str, list[str]] = {}
        for square, cell in sorted(self.cells.items()):
            if cell.name != "empty":
                squares.setdefault(cell.name, []).append(self.name(square))
        listed = "; ".join(f"{name} at {', '.join(at)}" for name, at in squares.items())
        return f"A {self.rows} by {self.cols} board: {listed or 'empty'}."


def board_of(state: State) -> Board | None:
    """The grid for a state of a built-in board game, or for nine characters of X, O and dots."""
    if isinstance(state, IsolationState):
        return _isolation(state)
    if isinstance(state, NimState):
        return _nim(state)
    if isinstance(state, ChessState):
        return _chess(state)
    if isinstance(state, GoState):
        return _go(state)
    if isinstance(state, tuple) and state[6:] == (connect_four.TAG,):
        return _columns(ConnectFour().board(state))
    if isinstance(state, tuple) and state[4:] == (TAG,):
        state = TicTacToe().board(state)
    if isinstance(state, str) and len(state) == 9 and set(state) <= set("XO."):
        marks = {mark: Cell(mark, mark, COLOR[p], TINT[p]) for mark, p in (("X", MAX), ("O", MIN))}
        cells = {divmod(i, 3): marks[mark] for i, mark in enumerate(state) if mark != "."}
        return Board(3, 3, cells, {divmod(i, 3): i for i in range(9)}, axes=False)
    return None


def _piece(player: int, players: int = 2) -> Cell:
    return Cell(SYMBOL[player], name_of(player, players), COLOR[player], TINT[player])


def _columns(rows: Sequence[str]) -> Board:
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    cells = {square: _piece("XO".index(mark)) for square, mark in marks.items() if mark != "."}
    lowest = {(r, c): c for r, c in marks if marks[r, c] == "." != marks.get((r + 1, c))}
    anywhere = {square: square[1] for square in marks}
    return Board(6, 7, cells, lowest, names=([""] * 6, "0123456"), also=anywhere)


def _chess(state: ChessState) -> Board:
    board, pieces = Board(8, 8, {}, names=("87654321", "abcdefgh"), from_to=True), state.pieces()
    for square in (divmod(index, 8) for index in range(64)):
        text, name = "", "empty"
        if letter := pieces.get(board.name(square)):
            kind, black = "kqrbnp".index(letter.lower()), letter.islower()
            text = "♔♕♖♗♘♙♚♛♜♝♞♟"[kind + 6 * black] + AS_TEXT
            name = f"{'black' if black else 'white'} {PIECES[kind]}"
        board.cells[square] = Cell(text, name, INK, DARK_SQUARE if sum(square) % 2 else PAPER)
    return board


def _go(state: GoState) -> Board:
    size = len(state.rows())
    stones = {"X": Cell("", "black", PAPER, INK, True), "O": Cell("", "white", INK, PAPER, True)}
    cells = {
        divmod(point, size): stones[there]._replace(text="•" * (point == state.last))
        for point, there in enumerate(state.board)
        if there in stones
    }
    moves = {divmod(point, size): divmod(point, size) for point in range(size * size)}
    return Board(size, size, cells, moves, points=True, elsewhere=(PASS,))


def _isolation(state: IsolationState) -> Board:
    rows, cols = state.size()
    squares = [divmod(index, cols) for index in range(rows * cols)]
    closed = Cell("", "closed", fill=CLOSED)
    cells = {square: closed for index, square in enumerate(squares) if state.blocked >> index & 1}
    for player, square in enumerate(state.squares):
        if square:
            cells[square] = _piece(player, len(state.squares))
    if state.aim:
        cells[state.aim] = Cell("○", "the target", COLOR[state.mover])
    return Board(rows, cols, cells, {square: square for square in squares})


def _nim(state: NimState) -> Board:
    moves = {(p, n): (p, size - n) for p, size in enumerate(state.piles) for n in range(size)}
    cells = dict.fromkeys(moves, Cell("●", "counter", SOFT))
    return Board(len(state.piles), max(1, *state.piles), cells, moves)


def state_text(game: Any, state: State, most: int = 60) -> str:
    """A state in words: what the game's optional `show(state)` says, or else `str(state)`."""
    if isinstance(state, NimState):
        return " ".join(map(str, state.piles))
    text = game.show(state) if callable(getattr(game, "show", None)) else state
    return "\n".join(printable(text, most).split("\n")[:30])


def grid(board: Board, side: float, faint: bool = False) -> Sketch:
    """The squares alone. `faint` is for pruned positions."""
    width, height = board.cols * side, board.rows * side
    sketch = Sketch(width, height)
    paper = WOOD if board.points and not faint else PAPER
    sketch.shape((width / 2, height / 2), (width, height), penwidth=0, fillcolor=paper)
    for at in ((line + 0.5) * side for line in range(board.rows * board.points)):
        sketch.shape((width / 2, at), (width - side, 0.8), penwidth=0, fillcolor=GO_LINE)
        sketch.shape((at, height / 2), (0.8, height - side), penwidth=0, fillcolor=GO_LINE)
    for (row, col), cell in board.cells.items():
        color, fill = cell.color, cell.fill
        if faint:
            color, fill = SOFT, GRID if fill in (CLOSED, INK) else PAPER
        size = side * (0.74 if len(cell.text.rstrip(AS_TEXT)) < 2 else 0.4)
        centre = ((col + 0.5) * side, (row + 0.5) * side)
        style = {"fillcolor": fill, "fontcolor": color, "fontsize": f"{size:.1f}", "penwidth": 0}
        style |= {"shape": "circle", "penwidth": 1, "color": SOFT} if cell.stone else {}
        across = side * (0.92 if board.points else 1)
        sketch.shape(centre, (across, across), cell.text, **style)
    # Every other row and column in outline gives all the inner lines.
    for row in range(1, board.rows * (not board.points), 2):
        sketch.shape((width / 2, (row + 0.5) * side), (width, side), style="solid", color=GRID)
    for col in range(1, board.cols * (not board.points), 2):
        sketch.shape(((col + 0.5) * side, height / 2), (side, height), style="solid", color=GRID)
    frame = "dashed" if faint else "solid"
    sketch.shape((width / 2, height / 2), (width, height), style=frame, color=SOFT)
    return sketch


def _framed(board: Board, caption: str = "", marked: tuple[Square, ...] = ()) -> Sketch:
    side = max(22, min(40, 260 // max(board.rows, board.cols)))
    squares = grid(board, side)
    for row, col in (square for square in board.moves if square not in board.cells):
        centre = ((col + 0.5) * side, (row + 0.5) * side)
        if not board.axes:
            squares.text(centre, str(board.moves[row, col]), 11, SOFT)
        elif (row, col) in marked:
            squares.shape(centre, (9, 9), shape="circle", fillcolor=GREEN, penwidth=0)
    edge = 24 if board.axes else 10
    width = max(squares.width + edge + 10, text_size(caption, 12)[0] + 12)
    sketch = Sketch(width, squares.height + edge + (28 if caption else 10))
    left = (width - squares.width + edge - 10) / 2
    sketch.paste(squares, left, edge)
    for row, name in enumerate(board.axis(0)):
        sketch.text((left - 11, edge + (row + 0.5) * side), name, 11, SOFT)
    for col, name in enumerate(board.axis(1)):
        sketch.text((left + (col + 0.5) * side, edge - 11), name, 11, SOFT)
    if caption:
        sketch.text((left + squares.width / 2, sketch.height - 14), caption, 12, SOFT)
    return sketch


def go_status(game: Go, state: GoState) -> str:
    if not game.is_terminal(state):
        side = "Black (MAX)" if state.mover == MAX else "White (MIN)"
        return f"{side} to move" + ", after a pass" * state.passes
    lead = game.score(state)
    return f"{'Black' if lead > 0 else 'White'} wins by {number(abs(lead))}" if lead else "A draw"


def status(game: Game, state: State) -> str:
    if isinstance(game, Go):
        return go_status(game, state)
    if game.is_terminal(state):
        if has_vectors(game):
            return f"Over: {brief(utilities(game, state))}"
        return f"Over: {number(game.utility(state, MAX))} for MAX"
    player = game.to_move(state)
    if isinstance(state, ChessState):
        return f"{'White' if player == MAX else 'Black'} ({name_of(player)}) to move"
    return f"{SYMBOL[player]} {name_of(player, players_of(game))} to move"


def draw_state(game: Game | None, state: State, moves: bool = False) -> Figure:
    caption = status(game, state) if game is not None else ""
    board = board_of(state)
    if board:
        legal = options(game, state)[1] if game and moves and not game.is_terminal(state) else []
        marked = tuple(square for square, move in board.moves.items() if move in legal)
        dots = f" Dots mark the {len(marked)} legal moves." if marked else ""
        return Figure(
            _framed(board, caption, marked), f"{board.describe()} {caption}{dots}".strip()
        )
    text = state_text(game, state)
    width, height = text_size(text, 15)
    sketch = Sketch(max(width + 30, 130), height + 48)
    sketch.text((sketch.width / 2, 12 + height / 2), monospaced(text), 15, fontname="Courier")
    sketch.text((sketch.width / 2, sketch.height - 14), caption, 12, SOFT)
    return Figure(sketch, f"{text}\n{caption}")


def monospaced(text: str) -> str:
    """Lines of one length with spaces that do not collapse, so that columns stay in line."""
    lines = text.split("\n")
    return "\n".join(line.ljust(max(map(len, lines))) for line in lines).replace(" ", "\xa0")


def heat_map(values: Mapping[Square, float], state: State = None) -> Figure:
    """A number on each `(row, col)`, darker where it is larger, over `state`'s board if given."""
    if not values:
        raise ValueError("heat_map needs at least one (row, col): number pair.")
    least, most = min(values.values()), max(values.values())
    cells = {}
    for square, value in values.items():
        heat = (value - least) / ((most - least) or 1)
        fill = "#" + "".join(
            f"{round(a + (b - a) * heat):02x}" for a, b in ((240, 96), (246, 165), (255, 235))
        )
        cells[square] = Cell(f"{brief(value):^3}", number(value), INK, fill)
    board = Board(1 + max(row for row, _ in values), 1 + max(col for _, col in values), cells)
    if under := board_of(state):
        board = replace(under, cells=under.cells | cells)
    return Figure(_framed(board), board.describe())
