"""An agent that plays by Monte Carlo tree search."""

import gc
from collections.abc import Callable
from random import Random
from typing import Any

from adversarial.arena._budget import annotate, tighter
from adversarial.game import Agent, Game, Move, State
from adversarial.search import mcts
from adversarial.search.budget import Budget
from adversarial.search.monte_carlo import MOST_SIMULATIONS, allowance

UNLIMITED = Budget()


def mcts_agent(search: Callable[..., Any] = mcts, *, seed: int = 0, **settings: Any) -> Agent:
    """An agent that plays `search(game, state, **settings).move`, with a new seed each move.

    In a tournament it also keeps within the budget, and counts a simulation as one node.
    """
    if not callable(search):
        raise TypeError(f"search is a function such as mcts, not {search!r}. Write simulations=N.")
    allowance(settings.get("simulations"), settings.get("seconds"))
    return Sampler(search, seed, settings)


class Sampler:
    def __init__(self, search: Callable[..., Any], seed: int, settings: dict[str, Any]) -> None:
        self.search, self.seed, self.settings, self.calls = search, seed, settings, 0
        self.__name__ = "MCTS"

    def __call__(self, game: Game, state: State, budget: Budget = UNLIMITED) -> Move:
        nodes = budget.nodes and min(budget.nodes, MOST_SIMULATIONS)
        limits = tighter(self.settings, Budget(nodes, budget.seconds), "simulations")
        self.calls += 1
        seed = Random(f"{self.seed} {self.calls}").getrandbits(32)
        # On a clock, the garbage collector's pauses would make us late.
        holds_collector = budget.seconds is not None and gc.isenabled()
        try:
            if holds_collector:
                gc.disable()
            answer = self.search(game, state, seed=seed, **limits)
            annotate(value=answer.value)
            return answer.move
        finally:
            if holds_collector:
                gc.enable()

    def __setstate__(self, state: dict[str, Any]) -> None:
        """On reaching the arena, compile what needs it, so that the first move is not late."""
        self.__dict__.update(state)
        getattr(getattr(self.search, "__self__", self.search), "_warm_up", lambda: None)()
