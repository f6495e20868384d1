"""Monte Carlo tree search against exact searches, and its pictures."""

from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial import MAX, MIN, GameError, after, draw, expectimax, maxn, mcts, minimax, record
from adversarial.arena import Budget, mcts_agent, playout
from adversarial.games import Chance, ConnectFour, Go, Isolation, Max, Nim, Pig, TicTacToe, TreeGame
from adversarial.search import Node
from adversarial.search.monte_carlo import play_out, select
from adversarial.widgets import growth

TREES = st.recursive(
    st.integers(0, 4), lambda kids: st.lists(kids, min_size=1, max_size=3), max_leaves=8
)
GAMES = [
    TicTacToe(),
    ConnectFour(),
    Nim(2, 3),
    Pig(10),
    Go(3),
    Isolation(4, 4, players=3, slip=0.1),
]


@settings(max_examples=25)
@given(st.lists(TREES, min_size=2, max_size=3), st.sampled_from(["max", "min"]))
def test_it_converges_to_minimax(tree, root):
    game = TreeGame(tree, root=root)
    answer, (value, _) = mcts(game, game.initial, simulations=4_000), minimax(game, game.initial)
    assert minimax(game, game.result(game.initial, answer.move))[0] == value
    assert answer.value == pytest.approx(value, abs=0.3)


@pytest.mark.parametrize("seed", range(10))
def test_it_blocks_for_either_side_and_prefers_a_draw_to_a_loss(seed):
    game = TicTacToe()
    assert mcts(game, after(game, 0, 4, 1), simulations=500, seed=seed).move == 2
    assert mcts(game, after(game, 0, 4, 1, 2), simulations=500, seed=seed).move == 6


def test_an_extra_turn_belongs_to_the_same_player():
    game = TreeGame([4, Max([1, 9])])
    assert mcts(game, game.initial).move == 1


@pytest.mark.parametrize(("sure", "move"), [(6, 0), (4, 1)])
def test_chance_is_sampled_by_its_odds(sure, move):
    game = TreeGame([sure, Chance([2, 30], [0.9, 0.1])])
    answer = mcts(game, game.initial, simulations=30_000)
    assert answer.move == move
    assert answer.value == pytest.approx(expectimax(game, game.initial)[0], abs=0.2)


def test_a_chance_node_has_a_value_and_no_move():
    game = TreeGame(Chance([8, 0], [0.25, 0.75]))
    answer = mcts(game, game.initial, simulations=10_000)
    assert answer.move is None and answer.value == pytest.approx(2, abs=0.15)


@pytest.mark.parametrize("seed", range(8))
def test_three_players_each_look_after_themselves(seed):
    columns = [Random(3 * seed + player).sample(range(8), 8) for player in range(3)]
    a, b, c, d, e, f, g, h = zip(*columns, strict=True)
    game = TreeGame([[[a, b], [c, d]], [[e, f], [g, h]]], players=3)
    values, move = maxn(game, game.initial)
    answer = mcts(game, game.initial, simulations=20_000)
    assert answer.move == move and answer.value == pytest.approx(values[MAX], abs=0.4)


@pytest.mark.parametrize(("scale", "shift"), [(2.0**-20, 0), (2.0**20, 0), (1, 1e6)])
def test_the_scale_of_the_utilities_does_not_matter(scale, shift):
    game = TreeGame([[scale * x + shift for x in row] for row in [[9, 9, 0], [3, 4, 5], [8, 1]]])
    assert mcts(game, game.initial).move == 1


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("budget", [{"simulations": 0}, {"seconds": 0}, {"simulations": 10}])
def test_it_plays_whole_games_on_any_budget(game, budget):
    assert game.is_terminal(playout(game, *[mcts_agent(**budget)] * 3)[-1])


def test_it_is_seeded_and_counts_its_simulations():
    game = ConnectFour()
    first, again, other = (mcts(game, game.initial, simulations=300, seed=s) for s in (1, 1, 2))
    assert first.visits == again.visits != other.visits
    assert sum(first.visits.values()) == first.simulations == 300


def test_the_answer_keeps_its_game_for_drawing():
    game = TicTacToe()
    assert mcts(game, game.initial, simulations=1).game is game


