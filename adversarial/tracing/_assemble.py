"""Turning what the watcher logged into a `Trace`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from adversarial.game import has_vectors
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._chance import mark_averages
from adversarial.tracing._stops import mark_stops
from adversarial.tracing._values import (
    by_window,
    for_max,
    read_values,
    settle_bounds,
    sign,
    window_names,
)
from adversarial.tracing._vectors import read_vectors, take_sides, vector_reader
from adversarial.tracing._visits import Visits, named
from adversarial.tracing._walk import Footstep, Walk
from adversarial.tracing._watch import Call, Event, Watcher
from adversarial.tracing.trace import Line, Node, Step, Trace, Window


def assemble(watcher: Watcher, answer: Any, finished: bool) -> Trace:
    visits = Visits(watcher)
    events = list(visits)
    rounds = visits.iterations(events)

    def given_up(call: Call) -> bool:
        """Whether an exception ended this call, or came up to it out of a search that it ended."""
        exits = (e.call for e in events if e.kind == "exit" and len(e.call.at.path) == 1)
        broken = any(child.raised and child.returned is None for child in exits)
        return call.raised and (
            call.returned is None or (broken and call.code not in visits.recursive)
        )

    alone = len(rounds) == 1 and finished and given_up(rounds[0][0])
    whole = _trace(watcher, visits, events, answer, finished, alone)
    for call, part in rounds if len(rounds) > 1 else ():
        own, last = sum(other is call for other, _ in rounds) == 1, part is rounds[-1][1]
        answer, abandoned = call.returned if own else None, given_up(call) and (own or last)
        trace = _trace(watcher, visits, part, answer, finished or not last, abandoned)
        whole.passes.append(trace)
    return whole


def _trace(
    watcher: Watcher,
    visits: Visits,
    events: list[Event],
    answer: Any,
    finished: bool,
    abandoned: bool = False,
) -> Trace:
    walk = Walk(watcher.game, watcher.root)
    returned: dict[Node, Any] = {}
    for event in events:
        kind, call, touched = event
        if kind in ("enter", "call"):
            node = walk.go_to(call.at) if kind == "enter" else walk.own.get(call.at)
            if call.node and node:
                walk.calls[node].append(call)
        elif kind == "exit" and (finished or call.returned is not None):
            node = walk.go_to(call.at)
            if call.raised and call.returned is None:
                node.abandoned = node not in returned
            else:
                returned[node], node.abandoned = call.returned, False
            walk.leave()
        elif kind in ("touch", "recall"):
            walk.go_to(touched)
        elif kind == "line" and named(call) is call and call.at in walk.own:
            walk.line = event
            walk.steps.append(Footstep("line", walk.own[call.at], event, []))
    walk.nodes[0].abandoned = abandoned
    while finished and walk.path:
        walk.leave()

    entries = (step for step in walk.steps if step.kind == "enter")
    names = window_names(call for step in entries for call in step.calls if visits.is_search(call))

    def window_of(calls: Iterable[Call]) -> Window | None:
        found = (_window(call.numbers, [names[call.code]]) for call in calls if call.code in names)
        return next(filter(None, found), None)

    windows = {node: w for node, calls in walk.calls.items() if (w := window_of(calls))}
    trace = Trace(watcher.game, walk.nodes, [])
    game, nodes = watcher.game, walk.nodes
    mark_averages(game, walk.calls)
    if vector_in := vector_reader(game, returned or {nodes[0]: answer}):
        trace.viewpoint = "vector"
        read_vectors(game, nodes, returned | {nodes[0]: answer}, vector_in)
        trace.value = nodes[0].value
        if trace.value and trace.value != tuple(answer):  # It came with a move.
            trace.move = answer[answer[0] in (trace.value, list(trace.value))]
    else:
        if has_vectors(game):
            trace.me = take_sides(game, nodes, returned)
        trace.viewpoint, value_of = read_values(game, nodes, returned, windows, trace.me)
        if finished and answer is not None:
            _read_answer(trace, answer)
    mark_stops(game, walk.calls, visits)
    if not vector_in:
        settle_bounds(nodes)

    def line(event: Event | None) -> Line | None:
        if event is None or event.call.code is None:
            return None
        node, window = walk.own[event.call.at], _window(event.detail[1], names.values())
        if window and trace.viewpoint != "last mover":
            window = for_max(window, sign(node, trace.viewpoint))
        else:
            window = node.window
        return Line(event.call.code, event.detail[0], event.detail[1], window)

    def then(node: Node, calls: list[Call]) -> Node:
        """The node as it was on one visit, which is not the last if it was searched again."""
        if not calls or calls is walk.calls[node] or node.mover is None or vector_in:
            return node
        window = (found := window_of(calls)) and for_max(found, sign(node, trace.viewpoint))
        earlier = replace(node, window=window, value=value_of(node, calls[0].returned))
        earlier.relation = by_window(earlier)
        return earlier

    # A node that is searched twice has cut only what neither search visited.
    trace.steps = [
        Step(kind, node, line(event), then(node, calls))
        for kind, node, event, calls in walk.steps
        if kind != "cut" or node.skipped
    ]
    return trace


def _window(variables: dict[str, Any], names: Iterable[tuple[str, str]]) -> Window | None:
    for low, high in names:
        if is_number(variables.get(low)) and is_number(variables.get(high)):
            return variables[low], variables[high]
    return None


def _read_answer(trace: Trace, answer: Any) -> None:
    """Take `(value, move)`, an object with those attributes, a bare value, or an agent's move."""
    root = trace.nodes[0]
    below = [child.value for child in root.searched]
    if hasattr(answer, "value") and hasattr(answer, "move"):
        trace.value, trace.move = answer.value, answer.move
    elif isinstance(answer, bool) or (is_number(answer) and answer in below):
        trace.value = answer
    elif answer in root.moves and not (
        isinstance(answer, tuple) and len(answer) == 2 and answer[1] in root.moves
    ):
        trace.move = answer
    elif isinstance(answer, tuple | list) and len(answer) == 2:
        trace.value, trace.move = getattr(answer[0], "value", answer[0]), answer[1]
    else:
        trace.value = answer
    if is_number(trace.value) or isinstance(trace.value, bool):
        root.value = trace.value
