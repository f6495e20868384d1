"""The words above and below a tree, such as "Figure 3: MIN moves first".

They are taken out of the text. What they say about the tree is obeyed, or else refused.
"""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from adversarial.trees._movers import (
    CHANCE_WORDS,
    FILLERS,
    MAX_WORDS,
    MIN_WORDS,
    MOVERS,
    mover_named,
    words_in,
)
from adversarial.trees._source import Line, Source
from adversarial.trees._tokens import as_number_token

MOST_LINES = 20  # Above the tree, and again below it.
LONGEST_LINE = 1_000

HEADINGS = {
    *("title", "figure", "fig", "exercise", "question", "problem", "example", "task", "homework"),
    *("assignment", "exam", "quiz", "lecture", "slide", "chapter", "part", "note", "notes", "hint"),
    *("source", "author", "name", "date", "course", "answer", "tree", "game", "minimax", "pruning"),
}

# These start a line: Markdown's marks, and a number such as 3. or (b).
ORNAMENTS = re.compile(r"[\s*_>\"']*(\(?(\d+(\.\d+)*[a-z]?|[a-z])[.)]\s+)?")
RULE = re.compile(r"[-=_*~─═]{3,}")
MARKS_FOR_WORK = re.compile(r"[(\[]\s*\d+\s*(points?|pts?|marks?)\.?\s*[)\]]", re.IGNORECASE)
PIECE_OF_A_TREE = re.compile(
    r"""
      [\[\]{}<|] | -> | → | \w\( | ^\(.*\(            # A bracket or an arrow.
    | (?<![\w.]) \d[\d.]* [\s,;]+ -?\d{1,3} (?!\d)    # Two numbers, unless the second is a year.
    """,
    re.VERBOSE,
)
WORD = re.compile(r"[^\W\d]\w*")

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
    r"\b((moves?|go|goes|plays?) (first|second|last|twice)|to (move|play)|starts|begins"
    r"|(lower|less|smaller) is better|smallest|lowest|costs)\b"
)
DENIAL = re.compile(r"\b(not|never|if|unless|again|twice|all|every|both|always)\b|n't")
SAYS_CHANCE = re.compile(r"\b(chance|(at|is|are) random|randomly|uniformly|equally likely)\b")


class Title(NamedTuple):
    """What the words round a tree say about it."""

    root: str = ""  # Who moves first: "max", "min", or "" if they do not say.
    branching: int | None = None


