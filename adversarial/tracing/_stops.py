"""Finding why a search went no deeper at a node, or why it went on past its depth limit.

The evidence is what the calls at the node did, and never what they are called. Suppose that
`search(state, depth=0)` calls `guess(state)`, gets 7, and returns 7. Then `guess` is an
*evaluation*, and the node is an estimate. A helper that has no answer for the nodes that are then
expanded, and has one for this node, is a table. So is whatever stops the search at a state that it
has expanded before, with the same value.

A node that is evaluated and then also expanded may be part of a quiescence search. Its estimate is
then what the mover gets by standing pat.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from adversarial.game import CHANCE, MAX, MIN, State
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._contents import Slot
from adversarial.tracing._log import Call, Function, Site
from adversarial.tracing._visits import SearchProper
from adversarial.tracing._walk import Visit
from adversarial.tracing.trace import Node

DEPTH_DROPS = {1, 2, 3}  # A search may take more than 1 off the depth of an unpromising move.

Visits = Mapping[Node, Visit]  # The latest visit to each unfinished position.


class Opinion(NamedTuple):
    """A number that the search got by handing a state to a function outside itself."""

    call: Call
    value: float

    def for_max(self) -> float:
        """Give the number as MAX's. `evaluate(state, MIN)` gives it as MIN's."""
        was_asked_for_min = list(self.call.numbers.values()) == [MIN]
        return -self.value if was_asked_for_min else self.value


def mark_stops(game: Any, latest: Visits, proper: SearchProper, windows: set[Slot]) -> None:
    """Set `stop`, `quiescent` and `stand_pat`. `windows` are the slots that hold alpha and beta."""
    visits = {node: visit for node, visit in latest.items() if node.mover is not None}
    tables = _tables(visits, proper)
    estimates = _estimates(visits, proper, tables)
    out_of_depth = _nodes_out_of_depth(visits, windows)
    pat_sites = _standing_pat_sites(visits, estimates, out_of_depth)
    expanded: dict[State, list[Any]] = defaultdict(list)  # The values of the states so far.

    for node, visit in visits.items():
        estimate = estimates.get(node)
        if node.searched:
            expanded[node.state].append(node.value)
            stands_pat = estimate is not None and estimate.call.site in pat_sites
            if estimate is not None and stands_pat:
                _mark_standing_pat(game, node, estimate.for_max())
            if stands_pat or _is_past_the_limit(visit, node in out_of_depth):
                for child in node.searched:
                    child.quiescent = True
        elif not node.abandoned:
            earlier = expanded.get(node.state, [])
            was_looked_up = any(
                call.function in tables and _gave(call, node) for call in visit.calls
            )
            # A value of 0 is too common to show that it was remembered.
            is_remembered = bool(node.value) and node.value in earlier
            if estimate and _became_the_value(estimate, node):
                node.stop = "estimate"
            elif node in out_of_depth and not is_remembered:
                node.stop = "estimate"
            elif was_looked_up or (earlier and _may_be_remembered(node, earlier)):
                node.stop = "table"


def _may_be_remembered(node: Node, earlier: list[Any]) -> bool:
    return node.value is None or node.value in earlier or node.value in (node.window or ())


def _helpers(visit: Visit, proper: SearchProper) -> list[Call]:
    return [call for call in visit.calls if proper.consults(call) and not call.failed]


def _gave(call: Call, node: Node) -> bool:
    """Tell whether a table's answer holds the node's value. It may have been of no use."""
    numbers = list(call.results.values())
    return bool(numbers) and _may_be_remembered(node, numbers + [-number for number in numbers])


def _tables(visits: Visits, proper: SearchProper) -> set[Function]:
    """Find the helpers that answer at some nodes, and give None at others that are expanded."""
    missed = set()
    answered = set()
    for node, visit in visits.items():
        for call in _helpers(visit, proper):
            if call.returned is None and node.searched:
                missed.add(call.function)
            elif call.results and not node.searched and not isinstance(call.returned, bool):
                answered.add(call.function)
    return missed & answered


def _estimates(visits: Visits, proper: SearchProper, tables: set[Function]) -> dict[Node, Opinion]:
    """Give the estimate of each node that was handed to an evaluation.

    An evaluation is a function whose number was the value of most of the leaves that it saw.
    """
    opinions = {node: _opinions(visit, proper) for node, visit in visits.items()}
    balance: Counter[Function] = Counter()
    says_whose_turn: dict[Function, bool] = {}
    at_inner_nodes = set()
    for node, node_opinions in opinions.items():
        for opinion in node_opinions:
            function = opinion.call.function
            is_the_turn = opinion.value in (node.mover, 1 if node.mover == MAX else -1)
            says_whose_turn[function] = says_whose_turn.get(function, True) and is_the_turn
            if node.searched:
                at_inner_nodes.add(function)
            elif _became_the_value(opinion, node):
                balance[function] += 2
            elif node.value not in (node.window or ()):
                balance[function] -= 1
    turns = {function for function in at_inner_nodes if says_whose_turn[function]}
    evaluations = {function for function in balance if balance[function] > 0} - tables - turns

    estimates: dict[Node, Opinion] = {}
    for node, node_opinions in opinions.items():
        for opinion in node_opinions:
            if opinion.call.function in evaluations:
                estimates.setdefault(node, opinion)
    return estimates


def _opinions(visit: Visit, proper: SearchProper) -> list[Opinion]:
    opinions = []
    for call in _helpers(visit, proper):
        # An estimate of the root, made before the recursion begins, is not standing pat.
        if visit.parent is None and not _is_called_by_recursion(call):
            continue
        value: Any = call.results.get((), call.results.get(("value",)))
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


def _nodes_out_of_depth(visits: Visits, windows: set[Slot]) -> set[Node]:
    """Find the nodes where an argument that counts down, one at each move, has come to 0."""
    counts = {node: _whole_numbers(visit) for node, visit in visits.items()}
    drops: dict[Slot, Counter[int]] = defaultdict(Counter)
    starts: dict[Slot, int] = {}
    for node, numbers in counts.items():
        parent = visits[node].parent
        above = _whole_numbers(parent, before=visits[node]) if parent else {}
        for slot, number in numbers.items():
            starts[slot] = max(starts.get(slot, number), number)
            if slot in above and above[slot] != number:
                drops[slot][above[slot] - number] += 1

    slots = [
        slot
        for slot, sizes in drops.items()
        if slot not in windows and starts[slot] > 0 and sizes[1] and set(sizes) <= DEPTH_DROPS
    ]
    if not slots:
        return set()
    depth = max(slots, key=lambda slot: (-len(slot), drops[slot][1]))
    return {node for node, numbers in counts.items() if numbers.get(depth, 1) <= 0}


def _whole_numbers(visit: Visit, before: Visit | None = None) -> dict[Slot, int]:
    """Give the whole numbers in a visit's recursive calls, or in those that led to `before`."""
    numbers: dict[Slot, int] = {}
    entry = before.entry if before else None
    for call in visit.calls:
        if call.function.is_recursive and (not entry or call.began < entry.began < call.ended):
            for slot, number in call.numbers.items():
                if type(number) is int:
                    numbers.setdefault(slot, number)
    return numbers


