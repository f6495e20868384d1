"""The three trained networks, and the player that is made of them."""

import json
from dataclasses import dataclass, field
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

import jax
import numpy as np

from adversarial.alphago import network
from adversarial.alphago._examples import board_for
from adversarial.alphago._recipe import Recipe
from adversarial.alphago._storage import Damaged, read
from adversarial.alphago.guided_search import guided_simulate
from adversarial.alphago.network import Weights, for_value, new_weights, run
from adversarial.fast import playouts
from adversarial.game import MAX, GameError, Move
from adversarial.games import Go
from adversarial.games.go import PASS, GoState
from adversarial.search.monte_carlo import Node, Sampled, allowance, decide, require_number

SHIPPED = Path(__file__).parent / "trained"
WEIGHTS, LOG = "networks.npz", "log.jsonl"
POLICIES = ("supervised", "improved")
PASS_PRIOR = 0.01  # The networks never pass by choice, and the search sometimes must.


@dataclass(frozen=True, eq=False)
class Networks:
    recipe: Recipe
    weights: dict[str, Weights] = field(repr=False)  # "supervised", "improved" and "value".
    log: list[dict[str, Any]] = field(repr=False)  # One entry for each round of training.

    @cached_property
    def game(self) -> Go:
        return self.recipe.game

    @cached_property
    def _ready(self) -> dict[str, Weights]:
        ready: dict[str, Weights] = jax.device_put(self.weights)
        return ready

    def priors(self, state: GoState, policy: str = "supervised") -> dict[Move, float]:
        """A policy's probability for each sensible point, the likeliest first."""
        if policy not in POLICIES:
            raise ValueError(f"policy is 'supervised' or 'improved', not {policy!r}.")
        board = board_for(self.game, state)
        chances = np.exp(run(network.policy, self._ready[policy], board[None])[0]).tolist()
        points = sorted(np.flatnonzero(board & 1).tolist(), key=chances.__getitem__, reverse=True)
        return {divmod(point, self.game.size): chances[point] for point in points}

    def estimate(self, state: GoState) -> float:
        """The value network's opinion, for MAX."""
        (value,) = run(network.value, self._ready["value"], board_for(self.game, state)[None])
        return float(value if state.mover == MAX else -value)

    def search(
        self,
        game: Go,
        state: GoState,
        *,
        simulations: int | None = None,
        seconds: float | None = None,
        seed: int = 0,
        mix: float = 0.5,
        policy: str = "supervised",
        c: float = 2.0,
    ) -> Sampled:
        """As `mcts`, by PUCT. A leaf is worth `mix` of a rollout, and the rest of `estimate`.

        With one simulation, it plays the policy's first choice.
        """
        most, deadline = allowance(simulations, seconds)
        if require_number("mix", mix) > 1:
            raise ValueError(f"mix is from 0 (the value network) to 1 (rollouts), not {mix!r}.")
        require_number("c", c)
        if repr(game) != repr(self.game):
            raise GameError(f"These networks learned {self.game}, and cannot play {game!r:.60}.")
        root, rng = Node(game, state), Random(seed)
        if root.over:
            return Sampled(game.utility(state, MAX), None, 0, root)

        @cache
        def priors(state: GoState) -> dict[Move, float]:
            if state.passes and game.utility(game.result(state, PASS), state.mover) > 0:
                return {PASS: 1.0}  # It ends the game, and wins.
            points = self.priors(state, policy)
            likely = {move: prior for move, prior in points.items() if prior > PASS_PRIOR}
            return likely | {PASS: PASS_PRIOR} | points

        def estimate(state: GoState) -> float:
            rollout = playouts(game, state, seed=rng.getrandbits(32)) if mix else 0
            return mix * rollout + (1 - mix) * (self.estimate(state) if mix < 1 else 0)

        while not root.children or (root.visits < most and perf_counter() < deadline):
            guided_simulate(game, root, c, priors, estimate)
        return decide(root)

    def warm_up(self) -> None:
        self.search(self.game, self.game.initial, simulations=2)

    def __reduce__(self) -> tuple[Any, ...]:
        return Networks, (self.recipe, self.weights, self.log)


def load(folder: str | PathLike[str] | None = None) -> Networks:
    """The networks that `train` left in `folder`, or else the ones that come with the course."""
    folder = SHIPPED if folder is None else Path(folder).expanduser()
    if not (folder / WEIGHTS).is_file():
        raise FileNotFoundError(
            f"There is no {WEIGHTS} in the folder {folder}. Training writes it when it finishes."
        )
    note, weights = read(folder / WEIGHTS)
    try:
        recipe = Recipe(**note["recipe"])
        policy = new_weights(recipe.channels, recipe.layers)
        due = dict.fromkeys(POLICIES, policy) | {"value": for_value(policy)}
        if jax.tree.map(np.shape, weights) != jax.tree.map(np.shape, due):
            raise ValueError("its arrays do not fit its recipe")
        if not all(np.isfinite(array).all() for array in jax.tree.leaves(weights)):
            raise ValueError("some of its weights are not finite")
    except (KeyError, TypeError, ValueError) as error:
        raise Damaged(f"{folder / WEIGHTS} is damaged: {error}.") from None
    lines = (folder / LOG).read_bytes().splitlines() if (folder / LOG).is_file() else []
    try:
        return Networks(recipe, weights, [json.loads(line) for line in lines if line.strip()])
    except ValueError as error:
        raise Damaged(
            f"{folder / LOG} is damaged: {error}. The networks load without it."
        ) from None
