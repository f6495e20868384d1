"""Giving each visit the number that the search reported there.

That is the value in what its worker returned. If the search returns no values, it is one that the
search kept. If a cache answered with no call to see, it is the one that the cache holds.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from adversarial.tracing._contents import Numbers, Slot
from adversarial.tracing._kept import (
    Place,
    is_kept_at_endings,
    kept_slot,
    left_behind,
    slot_for_results,
)
from adversarial.tracing._returned import Utilities, form_of, plain_slot, value_slots
from adversarial.tracing._states import MadeNode
from adversarial.tracing._walk import Visit

SAMPLE = 600  # This many visits are enough to tell the conventions.

Stored = Callable[[], Mapping[MadeNode, Numbers]]  # It is called only if it is needed.


class Reports:
    """Knows where one search keeps its values, and reads them."""

    def __init__(self, visits: list[Visit], utilities: Utilities, stored: Stored) -> None:
        self._stored = stored
        self._utilities = utilities
        self._slots = value_slots(visits[:SAMPLE], utilities)
        self._ignores_returns = False
        self._kept: tuple[Place, Slot] | None = None
        inner = [visit for visit in visits if visit.children]
        if inner and all(self._returned(visit) is None for visit in inner):
            self._kept = self._find_kept(visits, utilities)
        elif self._may_return_a_status(visits[:SAMPLE], utilities):
            slot = slot_for_results(visits, utilities)
            if slot is not None:
                self._kept = (left_behind, slot)
                self._ignores_returns = True

    def _may_return_a_status(self, visits: list[Visit], utilities: Utilities) -> bool:
        """Tell whether all the endings return one number, which is not their utility."""
        endings = [visit for visit in visits if visit.node in utilities]
        numbers = {self._returned(visit) for visit in endings}
        if len(numbers) != 1 or None in numbers:
            return False
        return any(abs(utilities[visit.node]) not in numbers for visit in endings)

    def _find_kept(self, visits: list[Visit], utilities: Utilities) -> tuple[Place, Slot] | None:
        slot = slot_for_results(visits, utilities)
        if slot is not None:
            return left_behind, slot
        for place in (left_behind, self._in_store):
            slot = kept_slot(visits, place, utilities)
            if slot is not None:
                return place, slot
        return None

    def fill_in(self, visits: list[Visit]) -> None:
        """Set the `number` of each visit."""
        for visit in visits:
            visit.number = self._returned(visit)
        if self._kept:
            place, slot = self._kept
            reads_endings = is_kept_at_endings(slot, visits, place, self._utilities)
            for visit in visits:
                is_read = reads_endings or visit.node.mover is not None
                if is_read and visit.number is None and not visit.failed:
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
        if visit.worker is None or self._ignores_returns:
            return None
        slot = self._slots.get(form_of(visit.worker))
        if slot is None:  # This form was not in the sample.
            slot = plain_slot(visit.worker.results)
        return visit.worker.results.get(slot) if slot is not None else None

    def _in_store(self, visit: Visit) -> Numbers:
        return self._stored().get(visit.made, {})
