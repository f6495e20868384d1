"""Finding the number that the search reported at each visit.

A function may return a bare value, `(value, move)`, `(move, plies, value)`, a dict or an object.
Which slot is the value? At a leaf it holds the utility or the estimate. At any other node it holds
what one of the children reported, perhaps with the other sign. A move or a count seldom does. So
each slot is tried, and the one that most often passes a leaf's number up the tree is taken.

A search may also return nothing, and keep its values in its own objects. A slot there is believed
only if it holds, at every node, the greatest or the least of the numbers below.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from itertools import product
from math import isclose
from typing import Any, NamedTuple

from adversarial.game import CHANCE
from adversarial.tracing._contents import Numbers, Slot, all_parts, plain
from adversarial.tracing._log import Call, Function
from adversarial.tracing._states import MadeNode
from adversarial.tracing._visits import SearchProper
from adversarial.tracing._walk import Visit
from adversarial.tracing.trace import ROUNDING, Node

FEW = 4
SAMPLE = 600  # This many visits are enough to tell the conventions.

Utilities = Mapping[Node, float]
Stored = Callable[[], Mapping[MadeNode, Numbers]]  # It is called only if it is needed.


class Rule(NamedTuple):
    """One way to work out a node's number from those of its children."""

    choose: Callable[[Iterable[float]], float]
    sign: int  # It is -1 in negamax.
    sign_of_utility: int


RULES = [Rule(*parts) for parts in product((max, min), (1, -1), (1, -1))]


def choose_workers(visits: list[Visit], proper: SearchProper) -> None:
    """Set `worker`: the outermost call that searches the node, or else the visit's first call."""
    recursive = [
        call
        for visit in visits
        for call in visit.calls
        if call.function.is_recursive and proper.has(call.function)
    ]
    # A function that asks the game nothing may only pass on a result, perhaps with its sign turned.
    asking = [call for call in recursive if call.questions]
    searching = {call.function for call in asking or recursive}
    straying = _straying_functions(visits)
    for visit in visits:
        calls = [call for call in visit.calls if call.function in searching and _spans(call, visit)]
        worker = calls[0] if calls else visit.entry
        if not proper.recurses and not visit.children and visit.node.mover is not None:
            worker = next((call for call in visit.calls[::-1] if _is_a_score(call.returned)), None)
        if worker and worker.function not in straying and not worker.failed:
            visit.worker = worker


def _is_a_score(returned: Any) -> bool:
    return isinstance(returned, (int, float)) and not isinstance(returned, bool)


def _spans(call: Call, visit: Visit) -> bool:
    """Tell whether all the children of a visit were searched while `call` was running."""
    entries = (child.entry for child in visit.children)
    return all(call.began < entry.began < call.ended for entry in entries if entry)


def _straying_functions(visits: list[Visit]) -> set[Function]:
    """Find the functions that go on to other parts of the tree before they return.

    That is what a function does if it is handed the rest of the search as a *continuation*. What
    it returns in the end is not the value of its own node.
    """
    for visit in visits:
        caller = visit.entry.caller if visit.entry else None
        if caller and caller.at is not visit.made.parent and not visit.made.lies_in(caller.at):
            return {call.function for one in visits for call in one.calls}
    return set()


class Reports:
    """Knows where one search keeps its values, and reads them."""

    def __init__(self, visits: list[Visit], utilities: Utilities, stored: Stored) -> None:
        self._stored = stored
        self._slots = _value_slots(visits[:SAMPLE], utilities)
        self._kept: tuple[Callable[[Visit], Numbers], Slot] | None = None
        inner = [visit for visit in visits if visit.children]
        if inner and all(self._returned(visit) is None for visit in inner):
            slot = _slot_for_results(visits, utilities)
            if slot is not None:
                self._kept = (_left_behind, slot)
            for place in (_left_behind, self._in_store):
                slot = None if self._kept else _kept_slot(visits, place, utilities)
                if slot is not None:
                    self._kept = (place, slot)

    def fill_in(self, visits: list[Visit]) -> None:
        """Set the `number` of each visit."""
        for visit in visits:
            visit.number = self._returned(visit)
            is_an_ending = visit.node.mover is None  # A record of one may hold only a default.
            if visit.number is None and self._kept and not (visit.failed or is_an_ending):
                place, slot = self._kept
                visit.number = place(visit).get(slot)
        self._fill_in_from_caches(visits)

    def _fill_in_from_caches(self, visits: list[Visit]) -> None:
        """Read what a cache answered with no call to see, if it has only one number to give."""
        unseen = [one for one in visits if one.number is None and not (one.children or one.entry)]
        states = {visit.node.state for visit in unseen if visit.node.mover is not None}
        twins: dict[Hashable, list[Visit]] = defaultdict(list)
        for visit in visits if states else []:
            if visit.number is not None and visit.node.state in states:
                twins[visit.node.state].append(visit)
        for visit in unseen:
            others = twins.get(visit.node.state, [])
            if len({other.number for other in others}) == 1:
                twin = others[0]
                is_cached = any(call.function.is_cached for call in twin.calls)
                if is_cached or twin.number in self._in_store(twin).values():
                    visit.number = twin.number

    def _returned(self, visit: Visit) -> Any:
        if visit.worker is None:
            return None
        slot = self._slots.get(_form(visit.worker))
        if slot is None:  # This form was not in the sample.
            slot = _plain_slot(visit.worker.results)
        return visit.worker.results.get(slot) if slot is not None else None

    def _in_store(self, visit: Visit) -> Numbers:
        return self._stored().get(visit.made, {})


def _left_behind(visit: Visit) -> Numbers:
    return (visit.worker and visit.worker.left_behind) or {}


