"""Quiescence search: play out the noisy moves before trusting an estimate."""

from math import inf

from adversarial.game import MAX, Evaluate, NoisyGame, State, turn


def quiescence(
    game: NoisyGame, state: State, evaluate: Evaluate, alpha: float = -inf, beta: float = inf
) -> float:
    """MAX's value if each player in turn may either stop or make a noisy move."""
    if game.is_terminal(state):
        return game.utility(state, MAX)
    player, moves = turn(game, state)
    if game.in_check(state):
        best = -inf if player == MAX else inf  # Stopping is not allowed: try every reply.
    else:
        best = evaluate(state, MAX)  # Stand pat.
        moves = list(game.noisy_moves(state))
    for move in moves:
        alpha, beta = (max(alpha, best), beta) if player == MAX else (alpha, min(beta, best))
        if alpha >= beta:
            break
        value = quiescence(game, game.result(state, move), evaluate, alpha, beta)
        best = max(best, value) if player == MAX else min(best, value)
    return best
