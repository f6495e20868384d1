"""Finding the value in what a function returned.

A function may return a bare value, `(value, move)`, `(move, plies, value)`, a dict or an object.
Which slot is the value? At a leaf it holds the utility or the estimate. At any other node it holds
what one of the children reported, perhaps with the other sign. A move or a count seldom does. So
each slot is tried, and the one that most often passes a leaf's number up the tree is taken.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from typing import Any

from adversarial.tracing._contents import Slot, all_parts, plain
from adversarial.tracing._log import Call, Function
from adversarial.tracing._walk import Visit
from adversarial.tracing._workers import is_a_score
from adversarial.tracing.trace import Node

FEW = 4  # With fewer calls than this, a move can pass for a value by chance.

Utilities = Mapping[Node, float]


def _shape(call: Call) -> Any:
    """Describe what a call returned, such as "a tuple of 3"."""
    returned = call.returned
    if isinstance(returned, (tuple, list)):
        return type(returned), len(returned)
    return None if () in call.results else type(returned)


def form_of(call: Call) -> tuple[Function, Hashable]:
    return call.function, _shape(call)


def plain_slot(numbers: Iterable[Slot]) -> Slot | None:
    """Find a slot that needs no evidence: a bare number, or an attribute or key named `value`."""
    named = [slot for slot in numbers if slot == () or slot[-1] == "value"]
    return min(named, key=len, default=None)


def value_slots(visits: list[Visit], utilities: Utilities) -> dict[Hashable, Slot]:
    """Find the slot of the value, for each function and each shape that it returns."""
    by_form: dict[Any, list[Visit]] = defaultdict(list)
    for visit in visits:
        if visit.worker:
            by_form[form_of(visit.worker)].append(visit)

    evidence = cache(lambda: _Evidence(visits, utilities))  # The usual forms need none.
    slots = {}
    for form, alike in by_form.items():
        slot = _best_slot(alike, evidence)
        if slot is not None:
            slots[form] = slot
    return slots


class _Evidence:
    """Counts how often each slot passes a number up the tree."""

    def __init__(self, visits: list[Visit], utilities: Utilities) -> None:
        self._from_leaves: Counter[Hashable] = Counter()
        self._from_children: Counter[Hashable] = Counter()
        passed_up: dict[Visit, set[float]] = {}  # The sizes of the numbers that came from leaves.
        for visit in reversed(visits):
            sources = _sources_at(visit, utilities)
            for child in visit.children:
                sources |= passed_up.get(child, set())
            worker = visit.worker
            if worker is None:
                passed_up[visit] = sources
                continue
            passed_up[visit] = set()
            below = [child.worker.results for child in visit.children if child.worker]
            for slot, number in worker.results.items():
                keys = [(form_of(worker), slot), (_shape(worker), slot)]
                # A 0 is no evidence, because counts and moves are so often 0 too.
                if number and abs(number) in sources and not isinstance(number, bool):
                    passed_up[visit].add(abs(number))
                    self._from_leaves.update(keys)
                offered = {results[slot] for results in below if slot in results}
                if number in offered or -number in offered:
                    self._from_children.update(keys)
                    # The value is what was compared. The other slots only come up with it.
                    if len(offered) > 1 and {number, -number} & {min(offered), max(offered)}:
                        self._from_children.update(keys)

    def strength(self, call: Call, slot: Slot) -> tuple[int, ...]:
        """Weigh the evidence from one function, and then from all that return the same shape."""
        keys = [(form_of(call), slot), (_shape(call), slot)]
        return tuple(2 * self._from_leaves[key] + self._from_children[key] for key in keys)


def _sources_at(visit: Visit, utilities: Utilities) -> set[float]:
    """Give the sizes of the numbers that start at a leaf: its utility, or a helper's estimate."""
    if visit.node in utilities:
        return {abs(utilities[visit.node])}
    if visit.children:
        return set()
    return {abs(call.returned) for call in visit.calls if is_a_score(call.returned)}


def _best_slot(visits: list[Visit], evidence: Callable[[], _Evidence]) -> Slot | None:
    """Choose the slot of the value, for visits whose workers all return in the same form."""
    workers = [visit.worker for visit in visits if visit.worker]
    slots = list(dict.fromkeys(slot for worker in workers for slot in worker.results))
    named = plain_slot(slots)
    if named is not None:
        return named
    is_pair = _shape(workers[0]) == (tuple, 2)
    always_there = [slot for slot in slots if all(slot in one.results for one in workers)]
    if is_pair and always_there == [(0,)]:  # It is `(value, move)`, with None at the leaves.
        return (0,)
    if is_pair and len(workers) < FEW and (0,) in always_there and _holds_moves((1,), visits):
        return (0,)  # So few calls could fit the other order by chance.

    def strength(slot: Slot) -> tuple[Any, ...]:
        is_no_flag = not isinstance(workers[0].results.get(slot), bool)
        passed_up = evidence().strength(workers[0], slot)
        is_possible = slot in always_there and not _is_an_argument(slot, visits)
        return is_possible, passed_up, not _holds_moves(slot, visits), is_no_flag

    strongest = max(map(strength, slots), default=None)
    best = [slot for slot in slots if strength(slot) == strongest]
    if not best or not any(evidence().strength(workers[0], best[0])):
        # Nothing is passed up. The usual form, `(value, move)`, is still clear.
        rest = [slot for slot in slots if not _holds_moves(slot, visits)]
        return rest[0] if is_pair and len(rest) == 1 else None
    # A tie does no harm if the slots hold the same numbers.
    readings = {tuple(worker.results.get(slot) for worker in workers) for slot in best}
    return best[0] if len(readings) == 1 else None


def _is_an_argument(slot: Slot, visits: list[Visit]) -> bool:
    """Tell whether all the leaves only hand back one of their arguments there, such as the ply."""
    leaves = [visit.worker for visit in visits if visit.worker and not visit.children]
    return len(leaves) > 1 and any(
        all(leaf.numbers.get(argument) == leaf.results.get(slot) for leaf in leaves)
        for argument in leaves[0].numbers
    )


def _holds_moves(slot: Slot, visits: list[Visit]) -> bool:
    """Tell whether a slot, or the part that it lies in, is a legal move wherever there is one."""
    found = False
    for visit in visits:
        if visit.worker and visit.children:
            part = plain(dict(all_parts(visit.worker.returned)).get(slot[0]))
            if isinstance(part, list) and part:  # A line of play begins with a move.
                part = part[0]
            if part is not None and part not in visit.node.moves:
                return False
            found = found or part is not None
    return found
