"""Working out which node each call works on.

There are three kinds of evidence.

1. The call is handed a state, or an object that holds one: `search(child)`, `spot.search()`.
2. The call asks the game about a node. `search(move)` may play its move on a global board, and
   then ask whether the game is over. This counts only if the function, in all of its calls, keeps
   to the node that it first asks about and to what lies under it.
3. The call comes straight after a child was made, as all the other calls of its function do.
"""

from collections import defaultdict

from adversarial.tracing._log import Asked, Call, Called, Event, Function, Made
from adversarial.tracing._states import MadeNode


def place_calls(events: list[Event]) -> None:
    """Set `at`, `has_state`, `descends` and `questions` for each call in the log."""
    calls = [event.call for event in events if isinstance(event, Called)]
    _clear_idle_functions(events, calls)
    asked_first = _first_questions(events, calls)
    take_newest = _functions_that_take_the_newest(asked_first)
    taken: set[MadeNode] = set()
    for call in calls:
        assert call.caller is not None
        if call.caller.caller is None:
            call.caller.at = call.caller.newest  # The recorder itself stays at the root.
        above = call.caller.at
        node = _node_of(call, above, asked_first.get(call))
        is_waiting = call.newest.parent is above and call.newest not in taken
        if node in (None, above) and call.function in take_newest and is_waiting:
            node = call.newest
        call.at = node or above
        call.has_state = node is not None
        call.descends = not above.lies_in(call.at)
        if call.descends and call.function.is_recursive:
            taken.add(call.at)
    _note_questions(events)


def recursive_caller(call: Call) -> Call | None:
    """Give the innermost call of a recursive function among `call` and those that led to it."""
    found: Call | None = call
    while found and (found.function.is_anonymous or not found.function.is_recursive):
        found = found.caller
    return found


def _clear_idle_functions(events: list[Event], calls: list[Call]) -> None:
    """Take back `is_recursive` from the functions that name themselves but never search.

    An example is one that only makes the closure which will search a node.
    """
    starts = [event.call for event in events if isinstance(event, (Asked, Made))]
    starts += [call.caller for call in calls if call.caller and call.function.is_recursive]
    busy: set[Call] = set()
    for start in starts:
        call: Call | None = start
        while call and call not in busy:
            busy.add(call)
            call = call.caller
    for function in {call.function for call in calls} - {call.function for call in busy}:
        function.is_recursive = function.was_nested


def _node_of(call: Call, above: MadeNode, asked: MadeNode | None) -> MadeNode | None:
    """Weigh what a call was handed against what it asked. `above` is its caller's node."""
    if call.given and not above.lies_in(call.given):
        return call.given
    held = _held(call)
    new = [node for node in held if not above.lies_in(node)]
    if asked and (asked in new or not any(asked.lies_in(node) for node in new)):
        return asked
    if new:  # Another argument may hold an earlier sibling, such as the best so far.
        return call.newest if call.newest in new else new[0]
    return above if above in held else call.given


def _held(call: Call) -> list[MadeNode]:
    if not call.held:
        return []
    return [node for name, node in call.held.items() if name not in call.function.collections]


def _first_questions(events: list[Event], calls: list[Call]) -> dict[Call, MadeNode]:
    """Give the node that each recursive call first asks about, where that is good evidence."""
    first: dict[Call, MadeNode] = {}
    touched: dict[Call, list[MadeNode]] = defaultdict(list)
    for event in events:
        if isinstance(event, Asked):
            owner = recursive_caller(event.call)
            if owner and first.setdefault(owner, event.node) is not event.node:
                touched[owner].append(event.node)
        elif isinstance(event, Made):
            owner = recursive_caller(event.call)
            if owner:
                touched[owner].append(event.child)
    for call in calls:
        owner = recursive_caller(call.caller) if call in first and call.caller else None
        if owner:
            touched[owner].append(first[call])

    wanderers = set()
    for call, node in first.items():
        # A search may replay the moves from the root, so the nodes above are allowed too.
        if not all(other.lies_in(node) or node.lies_in(other) for other in touched[call]):
            wanderers.add(call.function)
    return {call: node for call, node in first.items() if call.function not in wanderers}


def _functions_that_take_the_newest(asked_first: dict[Call, MadeNode]) -> set[Function]:
    """Find the functions that are never handed a child, but always ask about the newest."""
    always = {call.function for call in asked_first}
    for call, node in asked_first.items():
        is_handed = node.parent is not None and (call.given is node or node in _held(call))
        if is_handed or (node.parent is not None and node is not call.newest):
            always.discard(call.function)
    return always & {call.function for call, node in asked_first.items() if node.parent}


def _note_questions(events: list[Event]) -> None:
    """Credit each question to the call that asked it, and to the calls that it was helping."""
    for event in events:
        if isinstance(event, Asked):
            call: Call | None = event.call
            while call:
                if call.at is event.node and event.question not in call.questions:
                    call.questions += (event.question,)
                if call.function.is_recursive and not call.function.is_anonymous:
                    break
                call = call.caller
