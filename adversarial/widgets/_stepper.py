"""Stepping through a search, forward and back, beside its own source."""

from bisect import bisect_right
from typing import NamedTuple

from adversarial.byhand.marking import read_number
from adversarial.drawing import draw
from adversarial.game import Game, GameError, Search, State
from adversarial.games import TreeGame
from adversarial.plumbing.html import tag
from adversarial.tracing.recording import SAMPLES, TO_WATCH, attempt
from adversarial.tracing.trace import Step, Trace
from adversarial.widgets._controls import counter, row, step_slider, toggle
from adversarial.widgets._narration import narrate
from adversarial.widgets._panel import Panel, button, failure, say, still_of
from adversarial.widgets._paste import Paste
from adversarial.widgets._progress import Progress
from adversarial.widgets._source import Source
from adversarial.widgets._stepped_tree import MOST_NODES, SteppedTree


def stepper(search: Search, game: Game, state: State = None) -> Panel:
    """Step through `search(game, state)` by node or by line, on a tree of up to 200 nodes.

    The leaves of a `TreeGame` can be edited in the picture, and another tree can be pasted in.
    """
    return Panel(Stepper(search, game, state))


class Moment(NamedTuple):
    """One step of a search, and where it comes from."""

    step: Step
    iteration: Trace  # A search that starts again from the root has several.
    number: int  # How many steps of that iteration come before this one.


class Stepper:
    """The view of `stepper`. The whole search is recorded first, and then played back."""

    def __init__(self, search: Search, game: Game, state: State) -> None:
        self.message = ""
        self._search = search
        self._by_line = False
        self._now = 0  # The index of the moment that is shown.
        self._paste = Paste(game) if type(game) is TreeGame else None
        self._record(game, state)

    def _record(self, game: Game, state: State) -> None:
        """Run the search. If its tree is too large, this raises and the old one stays."""
        trace = attempt(self._search, game, state, MOST_NODES, lines=True)
        if trace.samples:
            raise GameError(f"{SAMPLES} It has no values or cuts to step through. {TO_WATCH}")
        self._tree = SteppedTree(game, trace)
        self._game = game
        self._state = state
        self._trace = trace
        self._source = Source(step.line.code for step in trace.steps if step.line)
        self._moments = []
        for iteration in trace.iterations:
            for number, step in enumerate(iteration.steps):
                self._moments.append(Moment(step, iteration, number))

    def _stops(self) -> list[int]:
        """List the indexes of the moments that the buttons stop at."""
        ends = (0, len(self._moments) - 1)
        return [
            index
            for index, moment in enumerate(self._moments)
            if index in ends or self._stops_at(moment.step)
        ]

    def _stops_at(self, step: Step) -> bool:
        """Tell whether a step is shown. By node, entering and leaving a leaf are one step."""
        is_leaf = step.node.mover is None
        if step.kind == "line":
            return self._by_line
        if step.kind == "enter":
            return not self._by_line and not is_leaf
        if step.kind == "leave":
            return not (self._by_line and is_leaf)
        return True

    def _later_cuts(self) -> list[int]:
        """List the indexes of the cuts that are still to come."""
        later = range(self._now + 1, len(self._moments))
        return [index for index in later if self._moments[index].step.kind == "cut"]

    def act(self, action: str, value: str) -> None:
        """Respond to one of the controls."""
        self.message = ""
        stops = self._stops()
        end = stops[-1]
        if action == "next":
            self._now = min((index for index in stops if index > self._now), default=end)
        elif action == "back":
            self._now = max((index for index in stops if index < self._now), default=0)
        elif action == "cut":
            self._now = min(self._later_cuts(), default=end)
        elif action == "go":
            self._now = stops[min(int(value), len(stops) - 1)]
        elif action == "mode":
            self._by_line = value == "line"
        elif action.startswith("leaf "):
            self._edit(int(action.removeprefix("leaf ")), value)
        elif self._paste:
            pasted = self._paste.act(action, value)
            if pasted is not None:
                self._record(pasted, None)
                self._now = 0

    def _edit(self, field: int, text: str) -> None:
        """Put what was typed into a leaf, and show the end of the new search."""
        value = read_number(text)
        if value is None:
            self.message = f"A leaf needs a number, such as 7 or -2.5, so {text!r} was not used."
            return
        self._record(self._tree.edited_game(field, value), self._state)
        self._now = len(self._moments) - 1

    def html(self) -> str:
        """Write the controls and the sentence, above the tree and the source."""
        moment = self._moments[self._now]
        progress = Progress(moment.iteration, moment.number, ahead=not self._by_line)
        panes = self._tree.html(progress) + self._source.html(moment.step.line)
        parts = [
            self._controls(),
            tag("div", self._paste.html() if self._paste else ""),
            say(self.message or self._sentence()),
            tag("div", panes, class_="adv-split"),
        ]
        return tag("div", "".join(parts), class_="adv-tall")

    def _controls(self) -> str:
        stops = self._stops()
        # After a change of mode, the moment that is shown may lie between two stops.
        position = bisect_right(stops, self._now) - 1
        last = len(stops) - 1
        has_started = self._now > 0
        has_more = position < last
        controls = [
            button("Start", "go", 0, on=has_started, data_key="Home"),
            button("← Back", "back", on=has_started, data_key="ArrowLeft"),
            button("Next →", "next", on=has_more, data_key="ArrowRight"),
            button("Next cut", "cut", on=bool(self._later_cuts())),
            button("End", "go", last, on=has_more, data_key="End"),
            step_slider(position, last),
            counter(position, last),
            toggle("By node", "mode", "node", pressed=not self._by_line),
            toggle("By line", "mode", "line", pressed=self._by_line),
        ]
        if self._paste:
            controls.append(self._paste.button())
        return row(controls)

    def _sentence(self) -> str:
        """Say what happens at this moment."""
        error = self._trace.error
        at_end = self._now == len(self._moments) - 1
        if error and (at_end or isinstance(error, NotImplementedError)):
            return f"The search stops at the lit line. {failure(error)}"

        moment = self._moments[self._now]
        sentence = narrate(moment.iteration, moment.step)
        iterations = self._trace.iterations
        if len(iterations) > 1:
            return f"Iteration {iterations.index(moment.iteration) + 1}. {sentence}"
        return sentence

    def still(self) -> dict[str, str]:
        """Give the picture that a reader with no kernel sees."""
        if self._trace.error:
            return still_of(draw(self._game, self._state), "A stepper for an unfinished search.")
        return still_of(draw(self._trace), "The stepper's last step.")
