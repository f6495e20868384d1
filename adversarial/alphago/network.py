"""The policy network and the value network, and what each is trained to make small."""

from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np

Weights: TypeAlias = dict[str, Any]


def new_weights(channels: int = 32, layers: int = 5, seed: int = 0) -> Weights:
    """Random filters, and a last layer of zeros: a policy that likes every move equally."""
    rng, weights = np.random.default_rng(seed), {"move": np.zeros(channels)}
    for layer in range(layers):
        inputs = channels if layer else 16
        weights[f"filter{layer}"] = rng.normal(
            0, (2 / (9 * inputs)) ** 0.5, (3, 3, inputs, channels)
        )
        weights[f"bias{layer}"] = np.zeros(channels)
    return {name: array.astype(np.float32) for name, array in weights.items()}


def for_value(policy: Weights, seed: int = 0) -> Weights:
    """A value network that starts from a policy's filters, and calls every position even."""
    channels = len(policy["move"])
    hidden = np.random.default_rng(seed).normal(0, channels**-0.5, (channels, channels))
    head = {"hidden": hidden.astype(np.float32), "value": np.zeros(channels, np.float32)}
    return {name: array for name, array in policy.items() if name != "move"} | head


def convolve(weights: Weights, boards: Any) -> Any:
    """Each layer describes a point by what the layer before said of the 3x3 square around it."""
    x = ((boards[..., None] >> jnp.arange(16)) & 1).astype(jnp.float32)  # A plane for each bit.
    for layer in range(sum(name.startswith("filter") for name in weights)):
        x = jax.lax.conv_general_dilated(
            x, weights[f"filter{layer}"], (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC")
        )
        x = jax.nn.relu(x + weights[f"bias{layer}"])
    return x


def policy(weights: Weights, boards: Any) -> Any:
    """For each board, the logarithm of each point's probability. Plane 0 marks sensible moves."""
    scores = jnp.where(boards & 1, convolve(weights, boards) @ weights["move"], -1e4)
    return jax.nn.log_softmax(scores.reshape(len(boards), -1))


def policy_loss(weights: Weights, boards: Any, moves: Any, rewards: Any) -> Any:
    """Lowering this makes a move likelier if its reward is positive, and rarer if negative."""
    chosen = policy(weights, boards)[jnp.arange(len(moves)), moves]
    return -(rewards * chosen).mean()


def value(weights: Weights, boards: Any) -> Any:
    """For each board, the expected result for the player to move, from -1 to 1."""
    summary = convolve(weights, boards).mean(axis=(1, 2))
    return jnp.tanh(jax.nn.relu(summary @ weights["hidden"]) @ weights["value"])


def value_loss(weights: Weights, boards: Any, results: Any) -> Any:
    return ((value(weights, boards) - results) ** 2).mean()


PIECE = 16  # Boards go through this many at a time, so that JAX compiles for few shapes.
_COMPILED = {network: jax.jit(network) for network in (policy, value)}


def run(network: Any, weights: Weights, boards: Any) -> Any:
    """`policy` or `value` on any number of boards, as a NumPy array."""
    compiled = _COMPILED[network]
    if len(boards) == 1:
        return np.asarray(compiled(weights, boards))
    padded = np.resize(boards, (-(-len(boards) // PIECE) * PIECE, *boards.shape[1:]))
    pieces = [compiled(weights, padded[at : at + PIECE]) for at in range(0, len(padded), PIECE)]
    return np.concatenate(pieces)[: len(boards)]
