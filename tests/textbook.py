"""The textbook's searches, as two functions that call each other.

They assume that turns alternate, and that utilities are finite.
"""

from math import inf

from adversarial import MAX


def third_edition(game, state):
    """The two functions return values, and play for whoever moves at the root."""
    me = game.to_move(state)

    def max_value(s, alpha, beta):
        if game.is_terminal(s):
            return game.utility(s, me)
        v = -inf
        for a in game.actions(s):
            v = max(v, min_value(game.result(s, a), alpha, beta))
            if v >= beta:
                return v
            alpha = max(alpha, v)
        return v

    def min_value(s, alpha, beta):
        if game.is_terminal(s):
            return game.utility(s, me)
        v = +inf
        for a in game.actions(s):
            v = min(v, max_value(game.result(s, a), alpha, beta))
            if v <= alpha:
                return v
            beta = min(beta, v)
        return v

    best, move = -inf, None
    for a in game.actions(state):
        value = min_value(game.result(state, a), best, inf)
        if value > best:
            best, move = value, a
    return (best if me == MAX else -best), move


def fourth_edition(game, state, depth=inf, evaluate=None):
    """The two functions return a move too, which is set only inside the loop."""

    def max_value(s, depth, alpha, beta):
        if game.is_terminal(s):
            return game.utility(s, MAX), None
        if depth == 0:
            return evaluate(s, MAX), None
        v = -inf
        for a in game.actions(s):
            v2, _ = min_value(game.result(s, a), depth - 1, alpha, beta)
            if v2 > v:
                v, move = v2, a
                alpha = max(alpha, v)
            if v >= beta:
                return v, move
        return v, move

    def min_value(s, depth, alpha, beta):
        if game.is_terminal(s):
            return game.utility(s, MAX), None
        if depth == 0:
            return evaluate(s, MAX), None
        v = +inf
        for a in game.actions(s):
            v2, _ = max_value(game.result(s, a), depth - 1, alpha, beta)
            if v2 < v:
                v, move = v2, a
                beta = min(beta, v)
            if v <= alpha:
                return v, move
        return v, move

    first = max_value if game.to_move(state) == MAX else min_value
    return first(state, depth, -inf, inf)


def classic_negamax(game, state):
    """Scores a finished game for the player who would be next to move."""

    def negamax(s):
        if game.is_terminal(s):
            return game.utility(s, game.to_move(s)), None
        return max((-negamax(game.result(s, a))[0], a) for a in game.actions(s))

    value, move = negamax(state)
    return (value if game.to_move(state) == MAX else -value), move
