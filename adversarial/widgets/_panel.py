"""The one widget class. It shows a view's HTML, and hands the reader's actions back to the view."""

from html import escape
from pathlib import Path
from typing import Any, Protocol

import anywidget
import traitlets

from adversarial.drawing import Figure
from adversarial.drawing.sketch import Point
from adversarial.plumbing.html import tag

HERE = Path(__file__).parent
LIVE_NOTE = "Run this cell to use the live version."


class View(Protocol):
    message: str

    def html(self) -> str: ...

    def act(self, action: str, value: str) -> None: ...

    def still(self) -> dict[str, str]:
        """What a reader with no kernel sees, by MIME type."""


class Panel(anywidget.AnyWidget):
    _esm = (HERE / "panel.js").read_text(encoding="utf-8")
    _css = (HERE / "panel.css").read_text(encoding="utf-8")
    _html = traitlets.Unicode().tag(sync=True)

    def __init__(self, view: View) -> None:
        super().__init__(_html=view.html())
        self._view = view
        self.on_msg(lambda _, event, __: self._act(event["action"], event["value"]))

    def _act(self, action: str, value: str = "") -> None:
        try:
            self._view.act(action, value)
        except Exception as error:  # Jupyter would put it in a log that nobody opens.
            self._view.message = failure(error)
        self._refresh()

    def _refresh(self) -> None:
        self._html = self._view.html()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        live, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return live | self._view.still(), metadata


def failure(error: BaseException) -> str:
    if isinstance(error, NotImplementedError):
        return "This code is still a stub. Write it, then run this cell again."
    return f"{type(error).__name__}: {error}"


def still_of(figure: Figure, what: str) -> dict[str, str]:
    return {
        "text/plain": f"{what} {figure}",
        "text/html": f"{figure._repr_html_()}<p><em>{escape(what)} {LIVE_NOTE}</em></p>",
        "image/svg+xml": figure._repr_svg_(),
    }


def button(text: str, action: str, value: Any = "", on: bool = True, **attributes: Any) -> str:
    # A really disabled button would lose the keyboard's focus.
    disabled = None if on else "true"
    return tag(
        "button",
        escape(text),
        data_action=action,
        value=value,
        aria_disabled=disabled,
        **attributes,
    )


def say(message: str) -> str:
    return tag("div", escape(message), class_="adv-say", role="status")


def at(point: Point) -> str:
    """The style that centres an element on a point of a `stage`."""
    return f"left:{point[0]:.1f}px;top:{point[1]:.1f}px"


def stage(figure: Figure, overlays: list[str]) -> str:
    """A picture at its own size, with controls laid over it."""
    picture = tag("div", figure.svg, role="img", aria_label=str(figure))
    size = f"width:{figure.sketch.width:.0f}px"
    inner = tag("div", picture + "".join(overlays), class_="adv-stage", style=size)
    return tag("div", inner, class_="adv-scroll adv-paper")
