"""Finding why a search went no deeper at a node, or why it went on past its depth limit.

The evidence is the calls that were given the node's state. Suppose that `search(state, depth=0)`
calls `guess(state)`, gets 7, and returns 7. Then `guess` is an *evaluation*, and the node is an
estimate. If the search instead got an answer from `table.get(state)`, or had expanded the same
state before, the node is a table hit.

A node that is evaluated and then also expanded is part of a quiescence search. Its estimate is
what the mover gets by standing pat.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from adversarial.game import CHANCE, MIN, State
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._log import Call, Function
from adversarial.tracing._visits import SearchProper
from adversarial.tracing.trace import Node

DEPTH_NAMES = ("depth", "d", "depth_left", "remaining", "plies")
LOOKUP_NAMES = ("get", "lookup", "probe", "__getitem__")
# A table, or a wrapper around the game, also takes a state and gives a number.
NOT_EVALUATIONS = (*LOOKUP_NAMES, "to_move", "utility")
QUIESCENCE_NAME = "quie"  # It is part of both "quiescence" and "quiet".


class Opinion(NamedTuple):
    """A number that the search got by handing a state to a function outside itself."""

    call: Call
    value: float

    def for_max(self) -> float:
        """Give the number as MAX's. `evaluate(state, MIN)` gives it as MIN's."""
        was_asked_for_min = list(self.call.numbers.values()) == [MIN]
        return -self.value if was_asked_for_min else self.value


def mark_stops(game: Any, calls: Mapping[Node, list[Call]], proper: SearchProper) -> None:
    """Set `stop`, `quiescent` and `stand_pat`. `calls` has the nodes in order of first visit."""
    unfinished = {node: node_calls for node, node_calls in calls.items() if node.mover is not None}
    estimates = _estimates(unfinished, proper)
    out_of_depth = _nodes_out_of_depth(unfinished)
    expanded: dict[State, Any] = {}  # The value of each state that has been expanded so far.

    for node, node_calls in unfinished.items():
        estimate = estimates.get(node)
        if node.searched:
            expanded[node.state] = node.value
            if estimate is not None:
                _mark_standing_pat(game, node, estimate)
            if estimate is not None or _is_past_the_limit(node, node_calls, node in out_of_depth):
                for child in node.searched:
                    child.quiescent = True
        elif not node.abandoned:
            # A value of 0 is too common to show that it was remembered.
            is_remembered = bool(node.value) and node.value == expanded.get(node.state)
            if estimate is not None or (node in out_of_depth and not is_remembered):
                node.stop = "estimate"
            elif node.state in expanded or _was_looked_up(node_calls):
                node.stop = "table"


def _estimates(calls: Mapping[Node, list[Call]], proper: SearchProper) -> dict[Node, float]:
    """Give MAX's estimate of each node that was handed to an evaluation.

    An evaluation is a function whose number the search returned as the value of some leaf.
    """
    opinions = {node: _opinions(node, node_calls, proper) for node, node_calls in calls.items()}
    evaluations: set[Function] = set()
    for node, node_opinions in opinions.items():
        for opinion in node_opinions:
            if not node.searched and _became_the_value(opinion, node):
                evaluations.add(opinion.call.function)

    estimates: dict[Node, float] = {}
    for node, node_opinions in opinions.items():
        for opinion in node_opinions:
            if opinion.call.function in evaluations:
                estimates.setdefault(node, opinion.for_max())
    return estimates


def _opinions(node: Node, calls: list[Call], proper: SearchProper) -> list[Opinion]:
    opinions = []
    for call in calls:
        if not proper.consults(call) or call.function.name in NOT_EVALUATIONS:
            continue
        # An estimate of the root, made before the recursion begins, is not standing pat.
        if node.parent is None and not _is_called_by_recursion(call):
            continue
        value = getattr(call.returned, "value", call.returned)
        if is_number(value):
            opinions.append(Opinion(call, value))
    return opinions


def _is_called_by_recursion(call: Call) -> bool:
    return call.caller is not None and call.caller.named().function.is_recursive


def _became_the_value(opinion: Opinion, node: Node) -> bool:
    if node.value is None:
        return False
    if isinstance(node.value, tuple):
        return opinion.value in node.value
    return bool(abs(opinion.value) == abs(node.value))


def _nodes_out_of_depth(calls: Mapping[Node, list[Call]]) -> set[Node]:
    """Find the nodes where an argument for the depth has counted down to 0."""
    depths = {}
    for node, node_calls in calls.items():
        depth = _depth_argument(node_calls)
        if depth is not None:
            depths[node] = depth
    # If the depth counts up instead, 0 is the root and says nothing about the limit.
    counts_down = any(
        node.parent in depths and depth < depths[node.parent] for node, depth in depths.items()
    )
    if not counts_down:
        return set()
    return {node for node, depth in depths.items() if depth <= 0}


def _depth_argument(calls: list[Call]) -> float | None:
    for call in calls:
        for name in DEPTH_NAMES:
            if name in call.numbers:
                return call.numbers[name]
    return None


def _was_looked_up(calls: list[Call]) -> bool:
    return any(call.function.name in LOOKUP_NAMES and call.returned for call in calls)


def _is_past_the_limit(node: Node, calls: list[Call], is_out_of_depth: bool) -> bool:
    """Tell whether the search went past its depth limit by expanding `node`."""
    if node.quiescent:
        return True
    if node.mover == CHANCE:  # Chance uses no depth, so its outcomes are no deeper than it is.
        return False
    return is_out_of_depth or any(QUIESCENCE_NAME in call.function.name for call in calls)


def _mark_standing_pat(game: Any, node: Node, estimate: float) -> None:
    node.stand_pat = estimate
    # The quiet moves are past the depth limit. They are left out so that they are not called cut.
    noisy_moves = game.noisy_moves(node.state) if hasattr(game, "noisy_moves") else []
    node.moves = list(dict.fromkeys([*node.made, *noisy_moves]))
