"""A map of who wins from each pair of starting squares."""

from itertools import product

from adversarial.drawing import Figure
from adversarial.drawing.boards import Board, Cell, Square, _framed
from adversarial.drawing.theme import COLOR, PAPER, SYMBOL, TINT
from adversarial.game import MAX, MIN, Game, GameError, after, name_of
from adversarial.plumbing.html import tag
from adversarial.widgets._panel import Panel, button, say, still_of
from adversarial.widgets._play import grid_of

MOST_NODES = 100_000_000


def winner_map(game: Game) -> Panel:
    """Click where ▲ starts in Isolation. Each other square shows who wins if ▼ starts there."""
    return Panel(Winners(game))


class Winners:
    def __init__(self, game: Game) -> None:
        from adversarial.fast import Solver

        self.game, self.solver = game, Solver(game)
        if any(game.initial.squares) or len(game.initial.free_squares()) < 2:
            raise GameError("winner_map needs two squares or more, and a game with no `start`.")
        self.maps: dict[Square, dict[Square, int]] = {}
        self.act("start", "0 0")

    def _winner(self, first: Square, second: Square, last_node: int) -> int:
        from adversarial.fast import opening_book

        state, book = after(self.game, first, second), opening_book()
        if state in book:
            return MAX if book[state] else MIN
        return MAX if self.solver.solve(state, nodes=last_node - self.solver.nodes)[0] > 0 else MIN

    def act(self, action: str, value: str) -> None:
        row, col = map(int, value.split())
        if (first := (row, col)) not in self.maps:
            others = after(self.game, first).free_squares()
            last_node = self.solver.nodes + MOST_NODES
            self.maps[first] = {at: self._winner(first, at, last_node) for at in others}
        self.first, winners = first, list(self.maps[first].values())
        self.message = (
            f"▲ starts on {first}. Each other square shows who wins if ▼ starts there: "
            f"▲ from {winners.count(MAX)}, and ▼ from {winners.count(MIN)}."
        )

    def _board(self) -> Board:
        cells = {
            square: Cell(SYMBOL[player], f"{name_of(player)} wins", COLOR[player], TINT[player])
            for square, player in self.maps[self.first].items()
        }
        cells[self.first] = Cell("★", "MAX's start", PAPER, COLOR[MAX])
        rows, cols = self.game.initial.size()
        return Board(rows, cols, cells)

    def html(self) -> str:
        board = self._board()
        squares = {
            (row, col): button(
                (cell := board.cells[row, col]).text,
                "start",
                f"{row} {col}",
                tabindex=0,
                style=f"color:{cell.color};background:{cell.fill}",
                aria_label=f"{(row, col)}: {cell.name}",
            )
            for row, col in product(range(board.rows), range(board.cols))
        }
        return tag("div", grid_of(board, squares.__getitem__)) + say(self.message)

    def still(self) -> dict[str, str]:
        board = self._board()
        figure = Figure(_framed(board, "Who wins, if ▲ starts on ★ and ▼ here"), board.describe())
        return still_of(figure, "A map of winners.")
