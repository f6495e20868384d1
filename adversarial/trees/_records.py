"""A node that is written as a record with named fields, such as `{"children": [3, 5]}`.

This is how JSON holds a tree, and how Python prints one made of objects: `Node(value=3)`.
"""

from adversarial.trees._parts import EMPTY_WORDS, Part, word_of
from adversarial.trees._source import Source
from adversarial.trees._subtrees import Description, mover_named
from adversarial.trees._tokens import NAME

FIELDS_THAT_MARK_A_RECORD = ("children", "value", "utility")
FIELDS_THAT_HOLD_LISTS = ("children", "probabilities", "value", "utility")

# People use the name on the left for the field on the right.
SYNONYMS = {
    "id": "name",
    "label": "name",
    "player": "type",
    "turn": "type",
    "utility": "value",
    "p": "probability",
    "prob": "probability",
    "is_max": "ismax",
    "maximizing": "ismax",
}


def is_record(part: Part) -> bool:
    """Tell whether `part` is a record, and not a list of children."""
    if part.kind not in ("{", "("):
        return False
    return any(word_of(item.key) in FIELDS_THAT_MARK_A_RECORD for item in part.items)


def describe_record(source: Source, record: Part) -> Description:
    """Read the fields of a record. A record that has children ignores its value."""
    fields = _fields(source, record)
    children = fields["children"].items if "children" in fields else []
    odds = fields["probabilities"].items if "probabilities" in fields else []
    if odds and len(odds) != len(children):
        raise source.error(record.at, "give one probability for each child.")
    return Description(
        name=fields["name"].value if "name" in fields else None,
        mover=_mover(fields),
        children=children,
        odds=odds,
        value=None if children else fields.get("value"),
        probability=fields.get("probability"),
    )


def _fields(source: Source, record: Part) -> dict[str, Part]:
    """Return the fields by their usual names, in lower case. A field that is null is left out."""
    written: dict[str, Part] = {}
    for item in record.items:
        if not item.key or word_of(item.key) in written:
            raise source.error(item.at, "each field of a record needs a name of its own.")
        is_null = item.kind == NAME and word_of(item) in EMPTY_WORDS
        if not is_null:
            written[word_of(item.key)] = item

    if "children" in written and not written["children"].has_brackets():
        raise source.error(written["children"].at, "children is a list, in brackets.")
    for name, item in written.items():
        if item.items and name not in FIELDS_THAT_HOLD_LISTS:
            raise source.error(item.at, f"{name!r} is not understood. Put nodes in children.")

    fields = {usual: written[other] for other, usual in SYNONYMS.items() if other in written}
    fields.update(written)  # If a record has both names, the usual one counts.
    return fields


def _mover(fields: dict[str, Part]) -> str:
    """Return who moves, from a field such as `"type": "min"` or `"isMax": false`."""
    mover = mover_named(word_of(fields.get("type")))
    if mover:
        return mover
    is_max = word_of(fields.get("ismax"))
    if is_max == "true":
        return "max"
    if is_max == "false":
        return "min"
    return ""
