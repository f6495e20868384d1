"""Reading a tree as a person might type it. The text is never run as code.

This file recognises the form of the whole text, which is one of these:

    one node           [[3, 5], [2, 9]], with or without labels, or as JSON
    definitions        a: [b, 4]; b: [3, 5], or the same as a dict
    a row of leaves    3 5 2 9, which needs a branching factor
    a printed game     TreeGame([[3, 5], [2, 9]], root='min')

Any of them may have a title in front, as in `tree = ...`.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from adversarial.game import MOST_PLAYERS, GameError
from adversarial.plumbing.numbers import whole_number
from adversarial.trees._brackets import Context, require_one_separator
from adversarial.trees._parts import GROUP, Part, parts_of, word_of
from adversarial.trees._reader import Reader
from adversarial.trees._records import is_record
from adversarial.trees._source import Source
from adversarial.trees._subtrees import join
from adversarial.trees._tokens import NAME, NUMBER, QUOTED
from adversarial.trees.nodes import DEEPEST, Max, Min

ROOTS = ("max", "min")
TITLES = ("tree", "game", "leaves", *ROOTS)
TITLES_OF_MANY_LINES = ("tree", "leaves")


class Reading(NamedTuple):
    """What a text says, as the arguments for `TreeGame`."""

    tree: Any
    root: str  # Who moves first: "max" or "min".
    players: int | None  # It is None unless the leaves are vectors.


def read(
    text: str | bytes, root: str, branching: int | None, vectors: bool, encoding: str | None
) -> Reading:
    """Read a tree, or raise a `GameError` that gives the line, the column and the cause.

    `root` moves first, unless the text says otherwise. `branching` is for a row of leaves.
    """
    if branching is not None:
        branching = whole_number("branching", branching, least=2, error=GameError)
    source = Source(text)
    parts = parts_of(source)
    if not parts:
        raise GameError("The text is empty. A tree looks like [[3, 5], [2, 9]].")

    if parts[0].key:
        parts = _one_part_for_each_key(source, parts)
    if len(parts) == 1 and _has_title(parts[0]):
        (titled,) = parts
        if word_of(titled.key) in ROOTS:
            root = word_of(titled.key)
        parts = titled.items if titled.kind == GROUP else [replace(titled, key=None)]

    try:
        reading = _read_any_form(source, parts, root, branching)
    except RecursionError:
        raise GameError(f"The tree is over {DEEPEST} levels deep, which is the limit.") from None
    return _with_first_mover(reading)


def _read_any_form(source: Source, parts: list[Part], root: str, branching: int | None) -> Reading:
    """Recognise the form of the text, and read it."""
    first = parts[0]
    if first.key:
        return _read_definitions(source, parts, root)
    if len(parts) > 1:
        _require_only_leaves(source, parts)
        return _read_row(source, replace(first, items=parts), root, branching)
    if branching and first.is_plain_list() and first.holds_only_numbers():
        return _read_row(source, first, root, branching)
    if first.value == "TreeGame" and first.items:
        return _read_printed_game(source, first, root)
    if _is_dict_of_definitions(first):
        return _read_definitions(source, first.items, root)
    reader = Reader(source, Context(has_bare_labels=_has_bare_label(first)))
    return _finish(reader, reader.node(first).tree, root)


def _finish(reader: Reader, tree: Any, root: str) -> Reading:
    """Make the check that needs every leaf to have been read, and return the result."""
    reader.require_one_kind_of_leaf()
    return Reading(tree, root, reader.players)


def _with_first_mover(reading: Reading) -> Reading:
    """Turn a `Max` or `Min` at the top of a two-player tree into the setting `root`."""
    if reading.players is None:
        if isinstance(reading.tree, Max):
            return Reading(reading.tree.children, "max", None)
        if isinstance(reading.tree, Min):
            return Reading(reading.tree.children, "min", None)
    return reading


# Telling the forms apart


def _one_part_for_each_key(source: Source, parts: list[Part]) -> list[Part]:
    """Gather `a: b c` into one part, as if it were `a: [b c]`. The first part must have a key."""
    statements: list[list[Part]] = []
    may_span_lines = False
    for part in parts:
        if part.key:
            statements.append([part])
            may_span_lines = word_of(part.key) in TITLES_OF_MANY_LINES
        elif part.on_new_line and part.comma != "," and not may_span_lines:
            raise source.error(part.at, "this line has no name. Write it as name: children.")
        else:
            statements[-1].append(part)

    gathered = []
    for first, *rest in statements:
        if rest:
            items = [replace(first, key=None), *rest]
            gathered.append(Part(GROUP, first.at, items=items, key=first.key))
        else:
            gathered.append(first)
    return gathered


def _has_title(only: Part) -> bool:
    """Tell whether the key of the text's only part is a title, as in `tree = [3, 5]`.

    The other possibility is a definition. In `a: [b, 4]`, the definition of b is missing.
    """
    if not only.key:
        return False
    if word_of(only.key) in TITLES or only.kind == "{" or only.value == "TreeGame":
        return True
    if only.is_plain_list() and only.items and only.items[0].kind == QUOTED:
        return True  # It starts with a label, as in t = ['A', 3, 5].
    return only.kind != GROUP and not _names_in(only)


def _names_in(part: Part) -> set[str]:
    """Collect the names at any depth in `part`. Keys, and the contents of records, do not count."""
    names = set()
    to_visit = [part]
    while to_visit:
        inner = to_visit.pop()
        if inner.is_name():
            names.add(inner.value)
        elif not is_record(inner):
            to_visit.extend(inner.items)
    return names


def _is_dict_of_definitions(part: Part) -> bool:
    """Tell `{'a': ['b', 4], 'b': 3}` from `{'a': 4, 'b': 3}`, which is a node with named moves."""
    if part.kind != "{" or is_record(part):
        return False
    if len(part.items) == 1:
        return True
    for item in part.items:
        has_number_as_key = item.key is not None and item.key.kind == NUMBER
        if has_number_as_key or _names_in(item):
            return True
    return False


def _has_bare_label(top: Part) -> bool:
    """Tell whether the root has a label with no quotation marks, as in `(a (b 3 5) 4)`."""
    if not top.items or top.items[0].kind != NAME:
        return False
    return any(item.has_brackets() for item in top.items)


def _require_only_leaves(source: Source, parts: list[Part]) -> None:
    """Raise an error unless these parts, which stand side by side, are all plain numbers."""
    for index, part in enumerate(parts):
        if part.kind != NUMBER or part.key:
            extra = parts[1] if index == 0 else part  # The first could be a whole tree.
            cause = "there is more than one tree here. Put one pair of brackets round it all."
            raise source.error(extra.at, cause)


# Reading each form


def _read_definitions(source: Source, parts: list[Part], root: str) -> Reading:
    """Read nodes that are defined by name, in any order. The top one is the one that none uses."""
    definitions: dict[str, Part] = {}
    keys = []
    used: set[str] = set()
    for part in parts:
        key = part.key
        if key is None or key.kind == NUMBER:
            cause = "each definition needs a name, and a number would look like a leaf."
            raise source.error(key.at if key else part.at, cause)
        if key.value in definitions:
            raise source.error(key.at, f"{key.value!r} is defined twice. Merge them.")
        definitions[key.value] = part
        keys.append(key)
        used |= _names_in(part)

    reader = Reader(source, Context(definitions=definitions))
    unused = [key for key in keys if key.value not in used]
    # Read every definition, so that we also find a cycle that the top node does not lead to.
    top, *_ = [reader.named(key) for key in unused + keys]
    if len(unused) > 1:
        one, another, *_ = unused
        cause = f"nothing leads to {one.value!r} or {another.value!r}. Give one root."
        raise source.error(another.at, cause)
    return _finish(reader, top.tree, root)


def _read_row(source: Source, row: Part, root: str, branching: int | None) -> Reading:
    """Build a tree upwards from a row of leaves, with `branching` children for each node."""
    if branching is None:
        cause = "these are leaves with no brackets. Add brackets, or give a branching factor."
        raise source.error(row.at, cause)
    require_one_separator(source, row, rows_allowed=True)

    reader = Reader(source, Context())
    level = [reader.node(leaf) for leaf in row.items]
    while len(level) > 1:
        if len(level) % branching != 0:
            cause = f"{len(row.items):,} leaves do not fill a tree of branching {branching}."
            raise source.error(row.at, cause)
        starts = range(0, len(level), branching)
        level = [join(source, row, level[start : start + branching]) for start in starts]
    (top,) = level
    return _finish(reader, top.tree, root)


def _read_printed_game(source: Source, call: Part, root: str) -> Reading:
    """Read `TreeGame(tree, root=..., players=...)`, which is how a game prints itself."""
    tree, *settings = call.items
    players = None
    for setting in settings:
        keyword = word_of(setting.key)
        if keyword in ("root", "") and setting.value in ROOTS:
            root = setting.value
        elif keyword == "players" and setting.value in range(2, MOST_PLAYERS + 1):
            players = int(setting.value)
        else:
            raise source.error(setting.at, "TreeGame takes a tree, root= and players=.")
    reader = Reader(source, Context(is_python=True), players)
    return _finish(reader, reader.node(tree).tree, root)
