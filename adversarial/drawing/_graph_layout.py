"""Asking Graphviz where the nodes and the edges of a graph should go."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from adversarial.drawing import _graphviz
from adversarial.drawing._graphviz import POINTS_PER_INCH
from adversarial.drawing.sketch import Point, Size
from adversarial.game import State

Edge = tuple[State, State]

MARGIN = 12  # In pixels.
SETTINGS = "ranksep=0.6 nodesep=0.6 node [shape=box fixedsize=true] edge [arrowsize=0.7]"


class GraphLayout(NamedTuple):
    """The places of the parts of a graph, in pixels."""

    width: float
    height: float
    centres: dict[State, Point]
    curves: dict[Edge, list[Point]]  # The points of a Bézier curve, up to its arrowhead.


def arrange_graph(sizes: Mapping[State, Size], edges: Iterable[Edge]) -> GraphLayout:
    """Place boxes of the given `sizes` in rows, so that most edges point down."""
    # Graphviz sees only these names, so no state needs to be written as text.
    names = {state: f"n{index}" for index, state in enumerate(sizes)}
    statements = [SETTINGS]
    for state, (width, height) in sizes.items():
        size = f"width={width / POINTS_PER_INCH} height={height / POINTS_PER_INCH}"
        statements.append(f'{names[state]} [label="" {size}]')
    for start, end in edges:
        statements.append(f"{names[start]} -> {names[end]}")
    answer = _graphviz.run("digraph {" + " ".join(statements) + "}", "plain", engine="dot")
    return _read_plain(answer.decode(), {name: state for state, name in names.items()})


def _read_plain(answer: str, states: dict[str, State]) -> GraphLayout:
    """Read Graphviz's "plain" format, which measures in inches, upwards from the bottom.

    Its lines start in these ways:

        graph SCALE WIDTH HEIGHT
        node NAME X Y
        edge START END NUMBER_OF_POINTS X Y X Y ...
    """
    # A backslash at the end of a line joins it to the next.
    lines = answer.replace("\r", "").replace("\\\n", "").splitlines()
    _, _, width, height = lines[0].split()

    def in_pixels(x: str, y: str) -> Point:
        from_top = float(height) - float(y)
        return float(x) * POINTS_PER_INCH + MARGIN, from_top * POINTS_PER_INCH + MARGIN

    centres = {}
    curves = {}
    for line in lines[1:]:
        kind, *fields = line.split()
        if kind == "node":
            name, x, y, *_ = fields
            centres[states[name]] = in_pixels(x, y)
        elif kind == "edge":
            start, end, points, *rest = fields
            numbers = rest[: 2 * int(points)]
            xs = numbers[0::2]
            ys = numbers[1::2]
            curves[states[start], states[end]] = list(map(in_pixels, xs, ys))
    return GraphLayout(
        width=float(width) * POINTS_PER_INCH + 2 * MARGIN,
        height=float(height) * POINTS_PER_INCH + 2 * MARGIN,
        centres=centres,
        curves=curves,
    )
