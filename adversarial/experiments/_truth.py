"""Grading an agent against the solver, in place of playing games."""

from random import Random

from adversarial.game import Game, GameError, Move, State

MOST_FAILURES = 2_000
MOST_NODES = 100_000_000


def critical_positions(
    game: Game, amount: int, plies: int, *, seed: int = 0
) -> dict[State, list[Move]]:
    """Isolation positions that the mover wins but could throw away, each with its winning moves.

    They are all different, and `plies` moves deep, or one more. Each of those moves is the roomier
    of two random ones, since random play gives positions too lopsided to test anything.
    """
    from adversarial.fast import Solver

    solver, rng, found, failures = Solver(game), Random(seed), dict[State, list[Move]](), 0
    while len(found) < amount:
        state = game.initial
        for _ in range(plies + len(found) % 2):
            if moves := list(game.actions(state)):
                choices = rng.sample(moves, min(2, len(moves)))
                state = game.result(state, max(choices, key=lambda at: len(state.moves_from(at))))
        winning = solver.winning_moves(state, nodes=MOST_NODES)
        if state not in found and 0 < len(winning) < len(list(game.actions(state))):
            found[state], failures = winning, 0
        elif (failures := failures + 1) == MOST_FAILURES:
            raise GameError(f"Only {len(found)} such positions could be found at ply {plies}.")
    return found
