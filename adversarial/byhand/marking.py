"""Marking a search that was done by hand.

The learner says which nodes are pruned, and perhaps what each inner node is worth. The marker
records the real search, and goes through its steps until the learner's work differs from it.
"""

import re
from collections.abc import Mapping
from math import isnan
from typing import NamedTuple

from adversarial.byhand.conventions import alphabeta_like
from adversarial.game import MAX, Search, name_of
from adversarial.games import TreeGame
from adversarial.plumbing.text import brief, number
from adversarial.tracing import Trace, record
from adversarial.tracing.explain import BOUND_LETTERS, guarantee, place, why_cut
from adversarial.tracing.trace import Node, Path

# Work may follow any of these. The first is the course's own convention.
ALPHABETAS = [
    alphabeta_like(strict=False, fail_hard=False),
    alphabeta_like(strict=False, fail_hard=True),
    alphabeta_like(strict=True, fail_hard=False),
    alphabeta_like(strict=True, fail_hard=True),
]

TOLERANCE = 0.006  # An answer may be rounded to two decimal places.
LARGEST_EXACT = 1e15  # Above this, a float may not be the whole number that was typed.
# What may be typed before a number, and the relation that it means. Longer signs come first.
SIGNS = {"<=": "≤", "≤": "≤", "<": "≤", ">=": "≥", "≥": "≥", ">": "≥", "=": "="}


class Mistake(NamedTuple):
    """Something wrong in a learner's work."""

    step: int  # How many nodes the search had finished before it.
    path: Path
    text: str


def pruning_mistake(game: TreeGame, cuts: set[Path]) -> str | None:
    """Explain the first mistake in a learner's alpha-beta pruning, or give None if there is none.

    `cuts` holds the paths of the topmost nodes that the learner pruned. Each convention that
    books use is accepted.
    """
    mistake = first_mistake(game, cuts, None, ALPHABETAS)
    return mistake.text if mistake else None


def first_mistake(
    game: TreeGame, cuts: set[Path], values: Mapping[Path, str] | None, searches: list[Search]
) -> Mistake | None:
    """Find the first thing that is wrong, in the order of the search.

    `values` holds what was typed at each inner node, or is None if no values were asked for.
    The work is right if it agrees with any of `searches`. Otherwise it is marked against the
    search that it follows for longest.
    """
    mistakes = []
    for search in searches:
        mistake = _first_difference(record(search, game), cuts, values)
        if mistake is None:
            return None
        mistakes.append(mistake)
    return max(mistakes, key=lambda mistake: mistake.step)


def read_number(text: str) -> float | None:
    """Read a number as a person might type it. Give None if the text is not a number."""
    try:
        value = float(text.strip().replace("−", "-").replace("∞", "inf"))
    except ValueError:
        return None
    if isnan(value):
        return None
    if value.is_integer() and abs(value) < LARGEST_EXACT:
        return int(value)
    return value


def _first_difference(
    trace: Trace, cuts: set[Path], values: Mapping[Path, str] | None
) -> Mistake | None:
    finished_nodes = 0
    for step in trace.steps:
        node = step.node
        text = None
        if step.kind == "enter" and node.path in cuts:
            text = _why_needed(node)
        elif step.kind == "cut":
            text = _missed_cut(node, cuts)
        elif step.kind == "leave" and node.searched and values is not None:
            text = _wrong_value(node, values.get(node.path, ""))
        if text:
            return Mistake(finished_nodes, node.path, text)
        if step.kind == "leave":
            finished_nodes += 1
    return None


def _missed_cut(node: Node, cuts: set[Path]) -> str | None:
    if all((*node.path, move) in cuts for move in node.skipped):
        return None
    return f"You missed a cut at {place(node.path)}. {why_cut(node)}"


def _why_needed(node: Node) -> str:
    """Explain why a node that the learner pruned has to be searched."""
    parent = node.parent
    assert parent is not None
    mistake = f"You pruned move {node.move} at {place(parent.path)}, but it has to be searched."
    return f"{mistake} {_why_no_cut_yet(node, parent)}"


