"""What `import isolation` gives to an agent's file."""

import sys
from typing import Any

from adversarial.agents.udacity.board import NO_MOVE, TIME_LIMIT_MILLIS, Board

isolation = sys.modules[__name__]  # The project has a package, with a module of the same name.
__all__ = ["TIME_LIMIT_MILLIS", "Board", "game_as_text", "isolation"]


def game_as_text(
    winner: Any, move_history: list[Any], termination: str = "", board: Board | None = None
) -> str:
    """Write each position of a game. The older generation lists its moves two by two."""
    board = Board(1, 2) if board is None else board.copy()
    moves: list[Any] = []
    for entry in move_history:
        is_one_move = isinstance(entry[0], int)
        moves += [tuple(entry)] if is_one_move else entry
    parts = []
    for move in moves:
        if move not in (None, NO_MOVE):
            board.apply_move(move)
            parts += [str(move), board.print_board()]
    return "\n".join([*parts, termination, f"Winner: {winner}"])
