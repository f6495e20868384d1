"""A picture as plain data: shapes and lines at fixed places.

Graphviz paints a sketch, but it moves nothing. So a picture is the same with any fonts, a
stepper's tree stays still as its labels change, and a widget knows where to put its inputs.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from adversarial.drawing.theme import INK

Point = tuple[float, float]  # Pixels to the right of, and below, the top left corner.
Size = tuple[float, float]  # A width and a height, in pixels.
Attributes = dict[str, Any]  # Graphviz's own, such as {"fillcolor": "red", "penwidth": 2}.

# As multiples of the font size.
LETTER_WIDTH = 0.6
LINE_HEIGHT = 1.2
# `text_size` allows for wide letters. Ordinary text fills about this share of that width.
USUAL_SHARE = 0.9


def text_size(text: str, size: float) -> Size:
    """Estimate the room that `text` needs in a font of `size` pixels."""
    lines = text.split("\n")
    longest = max(map(len, lines))
    return LETTER_WIDTH * size * longest, LINE_HEIGHT * size * len(lines)


def usual_width(text: str, size: float) -> float:
    """Estimate how wide `text` is, if its letters are of the usual widths."""
    width, _ = text_size(text, size)
    return width * USUAL_SHARE


def along(start: Point, end: Point, share: float) -> Point:
    """Find the point that lies `share` of the way from `start` to `end`."""
    start_x, start_y = start
    end_x, end_y = end
    return start_x + (end_x - start_x) * share, start_y + (end_y - start_y) * share


class Shape(NamedTuple):
    """A box or another shape, with a label in its middle."""

    centre: Point
    size: Size
    label: str  # Plain text, which may have several lines.
    style: Attributes


class Line(NamedTuple):
    """A Bézier curve. Every line is painted behind every shape."""

    points: list[Point]  # The start, and then two control points and an end for each piece.
    arrow: bool  # Whether it ends in an arrowhead.
    style: Attributes


@dataclass
class Sketch:
    """The shapes and lines of one picture. A later shape covers an earlier one."""

    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    def shape(self, centre: Point, size: Size, label: str = "", **style: Any) -> None:
        """Add a shape. It is a box unless `style` names another, as in `shape="circle"`."""
        self.shapes.append(Shape(centre, size, label, style))

    def text(self, centre: Point, label: str, size: float, color: str = INK, **style: Any) -> None:
        """Add text on a patch of paper, which hides any line behind it."""
        width, height = text_size(label, size)
        patch = (width * USUAL_SHARE + 4, height - 2)
        style = {"penwidth": 0, "fontsize": size, "fontcolor": color, **style}
        self.shapes.append(Shape(centre, patch, label, style))

    def line(self, *points: Point, arrow: bool = False, **style: Any) -> None:
        """Add a straight line between two points, or a Bézier curve through more."""
        if len(points) == 2:
            start, end = points
            points = (start, start, end, end)  # A curve is straight if its ends control it.
        self.lines.append(Line(list(points), arrow, style))

    def backdrop(self, centre: Point, size: Size, color: str) -> None:
        """Colour a rectangle behind every shape, and behind the lines that are added later."""
        x, y = centre
        width, height = size
        # A shape would hide the lines, so the rectangle is one very thick line.
        self.line((x - width / 2, y), (x + width / 2, y), color=color, penwidth=height)

    def paste(self, other: "Sketch", left: float, top: float) -> None:
        """Add all of `other`, with its top left corner at (`left`, `top`)."""
        for (x, y), size, label, style in other.shapes:
            self.shapes.append(Shape((x + left, y + top), size, label, style))
        for points, arrow, style in other.lines:
            moved = [(x + left, y + top) for x, y in points]
            self.lines.append(Line(moved, arrow, style))
