"""AlphaGo in miniature. It needs JAX, optax and numba, from the extra `alphago`."""

from importlib.util import find_spec

if not all(map(find_spec, ("jax", "optax", "numba"))):
    raise ImportError(
        "AlphaGo needs JAX, optax and numba. Install the course's extra `alphago`, or: "
        "pip install jax optax numba. On an Intel Mac, use the conda route."
    )

from adversarial.alphago._examples import Examples, board_for, duel, teacher_games, value_games
from adversarial.alphago._learning import accuracy, value_error
from adversarial.alphago._networks import Networks, load
from adversarial.alphago._planes import PLANES
from adversarial.alphago._recipe import Recipe
from adversarial.alphago._training import train

__all__ = [
    "PLANES",
    "Examples",
    "Networks",
    "Recipe",
    "accuracy",
    "board_for",
    "duel",
    "load",
    "teacher_games",
    "train",
    "value_error",
    "value_games",
]
