"""A painted board, with a clear button laid over each of its places."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from adversarial.drawing import Figure
from adversarial.drawing.board_painter import paint_framed
from adversarial.picture import Picture, Place, SquareGrid
from adversarial.plumbing.html import tag
from adversarial.widgets._panel import at, button

# In pixels: the size to aim for with a whole board, and the limits on the width of one cell.
USUAL_BOARD = 400
SMALLEST_CELL = 24
LARGEST_CELL = 54


class Control(NamedTuple):
    """The button on one place."""

    action: str  # A click sends the action and the value to the view.
    value: str
    label: str  # What a screen reader says.
    is_offered: bool  # Whether the button shows that it can be clicked, and the Tab key visits it.


def what_is_on(picture: Picture, place: Place) -> str:
    """Name a place and what stands on it, as in "e2: white pawn"."""
    return f"{picture.name_of(place)}: {picture.content_of(place)}"


def clickable_board(
    picture: Picture,
    controls: Mapping[Place, Control],
    dots: Collection[Place] = (),
    lit: Collection[Place] = (),
) -> str:
    """Return the HTML of a board that has `controls` on its places."""
    side = USUAL_BOARD // max(picture.width, picture.height)
    side = max(SMALLEST_CELL, min(side, LARGEST_CELL))
    sketch, centres = paint_framed(picture, side, dots=dots, lit=lit, to_play_on=True)
    # The buttons say all that the painting shows, so a screen reader can skip the painting.
    parts = [tag("div", Figure(sketch, "").svg, aria_hidden="true")]
    for place, control in controls.items():
        parts.append(
            button(
                "",
                control.action,
                control.value,
                tabindex=0 if control.is_offered else -1,
                style=at(centres[place]),
                aria_label=control.label,
            )
        )
    classes = "adv-board adv-paper"
    if not isinstance(picture, SquareGrid):
        classes += " adv-round"  # Square buttons would overlap on a hexagonal grid.
    board = tag("div", "".join(parts), class_=classes, style=f"--side:{side:g}px")
    return tag("div", board, class_="adv-scroll")
