"""The kinds of problem that a worksheet can hold."""

from typing import NamedTuple

from adversarial.game import Search
from adversarial.search import alphabeta, expectimax, maxn, minimax

SIDES = "▲ is MAX and ▼ is MIN."


class Kind(NamedTuple):
    """One kind of problem."""

    title: str
    search: Search  # It works out the key.
    shapes: list[tuple[int, int]]  # Each is (branching, depth). The problems take them in turn.
    task: str  # What the sheet asks the learner to do.


KINDS = {
    "minimax": Kind(
        title="Minimax",
        search=minimax,
        shapes=[(2, 3), (3, 2)],
        task=f"{SIDES} Write each node's value.",
    ),
    "alphabeta": Kind(
        title="Alpha-beta",
        search=alphabeta,
        shapes=[(2, 4), (2, 3), (4, 2)],
        task=f"{SIDES} Search from left to right. Write α and β as you enter each node, "
        "and its value or bound as you leave. Cross out every move that is pruned.",
    ),
    "maxn": Kind(
        title="Max-n",
        search=maxn,
        shapes=[(2, 3)],
        task="▲, ▼ and ◆ are players 0, 1 and 2, and a leaf has their utilities in that order. "
        "Write each node's vector.",
    ),
    "expectimax": Kind(
        title="Expectimax",
        search=expectimax,
        shapes=[(3, 2), (2, 3)],
        task=f"{SIDES} A circle is chance, with probabilities on its edges. "
        "Write each node's value.",
    ),
}