def _standing_pat_sites(
    visits: Visits, estimates: Mapping[Node, Opinion], out_of_depth: set[Node]
) -> set[Site]:
    """Find where an estimate is a choice. Some code estimates every node, and uses few."""
    sites = set()
    for node, estimate in estimates.items():
        if node.searched:
            below = [child.value for child in node.searched]
            was_taken = node.value == estimate.for_max() and node.value not in below
            if was_taken or _is_past_the_limit(visits[node], node in out_of_depth):
                sites.add(estimate.call.site)
    return sites


def _is_past_the_limit(visit: Visit, is_out_of_depth: bool) -> bool:
    """Tell whether the search went past its depth limit by expanding a node."""
    if visit.node.quiescent:
        return True
    if visit.node.mover == CHANCE:  # Chance uses no depth, so its outcomes are no deeper.
        return False
    return is_out_of_depth or _chose_among_noisy_moves(visit)


def _chose_among_noisy_moves(visit: Visit) -> bool:
    """Tell whether the search asked for the noisy moves, and not only to sort all the moves."""
    asked = [call.questions for call in visit.calls if call.function.is_recursive]
    return any("noisy_moves" in one and "actions" not in one for one in asked)


def _mark_standing_pat(game: Any, node: Node, estimate: float) -> None:
    node.stand_pat = estimate
    # The quiet moves are past the depth limit. They are left out so that they are not called cut.
    noisy_moves = game.noisy_moves(node.state) if hasattr(game, "noisy_moves") else []
    node.moves = list(dict.fromkeys([*node.made, *noisy_moves]))
