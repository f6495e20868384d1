"""A picture that follows a slider."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from adversarial.drawing import Figure
from adversarial.plumbing.html import tag
from adversarial.widgets._panel import Panel, say, still_of


def explore(picture: Callable[[Any], Figure], name: str, values: Iterable[Any]) -> Panel:
    """A slider called `name` over `values`, above `picture(value)`. Each picture is made once."""
    values = list(values)
    if not callable(picture) or not values:
        raise TypeError("explore takes a function that makes a figure, a name, and some values.")
    return Panel(Explore(picture, name, values))


class Explore:
    def __init__(self, picture: Callable[[Any], Figure], name: str, values: list[Any]) -> None:
        self.picture, self.name, self.values = picture, name, values
        self.figures: dict[int, Figure] = {}
        self.act("go", "0")

    def act(self, action: str, value: str) -> None:
        index, self.message = int(value), ""
        if index not in self.figures:
            figure = self.picture(self.values[index])
            if not isinstance(figure, Figure):
                raise TypeError(f"The function must return a figure, as draw does, not {figure!r}.")
            self.figures[index] = figure
        self.index = index

    def _setting(self) -> str:
        return f"{self.name} = {self.values[self.index]}"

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
        row = tag("div", setting + slider, class_="adv-row", style="max-width:480px")
        picture = tag("div", self.figures[self.index]._repr_html_())
        return row + picture + (say(self.message) if self.message else "")

    def still(self) -> dict[str, str]:
        return still_of(self.figures[self.index], f"A slider, set to {self._setting()}.")
