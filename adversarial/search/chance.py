"""Searches for games with chance, such as a roll of the dice (chapter 11).

Chance is neither for MAX nor against MAX. So a chance node is worth its expected value: the sum of
each outcome's value times its probability. A roll is not a move, so it uses up no depth.

`expectiminimax` adds that rule to minimax. `expectimax` also uses it for an opponent who is not
perfect. `star1` gives the same answer as `expectiminimax`, with pruning.
`expected_vector` is the same rule for max-n, whose values are vectors.
"""

from collections.abc import Callable
from math import fsum, inf
from typing import Any

from adversarial.game import CHANCE, MAX, MIN, Evaluate, Game, Model, Move, State, null, odds, turn
from adversarial.search import guard


def expectiminimax(
    game: Game, state: State, depth: float = inf, evaluate: Evaluate = null
) -> tuple[float, Move]:
    """Return MAX's expected utility if both players do their best, and the first best move."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None

    if game.to_move(state) == CHANCE:  # New: weight each outcome by its probability.
        mean = 0.0
        for outcome, probability in odds(game, state):
            value, _ = expectiminimax(game, game.result(state, outcome), depth, evaluate)
            mean += probability * value
        guard.require_average(state, mean)
        return mean, None

    # The rest is h_minimax.
    if depth <= 0:
        return evaluate(state, MAX), None
    player, moves = turn(game, state)
    values = []
    for move in moves:
        value, _ = expectiminimax(game, game.result(state, move), depth - 1, evaluate)
        values.append(value)
    best = max(values) if player == MAX else min(values)
    return best, moves[values.index(best)]


def uniform(game: Game, state: State) -> list[tuple[Move, float]]:
    """This is a model of a player who picks any legal move with equal probability."""
    moves = list(game.actions(state))
    return [(move, 1 / len(moves)) for move in moves]


def expectimax(
    game: Game,
    state: State,
    depth: float = inf,
    evaluate: Evaluate = null,
    model: Model | None = None,
) -> tuple[float, Move]:
    """Search as `expectiminimax` does, but let `model`, if there is one, say how MIN plays.

    `model(game, state)` gives each of MIN's moves with its probability.
    """
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    player = game.to_move(state)
    if player != CHANCE and depth <= 0:
        return evaluate(state, MAX), None
    depth_left = depth if player == CHANCE else depth - 1

    # Changed: with a model, we also take the average at MIN's nodes.
    if player == CHANCE or (player == MIN and model):
        terms = []
        for move, probability in odds(game, state, model):
            value, _ = expectimax(game, game.result(state, move), depth_left, evaluate, model)
            terms.append(probability * value)
        guard.require_average(state, sum(terms))
        return fsum(terms), None  # fsum is sum, with less rounding.

    _, moves = turn(game, state)
    values = []
    for move in moves:
        value, _ = expectimax(game, game.result(state, move), depth_left, evaluate, model)
        values.append(value)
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
    """Search as `expectiminimax` does, with pruning.

    Every utility and every estimate must lie between `low` and `high`. If you know only one of
    the two bounds, give `-inf` or `inf` for the other.
    """
    if game.is_terminal(state) or (depth <= 0 and game.to_move(state) != CHANCE):
        value = game.utility(state, MAX) if game.is_terminal(state) else evaluate(state, MAX)
        guard.require_between(state, value, low, high)
        return value, None

    if game.to_move(state) == CHANCE:
        seen = 0.0  # The weighted sum of the outcomes so far.
        rest = 1.0  # The probability of the later outcomes.
        outcomes = odds(game, state)
        for number, (outcome, p) in enumerate(outcomes, start=1):
            rest = max(0, rest - p) if number < len(outcomes) else 0
            # The most and the least that they can add. In Python, 0 * inf is not 0.
            most = rest * high if rest > 0 else 0
            least = rest * low if rest > 0 else 0
            # New: outside this window, this outcome decides, whatever the rest are worth.
            child_alpha = (alpha - seen - most) / p
            child_beta = (beta - seen - least) / p
            child = game.result(state, outcome)
            value, _ = star1(game, child, low, high, depth, evaluate, child_alpha, child_beta)
            seen += p * value
            # New: two cuts. In each, the min or max only undoes rounding.
            if value <= child_alpha:  # Even if the rest are high, it cannot pass alpha.
                return min(seen + most, alpha), None
            if value >= child_beta:  # Even if the rest are low, it reaches beta.
                return max(seen + least, beta), None
        return seen, None

    # The rest is h_alphabeta.
    player, moves = turn(game, state)
    best = -inf if player == MAX else inf
    best_move = moves[0]
    for move in moves:
        child = game.result(state, move)
        value, _ = star1(game, child, low, high, depth - 1, evaluate, alpha, beta)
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


def expected_vector(
    game: Game, state: State, search: Callable[..., tuple[tuple[float, ...], Move]], *settings: Any
) -> tuple[float, ...]:
    """Return each player's average score at a chance node.

    `search(game, child, *settings)` gives the vector of each outcome.
    """
    weighted_vectors = []
    for outcome, probability in odds(game, state):
        vector, _ = search(game, game.result(state, outcome), *settings)
        weighted_vectors.append([probability * score for score in vector])
    averages = tuple(sum(scores) for scores in zip(*weighted_vectors, strict=True))
    guard.require_average(state, *averages)
    return averages
