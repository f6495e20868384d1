"""Searching a random tree by hand, and having the first mistake explained."""

from itertools import count

from adversarial.byhand.marking import ALPHABETAS, first_mistake
from adversarial.byhand.problems import random_tree
from adversarial.drawing import Figure, draw
from adversarial.drawing.layout import TRIANGLE, arrange
from adversarial.drawing.outline import Outline
from adversarial.drawing.trees import along, edge, paint
from adversarial.game import MAX, MIN, Search
from adversarial.plumbing.html import tag
from adversarial.plumbing.text import brief
from adversarial.search import expectimax, maxn, minimax, pruned_maxn, star1
from adversarial.tracing import record
from adversarial.tracing.explain import place
from adversarial.tracing.trace import Node, Path
from adversarial.widgets._panel import Panel, at, button, say, stage, still_of

MOST_LEAVES = 32


SEARCHES: dict[str, list[Search]] = {  # For each name, every convention that is accepted.
    "minimax": [minimax],
    "alphabeta": ALPHABETAS,
    "maxn": [maxn],
    "pruned maxn": [lambda game, state: pruned_maxn(game, state, 9)],
    "expectimax": [expectimax],
    "star1": [lambda game, state: star1(game, state, 0, 10)],
}
RULES = {
    "maxn": " A value is three numbers, such as 1 2 6. Ties go to the left.",
    "pruned maxn": " A value is three numbers, which add up to 9. Ties go to the left.",
    "star1": " Every leaf lies from 0 to 10.",
}


def practice(
    search: str = "alphabeta", *, branching: int = 2, depth: int = 3, seed: int = 0
) -> Panel:
    """Endless random trees, of up to 32 leaves, to do a search on by hand.

    It is "minimax", "alphabeta", "maxn", "pruned maxn", "expectimax" or "star1".
    """
    if search not in SEARCHES:
        raise ValueError(f"practice takes {' or '.join(map(repr, SEARCHES))}, not {search!r}.")
    if not (2 <= branching <= 5 and 2 <= depth <= 5 and branching**depth <= MOST_LEAVES):
        raise ValueError(
            f"A practice tree needs a branching and a depth of 2 or more, and at most "
            f"{MOST_LEAVES} leaves. Try branching=3, depth=2 or branching=2, depth=4."
        )
    return Panel(Practice(search, branching, depth, seed))


def _typed(node: Node) -> str:
    return " ".join(map(str, node.value)) if isinstance(node.value, tuple) else node.label


class Practice:
    def __init__(self, search: str, branching: int, depth: int, seed: int) -> None:
        self.name, self.searches = search, SEARCHES[search]
        self.prunes = search in ("alphabeta", "pruned maxn", "star1")
        trees = (random_tree(search, branching, depth, number) for number in count(seed))
        self._trees = (t for t in trees if not self.prunes or record(self.searches[0], t).pruned)
        self._next_tree()

    def _next_tree(self) -> None:
        self.game = next(self._trees)
        outline = Outline(self.game, (), None, None)
        outline.open_all(most=4 * MOST_LEAVES)
        self.items = list(outline.root.walk())
        self.layout = arrange(outline.root, windows=False, gap=16 if len(self.items) < 35 else 5)
        self._clear()

    def _clear(self) -> None:
        self.values: dict[Path, str] = {}
        self.cuts: set[Path] = set()
        self.wrong: Path | None = None
        self.message = "Work from left to right. Type a value in each node"
        if self.prunes:
            bounds = " (2, or <=2 for a bound)" * (self.name != "pruned maxn")
            self.message += f" that is searched{bounds}, and click each pruned edge"
        self.message += f".{RULES.get(self.name, '')} Press Check at any time."

    def act(self, action: str, value: str) -> None:
        self.wrong = None
        if action == "new":
            self._next_tree()
        elif action == "clear":
            self._clear()
        elif action == "cut":
            self.cuts ^= {self.items[int(value)].path}
        elif action.startswith("value "):
            self.values[self.items[int(action.removeprefix("value "))].path] = value
        elif action == "answer":
            trace = record(self.searches[0], self.game)
            self.values = {node.path: _typed(node) for node in trace.nodes if node.searched}
            self.cuts = set(trace.pruned)
            self.message = f"The value is {brief(trace.value)}, by move {trace.move}."
        elif mistake := first_mistake(self.game, self.cuts, self.values, self.searches):
            self.wrong, self.message = mistake.path, mistake.text
        else:
            self.message = "✓ All correct. Press New tree for another."

    def html(self) -> str:
        edges, overlays = [], []
        for index, item in enumerate(self.items):
            pruned = any(item.path[: len(cut)] == cut for cut in self.cuts)
            item.look, item.lit = "pruned" if pruned else "plain", item.path == self.wrong
            if self.prunes and item.path:
                parent = next(other for other in self.items if item in other.children)
                start, end = edge(parent, item, self.layout)
                (x1, y1), (x2, y2) = along(start, end, 0.3), end
                edges.append(
                    tag("line", x1=x1, y1=y1, x2=x2, y2=y2, data_action="cut", data_value=index)
                )
                cut = item.path in self.cuts
                name = str(item.path[-1]) if item.probability is None else brief(item.probability)
                overlays.append(
                    button(
                        "✕" if cut else name,
                        "cut",
                        index,
                        style=at(along(start, end, 1 - 12 / (end[1] - start[1]))),
                        aria_pressed=str(cut).lower(),
                        aria_label=f"Prune {place(item.path)}",
                    )
                )
            if item.mover is not None:
                x, y = self.layout.tops[item]
                y += {MAX: TRIANGLE[1] - 12, MIN: 12}.get(item.mover, TRIANGLE[1] / 2)
                overlays.append(
                    tag(
                        "input",
                        type="text",
                        value=self.values.get(item.path, ""),
                        data_action=f"value {index}",
                        class_="adv-blank" + " adv-wide" * ("maxn" in self.name),
                        style=at((x, y)),
                        hidden="" if pruned else None,
                        aria_label=f"Value of {place(item.path)}",
                    )
                )
        clickable = tag("svg", "".join(edges), width=self.layout.width, height=self.layout.height)
        figure = Figure(paint(self.items[0], self.layout), f"The tree {self.game!r}")
        names = {"check": "Check", "clear": "Clear", "answer": "Show answer", "new": "New tree"}
        controls = "".join(button(text, action) for action, text in names.items())
        tree = tag("div", stage(figure, [clickable, *overlays]), class_="adv-split")
        return tag(
            "div",
            tree + tag("div", controls, class_="adv-row") + say(self.message),
            class_="adv-tall",
        )

    def still(self) -> dict[str, str]:
        return still_of(draw(self.game), "A tree to search by hand.")
