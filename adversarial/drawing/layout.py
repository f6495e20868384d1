"""Where each node of a tree goes, and how much of a large tree fits in a cell."""

from collections import deque
from fractions import Fraction
from typing import NamedTuple

from adversarial.drawing.boards import Board
from adversarial.drawing.outline import Item, Outline
from adversarial.drawing.sketch import Point, text_size
from adversarial.drawing.theme import CELL_WIDTH
from adversarial.plumbing.text import brief, number, printable
from adversarial.tracing.trace import window_text

TRIANGLE = (54, 42)
LEAF = 26
STRIP = 20  # The height of a vector, and of the mover's shape above it.
EMBLEM = 26
UNDER_PICTURE = 20  # The strip that holds a position's value.
WINDOW_WIDTH = 70
NOTE_WIDTH = 50
WIDEST = CELL_WIDTH * 1.1  # A little shrinking is better than folding.
MARGIN = 10
MOST_LEVELS = 12
MOST_FOLDED_LEVELS = 4
MOST_ITEMS = 200


def square_side(board: Board) -> int:
    return max(7, min(14, 56 // max(board.rows, board.cols)))


def move_text(item: Item) -> str:
    move = item.path[-1]
    if item.probability is not None:
        exact = Fraction(item.probability).limit_denominator(1000)
        short = len(number(item.probability)) <= 4 or abs(exact - item.probability) > 1e-12
        chance = brief(item.probability) if short else str(exact)
        # An index says nothing, and a board shows its own move.
        plain = isinstance(item.picture, Board) or (
            isinstance(move, int) and item.state == item.path
        )
        return chance if plain else f"{printable(move, 10)}: {chance}"
    return printable(str(move).replace(", ", ",") if isinstance(move, tuple) else move, 14)


def size(item: Item) -> Point:
    """The node's own width and height."""
    width, height = _body(item)
    if not item.slots or item.look == "more":
        return width, height
    strip = item.slots * item.slot_width
    if item.picture is not None:
        return max(width, strip), height + (item.mover is not None) * STRIP
    return strip, STRIP + (item.mover is not None) * EMBLEM


def _body(item: Item) -> Point:
    if isinstance(item.picture, Board):
        side = square_side(item.picture)
        return item.picture.cols * side, item.picture.rows * side + UNDER_PICTURE
    if item.picture is not None:
        width, height = text_size(item.picture, 12)
        return max(width + 8, 36), height + 8 + UNDER_PICTURE
    if item.look == "more":
        return NOTE_WIDTH + 8, TRIANGLE[1]
    return TRIANGLE if item.mover is not None else (max(LEAF, 7.5 * len(item.label) + 3), LEAF)


class Layout(NamedTuple):
    tops: dict[Item, Point]  # The middle of each node's top edge.
    forks: dict[Item, Point]  # Where its edges fan out, clear of its neighbours' notes.
    width: float
    height: float


def arrange(root: Item, windows: bool, gap: float = 5, least_width: float = 0) -> Layout:
    """Centre each node over its children, and pack subtrees as closely as their outlines allow."""
    offsets = {root: 0.0}

    def room(item: Item) -> float:
        width = max(size(item)[0], text_size(move_text(item), 11)[0] if item.path else 0)
        ends = item.stop == "estimate" or (item.look == "pruned" and not item.children)
        if item.mover is not None and windows and not ends:
            width = max(width, WINDOW_WIDTH)
        if item.window:
            width = max(width, 5.5 * (5 + len("".join(window_text(item.window)))))
        if item.mover is not None and not item.children:
            width = max(width, NOTE_WIDTH)
        return width + gap

    def outline(item: Item) -> list[Point]:
        """The left and right edges of each level of the subtree."""
        edges: list[Point] = []
        for child in item.children:
            new = outline(child)
            shared = zip(edges, new, strict=False)
            offsets[child] = x = max((old[1] - right[0] for old, right in shared), default=0)
            merged = [
                (edges[i][0] if i < len(edges) else a + x, b + x) for i, (a, b) in enumerate(new)
            ]
            edges = merged + edges[len(new) :]
        middle = offsets[item.children[-1]] / 2 if item.children else 0
        for child in item.children:
            offsets[child] -= middle
        half = room(item) / 2
        return [(-half, half)] + [(a - middle, b - middle) for a, b in edges]

    edges = outline(root)
    left, right = min(a for a, _ in edges), max(b for _, b in edges)
    width = max(right - left + 2 * MARGIN, least_width)
    tops = {root: ((width - right - left) / 2, MARGIN + 16.0 * windows)}
    level, forks, bottom = [root], dict[Item, Point](), 0.0
    while level:
        bottom = tops[level[0]][1] + max(size(item)[1] for item in level)
        bottom += max(30 if item.note else 10 * item.quiescent for item in level)
        forks |= {item: (tops[item][0], bottom) for item in level}
        parents, level = level, [child for item in level for child in item.children]
        spread = max((abs(offsets[child]) for child in level), default=0)
        drop = min(38 + spread / 12, 60) + 16 * (
            windows and any(c.mover is not None for c in level)
        )
        for item in parents:
            tops |= {c: (tops[item][0] + offsets[c], bottom + drop) for c in item.children}
    return Layout(tops, forks, width, bottom + MARGIN)


def fold(outline: Outline, windows: bool) -> bool:
    """Open as much of the tree as fits, and return whether any visited part is left out."""
    root = outline.root

    def fits(levels: int) -> bool:
        deepest = max(len(item.path) for item in root.walk())
        return deepest <= levels and arrange(root, windows).width <= WIDEST

    def try_opening(choices: dict[Item, list[Item]]) -> bool:
        for item, children in choices.items():
            item.children = children
        if fits(MOST_FOLDED_LEVELS):
            return True
        for item in choices:
            item.children = []
        return False

    def closed(items: list[Item]) -> list[Item]:
        return [i for i in items if not i.children and i.look == "plain" and outline.can_open(i)]

    for pruned in (True, False):
        if outline.open_all(MOST_ITEMS, pruned) and fits(MOST_LEVELS):
            return False
        root.children = []

    # Whole levels first, then the best line, then whatever else there is room for.
    level = closed([root])
    while level and try_opening({item: outline.children(item) for item in level}):
        level = closed([child for item in level for child in item.children])
    line = [item for item in level if item.best or item is root]
    while line:
        children = outline.children(line[0])
        for keep in (len(children), *range(min(len(children), 12) - 1, -1, -1)):
            if try_opening({line[0]: _first(keep, children, outline)}):
                break
        line = closed([child for child in line[0].children if child.best])
    todo = deque(closed(sorted(root.walk(), key=lambda item: len(item.path))))
    while todo:
        item = todo.popleft()
        if try_opening({item: outline.children(item)}):
            todo += closed(item.children)
    return True


def _first(keep: int, children: list[Item], outline: Outline) -> list[Item]:
    """The first `keep` children and the best one, and one item that stands for the rest."""
    shown = [child for index, child in enumerate(children) if index < keep or child.best]
    rest = [child for child in children if child not in shown]
    if len(rest) < 2:
        return children
    more = Item((*rest[0].path[:-1], ""), None, None, look="more", label=f"{len(rest)} more\nmoves")
    if visited := sum(1 + outline.below(child) for child in rest if child.node):
        more.note = f"{visited:,}\nvisited"
    return [*shown, more]
