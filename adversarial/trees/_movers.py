"""The ways in which people write who moves at a node, such as `MIN`, `max2` or `B (min)`."""

import re

MAX_WORDS = ("max", "maximizer", "maximiser", "maximizing", "maximising", "maximize", "maximise")
MIN_WORDS = ("min", "minimizer", "minimiser", "minimizing", "minimising", "minimize", "minimise")
# These can also be the name of a move, as in {'good': 9, 'average': 5}.
EVERYDAY_WORDS = ("exp", "expect", "expectation", "avg", "average", "mean", "random", "nature")
CHANCE_WORDS = ("chance", *EVERYDAY_WORDS)

MOVERS = {
    **dict.fromkeys((*MAX_WORDS, "máx", "макс", "▲", "△", "∆", "🔺"), "max"),
    **dict.fromkeys((*MIN_WORDS, "mín", "мин", "▼", "▽", "∇", "🔻"), "min"),
    **dict.fromkeys((*CHANCE_WORDS, "◯", "○"), "chance"),
}
SHAPES = "▲△∆🔺▼▽∇🔻◯○"

# These add nothing to a word that says who moves, as in "MIN to move" or "max_node".
FILLERS = ("node", "player", "turn", "level", "layer", "ply", "root", "to", "move", "moves")
# With one of these, a label may mean the other player, as in "MAX moves second".
DENIALS = ("not", "non", "second", "last", "after", "against", "vs")


def words_in(label: str) -> list[str]:
    """Split a label into its words. MinNode, min_node and min-node2 all have two."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)
    return re.findall(rf"[{SHAPES}]|[^\W\d_]+", spaced)


def mover_named(label: object, everyday: bool = True) -> str:
    """Return who moves at a node with this label: "max", "min", "chance", or else "".

    "MIN left", "left (min)" and "min_b" all say so. "min bet" is only a name.
    If `everyday` is false, so are words such as "average".
    """
    if not isinstance(label, str):
        return ""
    words = words_in(label)
    marks = [word for word in words if word.lower() in MOVERS]
    if not everyday:
        marks = [word for word in marks if word not in EVERYDAY_WORDS]
    if len({MOVERS[mark.lower()] for mark in marks}) != 1:
        return ""

    if any(word.lower() in DENIALS for word in words):
        return ""

    mark = marks[0]
    stands_out = mark.isupper() or mark in SHAPES or re.search(rf"[(\[]{mark}\b", label)
    # A word with a number after it, such as state3, is only the node's name.
    unnumbered = words_in(re.sub(r"\b[^\W\d]+\d+", " ", label))
    others = [word for word in unnumbered if word not in marks and word.lower() not in FILLERS]
    if stands_out or all(len(word) == 1 for word in others):
        return MOVERS[mark.lower()]
    return ""


def is_only_a_mover(label: str) -> bool:
    """Tell whether a label says who moves and nothing more. `max2` is also the node's name."""
    return label.lower() in MOVERS
