"""The usual ways to get max-n wrong. Each is a wrong idea of how much a player likes a vector."""

from collections.abc import Callable

from adversarial.checking import KnownFault
from adversarial.game import Game, State, players_of

Vector = tuple[float, ...]
Liking = Callable[[Vector, int], float]


def likes_own_number(vector: Vector, player: int) -> float:
    """This is the right rule."""
    return vector[player]


def plays_for_player_zero(vector: Vector, player: int) -> float:
    return vector[0]


def plays_against_player_zero(vector: Vector, player: int) -> float:
    return vector[0] if player == 0 else -vector[0]


def player_one_minimises(vector: Vector, player: int) -> float:
    return -vector[player] if player == 1 else vector[player]


def likes_next_players_number(vector: Vector, player: int) -> float:
    next_player = (player + 1) % len(vector)
    return vector[next_player]


def possible_vectors(game: Game, state: State, liking: Liking = likes_own_number) -> set[Vector]:
    """Give every vector that max-n can return for `state`, with ties broken in any way."""
    if game.is_terminal(state):
        return {tuple(game.utility(state, player) for player in range(players_of(game)))}
    mover = game.to_move(state)
    candidates: set[Vector] = set()
    worst_of_each_move = []
    for move in game.actions(state):
        vectors = possible_vectors(game, game.result(state, move), liking)
        candidates |= vectors
        worst_of_each_move.append(min(liking(vector, mover) for vector in vectors))
    # However the ties below are broken, the mover can get this much, and never takes less.
    guaranteed = max(worst_of_each_move)
    return {vector for vector in candidates if liking(vector, mover) >= guaranteed}


MAXN_FAULTS = [
    KnownFault(
        "all for one",
        plays_for_player_zero,
        "Everyone chooses by player 0's number. Does it compare whole tuples, or ask `to_move` "
        "only at the root? At each node, the mover looks only at their own number.",
    ),
    KnownFault(
        "two sides",
        plays_against_player_zero,
        "Everyone but player 0 is minimising player 0's number. That is paranoid search. In "
        "max-n each player maximises their own.",
    ),
    KnownFault(
        "minimises",
        player_one_minimises,
        "Player 1 takes the smallest. In max-n nobody minimises.",
    ),
    KnownFault(
        "wrong player",
        likes_next_players_number,
        "It chooses by the next player's number. Ask `to_move` of the node, and not of its child.",
    ),
]
