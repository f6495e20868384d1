"""Searching a random tree by hand, and having the first mistake explained."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from adversarial.byhand.marking import ALPHABETAS, first_mistake
from adversarial.byhand.problems import random_tree
from adversarial.drawing import Figure, draw
from adversarial.drawing.layout import arrange
from adversarial.drawing.nodes import DrawnNode, Look
from adversarial.drawing.outline import Outline
from adversarial.drawing.painter import edge_ends, near_end, paint
from adversarial.drawing.sizes import value_centre
from adversarial.drawing.sketch import along
from adversarial.drawing.styles import TreeStyle
from adversarial.game import Search
from adversarial.games import TreeGame
from adversarial.plumbing.html import tag
from adversarial.plumbing.text import brief
from adversarial.search import expectimax, maxn, minimax, pruned_maxn, star1
from adversarial.tracing import record
from adversarial.tracing.explain import place
from adversarial.tracing.trace import Node, Path
from adversarial.widgets._controls import row, toggle
from adversarial.widgets._panel import Panel, at, button, say, stage, still_of

MOST_LEAVES = 32
MOST_NODES = 2 * MOST_LEAVES  # Every other node has two children or more.
CROWDED = 35  # A tree with this many nodes is drawn with narrow gaps.
CLICKABLE_FROM = 0.3  # Higher up an edge, a click could mean one of its siblings.

# In pixels.
WIDE_GAP = 16
NARROW_GAP = 5
BUTTON_ABOVE_NODE = 12
INPUT_FROM_BASE = 12


class Drill(NamedTuple):
    """One search that can be practised."""

    searches: list[Search]  # Every convention that is accepted. The first gives the shown answer.
    prunes: bool = False
    vectors: bool = False  # Whether a value has a number for each player.
    rules: str = ""  # What else the learner must be told.


DRILLS = {
    "minimax": Drill([minimax]),
    "alphabeta": Drill(ALPHABETAS, prunes=True),
    "maxn": Drill(
        [maxn],
        vectors=True,
        rules="A value is three numbers, such as 1 2 6. Ties go to the left.",
    ),
    "pruned maxn": Drill(
        [lambda game, state: pruned_maxn(game, state, total=9)],
        prunes=True,
        vectors=True,
        rules="A value is three numbers, which add up to 9. Ties go to the left.",
    ),
    "expectimax": Drill([expectimax]),
    "star1": Drill(
        [lambda game, state: star1(game, state, low=0, high=10)],
        prunes=True,
        rules="Every leaf lies from 0 to 10.",
    ),
}


def practice(
    search: str = "alphabeta", *, branching: int = 2, depth: int = 3, seed: int = 0
) -> Panel:
    """Show endless random trees, of up to 32 leaves, on which to do a search by hand.

    `search` is "minimax", "alphabeta", "maxn", "pruned maxn", "expectimax" or "star1".
    """
    if search not in DRILLS:
        raise ValueError(f"practice takes {' or '.join(map(repr, DRILLS))}, not {search!r}.")
    if not (2 <= branching <= 5 and 2 <= depth <= 5 and branching**depth <= MOST_LEAVES):
        raise ValueError(
            f"A practice tree needs a branching and a depth of 2 or more, and at most "
            f"{MOST_LEAVES} leaves. Try branching=3, depth=2 or branching=2, depth=4."
        )
    return Panel(Practice(DRILLS[search], _trees(search, branching, depth, seed)))


def _trees(search: str, branching: int, depth: int, first_seed: int) -> Iterator[TreeGame]:
    """Give random trees for ever. If the search prunes, each tree has something to prune."""
    drill = DRILLS[search]
    for seed in count(first_seed):
        tree = random_tree(search, branching, depth, seed)
        if not drill.prunes or record(drill.searches[0], tree).pruned:
            yield tree


def _instructions(drill: Drill) -> str:
    task = "Type a value in each node"
    if drill.prunes:
        task += " that is searched"
        if not drill.vectors:
            task += " (2, or <=2 for a bound)"
        task += ", and click each pruned edge"
    sentences = ["Work from left to right.", f"{task}.", drill.rules, "Press Check at any time."]
    return " ".join(sentence for sentence in sentences if sentence)


def _as_typed(node: Node) -> str:
    """Write the value of a node as a learner would type it."""
    if isinstance(node.value, tuple):
        return " ".join(map(str, node.value))
    return node.label


class Practice:
    """The view of `practice`. A control names its node by that node's index in `nodes`."""

    def __init__(self, drill: Drill, trees: Iterator[TreeGame]) -> None:
        self._drill = drill
        self._trees = trees
        self._next_tree()

    def _next_tree(self) -> None:
        self.game = next(self._trees)
        root = Outline(self.game, self.game.initial).whole(MOST_NODES)
        assert root is not None
        self._root = root
        self.nodes = list(root.walk())
        gap = WIDE_GAP if len(self.nodes) < CROWDED else NARROW_GAP
        self._layout = arrange(root, TreeStyle(gap=gap))
        self._clear()

    def _clear(self) -> None:
        self._values: dict[Path, str] = {}  # What has been typed at each node.
        self._cuts: set[Path] = set()  # The nodes whose edge has been marked as pruned.
        self.wrong: Path | None = None  # The node of the mistake that `message` explains.
        self.message = _instructions(self._drill)

    def act(self, action: str, value: str) -> None:
        """Respond to one of the controls."""
        self.wrong = None
        if action == "new":
            self._next_tree()
        elif action == "clear":
            self._clear()
        elif action == "cut":
            self._toggle_cut(self.nodes[int(value)].path)
        elif action.startswith("value "):
            node = self.nodes[int(action.removeprefix("value "))]
            self._values[node.path] = value
        elif action == "answer":
            self._show_answer()
        elif action == "check":
            self._check()

    def _toggle_cut(self, path: Path) -> None:
        if path in self._cuts:
            self._cuts.remove(path)
        else:
            self._cuts.add(path)

    def _show_answer(self) -> None:
        trace = record(self._drill.searches[0], self.game)
        self._values = {node.path: _as_typed(node) for node in trace.nodes if node.searched}
        self._cuts = set(trace.pruned)
        self.message = f"The value is {brief(trace.value)}, by move {trace.move}."

    def _check(self) -> None:
        mistake = first_mistake(self.game, self._cuts, self._values, self._drill.searches)
        if mistake is None:
            self.message = "✓ All correct. Press New tree for another."
        else:
            self.wrong = mistake.path
            self.message = mistake.text

    def html(self) -> str:
        """Write the tree with its controls, above the buttons and the message."""
        buttons = [
            button("Check", "check"),
            button("Clear", "clear"),
            button("Show answer", "answer"),
            button("New tree", "new"),
        ]
        tree = tag("div", self._tree(), class_="adv-split")
        return tag("div", tree + row(buttons) + say(self.message), class_="adv-tall")

    def _tree(self) -> str:
        edges = []
        controls = []
        for index, node in enumerate(self.nodes):
            pruned = any(node.path[: len(cut)] == cut for cut in self._cuts)
            node.look = Look.PRUNED if pruned else Look.PLAIN
            node.lit = node.path == self.wrong
            if self._drill.prunes and node.path:
                edges.append(self._clickable_edge(index, node))
                controls.append(self._cut_button(index, node))
            if node.mover is not None:
                controls.append(self._value_input(index, node, node.mover))
        layout = self._layout
        clickable = tag("svg", "".join(edges), width=layout.width, height=layout.height)
        figure = Figure(paint(self._root, layout), f"The tree {self.game!r}")
        return stage(figure, [clickable, *controls])

    def _clickable_edge(self, index: int, node: DrawnNode) -> str:
        """Write a line that lies over the edge above `node`, and catches clicks on it."""
        start, end = edge_ends(node, self._layout)
        x1, y1 = along(start, end, CLICKABLE_FROM)
        x2, y2 = end
        return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, data_action="cut", data_value=index)

    def _cut_button(self, index: int, node: DrawnNode) -> str:
        """Write the button that prunes `node`. It covers the label of the edge."""
        is_cut = node.path in self._cuts
        if is_cut:
            text = "✕"
        elif node.probability is not None:
            text = brief(node.probability)
        else:
            text = str(node.move)
        start, end = edge_ends(node, self._layout)
        return toggle(
            text,
            "cut",
            index,
            pressed=is_cut,
            style=at(near_end(start, end, BUTTON_ABOVE_NODE)),
            aria_label=f"Prune {place(node.path)}",
        )

    def _value_input(self, index: int, node: DrawnNode, mover: int) -> str:
        centre = value_centre(mover, self._layout.tops[node.path], INPUT_FROM_BASE)
        return tag(
            "input",
            type="text",
            value=self._values.get(node.path, ""),
            data_action=f"value {index}",
            class_="adv-blank adv-wide" if self._drill.vectors else "adv-blank",
            style=at(centre),
            hidden="" if node.look is Look.PRUNED else None,
            aria_label=f"Value of {place(node.path)}",
        )

    def still(self) -> dict[str, str]:
        """Give the picture that a reader with no kernel sees."""
        return still_of(draw(self.game), "A tree to search by hand.")
