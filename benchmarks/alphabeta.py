"""Solve tic-tac-toe with our alpha-beta and two peers, and time `import adversarial`.

python run.py --group peers python benchmarks/alphabeta.py
"""

import platform
import subprocess
import sys
from importlib.metadata import version
from statistics import median
from time import process_time

import easyAI
import pyspiel
from easyAI.games import TicTacToe as EasyTicTacToe
from open_spiel.python.algorithms.minimax import alpha_beta_search

from adversarial import alphabeta
from adversarial.games import TicTacToe

ROUNDS = 21
TIME_THE_IMPORT = """
from time import perf_counter
start = perf_counter()
import adversarial
print(perf_counter() - start)
"""


def ours() -> float:
    game = TicTacToe()
    value, _ = alphabeta(game, game.initial)
    return value


def open_spiel() -> float:
    value, _ = alpha_beta_search(pyspiel.load_game("tic_tac_toe"))
    return value


def easy_ai() -> float:
    search = easyAI.Negamax(depth=9)
    search(EasyTicTacToe([easyAI.AI_Player(search), easyAI.AI_Player(search)]))
    return search.alpha


def compare_searches() -> None:
    """Print the CPU time that each library takes to solve the empty board."""
    solvers = {
        "adversarial": ours,
        f"OpenSpiel {version('open_spiel')}": open_spiel,
        f"easyAI {version('easyAI')}": easy_ai,
    }
    times: dict[str, list[float]] = {name: [] for name in solvers}
    for _ in range(ROUNDS):  # They take turns, so that a busy moment costs all three alike.
        for name, solve in solvers.items():
            start = process_time()
            value = solve()
            times[name].append(process_time() - start)
            assert value == 0, f"{name} says that tic-tac-toe is worth {value}"
    print(f"Python {platform.python_version()} on {platform.machine()}, median of {ROUNDS}")
    for name, seconds in times.items():
        ratio = median(seconds) / median(times["adversarial"])
        print(f"{name:<18}{median(seconds) * 1000:7.1f} ms {ratio:6.1f}x ours")


def time_the_import() -> None:
    """Print how long a new Python process waits for `import adversarial`."""
    command = [sys.executable, "-c", TIME_THE_IMPORT]
    seconds = [float(subprocess.check_output(command)) for _ in range(ROUNDS)]
    print(f"import adversarial{median(seconds) * 1000:7.1f} ms")


if __name__ == "__main__":
    compare_searches()
    time_the_import()
