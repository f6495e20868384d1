"""Agents, and games between them. An agent is any `agent(game, state) -> move`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from adversarial.arena._agents import engine_agent, perfect_agent, random_agent
from adversarial.arena._budget import Budget, annotate
from adversarial.arena._playout import playout
from adversarial.arena._roster import ROSTER, roster_agent
from adversarial.arena._sampler import mcts_agent

if TYPE_CHECKING:
    from adversarial.arena._results import GameRecord, Results, load
    from adversarial.arena._statistics import Interval, interval
    from adversarial.arena._tournament import match, tournament

__all__ = [
    "ROSTER",
    "Budget",
    "GameRecord",
    "Interval",
    "Results",
    "annotate",
    "engine_agent",
    "interval",
    "load",
    "match",
    "mcts_agent",
    "perfect_agent",
    "playout",
    "random_agent",
    "roster_agent",
    "tournament",
]

# Every agent's process imports this package, and starts sooner without these.
_LAZY = {
    "GameRecord": "_results",
    "Interval": "_statistics",
    "Results": "_results",
    "interval": "_statistics",
    "load": "_results",
    "match": "_tournament",
    "tournament": "_tournament",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'adversarial.arena' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
