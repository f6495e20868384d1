"""Marking a search that was done by hand."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from adversarial.byhand.conventions import CONVENTIONS, alphabeta_like
from adversarial.game import MAX, Search, name_of
from adversarial.games import TreeGame
from adversarial.plumbing.text import brief, number
from adversarial.tracing import Trace, record
from adversarial.tracing.explain import guarantee, place, why_cut
from adversarial.tracing.trace import Node, Path

ALPHABETAS = [alphabeta_like(*convention) for convention in CONVENTIONS]


class Mistake(NamedTuple):
    step: int  # How far into the search it comes.
    path: Path
    text: str


def read_number(text: str) -> float | None:
    """A number as a person might type it, or None."""
    text = text.strip().replace("−", "-").replace("∞", "inf")
    try:
        value = float(text)
    except ValueError:
        return None
    return None if value != value else int(value) if abs(value) < 1e15 and value % 1 == 0 else value


def first_mistake(
    game: TreeGame, cuts: set[Path], values: Mapping[Path, str] | None, searches: list[Search]
) -> Mistake | None:
    """The first thing wrong, in the order of the search, under the convention that suits best."""
    mistakes = [_against(record(search, game), cuts, values) for search in searches]
    return None if None in mistakes else max(filter(None, mistakes), key=lambda m: m.step)


def _against(trace: Trace, cuts: set[Path], values: Mapping[Path, str] | None) -> Mistake | None:
    left = 0
    for kind, node, *_ in trace.steps:
        left += kind == "leave"
        if kind == "enter" and node.path in cuts:
            return Mistake(left, node.path, _needed(node))
        if kind == "cut":
            for path in ((*node.path, move) for move in node.skipped):
                if path not in cuts:
                    text = f"You missed a cut at {place(node.path)}. {why_cut(node)}"
                    return Mistake(left, node.path, text)
        if kind != "leave" or not node.searched or values is None:
            continue
        if wrong := _wrong_value(node, values.get(node.path, "")):
            return Mistake(left - 1, node.path, wrong)
    return None


def _needed(node: Node) -> str:
    parent = node.parent
    assert parent is not None and parent.mover is not None
    start = f"You pruned move {node.path[-1]} at {place(parent.path)}, but it has to be searched."
    earlier = [child.value or 0 for child in parent.searched[: parent.searched.index(node)]]
    if not earlier:
        return f"{start} It is the first move there: until it is searched, nothing is known."
    if isinstance(node.value, tuple):
        return (
            f"{start} A cut needs the mover to have so much that what is left is no better for "
            "the player just above than what that player already has."
        )
    if parent.odds:
        low, high = map(brief, parent.interval(parent.searched[: len(earlier)]))
        return f"{start} The average could still be anywhere from {low} to {high}."
    if parent.window and any(above.odds for above in parent.lineage()):
        alpha, beta = map(brief, parent.window)
        return f"{start} The window there, from {alpha} to {beta}, has not closed."
    up, rival = parent.mover == MAX, guarantee(parent)
    mover, other, letter = ("MAX", "MIN", "β") if up else ("MIN", "MAX", "α")
    so_far = f"So far {mover}'s best there is {number(max(earlier) if up else min(earlier))}"
    if rival is None:
        return f"{start} {so_far}, and {other} has no other option yet to compare that with."
    return (
        f"{start} {so_far}, and {other} has {letter} = {number(rival[0])} from "
        f"{place(rival[1].path)}. A cut needs {number(rival[0])} or {'more' if up else 'less'}."
    )


def _wrong_value(node: Node, text: str) -> str | None:
    assert node.mover is not None
    if not text.strip():
        return f"Right so far. Next, fill in {place(node.path)}."
    if isinstance(node.value, tuple):
        if tuple(map(read_number, re.findall(r"[^\s,()≥]+", text))) == node.value:
            return None
        return (
            f"That is not the value of {place(node.path)}. {name_of(node.mover, 3)} moves there, "
            f"and looks only at number {node.mover + 1} of each child. The whole vector of the "
            f"first child where that is largest comes up. Type it as three numbers."
        )
    found = re.match(r"\s*(<=|≤|<|>=|≥|>|=|)(.*)", text, flags=re.S)
    assert found
    sign, value = {"<": "≤", ">": "≥"}.get(found[1][:1], found[1]), read_number(found[2])
    if value is None:
        return f"At {place(node.path)}, type a number, or a bound such as <=2."
    alpha, beta = node.window or (node.low, node.high)
    hard = min(max(node.value or 0, alpha), beta)
    near = [right for right in (node.value, hard) if abs(value - right) < 0.006 or value == right]
    if not near and node.odds:
        terms = " + ".join(f"{brief(node.odds[c.path[-1]])} × {c.label}" for c in node.searched)
        rest = ", and the rest at the most or the least that they could be" * bool(node.skipped)
        return f"{number(value)} is not the value of {place(node.path)}. Add up {terms}{rest}."
    if not near:
        below = ", ".join(child.label for child in node.searched)
        return (
            f"{number(value)} is not the value of {place(node.path)}. {name_of(node.mover)} moves "
            f"there and takes the {'largest' if node.mover == MAX else 'smallest'} of the children "
            f"that were searched: {below}."
        )
    if (sign == "≤" and node.high > value + 0.006) or (sign == "≥" and node.low < value - 0.006):
        return f"At {place(node.path)} the number is right, but the bound points the wrong way."
    return None
