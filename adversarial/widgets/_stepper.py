"""Stepping through a search, forward and back, beside its own source."""

from adversarial.byhand.marking import read_number
from adversarial.drawing import Figure, draw
from adversarial.drawing.layout import arrange, size
from adversarial.drawing.outline import Item, Outline
from adversarial.drawing.trees import paint
from adversarial.game import CHANCE, Game, GameError, Search, State
from adversarial.games import TreeGame
from adversarial.plumbing.html import tag
from adversarial.plumbing.text import number
from adversarial.tracing.explain import place
from adversarial.tracing.recording import attempt
from adversarial.widgets._narration import narrate
from adversarial.widgets._panel import Panel, at, button, failure, say, stage, still_of
from adversarial.widgets._paste import Paste
from adversarial.widgets._progress import Progress
from adversarial.widgets._source import Source

MOST_NODES = 200


def stepper(search: Search, game: Game, state: State = None) -> Panel:
    """Step through `search(game, state)` by node or by line, on a tree of up to 200 nodes.

    The leaves of a `TreeGame` can be edited in the picture, and another tree can be pasted in.
    """
    return Panel(Stepper(search, game, state))


class Stepper:
    def __init__(self, search: Search, game: Game, state: State) -> None:
        self.search = search
        self.by_line, self.index, self.message = False, 0, ""
        self.paste = Paste() if type(game) is TreeGame else None
        self._record(game, state)

    def _record(self, game: Game, state: State) -> None:
        trace = attempt(self.search, game, state, MOST_NODES, lines=True)
        outline = Outline(game, trace.nodes[0].state, trace, None)
        editable = type(game) is TreeGame and not trace.estimated
        # An edit changes what is pruned, so a tree that can be edited is laid out whole.
        whole = outline.open_all(MOST_NODES)
        if not whole and (editable or not outline.open_all(MOST_NODES, pruned=False)):
            raise GameError(
                f"The stepper shows at most {MOST_NODES} nodes. Start from a later position, or "
                "use draw(record(search, game)), which folds a large tree."
            )
        self.game, self.state, self.trace, self.root = game, state, trace, outline.root
        self.editable = editable
        for item in self.root.walk():
            if editable:
                item.label, item.slot_width = "", 26
            # So that there is room for a note.
            item.note = "…" if item.stop or (item.mover == CHANCE and item.window) else ""
        # Each iteration's steps in turn, and where each step comes from.
        self.steps = [step for part in trace.iterations for step in part.steps]
        self.origins = [(part, i) for part in trace.iterations for i in range(len(part.steps))]
        self.layout = arrange(self.root, any(node.window for node in trace.nodes), gap=8)
        self.source = Source(step.line.code for step in trace.steps if step.line)

    def _stops(self) -> list[int]:
        """The steps that the buttons stop at. A leaf is read in one."""
        steps = self.steps
        return [
            index
            for index, (kind, node, *_) in enumerate(steps)
            if index in (0, len(steps) - 1)
            or kind == "cut"
            or (kind == "line" and self.by_line)
            or (kind == "leave" and not (self.by_line and node.mover is None))
            or (kind == "enter" and not self.by_line and node.mover is not None)
        ]

    def act(self, action: str, value: str) -> None:
        self.message = ""
        steps, stops = self.steps, self._stops()
        later = [index for index in stops if index > self.index] or stops[-1:]
        if action == "next":
            self.index = later[0]
        elif action == "cut":
            self.index = next((index for index in later if steps[index].kind == "cut"), later[-1])
        elif action == "back":
            self.index = max((index for index in stops if index < self.index), default=0)
        elif action == "go":
            self.index = stops[min(int(value), len(stops) - 1)]
        elif action == "mode":
            self.by_line = value == "line"
        elif action.startswith("leaf "):
            self._edit(int(action.removeprefix("leaf ")), value)
        elif self.paste and (tree := self.paste.act(action, value)):
            self._record(tree, None)
            self.index = 0

    def _edit(self, leaf: int, text: str) -> None:
        assert isinstance(self.game, TreeGame)
        value = read_number(text)
        if value is None:
            self.message = f"A leaf needs a number, such as 7 or -2.5, so {text!r} was not used."
            return
        item, slot = self._leaves()[leaf]
        old = self.game.leaves[item.state]
        new = (*old[:slot], value, *old[slot + 1 :]) if isinstance(old, tuple) else value
        self._record(self.game.with_leaves({item.state: new}), self.state)
        self.index = len(self.steps) - 1

    def _leaves(self) -> list[tuple[Item, int]]:
        """Each number that can be edited: its leaf, and whose utility it is."""
        leaves = [item for item in self.root.walk() if item.mover is None and self.editable]
        slots = (
            self.game.players if isinstance(self.game, TreeGame) and self.game.vector_leaves else 1
        )
        return [(item, slot) for item in leaves for slot in range(slots)]

    def _tree(self) -> str:
        progress = Progress(*self.origins[self.index], ahead=not self.by_line)
        shown: dict[Item, Item] = {}

        def show(item: Item, pruned: bool) -> Item:
            now = shown[item] = progress.of(item, pruned)
            now.children = [show(child, now.look == "pruned") for child in item.children]
            return now

        root = show(self.root, False)
        layout = self.layout._replace(
            tops={shown[item]: point for item, point in self.layout.tops.items()},
            forks={shown[item]: point for item, point in self.layout.forks.items()},
        )
        overlays = []
        for index, (item, slot) in enumerate(self._leaves()):
            x, y = self.layout.tops[item]
            x += (slot - (item.slots - 1) / 2) * item.slot_width if item.slots else 0
            text, shown[item].label = number(self.game.utility(item.state, slot)), ""
            looks = "adv-faint " * (shown[item].look != "plain") + "adv-long" * (len(text) > 3)
            name = f"The leaf at {place(item.path)}" + f", for player {slot}" * bool(item.slots)
            field = {
                "type": "text",
                "value": text,
                "data_action": f"leaf {index}",
                "aria_label": name,
            }
            overlays.append(
                tag("input", style=at((x, y + size(item)[1] / 2)), class_=looks, **field)
            )
        lit = next(item for item, now in shown.items() if now.lit)
        overlays.append(tag("span", style=at(self.layout.tops[lit]), data_follow=""))
        return stage(Figure(paint(root, layout), f"The tree, at {place(lit.path)}."), overlays)

    def html(self) -> str:
        steps, stops = self.steps, self._stops()
        position, last = sum(index <= self.index for index in stops) - 1, len(stops) - 1
        started, more = self.index > 0, position < last
        controls = [
            button("Start", "go", 0, started, data_key="Home"),
            button("← Back", "back", on=started, data_key="ArrowLeft"),
            button("Next →", "next", on=more, data_key="ArrowRight"),
            button("Next cut", "cut", on=any(s.kind == "cut" for s in steps[self.index + 1 :])),
            button("End", "go", last, more, data_key="End"),
            tag(
                "input", type="range", max=last, value=position, data_action="go", aria_label="Step"
            ),
            tag("span", f"{position} / {last}", class_="adv-count"),
            button("By node", "mode", "node", aria_pressed=str(not self.by_line).lower()),
            button("By line", "mode", "line", aria_pressed=str(self.by_line).lower()),
            self.paste.button() if self.paste else "",
        ]
        part, parts = self.origins[self.index][0], self.trace.iterations
        sentence = f"Iteration {parts.index(part) + 1}. " * (len(parts) > 1)
        sentence += narrate(part, steps[self.index])
        error = self.trace.error
        if error and (not more or isinstance(error, NotImplementedError)):
            sentence = f"The search stops at the lit line. {failure(error)}"
        panes = self._tree() + self.source.html(steps[self.index].line)
        top = tag("div", "".join(controls), class_="adv-row")
        top += tag("div", self.paste.html() if self.paste else "") + say(self.message or sentence)
        return tag("div", top + tag("div", panes, class_="adv-split"), class_="adv-tall")

    def still(self) -> dict[str, str]:
        if self.trace.error:
            return still_of(draw(self.game, self.state), "A stepper for an unfinished search.")
        return still_of(draw(self.trace), "The stepper's last step.")
