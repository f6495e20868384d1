"""A tree that is written as an outline: one node on each line, indented under its parent.

MAX                 A
  MIN               ├── B (MIN): 3, 5
    - 3             └── C
    - 5                 └── D = 2
"""

import re
from dataclasses import dataclass, field

from adversarial.trees._labels import Label, read_label
from adversarial.trees._movers import mover_named
from adversarial.trees._parts import GROUP, Part
from adversarial.trees._source import Line, Source
from adversarial.trees._tokens import NUMBER, as_number_token

_BULLET = r"""
      [├└┣┗╰] [─━┬-]* >?                                    # ├── as the command `tree` prints it.
    | [|`+\\] (?: -+ >? (?=\s) | -- | _+ )                  # |-- is the same in ASCII.
    | (?: [-*+·■□●►▶➢➤✓o§→] | -+> ) (?= \s+\S )             # Word's o and § are bullets too.
    | (?: \d+ | [a-z] | [ivx]+ | \d+(?:\.\d+)+ ) [.)] (?= \s+\S )
"""
# A spreadsheet indents with empty cells, and so with commas, semicolons or tabs.
START = re.compile(
    rf"(?P<indent> [\s,;│┃|]*? ) (?: (?P<bullet> {_BULLET} ) \s* | (?= [^\s,;│┃|] ) )", re.VERBOSE
)
NOT_A_NODE = re.compile(
    r"""
      [{}]                                                  # A record.
    | (?: [:=→] | -> ) [ ]* [\[(]? [^\W\d]\w* [ ]* [,\]]     # A definition, as in a: b, c.
    | [^\W\d] [ ]* (?: -> | → ) [ ]* [^\W\d]                # An edge.
    """,
    re.VERBOSE,
)
TAB_WIDTHS = (2, 8)  # An outline must mean the same with narrow tabs and with wide ones.


@dataclass(eq=False)
class Entry:
    """One line of an outline."""

    indent: str
    bullet: str
    line: Line  # What follows the bullet.
    below: list["Entry"] = field(default_factory=list)

    def depth(self, tab_width: int = TAB_WIDTHS[-1]) -> tuple[int, bool]:
        """Say how far the line is indented. A bullet counts for a little more than none."""
        return len(self.indent.expandtabs(tab_width)), bool(self.bullet)


def entries_of(lines: list[Line]) -> list[Entry]:
    """Split each line at the end of its indent. A line that only joins others is left out."""
    entries = []
    for line in lines:
        start = START.match(line.text)
        if start:
            rest = Line(line.at + start.end(), line.text[start.end() :])
            entries.append(Entry(start["indent"], start["bullet"] or "", rest))
    return entries


def is_outline(entries: list[Entry]) -> bool:
    """Tell whether the first line is a node, whose children are on the lines under it."""
    if len(entries) < 2 or entries[1].depth() <= entries[0].depth():
        return False
    for entry in entries:
        text = entry.line.text
        if NOT_A_NODE.search(text) or any(text.count(a) != text.count(b) for a, b in ("()", "[]")):
            return False
    root = entries[0].line.text.rstrip(" \t,;")
    if re.search(r"\d[\s,;]+-?\d|^[\[(]+\W*\d", root):
        return False  # It has children of its own, or is one of a row of numbers.
    if root.endswith((":", "=")):  # It could be a definition that goes on in the next line.
        return all(entry.depth() > entries[0].depth() for entry in entries[1:])
    if re.search(r"[:=]", root) and not root.endswith("?") and not mover_named(root):
        return len({entry.depth() for entry in entries}) > 2 and root[-1].isdigit()
    is_number = as_number_token(root) is not None
    return not is_number or len({entry.depth() for entry in entries}) > 2 or bool(entries[1].bullet)


def read_outline(source: Source, entries: list[Entry]) -> Part:
    """Return the root of an outline."""
    labels = {entry: read_label(source, entry.line) for entry in entries}
    _refuse_dashes_that_could_be_signs(source, entries)
    _nest(source, entries)
    _refuse_leaves_with_children(source, labels)
    _refuse_spaces_within_numbers(source, list(labels.values()))

    for entry in reversed(entries):  # So each child is finished before its parent.
        label = labels[entry]
        label.children = _children(source, [labels[child] for child in entry.below])
        if not label.children and label.numbers is None:
            cause = f"{entry.line.text[:40]!r} has no value, and no line is indented under it."
            raise source.error(label.at, cause)
    return labels[entries[0]].as_part()


