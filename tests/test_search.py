"""Minimax, negamax, alpha-beta and AND-OR search, against oracles and known results."""

import json
import pickle
import subprocess
import sys
from functools import cache, reduce
from importlib import import_module
from itertools import product
from math import ceil, floor, inf
from operator import xor
from pathlib import Path

import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial import (
    CHANCE,
    MAX,
    MIN,
    GameError,
    IllegalMove,
    after,
    alphabeta,
    and_or,
    minimax,
    negamax,
    record,
)
from adversarial.arena import perfect_agent, playout
from adversarial.drawing import state_graph
from adversarial.games import Isolation, Max, Nim, TicTacToe, TreeGame

SEARCHES = [minimax, negamax, alphabeta]


@pytest.mark.parametrize("search", SEARCHES)
class TestEachSearch:
    @given(tree=oracles.trees() | oracles.with_infinities, maximizing=st.booleans())
    def test_value_and_first_best_move(self, search, tree, maximizing):
        expected = oracles.value(tree, maximizing), oracles.first_best(tree, maximizing)
        assert search(TreeGame(tree, "max" if maximizing else "min"), ()) == expected

    @pytest.mark.parametrize(
        ("game", "answer"),
        [
            (TreeGame([[-inf], [-inf]]), (-inf, 0)),
            (TreeGame([[3, 5], [3, 1]]), (3, 0)),
            (TreeGame([5, [[[4, 9], 7], 8]]), (7, 1)),
            (TreeGame([[3, 5], [2, 9]], root="min"), (5, 0)),
            (TreeGame([4, Max([1, 9])]), (9, 1)),
            (TreeGame([[7, 4], [9, 8, 6], [1, 2]]), (6, 1)),
            (TreeGame(3), (3, None)),
        ],
    )
    def test_known_traps(self, search, game, answer):
        assert search(game, game.initial) == answer

    @given(tree=oracles.trees())
    def test_turns_need_not_alternate(self, search, tree):
        def solo(node):
            return Max(list(map(solo, node))) if isinstance(node, list) else node

        game = TreeGame(solo(tree))
        assert search(game, ())[0] == max(game.leaves.values())

    def test_a_list_for_a_board_is_left_alone(self, search):
        class ListNim(Nim):
            def actions(self, state):
                piles, _ = state
                game = Nim(*piles)
                yield from game.actions(game.initial)

            def to_move(self, state):
                _, mover = state
                return mover

            def is_terminal(self, state):
                piles, _ = state
                return not any(piles)

            def result(self, state, move):
                piles, mover = state
                pile, taken = move
                left = list(piles)
                left[pile] -= taken
                return [left, 1 - mover]

            def utility(self, state, player):
                return -1 if player == self.to_move(state) else 1

        state = [[1, 2], MAX]
        assert search(ListNim(1), state) == (1, (1, 1))
        assert state == [[1, 2], MAX]

    @pytest.mark.parametrize(
        ("parts", "message"),
        [
            ({"result": lambda self, state, move: state}, "Stop at a depth"),
            ({"actions": lambda self, state: []}, "no moves"),
            ({"to_move": lambda self, state: CHANCE}, "chance node"),
            ({"is_terminal": None}, "lacks is_terminal"),
        ],
    )
    def test_malformed_games(self, search, parts, message):
        game = type("Broken", (Nim,), parts)(2)
        with pytest.raises(GameError, match=message):
            search(game, game.initial)

    def test_it_can_be_pickled(self, search):
        assert pickle.loads(pickle.dumps(search)) is search


@given(oracles.trees(), st.integers(-5, 5), st.integers(1, 5))
def test_a_value_outside_the_window_is_a_bound(tree, alpha, width):
    beta = alpha + width
    found, _ = alphabeta(TreeGame(tree), (), alpha, beta)
    true = oracles.value(tree)
    if found <= alpha:
        assert true <= found
    elif found >= beta:
        assert true >= found
    else:
        assert true == found


@pytest.mark.parametrize(("branching", "depth"), [(2, 5), (3, 4), (4, 3), (5, 2)])
def test_best_case_leaves(branching, depth):
    def best_first(levels, maximizing, value=0):
        if levels == 0:
            return value
        worse = -1 if maximizing else 1
        values = [value + worse * move for move in range(branching)]
        return [best_first(levels - 1, not maximizing, each) for each in values]

    leaves = record(alphabeta, TreeGame(best_first(depth, True))).leaves
    assert len(leaves) == branching ** ceil(depth / 2) + branching ** floor(depth / 2) - 1


