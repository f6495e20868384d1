"""What a recording holds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, nextafter
from types import CodeType
from typing import Any, Literal, NamedTuple

from adversarial.game import Game, Move, State
from adversarial.plumbing.text import brief

Path = tuple[Move, ...]
Window = tuple[float, float]


def merged(pairs: Iterable[tuple[Move, float]]) -> dict[Move, float]:
    """Each outcome's probability, even if it is listed twice."""
    odds: dict[Move, float] = {}
    for outcome, probability in pairs:
        odds[outcome] = odds.get(outcome, 0) + probability
    return odds


def window_text(window: Window) -> tuple[str, str]:
    """Alpha and beta. In a null window, 5⁺ is the number just above 5."""
    alpha, beta = window
    if alpha == beta or nextafter(alpha, inf) != beta:
        return brief(alpha), brief(beta)
    if len(repr(alpha)) <= len(repr(beta)):
        return brief(alpha), brief(alpha) + "⁺"
    return brief(beta) + "⁻", brief(beta)


@dataclass(eq=False, slots=True, repr=False)
class Node:
    """A position that the search made. Values and windows are MAX's, however the code had them."""

    path: Path
    state: State
    parent: "Node | None"
    made: dict[Move, "Node"] = field(default_factory=dict)
    # The rest is filled in by a `Walk`, whose nodes are all visited.
    visits: int = 0
    searched: list["Node"] = field(default_factory=list)  # Visited children, in that order.
    mover: int | None = None  # None once the game is over.
    moves: list[Move] = field(default_factory=list)
    window: Window | None = None  # On entry.
    value: Any = None  # What the search returned for it: a number, a vector, yes or no, or None.
    relation: str = "="  # How the true value compares with `value`: "=", "≤" or "≥".
    low: float = -inf  # The true value is proved to lie from `low` to `high`.
    high: float = inf
    stop: str = ""  # Why it was not expanded, if that is known: "estimate" or "table".
    quiescent: bool = False  # Whether it lies past the depth limit.
    stand_pat: float | None = None  # Its own estimate, if that competed with its children.
    odds: dict[Move, float] = field(default_factory=dict)  # If it takes an average.
    limits: Window = (-inf, inf)  # What the search assumed of the outcomes that it skipped.
    abandoned: bool = False  # Whether an exception, such as a time-out, ended its search.

    @property
    def skipped(self) -> list[Move]:
        """The moves cut off here. A node that was never expanded has cut nothing."""
        seen = {child.path[-1] for child in self.searched}
        return (
            [move for move in self.moves if move not in seen] if seen and not self.abandoned else []
        )

    @property
    def label(self) -> str:
        """The value as it is drawn: "3", "≤ 2", or "yes" or "no" for a yes-or-no search."""
        if self.value is None:
            return ""
        if isinstance(self.value, bool):
            return "yes" if self.value else "no"
        return brief(self.value) if self.relation == "=" else f"{self.relation} {brief(self.value)}"

    def interval(self, children: Iterable["Node"]) -> Window:
        """Where the average must lie, given these children and nothing of the others."""
        known = {child.path[-1]: (child.low, child.high) for child in children}
        ends = [(p, known.get(outcome, self.limits)) for outcome, p in self.odds.items()]
        low = sum(p * max(pair[0], self.limits[0]) for p, pair in ends)
        high = sum(p * min(pair[1], self.limits[1]) for p, pair in ends)
        return (low if low == low else -inf), (high if high == high else inf)

    def lineage(self) -> Iterator["Node"]:
        """This node, its parent, and so on up to the root."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent


class Line(NamedTuple):
    """A line of the search's source, about to run."""

    code: CodeType
    number: int
    variables: dict[str, Any]
    window: Window | None


class Step(NamedTuple):
    kind: Literal["enter", "line", "cut", "leave"]
    node: Node
    line: Line | None
    then: Node  # The node with the window and value of this visit, if a later one changed them.


class Trace:
    """What a search did. A path is the tuple of moves from the root, which is `()`."""

    def __init__(self, game: Game, nodes: list[Node], steps: list[Step]) -> None:
        self.game, self.nodes, self.steps = game, nodes, steps
        self.error: Exception | None = None
        self.viewpoint = "max"  # Or another of `VIEWPOINTS`, or "vector".
        self.me = 0  # Whose utility the values are, if they are numbers.
        self._iterations: list[Trace] = []
        self.value: Any = None
        self.move: Move = None

    @cached_property
    def visited(self) -> list[Path]:
        """The nodes that the search entered or scored, in order of first visit."""
        return [node.path for node in self.nodes]

    @cached_property
    def leaves(self) -> list[Path]:
        """The visited nodes that the search went no deeper from."""
        return [node.path for node in self.nodes if not node.searched]

    @cached_property
    def pruned(self) -> list[Path]:
        """The topmost nodes that the search skipped, in the order that it gave them up."""
        cuts = dict.fromkeys(step.node for step in self.steps if step.kind == "cut")
        return [(*node.path, move) for node in cuts for move in node.skipped]

    @cached_property
    def estimated(self) -> list[Path]:
        """The leaves where the game was not over and the search stopped to estimate."""
        return [node.path for node in self.nodes if node.stop == "estimate"]

    @cached_property
    def table_hits(self) -> list[Path]:
        """The leaves whose value was remembered from an earlier visit."""
        return [node.path for node in self.nodes if node.stop == "table"]

    @cached_property
    def quiescent(self) -> list[Path]:
        """The nodes past the depth limit, which a quiescence search or an extension visited."""
        return [node.path for node in self.nodes if node.quiescent]

    @property
    def iterations(self) -> list["Trace"]:
        """A trace for each time that the search started again from the root."""
        return self._iterations or [self]

    def __repr__(self) -> str:
        return (
            f"<Trace: value {self.value!r}, move {self.move!r}; {len(self.visited):,} visited, "
            f"{len(self.leaves):,} of them leaves; {len(self.pruned):,} pruned>"
        )