def _why_no_cut_yet(node: Node, parent: Node) -> str:
    earlier = node.earlier_siblings
    if not earlier:
        return "It is the first move there: until it is searched, nothing is known."
    if isinstance(node.value, tuple):
        return (
            "A cut needs the mover to have so much that what is left is no better for "
            "the player just above than what that player already has."
        )
    if parent.odds:
        low, high = parent.interval(earlier)
        return f"The average could still be anywhere from {brief(low)} to {brief(high)}."
    if parent.window and any(above.odds for above in parent.lineage()):
        alpha, beta = parent.window
        return f"The window there, from {brief(alpha)} to {brief(beta)}, has not closed."
    return _why_bound_not_reached(parent, [sibling.value or 0 for sibling in earlier])


def _why_bound_not_reached(node: Node, values_so_far: list[float]) -> str:
    assert node.mover is not None
    if node.mover == MAX:
        so_far = f"So far MAX's best there is {number(max(values_so_far))}"
        opponent = "MIN"
        direction = "more"
    else:
        so_far = f"So far MIN's best there is {number(min(values_so_far))}"
        opponent = "MAX"
        direction = "less"
    elsewhere = guarantee(node)
    if elsewhere is None:
        return f"{so_far}, and {opponent} has no other option yet to compare that with."
    bound = number(elsewhere.value)
    return (
        f"{so_far}, and {opponent} has {BOUND_LETTERS[node.mover]} = {bound} from "
        f"{place(elsewhere.node.path)}. A cut needs {bound} or {direction}."
    )


def _wrong_value(node: Node, typed: str) -> str | None:
    """Explain what is wrong with the text typed at an inner node, if anything is."""
    where = place(node.path)
    if not typed.strip():
        return f"Right so far. Next, fill in {where}."
    if isinstance(node.value, tuple):
        return _wrong_vector(node, typed)

    relation, value = _read_bound(typed)
    if value is None:
        return f"At {where}, type a number, or a bound such as <=2."
    if not _is_accepted(value, node):
        return f"{number(value)} is not the value of {where}. {_how_to_find_value(node)}"
    may_be_more = node.high > value + TOLERANCE
    may_be_less = node.low < value - TOLERANCE
    if (relation == "≤" and may_be_more) or (relation == "≥" and may_be_less):
        return f"At {where} the number is right, but the bound points the wrong way."
    return None


def _wrong_vector(node: Node, typed: str) -> str | None:
    assert node.mover is not None
    words = re.findall(r"[^\s,()≥]+", typed)
    if tuple(read_number(word) for word in words) == node.value:
        return None
    mover = name_of(node.mover, players=3)
    return (
        f"That is not the value of {place(node.path)}. {mover} moves there, "
        f"and looks only at number {node.mover + 1} of each child. The whole vector of the "
        "first child where that is largest comes up. Type it as three numbers."
    )


def _read_bound(typed: str) -> tuple[str, float | None]:
    """Split text such as "<=2" into its relation and its number."""
    typed = typed.strip()
    for sign, relation in SIGNS.items():
        if typed.startswith(sign):
            return relation, read_number(typed.removeprefix(sign))
    return "=", read_number(typed)


def _is_accepted(value: float, node: Node) -> bool:
    """Tell whether `value` is the node's value, as a fail-soft or a fail-hard search has it."""
    alpha, beta = node.window or (node.low, node.high)
    fail_hard_value = min(max(node.value or 0, alpha), beta)
    # The test for equality is for infinities, whose difference is NaN.
    return any(
        value == right or abs(value - right) < TOLERANCE for right in (node.value, fail_hard_value)
    )


def _how_to_find_value(node: Node) -> str:
    assert node.mover is not None
    if node.odds:
        terms = [f"{brief(node.odds[child.move])} × {child.label}" for child in node.searched]
        advice = f"Add up {' + '.join(terms)}"
        if node.skipped:
            advice += ", and the rest at the most or the least that they could be"
        return f"{advice}."
    best = "largest" if node.mover == MAX else "smallest"
    labels = ", ".join(child.label for child in node.searched)
    return (
        f"{name_of(node.mover)} moves there and takes the {best} of the children "
        f"that were searched: {labels}."
    )
