"""The arena's cost for a move and for a match, its gain from a second core, and a large class."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple

import psutil

from adversarial.arena import match, playout
from adversarial.games import Isolation

GAME = Isolation(7, 7, piece="knight")
OPENING = 2
CLASS_SIZE = 100
SECONDS_BETWEEN_SAMPLES = 0.5
MEGABYTE = 2**20
LEARNERS_FILE = """
def agent(game, state):
    moves = game.actions(state)
    return moves[{number} % len(moves)]
"""


class Sample(NamedTuple):
    """A tournament's processes at one moment. Memory that they share is counted in each."""

    processes: int
    referee_megabytes: float
    total_megabytes: float


def first_move(game, state):
    return game.actions(state)[0]


def seconds_for_match(first, second, **settings):
    start = perf_counter()
    match(GAME, first, second, progress=False, **settings)
    return perf_counter() - start


def cost_of_a_short_match():
    """Time two games between agents that do not think, which is nearly all starting processes."""
    times = [seconds_for_match(first_move, first_move, pairs=1, workers=1) for _ in range(12)]
    first, *later = times
    print(f"Two games take {1000 * first:.0f} ms at first, and then {1000 * median(later):.0f} ms")


def cost_of_a_move():
    """Play the same games in the arena, and in this process with `playout`."""
    start = perf_counter()
    results = match(
        GAME, first_move, first_move, pairs=250, opening=OPENING, workers=1, progress=False
    )
    in_arena = perf_counter() - start

    games = results.games()
    openings = [game.states[OPENING] for game in games]
    start = perf_counter()
    for state in openings:
        playout(GAME, first_move, first_move, state=state)
    in_playout = perf_counter() - start

    moves = sum(len(game.moves) - OPENING for game in games)
    print(
        f"A move costs {1000 * in_arena / moves:.2f} ms, "
        f"and {1000 * in_playout / moves:.3f} ms in playout"
    )


def gain_from_two_cores():
    def seconds_with(workers):
        return seconds_for_match("AB_Improved", "AB_Open", pairs=24, nodes=1000, workers=workers)

    gains = [seconds_with(1) / seconds_with(2) for _ in range(3)]
    print(f"Two cores are {median(gains):.2f} times as fast as one")


def sample(referee):
    family = [referee, *referee.children(recursive=True)]
    total = sum(process.memory_info().rss for process in family)
    return Sample(len(family), referee.memory_info().rss / MEGABYTE, total / MEGABYTE)


def large_class():
    """Run a round robin of many files from the command line, and watch its processes."""
    command = [sys.executable, "-m", "adversarial", "tournament", "*.py"]
    command += ["--pairs=1", "--nodes=1", "--workers=2"]
    samples = []
    with TemporaryDirectory() as folder:
        for number in range(CLASS_SIZE):
            Path(folder, f"learner{number}.py").write_text(LEARNERS_FILE.format(number=number))
        start = perf_counter()
        with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as referee:
            while referee.poll() is None:
                with suppress(psutil.Error):  # A process may end while it is measured.
                    samples.append(sample(referee))
                sleep(SECONDS_BETWEEN_SAMPLES)
        seconds = perf_counter() - start
        games = len(Path(folder, "tournament", "games.jsonl").read_text().splitlines())

    print(f"{CLASS_SIZE} agents: {games:,} games in {seconds:.0f} s")
    most_processes = max(each.processes for each in samples)
    most_megabytes = max(each.total_megabytes for each in samples)
    print(f"At most {most_processes} processes, holding {most_megabytes:.0f} MB together")
    for percent in (10, 50, 90):
        then = samples[len(samples) * percent // 100]
        print(f"After {percent}% of the time, the referee holds {then.referee_megabytes:.1f} MB")


if __name__ == "__main__":
    cost_of_a_short_match()
    cost_of_a_move()
    gain_from_two_cores()
    large_class()
