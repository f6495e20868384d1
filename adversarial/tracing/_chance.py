"""Finding the nodes where a search takes an average, and what it assumes there.

The game itself gives the odds of a chance node. But a search may also average over a player's
moves, with a *model* of that player. A model shows in the log as a call that is given the state
and returns something like `[("left", 0.5), ("right", 0.5)]`.

A search that prunes at such a node must assume limits on the outcomes that it skips. They are read
from arguments such as `low` and `high`. If there are none, the game's range of utilities is used.
"""

from collections.abc import Mapping
from math import inf
from typing import Any

from adversarial.game import CHANCE, MAX, Game, Move, bad_odds
from adversarial.games import TreeGame
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._log import Call
from adversarial.tracing._walk import Visit
from adversarial.tracing._windows import named
from adversarial.tracing.trace import Node, Window, merged

LIMIT_NAMES = [
    named("low", "high"),
    named("lo", "hi"),
    named("L", "U"),
    named("lower", "upper"),
    named("least", "most"),
]


def mark_averages(game: Game, visits: Mapping[Node, Visit]) -> None:
    """Set `odds` where a model of the player was asked, and `limits` wherever there are odds."""
    calls = {node: visit.calls for node, visit in visits.items()}
    for node, node_calls in calls.items():
        if node.searched and node.mover != CHANCE:
            node.odds = _modelled_odds(node, node_calls)
            if node.odds:  # A move that the model never plays is not pruned.
                node.moves = list(node.odds)

    averages = [node for node in calls if node.odds]
    if averages:
        usual_limits = _utility_range(game)
        for node in averages:
            node.limits = _given_limits(calls[node]) or usual_limits


def _modelled_odds(node: Node, calls: list[Call]) -> dict[Move, float]:
    """Give the odds that one of the calls returned for the node's moves, if any call did."""
    for call in calls:
        pairs = call.returned
        if isinstance(pairs, dict):
            pairs = list(pairs.items())
        if isinstance(pairs, list) and pairs and _are_odds(pairs, node.moves):
            return merged((move, probability) for move, probability in pairs if probability)
    return {}


def _are_odds(pairs: list[Any], moves: list[Move]) -> bool:
    probabilities = []
    for pair in pairs:
        if type(pair) is not tuple or len(pair) != 2:
            return False
        move, probability = pair
        if move not in moves or not is_number(probability):
            return False
        probabilities.append(probability)
    return not bad_odds(probabilities)


def _given_limits(calls: list[Call]) -> Window | None:
    for call in calls:
        for names in LIMIT_NAMES:
            limits = names.read(call.numbers)
            if limits:
                return limits
    return None


def _utility_range(game: Game) -> Window:
    if isinstance(game, TreeGame):
        utilities = [game.utility(leaf, MAX) for leaf in game.leaves]
        return min(utilities), max(utilities)
    return getattr(game, "utility_range", (-inf, inf))
