"""Agents, and games between them. An agent is any `agent(game, state) -> move`."""

from typing import TYPE_CHECKING

from adversarial.arena._agents import engine_agent, perfect_agent, random_agent
from adversarial.arena._budget import annotate
from adversarial.arena._roster import ROSTER, roster_agent
from adversarial.arena._sampler import mcts_agent
from adversarial.arena.playing import playout
from adversarial.plumbing.lazy import on_first_use
from adversarial.search.budget import Budget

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

__getattr__ = on_first_use(__name__, _LAZY)


def __dir__() -> list[str]:
    return __all__
