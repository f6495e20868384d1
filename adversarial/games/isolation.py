"""Isolation: every square that a piece has stood on is closed, and who cannot move loses."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from adversarial.game import CHANCE, MAX, MOST_PLAYERS, GameError, illegal, unfinished

__all__ = ["STEPS", "Isolation", "Square"]

Square = tuple[int, int]
Rules = tuple[int, int, str]  # Rows, columns and the piece.

LONGEST_SIDE = 26
STEPS = {
    "queen": [(r, c) for r, c in product((-1, 0, 1), repeat=2) if r or c],
    "knight": [(r, c) for r, c in product((-2, -1, 1, 2), repeat=2) if abs(r) != abs(c)],
}


@cache
def routes_for(rules: Rules) -> dict[Square | None, dict[Square, int]]:
    """For each origin, every target with the squares that must be free to get there."""
    rows, cols, piece = rules
    bit = {(r, c): 1 << (r * cols + c) for r in range(rows) for c in range(cols)}
    routes: dict[Square | None, dict[Square, int]] = {None: bit}
    for origin in bit:
        targets = {}
        for down, right in STEPS[piece]:
            square, needed = (origin[0] + down, origin[1] + right), 0
            while square in bit:
                needed |= bit[square]
                targets[square] = needed
                if piece == "knight":
                    break
                square = (square[0] + down, square[1] + right)
        routes[origin] = dict(sorted(targets.items()))
    return routes


_routes = routes_for


class IsolationState(NamedTuple):
    """A position. Read it through its methods: its fields are not public."""

    blocked: int  # One bit a square, row by row, set once a piece has landed there.
    squares: tuple[Square | None, ...]  # Where each player stands; None before placement.
    mover: int
    rules: Rules  # So that a state can be drawn and evaluated without its game.
    aim: Square | None = None  # Where the mover of a sloppy game is heading, if chance is next.

    def size(self) -> tuple[int, int]:
        """The board's rows and columns."""
        return self.rules[:2]

    def to_move(self) -> int:
        return CHANCE if self.aim else self.mover

    def players(self) -> int:
        return len(self.squares)

    def location(self, player: int) -> Square | None:
        """Where `player` stands, or None before their first move."""
        return self.squares[player]

    def moves(self, player: int) -> list[Square]:
        """Where `player` could go if it were their turn, row by row."""
        if player < 0:
            raise GameError(f"There is no player {player}. Is this heuristic for two players only?")
        return self.moves_from(self.squares[player])

    def moves_from(self, square: Square | None) -> list[Square]:
        """Where a piece on `square` could go."""
        blocked, routes = self.blocked, routes_for(self.rules)[square]
        return [target for target, needed in routes.items() if not needed & blocked]

    def free_squares(self) -> list[Square]:
        """The squares that nobody has stood on, row by row."""
        return self.moves_from(None)


