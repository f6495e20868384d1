"""Splitting a search into its passes from the root, such as those of iterative deepening.

Suppose that the root's moves are entered in the order a, b, c, a, b, c. Going back to a begins a
second pass.

The order a, b, b, c can be a single pass. A null-window search first tests b, and then searches b
again with a full window. That second look is at the latest move, and it comes from another site in
the code. So it begins no new pass.
"""

from dataclasses import dataclass

from adversarial.tracing._log import Call, Called, Event, Made
from adversarial.tracing._states import MadeNode
from adversarial.tracing._visits import Entered, Exited, Touched


@dataclass
class Pass:
    """One pass of the search over the moves of the root."""

    root_call: Call  # The call that searched the root. One call may loop over several passes.
    events: list[Event]


def without_bookkeeping(events: list[Event]) -> list[Event]:
    """Leave out a walk of the tree that only builds it, or only goes over it afterwards.

    Some code builds the whole tree with one function, and then searches it with another. The
    second makes no nodes. The search is whichever of the two returns the values.
    """
    made = [index for index, event in enumerate(events) if isinstance(event, Made)]
    if not made:
        return events
    building, rest = events[: made[-1]], events[made[-1] :]
    builders = [event.call for event in building if isinstance(event, Entered)]
    functions = {call.function for call in builders}
    entries = (event.call for event in rest if isinstance(event, Entered))
    recursive = (call for call in entries if call.function.is_recursive and call.at.depth == 1)
    # The second walk begins with the first call of a function that took no part in the building.
    first = next((call for call in recursive if call.function not in functions), None)
    if first is None or not (builders or any(isinstance(one, Touched) for one in building)):
        return events
    root_call = _root_call_of(first)
    if root_call.function in functions or (first.caller and first.caller.function in functions):
        return events

    began = root_call.began if root_call.function.is_recursive else first.began
    start = next(index for index, event in enumerate(events) if event.call.began >= began)
    if start < made[-1]:
        return events
    if any(call.function.is_recursive and _returns_a_value(call) for call in builders):
        return events[:start]
    return events[start:]


def _returns_a_value(call: Call) -> bool:
    """Tell whether a call returns a number or a short tuple of them, and not a piece of a tree."""
    if not call.at.children:
        return False
    return () in call.results or (type(call.returned) is tuple and (0,) in call.results)


def split_into_passes(events: list[Event]) -> list[Pass]:
    """Split the events of the visits wherever the search starts again from the root."""
    root_calls: list[Call] = []  # Of each pass.
    starts: list[int] = []  # The index in `events` at which each pass starts.
    entered: set[MadeNode] = set()  # The root's children that the present pass has entered.
    latest_entry: Call | None = None
    after_latest_exit = 0
    called_at: dict[Call, int] = {}

    for index, event in enumerate(events):
        call = event.call
        if isinstance(event, Called) and call.at.depth == 0:
            called_at[call] = index
        elif call.at.depth != 1:
            continue
        elif isinstance(event, Exited):
            after_latest_exit = index + 1
        elif isinstance(event, Entered):
            root_call = _root_call_of(call)
            if latest_entry is None:
                root_calls.append(root_call)
                starts.append(0)
            elif call.at in entered and _starts_again(call, latest_entry, root_calls[-1]):
                root_calls.append(root_call)
                starts.append(max(after_latest_exit, called_at.get(root_call, 0)))
                entered.clear()
            entered.add(call.at)
            latest_entry = call

    ends = [*starts[1:], len(events)]
    return [
        Pass(root_call, events[start:end])
        for root_call, start, end in zip(root_calls, starts, ends, strict=False)
    ]


def _root_call_of(entry: Call) -> Call:
    """Find the call that is searching the root, from a call that enters one of its children."""
    assert entry.caller is not None
    call = entry.caller.named()
    # The root may pass through several functions that call each other. Take the outermost.
    while call.caller and call.caller.named().function.is_recursive:
        call = call.caller.named()
    return call


def _starts_again(entry: Call, latest_entry: Call, present_root_call: Call) -> bool:
    """Tell whether `entry`, which goes back to a move of the root, begins a new pass."""
    root_call = _root_call_of(entry)
    if root_call is not present_root_call and root_call.function.is_recursive:
        return True
    is_second_look = entry.at is latest_entry.at and entry.site != latest_entry.site
    return not is_second_look


def was_given_up(root_call: Call, events: list[Event]) -> bool:
    """Tell whether an exception, such as a time-out, ended the search that `root_call` made."""
    if root_call.failed:
        return True
    if not root_call.raised or root_call.function.is_recursive:
        return False
    # It caught an exception and still answered. Did that exception end the search of a move?
    exits = (event.call for event in events if isinstance(event, Exited))
    return any(call.at.depth == 1 and call.failed for call in exits)
