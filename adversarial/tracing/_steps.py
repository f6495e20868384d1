"""Turning the footsteps of a walk into the steps of a trace.

A node holds the window and the value of its last visit. But a null-window search may visit a node
twice: first with the window (5, 5⁺), and then with (8, ∞). A step of the first visit must show the
first window, so it gets a copy of the node as it was then.
"""

from dataclasses import replace

from adversarial.tracing._bounds import relation_to_window
from adversarial.tracing._log import Call, ReachedLine
from adversarial.tracing._values import ValueReader, window_for_max
from adversarial.tracing._walk import Footstep, Walk
from adversarial.tracing._windows import WindowReader
from adversarial.tracing.trace import Line, Node, Step


def steps_of(
    walk: Walk, viewpoint: str, windows: WindowReader, values: ValueReader | None
) -> list[Step]:
    """List the steps of a walk whose nodes are complete. `values` is None if they are vectors."""
    steps = []
    for footstep in walk.steps:
        node = footstep.node
        if footstep.kind == "cut" and not node.skipped:
            continue  # A later visit searched the moves that this one cut.
        line = None
        if footstep.line:
            line_node = walk.node_for[footstep.line.call.at]
            line = _line(footstep.line, line_node, viewpoint, windows)
        then = node
        if values and _is_earlier_visit(footstep, walk):
            then = _as_it_was(node, footstep.calls, windows, values)
        steps.append(Step(footstep.kind, node, line, then))
    return steps


def _line(reached: ReachedLine, node: Node, viewpoint: str, windows: WindowReader) -> Line:
    window = windows.among(reached.variables)
    # Code that works for the last mover turns its window around at a line that is not known.
    if window and viewpoint != "last mover":
        window = window_for_max(window, node, viewpoint)
    else:
        window = node.window
    return Line(reached.code, reached.number, reached.variables, window)


def _is_earlier_visit(footstep: Footstep, walk: Walk) -> bool:
    """Tell whether the step enters or leaves an unfinished position that is searched again."""
    if not footstep.calls or footstep.node.mover is None:
        return False
    return footstep.calls is not walk.calls[footstep.node]


def _as_it_was(node: Node, calls: list[Call], windows: WindowReader, values: ValueReader) -> Node:
    """Copy `node`, with the window and the value of the visit that made these calls."""
    window = windows.on_entry(calls)
    if window:
        window = window_for_max(window, node, values.viewpoint)
    earlier = replace(node, window=window, value=values.read(node, calls[0].returned))
    earlier.relation = relation_to_window(earlier)
    return earlier
