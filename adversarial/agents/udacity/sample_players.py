"""What `import sample_players` gives to an agent's file that has no such module beside it.

Each score is infinite at the end of the game, as `Board.utility` is.
"""

import random
from collections.abc import Callable
from typing import Any

from adversarial.agents.udacity.board import NO_MOVE, Board


def null_score(game: Board, player: Any) -> float:
    """Score every unfinished game as 0."""
    return game.utility(player)


def open_move_score(game: Board, player: Any) -> float:
    """Count the player's moves."""
    result = game.utility(player)
    if result != 0:
        return result
    return float(len(game.get_legal_moves(player)))


def improved_score(game: Board, player: Any) -> float:
    """Count the player's moves, less the opponent's."""
    return open_move_score(game, player) - len(game.get_legal_moves(game.get_opponent(player)))


def center_score(game: Board, player: Any) -> float:
    """Return the squared distance from the centre, so that the edge scores best.

    As in the original, the centre is taken to be half a square below and right of the true one.
    """
    result = game.utility(player)
    if result != 0:
        return result
    location = game.get_player_location(player)
    if location is None:
        return 0.0
    row, col = location
    return (row - game.height / 2) ** 2 + (col - game.width / 2) ** 2


class RandomPlayer:
    """A player that picks among the legal moves with equal chances."""

    def get_move(self, game: Board, *rest: Any) -> tuple[int, int]:
        moves = game.get_legal_moves()
        return random.choice(moves) if moves else NO_MOVE


class GreedyPlayer:
    """A player that makes the move after which its own score is highest."""

    def __init__(self, score_fn: Callable[[Board, Any], float] = open_move_score) -> None:
        self.score = score_fn

    def get_move(self, game: Board, *rest: Any) -> tuple[int, int]:
        def score_after(move: tuple[int, int]) -> float:
            return self.score(game.forecast_move(move), self)

        return max(game.get_legal_moves(), key=score_after, default=NO_MOVE)


class HumanPlayer:
    """Files import this name. But nobody can type moves during a tournament."""

    def get_move(self, game: Board, *rest: Any) -> tuple[int, int]:
        raise RuntimeError("a HumanPlayer needs a keyboard, and a tournament gives it none")
