"""A picture that follows a slider."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from adversarial.drawing import Figure
from adversarial.plumbing.html import tag
from adversarial.widgets._panel import Panel, say, still_of


def explore(picture: Callable[[Any], Figure], name: str, values: Iterable[Any]) -> Panel:
    """Show a slider called `name` over `values`, and below it `picture(value)`.

    Each picture is made only once.
    """
    values = list(values)
    if not callable(picture) or not values:
        raise TypeError("explore takes a function that makes a figure, a name, and some values.")
    return Panel(Explore(picture, name, values))


class Explore:
    """The view of a slider and its picture."""

    def __init__(self, picture: Callable[[Any], Figure], name: str, values: list[Any]) -> None:
        self.picture = picture
        self.name = name
        self.values = values
        self.message = ""
        self.figures: dict[int, Figure] = {}  # The pictures made so far, by index in `values`.
        self._go_to(0)

    def act(self, action: str, value: str) -> None:
        """React to the slider, whose value is an index in `values`."""
        self.message = ""
        self._go_to(int(value))

    def html(self) -> str:
        slider = tag(
            "input",
            type="range",
            max=len(self.values) - 1,
            value=self.index,
            data_action="go",
            aria_label=self.name,
            aria_valuetext=self.values[self.index],
        )
        setting = tag("span", escape(self._setting()), style="min-width:9em", role="status")
        html = tag("div", setting + slider, class_="adv-row", style="max-width:480px")
        html += tag("div", self.figures[self.index]._repr_html_())
        if self.message:
            html += say(self.message)
        return html

    def still(self) -> dict[str, str]:
        return still_of(self.figures[self.index], f"A slider, set to {self._setting()}.")

    def _go_to(self, index: int) -> None:
        """Move the slider. If the picture cannot be made, the slider stays where it was."""
        if index not in self.figures:
            figure = self.picture(self.values[index])
            if not isinstance(figure, Figure):
                raise TypeError(f"The function must return a figure, as draw does, not {figure!r}.")
            self.figures[index] = figure
        self.index = index

    def _setting(self) -> str:
        return f"{self.name} = {self.values[self.index]}"
