"""The one budget that every search and agent uses, and the meter that keeps to it."""

import gc
from fractions import Fraction
from math import inf, nan

import pytest

from adversarial import iterative_deepening, mcts
from adversarial.arena import engine_agent, mcts_agent, tournament
from adversarial.games import ConnectFour, Nim
from adversarial.search.budget import Budget, Meter, OutOfBudget, collector_paused


def test_the_smaller_of_each_limit_holds():
    assert Budget(5, None).within(Budget(None, 2)) == Budget(5, 2)
    assert Budget(5, 1).within(Budget(0, 2)) == Budget(0, 1)
    assert Budget().within(Budget()) == Budget()


def test_a_margin_takes_at_most_half_of_the_time():
    assert Budget(7, 1.02).with_margin() == Budget(7, 1.0)
    assert Budget(seconds=0.01).with_margin() == Budget(seconds=0.005)
    assert Budget(nodes=7).with_margin() == Budget(nodes=7)


def test_a_meter_allows_exactly_its_nodes():
    meter = Meter(Budget(nodes=3), spender="solver")
    meter.spend()
    assert (meter.allow(1), meter.allow(100), meter.seconds_left()) == (1, 2, inf)
    meter.spend()
    assert not meter.is_used_up()
    meter.spend()
    assert meter.is_used_up()
    with pytest.raises(OutOfBudget, match="solver ran out of nodes"):
        meter.spend()
    with pytest.raises(OutOfBudget, match="solver ran out of nodes"):
        meter.allow(1)
    assert meter.nodes == 3


def test_a_meter_reads_the_clock_that_it_is_given():
    now = 10
    meter = Meter(Budget(seconds=2), clock=lambda: now)
    now = 11
    meter.spend()
    assert (meter.seconds_left(), meter.nodes_left(), meter.is_used_up()) == (1, inf, False)
    now = 12
    assert meter.is_used_up()
    with pytest.raises(OutOfBudget, match="seconds"):
        meter.spend()
    with pytest.raises(OutOfBudget, match="seconds"):
        meter.allow(1)


def test_the_collector_is_left_as_it_was_found():
    with pytest.raises(KeyboardInterrupt), collector_paused():
        with collector_paused():
            assert not gc.isenabled()
        assert not gc.isenabled()
        raise KeyboardInterrupt
    assert gc.isenabled()


@pytest.mark.parametrize("count", [20, 2e1, 19.5, Fraction(20)])
@pytest.mark.parametrize("seconds", [None, inf])
def test_every_search_reads_a_limit_in_the_same_way(count, seconds):
    game = ConnectFour()
    start = game.initial
    assert iterative_deepening(game, start, nodes=count, seconds=seconds).nodes == 20
    assert mcts(game, start, simulations=count, seconds=seconds).simulations == 20
    agents = engine_agent(nodes=count, seconds=seconds), mcts_agent(simulations=count)
    plain_agents = engine_agent(nodes=20), mcts_agent(simulations=20)
    for agent, plain in zip(agents, plain_agents, strict=True):
        assert agent(game, start, Budget(inf, seconds)) == plain(game, start)


def test_a_tournament_reads_a_limit_in_the_same_way():
    results = tournament(Nim(2, 3), ["Random", "AB_Null"], pairs=1, nodes=1e3, seconds=inf)
    assert repr(results.settings.nodes) == "1000"
    assert {record.reason for record in results.games()} == {"finished"}


@pytest.mark.parametrize("bad", [-1, nan, True, "5"])
def test_every_search_refuses_the_same_limits(bad):
    game = Nim(2, 3)
    for name, call in [
        ("nodes", lambda: iterative_deepening(game, game.initial, nodes=bad)),
        ("seconds", lambda: iterative_deepening(game, game.initial, seconds=bad)),
        ("simulations", lambda: mcts(game, game.initial, simulations=bad)),
        ("seconds", lambda: mcts(game, game.initial, seconds=bad)),
        ("nodes", lambda: engine_agent(nodes=bad)),
        ("seconds", lambda: mcts_agent(seconds=bad)),
        ("nodes", lambda: tournament(game, ["Random", "AB_Null"], nodes=bad)),
        ("seconds", lambda: tournament(game, ["Random", "AB_Null"], seconds=bad)),
    ]:
        with pytest.raises(ValueError, match=name):
            call()
