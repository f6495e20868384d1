"""Why a search went no deeper at a node, or why it went on past its depth limit."""

from collections.abc import Mapping
from typing import Any

from adversarial.game import CHANCE, MIN, State
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._visits import Visits, named
from adversarial.tracing._watch import Call
from adversarial.tracing.trace import Node

DEPTH_NAMES = ("depth", "d", "depth_left", "remaining", "plies")
LOOKUP_NAMES = ("get", "lookup", "probe", "__getitem__")
GAME_PARTS = ("to_move", "utility")  # Of a wrapper round the game.


def _name(call: Call) -> str:
    return call.code.co_name if call.code else ""


def _depth(calls: list[Call]) -> float | None:
    return next((c.numbers[name] for c in calls for name in DEPTH_NAMES if name in c.numbers), None)


def mark_stops(game: Any, calls: Mapping[Node, list[Call]], visits: Visits) -> None:
    """Set `stop`, `quiescent` and `stand_pat`. `calls` has the nodes in order of first visit."""
    nodes = [node for node in calls if node.mover is not None]
    depths = {node: depth for node in nodes if (depth := _depth(calls[node])) is not None}
    counts_down = any(depth < depths.get(n.parent or n, depth) for n, depth in depths.items())

    def opinions(node: Node) -> dict[Call, float]:
        """The numbers that the search got by handing this state to a function outside itself."""
        return {
            call: value
            for call in calls[node]
            if visits.is_consulted(call) and _name(call) not in LOOKUP_NAMES + GAME_PARTS
            if is_number(value := getattr(call.returned, "value", call.returned))
            # An estimate of the root, made before the search begins, is not standing pat.
            if node.parent or (call.caller and named(call.caller).code in visits.recursive)
        }

    # An evaluation is a function whose number has been returned as the value of a node.
    evaluations = {
        call.code
        for node in nodes
        if not node.searched and node.value is not None
        for call, value in opinions(node).items()
        if (value in node.value if type(node.value) is tuple else abs(value) == abs(node.value))
    }
    expanded: dict[State, float | None] = {}
    for node in nodes:
        estimates = [
            -value if [*call.numbers.values()] == [MIN] else value
            for call, value in (opinions(node) if evaluations else {}).items()
            if call.code in evaluations
        ]
        spent = counts_down and depths.get(node, 1) <= 0
        by_name = any("quie" in _name(call) for call in calls[node])
        if not node.searched:
            looked_up = any(_name(c) in LOOKUP_NAMES and c.returned for c in calls[node])
            if node.abandoned:
                continue
            recalled = node.value and node.value == expanded.get(node.state)
            if estimates or (spent and not recalled):
                node.stop = "estimate"
            elif looked_up or node.state in expanded:
                node.stop = "table"
            continue
        expanded[node.state] = node.value
        if node.mover == CHANCE:  # Chance takes no depth, so it is never past the limit itself.
            spent = by_name = False
        if node.quiescent or spent or by_name or estimates:
            for child in node.searched:
                child.quiescent = True
            if estimates:  # The quiet moves are past the depth limit, and not pruned.
                node.stand_pat = estimates[0]
                noisy = game.noisy_moves(node.state) if hasattr(game, "noisy_moves") else []
                node.moves = list(dict.fromkeys([*node.made, *noisy]))
