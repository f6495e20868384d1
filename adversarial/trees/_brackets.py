"""A node that is written as its children in brackets, such as `[3, 5]`.

It may have a label. That can stand in front, as in `b(3, 5)`, or first inside, as in `['b', 3, 5]`.
A label such as `min` or `chance` says who moves.
"""

from dataclasses import dataclass, field
from itertools import pairwise

from adversarial.game import bad_odds
from adversarial.trees._parts import EMPTY_WORDS, MOVER_WORDS, Part, word_of
from adversarial.trees._records import is_record
from adversarial.trees._source import Source
from adversarial.trees._subtrees import Description, mover_named
from adversarial.trees._tokens import NUMBER, QUOTED, as_number_token

TIGHT_COMMA = "tight"  # A comma with no space after it, which could be a decimal comma.
SPACE = ""


@dataclass
class Context:
    """What the form of the whole text says about the meaning of each part."""

    # Whether the text is a call TreeGame(...), where everything means what it does in Python.
    is_python: bool = False
    # Whether a label needs no quotation marks. If not, the x in [x, 9] is an undefined name.
    has_bare_labels: bool = False
    # The nodes that the text defines by name, as in `b: [3, 5]`.
    definitions: dict[str, Part] = field(default_factory=dict)


def describe_brackets(source: Source, part: Part, context: Context) -> Description:
    """Find the label, the mover and the children of a node that is written in brackets."""
    require_one_separator(source, part)
    label = part.value
    children = part.items
    if label is None and _starts_with_label(part, context):
        first, *children = part.items
        label = first.value
    if label is None:
        return Description(children=children)

    mover = mover_named(label)
    name = None if label.lower() in MOVER_WORDS else label  # But max2 is also a name.
    if mover == "chance":
        if _is_python_chance(part, children):
            return _describe_python_chance(source, children)
        if not context.is_python:
            _refuse_hidden_probabilities(source, part, children)

    if len(children) == 1 and not children[0].key:
        (only,) = children
        if not mover and only.kind in (NUMBER, "<"):  # As in ('d', 3).
            return Description(name, value=only)
        if _is_list_of_children(only, context):  # As in ('b', [3, 5]).
            children = only.items
    return Description(name, mover, children)


def _starts_with_label(part: Part, context: Context) -> bool:
    """Tell whether the first item in these brackets is their label, and not a child."""
    if len(part.items) < 2:
        return False
    first = part.items[0]
    if not first.is_name() or first.key:
        return False
    if first.value in context.definitions or as_number_token(first.value):
        return False
    if word_of(first) in EMPTY_WORDS:
        return False
    if word_of(first) in MOVER_WORDS:
        return True
    if context.definitions:
        return False  # It is a name whose definition is missing.
    return first.kind == QUOTED or context.has_bare_labels


def _is_list_of_children(only: Part, context: Context) -> bool:
    """Tell whether the only item after a label holds the children, and is not itself a child."""
    if only.kind == "{":
        return context.is_python or not is_record(only)
    return only.is_plain_list() and not _starts_with_label(only, context)


def _is_python_chance(part: Part, items: list[Part]) -> bool:
    """Tell whether this is `Chance([2, 30], [0.9, 0.1])`, as a TreeGame prints it."""
    if part.value != "Chance" or len(items) != 2:
        return False
    outcomes, odds = items
    return not outcomes.key and odds.is_plain_list() and odds.holds_only_numbers()


def _describe_python_chance(source: Source, items: list[Part]) -> Description:
    outcomes, odds = items
    if len(outcomes.items) != len(odds.items):
        raise source.error(odds.at, "Chance needs one probability for each child.")
    return Description(mover="chance", children=outcomes.items, odds=odds.items)


def _refuse_hidden_probabilities(source: Source, part: Part, children: list[Part]) -> None:
    """Refuse a chance node such as `chance((0.9, 2), (0.1, 30))`.

    Its fractions add up to 1, so they were probably meant as probabilities, and not as leaves.
    """
    nearby = []
    for child in children:
        if child.key:
            continue
        if child.items:
            nearby.extend(child.items)
        else:
            nearby.append(child)
    fractions = [each.value for each in nearby if each.kind == NUMBER and 0 < each.value < 1]
    if fractions and not bad_odds(fractions):
        cause = "this could be probabilities or a node. Write chance(0.9: 2, 0.1: 30)."
        raise source.error(part.at, cause)


def require_one_separator(source: Source, part: Part, rows_allowed: bool = False) -> None:
    """Refuse numbers that are separated in two ways, if that gives the text a second reading.

    `[2,5; 3]` and `[2,5 3]` could have a decimal comma. `[3 5; 2 9]` could be two rows, which does
    not matter if `rows_allowed`.
    """
    used = _separators(source, part)
    could_be_decimals = TIGHT_COMMA in used and (";" in used or SPACE in used)
    could_be_rows = ";" in used and len(used) > 1
    if could_be_decimals or (could_be_rows and not rows_allowed):
        cause = "mixed separators. Use one kind, brackets for rows, and 2.5 for decimals."
        raise source.error(part.at, cause)


def _separators(source: Source, part: Part) -> set[str]:
    """Collect what stands between two numbers in `part`. A line break alone does not count."""
    used = set()
    for left, right in pairwise(part.items):
        if left.kind != NUMBER or right.kind != NUMBER or right.key:
            continue
        if source.text[right.at - 1] == ",":
            used.add(TIGHT_COMMA)
        elif right.comma:
            used.add(right.comma)
        elif not right.on_new_line:
            used.add(SPACE)
    return used
