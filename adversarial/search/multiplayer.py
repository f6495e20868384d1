"""Searches for any number of players (chapter 10).

With three players, one player's loss need not be another's gain. So one number cannot describe an
ending. In `maxn` a value is a vector, with a number for each player. The player to move chooses the
child where their own number is largest.

`pruned_maxn` makes the few cuts that are still safe. `paranoid` assumes that all the other players
are one opponent, and so it can make all of alpha-beta's cuts.

All three can play a game with dice. A chance node is worth the average of its outcomes, as chapter
11 explains. A roll uses up no depth, and no cut reaches across it.
"""

from math import inf

from adversarial.game import CHANCE, Evaluate, Game, Move, State, null, odds, players_of, turn
from adversarial.search import guard
from adversarial.search.chance import expected_vector


def maxn(
    game: Game, state: State, depth: float = inf, evaluate: Evaluate = null
) -> tuple[tuple[float, ...], Move]:
    """Return what everyone gets if each plays for themselves, and the first best move."""
    players = players_of(game)
    if game.is_terminal(state):
        return tuple(game.utility(state, each) for each in range(players)), None
    if game.to_move(state) == CHANCE:  # Only in a game with dice: see chapter 11.
        return expected_vector(game, state, maxn, depth, evaluate), None
    if depth <= 0:
        return tuple(evaluate(state, each) for each in range(players)), None

    player, moves = turn(game, state, players)
    best: tuple[float, ...] = ()  # It is empty until a move has been searched.
    best_move = None
    for move in moves:
        vector, _ = maxn(game, game.result(state, move), depth - 1, evaluate)
        # The mover compares only their own number, but the whole vector comes up.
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
    """Search as `maxn` does, in a game where no score is below 0 and their sum is at most `total`.

    `parent` is the player who has just moved. That player can already get `parent_has` elsewhere.
    """
    if not game.is_terminal(state) and game.to_move(state) == CHANCE:
        return expected_vector(game, state, pruned_maxn, total, depth, evaluate), None
    if game.is_terminal(state) or depth <= 0:
        vector, _ = maxn(game, state, 0, evaluate)  # The utilities, or else the estimates.
        guard.require_shares(state, vector, total)
        return vector, None

    player, moves = turn(game, state, players_of(game))
    best: tuple[float, ...] = ()
    best_move = None
    for move in moves:
        child = game.result(state, move)
        mine = best[player] if best else 0  # New: tell the child what this player has so far.
        vector, _ = pruned_maxn(game, child, total, depth - 1, evaluate, player, mine)
        if not best or vector[player] > best[player]:
            best, best_move = vector, move
        if best[player] >= total:
            break  # New: immediate pruning. Nobody can get more than the total.
        if player != parent and total - best[player] <= parent_has:
            break  # New: shallow pruning. What is left is too little for the parent.
    return best, best_move


def paranoid(
    game: Game, state: State, depth: float = inf, evaluate: Evaluate = null
) -> tuple[float, Move]:
    """Return what the player to move can get against all the others, and the first best move.

    This is `h_alphabeta`, with the player `me` as MAX, and everyone else as MIN.
    """
    me = guard.next_mover(game, state)

    def search(state: State, depth: float, alpha: float, beta: float) -> tuple[float, Move]:
        if game.is_terminal(state):
            return game.utility(state, me), None  # Changed: only my number matters.
        if game.to_move(state) == CHANCE:  # Only in a game with dice: see chapter 11.
            mean = 0.0
            for outcome, probability in odds(game, state):
                value, _ = search(game.result(state, outcome), depth, -inf, inf)
                mean += probability * value
            guard.require_average(state, mean)
            return mean, None
        if depth <= 0:
            return evaluate(state, me), None

        player, moves = turn(game, state, players_of(game))
        best = -inf if player == me else inf
        best_move = moves[0]
        for move in moves:
            value, _ = search(game.result(state, move), depth - 1, alpha, beta)
            if player == me:
                if value > best:
                    best, best_move = value, move
                alpha = max(alpha, value)
            else:  # Changed: every other player tries to make my number small.
                if value < best:
                    best, best_move = value, move
                beta = min(beta, value)
            if alpha >= beta:
                break  # The alpha or beta cut.
        return best, best_move

    return search(state, depth, -inf, inf)
