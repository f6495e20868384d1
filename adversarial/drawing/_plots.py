"""Plots of measurements, so that a lesson's cell shows its experiment and not its styling."""

from collections.abc import Collection, Mapping
from itertools import cycle

from adversarial.drawing._figure import Figure
from adversarial.drawing._plot_data import (
    EVEN_SCORE,
    Bar,
    BarPlot,
    IntervalPlot,
    LinePlot,
    PointLabel,
    Series,
    Span,
    short_number,
)
from adversarial.drawing.theme import COLOR, FAINT, GREEN, PURPLE, SOFT
from adversarial.game import MAX, MIN

# A colour, a marker and dashes for each line, so that colour is never the only difference.
LINE_LOOKS = [
    (COLOR[MAX], "circle", "solid"),
    (COLOR[MIN], "square", "dashed"),
    (GREEN, "triangle", "dashdot"),
    (SOFT, "diamond", "dotted"),
    (PURPLE, "invtriangle", "solid"),
]

# Heights, in inches.
LINE_PLOT_HEIGHT = 3.4
TITLE_AND_AXIS_HEIGHT = 1.1
BAR_HEIGHT = 0.36
SPAN_HEIGHT = 0.29


def line_plot(
    lines: Mapping[str, Mapping[float, float]],
    *,
    title: str,
    x: str,
    y: str,
    log: bool = False,
    labels: Mapping[str, Mapping[float, object]] | None = None,
) -> Figure:
    """Plot one line for each name in `lines`, through its `{x: y}` points.

    `x` and `y` name the axes, and `log` makes the y axis logarithmic. `labels` puts texts
    beside some of the points: `{name: {x: text}}`.
    """
    series = []
    for (name, points), (color, marker, dashes) in zip(lines.items(), cycle(LINE_LOOKS)):
        joined = dict(points)
        beside_points = _point_labels(name, joined, labels or {})
        series.append(Series(name, joined, color, marker, dashes, beside_points))
    plot = LinePlot(
        title,
        x_label=x,
        y_label=y,
        height_in_inches=LINE_PLOT_HEIGHT,
        series=series,
        log=log,
        legend_outside=bool(labels),
    )
    return Figure(plot, f"A plot of {y} against {x}, for {', '.join(lines)}. {title}")


def _point_labels(
    name: str, points: dict[float, float], labels: Mapping[str, Mapping[float, object]]
) -> list[PointLabel]:
    """List the labels of the line called `name`."""
    if name not in labels:
        return []
    # The lines take turns to have their labels above and below, so that fewer of them meet.
    above = list(labels).index(name) % 2 == 0
    placed = []
    for x, text in dict(labels[name]).items():
        if x not in points:
            raise ValueError(f"The line {name!r} has a label at {x!r}, but no point there.")
        placed.append(PointLabel(x, points[x], str(text), above))
    return placed


def bar_plot(
    bars: Mapping[str, float], *, title: str, x: str, log: bool = False, faint: Collection[str] = ()
) -> Figure:
    """Plot one labelled bar for each name in `bars`. Those named in `faint` are grey.

    `x` names the axis, and `log` makes it logarithmic.
    """
    rows = []
    for name, value in dict(bars).items():
        color = FAINT if name in faint else COLOR[MAX]
        rows.append(Bar(str(name), value, color))
    height = TITLE_AND_AXIS_HEIGHT + BAR_HEIGHT * len(rows)
    plot = BarPlot(title, x_label=x, height_in_inches=height, bars=rows, log=log)
    listed = ", ".join(f"{bar.name} {short_number(bar.value)}" for bar in rows)
    return Figure(plot, f"A bar chart of {x}: {listed}. {title}")


def interval_plot(
    scores: Mapping[str, tuple[float, float, float]], *, title: str, x: str = "% of the points"
) -> Figure:
    """Plot a dot and a line for each `(mean, low, high)` in `scores`, which are from 0 to 1.

    The dot is hollow if its interval includes 50%.
    """
    percentages = {}
    for name, score in scores.items():
        percentages[str(name)] = [100 * share for share in score]
    if not percentages or any(len(score) != 3 for score in percentages.values()):
        raise ValueError("interval_plot takes a dict from names to (mean, low, high).")

    spans = [_span(name, *score) for name, score in percentages.items()]
    height = TITLE_AND_AXIS_HEIGHT + SPAN_HEIGHT * len(spans)
    x_label = f"{x}, with 95% intervals"
    plot = IntervalPlot(title, x_label=x_label, height_in_inches=height, spans=spans)
    listed = ", ".join(
        f"{span.name} {span.mean:.1f} ({span.low:.1f} to {span.high:.1f})" for span in spans
    )
    return Figure(plot, f"Intervals of {x}: {listed}. {title}")


def _span(name: str, mean: float, low: float, high: float) -> Span:
    """Colour a score by whether it is surely above an even score, surely below it, or neither."""
    if low > EVEN_SCORE:
        return Span(name, mean, low, high, COLOR[MAX], hollow=False)
    if high < EVEN_SCORE:
        return Span(name, mean, low, high, COLOR[MIN], hollow=False)
    return Span(name, mean, low, high, SOFT, hollow=True)
