"""Plots of measurements, so that a lesson's cell shows its experiment and not its styling."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from io import BytesIO
from itertools import cycle
from math import floor, log10
from typing import Any

from adversarial.drawing._figure import Figure
from adversarial.drawing.theme import COLOR, FAINT, GREEN, GRID, PAPER, PURPLE, SOFT
from adversarial.game import MAX, MIN

COLORS = [COLOR[MAX], COLOR[MIN], GREEN, SOFT, PURPLE]
MARKS = ["o-", "s--", "^-.", "d:", "v-"]
SETTINGS: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "adversarial",
    "text.parse_math": False,
    "font.size": 11,
    "font.sans-serif": ["Helvetica", "Arial", "DejaVu Sans"],
    "axes.titlesize": 12,
    "axes.facecolor": PAPER,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "grid.linewidth": 0.5,
}


class _Plot(Figure):
    _formats = ("svg", "png", "pdf")  # type: ignore[assignment]

    def __init__(self, paint: Callable[[Any], None], height: float, description: str) -> None:
        self._paint, self._height, self._description = paint, height, description

    def _render(self, form: str) -> bytes:
        import matplotlib.figure
        import matplotlib.style

        with matplotlib.style.context(["default", SETTINGS]):
            size = (7, self._height)
            figure = matplotlib.figure.Figure(size, layout="constrained", facecolor=PAPER)
            self._paint(figure.subplots())
            file = BytesIO()
            figure.savefig(file, format=form, dpi=144)
        return file.getvalue()

    @cached_property
    def svg(self) -> str:
        svg = self._render("svg").decode()
        return re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.S)


def _short(value: float, _: Any = None) -> str:
    if abs(value) >= 1e7:
        return f"{value:.0e}".replace("e+0", "e").replace("e+", "e")
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def line_plot(
    lines: Mapping[str, Mapping[float, float]],
    *,
    title: str,
    x: str,
    y: str,
    log: bool = False,
    labels: Mapping[str, Mapping[float, object]] | None = None,
) -> Figure:
    """One line for each name in `lines`, through its `{x: y}` points, with `labels` beside them."""
    data = {name: dict(points) for name, points in lines.items()}
    texts = {name: dict(points) for name, points in (labels or {}).items()}

    def paint(axes: Any) -> None:
        for (name, points), color, mark in zip(data.items(), cycle(COLORS), cycle(MARKS)):
            axes.plot(list(points), list(points.values()), mark, color=color, label=name, ms=4)
            for at, text in texts.get(name, {}).items():
                lift = 7 if list(texts).index(name) % 2 == 0 else -14
                style = {"color": color, "ha": "center", "size": 9, "textcoords": "offset points"}
                axes.annotate(str(text), (at, points[at]), (0, lift), **style)
                axes.margins(0.07, 0.15)
        axes.set(title=title, xlabel=x, ylabel=y, yscale="log" if log else "linear")
        axes.xaxis.get_major_locator().set_params(integer=True)
        axes.yaxis.set_major_formatter(_short)
        axes.yaxis.set_minor_formatter("")
        axes.grid(axis="y")
        if len(data) > 1:
            beside = {"loc": "upper left", "bbox_to_anchor": (1, 1)} if texts else {}
            axes.legend(frameon=False, **beside)

    return _Plot(paint, 3.4, f"A plot of {y} against {x}, for {', '.join(data)}. {title}")


def bar_plot(
    bars: Mapping[str, float], *, title: str, x: str, log: bool = False, faint: Collection[str] = ()
) -> Figure:
    """One labelled bar for each name in `bars`. Those named in `faint` are grey."""
    data = dict(bars)
    colors = [FAINT if name in faint else COLOR[MAX] for name in data]

    def paint(axes: Any) -> None:
        drawn = axes.barh(list(map(str, data)), list(data.values()), color=colors, height=0.6)
        axes.bar_label(drawn, list(map(_short, data.values())), padding=4)
        axes.set(xlabel=x, xscale="log" if log else "linear")
        axes.figure.suptitle(title, size=12)
        axes.xaxis.set_major_formatter(_short)
        axes.xaxis.set_minor_formatter("")
        axes.margins(x=0.14)
        if log:
            axes.set_xlim(left=10 ** floor(log10(min(data.values()) / 1.5)))
        axes.invert_yaxis()

    listed = ", ".join(f"{name} {_short(value)}" for name, value in data.items())
    return _Plot(paint, 1.1 + 0.36 * len(data), f"A bar chart of {x}: {listed}. {title}")


def interval_plot(
    scores: Mapping[str, tuple[float, float, float]], *, title: str, x: str = "% of the points"
) -> Figure:
    """A dot and a bar for each `(mean, low, high)`, from 0 to 1. If it spans 50%, it is hollow."""
    data = {str(name): [100 * share for share in score] for name, score in scores.items()}
    if not data or any(len(score) != 3 for score in data.values()):
        raise ValueError("interval_plot takes a dict from names to (mean, low, high).")

    def paint(axes: Any) -> None:
        axes.axvline(50, color=SOFT, linestyle="--", linewidth=1)
        for row, (mean, low, high) in enumerate(data.values()):
            color = COLOR[MAX] if low > 50 else COLOR[MIN] if high < 50 else SOFT
            axes.plot([low, high], [row, row], "|-", color=color)
            axes.plot(mean, row, "o", color=color, mfc=PAPER if color == SOFT else color)
            style = {"va": "center", "size": 9, "textcoords": "offset points"}
            axes.annotate(f"{mean:.1f}", (high, row), (6, 0), **style)
        axes.set_yticks(range(len(data)), list(data))
        axes.set(xlabel=f"{x}, with 95% intervals", ylim=(len(data) - 0.4, -0.6))
        axes.margins(x=0.1)
        axes.figure.suptitle(title, size=12)

    listed = ", ".join(f"{name} {m:.1f} ({a:.1f} to {b:.1f})" for name, (m, a, b) in data.items())
    return _Plot(paint, 1.1 + 0.29 * len(data), f"Intervals of {x}: {listed}. {title}")
