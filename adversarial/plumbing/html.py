"""Writing HTML in which other people's text stays text."""

import re
from html import escape
from typing import Any


def markup(text: str) -> str:
    """Turn text into HTML. Words in `backticks` become code, and the rest is escaped."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))


def tag(name: str, content: str = "", **attributes: Any) -> str:
    """Write one element. `content` must be HTML already, and the attributes are escaped here.

    An attribute whose value is None is left out. Write `class_` for `class`, and `aria_label`
    for `aria-label`.
    """
    opening = name
    for key, value in attributes.items():
        if value is not None:
            attribute = key.rstrip("_").replace("_", "-")
            opening += f' {attribute}="{escape(str(value))}"'
    if name == "input":
        return f"<{opening}>"
    return f"<{opening}>{content}</{name}>"
