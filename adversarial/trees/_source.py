"""Turning what a person typed or saved into plain text, and naming a place in that text."""

import json
import re
from functools import cached_property
from typing import NamedTuple

from adversarial.game import GameError
from adversarial.trees.nodes import MOST_BYTES

ENCODINGS = ("utf-", "windows-1252")  # How the names of those that need no `encoding` begin.
MOST_DOUBTS = 3  # More warnings than this would not be read.
ENCODING_ADVICE = "Save it as UTF-8, or name its encoding, as in --encoding cp1251."

# Word processors and slides put the characters on the right in place of the one on the left.
LOOKALIKES = {
    "'": "‘’‚‛′",
    '"': "“”„‟″«»",
    "-": "‐‑‒–—―−﹣",
    "<": "⟨〈",
    ">": "⟩〉",
    " ": "•◦▪\uf0b7\uf0a7\u00a0\u2002\u2003\u2007\u2009\u202f\u3000",  # Bullets and odd spaces.
    "\n": "\r\v\f\x85\u2028\u2029",
    "": "\0\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060",  # These cannot be seen.
}

# East Asian keyboards type a wide copy of each ASCII character, such as ［ for [.
TO_FULL_WIDTH = ord("！") - ord("!")


def _plain_characters() -> dict[int, str]:
    """Make the table for `str.translate` that replaces each odd character by its plain one."""
    table = {}
    for plain, lookalikes in LOOKALIKES.items():
        for lookalike in lookalikes:
            table[ord(lookalike)] = plain
    for code in range(ord("!"), ord("~") + 1):
        table[code + TO_FULL_WIDTH] = chr(code)
    return table


PLAIN_CHARACTERS = _plain_characters()


# This starts a comment. What a spreadsheet shows for a broken cell, such as #N/A, does not.
HASH = r"\#(?! N/A | DIV/0! | REF! | VALUE! | NUM! | NAME\? )"
# A comment or a Markdown fence. Text in quotation marks is matched too, so that it is passed over.
COMMENT = re.compile(
    rf"""
      (?<!\\) " (?: [^"\\\n] | \\. )* " | (?<![\w\\]) ' (?: [^'\\\n] | \\. )* '
    | (?P<comment> (?: {HASH} | // | ``` ) [^\n]* | /\* (?s: .*? ) (?: \*/ | \Z ) )
    """,
    re.VERBOSE,
)


class Line(NamedTuple):
    """One line of the text, or a piece of one."""

    at: int
    text: str

    def stripped(self) -> "Line":
        """Return this piece without the spaces at its ends."""
        spaces = len(self.text) - len(self.text.lstrip())
        return Line(self.at + spaces, self.text.strip())


class Source:
    """The text of a tree, in plain characters. A place in it is an index into `text`."""

    def __init__(self, text: str | bytes, encoding: str | None = None) -> None:
        if not isinstance(text, str | bytes):
            raise TypeError(f"parse takes text, not {text!r:.60}. For lists, use TreeGame(...).")
        if len(text) > MOST_BYTES:
            raise GameError("The text is over 1 MB, which is the limit.")
        if not text:
            text = ""  # An empty file has no encoding.
        elif isinstance(text, bytes):
            text = _decode(text) if encoding is None else _decode_as(text, encoding)
        self.text = text.replace("\r\n", "\n").translate(PLAIN_CHARACTERS)
        self.doubts: list[str] = []

    def lines(self) -> list[Line]:
        """Return the lines without their comments. A line with only separators counts as empty."""
        text = COMMENT.sub(_blank_if_comment, self.text)
        lines = [Line(line.start(), line.group().rstrip()) for line in re.finditer(r".+", text)]
        return [line for line in lines if line.text.strip(" \t,;")]

    def comments(self) -> list[Line]:
        found = COMMENT.finditer(self.text)
        return [Line(each.start(), each.group()) for each in found if each["comment"]]

    @cached_property
    def has_tight_commas(self) -> bool:
        """Whether some comma with no space after it cannot be part of a number, as in `b,c`."""
        return self._has_outside_comments(r"[^\W\d],[^\s,]|,[^\W\d]|\d,-?\d{1,2},-?\d")

    @cached_property
    def has_decimal_points(self) -> bool:
        return self._has_outside_comments(r"\d\.(?!\d{3}\b)\d")  # 1.500 could be a whole number.

    def _has_outside_comments(self, pattern: str) -> bool:
        return any(re.search(pattern, line.text) for line in self.lines())

    def erase(self, lines: list[Line]) -> None:
        """Put spaces in place of some lines, so that everything else keeps its place."""
        for at, text in lines:
            self.text = self.text[:at] + " " * len(text) + self.text[at + len(text) :]

    def error(self, at: int, cause: str) -> GameError:
        """Make the error for a fault at the index `at`. Lines and columns are counted from 1."""
        line = self.text.count("\n", 0, at) + 1
        column = at - self.text.rfind("\n", 0, at)
        return GameError(f"Line {line}, column {column}: {cause}")

    def doubt(self, at: int, cause: str) -> None:
        """Note that the text at `at` is read as it stands, but may mean something else."""
        if len(self.doubts) < MOST_DOUBTS:
            self.doubts.append(str(self.error(at, cause)))


def _blank_if_comment(found: re.Match[str]) -> str:
    return re.sub(".", " ", found.group()) if found["comment"] else found.group()


def _decode(saved: bytes) -> str:
    """Turn the bytes of a file in one of the usual encodings into text."""
    from bs4 import UnicodeDammit  # Text that is already a string does not need it.

    decoded = UnicodeDammit(saved, user_encodings=[json.detect_encoding(saved), "windows-1252"])
    is_lossy = decoded.contains_replacement_characters
    is_usual = str(decoded.original_encoding).startswith(ENCODINGS)
    if decoded.unicode_markup != "" and (is_lossy or not is_usual):
        raise GameError(f"The text is not in UTF-8, UTF-16 or Windows-1252. {ENCODING_ADVICE}")
    return str(decoded.unicode_markup)


def _decode_as(saved: bytes, encoding: str) -> str:
    """Turn the bytes of a file into text, by the encoding that the user named."""
    try:
        return saved.decode(encoding)
    except LookupError:
        raise GameError(f"There is no encoding {encoding!r}. Try cp1251, gbk or sjis.") from None
    except UnicodeError as fault:
        raise GameError(f"The text is not in {encoding}: {fault}.") from None
