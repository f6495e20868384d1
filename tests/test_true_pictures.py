"""A picture shows only what the code computed, wherever the code keeps its states."""

import functools
import math
import random
import re
from collections import Counter, defaultdict
from contextlib import suppress
from math import inf

import numpy as np
import oracles
import pytest
import reporting_styles as styles
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial import MAX, GameError, after, alphabeta, draw, mcts, record, stepper
from adversarial.games import Chance, Nim, TicTacToe, TreeGame
from adversarial.measuring import count_nodes
from adversarial.search import null_window_search
from adversarial.tracing.explain import cut_is_safe, why_cut


def recorded(search, game, fault=None):
    """Give the trace, and the value and the window that the search reported for each node."""
    styles.REPORTED.clear()
    styles.rules.fault = fault
    try:
        trace = record(search, game)
    finally:
        styles.rules.fault = None
    return trace, {state: (value, window) for state, value, window in styles.REPORTED}


def labels(trace):
    return [node.label for node in trace.nodes]


@settings(max_examples=20)
@given(oracles.trees(), st.sampled_from(["max", "min"]), st.sampled_from(styles.FAULTS))
def test_each_number_drawn_is_one_that_the_search_reported_there(tree, first, fault):
    game = TreeGame(tree, first)
    for search in styles.STYLES:
        trace, reported = recorded(search, game, fault)
        assert {node.path for node in trace.nodes if node.searched} == set(reported), search
        for node in trace.nodes:
            if node.searched:
                value, window = reported[node.path]
                assert node.value in (value, None), (search, node.path)
                assert node.window in (window, None), (search, node.path)
                assert node.value is not None or "?" in trace.notes[0]


@pytest.mark.parametrize("search", styles.STYLES)
def test_nothing_is_unknown_that_the_code_shows(search):
    game = TreeGame.random(3, 3, seed=4)
    trace, reported = recorded(search, game)
    assert trace.visited == record(alphabeta, game).visited
    for node in trace.nodes:
        if node.searched:
            assert (node.value, node.window) == reported[node.path]


@pytest.mark.parametrize("search", styles.STYLES)
def test_a_search_that_always_maximises_is_drawn_so(search):
    trace, _ = recorded(search, TreeGame([[3, 5], [6, 9]]), "always max")
    assert labels(trace) == ["9", "5", "3", "5", "9", "6", "9"]


def test_a_value_is_told_from_a_move_and_a_count():
    trace, _ = recorded(styles.move_plies_value, TreeGame([[30, 50], [20, 90]]))
    assert labels(trace) == ["30", "30", "30", "50", "≤ 20", "20"]


def test_a_value_that_is_kept_nowhere_is_unknown():
    def best_line(game, state):
        if game.is_terminal(state):
            return f"{game.utility(state, MAX):03}"
        lines = [best_line(game, game.result(state, move)) for move in game.actions(state)]
        return max(lines) if game.to_move(state) == MAX else min(lines)

    trace = record(best_line, TreeGame([[3, 5], [2, 9]]))
    assert [node.value for node in trace.nodes if node.searched] == [None] * 3
    picture = draw(trace)
    assert picture._repr_svg_().count(">?<") == 3
    assert "returned no number for that node" in str(picture)


def test_a_leaf_that_the_code_misreads_shows_both_numbers():
    def for_the_mover(game, state):
        if game.is_terminal(state):
            return game.utility(state, 1)
        values = [for_the_mover(game, game.result(state, move)) for move in game.actions(state)]
        return max(values) if game.to_move(state) == MAX else min(values)

    trace = record(for_the_mover, TreeGame([[3, 5], [2, 9]]))
    assert [node.value for node in trace.nodes] == [-5, -5, -3, -5, -9, -2, -9]
    svg = draw(trace)._repr_svg_()
    assert ">9<" in svg and ">as −9<" in svg