def title_lines(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return the lines of prose above the tree, and those below it."""
    starts = Counter(_first_name(line) for line in lines)
    below: list[Line] = []
    for line in reversed(lines[1:][-MOST_LINES:]):
        words = WORD.findall(line.text)
        is_caption = len(words) >= 3 or (words and words[0].lower() in HEADINGS)
        is_indented = line.text[0].isspace()
        if is_indented or not _is_prose(line, starts):
            break
        if not is_caption and not RULE.fullmatch(line.text) and not _says_who_starts(line.text):
            break
        below.append(line)

    above: list[Line] = []
    for line, following in pairwise(lines[: len(lines) - len(below)][: MOST_LINES + 1]):
        if not _is_prose(line, starts) and not _announces(line, following):
            break
        if re.match(r"\s*(:|=(?!=))", following.text):  # The line is a name for what follows.
            break
        above.append(line)
    return above, below


def title_in_front(line: Line) -> list[Line]:
    """Find a title that shares its line with the tree, as in `Exercise 2: [3, 5]`."""
    numbering = re.match(r"(Out ?\[\d+\]:|\(?[a-z]\)|\d+[.)])(?= +\[)", line.text)
    if numbering:
        return [Line(line.at, numbering.group())]
    found = re.match(r"([^\[\]{}<>:=]{1,200})[:=]\s*([\[({]|[-+]?\d)", line.text)
    if not found:
        return []
    text = _without_ornaments(found[1])
    is_one_name = re.fullmatch(r"(-|const|let|var)?\s*\S*", text)
    if is_one_name or text.count("(") != text.count(")") or PIECE_OF_A_TREE.search(text):
        return []
    return [Line(line.at, line.text[: found.end(1) + 1])]


def _first_name(line: Line) -> str:
    """Return the word that a line starts with, which may be the name of a node."""
    words = WORD.findall(line.text[:LONGEST_LINE].lower())
    return next((word for word in words if word not in MOVERS), "")


def _without_ornaments(text: str) -> str:
    text = ORNAMENTS.sub("", text, count=1)
    return MARKS_FOR_WORK.sub("", text).strip(" \t*_\"',;")


def _is_prose(line: Line, starts: Counter[str]) -> bool:
    """Tell whether a line is words for a person to read, and no part of the tree."""
    if RULE.fullmatch(line.text.strip()):
        return True
    text = _without_ornaments(line.text)
    if len(text) > LONGEST_LINE or text.count("(") != text.count(")"):
        return False
    if _says_who_starts(text) or (BRANCHING.fullmatch(text.lower()) and len(text) > len("b = 10")):
        return not re.search(r"[\[{]|\w\(|[:=].*[,\d].*[ ,]\d", text)
    if PIECE_OF_A_TREE.search(text) or not re.match(r"\(?[^\W\d]", text):
        return False

    words = [word.lower() for word in WORD.findall(text)]
    if re.search(r"[:=]\s*-?\d", text) and words[0] not in ("answer", "date"):
        return False  # It gives something a value.
    if _names_nodes(text, words, starts):
        return False
    first, *others = words
    if re.match(r"\w+'*\s*[:=]", text):  # It could be a definition.
        is_sentence = len(first) > 2 and sum(len(word) > 2 for word in others) >= 2
        return "=" not in text and not text.endswith(":") and (is_heading(first) or is_sentence)
    real_words = [word for word in words if len(word) > 2 or not word.isascii()]
    is_one_node = mover_named(text) and all(
        word in FILLERS or mover_named(word) for word in real_words
    )
    if is_heading(first):
        return True
    return bool(real_words) and not is_one_node and not as_number_token(text)


def is_heading(text: str) -> bool:
    """Tell whether a line has a word that titles have, such as "Figure" or "Q3"."""
    words = WORD.findall(text.lower())
    return any(word in HEADINGS or re.fullmatch(r"q\d+[a-z]?", word) for word in words)


def _names_nodes(text: str, words: list[str], starts: Counter[str]) -> bool:
    """Tell whether a line's words start other lines, as those of an edge or a definition do."""
    after_colon = WORD.findall(text.partition(":")[2].lower())
    if after_colon and all(starts[word] for word in after_colon):
        return True
    if words[0] in HEADINGS:
        return len(words) == 2 and len(words[1]) > 1 and starts[words[1]] > 0
    return len(words) <= 3 and any(starts[word] > (word == words[0]) for word in words)


def _announces(line: Line, following: Line) -> bool:
    """Tell whether a line such as `Edges:` stands above names, and so is not a definition."""
    word = line.text.strip().removesuffix(":")
    if not line.text.rstrip().endswith(":") or not word.isalpha() or len(word) < 3:
        return False
    return not mover_named(word) and bool(re.match(r"[\s*-]*[^\W\d]", following.text))


def _says_who_starts(text: str) -> bool:
    """Tell whether a line starts with a phrase such as "MIN moves first" or "root: MIN"."""
    found = WHO_STARTS.match(text.lower())
    if not found:
        return False
    return bool(found["before"]) or not text[found.end() :].strip(" .\"'")


def read_title(source: Source, lines: list[Line]) -> Title:
    """Return what these lines say about the tree. Refuse any that could say more than we follow."""
    root = ""
    branching = None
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
    return Title(root, branching)


def _has_chance(source: Source) -> bool:
    """Tell whether the tree itself, with its title taken out, marks any chance node."""
    words = {word.lower() for word in words_in(source.text)}
    return not words.isdisjoint((*CHANCE_WORDS, "p", "prob", "probability"))


def refuse_comment_on_root(source: Source, root: str) -> None:
    """Raise an error if a comment says that the other player moves first."""
    comments = source.comments()
    lines = source.lines() if comments else []
    tree_starts = next((line.at for line in lines if re.search(r"\d", line.text)), 0)
    for comment in comments:
        text = comment.text.strip("#/* \t").lower()
        found = WHO_STARTS.search(text)
        is_above_tree = comment.at < tree_starts
        # Further down, "MIN to move" is about some other node.
        if found and (is_above_tree or re.search(r"root|first|start|begin", found.group())):
            said = MOVERS[found["before"] or found["after"]]
        elif comment.at == 0:
            said = MOVERS.get(text, root)
        else:
            continue
        if said != root and said != "chance":
            cause = (
                f"this comment says that {said.upper()} moves first, but a comment is not obeyed. "
                f"Make it a title above the tree, or choose {said} as the root."
            )
            raise source.error(comment.at, cause)
