"""Painting a tree. MAX points up, MIN points down, and leaves are boxes."""

from dataclasses import replace
from typing import Any

from adversarial.drawing._figure import Figure, side_by_side
from adversarial.drawing.boards import Board, grid, monospaced
from adversarial.drawing.layout import (
    EMBLEM,
    STRIP,
    UNDER_PICTURE,
    WIDEST,
    Layout,
    arrange,
    fold,
    move_text,
    size,
    square_side,
)
from adversarial.drawing.outline import Item, Outline
from adversarial.drawing.sketch import Point, Sketch, text_size
from adversarial.drawing.theme import (
    COLOR,
    CUT,
    FAINT,
    GREEN,
    INK,
    LIT,
    PAPER,
    PURPLE,
    SOFT,
    SYMBOL,
    TINT,
)
from adversarial.game import MAX, MIN, Game, State
from adversarial.plumbing.numbers import is_number
from adversarial.plumbing.text import brief, count, printable
from adversarial.tracing.trace import Trace, window_text

MOST_ITERATIONS = 4
FATES = {"pruned": " (pruned)", "waiting": " (not reached)"}
SHAPES = ["triangle", "invtriangle", "diamond", "square", "star", "hexagon", "circle"]  # As COLOR.


def draw_trace(trace: Trace) -> Figure:
    """The search tree, or the last few if the search started again and again."""
    parts = list(enumerate(trace.iterations, 1))[-MOST_ITERATIONS:]
    figures = {
        f"iteration {index}" + ", unfinished" * part.nodes[0].abandoned: draw_tree(
            part.game, part.nodes[0].state, part, None
        )
        for index, part in parts
    }
    return side_by_side(figures) if len(figures) > 1 else figures.popitem()[1]


def draw_tree(game: Game, state: State, trace: Trace | None, depth: int | None) -> Figure:
    outline = Outline(game, state, trace, depth)
    windows = trace is not None and any(node.window for node in trace.nodes)
    folded = fold(outline, windows)
    outline.add_notes()
    caption = _summary(trace) if trace else ""
    if folded:
        caption += "\n" * bool(trace) + "Folded to fit: the counts say what is hidden."
    width, height = text_size(caption, 12)
    for gap in (14, 9, 5):
        layout = arrange(outline.root, windows, gap, least_width=width * 0.9 + 12)
        if layout.width <= WIDEST:
            break
    sketch = paint(outline.root, layout)
    if caption:
        sketch.height += height + 6
        sketch.text((sketch.width / 2, sketch.height - height / 2 - 8), caption, 12, SOFT)
    leaves = [item for item in outline.root.walk() if item.mover is None and item.look != "more"]
    listed = ", ".join(item.label + FATES.get(item.look, "") for item in leaves)
    parts = ["A game tree", caption.replace("\n", ". ").rstrip("."), listed and f"Leaves: {listed}"]
    return Figure(sketch, ". ".join(part for part in parts if part) + ".")


def _summary(trace: Trace) -> str:
    value = (
        brief(trace.value)
        if is_number(trace.value) or (trace.viewpoint == "vector" and trace.value)
        else printable(trace.value, 20)
    )
    parts = [f"value {value}"] * (trace.value is not None)
    parts += [f"move {printable(trace.move, 20)}"] * (trace.move is not None)
    work = f"{count(len(trace.visited), 'node')} visited"
    work += ", broken off" * trace.nodes[0].abandoned
    work += f", {count(len(trace.pruned), 'move')} pruned" * bool(trace.pruned)
    others = {
        "estimate": len(trace.estimated) + sum(n.stand_pat is not None for n in trace.nodes),
        "table hit": len(trace.table_hits),
    }
    stops = [count(amount, noun) for noun, amount in others.items() if amount]
    stops += [f"{len(trace.quiescent):,} past the depth limit (q)"] * bool(trace.quiescent)
    return f"{', '.join(parts)}\n{work}\n{', '.join(stops)}".strip()


