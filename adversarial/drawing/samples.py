"""The tree of a Monte Carlo search: each node with its visits and its mean result."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from adversarial.drawing._figure import Figure
from adversarial.drawing.boards import board_of, grid
from adversarial.drawing.sketch import Point, Sketch
from adversarial.drawing.theme import COLOR, FAINT, INK, LIT, PAPER, SOFT, SYMBOL, TINT
from adversarial.drawing.trees import SHAPES
from adversarial.game import MAX, State
from adversarial.plumbing.text import count, printable
from adversarial.tracing.trace import Path

SLOT, MARGIN, MOST_LEAVES, MOST_CHILDREN, MOST_LEVELS = 52, 12, 16, 9, 5
KEY = "Under each node: its visits, and MAX's mean result."


class Tally(NamedTuple):
    state: State
    player: int | None  # None where the game is over.
    visits: int
    totals: tuple[float, ...]


def tally(node: Any) -> Tally:
    return Tally(node.state, None if node.over else node.player, node.visits, tuple(node.totals))


def signed(value: float) -> str:
    text = f"{value:+.2f}" if abs(value) < 10 else f"{value:+.3g}"
    return text.replace("-", "−") if value else "0"


def draw_samples(root: Any) -> Figure:
    """The most visited part of the tree, with the line of most visits in bold."""
    nodes: dict[Path, Any] = {(): root}
    fringe, leaves = dict[Path, Any](), 1

    def ranked(path: Path) -> list[Path]:
        children = nodes[path].children
        return [(*path, move) for move in sorted(children, key=lambda m: -children[m].visits)]

    def offer(path: Path) -> None:
        if len(path) < MOST_LEVELS - 1:
            for child in ranked(path)[:MOST_CHILDREN]:
                fringe[child] = nodes[path].children[child[-1]]

    offer(())
    while fringe:
        path = max(fringe, key=lambda path: (len(path) == 1, fringe[path].visits))
        wider = any(other[:-1] == path[:-1] for other in nodes if other)
        if leaves + wider > MOST_LEAVES:
            break
        nodes[path], leaves = fringe.pop(path), leaves + wider
        offer(path)
    line: list[Path] = [()]
    while (next_ := ranked(line[-1])[:1]) and next_[0] in nodes:
        line += next_
    hidden = {p: sum((*p, m) not in nodes for m in node.children) for p, node in nodes.items()}
    tallies = {path: tally(node) for path, node in nodes.items()}
    sketch = paint(tallies, tallies, bold=line, hidden=hidden)
    first = ", ".join(
        f"{printable(path[0], 20)}: {nodes[path].visits}" for path in ranked(()) if path in nodes
    )
    return Figure(sketch, f"A tree after {count(root.visits, 'simulation')}. Visits: {first}.")


def paint(
    tallies: Mapping[Path, Tally],
    whole: Mapping[Path, Tally],
    *,
    bold: Collection[Path] = (),
    lit: Collection[Path] = (),
    hidden: Mapping[Path, int] | None = None,
) -> Sketch:
    """`tallies`, each where it stands in the tree `whole`, so that growing moves nothing."""
    tall = icon(whole[()]).height
    places = _arrange(whole, tall + 68)
    width = max(x for x, _ in places.values()) + SLOT / 2 + MARGIN
    shift = max(0, 340 - width) / 2
    sketch = Sketch(width + 2 * shift, max(y for _, y in places.values()) + tall + 70)
    for path, (_, player, visits, totals) in tallies.items():
        x, top = places[path][0] + shift, places[path][1]
        if path:
            start = places[path[:-1]][0] + shift, places[path[:-1]][1] + tall + 31
            color, pen = (INK, 2.6) if path in bold else (FAINT, 1)
            sketch.line(start, (x, top - 14), color=color, penwidth=pen)
            sketch.text((x, top - 8), printable(path[-1], 8), 10, SOFT)
        if path in lit:
            sketch.shape((x, top + tall / 2 + 14), (SLOT - 2, tall + 34), fillcolor=LIT, penwidth=0)
        picture = icon(tallies[path])
        sketch.paste(picture, x - picture.width / 2, top)
        mover = "" if player is None or not board_of(tallies[path].state) else f"{SYMBOL[player]} "
        label = f"{mover}{visits:,}\n{signed(totals[MAX] / visits) if visits else '?'}"
        sketch.text((x, top + tall + 16), label, 11, fillcolor=LIT if path in lit else PAPER)
        if hidden and hidden[path]:
            sketch.text((x, top + tall + 37), f"+{hidden[path]} more", 9, SOFT)
    sketch.text((sketch.width / 2, sketch.height - 13), KEY, 12, SOFT)
    return sketch


def icon(node: Tally) -> Sketch:
    """A small board, or the mover's shape."""
    if board := board_of(node.state):
        return grid(board, min(14, 46 / max(board.rows, board.cols)))
    sketch, player = Sketch(28, 28), node.player
    if player is None:
        sketch.shape((14, 14), (20, 20), color=SOFT)
    else:
        look = {"shape": SHAPES[player], "color": COLOR[player], "fillcolor": TINT[player]}
        sketch.shape((14, 14), (26, 26), **look)
    return sketch


def _arrange(paths: Collection[Path], level: float) -> dict[Path, Point]:
    children: dict[Path, list[Path]] = {path: [] for path in paths}
    for path in filter(None, paths):
        children[path[:-1]].append(path)
    places, leaves = dict[Path, Point](), 0

    def place(path: Path) -> float:
        nonlocal leaves
        below = [place(child) for child in sorted(children[path], key=lambda p: repr(p[-1]))]
        leaves += not below
        x = (below[0] + below[-1]) / 2 if below else MARGIN + (leaves - 0.5) * SLOT
        places[path] = x, MARGIN + len(path) * level
        return x

    place(())
    return places
