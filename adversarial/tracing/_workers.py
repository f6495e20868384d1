"""Choosing the call whose result is a node's value.

Several calls may work on one node. In the textbook, `value(state)` calls `max_value(state)`, and a
decorator or a helper that turns the sign may stand around both. The *worker* is the outermost call
that really searches the node.
"""

from typing import Any

from adversarial.tracing._log import Call, Function
from adversarial.tracing._visits import SearchProper
from adversarial.tracing._walk import Visit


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
            worker = next((call for call in visit.calls[::-1] if is_a_score(call.returned)), None)
        if worker and worker.function not in straying and not worker.failed:
            visit.worker = worker


def is_a_score(returned: Any) -> bool:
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
