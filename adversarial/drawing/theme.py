"""The colours and the font that every picture shares.

Each picture has its own light background, so it can be read in a dark theme too.
"""

PAPER = "#fdfdfb"  # The background.
INK = "#1f2430"  # Text, and the lines that matter most.
SOFT = "#5d6675"  # Captions and ordinary lines.
FAINT = "#9aa1ad"  # Whatever was pruned or has not been reached.
GRID = "#c9ced6"  # The lines of a board, a table or a plot.
CLOSED = "#59616e"  # A square that cannot be entered.
CUT = "#c62828"  # The cross on an edge that was cut.
LIT = "#ffe27a"  # Whatever the reader should look at.
GREEN = "#1b7a4b"
PURPLE = "#7b3fa0"

# Each list has an entry for each player's number. CHANCE is -1, so it finds the last entry.
COLOR = ["#1560b8", "#b4530a", GREEN, PURPLE, "#a8236b", "#0b6f7a", SOFT]
TINT = ["#dbeafe", "#ffe8d1", "#d7f2e1", "#eadcf5", "#fbdcec", "#d3f0f3", "#eceef2"]
SYMBOL = ["▲", "▼", "◆", "■", "★", "✚", "●"]
SHAPE = ["triangle", "invtriangle", "diamond", "square", "star", "hexagon", "circle"]

FONT = "Helvetica"
CELL_WIDTH = 880  # About how many pixels wide a notebook cell is on a laptop.
