"""Holding the words that were not obeyed against the tree that was read.

A comment or a name may speak of MAX, MIN or chance. If the tree does not bear it out, there is a
warning. If a comment says outright that MIN starts or that chance moves, the text is refused.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict

from adversarial.trees._movers import EVERYDAY_WORDS, MOVERS, is_only_a_mover, words_in
from adversarial.trees._source import Line, Source
from adversarial.trees._statements import (
    ASKS_ABOUT_MAX,
    DENIAL,
    NOT_ABOUT_TURNS,
    SAYS_CHANCE,
    WHO_STARTS,
)
from adversarial.trees._subtrees import MOVER_AT, Subtree

ADVICE = "Write 'MIN moves first' as a title, or mark the nodes, as in min(3, 5) or chance(3, 5)."
NEXT_PLAYER = {"max": "min", "min": "max"}

Turns = list[tuple[Subtree, str]]  # The nodes that have children, root first, and who moves there.


def check_remarks(
    source: Source, top: Subtree, root: str, tree_name: Line | None, is_python: bool
) -> None:
    """Check each name and comment. `tree_name` is the `t` of `t = [3, 5]`.

    In Python's `TreeGame(...)`, the name of a move is surely no more than that.
    """
    turns = _turns(top, root)
    if not turns:
        return
    if not is_python:
        _check_names(source, turns)
    _check_comments(source, turns)
    if tree_name and not _fits_whole_tree(movers_in(" ".join(words_in(tree_name.text))), turns):
        source.doubt(tree_name.at, f"the name {tree_name.text!r:.60} is not obeyed. {ADVICE}")


def _turns(top: Subtree, root: str) -> Turns:
    turns = []
    to_visit = [(top, root)]
    while to_visit:
        node, due = to_visit.pop()
        if node.children:
            mover = MOVER_AT.get(type(node.tree), due)
            turns.append((node, mover))
            to_visit.extend((child, NEXT_PLAYER.get(mover, due)) for child in node.children)
    return turns


def movers_in(text: str) -> list[str]:
    """List the movers that some words speak of. One who is said to start comes first."""
    text = ASKS_ABOUT_MAX.sub("", NOT_ABOUT_TURNS.sub("", text.lower()))
    words = [found["before"] or found["after"] for found in WHO_STARTS.finditer(text)]
    words += [word for word in words_in(text) if word not in EVERYDAY_WORDS]
    movers = [MOVERS[word] for word in words if word in MOVERS]
    if SAYS_CHANCE.search(text) or text in EVERYDAY_WORDS:
        movers.append("chance")
    return movers


def _fits_whole_tree(said: list[str], turns: Turns) -> bool:
    """Tell whether the first player named is the first to move, and any chance is in the tree."""
    if "chance" in said and all(mover != "chance" for _, mover in turns):
        return False
    named = next((mover for mover in said if mover != "chance"), None)
    return named is None or named == next((mover for _, mover in turns if mover != "chance"), None)


def _check_names(source: Source, turns: Turns) -> None:
    """Doubt a name such as `min_left` at a node where MAX moves."""
    names = {child.name for node, _ in turns for child in node.children}
    for node, mover in turns:
        if not isinstance(node.name, str) or node.name in EVERYDAY_WORDS:
            continue
        said = movers_in(" ".join(words_in(node.name)))
        # E is an expectation in max(E(3, 5), 4), but not among nodes that are lettered in order.
        if source.text.startswith(("E(", "E[", "EV("), node.at) and names.isdisjoint("DF"):
            said = ["chance"]
        if said and mover not in said:
            cause = f"{node.name!r:.60} is read as a name, and {mover.upper()} moves there."
            source.doubt(node.at, f"{cause} {ADVICE}")


def _check_comments(source: Source, turns: Turns) -> None:
    """Hold each comment against the nodes that start on its line, or else on the nearest one."""
    comments = source.comments()
    if not comments:
        return
    breaks = [found.start() for found in re.finditer("\n", source.text)]
    movers_on = defaultdict(set)
    for node, mover in turns:
        movers_on[bisect_left(breaks, node.at)].add(mover)
    lines = sorted(movers_on)
    lines_of_tree = {bisect_left(breaks, line.at) for line in source.lines()}

    for comment in comments:
        text = comment.text.strip("#/* \t").lower()
        said = movers_in(text)
        line = bisect_left(breaks, comment.at)
        if not said:
            continue
        if line in lines_of_tree:
            nearest = lines[max(bisect_right(lines, line) - 1, 0)]
        else:  # A comment on a line of its own is about what follows.
            nearest = lines[min(bisect_right(lines, line), len(lines) - 1)]

        starts = WHO_STARTS.search(text)  # Further down, "MIN to move" is about some other node.
        names_root = starts and re.search(r"root|first|start|begin", starts.group())
        is_on_whole_tree = bool(names_root) or line < lines[0] or len(lines) == 1
        if _fits_whole_tree(said, turns) if is_on_whole_tree else said[0] in movers_on[nearest]:
            continue

        cause = f"the comment {comment.text.strip()!r:.60} is not obeyed. {ADVICE}"
        is_outright = is_only_a_mover(text) or (starts and not DENIAL.search(text))
        is_on_root = is_on_whole_tree or line == lines[0]
        if text == "chance" or (is_outright and is_on_root and said[0] == "min" != turns[0][1]):
            raise source.error(comment.at, cause)
        source.doubt(comment.at, cause)
