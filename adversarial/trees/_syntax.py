"""From text to nested brackets of numbers and names, each with its place."""

import ast
import json
import re
import unicodedata
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf, isfinite
from typing import Any

from adversarial.game import GameError
from adversarial.trees.nodes import DEEPEST, MOST_BYTES, MOST_NODES

MOST_BRACKETS = 3 * DEEPEST + 10  # A level may take three, as in Max({"a": ...}).
CLOSERS = {"[": "]", "(": ")", "{": "}", "<": ">"}
CHANCES = ("chance", "exp", "expect", "avg", "average")
MOVERS = ("max", "min", *CHANCES)

LOOKALIKES = {
    "'": "‘’‚‛′",
    '"': "“”„‟″«»",
    "-": "‐‑‒–—―−﹣",
    "<": "⟨〈",
    ">": "⟩〉",
    " ": "•◦▪\uf0b7",
}
LOOKALIKES |= {
    "\n": "\r\v\f\x85\u2028\u2029",
    "": "\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060",
}
PLAIN = {ord(odd): plain for plain, odds in LOOKALIKES.items() for odd in odds}
PLAIN |= {0xFF01 + index: chr(0x21 + index) for index in range(94)}  # The full-width forms.

TOKEN = re.compile(
    r"""(?P<skip>\n|(?:\#|//|```)[^\n]*|/\*.*?\*/|(?:const|let|var)\s+(?=\w+\s*=)
        |^[^\S\n]*(?:[-*]|\d+[.)])[^\S\n]+(?=[^\W\d]\w*[^\S\n]*(?:[:=→]|->))|[^\S\n]+)
    |(?P<key>:=|[:=→]|->)
    |(?P<number>(?P<sign>[-+][^\S\n]*)?(?:
        (?P<digits>(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)(?:/(?P<under>\d+)|(?P<percent>%))?
        |(?P<glyph>[¼-¾⅐-⅞])
        |float\(['"](?P<inner>[-+]?)(?P<called>inf(?:inity)?|nan)['"]\)
        |(?:(?:math|np|numpy)\.)?(?P<word>inf(?:inity)?|∞|nan)
    )(?![\w.+-]))
    |(?P<name>[^\W\d]\w*'*)
    |(?P<quoted>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')
    |(?P<open>[\[({<])|(?P<close>[\])}>])|(?P<comma>[,;])""",
    re.X | re.I | re.S | re.M,
)


@dataclass(slots=True, eq=False)
class Part:
    kind: str  # "number", "name", "quoted", or an opening bracket. The whole text's is "".
    at: int
    value: Any = None  # For a bracket, the name that stands right before it, if any.
    items: list["Part"] = field(default_factory=list)
    key: "Part | None" = None
    comma: str = ""  # What came before it.
    new_line: bool = False


