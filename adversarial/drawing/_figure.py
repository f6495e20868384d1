"""A picture that shows in a notebook and can be saved."""

import os
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

from adversarial.drawing._graphviz import render
from adversarial.drawing.sketch import Sketch, text_size
from adversarial.drawing.theme import CELL_WIDTH
from adversarial.plumbing.text import printable

CAPTION = 14
GAP = 14


class Figure:
    """A picture. `str(figure)` describes it in words."""

    _formats = ("svg", "png", "pdf", "dot")

    def __init__(self, sketch: Sketch, description: str) -> None:
        self.sketch, self._description = sketch, description

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file ending in .svg, .png, .pdf or (not for plots) .dot."""
        form = Path(path).suffix.lower().lstrip(".")
        if form not in self._formats:
            endings = ", ".join(f".{ending}" for ending in self._formats)
            raise ValueError(f"Cannot save {os.fspath(path)!r}: end the name in one of {endings}.")
        Path(path).write_bytes(self.svg.encode() if form == "svg" else self._render(form))

    def _render(self, form: str) -> bytes:
        source = self.sketch.dot()
        if form == "png":
            source = source.replace("graph [", "graph [dpi=144 ", 1)
        return source.encode() if form == "dot" else render(source, form)

    @cached_property
    def svg(self) -> str:
        """Without comments, ids and groups: smaller, and safe to put several on one page."""
        svg = self._render("svg").decode()
        svg = re.sub(r"<!--.*?-->|<title>.*?</title>", "", svg[svg.index("<svg") :], flags=re.S)
        svg = re.sub(r'<g id="(?:node|edge)\d+"[^>]*>(.*?)</g>', r"\1", svg, flags=re.S)
        svg = re.sub(r'(<svg width="\d+)pt(" height="\d+)pt', r"\1\2", svg)
        return re.sub(r"\s*\n", "\n", svg.replace('<g id="graph0"', "<g"))

    def _repr_html_(self) -> str:
        # An untrusted notebook shows no bare SVG, but it does show an image.
        data = b64encode(self.svg.encode()).decode()
        return (
            f'<img alt="{escape(self._description)}" style="max-width:100%;height:auto" '
            f'src="data:image/svg+xml;base64,{data}">'
        )

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return self._description


def side_by_side(figures: Mapping[Any, Figure]) -> Figure:
    """Boards and trees in rows, under captions: `side_by_side({"before": a, "after": b})`."""
    if not figures or not all(type(figure) is Figure for figure in figures.values()):
        raise TypeError("side_by_side takes a dict from captions to the figures that draw makes.")
    whole = Sketch(0, 0)
    left = top = 0.0
    for name, figure in figures.items():
        caption, part = printable(name), figure.sketch
        needed, height = text_size(caption, CAPTION)
        width = max(part.width, needed * 0.9 + GAP)
        if left and left + width > CELL_WIDTH * 1.15:
            left, top = 0, whole.height
        whole.text((left + width / 2, top + 8 + height / 2), caption, CAPTION)
        whole.paste(part, left + (width - part.width) / 2, top + height + 8)
        whole.width = max(whole.width, left + width)
        whole.height = max(whole.height, top + height + 8 + part.height)
        left += width + GAP
    return Figure(whole, " ".join(f"{name}: {figure}" for name, figure in figures.items()))
