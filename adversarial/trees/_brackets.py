"""A node that is written as its children in brackets, such as `[3, 5]`.

It may have a label. That can stand in front, as in `b(3, 5)`, or first inside, as in `['b', 3, 5]`.
A label such as `min` or `chance` says who moves.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from adversarial.game import bad_odds
from adversarial.trees._movers import is_only_a_mover, mover_named
from adversarial.trees._parts import DESCRIBED, EMPTY_WORDS, Part, word_of
from adversarial.trees._records import check_stray_fields, is_record
from adversarial.trees._separators import require_one_separator
from adversarial.trees._source import Source
from adversarial.trees._subtrees import Description, agreed_mover
from adversarial.trees._tokens import NUMBER, QUOTED, as_number_token

SEARCHES = re.compile(r"(mini?_?max|alpha_?beta|negamax|expecti\w+)\w*", re.IGNORECASE)
CLASS_NAMES = ("node", "tree", "treenode", "gamenode", "leaf")


@dataclass
class Context:
    """What the form of the whole text says about the meaning of each part."""

    # Whether the text is a call TreeGame(...), where everything means what it does in Python.
    is_python: bool = False
    # Whether a label needs no quotation marks. If not, the x in [x, 9] is an undefined name.
    has_bare_labels: bool = False
    # Whether numbers in round brackets are one leaf, with a utility for each player.
    has_tuples_for_leaves: bool = False
    # The nodes that the text defines by name, as in `b: [3, 5]`.
    definitions: dict[str, Part] = field(default_factory=dict)


def describe_brackets(source: Source, part: Part, context: Context) -> Description:
    """Find the label, the mover and the children of a node that is written in brackets."""
    require_one_separator(source, part)
    if not context.is_python:
        check_stray_fields(source, part)
    label, children = _label_and_children(source, part, context)
    if not context.is_python:
        _refuse_value_before_children(source, part, label, children, context)
    expectations = [child for child in children if child.items and child.value in ("E", "EV")]
    if len(expectations) > 1:
        cause = f"two moves here are called {expectations[0].value}. For odds, write chance(3, 5)."
        raise source.error(expectations[0].at, cause)
    if label is None:
        return Description(children=children)
    if part.value is not None and SEARCHES.fullmatch(label) and len(children) > 1:
        cause = f"this is a call of {label}, and not a node. Give only the tree."
        raise source.error(part.at, cause)

    mover = mover_named(label, everyday=part.value is not None or is_only_a_mover(label))
    name = None if is_only_a_mover(label) else label
    if len(children) > 1 and _is_mover_word(children[0], context):  # As in ('b', 'min', 3, 5).
        second, *children = children
        mover = agreed_mover(source, part, [mover, mover_named(second.value)])
    if mover == "chance":
        if _is_python_chance(part, children):
            return _describe_python_chance(source, children)
        if not context.is_python:
            refuse_hidden_probabilities(source, part, children)

    if _boxes_its_leaves(part, children):
        children = [child.items[0] if _is_boxed_leaf(child) else child for child in children]
    elif len(children) == 1 and not children[0].key:
        (only,) = children
        is_vector = only.kind == "<" or is_tuple_leaf(only, context)
        if (only.kind == NUMBER or is_vector) and not mover:  # As in ('d', 3).
            return Description(name, value=only)
        if not is_vector and _is_list_of_children(only, context):  # As in ('b', [3, 5]).
            require_one_separator(source, only)
            if not context.is_python:
                check_stray_fields(source, only)
            children = only.items
    return Description(name, mover, children)


def _boxes_its_leaves(part: Part, children: list[Part]) -> bool:
    """Tell whether this is `[MIN [3] [5]]`. LaTeX puts brackets round every node, and no commas."""
    if part.kind != "[" or part.value is not None or len(children) < 2:
        return False
    return all(child.kind == "[" and not child.comma and not child.key for child in children)


def _is_boxed_leaf(part: Part) -> bool:
    return part.value is None and len(part.items) == 1 and part.holds_only_numbers()


def is_tuple_leaf(part: Part, context: Context) -> bool:
    """Tell whether this is `(1, 2, 6)`, in a text where that is a leaf."""
    is_tuple = part.kind == "(" and part.value is None and part.holds_only_numbers()
    return context.has_tuples_for_leaves and is_tuple


def _label_and_children(
    source: Source, part: Part, context: Context
) -> tuple[str | None, list[Part]]:
    """Take a node's label from among its items, if it has none in front."""
    if word_of(part) in CLASS_NAMES and _starts_with_label(part, context):  # Node('a', [3, 5])
        return part.items[0].value, part.items[1:]
    if part.value is not None or not part.items:
        return part.value, part.items
    first, *others = part.items
    if _starts_with_label(part, context):
        return first.value, others
    if context.is_python or not first.key or any(other.key for other in others):
        return None, part.items
    if not mover_named(first.key.value, everyday=False):
        return None, part.items

    # As in {'min': [3, 5]} or [MIN: 3, 5].
    has_own_label = bool(first.items) and (first.items[0].key or first.items[0].is_name())
    if others and first.items and not has_own_label:
        cause = f"{first.key.value} could label this bracket or its first child. Write min(...)."
        raise source.error(first.key.at, cause)
    return first.key.value, [replace(first, key=None), *others]