def test_a_name_is_no_evidence():
    def quiet_alphabeta(game, state, alpha=-inf, beta=inf):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        tally = styles.Tally(game.to_move(state) == MAX, alpha, beta)
        for move in game.actions(state):
            child = game.result(state, move)
            if tally.take(quiet_alphabeta(game, child, tally.alpha, tally.beta), move):
                break
        return tally.best

    def get(state):
        return sum(state) + 5

    def limited(game, state, fuel=2):
        if fuel == 0:
            return get(state)
        return max(limited(game, game.result(state, m), fuel - 1) for m in game.actions(state))

    game = TreeGame.random(2, 3)
    assert record(quiet_alphabeta, game).quiescent == []
    trace = record(limited, game)
    assert (len(trace.estimated), trace.table_hits) == (4, [])


def test_estimating_every_node_is_not_standing_pat():
    def guess(state):
        return sum(state) + 5

    def search(game, state, depth=2):
        score = guess(state)
        if depth == 0:
            return score
        return max(search(game, game.result(state, m), depth - 1) for m in game.actions(state))

    trace = record(search, TreeGame.random(2, 3))
    assert trace.quiescent == [] and all(node.stand_pat is None for node in trace.nodes)


@pytest.mark.parametrize("with_functools", [False, True])
def test_what_a_cache_answers_with_no_call_is_read(with_functools):
    def search(game, root):
        known = {}

        def value(state):
            if game.is_terminal(state):
                return game.utility(state, MAX)
            values = []
            for move in game.actions(state):
                child = game.result(state, move)
                values.append(known[child] if child in known else value(child))
            best = max(values) if game.to_move(state) == MAX else min(values)
            if not with_functools:
                known[state] = best
            return best

        value = functools.cache(value) if with_functools else value
        return value(root)

    game = Nim(2, 2)
    trace = record(search, game)
    assert trace.table_hits and trace.pruned == []
    assert all(node.value == alphabeta(game, node.state)[0] for node in trace.nodes)


def test_a_second_search_shows_its_own_cut():
    game = TreeGame([[5, 6], [4, 7], [8, 12]])
    trace = record(null_window_search, game)
    cuts = [step.then for step in trace.steps if step.kind == "cut"]
    assert [(node.path, node.skipped) for node in cuts] == [((1,), [1]), ((2,), [1])]
    assert all(map(cut_is_safe, cuts))
    assert "The first search of the node after move 2" in why_cut(cuts[1])
    assert trace.work == count_nodes(null_window_search, game) == 10


# --- Monte Carlo searches. Each leaves its true counts, by the path to each node, in `COUNTS`.

COUNTS = []
SIMULATIONS = 40


def playout(game, state, rng):
    while not game.is_terminal(state):
        state = game.result(state, rng.choice(list(game.actions(state))))
    return game.utility(state, MAX)


def urge(total, visits, parent_visits):
    return total / visits + math.sqrt(2 * math.log(parent_visits) / visits) if visits else inf


class Twig:
    def __init__(self, move=None, parent=None, state=None):
        self.move, self.parent, self.state = move, parent, state
        self.kids, self.gain, self.tries = [], 0.0, 0

    def counts(self, path=()):
        yield path, self.tries
        for kid in self.kids:
            yield from kid.counts((*path, kid.move))


def with_a_node_class(game, root_state, keeps_states=True):
    rng, root = random.Random(1), Twig(state=root_state if keeps_states else None)
    for _ in range(SIMULATIONS):
        node, state = root, root_state
        while not game.is_terminal(state):
            untried = [m for m in game.actions(state) if all(k.move != m for k in node.kids)]
            if untried:
                state = game.result(state, untried[0])
                node.kids.append(Twig(untried[0], node, state if keeps_states else None))
                node = node.kids[-1]
                break
            node = max(node.kids, key=lambda kid: urge(kid.gain, kid.tries, kid.parent.tries))
            state = node.state if keeps_states else game.result(state, node.move)
        result = playout(game, state, rng)
        while node:
            node.tries, node.gain, node = node.tries + 1, node.gain + result, node.parent
    COUNTS[:] = list(root.counts())
    return max(root.kids, key=lambda kid: kid.tries).move


def with_nodes_that_hold_no_state(game, state):
    return with_a_node_class(game, state, keeps_states=False)


