"""The usual ways to get max-n wrong. Most are a wrong idea of how much a player likes a vector."""

from collections.abc import Callable
from functools import partial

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


def likes_previous_players_number(vector: Vector, player: int) -> float:
    return vector[player - 1]


def everyone_minimises(vector: Vector, player: int) -> float:
    return -vector[player]


def others_minimise(vector: Vector, player: int) -> float:
    return vector[player] if player == 0 else -vector[player]


def likes_the_sum(vector: Vector, player: int) -> float:
    return sum(vector)


def likes_lead_over_the_rest(vector: Vector, player: int) -> float:
    others = sum(vector) - vector[player]
    return vector[player] - others


def likes_lead_over_the_best(vector: Vector, player: int) -> float:
    others = vector[:player] + vector[player + 1 :]
    return vector[player] - max(others)


def follows_one_move(game: Game, state: State, index: int) -> set[Vector]:
    """Give the vector at which play ends, if everyone makes the move at this index."""
    while not game.is_terminal(state):
        state = game.result(state, list(game.actions(state))[index])
    return possible_vectors(game, state)


def possible_vectors(
    game: Game, state: State, liking: Liking = likes_own_number, rotation: int | None = None
) -> set[Vector]:
    """Give every vector that max-n can return for `state`, with ties broken in any way.

    With `rotation`, the search takes only so many players to move in turn, from a tree's root.
    """
    if game.is_terminal(state):
        return {tuple(game.utility(state, player) for player in range(players_of(game)))}
    mover = game.to_move(state) if rotation is None else len(state) % rotation
    candidates: set[Vector] = set()
    worst_of_each_move = []
    for move in game.actions(state):
        vectors = possible_vectors(game, game.result(state, move), liking, rotation)
        candidates |= vectors
        worst_of_each_move.append(min(liking(vector, mover) for vector in vectors))
    # However the ties below are broken, the mover can get this much, and never takes less.
    guaranteed = max(worst_of_each_move)
    return {vector for vector in candidates if liking(vector, mover) >= guaranteed}


def _choosing_by(liking: Liking) -> Callable[[Game, State], set[Vector]]:
    return partial(possible_vectors, liking=liking)


OWN_NUMBER = "The mover looks only at their own number."

MAXN_FAULTS = [
    KnownFault(
        "first only",
        partial(follows_one_move, index=0),
        "It always takes the first move's vector. Is the `return` inside the loop?",
    ),
    KnownFault(
        "last only",
        partial(follows_one_move, index=-1),
        "It always takes the last move's vector. Is the best so far updated, and then returned?",
    ),
    KnownFault(
        "all for one",
        _choosing_by(plays_for_player_zero),
        "Everyone chooses by player 0's number. Does it compare whole tuples, or ask `to_move` "
        "only at the root? At each node, the mover looks only at their own number.",
    ),
    KnownFault(
        "two sides",
        _choosing_by(plays_against_player_zero),
        "Everyone but player 0 is minimising player 0's number. That is paranoid search. In "
        "max-n each player maximises their own.",
    ),
    KnownFault(
        "minimises",
        _choosing_by(player_one_minimises),
        "Player 1 takes the smallest. In max-n nobody minimises.",
    ),
    KnownFault(
        "wrong player",
        _choosing_by(likes_next_players_number),
        "It chooses by the next player's number. Ask `to_move` of the node, and not of its child.",
    ),
    KnownFault(
        "wrong player",
        _choosing_by(likes_previous_players_number),
        "It chooses by the number of the player before. Players and a tuple's places both count "
        "from 0. Ask `to_move` of the node, and not of its parent.",
    ),
    KnownFault(
        "minimises",
        _choosing_by(everyone_minimises),
        "Each player takes their own smallest number. Is the comparison the wrong way round?",
    ),
    KnownFault(
        "minimises",
        _choosing_by(others_minimise),
        "Everyone but player 0 takes their own smallest number. In max-n nobody minimises.",
    ),
    KnownFault(
        "two players",
        partial(possible_vectors, rotation=2),
        "Only players 0 and 1 take turns in it. Ask `game.to_move(state)` whose turn it is.",
    ),
    KnownFault("sum", _choosing_by(likes_the_sum), f"It compares the vectors' sums. {OWN_NUMBER}"),
    KnownFault(
        "lead",
        _choosing_by(likes_lead_over_the_rest),
        f"It takes the other players' numbers away from the mover's. {OWN_NUMBER}",
    ),
    KnownFault(
        "lead",
        _choosing_by(likes_lead_over_the_best),
        f"It compares the mover's lead over the best of the others. {OWN_NUMBER}",
    ),
]
