"""Stepping through the four phases of Monte Carlo tree search, on anyone's `simulate`."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from adversarial.drawing import Figure
from adversarial.drawing.boards import board_of
from adversarial.drawing.samples import MARGIN, SLOT, Tally, icon, paint, signed, tally
from adversarial.drawing.sketch import Sketch
from adversarial.drawing.theme import SOFT
from adversarial.game import (
    CHANCE,
    Game,
    Move,
    State,
    has_vectors,
    name_of,
    players_of,
    require_game,
    utilities,
)
from adversarial.plumbing.html import tag
from adversarial.plumbing.text import brief, count, printable
from adversarial.search import monte_carlo
from adversarial.tracing.trace import Path
from adversarial.widgets._panel import Panel, button, say, stage, still_of

PHASES = ("Selection", "Expansion", "Playout", "Backing up")
MOST_SIMULATIONS, MOST_NODES, MOST_SHOWN = 200, 400, 8


def growth(
    game: Game,
    state: State = None,
    *,
    simulate: Callable[..., Any] | None = None,
    c: float = 1.4,
    simulations: int = 24,
    seed: int = 0,
) -> Panel:
    """Watch a tree grow, by repeated calls of `simulate(game, root, c, rng)`."""
    require_game(game)
    monte_carlo.require_number("c", c)
    if isinstance(simulations, bool) or simulations not in range(1, MOST_SIMULATIONS + 1):
        raise ValueError(f"simulations is from 1 to {MOST_SIMULATIONS} here, not {simulations!r}.")
    if simulate is not None and not callable(simulate):
        raise TypeError(f"simulate is a function simulate(game, root, c, rng), not {simulate!r}.")
    root, rng = monte_carlo.Node(game, game.initial if state is None else state), Random(seed)
    if root.over:
        raise ValueError("The game is over in that state, so there is no tree to grow.")
    policy, runs = monte_carlo.usual_policy(game), []
    for _ in range(int(simulations)):
        watched: Any = _Watched(game)
        before = _snapshot(root)
        if simulate:
            simulate(watched, root, c, rng)
        else:
            monte_carlo.simulate(watched, root, c, rng, policy)
        runs.append(Run(before, _snapshot(root), watched.made))
    return Panel(Growth(game, runs, c))


class _Watched:
    """`game`, with a note of every move that is made in it."""

    def __init__(self, game: Game) -> None:
        self.game, self.made = game, list[tuple[Move, State]]()

    def result(self, state: State, move: Move) -> State:
        self.made.append((move, self.game.result(state, move)))
        return self.made[-1][1]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.game, name)


def _snapshot(root: Any) -> dict[Path, Tally]:
    nodes: list[tuple[Path, Any]] = [((), root)]
    for path, node in nodes:
        nodes += [((*path, move), child) for move, child in node.children.items()]
        if len(nodes) > MOST_NODES:
            raise ValueError(f"The tree has over {MOST_NODES} nodes. Use fewer simulations.")
    return {path: tally(node) for path, node in nodes}


class Run(NamedTuple):
    """One simulation, as seen from outside."""

    before: dict[Path, Tally]
    after: dict[Path, Tally]
    made: list[tuple[Move, State]]

    @property
    def line(self) -> list[Path]:
        """From the root to the deepest node that changed."""
        changed = [path for path, node in self.after.items() if node != self.before.get(path)]
        end = max(changed, key=lambda path: (len(path), self.after[path].visits), default=())
        return [end[:length] for length in range(len(end) + 1)]

    @property
    def new(self) -> list[Path]:
        return [path for path in self.after if path not in self.before]

    @property
    def playout(self) -> list[tuple[Move, State]]:
        return self.made[len(self.new) :]


class Growth:
    def __init__(self, game: Game, runs: list[Run], c: float) -> None:
        self.game, self.runs, self.c, self.last = game, runs, c, 4 * len(runs) - 1
        self.index = 0
        self.act("go", "0")

    def act(self, action: str, value: str) -> None:
        self.index = max(0, min(int(value) + (self.index if action == "step" else 0), self.last))
        self.run, self.phase = self.runs[self.index // 4], self.index % 4
        story = (self._selection, self._expansion, self._playout, self._backing_up)[self.phase]
        self.message = f"{PHASES[self.phase]}. {story()}"

    def _selection(self) -> str:
        run = self.run
        steps = [self._choice(path) for path in run.line[1:] if path in run.before]
        stop = "has a move that is not in the tree yet" if run.new else "ends the game"
        return " ".join([*steps[-3:], f"{'That position' if steps else 'The root'} {stop}."])

    def _choice(self, path: Path) -> str:
        before, move = self.run.before, printable(path[-1], 20)
        _, player, visits, _ = before[path[:-1]]
        if player is None or player == CHANCE:
            return f"Chance gives {move}."
        who = name_of(player, players_of(self.game))
        rivals = {p: node for p, node in before.items() if p and p[:-1] == path[:-1]}
        if not visits or not all(node.visits for node in rivals.values()):
            return f"{who} picks {move}."
        means = {p: node.totals[player] / node.visits for p, node in rivals.items()}
        scores = {p: monte_carlo.ucb1(means[p], rivals[p].visits, visits, self.c) for p in rivals}
        told = f"{who} picks {move}: own mean {signed(means[path])}"
        told += f" + bonus {scores[path] - means[path]:.2f} = {signed(scores[path])}"
        if not (others := [p for p in scores if p != path]):
            return f"{who} has only {move}."
        rival = max(others, key=lambda p: scores[p])
        link = "though UCB1 gives" if scores[rival] > scores[path] + 1e-9 else "against"
        return f"{told}, {link} {signed(scores[rival])} for {printable(rival[-1], 20)}."

    def _expansion(self) -> str:
        if not (new := self.run.new):
            return "There is nothing to add."
        moves = ", ".join(printable(path[-1], 20) for path in new[:MOST_SHOWN])
        return f"The tree gains {count(len(new), 'node')}, with no visits yet, for {moves}."

    def _playout(self) -> str:
        made, game = self.run.playout, self.game
        end = made[-1][1] if made else self.run.after[self.run.line[-1]].state
        story = "No move is played"
        if made:
            moves = ", ".join(printable(move, 20) for move, _ in made[:MOST_SHOWN])
            story = f"Play goes on with {moves}{', …' * (len(made) > MOST_SHOWN)}"
        if not game.is_terminal(end):
            return f"{story}, and the game is not finished."
        results = utilities(game, end)
        worth = brief(results) if has_vectors(game) else f"{brief(results[0])} to MAX"
        return f"{story}. The game is over, and is worth {worth}."

    def _backing_up(self) -> str:
        before, after, _ = self.run
        gains = [
            brief(
                round(after[path].totals[0] - (before[path].totals[0] if path in before else 0), 6)
            )
            for path in self.run.line
        ]
        if len(set(gains)) > 1:
            return f"From the root down, MAX's totals gain {', '.join(gains)}. They should agree."
        return f"The {count(len(gains), 'node')} on the path each add {gains[0]} to MAX's total."

    def _picture(self) -> Figure:
        run, phase, line = self.run, self.phase, self.run.line
        blank = {path: run.after[path]._replace(visits=0) for path in run.new}
        shown = (run.before, run.before | blank, run.before | blank, run.after)[phase]
        lit = ([p for p in line if p in run.before], run.new, line[-1:], line)[phase]
        sketch = paint(shown, self.runs[-1].after, bold=line, lit=lit)
        if board_of(run.after[()].state):
            self._add_playout(sketch)
        return Figure(sketch, f"Simulation {self.index // 4 + 1}. {self.message}")

    def _add_playout(self, sketch: Sketch) -> None:
        """A row of its positions under the tree, with the middle left out if they do not fit."""
        top, room = sketch.height, int((sketch.width - 80) // SLOT)
        states = [state for _, state in self.run.playout if self.phase >= 2]
        if len(states) > room:
            states[room - 2 : -1] = [None]
        sketch.height += icon(self.run.after[()]).height + MARGIN
        middle = (top + sketch.height - MARGIN) / 2
        if states:
            sketch.text((42, middle), "Playout:", 12, SOFT)
        for index, state in enumerate(states):
            if state is None:
                sketch.text((100 + index * SLOT, middle), "…", 12, SOFT)
            else:
                sketch.paste(icon(Tally(state, None, 0, ())), 80 + index * SLOT, top)

    def html(self) -> str:
        index, last = self.index, self.last
        controls = [
            button("Start", "go", 0, index > 0, data_key="Home"),
            button("◂ Back", "step", -1, index > 0, data_key="ArrowLeft"),
            button("Next phase ▸", "step", 1, index < last, data_key="ArrowRight"),
            button("Next simulation", "step", 4 - self.phase, index < last),
            button("End", "go", last, index < last, data_key="End"),
            tag("input", type="range", max=last, value=index, data_action="go", aria_label="Step"),
            tag("span", f"{index // 4 + 1} / {len(self.runs)}", class_="adv-count"),
        ]
        row = tag("div", "".join(controls), class_="adv-row")
        return row + tag("div", say(self.message), class_="adv-tall") + stage(self._picture(), [])

    def still(self) -> dict[str, str]:
        ended = Growth(self.game, self.runs, self.c)
        ended.act("go", str(self.last))
        return still_of(ended._picture(), "A tree that grows step by step, shown at its end.")
