"""Null-window search: prove cheaply that each later move is no better than the first."""

from collections.abc import Sequence
from functools import partial
from math import inf, nextafter

from adversarial.game import MAX, Game, Move, State, turn
from adversarial.search.move_ordering import Ordering


def null_window_search(
    game: Game,
    state: State,
    orderings: Sequence[Ordering] = (),
    alpha: float = -inf,
    beta: float = inf,
    ply: int = 0,
) -> tuple[float, Move]:
    """As `ordered_alphabeta`, but a later move is searched in full only if it passes a test."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    player, moves = turn(game, state)
    for ordering in reversed(orderings):
        moves = ordering.sort(state, player, moves, ply)
    best, best_move = -inf if player == MAX else inf, moves[0]
    for move in moves:
        child = game.result(state, move)
        search = partial(null_window_search, game, child, orderings, ply=ply + 1)
        if move == moves[0] or game.is_terminal(child):
            value, _ = search(alpha, beta)
        elif player == MAX:
            value, _ = search(alpha, nextafter(alpha, inf))  # Is it better than alpha?
            if alpha < value < beta:
                value, _ = search(value, beta)  # It is. By how much?
        else:
            value, _ = search(nextafter(beta, -inf), beta)
            if alpha < value < beta:
                value, _ = search(alpha, value)
        if (value > best) if player == MAX else (value < best):
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if player == MAX else (alpha, min(beta, best))
        if alpha >= beta:
            for ordering in orderings:
                ordering.cut(player, move, ply)
            break
    return best, best_move
