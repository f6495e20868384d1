"""Random trees with chance nodes, and their true values."""

from functools import partial
from math import inf, isclose
from random import Random
from typing import Any

from adversarial.chapters.ch10_multiplayer_maxn.vector_trees import (
    FREE_SCORES,
    HUGE,
    named_fork,
    smallest_first,
)
from adversarial.chapters.ch11_expectimax.faults import Expectiminimax
from adversarial.checking import is_number
from adversarial.game import CHANCE, Game, Move, State
from adversarial.games import Chance, Max, Min, TreeGame
from adversarial.trees.growing import Fork, grow

ODDS = [[0.5, 0.5], [0.9, 0.1], [0.2, 0.8], [0.25, 0.25, 0.5], [0.1, 0.6, 0.3]]
UNUSUAL_ODDS = [[1.0], [0.0, 1.0], [1 / 3, 2 / 3]]
BRANCHINGS = [2, 2, 3]
SHARE_OF_EARLY_LEAVES = 0.25
SHARE_OF_CHANCE_ROOTS = 0.1
SHARE_OF_CHANCE_NODES = 0.55
ROUNDING_ERROR = 1e-7


def chance_trees(amount: int, seed: int = 0) -> list[TreeGame]:
    """Make trees with leaves from 0 to 10. Those whose root is a chance node come last."""
    rng = Random(seed)
    trees = []
    for index in range(amount):
        depth = 2 + index % 3
        root = "min" if index % 5 == 3 else "max"
        trees.append(TreeGame(_chance_tree(rng, depth), root))
    return sorted(smallest_first(trees), key=starts_with_chance)


def _chance_tree(rng: Random, depth: int) -> Any:
    def node_at(path: State) -> Any:
        if path and (len(path) == depth or rng.random() < SHARE_OF_EARLY_LEAVES):
            return rng.randint(0, 10)
        share = SHARE_OF_CHANCE_NODES if path else SHARE_OF_CHANCE_ROOTS
        if rng.random() < share:
            probabilities = rng.choice(ODDS)
            return Fork(range(len(probabilities)), partial(Chance, probabilities=probabilities))
        return Fork(range(rng.choice(BRANCHINGS)))

    return grow(node_at)


def varied_trees(amount: int) -> list[TreeGame]:
    """Make trees with named moves, negative leaves, fractions and an impossible outcome."""
    rng = Random(0)

    def node_at(depth: int, path: State) -> Any:
        if path and (len(path) == depth or rng.random() < SHARE_OF_EARLY_LEAVES):
            return rng.choice(FREE_SCORES)
        if path and rng.random() < SHARE_OF_CHANCE_NODES:
            probabilities = rng.choice(ODDS + UNUSUAL_ODDS)
            outcomes, name = named_fork(path, len(probabilities))
            return Fork(outcomes, lambda children: Chance(name(children), probabilities))
        return named_fork(path, rng.choice(BRANCHINGS))

    trees = [TreeGame([-7, -4]), TreeGame([[[[[[[[[[[[1, 2]]]]]]]]]]], 0])]
    for index in range(amount):
        root = "min" if index % 3 == 2 else "max"
        trees.append(TreeGame(grow(partial(node_at, 1 + index % 5)), root))
    return smallest_first(trees)


def layered_trees() -> list[TreeGame]:
    """Make trees like backgammon's, in which a roll follows every move."""
    rng = Random(0)

    def node_at(path: State) -> Any:
        if len(path) == 4:
            return rng.choice(FREE_SCORES)
        if len(path) % 2 == 1:
            return Fork(range(2), partial(Chance, probabilities=[0.2, 0.8]))
        return Fork(range(2))

    return [TreeGame(grow(node_at)) for _ in range(10)]


def huge_trees() -> list[TreeGame]:
    return [TreeGame([-2 * HUGE, -HUGE]), TreeGame([[2 * HUGE, HUGE], 0])]


def trees_with_extra_turns() -> list[TreeGame]:
    return [
        TreeGame([4, Chance([Max([1, 9]), Max([5, 7])])]),
        TreeGame([4, Max([1, 9])]),
        TreeGame([4, Chance([Min([1, 9]), Max([1, 3])])], "min"),
    ]


def infinite_trees() -> list[TreeGame]:
    return [TreeGame([Chance([-inf, 1]), -inf]), TreeGame([inf, Chance([inf, 0])], "min")]


def starts_with_chance(game: Game) -> bool:
    return game.to_move(game.initial) == CHANCE


def is_close(returned: Any, value: float) -> bool:
    """Tell whether `returned` is that number. Sums in another order may round differently."""
    return is_number(returned) and isclose(returned, value, abs_tol=ROUNDING_ERROR)


def true_value(game: Game, state: State) -> float:
    return Expectiminimax().value(game, state)


def best_first_moves(game: Game) -> list[Move]:
    """Give the best moves at the start of the game."""
    root = game.initial
    best = true_value(game, root)
    moves = game.actions(root)
    return [move for move in moves if is_close(true_value(game, game.result(root, move)), best)]