@given(oracles.trees(), st.booleans())
def test_and_or(tree, maximizing):
    game, value = TreeGame(tree, "max" if maximizing else "min"), oracles.value(tree, maximizing)
    assert (and_or(game, (), MAX), and_or(game, (), MIN)) == (value > 0, value < 0)


@given(st.lists(st.integers(0, 3), min_size=1, max_size=3))
def test_nim_follows_boutons_theorem(piles):
    game = Nim(*piles)
    assert alphabeta(game, game.initial)[0] == (1 if reduce(xor, piles) else -1)


def corners(side):
    return Isolation(side, side, start=[(0, 0), (side - 1, side - 1)])


@pytest.mark.parametrize(
    ("game", "winner"),
    [
        (Isolation(2, 3), MIN),
        (Isolation(3, 4), MIN),
        (Isolation(4, 4), MIN),
        (corners(3), MAX),
        (corners(4), MAX),
        (Isolation(4, 4, "knight"), MIN),
        (Isolation(5, 5, "knight"), MIN),
    ],
    ids=repr,
)
def test_who_wins_isolation(game, winner):
    if game.initial.location(MAX) is not None:
        assert and_or(game, game.initial, winner)
        return
    # MIN must win after every placement. Mirror images need not be searched again.
    assert winner == MIN
    for square in squares_that_differ(game.rows, game.cols):
        assert and_or(game, after(game, square), winner)


def squares_that_differ(rows, cols):
    """List the squares of a board, without any that is a reflection of another."""
    corner = product(range(ceil(rows / 2)), range(ceil(cols / 2)))
    return [(row, col) for row, col in corner if row <= col or rows != cols]


def winning_moves(game, state):
    return [
        m for m in game.actions(state) if and_or(game, game.result(state, m), game.to_move(state))
    ]


def test_queens_on_nine_squares_win_only_from_the_centre():
    game = Isolation(3, 3)
    assert winning_moves(game, game.initial) == [(1, 1)]


def test_solved_isolation_positions():
    for line in (Path(__file__).parent / "cases" / "isolation.jsonl").read_text().splitlines():
        case = json.loads(line)
        game = Isolation(case["rows"], case["cols"], case["piece"])
        state = after(game, *map(tuple, case["played"]))
        assert winning_moves(game, state) == sorted(map(tuple, case["winning"]))


def test_perfect_agent_wins_soonest_and_loses_latest_everywhere():
    game = TicTacToe()
    assert perfect_agent(game, after(game, 6, 1, 8, 3)) == 7

    @cache
    def score(state):
        if game.is_terminal(state):
            return game.utility(state, MAX) * (1 + game.board(state).count("."))
        scores = [score(game.result(state, move)) for move in game.actions(state)]
        return max(scores) if game.to_move(state) == MAX else min(scores)

    for state in state_graph(game):
        if not game.is_terminal(state):
            assert score(game.result(state, perfect_agent(game, state))) == score(state)


@given(oracles.trees() | oracles.with_infinities)
def test_perfect_agent_never_trades_value_for_haste(tree):
    assert oracles.value(tree[perfect_agent(TreeGame(tree), ())], False) == oracles.value(tree)


def test_perfect_agent_refuses_a_large_game(monkeypatch):
    monkeypatch.setattr("adversarial.agents.simple.MOST_POSITIONS", 1000)
    with pytest.raises(GameError, match="too large"):
        perfect_agent(corners(8), corners(8).initial)


def test_a_search_is_not_an_agent():
    with pytest.raises(IllegalMove, match="returns only the move"):
        playout(Nim(2), minimax, minimax)


USE_THE_CORE = """
import sys
before = set(sys.modules)
from adversarial import games, heuristics, search
search.iterative_deepening(games.TreeGame.parse("[3, 5]"), (), evaluate=heuristics.null)
print(*(set(sys.modules) - before))
"""


def test_the_core_needs_only_the_standard_library():
    loaded = subprocess.check_output([sys.executable, "-c", USE_THE_CORE], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"adversarial"}


@pytest.mark.parametrize("name", ["search", "heuristics", "trees"])
def test_a_folder_tells_its_reader_what_each_file_holds(name):
    package = import_module(f"adversarial.{name}")
    for file in Path(package.__file__).parent.glob("*.py"):
        assert file.name in package.__doc__ or file.name == "__init__.py"
