"""Text that can be read as a tree, but was probably written to mean something else.

Most are read as they stand, with a warning. Inside `TreeGame(...)` none is doubted, since
everything there means what it does in Python.
"""

from collections import defaultdict
from collections.abc import Iterator

from adversarial.game import bad_odds
from adversarial.trees._movers import mover_named
from adversarial.trees._parts import Part, word_of
from adversarial.trees._records import is_record
from adversarial.trees._source import Source
from adversarial.trees._tokens import NUMBER

LEAST_NUMBERED = 4  # Fewer numbers than this can fall in order by accident.
ESCAPE = "If it is meant as it stands, put TreeGame(...) round it."
MERGE = "For named nodes, write one dict, as in {'b': [3, 5], 'c': [2, 9]}."


def check_lookalikes(source: Source, top: Part) -> None:
    """Doubt a tree in brackets that could be edges or odds. Refuse records with unknown fields."""
    if _is_numbered_edges(top) or _is_numbered_adjacency(top):
        cause = f"these are read as leaves. If they are edges, give the nodes names. {ESCAPE}"
        source.doubt(top.at, cause)

    if _has_a_value_at_each_node(top):
        cause = f"each list's first number is read as a leaf, not as its node's value. {ESCAPE}"
        source.doubt(top.at, cause)

    dicts = []
    for part in _brackets_in(top):
        if _is_odds_and_values(part):
            cause = "these are read as leaves. For probabilities, write chance(0.9: 2, 0.1: 30)."
            source.doubt(part.at, f"{cause} {ESCAPE}")
        if _is_list_of_labelled_dicts(part):
            cause = f"each dict here is read as a node with one move. {MERGE}"
            source.doubt(part.at, cause)
        if part.kind == "{" and not is_record(part):
            dicts.append(part)
    key = _key_like_a_field(dicts)
    if key:
        cause = f"{key.value!r} looks like a field. Nodes have 'children' or 'value'. {ESCAPE}"
        raise source.error(key.at, cause)


def refuse_numbered_row(source: Source, row: Part) -> None:
    """Refuse leaves in two columns, if the first could number them or the second be decimals."""
    firsts, seconds = row.items[::2], row.items[1::2]
    if len(firsts) != len(seconds) or len(firsts) < LEAST_NUMBERED:
        return
    if not all(each.on_new_line for each in firsts[1:]) or any(e.on_new_line for e in seconds):
        return
    if _count_up([each.value for each in firsts]):
        raise source.error(row.at, "the first column could number the leaves. Remove it.")
    if all(source.text[each.at - 1] == "," and each.value in (0, 5, 25, 75) for each in seconds):
        cause = "the commas have two readings. Put a space after each, or write decimals as 2.5."
        raise source.error(row.at, cause)


def _brackets_in(top: Part) -> Iterator[Part]:
    """Give each part that has items, in the order of the text."""
    to_visit = [top]
    while to_visit:
        part = to_visit.pop()
        yield part
        to_visit.extend(item for item in reversed(part.items) if item.items)


def _count_up(numbers: list[object]) -> bool:
    """Tell whether these are 0, 1, 2 and so on, or 1, 2, 3 and so on."""
    return any(numbers == list(range(start, start + len(numbers))) for start in (0, 1))


def _pairs_in(part: Part) -> list[tuple[float, float]]:
    """Return the items of `part` if all of them are pairs of numbers, and otherwise nothing."""
    pairs = []
    for pair in part.items:
        if len(pair.items) != 2 or pair.key or not pair.holds_only_numbers():
            return []
        pairs.append((pair.items[0].value, pair.items[1].value))
    return pairs


def _is_numbered_edges(top: Part) -> bool:
    """Tell whether this is like `[[0, 1], [0, 2], [1, 3], [1, 4]]`."""
    edges = _pairs_in(top)
    if len(edges) < LEAST_NUMBERED or any(parent >= child for parent, child in edges):
        return False
    root = min(parent for parent, _ in edges)
    return _count_up([root, *sorted(child for _, child in edges)])


def _is_numbered_adjacency(top: Part) -> bool:
    """Tell whether this is like `{"0": [1, 2], "1": [3, 5], "2": [2, 9]}`."""
    keys = [str(item.key.value) for item in top.items if item.key]
    if len(keys) < 3 or not all(key.isdecimal() for key in keys):
        return False
    mentioned = {str(child.value) for item in top.items for child in item.items}
    return mentioned.issuperset(keys[1:])


def _has_a_value_at_each_node(top: Part) -> bool:
    """Tell whether this is like `[0, [0, [3], [5]], [0, [2], [9]]]`."""
    forks = 0
    for part in _brackets_in(top):
        if not part.is_plain_list() or not part.items or part.items[0].kind != NUMBER:
            return False
        if not all(item.items for item in part.items[1:]):
            return False
        forks += len(part.items) > 2
    return forks > 1


def _is_list_of_labelled_dicts(part: Part) -> bool:
    """Tell whether this is like `[{'b': [3, 5]}, {'c': [2, 9]}]`."""
    if len(part.items) < 2 or part.kind == "{":
        return False
    if any(item.kind != "{" or len(item.items) != 1 or is_record(item) for item in part.items):
        return False
    insides = [item.items[0] for item in part.items]
    return any(each.items and not mover_named(word_of(each.key)) for each in insides)


def _is_odds_and_values(part: Part) -> bool:
    """Tell whether this is like `[(0.9, 2), (0.1, 30)]`, or the same with each pair reversed."""
    if not part.is_plain_list() or len(part.items) < 2:
        return False
    columns = zip(*_pairs_in(part), strict=True)
    return any(min(column) > 0 and not bad_odds(list(column)) for column in columns)


def _key_like_a_field(dicts: list[Part]) -> Part | None:
    """Find a key that numbers its dicts, or is always alone with a list, as in {"sub": [3]}."""
    uses: dict[object, list[tuple[Part, Part]]] = defaultdict(list)
    for each in dicts:
        for item in each.items:
            if item.key and not mover_named(item.key.value):
                uses[item.key.value].append((each, item))
    for found in uses.values():
        is_an_id = len(found) >= LEAST_NUMBERED and _count_up([item.value for _, item in found])
        holds_children = len(found) > 1 and all(
            len(each.items) == 1 and item.kind == "[" for each, item in found
        )
        if is_an_id or holds_children:
            _, first = found[0]
            return first.key
    return None
