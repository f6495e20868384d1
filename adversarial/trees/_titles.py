"""Finding the words above and below a tree, such as "Figure 3: MIN moves first".

A line of the tree must never be taken for a title, so any line in doubt is left to be read.
"""

import re
from collections import Counter
from itertools import pairwise

from adversarial.trees._movers import (
    FILLERS,
    MOVERS,
    mover_named,
)
from adversarial.trees._source import Line
from adversarial.trees._statements import BRANCHING, WHO_STARTS
from adversarial.trees._tokens import as_number_token

MOST_LINES = 20  # Above the tree, and again below it.
LONGEST_LINE = 1_000

HEADINGS = {
    *("title", "figure", "fig", "exercise", "question", "problem", "example", "task", "homework"),
    *("assignment", "exam", "quiz", "lecture", "slide", "chapter", "part", "note", "notes", "hint"),
    *("source", "author", "name", "date", "course", "answer", "tree", "game", "minimax", "pruning"),
}

# A line such as "Depth: 2" or "Value = 3". It is no definition if nothing else has its name.
FIGURE = re.compile(
    r"(?:(?:student|tree|root|minimax) )?"
    r"(id|number|group|depth|height|levels|plies|answer|value|result) ?[:=] ?[-+]?\d[\d./-]*;?",
    re.IGNORECASE,
)

# These start a line: Markdown's marks, and a number such as 3. or (b).
ORNAMENTS = re.compile(r"[\s*_>\"']*(\(?(\d+(\.\d+)*[a-z]?|[a-z])[.)]\s+)?")
RULE = re.compile(r"[-=_*~─═]{3,}|sep=[,;|]")  # An underline, or Excel's first line.
MARKS_FOR_WORK = re.compile(r"[(\[]\s*\d+\s*(points?|pts?|marks?)\.?\s*[)\]]", re.IGNORECASE)
PIECE_OF_A_TREE = re.compile(
    r"""
      [\[\]{}<|] | -> | → | \w\( | ^\(.*\(            # A bracket or an arrow.
    | (?<![\w.]) \d[\d.]* [\s,;]+ -?\d{1,3} (?!\d)    # Two numbers, unless the second is a year.
    """,
    re.VERBOSE,
)
# A word, or a number and then two words, as in "2024 final exam".
START_OF_PROSE = re.compile(r"\(?[^\W\d]|\d[\d.]* [^\W\d]{3,}[ -][^\W\d]{3,}")
MIN_MAX = re.compile(r"\b(min[-/]max|max[-/]min)\b", re.IGNORECASE)
WORD = re.compile(r"[^\W\d]\w*")


def title_lines(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return the lines of prose above the tree, and those below it from the last upwards."""
    starts = Counter(_first_name(line) for line in lines)
    uses = Counter(word.lower() for line in lines for word in WORD.findall(line.text))

    def is_figure(line: Line) -> bool:
        found = FIGURE.fullmatch(line.text)
        return found is not None and uses[found[1].lower()] == 1

    below: list[Line] = []
    for line in reversed(lines[1:][-MOST_LINES:]):
        is_caption = _is_prose(line, starts) and _is_caption(line.text)
        if line.text[0].isspace() or not (is_caption or is_figure(line)):
            break
        below.append(line)

    above: list[Line] = []
    for line, following in pairwise(lines[: len(lines) - len(below)][: MOST_LINES + 1]):
        if not (_is_prose(line, starts) or _announces(line, following) or is_figure(line)):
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


def _is_caption(text: str) -> bool:
    """Tell whether some prose is surely no last line of the tree, such as `good move 3`."""
    if RULE.fullmatch(text) or _says_who_starts(text):
        return True
    words = WORD.findall(text)
    is_sentence = len(words) >= 3 and not re.search(r"\d\W?$", text)
    return is_sentence or bool(re.match(r"Fig(ure|\.) ?\d", text))


def _first_name(line: Line) -> str:
    """Return the word that a line starts with, which may be the name of a node."""
    words = WORD.findall(MIN_MAX.sub("minimax", line.text[:LONGEST_LINE]).lower())
    return next((word for word in words if word not in MOVERS), "")


def _without_ornaments(text: str) -> str:
    text = ORNAMENTS.sub("", text, count=1)
    return MARKS_FOR_WORK.sub("", text).strip(" \t*_\"',;")


def _is_prose(line: Line, starts: Counter[str]) -> bool:
    """Tell whether a line is words for a person to read, and no part of the tree."""
    if RULE.fullmatch(line.text.strip()):
        return True
    text = MIN_MAX.sub("minimax", _without_ornaments(line.text))
    if len(text) > LONGEST_LINE or text.count("(") != text.count(")"):
        return False
    gives_branching = text.lower().startswith("branching") and BRANCHING.fullmatch(text.lower())
    if _says_who_starts(text) or gives_branching:  # Unless the tree follows on the same line.
        return not re.search(r"[\[{]|\w\(|[:=].*[,\d].*[ ,]\d", text)
    if PIECE_OF_A_TREE.search(text) or not START_OF_PROSE.match(text):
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
    if is_heading(first):
        return True
    real_words = [word for word in words if len(word) > 2 or not word.isascii()]
    is_one_node = mover_named(text) and all(
        word in FILLERS or mover_named(word) for word in real_words
    )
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
    if words[0] in HEADINGS and not (text.islower() and starts[words[0]] > 1):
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
