"""The searches of chapters 5 to 9, against oracles that prune nothing and remember nothing."""

import gc
from functools import cache
from itertools import count, pairwise, product
from math import inf
from pathlib import Path
from random import Random
from typing import NamedTuple

import oracles
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial import MAX, MIN, GameError, after, iterative_deepening, record
from adversarial.arena import engine_agent
from adversarial.drawing import state_graph
from adversarial.experiments import count_nodes, endgame_nodes, random_positions
from adversarial.experiments._endgames import read_scored, scored_endgames
from adversarial.games import Chess, ConnectFour, Isolation, Max, Nim, TicTacToe, TreeGame
from adversarial.heuristics import improved, material, normalised, open_moves
from adversarial.search import (
    History,
    Killers,
    Static,
    Table,
    allocate,
    beam_search,
    h_alphabeta,
    h_minimax,
    null_window_search,
    ordered_alphabeta,
    quiescence,
    table_alphabeta,
)
from adversarial.search.scores import HIGHEST, LOWEST, Judge, just_above, just_below


class Web:
    """A random game with transpositions at different plies, extra turns, and noisy moves."""

    initial = 0

    def __init__(self, seed, utilities, declare=False):
        rng = Random(seed)
        size = 26  # After these states come six more, in which the game is over.
        ahead = (range(state + 1, min(state + 7, size + 6)) for state in range(size))
        self.children = [rng.sample(later, rng.randint(1, 3)) for later in ahead]
        for state in rng.sample(range(3, size), 3):
            self.children[state] = []
        self.children += [[]] * 6
        self.movers = [rng.randrange(2) for _ in self.children]
        self.checks = [rng.randrange(4) == 0 for _ in self.children]
        self.utilities = [rng.choice(utilities) for _ in self.children]
        self.estimates = [rng.choice([-1e30, -2, 0, 0.5, 3, 1e30]) for _ in self.children]
        if declare:
            self.utility_range = min(utilities), max(utilities)

    def to_move(self, state):
        return self.movers[state]

    def actions(self, state):
        return list(range(len(self.children[state])))

    def result(self, state, move):
        return self.children[state][move]

    def is_terminal(self, state):
        return not self.children[state]

    def utility(self, state, player):
        return for_player(player, self.utilities[state])

    def noisy_moves(self, state):
        return [move for move in self.actions(state) if self.result(state, move) % 2]

    def in_check(self, state):
        return self.checks[state]

    def evaluate(self, state, player):
        return for_player(player, self.estimates[state])


def for_player(player, value):
    """Turn MAX's value into that player's, or the other way round."""
    return value if player == MAX else -value


def sign(number):
    if number == 0:
        return 0
    return 1 if number > 0 else -1


class Rank(NamedTuple):
    outcome: int
    value: float
    haste: int


def ranker(game, evaluate=lambda state, player: 0, quiet=False):
    """Return a function that ranks a state by plain minimax, with quiescence if `quiet`."""

    @cache
    def rank(state, depth, ply=0):
        if game.is_terminal(state):
            value = game.utility(state, MAX)
            return Rank(sign(value), value, -sign(value) * ply)
        moves = game.actions(state)
        options = []
        if depth <= 0 and not (quiet and game.in_check(state)):
            options.append(Rank(0, evaluate(state, MAX), 0))
            moves = game.noisy_moves(state) if quiet else []
        options += [rank(game.result(state, move), depth - 1, ply + 1) for move in moves]
        return max(options) if game.to_move(state) == MAX else min(options)

    return rank


UTILITIES = [(-1, 1), (-1, 0, 1), (-7, -2.5, 0, 3, 9), (-inf, -1, 0, 1, inf)]
webs = st.builds(Web, st.integers(0, 10**6), st.sampled_from(UTILITIES), st.booleans())
KINDS = [Killers, History, lambda: Static(lambda state, move: hash((state, move)) % 3)]
orderings = st.lists(st.sampled_from(KINDS), max_size=3)
sizes = st.sampled_from([0, 1, 4, 1000])


