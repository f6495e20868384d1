"""Refusing a list of numbers whose commas and spaces could be read in two ways.

In many countries 2,5 is two and a half, and 1,500 or 1 500 is one number. In other places a
semicolon or a line break ends a row. Such a list is safe only if it has one kind of separator.
"""

import re
from itertools import pairwise

from adversarial.trees._movers import is_only_a_mover
from adversarial.trees._parts import Part, word_of
from adversarial.trees._source import Source
from adversarial.trees._tokens import NUMBER

TIGHT_COMMA = "tight comma"  # It has a digit on each side.
SPACED_COMMA = "spaced comma"
SEMICOLON = "semicolon"
SPACE = "space"
LINE_BREAK = "line break"
OTHER = "other"  # Any other comma. It cannot be part of a number, and it looks like a tight one.

ADVICE = "Put a space after every comma, and write numbers as 2.5 or 1500."

# 2,5 or 1,500,000, with no further numbers joined to it.
COULD_BE_ONE_NUMBER = re.compile(r"(?<![\d.])(?<!\d,)(\d+,\d+|\d{1,3}(,\d{3})+(\.\d+)?)(?![,.]?\d)")


def require_one_separator(source: Source, part: Part, rows_allowed: bool = False) -> None:
    """Raise an error if the items of `part` have a second reading.

    If `rows_allowed`, it does not matter whether the numbers were meant to stand in rows.
    """
    pairs = list(pairwise(part.items))
    if pairs and is_only_a_mover(word_of(part.items[0])):
        del pairs[0]  # In ['min', 3,5] there is surely a choice.
    everywhere = {_separator(source, left, right) for left, right in pairs}
    if len(everywhere) < 2:
        return
    among_numbers = set()
    for left, right in pairs:
        if left.kind != NUMBER or right.kind != NUMBER or right.key:
            continue
        separator = _separator(source, left, right)
        among_numbers.add(separator)
        if separator == TIGHT_COMMA and everywhere & {SPACED_COMMA, SEMICOLON, SPACE}:
            _refuse_if_one_number(source, left)

    if rows_allowed or len(among_numbers) < 2:
        return
    on_one_line = among_numbers - {LINE_BREAK}
    has_two_kinds = len(on_one_line) > 1 and on_one_line & {SEMICOLON, SPACE}
    if has_two_kinds or (LINE_BREAK in among_numbers and _has_equal_lines(part)):
        cause = "mixed separators. Use one kind, brackets for rows, and 2.5 for decimals."
        raise source.error(part.at, cause)


def refuse_lone_pairs(source: Source, parts: list[Part]) -> None:
    """Refuse a line of an outline such as `b = 2,5`."""
    for pair in _lone_pairs(source, parts):
        _refuse_if_one_number(source, pair.items[0])


def doubt_lone_pairs(source: Source, parts: list[Part]) -> None:
    """Warn of the first definition such as `b = 2,5`."""
    for pair in _lone_pairs(source, parts)[:1]:
        number = _as_one_number(source, pair.items[0])
        source.doubt(pair.at, f"{number:.20} is read as two leaves, and not one number. {ADVICE}")


def _lone_pairs(source: Source, parts: list[Part]) -> list[Part]:
    pairs = [part for part in parts if len(part.items) == 2 and part.holds_only_numbers()]
    return [pair for pair in pairs if _as_one_number(source, pair.items[0])]


def _refuse_if_one_number(source: Source, first: Part) -> None:
    number = _as_one_number(source, first)
    if number:
        cause = f"the commas have two readings, since {number:.20} could be one number."
        raise source.error(first.at, f"mixed separators: {cause} {ADVICE}")


def _as_one_number(source: Source, first: Part) -> str:
    """Return the number with a comma in it that could start at `first`, or else "".

    The rest of the text may rule that out. Whoever writes 14,5,2 or 2.5 has no decimal commas.
    """
    start = first.at + 1 if source.text[first.at] in "+-" else first.at
    found = COULD_BE_ONE_NUMBER.match(source.text, start)
    if not found or source.has_tight_commas:
        return ""
    could_be_thousands = re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", found.group())
    return found.group() if could_be_thousands or not source.has_decimal_points else ""


def _separator(source: Source, left: Part, right: Part) -> str:
    """Say what stands between two neighbours."""
    start = (right.key or right).at
    if right.comma == ";":
        return SEMICOLON
    if not right.comma:
        if right.on_new_line:
            return LINE_BREAK
        return SPACE if left.kind == right.kind == NUMBER else OTHER
    if right.on_new_line:
        return OTHER
    if source.text[start - 1].isspace():
        return SPACED_COMMA
    if source.text[start].isdigit() and source.text[start - 2].isdigit():
        return TIGHT_COMMA
    return OTHER


def _has_equal_lines(part: Part) -> bool:
    """Tell whether each line has equally many items, as a matrix does and wrapped text does not."""
    lengths = [1]
    for item in part.items[1:]:
        if item.on_new_line:
            lengths.append(0)
        lengths[-1] += 1
    return len(set(lengths)) == 1
