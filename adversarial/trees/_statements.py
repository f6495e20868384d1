"""What a title says about a tree, such as "MIN moves first".

A few plain phrases in a title are obeyed. Other words that could change the value are refused.
"""

import re
from typing import NamedTuple

from adversarial.trees._movers import CHANCE_WORDS, MAX_WORDS, MIN_WORDS, MOVERS, words_in
from adversarial.trees._source import Line, Source

# Every pattern here is for text in lower case.
_PLAYER = "|".join((*MAX_WORDS, *MIN_WORDS))
_FIRST = r"(root|top|first|start|starts|starting|to\ move|turn)"
WHO_STARTS = re.compile(
    rf"""
      \b (?P<before> {_PLAYER} ) ('s)? (\ player|\ node)? [ ]
      ( (moves|goes|plays|is) \ first | first | starts | begins | (is\ )? to\ (move|play) | turn
      | (is\ )? (at\ |on\ )? (the\ )? (root|top) ) \b
    | \b {_FIRST} (\ (node|player|level|move|mover))? (\ is|\ with|\ ?[:=]) \ ? (an?\ |the\ )?
      ["']? (?P<after> {_PLAYER} ) \b
    """,
    re.VERBOSE,
)
BRANCHING = re.compile(r"\b(?:branching(?: factor)?(?: b)?(?: of| is| ?[:=])?|b ?=) ?(\d{1,6})\b")
# These have a player's name in them, but say nothing about who moves.
NOT_ABOUT_TURNS = re.compile(r"\b(min[- /]?max|max[- /]?min|max[- ]?n)\b|\d ?min\b|\bmax\.? ?\d")
A_PLAYER = re.compile(r"(?<![a-z])(m[aá]x|m[ií]n)(imi[sz]\w*)?(?![a-z])|\b(макс|мин)\b|[▲△▼▽]")
# These ask about MAX, and so do not say where MAX moves.
ASKS_ABOUT_MAX = re.compile(r"\b(for|to|should|does|will|would|can) max\b|\bmax's\b")
# These could change who moves, but we cannot tell how.
UNCLEAR = re.compile(
    r"""
    \b (?: (?: moves? | go | goes | plays? ) [ ] (?: first | second | last | twice )
         | , [ ] \w+ [ ] first $ | to [ ] (?: move | play ) | starts | begins | swapped | reversed
         | (?: lower | less | smaller ) [ ] is [ ] better | smallest | lowest | costs ) \b
    """,
    re.VERBOSE,
)
DENIAL = re.compile(r"\b(not|never|if|unless|again|twice|all|each|every|both|always)\b|n't")
SAYS_CHANCE = re.compile(
    r"\b(chance|expecti\w+|stochastic|(at|is|are) random|randomly|uniformly|equally likely)\b"
)
DEPTH = re.compile(r"depth ?[:=] ?(\d{1,6})")


class Title(NamedTuple):
    """What the words round a tree say about it."""

    root: str = ""  # Who moves first: "max", "min", or "" if they do not say.
    branching: int | None = None
    depth: int | None = None


def read_title(source: Source, lines: list[Line]) -> Title:
    """Return what these lines say about the tree. Refuse any that could say more than we follow."""
    root = ""
    branching = depth = None
    for line in lines:
        text = NOT_ABOUT_TURNS.sub("", " ".join(line.text.lower().split()))
        players = {found["before"] or found["after"] for found in WHO_STARTS.finditer(text)}
        said = {MOVERS[player] for player in players} | ({root} if root else set())
        rest = WHO_STARTS.sub("", text)
        names_a_player = A_PLAYER.search(ASKS_ABOUT_MAX.sub("", rest))
        if said:
            is_unclear = len(said) > 1 or ((players or names_a_player) and DENIAL.search(rest))
        else:
            is_unclear = names_a_player or UNCLEAR.search(rest)
        if is_unclear or (SAYS_CHANCE.search(rest) and not _has_chance(source)):
            cause = (
                f"the title {line.text.strip()[:60]!r} could change who moves. Write "
                "'MIN moves first' or 'MAX moves first', or mark the nodes, as in min(3, 5)."
            )
            raise source.error(line.at, cause)
        root = said.pop() if said else ""
        if "ternary" in text:
            branching = 3
        found = BRANCHING.search(text)
        if found:
            branching = int(found[1])
        found = DEPTH.fullmatch(text)
        if found:
            depth = int(found[1])
    return Title(root, branching, depth)


def _has_chance(source: Source) -> bool:
    """Tell whether the tree itself, with its title taken out, marks any chance node."""
    words = {word.lower() for word in words_in(source.text)}
    return not words.isdisjoint((*CHANCE_WORDS, "p", "prob", "probability"))
