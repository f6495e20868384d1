"""What the fields of a JSON record, or the columns of a table, are called."""

import re

from adversarial.trees._movers import MAX_WORDS, MIN_WORDS

NO_EFFECT = "no effect"

# Each field, with all of its spellings. Capitals, spaces and underscores do not count.
SPELLINGS = {
    "children": """children kids childs childnodes subtrees successors branches outcomes nodes
        moves actions options descendants""",
    "value": "value utility val score payoff reward eval evaluation leafvalue v",
    "name": "name id label node nodeid nodename title key move action",
    "mover": "type kind nodetype player turn mover tomove role side agent owner who first",
    "is_max": "ismaxnode ismaxturn ismaxplayer maxturn",
    "is_min": "isminnode isminturn isminplayer minturn",
    "is_chance": "ischance ischancenode",
    "is_leaf": "isleaf leaf isterminal terminal",
    "probability": "probability prob p weight",
    "probabilities": "probabilities probs weights",
    # These say how a node looks, or what some search found there.
    NO_EFFECT: """x y width height size color colour fill depth level index alpha beta pruned
        visited visits selected highlighted expanded collapsed comment note notes description
        text tooltip path state board position pos""",
}
FIELDS = {spelling: field for field, words in SPELLINGS.items() for spelling in words.split()}
for _field, _words in (("is_max", MAX_WORDS), ("is_min", MIN_WORDS)):
    for _word in _words:
        for _spelling in (_word, f"is{_word}", f"{_word}player", f"is{_word}player"):
            FIELDS[_spelling] = _field

# A node of these types leaves open who moves.
PLAIN_TYPES = ("", "node", "root", "inner", "internal", "decision", "branch", "leaf", "terminal")

# A field that we do not know may be about who moves, or about odds, if it has one of these.
TELLING_NAME = re.compile(r"who|play|turn|side|max|min|first|start|type|kind|^op|odds|prob|chance")
TELLING_TEXT = re.compile(
    r"""
      \b(?: max | min | chance | random | expect | opponent | enem | advers | player ) | triangle
    | ^(?: me | you | us | them | black | white | [xo] | ai | human | computer | true | false
         | yes | no | inf )$
    | ^(?! \d{4}-\d\d-\d\d ) [-+.\d\s:/%,∞]+$
    """,
    re.VERBOSE,
)


def spelling_of(name: object) -> str:
    """Give `isMax`, `is_max` and `Is max` one spelling."""
    return re.sub(r"[\s_-]", "", str(name)).lower()


def field_named(name: object) -> str:
    """Return the field that has this name, or "" if there is none."""
    return FIELDS.get(spelling_of(name), "")


def is_remark(name: object, text: str) -> bool:
    """Tell whether an unknown field, such as `"status": "checked"`, cannot change the value."""
    return not TELLING_NAME.search(spelling_of(name)) and not TELLING_TEXT.search(text.lower())
