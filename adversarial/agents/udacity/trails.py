"""Isolation, with states that remember who closed each square.

The older board of Udacity's project shows that. Our own states do not hold it, as it makes no
difference to the game.
"""

from typing import Any

from adversarial.agents.udacity.layouts import index_of
from adversarial.game import MIN
from adversarial.games.isolation import Isolation, IsolationState, Square


class StateWithTrail(IsolationState):
    """A state that equals the plain one, so that a search's table treats the two alike."""

    second_trail: int  # As in `layouts.Flat`.


class WithTrails:
    """Plays as `game` does, and each of its states is a `StateWithTrail`."""

    def __init__(self, game: Isolation) -> None:
        self._game = game
        self.to_move = game.to_move
        self.actions = game.actions
        self.is_terminal = game.is_terminal
        self.utility = game.utility
        self.initial = _with_trail(game.initial, 0)

    def result(self, state: StateWithTrail, move: Square) -> StateWithTrail:
        return _with_trail(self._game.result(state, move), state.second_trail)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)  # Such as `utility_range`.


def _with_trail(state: IsolationState, trail_so_far: int) -> StateWithTrail:
    """Add the second player's square to its trail."""
    marked = StateWithTrail(*state)
    marked.second_trail = trail_so_far
    square = state.location(MIN)
    if square is not None:
        height, _ = state.size()
        marked.second_trail |= 1 << index_of(square, height)
    return marked
