"""How long `check` takes: the first time, later, and with no work to do.

The peers are measured in the same run: a bare start of Python, and the same check's function
called in this process, with no protection.
"""

import subprocess
import sys
from contextlib import suppress
from statistics import median
from time import perf_counter, process_time, sleep
from typing import NamedTuple

import psutil

from adversarial import alphabeta, check, minimax
from adversarial.checking import Check
from adversarial.checking._worker import Checker
from adversarial.checking.registry import check_named
from adversarial.running._processes.runner import ProcessRunner
from adversarial.running._processes.spawning import SpawningLauncher
from adversarial.running.pack import pack
from adversarial.running.runner import use_runner

ROUNDS = 11
SECONDS_TO_READ_A_REPORT = 2


class Times(NamedTuple):
    """Seconds on the clock, and the CPU seconds of all our processes together."""

    wall: float
    cpu: float


def cpu_seconds():
    """Add up the CPU time of this process and its descendants, including those that have ended."""
    me = psutil.Process()
    own = me.cpu_times()
    total = process_time() + own.children_user + own.children_system
    for process in me.children(recursive=True):
        with suppress(psutil.Error):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def timed(action, rounds=ROUNDS, pause=0):
    """Give the median time on the clock, and the mean CPU time, which comes in coarse ticks."""
    walls = []
    cpu = 0
    for _ in range(rounds):
        sleep(pause)
        cpu_before = cpu_seconds()
        start = perf_counter()
        action()
        walls.append(perf_counter() - start)
        cpu += cpu_seconds() - cpu_before
    return Times(median(walls), cpu / rounds)


def show(label, times, peer=None, peer_name=""):
    line = f"{label:44}{1000 * times.wall:6.0f} ms {1000 * times.cpu:6.0f} ms of CPU"
    if peer is not None:
        line += f"   {times.wall / peer.wall:.2f} times {peer_name}"
    print(line)


def right_answer():
    assert check("alphabeta", alphabeta).passed


def wrong_answer():
    assert not check("alphabeta", minimax).passed


def no_work():
    assert check(Check("no work", str), "Right.").passed


def unprotected():
    assert Checker().judge(pack(check_named("alphabeta").function), pack(alphabeta)).passed


def bare_python():
    subprocess.run([sys.executable, "-c", "pass"], check=True)


def main():
    first = timed(right_answer, rounds=1)
    python = timed(bare_python)
    unprotected()  # The first call fills the check's caches.
    here = timed(unprotected)

    show("A bare start of Python", python)
    show("The check of alpha-beta, in this process", here)
    show("check: the first", first, python, "a bare start")
    if sys.platform == "linux":
        show("check: later ones", timed(right_answer), here, "in this process")
        show("check: a wrong answer", timed(wrong_answer), here, "a right one in this process")
        show("check: no work to do", timed(no_work), python, "a bare start")

    use_runner(ProcessRunner(SpawningLauncher))
    right_answer()
    spare = timed(right_answer, rounds=5, pause=SECONDS_TO_READ_A_REPORT)
    show("check: later ones, with a spare process", spare, here, "in this process")
    at_once = timed(right_answer, rounds=5)
    show("check: the same, with no pause between them", at_once, here, "in this process")


if __name__ == "__main__":
    main()
