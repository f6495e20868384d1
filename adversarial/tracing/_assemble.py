"""Turning the log of a search into a `Trace`, by calling the other modules in order.

A search that deepens to 1, 2 and 3 gives four traces. One covers the whole search, and it holds
the other three as its iterations. Each is made in the same way, from its own part of the events.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from adversarial.game import Game, has_vectors
from adversarial.tracing._answer import read_answer, read_vector_answer
from adversarial.tracing._bounds import settle_bounds
from adversarial.tracing._chance import mark_averages
from adversarial.tracing._log import Event
from adversarial.tracing._passes import Pass, split_into_passes, was_given_up
from adversarial.tracing._states import MadeNode
from adversarial.tracing._steps import steps_of
from adversarial.tracing._stops import mark_stops
from adversarial.tracing._values import ValueReader
from adversarial.tracing._vectors import fill_in_vectors, find_vector_reader, take_sides
from adversarial.tracing._visits import SearchProper, visits_in
from adversarial.tracing._walk import Walk
from adversarial.tracing._windows import WindowReader
from adversarial.tracing.trace import Trace


@dataclass
class Part:
    """The whole search or one pass of it, and how that ended."""

    events: list[Event]
    answer: Any  # What it returned, or None if that is not known.
    finished: bool  # False if an exception ended the whole search during this part.
    abandoned: bool  # Whether an exception, such as a time-out, cut the root's search short.


def assemble(game: Game, root: MadeNode, log: list[Event], answer: Any, finished: bool) -> Trace:
    """Make the trace of a search that returned `answer`, or that failed if it is not `finished`."""
    proper = SearchProper(log)
    events = visits_in(log, proper)
    passes = split_into_passes(events)

    abandoned = finished and len(passes) == 1 and was_given_up(passes[0].root_call, events)
    whole = _trace_of(Part(events, answer, finished, abandoned), game, root, proper)
    if len(passes) > 1:
        for part in _parts(passes, events, finished):
            whole.passes.append(_trace_of(part, game, root, proper))
    return whole


def _parts(passes: list[Pass], events: list[Event], finished: bool) -> list[Part]:
    """Find how each of several passes ended."""
    passes_made_by = Counter(one.root_call for one in passes)
    parts = []
    for one in passes:
        is_last = one is passes[-1]
        given_up = was_given_up(one.root_call, events)
        if passes_made_by[one.root_call] == 1:
            answer = one.root_call.returned
            abandoned = given_up
        else:  # One call loops over the passes, so only its last pass can have been cut short.
            answer = None
            abandoned = given_up and is_last
        parts.append(Part(one.events, answer, finished or not is_last, abandoned))
    return parts


def _trace_of(part: Part, game: Game, root: MadeNode, proper: SearchProper) -> Trace:
    walk = Walk(game, root)
    walk.follow(part.events, part.finished, part.abandoned)
    trace = Trace(game, walk.nodes, steps=[])
    windows = WindowReader(walk, proper)
    mark_averages(game, walk.calls)

    vectors = find_vector_reader(game, walk.returned or {walk.root: part.answer})
    if vectors:
        values = None
        trace.viewpoint = "vector"
        fill_in_vectors(game, walk.nodes, walk.returned | {walk.root: part.answer}, vectors)
        read_vector_answer(trace, part.answer)
        mark_stops(game, walk.calls, proper)
    else:
        values = _read_numbers(trace, walk, windows)
        if part.finished and part.answer is not None:
            read_answer(trace, part.answer)
        mark_stops(game, walk.calls, proper)
        settle_bounds(walk.nodes)

    trace.steps = steps_of(walk, trace.viewpoint, windows, values)
    return trace


def _read_numbers(trace: Trace, walk: Walk, windows: WindowReader) -> ValueReader:
    """Fill in the values and the windows of a search that returns single numbers."""
    if has_vectors(trace.game):
        trace.me = take_sides(trace.game, walk.nodes, walk.returned)
    given_windows = {}
    for node, calls in walk.calls.items():
        if node.mover is not None:
            window = windows.on_entry(calls)
            if window:
                given_windows[node] = window
    values = ValueReader(trace.game, walk.nodes, walk.returned, given_windows, trace.me)
    values.fill_in()
    trace.viewpoint = values.viewpoint
    return values
