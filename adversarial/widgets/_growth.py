"""Stepping through the four phases of Monte Carlo tree search, on anyone's `simulate`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from adversarial.drawing import Figure
from adversarial.drawing.layout import arrange
from adversarial.drawing.nodes import DrawnNode
from adversarial.drawing.samples import (
    add_playout,
    boards_of,
    labels_of,
    paint_with_key,
    sampled_tree,
)
from adversarial.drawing.styles import MONTE_CARLO
from adversarial.game import Game, State, require_game
from adversarial.picture import Picture
from adversarial.plumbing.html import tag
from adversarial.plumbing.numbers import require_number, whole_number
from adversarial.search import monte_carlo
from adversarial.tracing.trace import Path
from adversarial.widgets._controls import counter, row, step_slider
from adversarial.widgets._panel import Panel, button, say, stage, still_of
from adversarial.widgets._phases import Phase, narrate_phase
from adversarial.widgets._simulations import Simulation, tally_of, watch

MOST_SIMULATIONS = 200
PHASES = list(Phase)


def growth(
    game: Game,
    state: State = None,
    *,
    simulate: Callable[..., Any] | None = None,
    c: float = 1.4,
    simulations: int = 24,
    seed: int = 0,
) -> Panel:
    """Watch a tree grow, by repeated calls of `simulate(game, root, c, rng)`.

    If no `simulate` is given, the one in `mcts` is used.
    """
    require_game(game)
    require_number("c", c)
    simulations = whole_number("simulations", simulations, 1, MOST_SIMULATIONS)
    if simulate is None:
        simulate = partial(monte_carlo.simulate, policy=monte_carlo.usual_policy(game))
    if not callable(simulate):
        raise TypeError(f"simulate is a function simulate(game, root, c, rng), not {simulate!r}.")
    root = monte_carlo.Node(game, game.initial if state is None else state)
    if root.over:
        raise ValueError("The game is over in that state, so there is no tree to grow.")

    rng = Random(seed)
    seen = watch(game, root, lambda watched: simulate(watched, root, c, rng), simulations)
    return Panel(Growth(game, seen, c))


class Growth:
    """The view of `growth`. It has one step for each phase of each simulation."""

    def __init__(self, game: Game, simulations: list[Simulation], c: float) -> None:
        self._game = game
        self._simulations = simulations
        self._c = c
        self._last = len(PHASES) * len(simulations) - 1
        # Each node has the place that it will have in the end, so that growing moves nothing.
        final_nodes = simulations[-1].after.values()
        self._boards = boards_of(final_nodes, game)
        self._labels = labels_of(final_nodes, game)
        self._layout = arrange(sampled_tree(final_nodes, self._boards, self._labels), MONTE_CARLO)
        self._go_to(0)

    def _go_to(self, step: int) -> None:
        self._step = max(0, min(step, self._last))
        self.message = self._story(self._step)

    def act(self, action: str, value: str) -> None:
        """Respond to a control: "step" moves by `value` steps, and "go" jumps to that step."""
        if action == "step":
            self._go_to(self._step + int(value))
        else:
            self._go_to(int(value))

    def _locate(self, step: int) -> tuple[int, Phase]:
        """Find the index of the simulation that `step` is in, and its phase."""
        index, phase = divmod(step, len(PHASES))
        return index, PHASES[phase]

    def _story(self, step: int) -> str:
        index, phase = self._locate(step)
        return narrate_phase(self._game, self._simulations[index], phase, self._c)

    def _figure(self, step: int) -> Figure:
        """Draw the tree as it is at `step`. For a game with a board, the playout is under it."""
        index, phase = self._locate(step)
        simulation = self._simulations[index]
        root = sampled_tree(_nodes_in(simulation, phase), self._boards, self._labels)
        lit = _lit_in(simulation, phase)
        for node in root.walk():
            node.best = node.path in simulation.line
            node.lit = node.path in lit
        sketch = paint_with_key(root, self._layout)

        if isinstance(root.picture, Picture):
            states = []
            if phase in (Phase.PLAYOUT, Phase.BACKING_UP):
                states = [played.state for played in simulation.playout]
            add_playout(sketch, self._game, root.picture, states)
        return Figure(sketch, f"Simulation {index + 1}. {self._story(step)}")

    def html(self) -> str:
        """Write the controls and the sentences, above the tree."""
        index, phase = self._locate(self._step)
        phases_left = len(PHASES) - PHASES.index(phase)
        has_started = self._step > 0
        has_more = self._step < self._last
        controls = [
            button("Start", "go", 0, on=has_started, data_key="Home"),
            button("◂ Back", "step", -1, on=has_started, data_key="ArrowLeft"),
            button("Next phase ▸", "step", 1, on=has_more, data_key="ArrowRight"),
            button("Next simulation", "step", phases_left, on=has_more),
            button("End", "go", self._last, on=has_more, data_key="End"),
            step_slider(self._step, self._last),
            counter(index + 1, len(self._simulations)),
        ]
        story = tag("div", say(self.message), class_="adv-tall")
        return row(controls) + story + stage(self._figure(self._step), [])

    def still(self) -> dict[str, str]:
        """Give the picture that a reader with no kernel sees."""
        figure = self._figure(self._last)
        return still_of(figure, "A tree that grows step by step, shown at its end.")


def _nodes_in(simulation: Simulation, phase: Phase) -> list[DrawnNode]:
    """List the nodes of the tree as they are during one phase."""
    if phase is Phase.BACKING_UP:
        return list(simulation.after.values())
    nodes = list(simulation.before.values())
    if phase is not Phase.SELECTION:
        for path in simulation.new:
            node = simulation.after[path]
            nodes.append(replace(node, tally=tally_of(node)._replace(visits=0)))
    return nodes


def _lit_in(simulation: Simulation, phase: Phase) -> list[Path]:
    """List the nodes that one phase is about."""
    if phase is Phase.SELECTION:
        return simulation.selected
    if phase is Phase.EXPANSION:
        return simulation.new
    if phase is Phase.PLAYOUT:
        return simulation.line[-1:]
    return simulation.line
