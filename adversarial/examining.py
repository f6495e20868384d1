"""Trying a game against the definition, one state at a time.

A search assumes that a game keeps the rules in `adversarial.game`. When a game breaks one, the
search may give a wrong answer and no error. So the tools call `examine` before they show a state.
"""

from typing import Any

from adversarial.game import (
    CHANCE,
    Game,
    GameError,
    Move,
    State,
    illegal,
    options,
    players_of,
    require_hashable,
)
from adversarial.picture import Picture, PictureError
from adversarial.plumbing.numbers import is_number

__all__ = ["examine"]


def examine(game: Game, state: State) -> None:
    """Raise `GameError` if any of the six parts of the game misbehaves in `state`."""
    require_hashable(state, "state")
    before = _contents(state)
    is_over = game.is_terminal(state)
    if is_over is None:
        raise GameError(f"is_terminal({state!r}) gave None. Make it return True or False.")
    if is_over:
        _examine_utilities(game, state)
    else:
        _examine_moves(game, state, before)


def _examine_utilities(game: Game, state: State) -> None:
    for player in range(players_of(game)):
        utility = game.utility(state, player)
        if not is_number(utility):
            raise GameError(
                f"utility({state!r}, {player}) gave {utility!r}. It must return a number for "
                "every finished game, a draw included."
            )


def _examine_moves(game: Game, state: State, before: str) -> None:
    """Play each move. It must give a new state, and `state` must still hold what it did before."""
    _, moves = options(game, state)
    for move in moves:
        require_hashable(move, "move")
        child = game.result(state, move)
        if _contents(state) != before:
            raise GameError(
                f"Playing {move!r} changed the state that was passed in, from {before} to "
                f"{_contents(state)}. A search returns to that state to try other moves, so "
                "result must build a new state and leave the old one alone."
            )
        if child is None:
            raise GameError(f"result({state!r}, {move!r}) gave None. Is a `return` missing?")


def _contents(state: State) -> str:
    """Write out what a state holds. An object's own `repr` may show only its address."""
    attributes = getattr(state, "__dict__", None)
    return repr(attributes) if attributes else repr(state)


def legal_moves(game: Game, state: State) -> list[Move]:
    """Return the moves or the outcomes of chance in `state`. A finished game has none."""
    if game.is_terminal(state):
        return []
    _, moves = options(game, state)
    return moves


def examined_picture(game: Any, state: State) -> Picture:
    """Return a copy of `game.picture(state)`, or raise `PictureError` if it is wrong."""
    picture = game.picture(state)
    called = f"{type(game).__name__}.picture({state!r:.200})"
    if picture is None:
        raise PictureError(f"{called} gave None. Is a `return` missing?")
    if not isinstance(picture, Picture):
        raise PictureError(
            f"{called} gave {picture!r:.80}. It must return a SquareGrid, a HexGrid or a Graph "
            "from adversarial.picture. To show a state as text, write show(state)."
        )
    moves = legal_moves(game, state)
    # `actions` means nothing after the end or at a chance node, so a picture may list anything.
    player_chooses = bool(moves) and game.to_move(state) != CHANCE
    for clicks in picture.moves:
        require_hashable(clicks.move, "move")
        if player_chooses and clicks.move not in moves:
            error = illegal(game, state, clicks.move)
            raise PictureError(f"{called} offers a move that the rules refuse. {error}")
    return picture.with_only(moves)
