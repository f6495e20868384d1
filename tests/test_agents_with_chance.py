"""Our agents in games with dice."""

from math import inf

import pytest

from adversarial import MAX, MIN
from adversarial.arena import Budget, engine_agent, match, roster_agent, think
from adversarial.games import Chance, Pig, TreeGame
from adversarial.games.pig import PigState


def lead(state, player):
    pot = state.pot if state.player == player else -state.pot
    return state.scores[player] - state.scores[1 - player] + pot


def test_a_heuristic_can_be_entered_for_pig():
    games = match(Pig(12), lead, "AB_Null", pairs=1, nodes=50, progress=False).games()
    assert [game.reason for game in games] == ["finished"] * 2


@pytest.mark.parametrize("player", [MAX, MIN])
@pytest.mark.parametrize("scale", [1e-3, 1, 1e6])
def test_any_scale_gives_the_same_gamble(scale, player):
    # The opponent's first roll gains 20/6. So holding a large pot p is worth p - 20/6, and rolling
    # is worth (5p + 20 - 20/6) / 6. They are equal when p is 36.7.
    agent = engine_agent(depth=2, evaluate=lambda state, seat: scale * lead(state, seat))
    assert agent(Pig(), PigState((0, 0), 36, player, False)) == "roll"
    assert agent(Pig(), PigState((0, 0), 37, player, False)) == "hold"


@pytest.mark.parametrize("estimate", [1, 1000, inf])
def test_no_estimate_outranks_a_sure_win(estimate):
    game = TreeGame([[[[[-1]]]], Chance([1, 1])])
    assert engine_agent(depth=3, evaluate=lambda state, player: estimate)(game, game.initial) == 1


def test_outcomes_are_weighted():
    game = TreeGame([Chance([1, -1], [0.4, 0.6]), Chance([1, -1], [0.7, 0.3]), 0])
    for name in ("AB_Null", "MM_Null"):
        move, thought = think(roster_agent(name), game, game.initial)
        assert (move, thought.value) == (1, pytest.approx(0.4))


@pytest.mark.parametrize("nodes", [0, 1, 7, 300])
def test_both_searches_share_one_budget(nodes):
    class Counted(Pig):
        results = 0

        def result(self, state, move):
            self.results += 1
            return super().result(state, move)

    game = Counted()
    agent = engine_agent(depth=50, evaluate=lead)
    assert agent(game, PigState((0, 0), 5, MAX, False), Budget(nodes)) in ("roll", "hold")
    assert nodes - 1 <= game.results <= nodes + 1
