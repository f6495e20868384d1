"""The stepper's tree, with an input over each leaf that can be edited."""

from typing import NamedTuple

from adversarial.drawing import Figure
from adversarial.drawing.layout import arrange
from adversarial.drawing.nodes import DrawnNode, Look, Value
from adversarial.drawing.outline import Outline
from adversarial.drawing.painter import paint
from adversarial.drawing.sizes import box_centre, node_size
from adversarial.drawing.styles import TreeStyle
from adversarial.game import CHANCE, MAX, Game, GameError
from adversarial.games import TreeGame
from adversarial.plumbing.html import tag
from adversarial.plumbing.text import count, number
from adversarial.tracing.explain import place
from adversarial.tracing.trace import Trace
from adversarial.widgets._panel import at, stage
from adversarial.widgets._progress import Progress

MOST_NODES = 200
GAP = 8  # In pixels, between neighbours.
INPUT_WIDTH = 26  # In pixels.
LONGEST_IN_INPUT = 3  # In characters. A longer number is written smaller.


class Field(NamedTuple):
    """One number that can be edited."""

    leaf: DrawnNode
    player: int  # Whose utility it is.


class SteppedTree:
    """The tree of a recorded search. It is laid out once, so that nothing moves between steps."""

    def __init__(self, game: Game, trace: Trace) -> None:
        self._game = game
        has_estimates = trace.estimated or any(one.stand_pat is not None for one in trace.nodes)
        editable = type(game) is TreeGame and not has_estimates
        self._root = _whole_tree(game, trace, editable)
        self._fields: list[Field] = []
        for node in self._root.walk():
            # The layout keeps room only for a note that is there, and these get one later.
            needs_room = node.stop or (node.mover == CHANCE and node.window)
            if node.mover is not None:
                node.note = "…" if needs_room else ""
            if editable:
                self._make_editable(node)
        windows = any(record.window for record in trace.nodes)
        self._layout = arrange(self._root, TreeStyle(windows=windows, gap=GAP))

    def _make_editable(self, node: DrawnNode) -> None:
        """Give a node a size that no edit can change, and a leaf its fields."""
        assert isinstance(self._game, TreeGame)
        node.value = Value()
        node.box_width = INPUT_WIDTH
        if node.mover is None:
            players = range(self._game.players) if self._game.vector_leaves else [MAX]
            self._fields += [Field(node, player) for player in players]

    def edited_game(self, field: int, value: float) -> TreeGame:
        """Make a copy of the game in which the field with the index `field` holds `value`."""
        assert isinstance(self._game, TreeGame)
        leaf, player = self._fields[field]
        if not self._game.vector_leaves:
            return self._game.with_leaves({leaf.state: value})
        vector = list(self._game.leaves[leaf.state])
        vector[player] = value
        return self._game.with_leaves({leaf.state: tuple(vector)})

    def html(self, progress: Progress) -> str:
        """Write the tree as it looks when the search has made this much `progress`."""
        root = progress.tree(self._root)
        looks = {node.path: node.look for node in root.walk()}
        overlays = [
            self._input(index, field, looks[field.leaf.path])
            for index, field in enumerate(self._fields)
        ]
        lit = next((node for node in root.walk() if node.lit), root)
        # The front end scrolls the picture so that this element is in sight.
        overlays.append(tag("span", style=at(self._layout.tops[lit.path]), data_follow=""))
        figure = Figure(paint(root, self._layout), f"The tree, at {place(lit.path)}.")
        return stage(figure, overlays)

    def _input(self, index: int, field: Field, look: Look) -> str:
        """Write the input that lies over one number of a leaf."""
        leaf, player = field
        x, y = self._layout.tops[leaf.path]
        _, height = node_size(leaf)
        centre = (x, y + height / 2)
        name = f"The leaf at {place(leaf.path)}"
        if leaf.boxes:
            centre = box_centre(leaf, player, centre)
            name += f", for player {player}"

        text = number(self._game.utility(leaf.state, player))
        classes = []
        if look is not Look.PLAIN:
            classes.append("adv-faint")
        if len(text) > LONGEST_IN_INPUT:
            classes.append("adv-long")
        return tag(
            "input",
            style=at(centre),
            class_=" ".join(classes),
            type="text",
            value=text,
            data_action=f"leaf {index}",
            aria_label=name,
        )


def _whole_tree(game: Game, trace: Trace, editable: bool) -> DrawnNode:
    """Make every node that the search visited, and the pruned ones too if there is room."""
    outline = Outline(game, trace.root.state, trace)
    root = outline.whole(MOST_NODES)
    # An edit changes what is pruned, so a tree that can be edited needs its pruned parts.
    if root is None and not editable:
        root = outline.whole(MOST_NODES, pruned=False)
    if root is None:
        raise GameError(
            f"The stepper shows at most {MOST_NODES} nodes. {_what_is_counted(trace, editable)} "
            "Start from a later position, or use draw(record(search, game)), which folds a "
            "large tree."
        )
    return root


def _what_is_counted(trace: Trace, editable: bool) -> str:
    """Say why the picture has more nodes than the search visited."""
    visited = f"This search visited {count(len(trace.visited), 'node')}"
    if editable:
        return f"{visited}, but every node of a written tree is shown and counted, even if pruned."
    if trace.pruned:
        pruned = count(len(trace.pruned), "move")
        return f"{visited} and pruned {pruned}. Each pruned move is shown as a node, so it counts."
    return f"{visited}. Each choice that it did not follow is shown as a node, so it counts."
