"""Alpha-beta: minimax's answer, without the moves that cannot change it."""

from math import inf

from adversarial.game import MAX, Game, Move, State, turn


def alphabeta(
    game: Game, state: State, alpha: float = -inf, beta: float = inf
) -> tuple[float, Move]:
    """The value of `state` for MAX, and the first best move."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    player, moves = turn(game, state)
    best = -inf if player == MAX else inf
    best_move = moves[0]
    for move in moves:
        child = game.result(state, move)
        value, _ = alphabeta(game, child, alpha, beta)
        if player == MAX:
            if value > best:
                best, best_move = value, move
            if value > alpha:
                alpha = value
        else:
            if value < best:
                best, best_move = value, move
            if value < beta:
                beta = value
        if alpha >= beta:
            break
    return best, best_move