@settings(max_examples=1500)
@given(
    webs,
    orderings,
    sizes,
    st.booleans(),
    st.sampled_from([None, 0, 1, 50]),
    st.none() | st.integers(1, 9),
    st.booleans(),
)
def test_no_combination_changes_the_value(game, kinds, size, null_windows, width, depth, quiet):
    answer = iterative_deepening(
        game,
        0,
        depth=depth,
        evaluate=game.evaluate,
        orderings=[kind() for kind in kinds],
        table_size=size,
        null_windows=null_windows,
        aspiration=width,
        quiescence=quiet,
    )
    rank = ranker(game, game.evaluate, quiet)
    assert answer.proven or answer.depth == depth
    limits = [inf if depth is None else depth]
    if answer.proven:
        limits.append(inf)
    for limit in limits:
        assert answer.value == rank(0, limit).value
        assert rank(game.result(0, answer.move), limit - 1, 1) == rank(0, limit)


@settings(max_examples=300)
@given(webs, orderings, sizes)
def test_each_complete_search_equals_minimax(game, kinds, size):
    rank, table = ranker(game), Table(size)
    for state in [state for state in range(8) if not game.is_terminal(state)]:
        parts = [kind() for kind in kinds]
        for value, move in [
            ordered_alphabeta(game, state, parts),
            null_window_search(game, state, parts),
            table_alphabeta(game, state, table, parts),
        ]:
            assert value == rank(state, inf).value == rank(game.result(state, move), inf).value
        assert len(table.entries) <= size


@given(webs, st.integers(1, 6))
def test_each_limited_search_equals_minimax(game, depth):
    game.utilities = [10 * sign(utility) for utility in game.utilities]
    evaluate = normalised(game.evaluate)
    for search in (h_minimax, h_alphabeta, lambda *given: beam_search(*given, width=3)):
        assert search(game, 0, depth, evaluate)[0] == ranker(game, evaluate)(0, depth).value
    assert quiescence(game, 0, evaluate) == ranker(game, evaluate, quiet=True)(0, 0).value


@given(oracles.trees() | oracles.with_infinities, st.booleans())
def test_a_proven_value_is_the_utility(tree, maximizing):
    answer = iterative_deepening(TreeGame(tree, "max" if maximizing else "min"), ())
    assert answer.proven
    assert answer.value == oracles.value(tree, maximizing)
    assert answer.value == oracles.value(tree[answer.move], not maximizing)


@given(oracles.trees(st.integers(0, 4).map(lambda n: (n, 4 - n))))
def test_a_proven_value_is_maxs_share_of_a_constant_sum(tree):
    def first_numbers(node):
        return node[0] if isinstance(node, tuple) else [*map(first_numbers, node)]

    answer = iterative_deepening(TreeGame(tree, players=2), ())
    assert answer.value == oracles.value(first_numbers(tree))


def test_a_constant_sum_game_puts_off_its_loss():
    game = TreeGame([(0, 1), [[(0, 1)]]], players=2)
    assert iterative_deepening(game, ()).move == 1


def test_an_extra_turn():
    assert iterative_deepening(TreeGame([4, Max([1, 9])]), ()).value == 9


@pytest.mark.parametrize("limits", [{}, {"depth": 14}, {"quiescence": True}, {"aspiration": 0}])
def test_the_endgames_are_won_soonest_and_lost_latest(limits):
    assert len(scored_endgames()) == 100
    for state, scores in scored_endgames().items():
        answer, best = iterative_deepening(ConnectFour(), state, **limits), max(scores.values())
        assert answer.proven
        assert scores[answer.move] == best
        assert answer.value == for_player(ConnectFour().to_move(state), sign(best))


def test_middle_games_that_are_proven_are_right():
    cases = read_scored(Path(__file__).parent / "cases" / "middle_games.txt")
    answers = {state: iterative_deepening(ConnectFour(), state, nodes=5_000) for state in cases}
    proven = [state for state, answer in answers.items() if answer.proven]
    assert len(proven) > 20
    assert all(cases[state][answers[state].move] == max(cases[state].values()) for state in proven)


