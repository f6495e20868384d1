"""Tree search that asks a policy which moves to try, and a judge what a position is worth."""

from collections.abc import Callable
from itertools import islice
from math import sqrt

from adversarial.game import MAX, Game, Move, State
from adversarial.search import Node, back_up


def puct(mean: float, prior: float, visits: int, parent_visits: int, c: float) -> float:
    """A move's mean, plus a bonus that grows with its prior and shrinks with its visits."""
    return mean + c * prior * sqrt(parent_visits) / (1 + visits)


def guided_select(node: Node, priors: dict[Move, float], c: float) -> Move:
    """The move with the highest PUCT score. `priors` must have the likeliest move first."""
    # Moves are tried in that order. Of the untried ones, only the first can have the best score.
    candidates = islice(priors.items(), len(node.children) + 1)
    scores = {}
    for move, prior in candidates:
        if move in node.children:
            child = node.children[move]
            scores[move] = puct(child.mean(node.player), prior, child.visits, node.visits, c)
        else:  # Until it is tried, a move is taken to be as good as the position.
            scores[move] = puct(node.mean(node.player), prior, 0, node.visits, c)
    return max(scores, key=lambda move: scores[move])


def guided_simulate(
    game: Game,
    root: Node,
    c: float,
    priors: Callable[[State], dict[Move, float]],
    estimate: Callable[[State], float],
) -> None:
    """Run one simulation. `estimate` gives MAX's value, and takes the place of a playout."""
    node = root
    path = [root]
    while node.visits > 0 and not node.over:
        move = guided_select(node, priors(node.state), c)
        if move not in node.children:
            node.children[move] = Node(game, game.result(node.state, move))
        node = node.children[move]
        path.append(node)
    result = game.utility(node.state, MAX) if node.over else estimate(node.state)
    back_up(path, [result, -result])