def _shape(call: Call) -> Any:
    """Describe what a call returned, such as "a tuple of 3"."""
    returned = call.returned
    if isinstance(returned, (tuple, list)):
        return type(returned), len(returned)
    return None if () in call.results else type(returned)


def _form(call: Call) -> tuple[Function, Hashable]:
    return call.function, _shape(call)


def _plain_slot(numbers: Iterable[Slot]) -> Slot | None:
    """Find a slot that needs no evidence: a bare number, or an attribute or key named `value`."""
    named = [slot for slot in numbers if slot == () or slot[-1] == "value"]
    return min(named, key=len, default=None)


def _value_slots(visits: list[Visit], utilities: Utilities) -> dict[Hashable, Slot]:
    """Find the slot of the value, for each function and each shape that it returns."""
    by_form: dict[Any, list[Visit]] = defaultdict(list)
    for visit in visits:
        if visit.worker:
            by_form[_form(visit.worker)].append(visit)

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
                keys = [(_form(worker), slot), (_shape(worker), slot)]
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
        keys = [(_form(call), slot), (_shape(call), slot)]
        return tuple(2 * self._from_leaves[key] + self._from_children[key] for key in keys)


def _sources_at(visit: Visit, utilities: Utilities) -> set[float]:
    """Give the sizes of the numbers that start at a leaf: its utility, or a helper's estimate."""
    if visit.node in utilities:
        return {abs(utilities[visit.node])}
    if visit.children:
        return set()
    return {abs(call.returned) for call in visit.calls if _is_a_score(call.returned)}


def _best_slot(visits: list[Visit], evidence: Callable[[], _Evidence]) -> Slot | None:
    """Choose the slot of the value, for visits whose workers all return in the same form."""
    workers = [visit.worker for visit in visits if visit.worker]
    slots = list(dict.fromkeys(slot for worker in workers for slot in worker.results))
    named = _plain_slot(slots)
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
    if all(
        worker.results.get(s) == worker.results.get(best[0]) for worker in workers for s in best
    ):
        return best[0]
    return None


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


def _slot_for_results(visits: list[Visit], utilities: Utilities) -> Slot | None:
    """Find the slot of an argument into which the call for each ending writes its utility."""
    endings = {one.worker: utilities[one.node] for one in visits if one.node in utilities}
    slots: set[Slot] | None = None
    written = set()
    for call, utility in endings.items():
        if call is None or not call.left_behind:
            return None
        holding = {slot for slot, one in call.left_behind.items() if abs(one) == abs(utility)}
        slots = holding if slots is None else slots & holding
        written |= {slot for slot in holding if call.numbers.get(slot) != call.left_behind[slot]}
    found = (slots or set()) & written
    return found.pop() if len(found) == 1 and any(endings.values()) else None


def _kept_slot(
    visits: list[Visit], place: Callable[[Visit], Numbers], utilities: Utilities
) -> Slot | None:
    """Find the slot in which the search keeps the value of every node that it expands."""
    inner = [visit for visit in visits if visit.children and visit.parent] or visits[:1]
    slots = [
        slot
        for slot in place(inner[0])
        if _is_backed_up(slot, visits, place, utilities) and not _may_be_a_move(slot, inner, place)
    ]
    if len({tuple(place(visit).get(slot) for visit in inner) for slot in slots}) == 1:
        return slots[0]
    return _plain_slot(slots)


def _may_be_a_move(slot: Slot, visits: list[Visit], place: Callable[[Visit], Numbers]) -> bool:
    """On a tiny tree, the best moves or the counts of moves can pass for values by chance."""
    if _plain_slot([slot]):
        return False
    kept = [(place(visit).get(slot), visit.node) for visit in visits]
    return all(number in node.moves for number, node in kept) or all(
        number == len(node.searched) for number, node in kept
    )


def _is_backed_up(
    slot: Slot, visits: list[Visit], place: Callable[[Visit], Numbers], utilities: Utilities
) -> bool:
    """Tell whether a slot always holds the greatest or the least of the numbers below it."""
    numbers = {}
    for visit in visits:
        number = place(visit).get(slot)
        if number is None and visit.worker and not visit.node.searched:
            number = visit.worker.results.get(())  # An estimate.
        if number is not None and not isinstance(number, bool) and visit.node not in utilities:
            numbers[visit.node] = number

    rules: dict[int | None, set[Rule]] = {}  # Those that fit all the nodes of one mover.
    for node in {visit.node for visit in visits if visit.children}:
        if node not in numbers and node.parent is None:
            continue
        if node not in numbers:
            return False
        fitting = {rule for rule in RULES if _fits(rule, node, numbers, utilities)}
        rules[node.mover] = rules.get(node.mover, fitting) & fitting
    below = [child for node in numbers for child in node.searched]
    estimates = {numbers[node] for node in below if node in numbers and not node.searched}
    is_grounded = len(estimates) > 1 or any(child in utilities for child in below)
    return is_grounded and bool(rules) and all(rules.values())


def _fits(rule: Rule, node: Node, numbers: Mapping[Node, float], utilities: Utilities) -> bool:
    below = {}
    for child in node.searched:
        if child in numbers:
            below[child.move] = rule.sign * numbers[child]
        elif child in utilities:
            below[child.move] = rule.sign_of_utility * utilities[child]
    if not below:  # Its children are estimates that were kept nowhere.
        return all(not child.searched for child in node.searched)
    if node.mover == CHANCE:
        average = sum(node.odds.get(move, 0) * number for move, number in below.items())
        return isclose(numbers[node], average, abs_tol=ROUNDING)
    return bool(numbers[node] == rule.choose(below.values()))