def with_a_count_for_each_move(game, root):
    rng, tries, gains, seen, paths = random.Random(1), Counter(), defaultdict(float), set(), []

    def simulate(state, path):
        if game.is_terminal(state) or (path and state not in seen):
            seen.add(state)
            return playout(game, state, rng)
        total = sum(tries[state, move] for move in game.actions(state)) + 1
        move = max(game.actions(state), key=lambda m: urge(gains[state, m], tries[state, m], total))
        result = simulate(game.result(state, move), [*path, move])
        tries[state, move] += 1
        gains[state, move] += result
        paths.append(" ".join(map(str, [*path, move])))
        return result

    for _ in range(SIMULATIONS):
        simulate(root, [])
    COUNTS[:] = [(tuple(map(int, text.split())), n) for text, n in Counter(paths).items()]
    return max(game.actions(root), key=lambda move: tries[root, move])


SAMPLERS = [with_a_node_class, with_nodes_that_hold_no_state, with_a_count_for_each_move]


@pytest.mark.parametrize("search", SAMPLERS)
@pytest.mark.parametrize("game", [TreeGame([[1, 0], [-1, 1]]), TreeGame.random(3, 4, seed=2)])
def test_a_learners_monte_carlo_search_is_drawn_with_its_visits(search, game):
    trace = record(search, game)
    drawn = {path: sample.visits for path, sample in trace.samples.nodes.items() if sample.visits}
    assert drawn == dict(COUNTS)
    assert trace.pruned == [] and trace.move is not None
    assert f">{drawn[(0,)]}<" in draw(trace)._repr_svg_()
    assert "tries" in trace.samples.visits_name and "gain" in trace.samples.score_name


def test_our_own_monte_carlo_search_is_read_in_the_same_way():
    game = TicTacToe()
    trace = record(lambda g, s: mcts(g, s, simulations=60, seed=3), game)
    for move, child in mcts(game, game.initial, simulations=60, seed=3).root.children.items():
        assert trace.samples.nodes[(move,)].visits == child.visits


def test_random_play_with_no_counts_to_read_says_so():
    def flat(game, state):
        rng = random.Random(0)
        return max(
            game.actions(state),
            key=lambda m: sum(playout(game, game.result(state, m), rng) for _ in range(9)),
        )

    trace = record(flat, TreeGame([[1, 0], [-1, 1]]))
    assert trace.pruned == [] and "could not be tied" in str(draw(trace))


@pytest.mark.parametrize("game", [TreeGame([[1, 0], [-1, 1]]), TicTacToe()])
def test_the_stepper_sends_a_monte_carlo_search_elsewhere(game):
    with pytest.raises(GameError, match=r"Monte Carlo.*growth"):
        stepper(with_a_node_class, game)


# --- Code whose numbers could be taken for something else.


def test_a_frames_starting_numbers_are_not_its_value():
    def search(game, state):
        def frame(s):
            up = game.is_terminal(s) or game.to_move(s) == MAX
            todo = [] if game.is_terminal(s) else list(game.actions(s))
            return {"s": s, "up": up, "roof": inf, "v": -inf if up else inf, "todo": todo}

        stack = [frame(state)]
        while True:
            top = stack[-1]
            if top["todo"]:
                stack.append(frame(game.result(top["s"], top["todo"].pop(0))))
                continue
            value = game.utility(top["s"], MAX) if game.is_terminal(top["s"]) else top["v"]
            stack.pop()
            if not stack:
                return value, None
            stack[-1]["v"] = (max if stack[-1]["up"] else min)(stack[-1]["v"], value)

    assert labels(record(search, TreeGame([[3, 5], [2, 9]]))) == list("3335229")


def test_a_quiescence_search_with_its_own_noisy_moves_on_a_board():
    guesses = {(0,): 4, (1,): 9, (0, 0): 6, (1, 0): 7}

    class Board(styles.Board):
        def guess(self):
            state = self.history[-1]
            return guesses[state] * (-1) ** len(state)

    def search(game, state):
        def calm(alpha, beta):
            alpha = max(alpha, board.guess())
            for move in game.actions(board.history[-1])[: 2 - len(board.history[-1])]:
                board.push(move)
                alpha = max(alpha, -calm(-beta, -alpha))
                board.pop()
            return alpha

        board, found = Board(game, state), []
        for move in game.actions(state):
            board.push(move)
            found.append((-calm(-inf, inf), move))
            board.pop()
        return max(found)

    trace = record(search, TreeGame.random(2, 3))
    assert [(node.value, node.stand_pat) for node in trace.root.searched] == [(4, 4), (7, 9)]
    assert (trace.quiescent, trace.pruned) == ([(0, 0), (1, 0)], [])