def test_all_of_tic_tac_toe_with_one_table_and_with_symmetry():
    game = TicTacToe()

    def mirrored(state):
        board = game.board(state)
        return min(board, board[::-1], board[6:] + board[3:6] + board[:3])

    rank, tables = ranker(game), [Table(), Table(key=mirrored), Table(50)]
    for state in (state for state in state_graph(game) if not game.is_terminal(state)):
        for table in tables:
            value, move = table_alphabeta(game, state, table)
            assert value == rank(state, inf).value == rank(game.result(state, move), inf).value
        move = iterative_deepening(game, state, key=mirrored).move
        assert rank(game.result(state, move), inf, 1) == rank(state, inf)


@pytest.mark.parametrize(
    "search",
    [h_minimax, h_alphabeta, lambda g, s, d, e: iterative_deepening(g, s, depth=d, evaluate=e)],
)
class TestDepth:
    @pytest.mark.parametrize("depth", [1, 2, 3])
    def test_nothing_is_made_past_the_limit(self, search, depth):
        trace = record(lambda g, s: search(g, s, depth, lambda s, p: sum(s)), TreeGame.random(2, 5))
        assert {len(path) for path in trace.estimated} == {depth} == {max(map(len, trace.visited))}
        assert count_nodes(lambda g, s: search(g, s, 1, lambda s, p: 0), TicTacToe()) == 10

    def test_a_stalemate_with_a_queen_up_is_a_draw(self, search):
        game = Chess("7k/5K2/6Q1/8/8/8/8/8 b - - 0 1")
        assert record(lambda g, s: search(g, s, 0, material), game).value == 0
        game = Chess("7k/8/6Q1/5p2/4K3/8/8/8 w - - 0 1")  # Either capture would be stalemate.
        assert record(lambda g, s: search(g, s, 1, normalised(material)), game).move != "e4f5"


def test_no_estimate_outranks_a_win_or_a_loss():
    game = TicTacToe()
    for huge in (1e308, inf, -1e308, 10**400):
        agent = engine_agent(depth=2, evaluate=lambda state, player, huge=huge: huge)
        assert agent(game, after(game, 6, 1, 8, 3)) == 7
        assert agent(game, after(game, 0, 4, 1)) == 2


def test_scores_are_ordered_as_max_prefers_them():
    judge = Judge(TreeGame([-1, 0, 1]), lambda estimate, player: estimate, MAX)
    loss, draw, win = (0,), (1,), (2,)
    scores = [
        *(LOWEST, judge.outcome(loss, ply=1), judge.outcome(loss, ply=2)),
        *(judge.estimate(-inf), judge.outcome(draw, ply=1), judge.estimate(inf)),
        *(judge.outcome(win, ply=2), judge.outcome(win, ply=1), HIGHEST),
    ]
    for worse, better in pairwise(scores):
        assert worse < just_above(worse) < better
        assert worse < just_below(better) < better


def test_min_evaluates_from_her_own_seat():
    game = Isolation(5, 5)
    for state in random_positions(game, 20, 3):
        best = max(open_moves(game.result(state, move), MIN) for move in game.actions(state))
        assert iterative_deepening(game, state, depth=1, evaluate=open_moves).value == -best


def test_quiescence_does_not_stand_pat_in_check():
    game = Chess("q3k3/2N5/8/8/8/8/P7/4K3 b - - 0 1")
    assert quiescence(game, game.initial, material) == 4
    game = Chess("q3k3/8/8/3N4/8/8/P7/4K3 w - - 0 1")
    answer = iterative_deepening(game, game.initial, depth=1, evaluate=material, quiescence=True)
    assert (answer.value, answer.move) == (4, "d5c7")


