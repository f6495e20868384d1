"""The source of a recorded search, coloured, with one line lit."""

import inspect
from collections.abc import Iterable
from html import escape
from types import CodeType

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from adversarial.plumbing.html import tag
from adversarial.plumbing.text import number
from adversarial.tracing.trace import Line


class Source:
    """Every function that the search ran a line of, in the order that they are written."""

    def __init__(self, codes: Iterable[CodeType]) -> None:
        self._rows: dict[tuple[str, int], str] = {}
        for code in sorted(set(codes), key=lambda code: (code.co_filename, code.co_firstlineno)):
            try:
                lines, first = inspect.getsourcelines(code)
            except OSError:
                continue
            lexer, formatter = (
                PythonLexer(stripnl=False),
                HtmlFormatter(nowrap=True, noclasses=True),
            )
            rows = highlight("".join(lines), lexer, formatter).splitlines()
            for offset, row in enumerate(rows):
                self._rows.setdefault((code.co_filename, first + offset), row)

    def html(self, line: Line | None) -> str:
        lit = line and (line.code.co_filename, line.number)
        rows = "".join(
            tag(
                "div",
                tag("b", "▶" if key == lit else str(key[1])) + row,
                class_="adv-line",
                data_follow="" if key == lit else None,
            )
            for key, row in self._rows.items()
        )
        variables = "".join(
            tag(
                "span",
                escape(f"{name} = {value if isinstance(value, str | bool) else number(value)}"),
            )
            for name, value in (line.variables.items() if line else ())
            if name != "_"
        )
        rows = rows or tag(
            "div", "The source of this function is not available.", class_="adv-line"
        )
        parts = tag("div", rows, class_="adv-scroll") + tag(
            "div", variables, class_="adv-variables"
        )
        return tag("div", parts, class_="adv-code adv-paper")
