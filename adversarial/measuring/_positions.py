"""Positions to measure searches and evaluations on."""

from random import Random

from adversarial.game import (
    CHANCE,
    MAX,
    Game,
    GameError,
    State,
    options,
    require_game,
    roll,
)
from adversarial.heuristics.linear import Example
from adversarial.search import iterative_deepening

MOST_FAILURES = 1_000
MOST_NODES = 500_000


def random_positions(game: Game, amount: int, plies: int, *, seed: int = 0) -> list[State]:
    """Unfinished positions, each reached by `plies` random moves. Some may be equal."""
    require_game(game)
    rng, states, failures = Random(seed), list[State](), 0
    while len(states) < amount:
        state = game.initial
        for _ in range(plies):
            if not game.is_terminal(state):
                state = game.result(state, rng.choice(options(game, state)[1]))
            while not game.is_terminal(state) and game.to_move(state) == CHANCE:
                state = game.result(state, roll(game, state, rng))
        failures = failures + 1 if game.is_terminal(state) else 0
        if failures == MOST_FAILURES:
            raise GameError(f"{failures:,} random games in a row were over by ply {plies}.")
        states += [state] * (not failures)
    return states


def solved_positions(game: Game, amount: int, plies: int, *, seed: int = 0) -> list[Example]:
    """Random positions as `(state, player to move, true value for that player)`."""
    examples = []
    for state in random_positions(game, amount, plies, seed=seed):
        answer, player = iterative_deepening(game, state, nodes=MOST_NODES), game.to_move(state)
        if not answer.proven:
            raise GameError(
                f"A position at ply {plies} was not solved in {MOST_NODES:,} nodes. Ask for a "
                "later ply, or use a smaller board."
            )
        examples.append((state, player, answer.value if player == MAX else -answer.value))
    return examples
