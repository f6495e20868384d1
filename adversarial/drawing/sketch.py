"""Shapes and lines at fixed places, written out as a Graphviz graph.

Graphviz paints them, but their places are fixed here. So a picture is the same with any fonts,
a stepper's tree stays still as its labels change, and a widget knows where to put its inputs.
"""

from dataclasses import dataclass, field
from typing import Any

import graphviz

from adversarial.drawing.theme import FONT, INK, PAPER

Point = tuple[float, float]


def text_size(text: str, size: float) -> Point:
    """Roughly the room that `text` needs."""
    lines = text.split("\n")
    return 0.6 * size * max(map(len, lines)), 1.2 * size * len(lines)


@dataclass
class Sketch:
    """A picture measured in pixels from its top left corner."""

    width: float
    height: float
    shapes: list[tuple[Point, str, dict[str, Any]]] = field(default_factory=list)
    lines: list[tuple[list[Point], bool, dict[str, Any]]] = field(default_factory=list)

    def shape(self, centre: Point, size: Point, label: str = "", **style: Any) -> None:
        style = {"width": f"{size[0] / 72:.3f}", "height": f"{size[1] / 72:.3f}", **style}
        self.shapes.append((centre, label, style))

    def text(self, centre: Point, label: str, size: float, color: str = INK, **style: Any) -> None:
        """Text on a patch of paper, which hides any line behind it."""
        width, height = text_size(label, size)
        style = {"penwidth": 0, "fontsize": size, "fontcolor": color, **style}
        self.shape(centre, (width * 0.9 + 4, height - 2), label, **style)

    def line(self, *points: Point, arrow: bool = False, **style: Any) -> None:
        """A straight line between two points, or a Bézier curve through more."""
        path = [points[0], *points, points[1]] if len(points) == 2 else list(points)
        self.lines.append((path, arrow, style))

    def paste(self, other: "Sketch", left: float, top: float) -> None:
        self.shapes += [((x + left, y + top), *rest) for (x, y), *rest in other.shapes]  # type: ignore[misc]
        for path, arrow, style in other.lines:
            self.lines.append(([(x + left, y + top) for x, y in path], arrow, style))

    def dot(self) -> str:
        def at(point: Point) -> str:
            return f"{point[0]:.1f},{self.height - point[1]:.1f}"

        graph = graphviz.Digraph(
            graph_attr={
                "layout": "nop2",
                "bb": f"0,0,{self.width:.0f},{self.height:.0f}",
                "pad": "0",
                "bgcolor": PAPER,
                "outputorder": "edgesfirst",
            },
            node_attr={
                "shape": "box",
                "fixedsize": "shape",
                "margin": "0",
                "style": "filled",
                "fillcolor": PAPER,
                "fontname": FONT,
                "fontcolor": INK,
            },
        )
        for name, corner in (("a", (0, 0)), ("b", (self.width, self.height))):
            graph.node(name, "", pos=at(corner), shape="point", width="0", style="invis")
        for index, (centre, label, style) in enumerate(self.shapes):
            # Graphviz would read backslashes, entities and <...> in a label as markup.
            text = label.replace("\\", "\\\\").replace("&", "&amp;").replace("\n", "\\n")
            graph.node(f"n{index}", graphviz.nohtml(text), pos=at(centre), **_strings(style))
        for path, arrow, style in self.lines:
            tip = f"e,{at(_beyond(path))} " if arrow else ""
            head = {"arrowsize": 0.7} if arrow else {"arrowhead": "none"}
            graph.edge("a", "b", pos=tip + " ".join(map(at, path)), **_strings(style | head))
        return str(graph.source)


def _strings(style: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in style.items()}


def _beyond(path: list[Point]) -> Point:
    """Where an arrowhead on the end of `path` points."""
    x, y = path[-1]
    back_x, back_y = next((point for point in reversed(path) if point != (x, y)), (x, y - 1))
    scale = 7 / abs(complex(x - back_x, y - back_y))
    return x + (x - back_x) * scale, y + (y - back_y) * scale
