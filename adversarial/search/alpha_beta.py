"""Alpha-beta: minimax's answer, without the moves that cannot change it (chapter 4).

Suppose that MAX's first move is worth 5. After MAX's second move, MIN finds a reply that is worth
2. So the second move is worth at most 2, and MAX will not play it. MIN's other replies cannot
change that, and we skip them. This is a cut-off, or a cut.

To find the cuts, each call is given a window, from alpha to beta. A value inside the window is
exact. A value at or below alpha means "at most this much". A value at or above beta means "at least
this much". The window at the root is infinite, so the root's value is exact.

Most other searches in this folder are this function with a few changes. Their comments mark those
lines as "New" or "Changed".
"""

from math import inf

from adversarial.game import MAX, Game, Move, State, turn


def alphabeta(
    game: Game, state: State, alpha: float = -inf, beta: float = inf
) -> tuple[float, Move]:
    """Return the value of `state` for MAX, and the first best move.

    MAX can already be sure of `alpha`, by a choice on the path to here.
    MIN can already hold MAX to `beta`, by a choice on that path.
    """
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
                alpha = value  # MAX can now be sure of this much.
        else:
            if value < best:
                best, best_move = value, move
            if value < beta:
                beta = value  # MIN can now hold MAX to this much.
        if alpha >= beta:
            # At MAX's node this is a beta cut: MIN will not let play come here.
            # At MIN's node it is an alpha cut: MAX will not let play come here.
            break
    return best, best_move
