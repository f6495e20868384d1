"""Trees as nested lists: their kinds of node, growing them, and reading them from text."""
