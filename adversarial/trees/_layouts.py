"""Telling apart the forms of text in which lines matter: outlines, lists of edges and tables."""

import re
from itertools import takewhile

from adversarial.trees._edges import is_edge_list, read_edges
from adversarial.trees._movers import is_only_a_mover, mover_named
from adversarial.trees._outlines import Entry, entries_of, is_outline, read_outline
from adversarial.trees._parts import Part, parts_of
from adversarial.trees._source import Line, Source
from adversarial.trees._statements import WHO_STARTS, Title, read_title
from adversarial.trees._tables import is_header, is_row_under, read_table
from adversarial.trees._titles import RULE, is_heading, title_in_front, title_lines
from adversarial.trees._tokens import as_number_token


def title_and_parts(source: Source, has_branching: bool) -> tuple[Title, list[Part]]:
    """Take the title out of the text. Return what it says, and the outermost parts of the rest."""
    lines = source.lines()
    above, below = title_lines(lines)
    header = next((line for line in lines[: len(above) + 1] if is_header(line)), None)
    if header:
        start = lines.index(header)
        caption = list(takewhile(lambda line: not is_row_under(header, line), below))
        rows = lines[start : len(lines) - len(caption)]
        return _take_title(source, lines[:start] + caption), read_table(source, rows)

    lines = lines[: len(lines) - len(below)]
    is_row = has_branching and all(_is_numbers(line) for line in lines[len(above) :])
    if not is_row:
        # The last lines of what looks like a title may be the first nodes of an outline.
        entries = entries_of(lines)
        for index, entry in enumerate(entries[: len(above) + 1]):
            is_prose = index < len(above)
            if is_outline(entries[index:]) and _is_root(source, entries[index:], is_prose):
                title = [line for line in above if line.at + len(line.text) < entry.line.at]
                return _take_title(source, title + below), [read_outline(source, entries[index:])]

    lines = lines[len(above) :]
    if is_edge_list(lines):
        return _take_title(source, above + below), read_edges(source, lines)
    in_front = title_in_front(lines[0]) if lines else []
    title_says = _take_title(source, above + in_front + below)
    return title_says, parts_of(source)


def _take_title(source: Source, lines: list[Line]) -> Title:
    source.erase(lines)
    return read_title(source, lines)


def _is_numbers(line: Line) -> bool:
    words = line.text.replace(",", " ").replace(";", " ").split()
    return all(as_number_token(word) for word in words)


def _is_root(source: Source, entries: list[Entry], is_prose: bool) -> bool:
    """Tell whether the first line of an outline is its root, and not a title above the root.

    It matters most if the line has one child. A root would pass the turn on, and a title would not.
    """
    first, second, *others = entries
    has_second_root = any(entry.depth() <= first.depth() for entry in others)
    if is_prose and (has_second_root or _refer_to_each_other(entries[1:])):
        return False
    if any(entry.depth() <= second.depth() for entry in others):
        return True
    text = first.line.text.strip(" :")
    is_sentence = WHO_STARTS.search(text.lower()) and len(text.split()) > 2
    if is_prose and (is_heading(text) or is_sentence or RULE.fullmatch(text)):
        return False
    if not others:
        return not is_prose or not re.search(r"^\(|\[|(?<!\w)\d+[\s,;]+-?\d", second.line.text)
    is_marked = mover_named(text) and len(text.split()) <= 2 and ":" not in text
    if mover_named(second.line.text) and not is_marked:
        return not is_prose or mover_named(text) not in ("", mover_named(second.line.text))
    is_a_node = len(text) == 1 or text.lower() in ("root", "start") or is_marked
    if is_a_node or (mover_named(text) and not is_prose) or _stem(text) == _stem(second.line.text):
        return True
    cause = f"{text[:40]!r} could be a title, or a node with one move. Mark who moves below it."
    raise source.error(first.line.at, cause)


def _refer_to_each_other(entries: list[Entry]) -> bool:
    """Tell whether some lines are edges or definitions, which have only been indented together."""
    if len({entry.depth() for entry in entries}) > 1:
        return False
    lines = [re.findall(r"[^\W\d]\w*", entry.line.text) for entry in entries]
    names = [[word for word in words if not is_only_a_mover(word)] for words in lines]
    defined = {words[0] for words in names if words}
    return any(word in defined for words in names for word in words[1:])


def _stem(text: str) -> str:
    """Return the letters that a name starts with, such as the n of n12."""
    return re.split(r"[\W\d_]", text.lower(), maxsplit=1)[0]