def test_an_estimate_that_is_only_tested_is_not_standing_pat():
    def guess(state):
        return sum(state) - 0.5

    def search(game, state, depth=1):
        if game.is_terminal(state) or (depth <= 0 and guess(state) > 0):
            return guess(state) + 0
        return max(search(game, game.result(state, m), depth - 1) for m in game.actions(state))

    trace = record(search, TreeGame([[1, [2, 3]], [4, 5]]))
    assert trace.quiescent and all(node.stand_pat is None for node in trace.nodes)


def test_counts_that_start_at_one_are_still_the_visits(monkeypatch):
    make = Twig.__init__
    monkeypatch.setattr(Twig, "__init__", lambda twig, *a, **k: make(twig, *a, **k) or start(twig))

    def start(twig):
        twig.tries = 1

    samples = record(with_a_node_class, TreeGame([[1, 0], [0, 1]])).samples
    assert {path: sample.visits for path, sample in samples.nodes.items()} == dict(COUNTS)


def test_flat_monte_carlo_counts_beside_a_list_of_moves():
    def flat(game, state):
        rng, moves = random.Random(0), list(game.actions(state))[::-1]
        plays = [0 for _ in moves]
        for index in (0, 0, 0, 1, 0, 1, 0, 1):
            playout(game, game.result(state, moves[index]), rng)
            plays[index] += 1
        return None, moves[0]

    trace = record(flat, TreeGame([[1, 0], [-1, 1]]))
    assert [trace.samples.nodes[(move,)].visits for move in (0, 1)] == [3, 5]
    assert (trace.value, trace.move) == (None, 1)


def test_a_ply_that_comes_up_with_the_score_is_not_the_value():
    def search(game, state, ply=0):
        if game.is_terminal(state):
            return ply, np.float32(game.utility(state, MAX) * (100 - ply))
        found = [search(game, game.result(state, move), ply + 1) for move in game.actions(state)]
        return max(found, key=lambda pair: pair[1])

    assert labels(record(search, TreeGame([1, 2]))) == ["198", "99", "198"]


def test_making_a_closure_is_no_visit():
    def search(game, state):
        def searcher(s):
            def run(alpha, beta):
                if game.is_terminal(s):
                    return game.utility(s, MAX)
                tally = styles.Tally(game.to_move(s) == MAX, alpha, beta)
                for child in [searcher(game.result(s, move)) for move in game.actions(s)]:
                    if tally.take(child(tally.alpha, tally.beta), None):
                        break
                return tally.best

            return run

        return searcher(state)(-inf, inf)

    trace = record(search, TreeGame([[3, 5], [2, 9]]))
    assert (trace.iterations, trace.pruned) == ([trace], [(1, 1)])


def test_a_result_that_is_written_into_an_argument_is_read_even_if_it_is_wrong():
    def search(game, state):
        def fill(s, out):
            if game.is_terminal(s):
                out[0] = game.utility(s, MAX)
                return
            out[0] = 0  # The fault: MIN never finds anything lower.
            for move in game.actions(s):
                below = [None]
                fill(game.result(s, move), below)
                out[0] = (max if game.to_move(s) == MAX else min)(out[0], below[0])

        fill(state, [None])

    assert labels(record(search, TreeGame([[3, 5], [2, 9]]))) == list("0035029")


def test_the_numbers_inside_a_state_are_no_depth():
    trace, _ = recorded(styles.methods_of_a_node, Nim(3), "hasty")
    assert trace.quiescent == trace.estimated == []


def test_a_search_by_levels_is_neither_monte_carlo_nor_negamax():
    def swapped(game, state):
        order = [Twig(state=state)]
        for twig in order:
            if not game.is_terminal(twig.state):
                moves = game.actions(twig.state)
                twig.kids = [Twig(move, twig, game.result(twig.state, move)) for move in moves]
                order += twig.kids
        for twig in reversed(order):
            if twig.kids:
                choose = min if game.to_move(twig.state) == MAX else max
                twig.gain = choose(kid.gain for kid in twig.kids)
            else:
                twig.gain = game.utility(twig.state, MAX)
        COUNTS[:] = [(twig.state, twig.gain) for twig in order]
        return order[0].gain

    trace = record(swapped, Nim(4))
    assert trace.samples is None
    assert Counter((node.state, node.value) for node in trace.nodes) == Counter(COUNTS)


