"""Searches that stop early and estimate. Estimates must lie within the utility's bounds."""

from math import inf

from adversarial.game import MAX, Cutoff, Evaluate, Game, Move, State, null, turn


def h_minimax(
    game: Game, state: State, depth: int, evaluate: Evaluate = null
) -> tuple[float, Move]:
    """Minimax to `depth` plies, with `evaluate(state, MAX)` standing in for what lies beyond."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    if depth <= 0:
        return evaluate(state, MAX), None
    player, moves = turn(game, state)
    values = []
    for move in moves:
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
    """Alpha-beta that estimates wherever `cutoff(state, depth left)` says to stop."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    if cutoff(state, depth):
        return evaluate(state, MAX), None
    player, moves = turn(game, state)
    best, best_move = -inf if player == MAX else inf, moves[0]
    for move in moves:
        child = game.result(state, move)
        value, _ = h_alphabeta(game, child, depth - 1, evaluate, alpha, beta, cutoff)
        if (value > best) if player == MAX else (value < best):
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if player == MAX else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_move


def beam_search(
    game: Game, state: State, depth: int, evaluate: Evaluate, width: int = 2
) -> tuple[float, Move]:
    """As `h_minimax`, but only the `width` moves that look best at each node are followed."""
    if game.is_terminal(state) or depth <= 0:
        return h_minimax(game, state, 0, evaluate)
    if width < 1:
        raise ValueError(f"A beam's width is at least 1, not {width!r}.")

    def first_look(move: Move) -> float:
        child = game.result(state, move)
        return game.utility(child, MAX) if game.is_terminal(child) else evaluate(child, MAX)

    player, moves = turn(game, state)
    moves = sorted(moves, key=first_look, reverse=player == MAX)[:width]
    values = []
    for move in moves:
        value, _ = beam_search(game, game.result(state, move), depth - 1, evaluate, width)
        values.append(value)
    best = max(values) if player == MAX else min(values)
    return best, moves[values.index(best)]
