"""Trying a game against the definition, one state at a time."""

from adversarial.game import Game, GameError, State, options, players_of, require_hashable
from adversarial.plumbing.numbers import is_number

__all__ = ["examine"]


def examine(game: Game, state: State) -> None:
    """Raise `GameError` if any part of the game misbehaves in `state`."""
    require_hashable(state, "state")
    before = _contents(state)
    over = game.is_terminal(state)
    if over is None:
        raise GameError(f"is_terminal({state!r}) gave None. Make it return True or False.")
    if over:
        for player in range(players_of(game)):
            utility = game.utility(state, player)
            if not is_number(utility):
                raise GameError(
                    f"utility({state!r}, {player}) gave {utility!r}. It must return a number for "
                    "every finished game, a draw included."
                )
        return
    for move in options(game, state)[1]:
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
    return repr(getattr(state, "__dict__", None) or state)