def _is_mover_word(part: Part, context: Context) -> bool:
    is_word = part.is_name() and not part.key and part.value not in context.definitions
    return is_word and is_only_a_mover(part.value)


def _refuse_value_before_children(
    source: Source, part: Part, label: str | None, children: list[Part], context: Context
) -> None:
    """Refuse `Node(0, [...])` and the like, whose first number may be the node's own value."""
    if len(children) < 2 or children[0].kind != NUMBER or children[0].key:
        return
    others = children[1:]
    if not all(other.is_plain_list() and other.items for other in others):
        return
    is_a_class = word_of(part) in CLASS_NAMES or str(label).lower() in CLASS_NAMES
    inner = others[0].items
    lists_labels = len(others) == 1 and all(_starts_with_label(each, context) for each in inner)
    # LaTeX's trees have brackets round every node, and no commas: [3 [3] [5]].
    is_latex = part.kind == "[" and not others[0].comma and len(others) > 1
    has_boxed_leaves = is_latex and all(len(other.items) == 1 for other in others)
    if is_a_class or (lists_labels and part.kind == "(") or has_boxed_leaves:
        cause = "this number could be a leaf, or the value of its node. Give only leaves a value."
        raise source.error(children[0].at, cause)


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
    if mover_named(first.value):
        return True
    if context.definitions:
        return False  # It is a name whose definition is missing.
    return first.kind == QUOTED or context.has_bare_labels


def _is_list_of_children(only: Part, context: Context) -> bool:
    """Tell whether the only item after a label holds the children, and is not itself a child."""
    keys = [item.key.value for item in only.items if item.key]
    has_one_mover_as_key = len(keys) == 1 and bool(mover_named(keys[0], everyday=False))
    if only.kind == "{":
        return context.is_python or not (is_record(only) or has_one_mover_as_key)
    is_labelled = has_one_mover_as_key or _starts_with_label(only, context)
    return only.is_plain_list() and not is_labelled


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


def refuse_hidden_probabilities(source: Source, part: Part, children: Sequence[Part]) -> None:
    """Refuse a chance node such as `chance((0.9, 2), (0.1, 30))`.

    Its fractions add up to 1, so they were probably meant as probabilities, and not as leaves.
    """
    nearby = []
    for child in children:
        if child.kind == DESCRIBED and not child.value.probability and child.value.value:
            child = child.value.value
        if child.key or is_record(child):
            continue
        if child.items:
            nearby.extend(child.items)
        else:
            nearby.append(child)
    fractions = [each.value for each in nearby if each.kind == NUMBER and 0 < each.value < 1]
    if fractions and not bad_odds(fractions):
        cause = "this could be probabilities or a node. Write chance(0.9: 2, 0.1: 30)."
        raise source.error(part.at, cause)
