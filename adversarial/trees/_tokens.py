"""Cutting the text of a tree into tokens: numbers, names and punctuation."""

import ast
import json
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from math import inf, isfinite

from adversarial.trees._movers import SHAPES
from adversarial.trees._source import ENCODING_ADVICE, HASH, Source

# The kinds of token. Each is also the name of a group in the pattern below.
SKIP = "skip"
COLON = "colon"  # Or an equals sign or an arrow. It gives a name to what follows it.
NUMBER = "number"
NAME = "name"
QUOTED = "quoted"  # A name in quotation marks.
OPEN = "open"
CLOSE = "close"
COMMA = "comma"  # Or a semicolon.

Token = re.Match[str]

LONGEST_NUMBER = 400  # In characters.
LONGEST_QUOTE = 20  # The most characters that an error message repeats from the text.

# In these patterns, [^\S\n] is any space but a line break, and [^\W\d] is a letter or underscore.
_SKIP = rf"""
      \n
    | (?: {HASH} | // | ``` ) [^\n]*                  # A comment, or a Markdown fence.
    | /\* .*? \*/                                     # A comment as in C.
    | (?: const | let | var ) \s+ (?= \w+ \s* = )     # The start of a JavaScript variable.
    | (?: new [ ] )? (?: int | long | float | double )  # The type of an array in Java.
      (?: \[\] )+
    | ^ [^\S\n]* (?: [-*] | \d+[.)] ) [^\S\n]+        # A list's dash or number ...
      (?= [^\W\d]\w* [^\S\n]* (?: [:=→] | -> ) )      # ... if a definition follows it.
    | [^\S\n]+
"""
_NUMBER = r"""
    (?P<sign> [-+] [^\S\n]* )?
    (?:
          (?P<digits> (?: \d+ (?: \.\d* )? | \.\d+ ) (?: e[-+]?\d+ )? )     # 3, 2.5 or 1e3
          (?: / (?P<denominator> \d+ ) | (?P<percent> % ) )?                # 1/3 or 90%
        | (?P<fraction> [¼-¾⅐-⅞] )
        | float\( ['"] (?P<inner_sign> [-+]? ) (?P<inner_word> inf(?:inity)? | nan ) ['"] \)
        | (?: (?: math | np | numpy ) \. )? (?P<word> inf(?:inity)? | ∞ | nan )
    )
    (?! [\w.+-] )                                     # So 3-5 and 3x are not numbers.
"""
_PATTERNS = {  # The first that matches is taken.
    SKIP: _SKIP,
    COLON: r":= | [:=→] | ->",
    NUMBER: _NUMBER,
    NAME: rf"[^\W\d] \w* '* | [{SHAPES}]",
    QUOTED: r""" " (?: [^"\\\n] | \\. )* " | ' (?: [^'\\\n] | \\. )* ' """,
    OPEN: r"[\[({<]",
    CLOSE: r"[\])}>]",
    COMMA: r"[,;]",
}
TOKEN = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()),
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.MULTILINE,
)


class BadNumber(ValueError):
    """A number that cannot be used. The message is the cause, and the caller adds the place."""


def tokens(source: Source, at: int, end: int) -> Iterator[tuple[str, Token]]:
    """Give each token from `at` to `end`, with its kind. Spaces and comments are of kind `SKIP`."""
    while at < end:
        token = TOKEN.match(source.text, at, end)
        if token is None:
            raise source.error(at, _why_unreadable(source.text[at : at + LONGEST_QUOTE]))
        yield str(token.lastgroup), token
        at = token.end()


def _why_unreadable(text: str) -> str:
    """Explain why no token starts at the beginning of `text`."""
    if text.startswith(("'", '"')):
        return "this quotation mark is never closed."
    word, *_ = re.split(r"[\s,;\[\]()]", text)
    if not word.isprintable():
        return f"{word!r} is not text. Is this a file in another encoding? {ENCODING_ADVICE}"
    return f"{word!r} is not a number or a name. Put an odd name in quotes."


def as_number_token(name: str) -> Token | None:
    """Return the token of the number that a name spells, as "3" does. Otherwise return None."""
    token = TOKEN.fullmatch(name.strip())
    if token and token[NUMBER]:
        return token
    return None


def number_in(token: Token, after_a_value: bool = False) -> float:
    """Return the value of a number's token, or raise `BadNumber`.

    `after_a_value` says that no comma separates it from the value, or the line, before it.
    """
    _refuse_if_unclear(token, after_a_value)
    if token["digits"]:
        value = _from_digits(token)
    elif token["fraction"]:
        value = unicodedata.numeric(token["fraction"])
    else:
        value = inf

    for sign in (token["sign"], token["inner_sign"]):  # -float("-inf") has both.
        if sign and sign.startswith("-"):
            value = -value
    return value


def _refuse_if_unclear(token: Token, after_a_value: bool) -> None:
    """Raise `BadNumber` for NaN, and for a number that could be read in two ways."""
    start = token.start()
    before = token.string[max(0, start - 2) : start]  # The two characters in front of it.

    sign_stands_apart = token["sign"] is not None and len(token["sign"]) > 1
    if after_a_value and sign_stands_apart:  # As in [3 - 5].
        raise BadNumber("this could be a dash or a sign. Put a sign right by its number.")

    word = token["word"] or token["inner_word"]
    if word and word.lower() == "nan":
        raise BadNumber("a leaf cannot be NaN, since it cannot be compared.")

    if after_a_value and token["denominator"] and before[:1].isdigit():  # As in [1 1/2].
        raise BadNumber("this could be one number or two. Use a decimal, or a comma.")

    if token["digits"] and re.match(r"\d[, ]0\d\d(?!\d)", before + token["digits"]):
        raise BadNumber("commas and spaces separate nodes, so write 1000 and not 1,000 or 1 000.")


def _from_digits(token: Token) -> float:
    """Return the size of a number such as 3, 2.5, 1/3 or 90%. A whole number stays an int."""
    digits = token["digits"]
    if token["denominator"]:
        divisor = float(token["denominator"])
    elif token["percent"]:
        divisor = 100.0
    else:
        divisor = 1.0
    if len(token.group()) > LONGEST_NUMBER or not isfinite(float(digits)) or divisor == 0:
        raise BadNumber("this number is too large. For infinity, write inf.")

    value = int(digits) if digits.isdecimal() else float(digits)
    if divisor == 1:
        return value
    return value / divisor


def unquoted(text: str) -> str:
    """Remove the quotation marks from a name, and undo any escapes of JSON or Python in it."""
    if "\\" in text:
        with suppress(ValueError):
            return str(json.loads(text))
        with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(text))
    return text[1:-1]
