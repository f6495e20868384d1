"""Star1 with one bound, and the searches for many players in games with chance."""

from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial import GameError, maxn
from adversarial.experiments import count_nodes
from adversarial.games import Chance, Max, Min, TreeGame
from adversarial.search import expectimax, expectiminimax, paranoid, pruned_maxn, star1

ODDS = {1: [1], 2: [0.25, 0.75], 3: [0.125, 0.5, 0.375]}


def trees(leaves):
    """Return a strategy for nested lists, in which a dict with one list is a chance node."""

    def nodes(inner):
        children = st.lists(inner, min_size=1, max_size=3)
        return children | children.map(lambda outcomes: {"chance": outcomes})

    return st.lists(st.recursive(leaves, nodes, max_leaves=12), min_size=1, max_size=3)


def built(node):
    if isinstance(node, dict):
        return Chance(built(node["chance"]), ODDS[len(node["chance"])])
    return [built(child) for child in node] if isinstance(node, list) else node


def backed_up(node, players, liking, mover=0):
    """Return a node's vector, if each mover takes the first that `liking` rates highest."""
    if isinstance(node, dict):
        vectors = [backed_up(child, players, liking, mover) for child in node["chance"]]
        odds = ODDS[len(vectors)]
        columns = zip(*vectors, strict=True)
        return tuple(sum(p * x for p, x in zip(odds, xs, strict=True)) for xs in columns)
    if isinstance(node, list):
        vectors = [backed_up(child, players, liking, (mover + 1) % players) for child in node]
        return max(vectors, key=lambda vector: liking(vector, mover))
    return node if isinstance(node, tuple) else (node,)


def against_the_first(vector, mover):
    return -vector[0] if mover else vector[0]


@given(trees(st.sampled_from([-2, 0, 1, 5, inf])))
@settings(max_examples=60)
def test_star1_is_right_with_either_bound_alone(tree):
    (value,) = backed_up(tree, 2, against_the_first)
    game = TreeGame(built(tree))
    assert star1(game, (), -2, inf)[0] == value
    negated = TreeGame(built(tree), "min").with_leaves({at: -x for at, x in game.leaves.items()})
    assert star1(negated, (), -inf, 2)[0] == -value


def test_star1_prunes_on_the_one_bound():
    game = TreeGame([1, Chance([9, 0, 0], [0.6, 0.3, 0.1])], "min")
    assert count_nodes(lambda game, state: star1(game, state, -2, inf), game) == 4
    assert count_nodes(lambda game, state: star1(game, state, -inf, inf), game) == 6


@given(trees(st.tuples(*[st.integers(0, 3)] * 3)))
@settings(max_examples=60)
def test_three_players_and_chance(tree):
    game = TreeGame(built(tree), players=3)
    vector = backed_up(tree, 3, lambda vector, mover: vector[mover])
    assert maxn(game, ())[0] == pruned_maxn(game, (), 9)[0] == vector
    assert paranoid(game, ())[0] == backed_up(tree, 3, against_the_first)[0]


def test_an_even_gamble_beats_a_smaller_sure_thing():
    game = TreeGame([Chance([(1, 2, 3), (3, 2, 1)]), (1, 2, 2)], players=3)
    assert maxn(game, ()) == ((2, 2, 2), 0)


@pytest.mark.parametrize("search", [expectimax, expectiminimax, maxn, paranoid])
def test_a_gamble_between_two_infinities_is_refused(search):
    with pytest.raises(GameError, match="no average"):
        search(TreeGame([Chance([inf, -inf]), 1]), ())


def test_paranoid_needs_to_know_whom_it_plays_for():
    game = TreeGame(Chance([Max([1, 2]), Min([1, 2])]))
    with pytest.raises(GameError, match="chance decides who moves next"):
        paranoid(game, ())
