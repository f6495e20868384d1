"""What a search takes for granted at the nodes where it averages."""

from collections.abc import Mapping
from math import inf
from typing import Any

from adversarial.game import CHANCE, bad_odds
from adversarial.games import TreeGame
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._watch import Call
from adversarial.tracing.trace import Node, Window, merged

LIMIT_NAMES = [("low", "high"), ("lo", "hi"), ("L", "U"), ("lower", "upper"), ("least", "most")]


def mark_averages(game: Any, calls: Mapping[Node, list[Call]]) -> None:
    """Set `odds` where a model of the player was asked, and `limits` wherever there are odds."""
    usual = None
    for node, made in calls.items():
        if node.searched and node.mover != CHANCE:
            node.odds = next(filter(None, (_odds_in(call.returned, node) for call in made)), {})
            node.moves = list(node.odds) or node.moves
        if node.odds:
            given = (
                (call.numbers[low], call.numbers[high])
                for call in made
                for low, high in LIMIT_NAMES
                if {low, high} <= set(call.numbers)
            )
            node.limits = next(given, None) or (usual := usual or _range_of(game))


def _odds_in(returned: Any, node: Node) -> dict[Any, float]:
    pairs = list(returned.items()) if isinstance(returned, dict) else returned
    if not isinstance(pairs, list) or not all(type(p) is tuple and len(p) == 2 for p in pairs):
        return {}
    if not all(move in node.moves and is_number(p) for move, p in pairs):
        return {}
    return {} if bad_odds([p for _, p in pairs]) else merged(pair for pair in pairs if pair[1])


def _range_of(game: Any) -> Window:
    if isinstance(game, TreeGame):
        utilities = [game.utility(leaf, 0) for leaf in game.leaves]
        return min(utilities), max(utilities)
    return getattr(game, "utility_range", (-inf, inf))
