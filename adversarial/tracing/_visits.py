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
A child is visited when the search proper hands it to a function, or asks the game about it. The
exception is a site that takes *first looks*. That is a site where a child was handed to a helper or
asked about, and from which the same child later went on to another site.
"""

from dataclasses import dataclass

from adversarial.game import State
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
from adversarial.tracing._states import MadeNode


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

    def has(self, function: Function) -> bool:
        return function in self._functions

    def owns(self, call: Call) -> bool:
        """Tell whether `call` is part of the search proper. With no recursion, every call is."""
        return not self._functions or call.named().function in self._functions

    def consults(self, call: Call) -> bool:
        """Tell whether the search proper made `call` to something else, such as an evaluation."""
        if not self._functions or call.function in self._functions:
            return False
        return call.caller is not None and self.owns(call.caller)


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
    # For a node and one of its children, the site that last looked at the child from there.
    last_look: dict[tuple[MadeNode, MadeNode], Site] = {}
    for event in events:
        call = event.call
        if isinstance(event, Asked):
            pair = (call.at, event.node)
            site = event.site
            may_be_a_look = True
        elif isinstance(event, Called) and call.descends and call.caller:
            pair = (call.caller.at, call.at)
            site = call.site
            may_be_a_look = not proper.has(call.function)
        else:
            continue
        earlier_site = last_look.pop(pair, None)
        if earlier_site is not None and earlier_site != site:
            sites.add(earlier_site)
        if may_be_a_look:
            last_look[pair] = site
    return sites


def _advance_sites(events: list[Event], first_looks: set[Site]) -> set[Site]:
    """Find the sites that make children in advance: as a list, or only for a first look."""
    sites = set()
    made_at: dict[MadeNode, Site] = {}
    # For a node and a site, the child of that node which the site made last.
    newest_child: dict[tuple[MadeNode | None, Site], MadeNode] = {}
    for event in events:
        if isinstance(event, Made):
            made_at[event.child] = event.site
            newest_child[event.child.parent, event.site] = event.child
        elif isinstance(event, Called) and event.call.descends and event.call.at in made_at:
            child = event.call.at
            site = made_at[child]
            made_another_since = newest_child[child.parent, site] is not child
            if made_another_since or event.call.site in first_looks:
                sites.add(site)
    return sites


def visits_in(events: list[Event], proper: SearchProper) -> list[Event]:
    """Turn the log into the events of the search's visits.

    The answer holds `Entered`, `Exited` and `Touched` events. It also keeps the search's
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
        self._advance_sites = _advance_sites(events, self._first_looks)
        self._hidden: set[Call] = set()  # The calls that only look, and all the calls inside them.
        self._entered_states: set[State] = set()

    def take(self, event: Event) -> None:
        call = event.call
        if isinstance(event, Called):
            self._take_call(event)
        elif call in self._hidden:
            return
        elif isinstance(event, Returned):
            if call.descends:
                self.kept.append(Exited(call))
        elif self._proper.owns(call):
            self._take_action(event)

    def _take_call(self, event: Called) -> None:
        call = event.call
        if call.caller in self._hidden:
            self._hidden.add(call)
        elif not call.descends:
            self.kept.append(event)
        elif self._is_visit(call):
            self._entered_states.add(call.at.state)
            self.kept.append(Entered(call))
        else:
            self._hidden.add(call)

    def _is_visit(self, call: Call) -> bool:
        """Tell whether a call that was handed a child visits that child."""
        if self._proper.has(call.function):
            return True
        return call.site not in self._first_looks and self._proper.owns(call.caller or call)

    def _take_action(self, event: Event) -> None:
        """Take something that the search proper did inside one of its own calls."""
        if isinstance(event, ReachedLine):
            self.kept.append(event)
        elif isinstance(event, Asked) and event.site not in self._first_looks:
            self.kept.append(Touched(event.call, event.node))
        elif isinstance(event, Made) and event.site not in self._advance_sites:
            # `functools.cache` answers for a known state without any call that could be seen.
            is_known = event.child.state in self._entered_states
            if is_known:
                self.kept.append(Touched(event.call, event.child))
