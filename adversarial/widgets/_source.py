"""The source of a recorded search, coloured, with one line lit."""

import inspect
from collections.abc import Iterable
from html import escape
from types import CodeType
from typing import NamedTuple

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from adversarial.plumbing.html import tag
from adversarial.plumbing.text import number
from adversarial.tracing.trace import Line


class Place(NamedTuple):
    """Where a line of code is written."""

    filename: str
    number: int


class Source:
    """Every function that the search ran a line of, in the order that they are written."""

    def __init__(self, codes: Iterable[CodeType]) -> None:
        self._rows: dict[Place, str] = {}  # Each line, as coloured HTML.
        for code in sorted(set(codes), key=lambda code: (code.co_filename, code.co_firstlineno)):
            for place, row in _coloured_rows(code).items():
                # The lines of an inner function are already there, as part of the outer one.
                self._rows.setdefault(place, row)

    def html(self, line: Line | None) -> str:
        """Write the source with `line` lit, and below it the variables at that line."""
        listing = tag("div", self._listing(line), class_="adv-scroll")
        variables = tag("div", _variables(line) if line else "", class_="adv-variables")
        return tag("div", listing + variables, class_="adv-code adv-paper")

    def _listing(self, line: Line | None) -> str:
        if not self._rows:
            return tag("div", "The source of this function is not available.", class_="adv-line")
        lit = Place(line.code.co_filename, line.number) if line else None
        rows = []
        for place, row in self._rows.items():
            if place == lit:  # panel.js scrolls to the element that has `data-follow`.
                rows.append(tag("div", tag("b", "▶") + row, class_="adv-line", data_follow=""))
            else:
                rows.append(tag("div", tag("b", str(place.number)) + row, class_="adv-line"))
        return "".join(rows)


def _coloured_rows(code: CodeType) -> dict[Place, str]:
    """Colour each line of a function. A function that was made with `exec` has no lines."""
    try:
        lines, first_number = inspect.getsourcelines(code)
    except OSError:
        return {}
    lexer = PythonLexer(stripnl=False)
    formatter = HtmlFormatter(nowrap=True, noclasses=True)
    rows = highlight("".join(lines), lexer, formatter).splitlines()
    return {
        Place(code.co_filename, line_number): row
        for line_number, row in enumerate(rows, first_number)
    }


def _variables(line: Line) -> str:
    parts = []
    for name, value in line.variables.items():
        if name != "_":
            text = value if isinstance(value, str | bool) else number(value)
            parts.append(tag("span", escape(f"{name} = {text}")))
    return "".join(parts)
