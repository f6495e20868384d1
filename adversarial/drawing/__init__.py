"""Pictures of boards, trees, graphs and measurements."""

from adversarial.drawing._draw import draw
from adversarial.drawing._figure import Figure, side_by_side
from adversarial.drawing._graphs import state_graph
from adversarial.drawing._plots import bar_plot, interval_plot, line_plot
from adversarial.drawing.boards import heat_map

__all__ = [
    "Figure",
    "bar_plot",
    "draw",
    "heat_map",
    "interval_plot",
    "line_plot",
    "side_by_side",
    "state_graph",
]
