"""Steps of gradient descent, and how good the result is on games that were held out."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import jax
import numpy as np
import optax

from adversarial.alphago._examples import Examples
from adversarial.alphago.network import Weights, policy, run, value

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]

SHARE = 64  # Positions for one core at a time. JAX does not spread so small a network itself.
ADAM = optax.chain(optax.clip_by_global_norm(5.0), optax.scale_by_adam())


@cache
def _gradient(loss: Any) -> Any:
    return jax.jit(jax.value_and_grad(loss))


@jax.jit
def _add(one: Any, other: Any) -> Any:
    return jax.tree.map(lambda a, b: a + b, one, other)


@jax.jit
def _update(weights: Weights, memory: Any, total: Weights, shares: int, rate: float) -> Any:
    changes, memory = ADAM.update(jax.tree.map(lambda sum: sum / shares, total), memory)
    return jax.tree.map(lambda old, change: old - rate * change, weights, changes), memory


def step(
    loss: Any, weights: Weights, memory: Any, batch: Sequence[Any], rate: float, spread: Map
) -> tuple[Weights, Any, float]:
    """New weights, Adam's new memory, and the loss before. `batch` is a multiple of `SHARE`."""

    def share(start: int) -> Any:
        pieces = (array[start : start + SHARE] for array in batch)
        return jax.block_until_ready(_gradient(loss)(weights, *pieces))

    total, *others = spread(share, range(0, len(batch[0]), SHARE))
    for other in others:
        total = _add(total, other)
    weights, memory = _update(weights, memory, total[1], 1 + len(others), rate)
    return weights, memory, float(total[0]) / (1 + len(others))


def accuracy(weights: Weights, examples: Examples) -> tuple[float, float]:
    """How often the policy's first choice was played, and the margin of a 95% interval."""
    chosen = run(policy, weights, examples.boards).argmax(1)
    return _mean(chosen == examples.moves, examples.games)


def value_error(weights: Weights, examples: Examples) -> tuple[float, float]:
    """The mean squared error, and the margin of a 95% interval. Always guessing 0 scores 1."""
    return _mean((run(value, weights, examples.boards) - examples.results) ** 2, examples.games)


def _mean(values: Any, games: Any) -> tuple[float, float]:
    """The positions of one game go together, so the margin counts games, not positions."""
    mean = float(values.mean())
    surplus = np.bincount(games, values - mean)
    return mean, 1.96 * float(np.sqrt((surplus**2).sum())) / len(values)
