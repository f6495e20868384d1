"""The one budget that every search and agent uses, and the meter that keeps to it."""

import gc
from math import inf

import pytest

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
