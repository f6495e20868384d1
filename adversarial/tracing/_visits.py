"""Deciding which events are visits.

Making a child is not visiting it: a move ordering looks at children that are then pruned, and an
evaluation may look past the depth limit. So the search proper is taken to be the functions that
recurse down the tree, with their callers. A child is visited when those hand it to a function or
ask the game about it, except from a place in the code that only ever takes a first look.
"""

from collections.abc import Iterator
from types import CodeType

from adversarial.game import State
from adversarial.tracing._watch import Call, Event, Site, Watcher
from adversarial.tracing.trace import Node


def _descends(call: Call) -> bool:
    return call.caller is not None and len(call.at.path) > len(call.caller.at.path)


def named(call: Call) -> Call:
    """The call itself, or for a lambda or a comprehension the function that it is written in."""
    while call.code and call.caller and call.code.co_name.startswith("<") and not _descends(call):
        call = call.caller
    return call


class Visits:
    """The events of a search, without those of its orderings and evaluations."""

    def __init__(self, watcher: Watcher) -> None:
        self._events = watcher.events
        self.recursive = watcher.recursive
        self._proper = self._search_proper(watcher.recursive)
        self._glances = self._first_looks()
        self._eager = self._eager_sites()

    def _search_proper(self, recursive: set[CodeType]) -> set[CodeType | None]:
        cores = {
            named(call).code
            for kind, call, _ in self._events
            if kind == "make" or (kind == "call" and _descends(call))
        } & recursive
        above: set[Call] = set()
        for kind, first, _ in self._events:
            call: Call | None = first if kind == "call" and first.code in cores else None
            while call and call not in above:
                above.add(call)
                call = call.caller
        return {call.code for call in above}

    def is_search(self, call: Call) -> bool:
        """Whether `call` belongs to the search proper. With no recursion, everything does."""
        return not self._proper or named(call).code in self._proper

    def is_consulted(self, call: Call) -> bool:
        """Whether `call` is made by the search proper to something else, a lambda included."""
        outside = bool(self._proper) and call.code not in self._proper
        return outside and call.caller is not None and self.is_search(call.caller)

    def _touches(self) -> Iterator[tuple[Node, Node, Site, CodeType | None]]:
        """Each handling of a child: from which node, the child, where, and by which function."""
        for kind, call, detail in self._events:
            if kind == "call" and call.caller and _descends(call):
                yield call.caller.at, call.at, call.site, call.code
            elif kind == "ask":
                yield call.at, detail[0], detail[1], None

    def _first_looks(self) -> set[Site]:
        sites, latest = set(), dict[tuple[Node, Node], Site]()
        for origin, node, site, code in self._touches():
            earlier = latest.pop((origin, node), site)
            if earlier != site:
                sites.add(earlier)
            if code is None or code not in self._proper:
                latest[origin, node] = site
        return sites

    def _eager_sites(self) -> set[Site]:
        """The places that make a child and then another before anything is done with the first."""
        sites, made_at, newest = set(), dict[Node, Site](), dict[tuple[Node | None, Site], Node]()
        for kind, call, detail in self._events:
            if kind == "make":
                node, site = detail
                made_at[node], newest[node.parent, site] = site, node
            elif kind == "call" and _descends(call) and call.at in made_at:
                site = made_at[call.at]
                if newest[call.at.parent, site] is not call.at or call.site in self._glances:
                    sites.add(site)
        return sites

    def __iter__(self) -> Iterator[Event]:
        """Events of kind "enter" and "exit" (a call for a new node), "touch", "line" and "call"."""
        hidden: set[Call] = set()
        entries: set[Call] = set()
        expanded: set[State] = set()
        for event in self._events:
            kind, call, detail = event
            if kind == "call" and call.caller:
                if call.caller in hidden or (_descends(call) and not self._is_visit(call)):
                    hidden.add(call)
                elif _descends(call):
                    entries.add(call)
                    expanded.add(call.at.state)
                    yield Event("enter", call)
                else:
                    yield event
            elif call in hidden:
                continue
            elif kind == "return" and call in entries:
                yield Event("exit", call)
            elif not self.is_search(call):
                continue
            elif kind == "line":
                yield event
            elif kind == "ask" and detail[1] not in self._glances:
                yield Event("touch", call, detail[0])
            elif kind == "make" and detail[1] not in self._eager and detail[0].state in expanded:
                yield Event("recall", call, detail[0])  # A cache may answer without any call.

    def iterations(self, events: list[Event]) -> list[tuple[Call, list[Event]]]:
        """The events, split wherever the search starts again, each with the call at the root.

        Going back to a move is a new start, unless it is a second look at the latest move from
        another place in the code, as after a null window.
        """
        starts: list[tuple[Call, int]] = []
        seen: set[Node] = set()
        latest: Call | None = None
        begun: dict[Call, int] = {}
        end = 0  # Of the latest move.
        for index, (kind, call, _) in enumerate(events):
            if kind == "call" and call.at.parent is None:
                begun[call] = index
            elif kind == "exit" and len(call.at.path) == 1:
                end = index + 1
            elif kind == "enter" and len(call.at.path) == 1 and call.caller:
                caller = named(call.caller)
                while caller.caller and named(caller.caller).code in self.recursive:
                    caller = named(caller.caller)
                anew = starts and caller is not starts[-1][0] and caller.code in self.recursive
                second_look = latest and latest.at is call.at and latest.site != call.site
                if not starts or (call.at in seen and (anew or not second_look)):
                    starts.append((caller, max(end, begun.get(caller, 0)) if starts else 0))
                    seen = set()
                seen.add(call.at)
                latest = call
        ends = [start for _, start in starts[1:]] + [len(events)]
        return [(call, events[a:b]) for (call, a), b in zip(starts, ends, strict=False)]

    def _is_visit(self, call: Call) -> bool:
        if call.code in self._proper:
            return True
        return call.site not in self._glances and self.is_search(call.caller or call)
