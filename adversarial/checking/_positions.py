"""Positions of real games as cases."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from adversarial.game import Game, Move, State, after, options
from adversarial.games import Isolation, Nim, TicTacToe

# A position with more moves than this still to come is not shrunk. The reader would have to
# follow a long list of moves, and not a short one.
MOST_MOVES_LEFT = 16


@dataclass
class Position:
    """A case that is the position of `game` after `moves`."""

    game: Game
    moves: tuple[Move, ...] = ()

    def start(self) -> tuple[Any, State]:
        """Give the game and the state."""
        return self.game, self._state

    @cached_property
    def _state(self) -> State:
        return after(self.game, *self.moves)

    def __str__(self) -> str:
        if not self.moves:
            return f"`{self.game!r}`"
        return f"`{self.game!r}` after {', '.join(map(str, self.moves))}"

    def size(self) -> tuple[float, ...]:
        """Count a later position as a smaller one, because less of the game is left."""
        return (-len(self.moves),)

    def smaller(self) -> Iterator["Position"]:
        """Give the unfinished positions that are one move later, if the end is near."""
        game, state = self.start()
        if not _ends_soon(game, state):
            return
        for move in game.actions(state):
            if not game.is_terminal(game.result(state, move)):
                yield Position(game, (*self.moves, move))


def _ends_soon(game: Game, state: State) -> bool:
    """Tell whether the game is nearly over, by playing the first move again and again."""
    for _ in range(MOST_MOVES_LEFT):
        if game.is_terminal(state):
            return True
        _, moves = options(game, state)
        state = game.result(state, moves[0])
    return game.is_terminal(state)


class MyTicTacToe(TicTacToe):
    """Tic-tac-toe that lists the empty squares even after a win, as the definition allows.

    It catches code that takes "there are no moves" to mean "the game is over".
    """

    def actions(self, state: State) -> list[int]:
        return [square for square, mark in enumerate(self.board(state)) if mark == "."]

    def __repr__(self) -> str:
        return "MyTicTacToe()"


def late_positions(amount: int) -> list[Position]:
    """Make unfinished positions of small board games, near enough to the end to search in full.

    The same amount gives the same positions.
    """
    rng = Random(amount)
    games_and_plies: list[tuple[Game, int]] = [
        (Nim(2, 3), 0),
        (TicTacToe(), 4),
        (MyTicTacToe(), 4),
        (Isolation(3, 3), 3),
        (Isolation(4, 4, "knight"), 4),
    ]
    positions: list[Position] = []
    while len(positions) < amount:
        # Each game gets an equal share of the positions.
        game, least_plies = games_and_plies[len(positions) * len(games_and_plies) // amount]
        plies = least_plies + rng.randrange(2)  # So that either player may be the one to move.
        state = game.initial
        moves: list[Move] = []
        while len(moves) < plies and not game.is_terminal(state):
            move = rng.choice(list(game.actions(state)))
            moves.append(move)
            state = game.result(state, move)
        if not game.is_terminal(state):
            positions.append(Position(game, tuple(moves)))
    return positions
