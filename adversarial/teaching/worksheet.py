"""Trees to search on paper, and their worked answers."""

from collections.abc import Iterator, Sequence
from html import escape
from random import Random
from typing import NamedTuple

from adversarial.byhand.marking import ALPHABETAS
from adversarial.byhand.problems import random_tree
from adversarial.drawing import draw
from adversarial.game import MAX, Search, name_of
from adversarial.games import TreeGame
from adversarial.plumbing.text import brief, count
from adversarial.search import alphabeta, expectimax, maxn, minimax
from adversarial.teaching._page import page
from adversarial.tracing import Trace, record
from adversarial.tracing.explain import place, why_cut
from adversarial.tracing.trace import Node, window_text

MOST_PROBLEMS = 25
SIDES = "▲ is MAX and ▼ is MIN."


class Kind(NamedTuple):
    title: str
    search: Search
    shapes: tuple[tuple[int, int], ...]  # Branching and depth, taken in turn.
    task: str


KINDS = {
    "minimax": Kind("Minimax", minimax, ((2, 3), (3, 2)), f"{SIDES} Write each node's value."),
    "alphabeta": Kind(
        "Alpha-beta",
        alphabeta,
        ((2, 4), (2, 3), (4, 2)),
        f"{SIDES} Search from left to right. Write α and β as you enter each node, "
        "and its value or bound as you leave. Cross out every move that is pruned.",
    ),
    "maxn": Kind(
        "Max-n",
        maxn,
        ((2, 3),),
        "▲, ▼ and ◆ are players 0, 1 and 2, and a leaf has their utilities in that order. "
        "Write each node's vector.",
    ),
    "expectimax": Kind(
        "Expectimax",
        expectimax,
        ((3, 2), (2, 3)),
        f"{SIDES} A circle is chance, with probabilities on its edges. Write each node's value.",
    ),
}


def problems(kind: str, amount: int, seed: int) -> Iterator[TreeGame]:
    """Trees with one right answer, whatever conventions a class has been taught."""
    rng, shapes, seen = Random(f"{kind} {seed}"), KINDS[kind].shapes, set[str]()
    while len(seen) < amount:
        tree = random_tree(kind, *shapes[len(seen) % len(shapes)], rng.getrandbits(64))
        trace = record(KINDS[kind].search, tree)
        if repr(tree) in seen or any(map(_has_tie, trace.nodes)):
            continue
        if kind == "alphabeta" and (
            len(trace.pruned) < 2
            or any(record(other, tree).pruned != trace.pruned for other in ALPHABETAS)
        ):
            continue
        seen.add(repr(tree))
        yield tree


def _has_tie(node: Node) -> bool:
    if node.odds or node.mover is None:
        return False
    own = [c.value[node.mover] if isinstance(c.value, tuple) else c.value for c in node.searched]
    return len({round(value, 6) for value in own}) < len(own)


def _reason(node: Node) -> str:
    assert node.mover is not None
    below = ", ".join(child.label for child in node.searched)
    if node.odds:
        terms = " + ".join(f"{brief(node.odds[c.path[-1]])} × {c.label}" for c in node.searched)
        return f"{terms} = {node.label}."
    if isinstance(node.value, tuple):
        own = " and ".join(brief(child.value[node.mover]) for child in node.searched)
        return f"{name_of(node.mover, 3)} compares {own}, and takes {brief(node.value)}."
    window = "Given α = {} and β = {}. ".format(*window_text(node.window)) if node.window else ""
    if node.skipped:
        return f"{window}It reads {below}. {why_cut(node)} Write {node.label}."
    pick = "largest" if node.mover == MAX else "smallest"
    return f"{window}{name_of(node.mover)} takes the {pick} of {below}. Write {node.label}."


def _worked(trace: Trace) -> str:
    left = [node for kind, node, *_ in trace.steps if kind == "leave" and node.searched]
    steps = "".join(f"<li><b>At {place(n.path)}:</b> {escape(_reason(n))}</li>" for n in left)
    skipped = len(trace.game.leaves) - len(trace.leaves)  # type: ignore[attr-defined]
    unread = f" It leaves {count(skipped, 'leaf', 'leaves')} unread." * bool(skipped)
    answer = f"The value is {brief(trace.value)}, by move {trace.move}.{unread}"
    return f"{draw(trace)._repr_html_()}<ol>{steps}</ol><p><b>{answer}</b></p>"


def worksheet(kinds: Sequence[str], amount: int, seed: int) -> tuple[str, str]:
    """The sheet and its key, with `amount` problems of each kind."""
    if not 1 <= amount <= MOST_PROBLEMS:
        raise ValueError(f"A sheet has from 1 to {MOST_PROBLEMS} problems of a kind, not {amount}.")
    sheet = ["<p>Name: ______________________________</p>"]
    key = ["<p>Moves are numbered from 0, from the left.</p>"]
    for name in dict.fromkeys(kinds):
        kind = KINDS[name]
        for tree in problems(name, amount, seed):
            heading = f"<section><h2>{len(sheet)}. {kind.title}</h2>"
            blanks = "<p>Value at the root: ____________ &emsp; Best move: ______</p>"
            sheet.append(f"{heading}<p>{kind.task}</p>{draw(tree)._repr_html_()}{blanks}</section>")
            text = f"<p><small><code>{escape(repr(tree))}</code></small></p>"
            key.append(f"{heading}{_worked(record(kind.search, tree))}{text}</section>")
    title = f"Adversarial search: worksheet {seed}"
    return page(title, "\n".join(sheet)), page(f"{title}, key", "\n".join(key))