def edge(parent: Item, child: Item, layout: Layout) -> tuple[Point, Point]:
    x, y = layout.tops[child]
    return layout.forks[parent], (x, y - 15 * bool(child.window))


def along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def paint(root: Item, layout: Layout) -> Sketch:
    sketch = Sketch(layout.width, layout.height)
    for item in root.walk():
        x, y = layout.tops[item]
        if item.children and layout.forks[item][1] > y + size(item)[1]:
            bold = 3.2 if any(child.best for child in item.children) else 1
            sketch.line((x, y + size(item)[1]), layout.forks[item], color=SOFT, penwidth=bold)
        for child in item.children:
            # A label keeps clear of its neighbours' windows, even if its own node has none.
            lift = 15 * (not child.window and any(other.window for other in item.children))
            _paint_edge(sketch, child, *edge(item, child, layout), lift)
    for item in root.walk():
        x, y = layout.tops[item]
        if item.window:
            alpha, beta = window_text(item.window)
            sketch.text((x, y - 8), f"α={alpha} β={beta}", 11 if len(alpha + beta) < 7 else 9)
        if item.picture is None:
            _paint_shape(sketch, item, x, y)
        else:
            paint_position(sketch, item, x, y)
        _paint_marks(sketch, item, x, y)
    return sketch


def _paint_marks(sketch: Sketch, item: Item, x: float, y: float) -> None:
    """The note under a node, and the tag beside it."""
    width, height = size(item)
    if item.stop == "estimate":  # A stretch of the horizon.
        below = y + height + 3
        sketch.line((x - width / 2, below), (x + width / 2, below), color=GREEN, penwidth=3)
    if item.note:
        style = {"estimate": {"color": GREEN}, "table": {"color": INK, "fillcolor": LIT}}
        if item.children:  # The interval of a chance node.
            style[""] = style["table"]
        drop = height + 3 + 3 * bool(item.stop) + text_size(item.note, 11)[1] / 2
        sketch.text((x, y + drop), item.note, 11, **style.get(item.stop, {"color": SOFT}))
    tags = ["q"] * item.quiescent + [f"×{item.visits}"] * (item.visits > 1)
    if tags and item.mover is None:
        sketch.text((x, y + height + 7), " ".join(tags), 10, PAPER, fillcolor=PURPLE)
    elif tags:
        blank = 7 if item.mover == MAX else height - 7  # The corner that a triangle leaves free.
        shift = width / 2 - 7 if item.picture is None and item.mover is not None else width / 2
        sketch.text((x + shift, y + blank), " ".join(tags), 11, PAPER, fillcolor=PURPLE)


def _paint_edge(sketch: Sketch, child: Item, start: Point, end: Point, lift: int) -> None:
    if child.best:
        sketch.line(start, end, color=PURPLE if child.quiescent else INK, penwidth=3.2)
    elif child.look == "plain":
        sketch.line(start, end, color=PURPLE if child.quiescent else SOFT)
    else:
        sketch.line(start, end, color=FAINT, style="dashed" if child.look == "pruned" else "solid")
    if child.look != "more":
        sketch.text(
            along(start, (end[0], end[1] - lift), 1 - 11 / (end[1] - lift - start[1])),
            move_text(child),
            11,
            SOFT,
        )
    if child.cut:
        sketch.text(along(start, end, 0.42), "×", 22, CUT, style="solid")


def _style(item: Item) -> dict[str, Any]:
    if item.look == "pruned":
        return {"style": "filled,dashed", "color": FAINT, "fontcolor": SOFT}
    if item.look != "plain":
        return {"color": FAINT, "fontcolor": SOFT, "penwidth": int(item.look != "more")}
    color, fill = (INK, PAPER) if item.mover is None else (COLOR[item.mover], TINT[item.mover])
    return {
        "color": color,
        "fillcolor": LIT if item.lit else fill,
        "penwidth": 3 if item.lit else 1.3,
    }


