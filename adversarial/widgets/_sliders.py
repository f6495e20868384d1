"""Tuning the weights of a linear evaluation by hand."""

from collections.abc import Iterable
from html import escape

from adversarial.drawing import Figure, draw, heat_map
from adversarial.drawing.boards import board_of
from adversarial.game import Game, GameError, Move, State, require_game, turn
from adversarial.heuristics import Linear
from adversarial.heuristics.linear import Example
from adversarial.plumbing.html import tag
from adversarial.widgets._panel import Panel, button, say, still_of

STEPS = 20  # On each side of zero.


def sliders(
    evaluate: Linear, game: Game, state: State = None, *, examples: Iterable[Example] = ()
) -> Panel:
    """A slider for each weight, and the score that each move from `state` then gets.

    With `(state, player, value)` examples, it also counts the winners that the weights name.
    """
    if not isinstance(evaluate, Linear):
        raise TypeError(f"sliders takes a Linear evaluation first, not {evaluate!r}.")
    require_game(game)
    state = game.initial if state is None else state
    if game.is_terminal(state):
        raise GameError("The game is over in that state, so there are no moves to score.")
    return Panel(Sliders(evaluate, game, state, list(examples)))


class Sliders:
    def __init__(self, linear: Linear, game: Game, state: State, examples: list[Example]) -> None:
        self.linear, self.game, self.state, self.examples = linear, game, state, examples
        self.message = ""
        self._set(linear)
        player, moves = turn(game, state)

        def measure(state: State, player: int) -> list[float]:
            return [feature(state, player) for feature in linear.features.values()]

        # Features are measured once, so that a slider only has sums to redo.
        self.moves = {move: measure(game.result(state, move), player) for move in moves}
        self.known = [(measure(state, player), value) for state, player, value in examples if value]

    def _set(self, linear: Linear) -> None:
        self.weights = list(linear.weights.values())
        self.step = (2 * max(map(abs, self.weights)) or 2) / STEPS

    def _score(self, features: list[float]) -> float:
        return round(sum(w * f for w, f in zip(self.weights, features, strict=True)), 9)

    def act(self, action: str, value: str) -> None:
        self.message = ""
        if action == "fit":
            self._set(self.linear.fit(self.examples))
        elif action == "reset":
            self._set(self.linear)
        else:
            self.weights[int(action.removeprefix("weight "))] = int(value) * self.step

    def _scores(self) -> dict[Move, float]:
        return {move: self._score(features) for move, features in self.moves.items()}

    def _figure(self) -> Figure:
        board, scores = board_of(self.state), self._scores()
        squares = board.moves.items() if board else ()
        shown = {square: float(f"{scores[m]:.2g}") for square, m in squares if m in scores}
        return heat_map(shown, self.state) if shown else draw(self.game, self.state)

    def _verdict(self) -> str:
        scores = self._scores()
        best = max(scores, key=scores.__getitem__)
        text = f"One ply deep, the best move is {best}, with {scores[best]:.3g}."
        if self.known:
            right = sum((self._score(features) > 0) == (v > 0) for features, v in self.known)
            text += f" These weights name the winner of {right} of {len(self.known)} positions."
        return text

    def html(self) -> str:
        rows = [
            tag("span", escape(str(name)))
            + tag(
                "input",
                type="range",
                min=-STEPS,
                max=STEPS,
                value=round(weight / self.step),
                data_action=f"weight {index}",
                aria_label=f"Weight of {name}",
                aria_valuetext=f"{weight:.3g}",
            )
            + tag("span", f"{weight:.3g}".replace("-", "−"), class_="adv-count")
            for index, (name, weight) in enumerate(zip(self.linear.features, self.weights))  # noqa: B905
        ]
        buttons = button("Reset", "reset") + button("Fit", "fit", on=bool(self.examples))
        controls = tag("div", "".join(rows), class_="adv-weights")
        controls += tag("div", buttons, class_="adv-row")
        panes = tag("div", self._figure()._repr_html_()) + tag("div", controls)
        return tag("div", panes, class_="adv-split") + say(self.message or self._verdict())

    def still(self) -> dict[str, str]:
        return still_of(self._figure(), f"Sliders for {self.linear!r}. {self._verdict()}")
