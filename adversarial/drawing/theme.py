"""One look for every picture. Each sits on its own paper, so it reads in a dark theme too."""

PAPER = "#fdfdfb"
INK = "#1f2430"
SOFT = "#5d6675"
FAINT = "#9aa1ad"
GRID = "#c9ced6"
CLOSED = "#59616e"
CUT = "#c62828"
LIT = "#ffe27a"
GREEN = "#1b7a4b"
PURPLE = "#7b3fa0"

# Chance comes last, where its number of -1 finds it.
COLOR = ["#1560b8", "#b4530a", GREEN, PURPLE, "#a8236b", "#0b6f7a", SOFT]
TINT = ["#dbeafe", "#ffe8d1", "#d7f2e1", "#eadcf5", "#fbdcec", "#d3f0f3", "#eceef2"]
SYMBOL = ["▲", "▼", "◆", "■", "★", "✚", "●"]

FONT = "Helvetica"
CELL_WIDTH = 880  # Pixels: about what a notebook cell has on a laptop.