def _paint_shape(sketch: Sketch, item: Item, x: float, y: float) -> None:
    width, height = size(item)
    style = _style(item)
    if item.slots and item.look != "more":
        if item.mover is not None:
            _paint_mover(sketch, item.mover, (x, y), (32, EMBLEM - 2), style)
        _paint_vector(sketch, item, x, y + height - STRIP / 2)
    elif item.mover is None:
        fontsize = 14 if len(item.label) < 3 else 12
        sketch.shape((x, y + height / 2), (width, height), item.label, fontsize=fontsize, **style)
    else:
        _paint_mover(sketch, item.mover, (x, y), (width, height), style)
        drop = {MAX: height - 11, MIN: 11}.get(item.mover, height / 2)
        if item.label:
            fontsize = 14 if len(item.label) < 4 else 12 if len(item.label) < 6 else 9
            sketch.text((x, y + drop), item.label, fontsize, style="solid")


def _paint_mover(sketch: Sketch, mover: int, top: Point, box: Point, style: dict[str, Any]) -> None:
    (x, y), (width, height) = top, box
    if mover in (MAX, MIN):
        # A Graphviz triangle fills only the three quarters of its box that lie towards its point.
        y, height = y + height * (2 if mover == MAX else 1) / 3, height * 4 / 3
    else:
        y, width = y + height / 2, width if mover == 2 else height
    sketch.shape((x, y), (width, height), shape=SHAPES[mover], **style)


def _paint_vector(sketch: Sketch, item: Item, x: float, y: float) -> None:
    """A box for each player, in their colour. The mover's is outlined in bold."""
    texts = item.label.strip("≥ ()").split(", ") if item.label else [""] * item.slots
    for player, text in sorted(enumerate(texts), key=lambda pair: pair[0] == item.mover):
        style = _style(item) | {"penwidth": 0.8}
        if item.look == "waiting" and item.mover is None:
            style["fillcolor"] = TINT[player]
        elif item.look == "plain":
            fill = LIT if item.lit and item.mover is None else TINT[player]
            width = 2.2 if player == item.mover else 0.8
            style = {"color": COLOR[player], "fillcolor": fill, "penwidth": width}
        if "≥" in item.label:  # A move that was not searched could change the others' numbers.
            text = f"≥{text}" if player == item.mover else "?"
        centre = (x + (player - (item.slots - 1) / 2) * item.slot_width, y)
        sketch.shape(centre, (item.slot_width, STRIP), text, fontsize=12, **style)


def paint_position(sketch: Sketch, item: Item, x: float, y: float) -> None:
    """A small board or text in a box, with the mover and the value under it."""
    width, height = size(replace(item, slots=0))
    height -= UNDER_PICTURE
    centre, faint = (x, y + height / 2), item.look != "plain"
    if isinstance(item.picture, Board):
        if item.lit:
            sketch.shape(centre, (width + 8, height + 8), fillcolor=LIT, color=INK)
        sketch.paste(grid(item.picture, square_side(item.picture), faint), x - width / 2, y)
    else:
        text = monospaced(item.picture or "")
        sketch.shape(centre, (width, height), text, fontsize=12, fontname="Courier", **_style(item))
    centre = (x, y + height + UNDER_PICTURE / 2 + 1)
    if item.slots:
        _paint_vector(sketch, item, x, y + size(item)[1] - STRIP / 2 + 1)
        item = replace(item, label="")
    if item.mover is None and not item.slots:
        box = (max(22, 8 * len(item.label) + 6), 16)
        sketch.shape(centre, box, item.label, fontsize=12, **_style(item) | {"penwidth": 1})
    elif item.mover is not None:
        color = COLOR[item.mover] if item.look == "plain" else FAINT
        sketch.text(centre, f"{SYMBOL[item.mover]} {item.label}".strip(), 12, color)
