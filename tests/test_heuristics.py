"""The heuristics, against values worked by hand and against networkx."""

from itertools import product
from math import dist

import networkx
import pytest

from adversarial import MAX, MIN, GameError, after, minimax
from adversarial.experiments import random_positions, solved_positions
from adversarial.games import Chess, Isolation, Nim
from adversarial.heuristics import (
    Linear,
    centre,
    improved,
    material,
    normalised,
    null,
    open_moves,
    partition_aware,
    reachable,
    territory,
    two_step,
)


def test_values_worked_by_hand():
    state = after(Isolation(5, 5, "knight"), (2, 2), (0, 0))
    scores = [f(state, MAX) for f in (null, open_moves, improved, centre, two_step)]
    # Each square a knight's move from the centre has 3 moves, one of them back to the centre.
    assert scores == [0, 8, 6, 0, 8 * 2 - 2 * 5]
    assert (improved(state, MIN), centre(state, MIN)) == (-6, -8)
    assert material(Chess("4k3/8/8/8/8/8/PPn5/1R2KQB1 w - - 0 1").initial, MIN) == 3 - 19


@pytest.mark.parametrize("piece", ["queen", "knight"])
def test_regions_are_connected_components(piece):
    game, steps = Isolation(4, 5, piece), {"queen": (1, 2), "knight": (5,)}[piece]
    walls = 0
    for state, player in product(random_positions(game, 150, 9), (MAX, MIN)):
        here = state.location(player)
        graph = networkx.Graph(
            (one, other)
            for one, other in product([here, *state.free_squares()], repeat=2)
            if round(dist(one, other) ** 2) in (0, *steps)
        )
        assert reachable(state, player) == networkx.node_connected_component(graph, here) - {here}
        assert partition_aware(state, player) == -partition_aware(state, 1 - player)
        if abs(partition_aware(state, player)) > 20:
            walls += 1
    assert walls


def test_with_equal_room_the_mover_loses():
    game = Isolation(1, 4, start=[(0, 1), (0, 2)])
    assert partition_aware(game.initial, MAX) < -20
    assert minimax(game, game.initial)[0] == -1


@pytest.mark.parametrize("evaluate", [open_moves, improved, centre, two_step, partition_aware])
def test_before_placement(evaluate):
    assert -1 < normalised(evaluate)(Isolation(3, 3).initial, MIN) < 1


def test_a_fit_recovers_the_weights():
    features = {"a": open_moves, "b": centre, "c": two_step}
    true = Linear(features, {"a": 2, "b": -0.5})
    states = random_positions(Isolation(5, 5), 30, 6)
    start = Linear(features)
    fitted = start.fit((state, MIN, true(state, MIN)) for state in states)
    assert fitted.weights == pytest.approx({"a": 2, "b": -0.5, "c": 1})
    assert set(start.weights.values()) == {1}


def test_solved_positions_are_for_the_mover():
    for plies in (1, 2):
        for state, _, value in solved_positions(Nim(3, 4), 10, plies):
            assert value == (-1 if state.piles[0] == state.piles[1] else 1)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Linear([improved]), "dict of functions"),
        (lambda: Linear({"a": improved}, {"b": 1}), "no feature 'b'"),
        (lambda: Linear({"a": improved}, {"a": "1"}), "not a finite number"),
        (lambda: Linear({"a": improved}).fit([]), "at least one"),
        (lambda: Linear({"a": lambda state, player: None}).fit([(0, 0, 1)]), "finite"),
        (lambda: normalised(improved, 0), "above 0"),
        (lambda: random_positions(Nim(2), 1, 5), "over by ply 5"),
    ],
)
def test_bad_arguments(make, words):
    with pytest.raises((TypeError, ValueError, GameError), match=words):
        make()


@pytest.mark.parametrize("size", [(7, 7), (3, 9), (8, 2)])
def test_territory_counts_the_squares_that_are_nearer(size):
    def expected(game, state):
        """For the player to move."""
        moves, me = game.actions(state), state.to_move()
        if len(moves) < 2:
            return -expected(game, game.result(state, moves[0])) if moves else -1000
        graph = networkx.DiGraph()
        for at in [*state.free_squares(), state.location(0), state.location(1)]:
            graph.add_node(at)
            graph.add_edges_from((at, to) for to in state.moves_from(at))
        mine, theirs = (
            networkx.single_source_shortest_path_length(graph, state.location(p), cutoff=3)
            for p in (me, 1 - me)
        )
        near = {*mine, *theirs} & {*state.free_squares()}
        return sum(1 if mine.get(at, 9) <= theirs.get(at, 9) else -1 for at in near)

    game = Isolation(*size, piece="knight")
    assert territory(game.initial, MAX) == 0
    for plies in range(2, size[0] * size[1] // 2, 3):
        for state in random_positions(game, 10, plies):
            me = state.to_move()
            assert territory(state, me) == expected(game, state) == -territory(state, 1 - me)