class Source:
    def __init__(self, text: str | bytes) -> None:
        if not isinstance(text, str | bytes):
            raise TypeError(f"parse takes text, not {text!r:.60}. For lists, use TreeGame(...).")
        if len(text) > MOST_BYTES:
            raise GameError("The text is over 1 MB, which is the limit.")
        self.text = _decoded(text).replace("\r\n", "\n").translate(PLAIN)

    def error(self, at: int, cause: str) -> GameError:
        line, column = self.text.count("\n", 0, at) + 1, at - self.text.rfind("\n", 0, at)
        return GameError(f"Line {line}, column {column}: {cause}")

    def parts(self) -> Part:
        stack, at, previous = [Part("", 0)], 0, "open"
        key: Part | None = None
        comma, new_line, touching = "", False, False
        while at < len(self.text):
            if not (token := TOKEN.match(self.text, at)):
                raise self._unreadable(at)
            kind, text, items = str(token.lastgroup), token[0], stack[-1].items
            if kind == "skip":
                at, new_line, touching = token.end(), new_line or "\n" in text, False
                continue
            if key and kind in ("close", "comma", "key"):
                raise self.error(key.at, f"{key.value!r} is an empty node. Give it a value.")
            if kind == "comma":
                if previous in ("open", "comma"):
                    raise self.error(at, f"there is an empty node before this {text!r}.")
                comma = text
            elif kind == "key":
                if previous not in ("name", "quoted", "number") or items[-1].key:
                    raise self.error(at, f"this {text!r} needs a name of its own before it.")
                key = items.pop()
                comma, new_line = key.comma, key.new_line
            elif kind == "close":
                self._close(stack, text, at)
                comma, new_line = "", False
            else:
                part = Part(text if kind == "open" else kind, at, None, [], key, comma, new_line)
                if kind == "number":
                    part.value = self._number(
                        token,
                        follows=previous in ("number", "close")
                        or (new_line and not comma and previous == "key"),
                    )
                elif kind != "open":
                    part.value = text if kind == "name" else _unquoted(text)
                elif previous == "name" and (touching or _heads_a_call(stack[-1])):
                    part = items.pop()
                    part.kind = text
                items.append(part)
                stack += [part] * (kind == "open")
                if len(stack) > MOST_BRACKETS:
                    raise self.error(at, f"the tree is over {DEEPEST} levels deep, the limit.")
                if len(items) > MOST_NODES:
                    raise self.error(at, f"the tree has over {MOST_NODES:,} nodes, the limit.")
                key, comma, new_line = None, "", False
            at, previous, touching = token.end(), kind, True
        if len(stack) > 1:
            raise self.error(
                stack[-1].at, f"unbalanced brackets: {stack[-1].kind!r} is never closed."
            )
        if key:
            raise self.error(key.at, f"{key.value!r} is an empty node. Give it a value.")
        return stack[0]

    def _close(self, stack: list[Part], bracket: str, at: int) -> None:
        if len(stack) == 1:
            raise self.error(at, f"unbalanced brackets: this {bracket!r} closes nothing.")
        if (due := CLOSERS[stack.pop().kind]) != bracket:
            raise self.error(at, f"unbalanced brackets: {due!r} was due here, and not {bracket!r}.")

    def _number(self, token: re.Match[str], follows: bool) -> float:
        at, sign, digits = token.start(), token["sign"] or "", token["digits"]
        if follows and len(sign) > 1:
            raise self.error(at, "this could be a dash or a sign. Put a sign right by its number.")
        if (token["word"] or token["called"] or "").lower() == "nan":
            raise self.error(at, "a leaf cannot be NaN, since it cannot be compared.")
        if follows and token["under"] and self.text[at - 2 : at - 1].isdigit():
            raise self.error(at, "this could be one number or two. Use a decimal, or a comma.")
        value: float = unicodedata.numeric(token["glyph"]) if token["glyph"] else inf
        if digits:
            if re.fullmatch(r"\d,0\d\d", self.text[max(0, at - 2) : at] + digits):
                raise self.error(at, "commas separate nodes, so write 1000 and not 1,000.")
            under = float(token["under"] or (100 if token["percent"] else 1))
            if len(token[0]) > 400 or not isfinite(float(digits)) or not under:
                raise self.error(at, "this number is too large. For infinity, write inf.")
            value = int(digits) if digits.isdecimal() else float(digits)
            value = value if under == 1 else value / under
        return -value if sign.startswith("-") != (token["inner"] == "-") else value

    def _unreadable(self, at: int) -> GameError:
        if self.text[at] in "'\"":
            return self.error(at, "this quotation mark is never closed.")
        word = re.split(r"[\s,;\[\]()]", self.text[at : at + 20])[0]
        return self.error(at, f"{word!r} is not a number or a name. Put an odd name in quotes.")


def _heads_a_call(within: Part) -> bool:
    """As in `min [3, 5]`, and not as in `(min (max 3 5) 2)`, where it labels the outer bracket."""
    opens = within.kind == "(" and within.value is None and len(within.items) == 1
    return within.items[-1].value.lower() in MOVERS and not opens


def _decoded(text: str | bytes) -> str:
    if isinstance(text, str):
        return text
    try:
        return text.decode(json.detect_encoding(text))  # UTF-8, 16 or 32, with or without a mark.
    except UnicodeDecodeError:
        return text.decode("cp1252", "replace")  # What Windows calls ANSI.


def _unquoted(text: str) -> str:
    if "\\" in text:
        with suppress(ValueError):
            return str(json.loads(text))
        with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(text))
    return text[1:-1]
