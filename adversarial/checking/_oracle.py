"""The true value of a position, from a minimax that prunes nothing."""

from dataclasses import dataclass, field
from functools import lru_cache

from adversarial.game import MAX, Game, Move, State

GAMES_REMEMBERED = 256


def value_of(game: Game, state: State) -> float:
    """Give the value of `state` for MAX, in a game of two players with no chance."""
    return _value(game, state, _known_values(_SameGame(id(game), game)))


def best_moves(game: Game, state: State) -> list[Move]:
    """Give every move that is best for the player to move, in the order of `game.actions`."""
    best = value_of(game, state)
    moves = game.actions(state)
    return [move for move in moves if value_of(game, game.result(state, move)) == best]


def _value(game: Game, state: State, known: dict[State, float]) -> float:
    if state in known:
        return known[state]
    if game.is_terminal(state):
        value = game.utility(state, MAX)
    else:
        values = [_value(game, game.result(state, move), known) for move in game.actions(state)]
        value = max(values) if game.to_move(state) == MAX else min(values)
    known[state] = value
    return value


@dataclass(frozen=True)
class _SameGame:
    """A key for one game object. The game itself cannot be the key: it need not be hashable."""

    identity: int
    game: Game = field(compare=False)  # Holding it keeps its id from passing to another object.


@lru_cache(maxsize=GAMES_REMEMBERED)
def _known_values(game: _SameGame) -> dict[State, float]:
    return {}
