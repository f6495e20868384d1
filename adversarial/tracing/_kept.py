"""Finding the values of a search that returns none.

It may write each one into an argument, as in `node.value = best` or `out[0] = best`. Or it may keep
them in the frames of its own stack, or in a dict. Many other numbers lie there too. So a slot is
believed only if the call for each ending writes the utility there, or if it holds, at every node,
the greatest or the least of the numbers below.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from math import isclose
from typing import NamedTuple

from adversarial.game import CHANCE
from adversarial.tracing._contents import Numbers, Slot
from adversarial.tracing._returned import Utilities, plain_slot
from adversarial.tracing._walk import Visit
from adversarial.tracing.trace import ROUNDING, Node

Place = Callable[[Visit], Numbers]  # Gives the numbers that the search keeps there for a visit.


class Rule(NamedTuple):
    """One way to work out a node's number from those of its children."""

    choose: Callable[[Iterable[float]], float]
    sign: int  # It is -1 in negamax.
    sign_of_utility: int


RULES = [Rule(*parts) for parts in product((max, min), (1, -1), (1, -1))]


def left_behind(visit: Visit) -> Numbers:
    return (visit.worker and visit.worker.left_behind) or {}


def slot_for_results(visits: list[Visit], utilities: Utilities) -> Slot | None:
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


def kept_slot(visits: list[Visit], place: Place, utilities: Utilities) -> Slot | None:
    """Find the slot in which the search keeps the value of every node that it expands."""
    inner = [visit for visit in visits if visit.children and visit.parent] or visits[:1]
    slots = [
        slot
        for slot in place(inner[0])
        if _is_backed_up(slot, visits, place, utilities) and not _may_be_a_move(slot, inner, place)
    ]
    if len({tuple(place(visit).get(slot) for visit in inner) for slot in slots}) == 1:
        return slots[0]
    return plain_slot(slots)


def is_kept_at_endings(slot: Slot, visits: list[Visit], place: Place, utilities: Utilities) -> bool:
    """Tell whether a slot holds each ending's utility, for either player. It may hold a default."""
    kept = [(place(one).get(slot), utilities[one.node]) for one in visits if one.node in utilities]
    return all(number in (utility, -utility) for number, utility in kept)


def _may_be_a_move(slot: Slot, visits: list[Visit], place: Place) -> bool:
    """On a tiny tree, the best moves or the counts of moves can pass for values by chance."""
    if plain_slot([slot]):
        return False
    kept = [(place(visit).get(slot), visit.node) for visit in visits]
    return all(number in node.moves for number, node in kept) or all(
        number == len(node.searched) for number, node in kept
    )


def _is_backed_up(slot: Slot, visits: list[Visit], place: Place, utilities: Utilities) -> bool:
    """Tell whether a slot always holds the greatest or the least of the numbers below it."""
    numbers = {}
    reads_endings = is_kept_at_endings(slot, visits, place, utilities)
    for visit in visits:
        number = place(visit).get(slot)
        if number is None and visit.worker and not visit.node.searched:
            number = visit.worker.results.get(())  # An estimate.
        is_read = reads_endings or visit.node not in utilities
        if is_read and number is not None and not isinstance(number, bool):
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
