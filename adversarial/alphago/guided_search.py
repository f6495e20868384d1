"""Tree search that asks which moves to try, and what a position is worth."""

from collections.abc import Callable
from itertools import islice
from math import sqrt

from adversarial.game import MAX, Game, Move, State
from adversarial.search import Node, back_up


def puct(mean: float, prior: float, visits: int, parent_visits: int, c: float) -> float:
    """As UCB1, but the bonus is shared out by the prior, and is finite for a move not yet tried."""
    return mean + c * prior * sqrt(parent_visits) / (1 + visits)


def guided_select(node: Node, priors: dict[Move, float], c: float) -> Move:
    """`priors` has the likeliest move first, so only one untried move can have the best score."""
    scores = {}
    for move, prior in islice(priors.items(), len(node.children) + 1):
        if child := node.children.get(move):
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
    """One simulation. `estimate` gives MAX's value, in the place of a playout."""
    node, path = root, [root]
    while node.visits and not node.over:
        move = guided_select(node, priors(node.state), c)
        if move not in node.children:
            node.children[move] = Node(game, game.result(node.state, move))
        node = node.children[move]
        path.append(node)
    result = game.utility(node.state, MAX) if node.over else estimate(node.state)
    back_up(path, [result, -result])
