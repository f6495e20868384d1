"""Controls that the widgets with a tree have in common."""

from typing import Any

from adversarial.plumbing.html import tag
from adversarial.widgets._panel import button


def row(controls: list[str]) -> str:
    """Put controls side by side."""
    return tag("div", "".join(controls), class_="adv-row")


def toggle(text: str, action: str, value: Any, *, pressed: bool, **attributes: Any) -> str:
    """Write a button that stays down while it is `pressed`."""
    return button(text, action, value, aria_pressed="true" if pressed else "false", **attributes)


def step_slider(position: int, last: int) -> str:
    """Write a slider from 0 to `last`, which sends the action "go"."""
    return tag("input", type="range", max=last, value=position, data_action="go", aria_label="Step")


def counter(done: int, total: int) -> str:
    """Write how far the reader has got, such as "3 / 12"."""
    return tag("span", f"{done} / {total}", class_="adv-count")
