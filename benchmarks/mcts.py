"""Our searches beside OpenSpiel's: readable against its Python, and compiled against its C++."""

from random import Random
from statistics import mean, median
from time import perf_counter

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts as spiel

from adversarial import mcts
from adversarial.fast import uct
from adversarial.games import ConnectFour, Go

RUNS = 7


def timed(search, *args, **settings):
    start = perf_counter()
    return search(*args, **settings), perf_counter() - start


def report(name, pairs):
    ours, theirs = (median(side) for side in zip(*pairs, strict=True))
    ratios = [a / b for a, b in pairs]
    print(
        f"{name}: {ours:,.0f} against {theirs:,.0f} a second, a ratio of {median(ratios):.1f} "
        f"({min(ratios):.1f} to {max(ratios):.1f})"
    )


def connect_four(simulations=5_000):
    game, peer, pairs = ConnectFour(), pyspiel.load_game("connect_four"), []
    for seed in range(RUNS):
        rng = np.random.RandomState(seed)
        evaluator = spiel.RandomRolloutEvaluator(1, rng)
        bot = spiel.MCTSBot(peer, 1.4, simulations, evaluator, solve=False, random_state=rng)
        _, ours = timed(mcts, game, game.initial, simulations=simulations, seed=seed)
        _, theirs = timed(bot.step, peer.new_initial_state())
        pairs.append((simulations / ours, simulations / theirs))
    report("Connect Four, simulations", pairs)


def playout_length(peer, rng):
    """Its bot does not count moves. This plays as the bot does, from the empty board."""
    state = peer.new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return len(state.history())


def go(simulations=20_000):
    game, peer = Go(7, 7.5), pyspiel.load_game("go", {"board_size": 7, "komi": 7.5})
    length = mean(playout_length(peer, Random(seed)) for seed in range(2_000))
    uct(game, game.initial)
    pairs, moves = [], []
    for seed in range(RUNS):
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(peer, evaluator, 0.7, simulations, 1_000, False, seed, False)
        answer, ours = timed(uct, game, game.initial, simulations=simulations, seed=seed)
        _, theirs = timed(bot.step, peer.new_initial_state())
        pairs.append((simulations / ours, simulations / theirs))
        moves.append((answer.playout_moves / ours, simulations * length / theirs))
    report("7x7 Go, simulations", pairs)
    report("7x7 Go, playout moves", moves)
    print(f"A playout has {answer.playout_moves / simulations:.0f} moves, against {length:.0f}.")


if __name__ == "__main__":
    connect_four()
    go()
