"""Depth-limited search: stop before the end of the game, and estimate (chapter 7).

Most games are too large to search to the end. These searches stop after `depth` plies. There they
call `evaluate(state, MAX)`, which guesses what the position is worth to MAX.

An estimate must lie within the bounds of the utility, or a guess could look better than a real win.
Each search tests for the end of the game first, so that a finished game is never estimated.
"""

from math import inf

from adversarial.game import MAX, Cutoff, Evaluate, Game, Move, State, null, turn
from adversarial.search import guard


def h_minimax(
    game: Game, state: State, depth: int, evaluate: Evaluate = null
) -> tuple[float, Move]:
    """Search as `minimax` does, but only `depth` plies deep. There, use `evaluate`."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    if depth <= 0:  # New: stop here, and estimate.
        return evaluate(state, MAX), None

    player, moves = turn(game, state)
    values = []
    for move in moves:
        # Changed: each move uses up one ply of the depth.
        value, _ = h_minimax(game, game.result(state, move), depth - 1, evaluate)
        values.append(value)

    best = max(values) if player == MAX else min(values)
    return best, moves[values.index(best)]


def h_alphabeta(
    game: Game,
    state: State,
    depth: int,
    evaluate: Evaluate = null,
    alpha: float = -inf,
    beta: float = inf,
    cutoff: Cutoff = lambda state, depth: depth <= 0,
) -> tuple[float, Move]:
    """Search as `alphabeta` does, but use `evaluate` wherever `cutoff(state, depth)` is true."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    if cutoff(state, depth):  # New: stop here, and estimate.
        return evaluate(state, MAX), None

    player, moves = turn(game, state)
    best = -inf if player == MAX else inf
    best_move = moves[0]
    for move in moves:
        child = game.result(state, move)
        # Changed: each move uses up one ply of the depth.
        value, _ = h_alphabeta(game, child, depth - 1, evaluate, alpha, beta, cutoff)
        if player == MAX:
            if value > best:
                best, best_move = value, move
            alpha = max(alpha, value)
        else:
            if value < best:
                best, best_move = value, move
            beta = min(beta, value)
        if alpha >= beta:
            break  # The alpha or beta cut.
    return best, best_move


def beam_search(
    game: Game, state: State, depth: int, evaluate: Evaluate, width: int = 2
) -> tuple[float, Move]:
    """Search as `h_minimax` does, but follow only the `width` moves that look best at each node."""
    if game.is_terminal(state) or depth <= 0:
        return h_minimax(game, state, 0, evaluate)  # The utility, or else the estimate.
    guard.require_width(width)

    def first_look(move: Move) -> float:
        child = game.result(state, move)
        if game.is_terminal(child):
            return game.utility(child, MAX)
        return evaluate(child, MAX)

    player, moves = turn(game, state)
    # New: put the mover's best-looking moves first, and drop the rest.
    # Nothing proves that this cut is safe. It may drop the best move.
    moves = sorted(moves, key=first_look, reverse=(player == MAX))
    moves = moves[:width]

    values = []
    for move in moves:
        value, _ = beam_search(game, game.result(state, move), depth - 1, evaluate, width)
        values.append(value)

    best = max(values) if player == MAX else min(values)
    return best, moves[values.index(best)]
