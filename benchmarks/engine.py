"""Solve the Connect Four endgames with our engine and two peers, and time the engine's clock.

python run.py --group peers python benchmarks/engine.py
"""

from collections.abc import Callable, Iterator
from importlib.metadata import version
from itertools import count
from statistics import median
from time import perf_counter, process_time

import easyAI
import numpy
import psutil
import pyspiel
from easyAI.games import ConnectFour as EasyConnectFour
from open_spiel.python.algorithms.minimax import alpha_beta_search

from adversarial import MAX, after, iterative_deepening
from adversarial.catalogue import named
from adversarial.games import Chess, ConnectFour, Isolation
from adversarial.heuristics import improved, material

ROUNDS = 3
PEER_SECONDS = 5  # For one position. A peer that is cut off is charged only this much.
SQUARES = 42
ENDGAMES = named("move_ordering").folder / "endgames.txt"

Solve = Callable[[list[int]], float]  # From the moves played to the value for the player to move.


class CutOff(Exception):
    """A peer has used up its time for one position."""


class EasyGame(EasyConnectFour):
    """easyAI's own game, with the two methods that its table and its in-place search need."""

    deadline = 0.0

    def ttentry(self) -> bytes:
        return self.board.tobytes()

    def unmake_move(self, column: int) -> None:
        top_row = numpy.count_nonzero(self.board[:, column]) - 1
        self.board[top_row, column] = 0
        if perf_counter() > self.deadline:
            raise CutOff


def ours(moves: list[int]) -> float:
    game = ConnectFour()
    state = after(game, *moves)
    for_max = iterative_deepening(game, state).value
    return for_max if game.to_move(state) == MAX else -for_max


def open_spiel(moves: list[int]) -> float:
    game = pyspiel.load_game("connect_four")
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(move)
    value, _ = alpha_beta_search(game, state)  # It never comes near its depth limit.
    return value


def easy_ai(moves: list[int]) -> float:
    game = EasyGame([None, None])
    for move in moves:
        game.play_move(move)
    game.deadline = perf_counter() + PEER_SECONDS
    search = easyAI.Negamax(SQUARES - len(moves), tt=easyAI.TranspositionTable())
    search(game)
    return search.alpha


def scored_games() -> Iterator[tuple[list[int], int]]:
    """Give the moves that lead to each endgame, and its true score for the player to move."""
    for line in ENDGAMES.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        played, *scores = line.split()
        moves = [int(column) - 1 for column in played]
        yield moves, max(int(score) for score in scores if score != ".")


def attempt(solve: Solve, moves: list[int], rounds: int) -> tuple[float | None, float]:
    """Return the value, or None if the search was cut off, and the median CPU seconds."""
    value = None
    times = []
    for _ in range(rounds):
        start = process_time()
        try:
            value = solve(moves)
        except CutOff:
            value = None
        times.append(process_time() - start)
    return value, median(times)


def endgames() -> None:
    """Print the CPU time that each library takes to solve all the endgames."""
    solvers = {
        "adversarial": (ours, ROUNDS),
        f"OpenSpiel {version('open_spiel')}": (open_spiel, ROUNDS),
        f"easyAI {version('easyAI')}": (easy_ai, 1),
    }
    totals = dict.fromkeys(solvers, 0.0)
    cut_off = dict.fromkeys(solvers, 0)
    for moves, true_score in scored_games():
        # They take turns, so that a busy moment costs all alike.
        for name, (solve, rounds) in solvers.items():
            value, seconds = attempt(solve, moves, rounds)
            totals[name] += seconds
            if value is None:
                cut_off[name] += 1
            else:
                assert numpy.sign(value) == numpy.sign(true_score), f"{name} is wrong on {moves}"
    for name, seconds in totals.items():
        ratio = seconds / totals["adversarial"]
        print(f"{name:<18}{seconds:7.2f} s {ratio:6.1f}x ours, {cut_off[name]} cut off")


def clock() -> None:
    """Print how late the engine is when it is given a number of seconds."""
    games = [(ConnectFour(), None), (Isolation(7, 7, "knight"), improved), (Chess(), material)]
    for game, evaluate in games:
        late = []
        for seconds in [0, 0.001, 0.01, 0.05, 0.15] * 5 + [1, 5]:
            start = perf_counter()
            answer = iterative_deepening(game, game.initial, seconds=seconds, evaluate=evaluate)
            late.append(1000 * (perf_counter() - start - seconds))
        print(
            f"{game!r:<34} late by {median(late):.2f} ms, at worst {max(late):.2f} ms; "
            f"{answer.nodes / seconds:,.0f} nodes/s"
        )


def memory() -> None:
    """Print how much the process has grown, at times during one long search."""
    game = ConnectFour()
    process = psutil.Process()
    leaves = count(1)
    before = process.memory_info().rss

    def evaluate(state: object, player: int) -> int:
        seen = next(leaves)
        if seen % 500_000 == 0:
            print(f"{seen:>9,} leaves: {(process.memory_info().rss - before) / 2**20:.0f} MB")
        return 0

    iterative_deepening(game, game.initial, nodes=6_000_000, evaluate=evaluate)


if __name__ == "__main__":
    memory()  # First, while the process has no freed memory to reuse.
    endgames()
    clock()
