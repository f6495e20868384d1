"""Forfeits on a busy machine: agents that keep a margin should have none, and late ones all.

Twelve other programs compute while the agents play. The run takes at most 40 seconds.
"""

import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

from adversarial.arena import match
from adversarial.games import Isolation

GAME = Isolation(5, 5, piece="knight")
BUSY_JOBS = 12
LONGEST_RUN = 40
SECONDS_TO_PLAY = 35
SECONDS_A_MOVE = 0.03
MARGIN_IN_MILLISECONDS = 10
TOO_LONG = 0.15
COMPUTE = f"while time.process_time() < {TOO_LONG}: pass"
BUSY_JOB = f"import time\nend = time.time() + {LONGEST_RUN}\nwhile time.time() < end: pass"


def use_up(time_left):
    while time_left() > MARGIN_IN_MILLISECONDS:
        pass


def wall_clock():
    end = time.perf_counter() + SECONDS_A_MOVE
    return lambda: 1000 * (end - time.perf_counter())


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


def in_a_child(code):
    subprocess.run([sys.executable, "-S", "-c", f"import time\n{code}"], check=True)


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
    "reads the wall clock": Thinker(lambda _: use_up(wall_clock())),
    "the engine": "AB_Improved",
}
LATE = {
    "computes": Thinker(lambda _: compute(SECONDS_A_MOVE + 0.002)),
    "sleeps": Thinker(lambda _: time.sleep(SECONDS_A_MOVE + 0.002)),
    "computes in a thread": Thinker(lambda _: in_a_thread(compute, TOO_LONG)),
    "sleeps in a thread": Thinker(lambda _: in_a_thread(time.sleep, TOO_LONG)),
    "computes in a child": Thinker(lambda _: in_a_child(COMPUTE)),
    "sleeps in a child": Thinker(lambda _: in_a_child(f"time.sleep({TOO_LONG})")),
    "waits for an event": Thinker(lambda _: threading.Event().wait(TOO_LONG)),
}


def play(agent, seed):
    return match(
        GAME, agent, "Random", pairs=1, seconds=SECONDS_A_MOVE, seed=seed, workers=1, progress=False
    ).games()


def play_for_ever(agent, games):
    while True:
        games += play(agent, seed=len(games))


def play_all(results):
    """Play each late agent once, and then all the punctual ones side by side."""
    for name, agent in LATE.items():
        results[f"Late, {name}"] = play(agent, 0)
    for name, agent in PUNCTUAL.items():
        games = results[f"Punctual, {name}"] = []
        threading.Thread(target=play_for_ever, args=(agent, games), daemon=True).start()


def report(title, games):
    if not games:
        print(f"{title}: no game ended in time.")
        return
    forfeits = [game for game in games if game.reason != "finished"]
    moves = sum(len(game.moves) - game.opening for game in games) // 2
    example = f" {forfeits[0].detail}" if forfeits else f" It made about {moves} moves."
    print(f"{title}: forfeits {len(forfeits)} of {len(games)} games.{example}")


def main():
    results = {}
    with ExitStack() as jobs:
        for _ in range(BUSY_JOBS):
            job = jobs.enter_context(subprocess.Popen([sys.executable, "-S", "-c", BUSY_JOB]))
            jobs.callback(job.kill)
        threading.Thread(target=play_all, args=(results,), daemon=True).start()
        time.sleep(SECONDS_TO_PLAY)
        finished = {title: list(games) for title, games in results.copy().items()}
    for title, games in finished.items():
        report(title, games)
    if len(finished) < len(LATE) + len(PUNCTUAL):
        print("The machine was too busy to try the other agents in time.")
    sys.stdout.flush()
    os._exit(0)  # The games in progress are dropped, and the reaper ends their processes.


if __name__ == "__main__":
    main()