class Isolation:
    """Queen or knight Isolation on `rows` by `cols` squares. A move is `(row, col)`, from 0.

    `start` holds one square a player. Without it, each first move is to any free square.
    With more than two `players`, one who cannot move is out. The last one left gets 1, and the
    others 0. A queen lands one square long with probability `slip`, and one short likewise.
    """

    def __init__(
        self,
        rows: int,
        cols: int,
        piece: str = "queen",
        start: Sequence[Square] | None = None,
        players: int = 2,
        slip: float = 0.0,
    ) -> None:
        if not all(isinstance(side, int) and 1 <= side <= LONGEST_SIDE for side in (rows, cols)):
            raise GameError(
                f"rows and cols are whole numbers from 1 to {LONGEST_SIDE}, not {rows!r}, {cols!r}."
            )
        if piece not in ("queen", "knight"):
            raise GameError(f"piece is 'queen' or 'knight', not {piece!r}.")
        if not isinstance(players, int) or not 2 <= players <= MOST_PLAYERS:
            raise GameError(f"players is a whole number from 2 to {MOST_PLAYERS}, not {players!r}.")
        if not (hasattr(slip, "real") and 0 <= slip <= 0.5):
            raise GameError(f"slip is a probability from 0 to 0.5, not {slip!r}.")
        if slip and piece != "queen":
            raise GameError("Only a queen can slip: a knight does not slide.")
        self.rows, self.cols, self.piece = rows, cols, piece
        self.players, self.slip = players, slip
        self.utility_range = (-1, 1) if players == 2 else (0, 1)
        self._plain = players == 2 and not slip
        self._routes = routes_for((rows, cols, piece))
        self._bit = self._routes[None]
        squares = (None,) * players if start is None else self._starting_squares(start)
        blocked = sum(self._bit[square] for square in squares if square)
        self.initial = IsolationState(blocked, squares, MAX, (rows, cols, piece))
        self.initial = self._pass_on(self.initial, players - 1)

    def _starting_squares(self, start: Sequence[Square]) -> tuple[Square, ...]:
        try:
            squares = tuple((row, col) for row, col in start)
        except (TypeError, ValueError):
            squares = ()
        if not len(squares) == len({*squares} & {*self._bit}) == self.players:
            raise GameError(
                f"start must be {self.players} different (row, col) squares between (0, 0) and "
                f"{(self.rows - 1, self.cols - 1)}, not {start!r}."
            )
        return squares

    def to_move(self, state: IsolationState) -> int:
        return CHANCE if state.aim else state.mover

    def actions(self, state: IsolationState) -> list[Square]:
        if state.aim:
            return [square for square, _ in self.chances(state)]
        return state.moves_from(state.squares[state.mover])

    def chances(self, state: IsolationState) -> list[tuple[Square, float]]:
        """Where the piece may land, the target first. A slip must itself be a legal move."""
        origin, aim = state.squares[state.mover], state.aim
        if not (origin and aim):
            raise GameError("That state is not a chance node. Ask to_move(state) first.")
        down, right = ((a > b) - (a < b) for a, b in zip(aim, origin, strict=True))
        near = [(aim[0] - down, aim[1] - right), (aim[0] + down, aim[1] + right)]
        slips = [(square, self.slip) for square in near if square in state.moves_from(origin)]
        return [pair for pair in [(aim, 1 - self.slip * len(slips)), *slips] if pair[1]]

    def result(self, state: IsolationState, move: Square) -> IsolationState:
        blocked, squares, mover, rules, aim = state
        try:
            needed = self._routes[squares[mover]][move]
        except (KeyError, TypeError):
            why = f"it is not a (row, col) on the board that the {self.piece} can reach"
            raise illegal(self, state, move, why) from None
        if needed & blocked:
            raise illegal(self, state, move, "that square, or one on the way, is not free")
        blocked |= self._bit[move]
        if self._plain:
            squares = (squares[0], move) if mover else (move, squares[1])
            return IsolationState(blocked, squares, 1 - mover, rules)
        if aim and move not in self.actions(state):
            raise illegal(self, state, move, "the piece cannot land there")
        if self.slip and squares[mover] and not aim:
            return state._replace(aim=move)
        squares = (*squares[:mover], move, *squares[mover + 1 :])
        return self._pass_on(IsolationState(blocked, squares, mover, rules), mover)

    def _pass_on(self, state: IsolationState, moved: int) -> IsolationState:
        """Give the turn to the next of the other players who can move."""
        others = [(moved + step) % self.players for step in range(1, self.players)]
        return state._replace(mover=next(filter(state.moves, others), others[0]))

    def is_terminal(self, state: IsolationState) -> bool:
        blocked, squares, mover, _, _ = state
        for needed in self._routes[squares[mover]].values():  # noqa: SIM110 - all() is slower
            if not needed & blocked:
                return False
        return True

    def utility(self, state: IsolationState, player: int) -> int:
        if not self.is_terminal(state):
            raise unfinished()
        # In a finished game the mover is stuck, and is the player after the winner.
        return 1 if (player + 1) % self.players == state.mover else self.utility_range[0]

    def tell(self, state: IsolationState, square: Square) -> str:
        """What chance did, in words."""
        return "It lands there." if square == state.aim else f"It slips, and lands on {square}!"

    def __repr__(self) -> str:
        start = f", start={list(self.initial.squares)}" if self.initial.blocked else ""
        more = f", players={self.players}" * (self.players > 2) + f", slip={self.slip}" * bool(
            self.slip
        )
        return f"Isolation({self.rows}, {self.cols}, piece={self.piece!r}{start}{more})"
