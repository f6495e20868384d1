"""The compiled solver against the readable engine, and on every placement of two knights."""

from statistics import median
from time import perf_counter

import psutil
from tqdm import tqdm

from adversarial import after, iterative_deepening
from adversarial.fast import Solver
from adversarial.fast.symmetry import canonical
from adversarial.games import Isolation

GAME = Isolation(7, 7, piece="knight")
SQUARES = GAME.actions(GAME.initial)
PAIRS = [(a, b) for a in SQUARES for b in SQUARES if a != b]

if __name__ == "__main__":
    solver, seconds, engine = Solver(GAME), 0.0, []
    placements = sorted({canonical(after(GAME, *pair))[0] for pair in PAIRS})
    for index, state in enumerate(tqdm(placements, disable=None)):
        start = perf_counter()
        value, _ = solver.solve(state)
        seconds += perf_counter() - start
        a, b = state.location(0), state.location(1)
        mirror = a == (3, 3) and b in GAME.initial.moves_from(a)
        assert (value > 0) == (sum(a) % 2 == sum(b) % 2 or mirror), state
        if index % 15 == 0:  # With no evaluation, as when it solves.
            start = perf_counter()
            engine.append(
                iterative_deepening(GAME, state, nodes=30_000).nodes / (perf_counter() - start)
            )
    speed, usual = solver.nodes / seconds, median(engine)
    print(f"{len(placements)} placements: {solver.nodes:,} nodes in {seconds:.0f} s")
    print(f"{speed:,.0f} nodes a second, {speed / usual:.0f} times the engine's {usual:,.0f}")
    print(f"The process holds {psutil.Process().memory_info().rss / 2**20:.0f} MB")