def _nest(source: Source, entries: list[Entry]) -> None:
    """Put each line below its parent, which is the nearest earlier line with less indent."""
    root, *others = entries
    open_entries = [root]
    for entry in others:
        while open_entries and _compare(source, entry, open_entries[-1]) <= 0:
            open_entries.pop()
        if not open_entries:
            cause = "this outline has a second root here. Indent everything under one first line."
            raise source.error(entry.line.at, cause)
        siblings = open_entries[-1].below
        if siblings and _compare(source, entry, siblings[-1]) != 0:
            cause = "this line of the outline is not indented like any line above it."
            raise source.error(entry.line.at, cause)
        siblings.append(entry)
        open_entries.append(entry)


def _compare(source: Source, entry: Entry, other: Entry) -> int:
    """Give 1 if `entry` is indented further than `other`, 0 if as far, and -1 if less."""
    answers = set()
    for width in TAB_WIDTHS:
        mine, theirs = entry.depth(width), other.depth(width)
        answers.add((mine > theirs) - (mine < theirs))
    if len(answers) > 1:
        raise source.error(entry.line.at, "this outline mixes tabs and spaces. Indent with one.")
    return answers.pop()


def _refuse_leaves_with_children(source: Source, labels: dict[Entry, Label]) -> None:
    """Refuse a number with lines under it, since one of those may be indented by mistake.

    In a tree that has been solved, every node has its value. Those values are then ignored.
    """
    inner = [label for entry, label in labels.items() if entry.below]
    is_solved = all(label.has_one_value() for label in inner)
    for label in inner:
        if label.numbers is None:
            continue
        if label.numbers.kind == NUMBER and 0 < label.numbers.value < 1 and not is_solved:
            cause = "this could be a probability or a value. Write a probability as p=0.5."
            raise source.error(label.numbers.at, cause)
        if label.has_one_value() and (is_solved or label.mover):
            continue
        cause = "this line of the outline has a value, and also lines that are indented under it."
        raise source.error(label.at, cause)


def _refuse_dashes_that_could_be_signs(source: Source, entries: list[Entry]) -> None:
    """Refuse `- 3` if no other line has a dash, or if other leaves are like `5` or `+ 5`."""
    leaves = [entry for entry in entries if re.match(r"-?[\d∞]", entry.line.text)]
    has_positive_leaf = any(entry.bullet in ("", "+") for entry in leaves)
    has_one_dash = sum(entry.bullet == "-" for entry in entries) == 1
    for entry in leaves:
        if entry.bullet == "-" and (has_positive_leaf or has_one_dash):
            cause = "this could be a dash or a sign. Write 3 or -3, or give every line a dash."
            raise source.error(entry.line.at, cause)


def _refuse_spaces_within_numbers(source: Source, labels: list[Label]) -> None:
    """Refuse `D: 1 500` if no other line shows that several numbers may stand together."""
    rows = [label.numbers for label in labels if label.numbers and label.numbers.kind == GROUP]
    thousands = re.compile(r"-?\d{1,3}( \d{3})+[ \t]*(\n|$)")
    if rows and all(thousands.match(source.text, row.at) for row in rows):
        cause = "this could be one number or several. Write 1500, or 1, 500."
        raise source.error(rows[0].at, cause)


def _children(source: Source, below: list[Label]) -> list[Part]:
    """Make a node's children. A line of bare numbers holds them all, so it must be the only one."""
    for label in below:
        is_bare = not (label.name or label.mover or label.probability or label.children)
        if is_bare and label.numbers and not label.has_one_value():
            if len(below) == 1 and label.numbers.kind != "(":
                return label.numbers.items
            if label.numbers.kind == GROUP:
                cause = (
                    "these numbers could be one node or several. Put brackets round a node, "
                    "and write a leaf with a probability as 0.9: 2."
                )
                raise source.error(label.at, cause)
    return [label.as_part() for label in below]
