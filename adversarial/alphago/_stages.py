"""One round of each of the five stages. A round gives its figures, and the arrays to save."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, pi
from typing import Any

import jax
import numpy as np

from adversarial.alphago._examples import Examples, duel, joined, teacher_games, value_games
from adversarial.alphago._learning import ADAM, SHARE, Map, accuracy, step, value_error
from adversarial.alphago._recipe import Recipe
from adversarial.alphago._storage import Groups
from adversarial.alphago.network import (
    Weights,
    for_value,
    new_weights,
    policy,
    policy_loss,
    run,
    value_loss,
)

Outcome = tuple[dict[str, float], Groups]

BATCH = 2 * SHARE
GAMES_A_SEAT = 32  # In one step of policy gradient.
TRIAL_GAMES = 100  # From each seat, against the supervised policy, after each round.
VALUE_GAMES_AT_ONCE = 512
SUPERVISED_RATE, REINFORCE_RATE, VALUE_RATE = 3e-3, 4e-4, 1.5e-3


@dataclass
class Round:
    recipe: Recipe
    number: int  # From 0.
    rng: np.random.Generator
    spread: Map  # As `map`, on all the cores.
    saved: Callable[[str, int], Groups]  # What a stage's round saved.
    examples: Callable[[str], tuple[Examples, Examples]]  # Its games: to train on, and held out.

    def weights(self, stage: str, number: int | None = None) -> Weights:
        number = self.recipe.rounds - 1 if number is None else number
        weights: Weights = jax.device_put(self.saved(stage, number)["weights"])
        return weights

    def resume(self, stage: str, first: Callable[[], Weights]) -> tuple[Weights, Any]:
        """The weights and Adam's memory, as the round before left them."""
        if not self.number:
            return (weights := jax.device_put(first())), ADAM.init(weights)
        weights, kept = self.weights(stage, self.number - 1), self.saved(stage, self.number - 1)
        leaves = [kept["memory"][str(index)] for index in range(len(kept["memory"]))]
        return weights, jax.tree.unflatten(jax.tree.structure(ADAM.init(weights)), leaves)

    def rates(self, highest: float, steps: int) -> list[float]:
        """A learning rate that falls smoothly to nothing over the stage."""
        done = [(self.number + index / steps) / self.recipe.rounds for index in range(steps)]
        return [highest * (1 + cos(pi * share)) / 2 for share in done]

    def both_seats(self, one: Weights, other: Weights, count: int) -> list[tuple[Examples, Any]]:
        game, rngs = self.recipe.game, self.rng.spawn(2)
        return [*self.spread(lambda seat: duel(game, one, other, seat, count, rngs[seat]), (0, 1))]


def _learned(weights: Weights, memory: Any) -> Groups:
    leaves = {str(index): leaf for index, leaf in enumerate(jax.tree.leaves(memory))}
    return {"weights": weights, "memory": leaves}


def _gathered(games: int, parts: Any) -> Outcome:
    examples = joined(parts)
    return {"games": games, "positions": len(examples.boards)}, {"examples": examples._asdict()}


def teacher(now: Round) -> Outcome:
    recipe = now.recipe

    def one_game(seed: int) -> Examples:
        return teacher_games(recipe.game, 1, simulations=recipe.teacher_simulations, seed=seed)

    seeds = now.rng.integers(2**63, size=recipe.teacher_games).tolist()
    return _gathered(recipe.teacher_games, now.spread(one_game, seeds))


def supervised(now: Round) -> Outcome:
    recipe, (training, held_out) = now.recipe, now.examples("teacher")
    weights, memory = now.resume(
        "supervised", lambda: new_weights(recipe.channels, recipe.layers, recipe.seed)
    )
    losses = []
    for rate in now.rates(SUPERVISED_RATE, recipe.supervised_steps):
        boards, moves, _, _ = training.batch(now.rng, BATCH)
        batch = boards, moves, np.ones(BATCH, np.float32)
        weights, memory, loss = step(policy_loss, weights, memory, batch, rate, now.spread)
        losses.append(loss)
    held, margin = accuracy(weights, held_out)
    seen, _ = accuracy(weights, training.take(slice(len(held_out.boards))))
    figures = {"loss": float(np.mean(losses)), "training": seen, "held_out": held, "margin": margin}
    return figures, _learned(weights, memory)


def reinforce(now: Round) -> Outcome:
    pool = [now.weights("supervised"), *(now.weights("reinforce", n) for n in range(now.number))]
    weights, memory = now.resume("reinforce", lambda: pool[0])
    for rate in now.rates(REINFORCE_RATE, now.recipe.reinforce_steps):
        seats = now.both_seats(weights, pool[now.rng.integers(len(pool))], GAMES_A_SEAT)
        # A result counts by how far it is from the usual one for that seat.
        played = joined(own._replace(results=own.results - ends.mean()) for own, ends in seats)
        order = now.rng.permutation(len(played.boards))
        batch = played.take(np.resize(order, max(1, len(order) // SHARE) * SHARE))[:3]
        weights, memory, _ = step(policy_loss, weights, memory, batch, rate, now.spread)
    seats = now.both_seats(weights, pool[0], TRIAL_GAMES)
    logs = run(policy, weights, seats[0][0].boards)
    figures = {
        "games": 2 * GAMES_A_SEAT * now.recipe.reinforce_steps,
        "against_supervised": float(np.mean([ends for _, ends in seats]) + 1) / 2,
        "entropy": float(-(np.exp(logs) * logs).sum(1).mean()),
    }
    return figures, _learned(weights, memory)


def self_play(now: Round) -> Outcome:
    recipe, policies = now.recipe, (now.weights("supervised"), now.weights("reinforce"))
    starts = range(0, recipe.value_games, VALUE_GAMES_AT_ONCE)

    def some_games(job: tuple[int, Any]) -> Examples:
        count = min(VALUE_GAMES_AT_ONCE, recipe.value_games - job[0])
        return value_games(recipe.game, *policies, count, job[1])

    jobs = zip(starts, now.rng.spawn(len(starts)), strict=True)
    return _gathered(recipe.value_games, now.spread(some_games, jobs))


def value(now: Round) -> Outcome:
    recipe, (training, held_out) = now.recipe, now.examples("self_play")
    weights, memory = now.resume("value", lambda: for_value(now.weights("reinforce"), recipe.seed))
    for rate in now.rates(VALUE_RATE, recipe.value_steps):
        boards, _, results, _ = training.batch(now.rng, BATCH)
        weights, memory, _ = step(value_loss, weights, memory, (boards, results), rate, now.spread)
    parts = held_out, training.take(slice(len(held_out.boards)))
    (held, margin), (seen, _) = now.spread(lambda part: value_error(weights, part), parts)
    return {"training": seen, "held_out": held, "margin": margin}, _learned(weights, memory)


STAGES = (teacher, supervised, reinforce, self_play, value)
