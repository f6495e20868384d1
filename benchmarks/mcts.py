"""Compare `mcts` with the Python search of OpenSpiel, and `fast.uct` with its C++ one.

python run.py --group peers python benchmarks/mcts.py
"""

from random import Random
from statistics import mean, median
from time import process_time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts as spiel

from adversarial import mcts
from adversarial.fast import uct
from adversarial.games import ConnectFour, Go

RUNS = 7
GAMES_TO_MEASURE = 2_000


def timed(search, *args, **settings):
    """Return the search's answer, and the CPU seconds that it took."""
    start = process_time()
    answer = search(*args, **settings)
    return answer, process_time() - start


def report(name, rates):
    """Print one line about `rates`, which holds our rate and the peer's for each run."""
    our_rates, their_rates = zip(*rates, strict=True)
    ratios = [ours / theirs for ours, theirs in rates]
    print(
        f"{name}: {median(our_rates):,.0f} against {median(their_rates):,.0f} a second, "
        f"a ratio of {median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
    )


def connect_four(simulations=5_000):
    """Compare the two searches that are written in Python."""
    game = ConnectFour()
    peer = pyspiel.load_game("connect_four")
    rates = []
    for seed in range(RUNS):
        rng = np.random.RandomState(seed)
        evaluator = spiel.RandomRolloutEvaluator(n_rollouts=1, random_state=rng)
        bot = spiel.MCTSBot(peer, 1.4, simulations, evaluator, solve=False, random_state=rng)
        _, ours = timed(mcts, game, game.initial, simulations=simulations, seed=seed)
        _, theirs = timed(bot.step, peer.new_initial_state())
        rates.append((simulations / ours, simulations / theirs))
    report("Connect Four, simulations", rates)


def playout_length(peer, rng):
    """Play one game from the empty board as OpenSpiel's bot does, which does not count moves."""
    state = peer.new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    return len(state.history())


def compiled_bot(peer, simulations, seed):
    """Make OpenSpiel's C++ bot, with its solver switched off."""
    return pyspiel.MCTSBot(
        game=peer,
        evaluator=pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
        uct_c=0.7,
        max_simulations=simulations,
        max_memory_mb=1_000,
        solve=False,
        seed=seed,
        verbose=False,
    )


def go(simulations=20_000):
    """Compare the two compiled searches."""
    game = Go(7, komi=7.5)
    peer = pyspiel.load_game("go", {"board_size": 7, "komi": 7.5})
    their_length = mean(playout_length(peer, Random(seed)) for seed in range(GAMES_TO_MEASURE))
    uct(game, game.initial)  # This compiles it, before the timing starts.
    simulation_rates = []
    move_rates = []
    for seed in range(RUNS):
        bot = compiled_bot(peer, simulations, seed)
        answer, ours = timed(uct, game, game.initial, simulations=simulations, seed=seed)
        _, theirs = timed(bot.step, peer.new_initial_state())
        simulation_rates.append((simulations / ours, simulations / theirs))
        move_rates.append((answer.playout_moves / ours, simulations * their_length / theirs))
    report("7x7 Go, simulations", simulation_rates)
    report("7x7 Go, playout moves", move_rates)
    our_length = answer.playout_moves / simulations
    print(f"A playout has {our_length:.0f} moves, against {their_length:.0f}.")


if __name__ == "__main__":
    connect_four()
    go()
