"""Searches for any number of players. A value is a tuple, with one number for each."""

from math import inf

from adversarial.game import Evaluate, Game, GameError, Move, State, null, turn


def maxn(
    game: Game, state: State, depth: float = inf, evaluate: Evaluate = null
) -> tuple[tuple[float, ...], Move]:
    """What everyone gets if each does what is best for themselves, and the first best move."""
    players = range(getattr(game, "players", 2))
    if game.is_terminal(state):
        return tuple(game.utility(state, p) for p in players), None
    if depth <= 0:
        return tuple(evaluate(state, p) for p in players), None
    player, moves = turn(game, state, len(players))
    best: tuple[float, ...] = ()
    best_move = None
    for move in moves:
        vector, _ = maxn(game, game.result(state, move), depth - 1, evaluate)
        if not best or vector[player] > best[player]:
            best, best_move = vector, move
    return best, best_move


def pruned_maxn(
    game: Game,
    state: State,
    total: float,
    depth: float = inf,
    evaluate: Evaluate = null,
    parent: int | None = None,
    parent_has: float = 0,
) -> tuple[tuple[float, ...], Move]:
    """As `maxn`, where no score is below 0 and the scores never add up to more than `total`."""
    if game.is_terminal(state) or depth <= 0:
        vector, _ = maxn(game, state, 0, evaluate)
        if min(vector) < 0 or sum(vector) > total + 1e-9:
            raise GameError(
                f"{state!r} scores {vector}, but pruning needs every score to be at least 0 and "
                f"their sum at most total={total}. Correct the total, or use maxn."
            )
        return vector, None
    player, moves = turn(game, state, getattr(game, "players", 2))
    best: tuple[float, ...] = ()
    best_move = None
    for move in moves:
        child = game.result(state, move)
        # Until a first move has been searched, this player has nothing in hand.
        mine = best[player] if best else 0
        vector, _ = pruned_maxn(game, child, total, depth - 1, evaluate, player, mine)
        if not best or vector[player] > best[player]:
            best, best_move = vector, move
        if best[player] >= total:
            break  # Immediate pruning: there is no more to be had.
        if player != parent and total - best[player] <= parent_has:
            break  # Shallow pruning: what is left cannot tempt the parent.
    return best, best_move


def paranoid(
    game: Game, state: State, depth: float = inf, evaluate: Evaluate = null
) -> tuple[float, Move]:
    """What the player to move can be sure of if all the others gang up, and the first best move."""
    me = 0 if game.is_terminal(state) else game.to_move(state)

    def search(state: State, depth: float, alpha: float, beta: float) -> tuple[float, Move]:
        if game.is_terminal(state):
            return game.utility(state, me), None
        if depth <= 0:
            return evaluate(state, me), None
        player, moves = turn(game, state, getattr(game, "players", 2))
        best, best_move = -inf if player == me else inf, moves[0]
        for move in moves:
            value, _ = search(game.result(state, move), depth - 1, alpha, beta)
            if (value > best) if player == me else (value < best):
                best, best_move = value, move
            alpha, beta = (max(alpha, best), beta) if player == me else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best, best_move

    return search(state, depth, -inf, inf)
