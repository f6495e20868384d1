"""The one widget class, and the pieces of HTML that the widgets share.

Each widget is a plain Python object called a view, shown in a `Panel`. One click goes like this:

1. panel.js finds the `data-action` and the value of the control, and sends them to the panel.
2. The panel calls `view.act(action, value)`, and the view changes its own state.
3. The panel sends `view.html()` to the browser, which shows it in place of the old HTML.
"""

from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import anywidget
import traitlets

from adversarial.plumbing.html import tag

if TYPE_CHECKING:  # A widget with no picture, such as a quiz, does not load the drawing code.
    from adversarial.drawing import Figure

HERE = Path(__file__).parent
LIVE_NOTE = "Run this cell to use the live version."


class View(Protocol):
    """The state of one widget, which can write itself as HTML and react to the reader."""

    message: str  # A sentence for the reader. If `act` fails, the panel puts the error here.

    def html(self) -> str:
        """Write the whole widget as it looks at present."""

    def act(self, action: str, value: str) -> None:
        """React to a control. `action` is its `data-action`, and `value` is its value."""

    def still(self) -> dict[str, str]:
        """Give what a reader with no kernel sees, by MIME type."""


class Panel(anywidget.AnyWidget):
    """A Jupyter widget that shows a view's HTML, and hands the reader's actions to the view."""

    _esm = (HERE / "panel.js").read_text(encoding="utf-8")
    _css = (HERE / "panel.css").read_text(encoding="utf-8")
    _html = traitlets.Unicode().tag(sync=True)

    def __init__(self, view: View) -> None:
        super().__init__(_html=view.html())
        self._view = view
        self.on_msg(self._receive)

    def refresh(self) -> None:
        """Show the view as it is at present. A panel does this by itself after each action."""
        self._html = self._view.html()

    def _receive(self, widget: object, event: dict[str, str], buffers: object) -> None:
        self._act(event["action"], event["value"])

    def _act(self, action: str, value: str = "") -> None:
        try:
            self._view.act(action, value)
        except Exception as error:  # Jupyter would put it in a log that nobody opens.
            self._view.message = failure(error)
        self.refresh()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Give Jupyter both the live widget and the static picture."""
        live, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return live | self._view.still(), metadata


def failure(error: BaseException) -> str:
    """Write the sentence that tells the reader of an error."""
    if isinstance(error, NotImplementedError):
        return "This code is still a stub. Write it, then run this cell again."
    return f"{type(error).__name__}: {error}"


def still_of(figure: "Figure", what: str) -> dict[str, str]:
    """Make a view's `still` from a figure, and a sentence that says `what` the widget is."""
    note = tag("p", tag("em", f"{escape(what)} {LIVE_NOTE}"))
    return {
        "text/plain": f"{what} {figure}",
        "text/html": figure._repr_html_() + note,
        "image/svg+xml": figure._repr_svg_(),
    }


def button(text: str, action: str, value: Any = "", on: bool = True, **attributes: Any) -> str:
    """Write a button that sends `action` and `value`. Unless it is `on`, it does nothing."""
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
    """Write the widget's message. A screen reader reads it aloud whenever it changes."""
    return tag("div", escape(message), class_="adv-say", role="status")


def at(point: tuple[float, float]) -> str:
    """Write the style that centres an element on a point of a `stage`."""
    left, top = point
    return f"left:{left:.1f}px;top:{top:.1f}px"


def stage(figure: "Figure", overlays: list[str]) -> str:
    """Write a picture at its own size, with controls laid over it."""
    picture = tag("div", figure.svg, role="img", aria_label=str(figure))
    size = f"width:{figure.sketch.width:.0f}px"
    inner = tag("div", picture + "".join(overlays), class_="adv-stage", style=size)
    return tag("div", inner, class_="adv-scroll adv-paper")