def test_counts_in_an_array_belong_to_the_legal_moves_in_order():
    game = TicTacToe()
    state = after(game, 0, 4, 8, 1, 7, 6)

    def flat(game, state):
        rng, root = random.Random(0), {"state": state, "N": np.zeros(3, int)}
        holder = [root]
        for index in (0, 1, 2, 0, 0, 2, 0, 0, 2):
            playout(game, game.result(state, list(game.actions(state))[index]), rng)
            holder[0]["N"][index] += 1

    samples = record(flat, game, state).samples.nodes
    assert [samples[(move,)].visits for move in (2, 3, 5)] == [5, 1, 3]


def test_vectors_in_arrays_inside_a_dict():
    def search(game, state):
        if game.is_terminal(state):
            return {"move": None, "pay": np.array([game.utility(state, p) for p in range(3)])}
        pays = {m: search(game, game.result(state, m))["pay"] for m in game.actions(state)}
        move = max(pays, key=lambda m: pays[m][game.to_move(state)])
        return {"move": move, "pay": pays[move]}

    trace = record(search, TreeGame([(1, 2, 3), (3, 2, 1)], players=3))
    assert (trace.value, trace.move) == ((3, 2, 1), 1)


def test_the_stepper_takes_standing_pat_on_a_typed_tree():
    def guess(state):
        return 0.5

    def search(game, state):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        values = [search(game, game.result(state, move)) for move in game.actions(state)]
        return (max if game.to_move(state) == MAX else min)(guess(state), *values)

    assert "stand pat" in stepper(search, TreeGame([[1]]))._html


@pytest.mark.parametrize("keeps", [list, str])
def test_vectors_that_are_written_into_an_argument(keeps):
    def search(game, state):
        def fill(s, out):
            if game.is_terminal(s):
                vector = [game.utility(s, player) for player in range(3)]
            else:
                belows = [{} for _ in game.actions(s)]
                for move, below in zip(game.actions(s), belows, strict=True):
                    fill(game.result(s, move), below)
                vector = max((found[id(one)] for one in belows), key=lambda v: v[game.to_move(s)])
            found[id(out)], out["pay"] = vector, keeps(vector)

        found, out = {}, {}
        fill(state, out)
        return tuple(found[id(out)]), 1

    trace = record(search, TreeGame([(1, 2, 6), [(4, 2, 3), (6, 3, 2)]], players=3))
    assert (trace.value, trace.move) == ((6, 3, 2), 1)
    assert trace.root.searched[1].value == ((6, 3, 2) if keeps is list else None)


def test_a_root_that_maximises_for_min_has_no_signs_turned():
    def search(game, state, alpha=-inf, beta=inf):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        tally = styles.Tally(not state or game.to_move(state) == MAX, alpha, beta)
        for move in game.actions(state):
            tally.take(search(game, game.result(state, move), tally.alpha, tally.beta), move)
        return tally.best

    trace = record(search, TreeGame([[3, 5], [2, 9]], "min"))
    assert (labels(trace), trace.notes) == (list("9535929"), [])


@pytest.mark.parametrize("is_in_check", [False, True])
def test_a_cut_where_the_mover_can_stand_pat_leaves_a_bound(is_in_check):
    class Checks(TreeGame):
        def in_check(self, state):
            return is_in_check

    def guess(state):
        return 4 if state else 0

    def search(game, state, alpha=-inf, beta=inf):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        tally = styles.Tally(game.to_move(state) == MAX, alpha, beta)
        tally.take(guess(state), None)
        for move in game.actions(state):
            if tally.take(search(game, game.result(state, move), tally.alpha, tally.beta), move):
                break
        return tally.best

    trace = record(search, Checks([[5, 6], [2, 9]]))
    assert labels(trace)[-2:] == ["≤ 2", "2"]
    assert trace.pruned == ([(1, 1)] if is_in_check else [])


