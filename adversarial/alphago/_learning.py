"""Gradient descent, and measuring the result on games that were held out."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import jax
import numpy as np
import optax

from adversarial.alphago._examples import Examples
from adversarial.alphago.network import Weights, policy, run, value
from adversarial.plumbing.pool import map_in_order

# JAX does not spread so small a network over the cores. So we cut each batch into shares of this
# many positions, and give the shares to threads.
SHARE = 64
LONGEST_GRADIENT = 5.0
ADAM = optax.chain(optax.clip_by_global_norm(LONGEST_GRADIENT), optax.scale_by_adam())
STANDARD_ERRORS_FOR_95 = 1.96

Loss = Callable[..., Any]  # It takes the weights, and then the arrays of a batch.


class Learner(NamedTuple):
    """A network in training."""

    weights: Weights
    memory: Any  # What Adam remembers of the earlier gradients.


def step(
    loss: Loss, learner: Learner, batch: Sequence[Any], rate: float, workers: int
) -> tuple[Learner, float]:
    """Take one step that lowers `loss`. Return the new learner, and the loss before the step.

    `batch` holds the arrays that `loss` takes. Their length is a multiple of `SHARE`.
    """
    loss_and_gradient = _with_gradient(loss)

    def of_one_share(start: int) -> Any:
        share = [array[start : start + SHARE] for array in batch]
        return jax.block_until_ready(loss_and_gradient(learner.weights, *share))

    starts = range(0, len(batch[0]), SHARE)
    total, *others = map_in_order(of_one_share, starts, min(workers, len(starts)))
    for other in others:
        total = _add(total, other)
    total_loss, total_gradient = total
    return _update(learner, total_gradient, len(starts), rate), float(total_loss) / len(starts)


@cache
def _with_gradient(loss: Loss) -> Any:
    return jax.jit(jax.value_and_grad(loss))


@jax.jit
def _add(one: Any, other: Any) -> Any:
    """Add two nests of arrays that have the same shape."""
    return jax.tree.map(lambda first, second: first + second, one, other)


@jax.jit
def _update(learner: Learner, total_gradient: Weights, shares: int, rate: float) -> Learner:
    gradient = jax.tree.map(lambda total: total / shares, total_gradient)
    changes, memory = ADAM.update(gradient, learner.memory)
    weights = jax.tree.map(lambda old, change: old - rate * change, learner.weights, changes)
    return Learner(weights, memory)


def accuracy(weights: Weights, examples: Examples) -> tuple[float, float]:
    """Return how often the policy's first choice was played, and the margin of a 95% interval."""
    first_choices = run(policy, weights, examples.boards).argmax(axis=1)
    return _mean_and_margin(first_choices == examples.moves, examples.games)


def value_error(weights: Weights, examples: Examples) -> tuple[float, float]:
    """Return the mean squared error, and the margin of a 95% interval. Guessing 0 scores 1."""
    errors = run(value, weights, examples.boards) - examples.results
    return _mean_and_margin(errors**2, examples.games)


def _mean_and_margin(values: Any, games: Any) -> tuple[float, float]:
    """The positions of one game are much alike, so the margin counts games and not positions."""
    mean = float(values.mean())
    excess_of_each_game = np.bincount(games, weights=values - mean)
    spread = float(np.sqrt((excess_of_each_game**2).sum()))
    return mean, STANDARD_ERRORS_FOR_95 * spread / len(values)
