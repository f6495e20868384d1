"""Alpha-beta in each of the ways that books write it. Work done by hand may follow any of them.

Books differ on two points. Most cut as soon as a value *equals* the bound, but a strict search cuts
only when it passes the bound. And a fail-soft search returns the best value that it found, while a
fail-hard search moves that value to the nearest point inside its window.
"""

from math import inf

from adversarial.game import MAX, Game, Move, Search, State


def alphabeta_like(*, strict: bool, fail_hard: bool) -> Search:
    """Make an alpha-beta search that follows one convention."""

    def search(
        game: Game, state: State, alpha: float = -inf, beta: float = inf
    ) -> tuple[float, Move]:
        if game.is_terminal(state):
            return game.utility(state, MAX), None
        maximizing = game.to_move(state) == MAX
        moves = list(game.actions(state))
        best = -inf if maximizing else inf
        best_move = moves[0]
        for move in moves:
            child = game.result(state, move)
            if maximizing:
                value, _ = search(game, child, max(alpha, best), beta)
                if value > best:
                    best, best_move = value, move
                must_cut = best > beta if strict else best >= beta
            else:
                value, _ = search(game, child, alpha, min(beta, best))
                if value < best:
                    best, best_move = value, move
                must_cut = best < alpha if strict else best <= alpha
            if must_cut:
                break
        if fail_hard:
            best = min(max(best, alpha), beta)
        return best, best_move

    return search
