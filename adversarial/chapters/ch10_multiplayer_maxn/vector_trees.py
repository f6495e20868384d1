"""Trees and positions for several players, on which to try a max-n."""

from collections.abc import Iterable
from itertools import pairwise
from math import inf
from random import Random
from typing import Any

from adversarial.chapters.ch10_multiplayer_maxn.faults import Vector
from adversarial.checking import Position
from adversarial.game import State
from adversarial.games import Max, TreeGame
from adversarial.trees.growing import Fork, grow

CHANCE_OF_EARLY_LEAF = 0.2
BRANCHINGS = [2, 2, 2, 3]
FREE_SCORES = [-9, -7, -4, -2.5, -2, 0, 0.25, 0.5, 1, 3, 6, 8]
HUGE = 10**15


def smallest_first(trees: Iterable[TreeGame]) -> list[TreeGame]:
    """Sort trees by their number of leaves, and then by how long they are to read."""
    return sorted(trees, key=lambda tree: (len(tree.leaves), len(repr(tree))))


def vector_trees(amount: int, total: int, least: int = 0) -> list[TreeGame]:
    """Make trees of three or four players, whose scores are `least` or more and sum to `total`."""
    rng = Random(total)
    trees = []
    for index in range(amount):
        depth = 1 + index % 4
        players = 4 if index % 5 == 4 else 3
        trees.append(_vector_tree(rng, depth, players, total, least))
    return smallest_first(trees)


def _vector_tree(rng: Random, depth: int, players: int, total: int, least: int) -> TreeGame:
    def random_scores() -> Vector:
        # Cut what there is to share at random places, and give each player one piece.
        to_share = total - least * players
        cuts = sorted(rng.choices(range(to_share + 1), k=players - 1))
        return tuple(least + end - start for start, end in pairwise([0, *cuts, to_share]))

    def node_at(path: State) -> Any:
        if path and (len(path) == depth or rng.random() < CHANCE_OF_EARLY_LEAF):
            return random_scores()
        return Fork(range(rng.choice(BRANCHINGS)))

    return TreeGame(grow(node_at), players=players)


def free_trees(amount: int) -> list[TreeGame]:
    """Make trees with named moves, whose scores may be negative and have no fixed sum."""
    rng = Random(0)
    trees = [TreeGame([(-7, 1, 2), (-4, 0, 0)], players=3)]
    for index in range(amount):
        trees.append(_free_tree(rng, depth=1 + index % 5, players=(3, 3, 4, 2)[index % 4]))
    return smallest_first(trees)


def _free_tree(rng: Random, depth: int, players: int) -> TreeGame:
    def node_at(path: State) -> Any:
        if path and (len(path) == depth or rng.random() < CHANCE_OF_EARLY_LEAF):
            return tuple(rng.choices(FREE_SCORES, k=players))
        return named_fork(path, rng.choice(BRANCHINGS))

    return TreeGame(grow(node_at), players=players)


def named_fork(path: State, amount: int) -> Fork:
    """Make a node none of whose moves is an index, or is legal at another level."""
    names = [f"{letter}{len(path) + 1}" for letter in "abcd"[:amount]]
    return Fork(names, lambda children: dict(zip(names, children, strict=True)))


def one_move_later(trees: Iterable[TreeGame]) -> list[Position]:
    """Give positions in which player 0 has already moved."""
    positions = []
    for game in trees:
        move = game.actions(game.initial)[0]
        if not game.is_terminal(game.result(game.initial, move)):
            positions.append(Position(game, (move,)))
    return positions


def with_huge_scores() -> list[Position]:
    return [Position(TreeGame([(-2 * HUGE, 0, 0), (-HUGE, 0, 0)], players=3))]


def with_infinite_scores() -> list[Position]:
    lost = [(-inf, 0, inf), (-inf, inf, 0)]
    return [Position(TreeGame(tree, players=3)) for tree in (lost, [[(1, -inf, 0)], (0, 0, 0)])]


def with_extra_turns() -> list[Position]:
    """Give trees in which player 0 moves where another player would be next."""
    again = Max([(0, 9, 1), (5, 0, 0)])
    trees = [[(2, 0, 0), again], [(2, 0, 0), [again]]]
    return [Position(TreeGame(tree, players=3)) for tree in trees]
