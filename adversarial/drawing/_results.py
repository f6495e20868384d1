"""A tournament's cross-table."""

from typing import TYPE_CHECKING

from adversarial.drawing._figure import Figure
from adversarial.drawing.sketch import Sketch, text_size
from adversarial.drawing.theme import GRID, INK, PAPER, SOFT, TINT
from adversarial.game import MAX, MIN
from adversarial.plumbing.text import printable

if TYPE_CHECKING:
    from adversarial.arena import Results

MOST_AGENTS = 16
WIDE, HIGH = 44, 27
KEY = "% of points for the row. A star: the 95% interval leaves out 50%"


def cross_table(results: "Results") -> Figure:
    """The best agents' scores against each other, marked where the interval excludes 50%."""
    everyone = [row.name for row in results.standings()]
    if not everyone:
        raise ValueError("There is nothing to draw: no pair of games has been finished.")
    names = everyone[:MOST_AGENTS]
    labels = [f"{i}. {' '.join(printable(name, 24).split())}" for i, name in enumerate(names, 1)]
    key = KEY + f"\nThe best {len(names)} of {len(everyone)} agents" * (names != everyone)
    left = max(text_size(label, 13)[0] for label in labels) + 12
    (key_width, key_height), bottom = text_size(key, 11), HIGH * (len(names) + 1)
    sketch = Sketch(max(left + WIDE * len(names), key_width * 0.9) + 12, bottom + key_height + 18)
    sketch.text((sketch.width / 2, bottom + 10 + key_height / 2), key, 11, SOFT)
    told = []
    for row, (name, label) in enumerate(zip(names, labels, strict=True)):
        y, cells = HIGH * (row + 1.5), []
        sketch.text((left - 6 - text_size(label, 13)[0] * 0.45, y), label, 13)
        sketch.text((left + WIDE * (row + 0.5), HIGH / 2 + 2), str(row + 1), 12, SOFT)
        for col, other in enumerate(names):
            text, fill, color = "", GRID if other == name else PAPER, SOFT
            if results.pair_scores(name, other):
                mean, low, high = results.score(name, other)
                text = f"{100 * mean:.0f}"
                if low > 0.5 or high < 0.5:
                    side = MAX if low > 0.5 else MIN
                    text, fill, color = f"{text}*", TINT[side], INK
            style = {"fillcolor": fill, "color": GRID, "fontcolor": color, "fontsize": 12}
            sketch.shape((left + WIDE * (col + 0.5), y), (WIDE, HIGH), text, **style)
            cells.append(text or "-")
        told.append(f"{label}: {' '.join(cells)}.")
    return Figure(sketch, f"A cross-table, in per cent for the row. {' '.join(told)}")
