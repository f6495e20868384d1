"""Alpha-beta in each of the ways that books write it."""

from collections.abc import Mapping
from math import inf

from adversarial.game import MAX, Game, Move, Search, State

# (strict, hard): whether a cut needs strict inequality, and whether values are clamped.
CONVENTIONS = [(False, False), (False, True), (True, False), (True, True)]


def alphabeta_like(
    strict: bool = False,
    hard: bool = False,
    fault: str = "",
    orders: Mapping[State, list[Move]] | None = None,
) -> Search:
    """Alpha-beta in one convention, perhaps with a `fault` that makes it prune too little."""

    def search(
        game: Game, state: State, alpha: float = -inf, beta: float = inf
    ) -> tuple[float, Move]:
        if game.is_terminal(state):
            return game.utility(state, MAX), None
        up = game.to_move(state) == MAX
        moves = (orders or {}).get(state) or list(game.actions(state))
        best, best_move = -inf if up else inf, moves[0]
        for move in moves:
            window = (max(alpha, best), beta) if up else (alpha, min(beta, best))
            if fault == "parent only":
                window = (best, inf) if up else (-inf, best)
            if fault == "never cuts" or (fault == "root forgets" and state == ()):
                window = (-inf, inf)
            value, _ = search(game, game.result(state, move), *window)
            if value > best if up else value < best:
                best, best_move = value, move
            over = best > beta if up else best < alpha
            level = best == (beta if up else alpha) and not strict
            if (over or level) and fault != ("MAX never cuts" if up else "MIN never cuts"):
                break
        return (min(max(best, alpha), beta) if hard else best), best_move

    return search
