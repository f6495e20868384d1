"""What a search tree looks like part of the way through the search."""

from dataclasses import replace
from math import isfinite, isinf

from adversarial.drawing.outline import STAND_PAT, STOPS, Item, best_line, interval_text
from adversarial.game import MAX
from adversarial.plumbing.text import brief
from adversarial.tracing.trace import Node, Path, Trace, Window


class Progress:
    """How far `trace` has got by its step `index`."""

    def __init__(self, trace: Trace, index: int, ahead: bool) -> None:
        steps = trace.steps
        self.step = steps[index]
        finished = self.step.kind == "leave" and self.step.node.parent is None
        self.best = best_line(trace) if finished else set()
        self.entered: dict[Path, Node] = {}
        self.left: dict[Node, Node] = {}  # To the node as it was when it was left.
        self.cut: set[Path] = set()
        self.windows: dict[Node, Window | None] = {}
        # Going by node, the lines up to the next stop have run too, and may have moved a window.
        while ahead and steps[index + 1 :] and steps[index + 1].kind == "line":
            index += 1
        for kind, node, line, then in steps[: index + 1]:
            if kind == "enter":
                self.entered[node.path], self.windows[node] = node, then.window
                for again in (node, *node.searched):
                    self.left.pop(again, None)
            elif kind == "line" and line and line.window and node.mover is not None:
                self.windows[node] = line.window
            elif kind == "cut":
                self.cut |= {(*node.path, move) for move in node.skipped}
            elif kind == "leave":
                self.left[node] = then

    def of(self, item: Item, pruned: bool) -> Item:
        """A copy of `item` as it looks now."""
        node = self.entered.get(item.path)
        if item.path[-1:] == (STAND_PAT,) and item.path[:-1] in self.entered:
            return replace(item, best=item.best and bool(self.best))
        item = replace(item, cut=item.path in self.cut, best=node in self.best, stop="", visits=1)
        if node is None:
            label = item.label if item.mover is None else ""
            look = "pruned" if pruned or item.cut else "waiting"
            return replace(item, look=look, label=label, window=None, quiescent=False, note="")
        done = node in self.left or node.mover is None
        note = STOPS[node.stop] if done and node.stop else ""
        if node.odds and node.window:
            interval = node.interval(child for child in node.searched if child in self.left)
            note = interval_text(interval) if isfinite(interval[0] - interval[1]) else ""
        label = self.left.get(node, node).label if done else self._so_far(node)
        return replace(
            item,
            label=item.label if node.mover is None else label,
            window=None if node.stop == "estimate" else self.windows[node],
            lit=node is self.step.node,
            stop=node.stop * done,
            note=note,
        )

    def _so_far(self, node: Node) -> str:
        done = [child for child in node.searched if self.left.get(child) is child]
        if not done or isinstance(node.value, bool) or node.odds:
            return ""
        if isinstance(done[0].value, tuple):
            return "≥ " + brief(max((c.value for c in done), key=lambda v: v[node.mover]))
        own = [] if node.stand_pat is None else [node.stand_pat]
        if node.mover == MAX:
            sign, bound = "≥", max([child.low for child in done] + own)
        else:
            sign, bound = "≤", min([child.high for child in done] + own)
        return "" if isinf(bound) else f"{sign} {brief(bound)}"
