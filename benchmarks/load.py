"""Forfeits on a busy machine: agents that keep a margin should have none, and late ones all.

Twelve other programs compute while the agents play. The run takes at most 40 seconds.
"""

import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from adversarial.arena import match
from adversarial.games import Isolation

GAME = Isolation(5, 5, piece="knight")
BUSY_JOBS = 12
LONGEST_RUN = 40
SECONDS_TO_START_MATCHES = 20
SECONDS_A_MOVE = 0.03
MARGIN_IN_MILLISECONDS = 10
TOO_LONG = 0.15
COMPUTE = "import time\nwhile time.process_time() < {seconds}: pass"
BUSY_JOB = f"import time\nend = time.time() + {LONGEST_RUN}\nwhile time.time() < end: pass"


def use_up(time_left):
    while time_left() > MARGIN_IN_MILLISECONDS:
        pass


def compute(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


def in_a_thread(function, *arguments):
    thread = threading.Thread(target=function, args=arguments)
    thread.start()
    thread.join()


def doze(time_left):
    while time_left() > MARGIN_IN_MILLISECONDS:
        time.sleep(0.001)


def wait_for_a_child(_):
    subprocess.run([sys.executable, "-S", "-c", COMPUTE.format(seconds=TOO_LONG)], check=True)


class Thinker:
    """An agent in the style of Udacity's project, which calls `think(time_left)` for each move."""

    def __init__(self, think):
        self.think = think

    def get_move(self, board, time_left):
        self.think(time_left)
        return board.get_legal_moves()[0]


PUNCTUAL = {
    "computes": Thinker(use_up),
    "computes in a thread": Thinker(lambda time_left: in_a_thread(use_up, time_left)),
    "sleeps": Thinker(doze),
    "the engine": "AB_Improved",
}
LATE = {
    "computes": Thinker(lambda _: compute(SECONDS_A_MOVE + 0.002)),
    "sleeps": Thinker(lambda _: time.sleep(SECONDS_A_MOVE + 0.002)),
    "computes in a thread": Thinker(lambda _: in_a_thread(compute, TOO_LONG)),
    "sleeps in a thread": Thinker(lambda _: in_a_thread(time.sleep, TOO_LONG)),
    "computes in a child": Thinker(wait_for_a_child),
}


def play(agent, seed):
    return match(
        GAME, agent, "Random", pairs=1, seconds=SECONDS_A_MOVE, seed=seed, workers=1, progress=False
    ).games()


def play_until(deadline, agent):
    games = play(agent, 0)
    while time.monotonic() < deadline:
        games += play(agent, seed=len(games))
    return games


def report(title, games):
    forfeits = [game for game in games if game.reason != "finished"]
    moves = sum(len(game.moves) - game.opening for game in games) // 2
    example = f" {forfeits[0].detail}" if forfeits else f" It made about {moves} moves."
    print(f"{title}: forfeits {len(forfeits)} of {len(games)} games.{example}")


def main():
    play("Random", 0)  # The first match waits for Python to start.
    deadline = time.monotonic() + SECONDS_TO_START_MATCHES
    with ExitStack() as jobs, ThreadPoolExecutor(len(PUNCTUAL)) as pool:
        for _ in range(BUSY_JOBS):
            job = jobs.enter_context(subprocess.Popen([sys.executable, "-S", "-c", BUSY_JOB]))
            jobs.callback(job.kill)
        matches = {name: pool.submit(play_until, deadline, PUNCTUAL[name]) for name in PUNCTUAL}
        for name, agent in LATE.items():
            report(f"Late, {name}", play(agent, 0))
        for name, games in matches.items():
            report(f"Punctual, {name}", games.result())


if __name__ == "__main__":
    main()
