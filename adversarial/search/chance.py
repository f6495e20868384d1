"""Searches through chance nodes. Depth counts the players' moves, and not the dice."""

from math import fsum, inf

from adversarial.game import (
    CHANCE,
    MAX,
    MIN,
    Evaluate,
    Game,
    GameError,
    Model,
    Move,
    State,
    null,
    odds,
    turn,
)


def expectiminimax(
    game: Game, state: State, depth: float = inf, evaluate: Evaluate = null
) -> tuple[float, Move]:
    """MAX's expected utility if both players do their best, and the first best move."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    if game.to_move(state) == CHANCE:
        mean = 0.0
        for outcome, probability in odds(game, state):
            value, _ = expectiminimax(game, game.result(state, outcome), depth, evaluate)
            mean += probability * value
        return mean, None
    if depth <= 0:
        return evaluate(state, MAX), None
    player, moves = turn(game, state)
    values = [expectiminimax(game, game.result(state, m), depth - 1, evaluate)[0] for m in moves]
    best = max(values) if player == MAX else min(values)
    return best, moves[values.index(best)]


def uniform(game: Game, state: State) -> list[tuple[Move, float]]:
    """A model of a player who picks any legal move with equal probability."""
    moves = list(game.actions(state))
    return [(move, 1 / len(moves)) for move in moves]


def expectimax(
    game: Game,
    state: State,
    depth: float = inf,
    evaluate: Evaluate = null,
    model: Model | None = None,
) -> tuple[float, Move]:
    """As `expectiminimax`, but if there is a `model`, MIN moves as that says and not as is best."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    player = game.to_move(state)
    if player != CHANCE and depth <= 0:
        return evaluate(state, MAX), None

    def value_after(move: Move) -> float:
        left = depth if player == CHANCE else depth - 1
        return expectimax(game, game.result(state, move), left, evaluate, model)[0]

    if player == CHANCE or (player == MIN and model):
        return fsum(p * value_after(move) for move, p in odds(game, state, model)), None
    _, moves = turn(game, state)
    values = [value_after(move) for move in moves]
    best = max(values) if player == MAX else min(values)
    return best, moves[values.index(best)]


def star1(
    game: Game,
    state: State,
    low: float,
    high: float,
    depth: float = inf,
    evaluate: Evaluate = null,
    alpha: float = -inf,
    beta: float = inf,
) -> tuple[float, Move]:
    """`expectiminimax` with pruning, where every utility and estimate lies from `low` to `high`."""
    if game.is_terminal(state) or (depth <= 0 and game.to_move(state) != CHANCE):
        value = game.utility(state, MAX) if game.is_terminal(state) else evaluate(state, MAX)
        if not -inf < low <= value <= high < inf:
            raise GameError(
                f"{state!r} scores {value}, but pruning needs every score to lie between the "
                f"finite bounds low={low} and high={high}. Correct them, or use expectimax."
            )
        return value, None
    if game.to_move(state) == CHANCE:
        seen, rest = 0.0, 1.0  # The weighted sum so far, and the probability still to come.
        for outcome, p in odds(game, state):
            rest = max(0, rest - p)
            # The values of this outcome that would settle the matter, whatever the rest are.
            window = (alpha - seen - rest * high) / p, (beta - seen - rest * low) / p
            value, _ = star1(game, game.result(state, outcome), low, high, depth, evaluate, *window)
            seen += p * value
            if value <= window[0]:
                return min(seen + rest * high, alpha), None  # The min only undoes rounding.
            if value >= window[1]:
                return max(seen + rest * low, beta), None
        return seen, None
    player, moves = turn(game, state)
    best, best_move = -inf if player == MAX else inf, moves[0]
    for move in moves:
        child = game.result(state, move)
        value, _ = star1(game, child, low, high, depth - 1, evaluate, alpha, beta)
        if (value > best) if player == MAX else (value < best):
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if player == MAX else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, best_move