def test_a_finished_game_has_its_utility_and_no_move():
    answer = mcts(TicTacToe(), after(TicTacToe(), 0, 3, 1, 4, 8, 5))
    assert (answer.value, answer.move) == (-1, None)


def test_a_policy_chooses_the_moves_of_playouts():
    game = TreeGame([[1, 7]])
    for move, due in ((0, 1), (1, 7)):
        assert mcts(game, game.initial, simulations=1, policy=lambda *_, m=move: m).value == due


def test_an_agent_keeps_to_the_tighter_of_its_limits():
    asked = []

    def search(game, state, **limits):
        asked.append((limits.get("simulations"), limits.get("seconds")))
        return mcts(game, state, simulations=1)

    agent, game = mcts_agent(search, simulations=50), TicTacToe()
    for budget in (Budget(), Budget(nodes=20), Budget(nodes=80), Budget(seconds=1.02)):
        agent(game, game.initial, budget)
    assert asked == [(50, None), (20, None), (50, None), (50, 1.0)]


@pytest.mark.parametrize(
    "bad",
    [
        {"simulations": -1},
        {"simulations": float("nan")},
        {"simulations": 10**9},
        {"seconds": "1"},
        {"seconds": -inf},
        {"exploration": float("nan")},
        {"policy": 3},
    ],
)
def test_bad_settings_are_named(bad):
    with pytest.raises((ValueError, TypeError), match=next(iter(bad))):
        mcts(TicTacToe(), TicTacToe().initial, **bad)


def test_games_that_cannot_be_sampled_say_why():
    class Endless(TicTacToe):
        def result(self, state, move):
            return state

    for game, why in ((Endless(), "for ever"), (TreeGame([inf, 0]), "cannot be inf")):
        with pytest.raises(GameError, match=why):
            mcts(game, game.initial)


def test_it_can_be_recorded_like_any_search():
    trace = record(lambda g, s: mcts(g, s, simulations=30), TreeGame([[3, 5], [2, 1]]))
    assert trace.move == 0


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_any_tree_draws_within_a_cell_and_grows_step_by_step(game):
    answer = mcts(game, game.initial, simulations=400)
    figure = draw(answer)
    assert f"{answer.move}: {answer.visits[answer.move]}" in str(figure)
    assert figure.sketch.width <= 880
    panel, told = growth(game, simulations=12), []
    for _ in range(48):
        told.append(panel._view.message)
        panel._view.act("step", "1")
    assert [line.split(".")[0] for line in told] == [
        "Selection",
        "Expansion",
        "Playout",
        "Backing up",
    ] * 12
    assert not any("though" in line or "should agree" in line for line in told)
    assert "Simulation 12" in panel._view.still()["text/plain"]


def test_the_widget_shows_what_a_learners_code_did():
    def alternating(game, root, c, rng):
        path = [root]
        while not path[-1].over and (path[-1].visits or len(path) == 1):
            node = path[-1]
            move = select(game, node, c, rng)
            if move not in node.children:
                node.children[move] = Node(game, game.result(node.state, move))
            path.append(node.children[move])
        result = play_out(game, path[-1].state, rng)[MAX]
        for node in reversed(path):
            node.visits += 1
            node.totals[MAX] += result
            node.totals[MIN] = 0
            result = -result

    panel = growth(TreeGame([[3], [3]]), simulate=alternating)
    panel._act("go", "3")
    assert "gain −3, 3. They should agree" in panel._html


def test_the_names_of_moves_stay_text():
    class Named(Nim):
        def actions(self, state):
            return ["<b>&"]

        def result(self, state, move):
            return Nim(2).result(state, (0, 1))

    panel = growth(Named(2), simulations=3)
    panel._act("go", "6")
    assert "<b>" not in panel._html and "&lt;b&gt;&amp;" in panel._html


def test_a_move_called_none_is_selected_like_any_other():
    game = TreeGame([9, 0])
    root = Node(game, game.initial)
    root.untried, root.visits = [], 2
    for name, move in zip((None, "worse"), game.actions(game.initial), strict=True):
        child = root.children[name] = Node(game, game.result(game.initial, move))
        child.visits, child.totals = 1, play_out(game, child.state, Random(0))
    assert select(game, root, 1, Random(0)) is None