def test_a_mate_is_proven_in_a_game_too_large_to_finish():
    game = Chess("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    answer = iterative_deepening(game, game.initial)
    assert (answer.value, answer.move, answer.proven) == (1, "a1a6", True)


@given(st.integers(0, 400), st.integers(0, 5))
def test_a_time_out_gives_the_last_finished_depth(nodes, seed):
    game = Isolation(5, 5, "knight")
    state = random_positions(game, 1, 2, seed=seed)[0]
    answer = iterative_deepening(game, state, nodes=nodes, evaluate=improved)
    whole = iterative_deepening(game, state, depth=answer.depth, evaluate=improved)
    assert answer.move in game.actions(state)
    assert (answer.value, answer.move) == (whole.value, whole.move)
    assert whole.nodes <= answer.nodes <= nodes


@pytest.mark.parametrize("game", [ConnectFour(), Isolation(7, 7, "knight"), Nim(9, 9, 9), Chess()])
@pytest.mark.parametrize("ticks", [0, 1, 500])
def test_the_clock_is_read_at_every_node(game, ticks, monkeypatch):
    clock = count()
    monkeypatch.setattr("adversarial.plumbing.clock.perf_counter", lambda: next(clock) / 1024)
    answer = iterative_deepening(game, game.initial, seconds=ticks / 1024)
    assert answer.move in game.actions(game.initial)
    assert answer.nodes == max(0, ticks - 1)
    assert gc.isenabled()


def test_an_interrupt_leaves_the_collector_on():
    def evaluate(state, player):
        if state != TicTacToe().initial:
            raise KeyboardInterrupt
        return 0

    with pytest.raises(KeyboardInterrupt):
        iterative_deepening(TicTacToe(), TicTacToe().initial, seconds=0.9, evaluate=evaluate)
    assert gc.isenabled()


class Endless:
    """Its moves never repeat. Each state counts itself among the living."""

    class State(int):
        alive = most = 0

        def __init__(self, _):
            type(self).alive += 1
            type(self).most = max(self.most, self.alive)

        def __del__(self):
            type(self).alive -= 1

    initial = 1
    to_move = staticmethod(lambda state: state.bit_length() % 2)
    actions = staticmethod(lambda state: [2 * state, 2 * state + 1])
    is_terminal = staticmethod(lambda state: False)
    utility = staticmethod(lambda state, player: 0)

    def result(self, state, move):
        return self.State(move)


def test_memory_is_bounded():
    history = History()
    iterative_deepening(Endless(), 1, nodes=60_000, table_size=100, orderings=[history])
    assert Endless.State.most < 200
    assert len(history.cuts) <= 10_001


def test_a_game_that_cycles_suggests_a_limit():
    game = Web(0, (1,))
    game.children[:2] = [[1], [0]]
    with pytest.raises(GameError, match="depth="):
        iterative_deepening(game, 0)
    assert iterative_deepening(game, 0, depth=30).depth == 30


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"depth": -1}, "depth is a number"),
        ({"seconds": float("nan")}, "seconds is a number"),
        ({"nodes": "9"}, "nodes is a number"),
        ({"table_size": 1.5}, "size"),
        ({"evaluate": 3}, "evaluate is a function"),
        ({"evaluate": lambda state, player: None}, "must return a number"),
        ({"evaluate": lambda state, player: float("nan")}, "must return a number"),
        ({"quiescence": True}, "noisy_moves"),
    ],
)
def test_bad_settings(given, words):
    with pytest.raises((ValueError, TypeError), match=words):
        iterative_deepening(Nim(3), Nim(3).initial, **given)


def test_an_allocation_never_runs_out():
    for left, turns, moves in product((0, 0.1, 60), (0, 1, 30), (1, 2, 50)):
        assert 0 <= allocate(left, turns, moves, 8) <= left / 2
    assert allocate(60, 30, 1, 8) == 0 < allocate(60, 30, 4, 8) < 2 < allocate(60, 30, 16, 8)


def test_the_ladder_refuses_a_wrong_search():
    with pytest.raises(ValueError, match=r"endgames\(\)\[\d+\]"):
        endgame_nodes(lambda game, state: h_alphabeta(game, state, 2))