def test_the_stepper_shows_no_textbook_value_on_the_way(monkeypatch):
    monkeypatch.setattr(styles.rules, "fault", "always max")
    panel = stepper(styles.methods_of_a_node, TreeGame([[3, 5], [2, 9]]))
    panel._act("cut")
    assert re.findall(">(≥ [^<]*)<", panel._html) == ["≥ 5"]
    assert "α itself is 5 here" in panel._html


class CutOff(Exception):
    pass


def test_a_cut_by_an_exception_is_a_cut():
    def caught_at_the_node(game, state):
        def take(tally, value):
            if tally.take(value, None):
                raise CutOff

        def fill(spot, alpha, beta):
            if spot.over():
                spot.value = spot.score()
                return
            tally = styles.Tally(spot.is_max(), alpha, beta)
            with suppress(CutOff):
                for _, child in spot.children():
                    fill(child, tally.alpha, tally.beta)
                    take(tally, child.value)
            spot.value = tally.best

        fill(styles.Spot(game, state), -inf, inf)

    def caught_above(game, state, alpha=-inf, beta=inf):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        tally = styles.Tally(game.to_move(state) == MAX, alpha, beta)
        for move in game.actions(state):
            try:
                value = caught_above(game, game.result(state, move), tally.alpha, tally.beta)
            except CutOff:
                continue
            if tally.take(value, move):
                raise CutOff
        return tally.best

    for search, label in [(caught_at_the_node, "≤ 2"), (caught_above, "")]:
        trace = record(search, TreeGame([[3, 5], [2, 9]]))
        assert (trace.pruned, labels(trace)[4]) == ([(1, 1)], label)


def test_a_status_that_is_returned_is_not_the_value():
    def fill(game, state, out):
        if game.is_terminal(state):
            out[0] = game.utility(state, MAX)
            return 0
        belows = [[0] for _ in game.actions(state)]
        for move, below in zip(game.actions(state), belows, strict=True):
            fill(game, game.result(state, move), below)
        out[0] = (max if game.to_move(state) == MAX else min)(belows)[0]
        return 0

    trace = record(lambda game, state: fill(game, state, [0]), TreeGame([[3, 5], [2, 9]]))
    assert labels(trace) == list("3335229")


@pytest.mark.parametrize("estimate", [-3, 50])
def test_standing_pat_turns_no_signs_and_prunes_no_quiet_moves(estimate):
    class Noisy(TreeGame):
        def noisy_moves(self, state):
            return [0] if state else [0, 1]

    def guess(state):
        return estimate if state else -9

    def search(game, state):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        values = [guess(state)]
        for move in game.noisy_moves(state):
            values.append(search(game, game.result(state, move)))
        return max(values) if game.to_move(state) == MAX else min(values)

    trace = record(search, Noisy([[3, 5], [2, 9]]))
    assert (trace.viewpoint, trace.pruned) == ("max", [])
    assert [node.stand_pat for node in trace.root.searched] == [estimate] * 2


def test_leaves_that_are_kept_for_the_wrong_player_turn_no_signs():
    class Tree:
        def __init__(self, game, state):
            self.state = state
            moves = [] if game.is_terminal(state) else game.actions(state)
            self.children = [Tree(game, game.result(state, move)) for move in moves]

        def back_up(self, game, turn):
            for child in self.children:
                child.back_up(game, 1 - turn)
            scores = [child.score for child in self.children]
            self.score = (max, min)[turn](scores or [game.utility(self.state, turn)])

    trace = record(lambda g, s: Tree(g, s).back_up(g, MAX), TreeGame([[[1, 2], [3, 4]]]))
    assert [node.value for node in trace.nodes] == [-3, -3, -1, -1, -2, -3, -3, -4]


def test_two_faults_do_not_add_up_to_a_negamax():
    def search(game, state):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        if len(state) == 1:
            return sum(search(game, game.result(state, o)) for o, _ in game.chances(state)) / 2
        return max(search(game, game.result(state, move)) for move in game.actions(state))

    trace = record(search, TreeGame([Chance([[1, 7], [2, 6]], [0.25, 0.75])]))
    assert [node.value for node in trace.nodes] == [6.5, 6.5, 7, 1, 7, 6, 2, 6]
