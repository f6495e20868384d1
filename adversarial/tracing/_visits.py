"""Deciding which events of the log are visits.

Making a child is not the same as visiting it. Take this search:

    def search(state):
        ...
        children = sorted(children_of(state), key=guess)  # This is a first look at each child.
        for child in children:
            value = search(child)                         # This is a visit.

Both `guess` and `search` are called with every child, until a cut. A child that only `guess` saw
was pruned. In the same way, an evaluation may look past the depth limit without visiting anything.

So the *search proper* is the functions that recurse down the tree, together with their callers.
A child is visited when the search proper hands it to a function, or asks for its moves or its
utility. The exception is a site that takes *first looks*. That is a site where a child was handed
to a helper or asked about, and from which the same child later went on to another site.
"""

from dataclasses import dataclass

from adversarial.tracing._log import (
    Asked,
    Call,
    Called,
    Event,
    Function,
    Made,
    ReachedLine,
    Returned,
    Site,
)
from adversarial.tracing._placing import recursive_caller
from adversarial.tracing._states import MadeNode

VISITING_QUESTIONS = ("actions", "chances", "utility")


@dataclass(slots=True)
class Entered(Event):
    """The call began a visit to its node."""


@dataclass(slots=True)
class Exited(Event):
    """The call ended the visit that it began."""


@dataclass(slots=True)
class Touched(Event):
    """The call visited `node` without calling a function for it, as when it scores a leaf."""

    node: MadeNode


class SearchProper:
    """The functions that recurse down the tree, together with all that call them."""

    def __init__(self, events: list[Event]) -> None:
        self._functions = _with_callers(_recursing_functions(events), events)
        self.recurses = bool(self._functions)

    def has(self, function: Function) -> bool:
        return function in self._functions

    def owns(self, call: Call) -> bool:
        """Tell whether `call` is part of the search proper. With no recursion, every call is."""
        return not self.recurses or call.named().function in self._functions

    def consults(self, call: Call) -> bool:
        """Tell whether the search proper made `call` to something else, such as an evaluation."""
        if call.function in self._functions or call.caller is None:
            return False
        if not self.recurses:  # Then a helper is a call that works on one node only.
            return call.descends
        return self.owns(call.caller)


def _recursing_functions(events: list[Event]) -> set[Function]:
    """Find the recursive functions that make children, or that are called with them."""
    functions = set()
    for event in events:
        if isinstance(event, Made) or (isinstance(event, Called) and event.call.descends):
            functions.add(event.call.named().function)
    return {function for function in functions if function.is_recursive}


def _with_callers(functions: set[Function], events: list[Event]) -> set[Function]:
    """Add to `functions` every function that was running when one of them was called."""
    calls: set[Call] = set()
    for event in events:
        if isinstance(event, Called) and event.call.function in functions:
            call: Call | None = event.call
            while call and call not in calls:
                calls.add(call)
                call = call.caller
    return {call.function for call in calls}


def _first_look_sites(events: list[Event], proper: SearchProper) -> set[Site]:
    """Find the sites that look at a child before another site takes it."""
    sites = set()
    # For a call of the search and a child, the sites at which that call has looked at the child.
    looks: dict[tuple[Call | None, MadeNode], set[Site]] = {}
    for event in events:
        call = event.call
        if isinstance(event, Asked) and event.node is not call.at:
            asker, node, site = call, event.node, event.site
            may_be_a_visit = event.question in VISITING_QUESTIONS
            may_be_a_look = True
        elif isinstance(event, Called) and call.descends and call.caller:
            asker, node, site = call.caller, call.at, call.site
            may_be_a_look = not proper.has(call.function)
            may_be_a_visit = not (may_be_a_look and _only_takes_note(call))
        else:
            continue
        key = (recursive_caller(asker), node)
        if may_be_a_visit and proper.owns(asker):
            sites |= looks.pop(key, set()) - {site}
        if may_be_a_look:
            looks.setdefault(key, set()).add(site)
    return sites


def _only_takes_note(call: Call) -> bool:
    """Tell whether a helper is one like `board.undo()` or `Node(child)`, which scores nothing."""
    return call.returned is None and not call.raised and not call.questions


def visits_in(events: list[Event], proper: SearchProper) -> list[Event]:
    """Turn the log into the events of the search's visits.

    The answer holds `Entered`, `Exited` and `Touched` events. It also keeps the `Made` and
    `ReachedLine` events, and the `Called` events of calls that go no deeper than their caller.
    """
    sorter = _Sorter(events, proper)
    for event in events:
        sorter.take(event)
    return sorter.kept


class _Sorter:
    """Takes the events of a log one by one, and keeps those that belong to visits."""

    def __init__(self, events: list[Event], proper: SearchProper) -> None:
        self.kept: list[Event] = []
        self._proper = proper
        self._first_looks = _first_look_sites(events, proper)
        self._hidden: set[Call] = set()  # The calls that only look, and all the calls inside them.
        self._searched: set[tuple[Call | None, MadeNode]] = set()  # Who has searched which child.

    def take(self, event: Event) -> None:
        call = event.call
        if isinstance(event, Called):
            self._take_call(event)
        elif call in self._hidden:
            return
        elif isinstance(event, Returned):
            if call.descends and self._proper.recurses:
                self.kept.append(Exited(call))
        elif isinstance(event, Made):
            self.kept.append(event)
        elif not self._proper.owns(call):
            return
        elif isinstance(event, ReachedLine):
            self.kept.append(event)
        elif isinstance(event, Asked) and self._asking_is_a_visit(event):
            self.kept.append(Touched(call, event.node))

    def _take_call(self, event: Called) -> None:
        call = event.call
        if call.caller in self._hidden:
            self._hidden.add(call)
        elif not call.descends:
            self.kept.append(event)
        elif not self._calling_is_a_visit(call):
            self._hidden.add(call)
        elif self._proper.recurses:
            self.kept.append(Entered(call))
        else:  # A helper of a search with its own stack may do only a part of a node's work.
            self.kept += [Touched(call, call.at), event]

    def _calling_is_a_visit(self, call: Call) -> bool:
        """Tell whether a call that was handed a child visits that child."""
        assert call.caller is not None
        searched = (recursive_caller(call.caller), call.at)
        if self._proper.has(call.function):
            self._searched.add(searched)
            return True
        if _only_takes_note(call) or searched in self._searched:
            return False
        return call.site not in self._first_looks and self._proper.owns(call.caller)

    def _asking_is_a_visit(self, asked: Asked) -> bool:
        if asked.question not in VISITING_QUESTIONS or asked.site in self._first_looks:
            return False
        if not self._proper.recurses:
            return True
        if asked.call.at.lies_in(asked.node):
            return False
        return (recursive_caller(asked.call), asked.node) not in self._searched
