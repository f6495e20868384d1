"""Chapter 12's verdict on an agent's use of its time, on a simulated machine that pauses it."""

from random import Random

import pytest

from adversarial.chapters.ch12_tournament import timing
from adversarial.checking import Fault
from adversarial.games import TreeGame

SECONDS_A_NODE = 0.0005
SECONDS_A_TURN = 0.004


class Machine:
    """A clock. After each turn of the agent, up to `rivals` other programs have a turn each."""

    def __init__(self, rivals, seed):
        self.rivals = rivals
        self.rng = Random(seed)
        self.now = 0

    def clock(self):
        """Any look at the clock may come just after a pause."""
        if self.rng.random() < SECONDS_A_NODE / SECONDS_A_TURN / 2:
            self.now += SECONDS_A_TURN * self.rng.randint(0, self.rivals)
        return self.now


def verdict(monkeypatch, machine, searches_for, then_waits=0):
    """Judge an agent, and give the fault's name (or None) and the number of moves timed."""
    monkeypatch.setattr(timing, "perf_counter", machine.clock)
    durations = []

    def choose_move(game):
        deadline = machine.clock() + searches_for
        while machine.clock() < deadline:
            game.result((), 0)
            machine.now += SECONDS_A_NODE
        machine.now += then_waits

    def time_next_move():
        durations.append(timing.time_a_move(TreeGame([1]), choose_move))
        return durations[-1]

    try:
        timing.require_good_timing(time_next_move)
    except Fault as fault:
        return fault.report.fault, len(durations)
    return None, len(durations)


AGENTS = [(0.16, None), (0.28, None), (0.29, None), (0.3, "late"), (0.4, "late")]
AGENTS += [(0, "underspends"), (0.14, "underspends")]


@pytest.mark.parametrize(("seconds", "fault"), AGENTS)
def test_on_an_idle_machine_one_move_is_enough(monkeypatch, seconds, fault):
    assert verdict(monkeypatch, Machine(rivals=0, seed=0), seconds) == (fault, 1)


@pytest.mark.parametrize(("seconds", "fault"), AGENTS)
def test_a_busy_machine_gives_the_same_verdict(monkeypatch, seconds, fault):
    for seed in range(20):
        found, _ = verdict(monkeypatch, Machine(rivals=12, seed=seed), seconds)
        assert found == fault


def test_time_lost_after_the_search_is_late_too(monkeypatch):
    found, _ = verdict(monkeypatch, Machine(rivals=0, seed=0), 0.28, then_waits=0.05)
    assert found == "late"
