"""Writing values, players and nodes in a report, as the rest of the course writes them."""

import reprlib
from typing import Any

from adversarial.game import name_of
from adversarial.plumbing.text import brief, count, number
from adversarial.tracing.explain import place

__all__ = ["brief", "count", "name_of", "number", "place", "show"]

MOST_ITEMS = 12
MOST_CHARACTERS = 80


def show(thing: Any) -> str:
    """Write anything as code in a report. What is too long to read is cut short."""
    writer = reprlib.Repr()
    writer.maxlist = writer.maxtuple = writer.maxdict = MOST_ITEMS
    writer.maxother = writer.maxstring = MOST_CHARACTERS
    return f"`{writer.repr(thing)}`"
