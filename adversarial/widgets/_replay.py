"""Stepping through recorded games."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from adversarial import arena
from adversarial.drawing import Figure, draw
from adversarial.drawing.theme import SYMBOL
from adversarial.game import CHANCE
from adversarial.plumbing.html import tag
from adversarial.plumbing.text import number
from adversarial.widgets._panel import Panel, button, say, still_of
from adversarial.widgets._verdicts import Verdicts, verdicts

if TYPE_CHECKING:
    from adversarial.arena import GameRecord, Results

HEADINGS = ("Ply", "Player", "Move", "Depth", "Value for ▲", "")
ROWS_EACH_WAY = 100


def replay(games: "Results | GameRecord | Sequence[GameRecord]", *, solve: bool = False) -> Panel:
    """Step through a tournament's games, with the depth and the value behind each move.

    With `solve`, the Isolation solver marks each move that threw away a win.
    """
    if isinstance(games, arena.Results):
        games = games.games()
    records = [games] if isinstance(games, arena.GameRecord) else games
    if not isinstance(records, Sequence) or not all(
        isinstance(record, arena.GameRecord) for record in records
    ):
        raise TypeError("replay takes a tournament's results, or one or more of results.games().")
    if not records:
        raise ValueError("There is no game to replay.")
    return Panel(Replay(records, solve))


class Replay:
    def __init__(self, records: Sequence["GameRecord"], solve: bool) -> None:
        self.records, self.solve = records, solve
        self.act("game", "0")

    def act(self, action: str, value: str) -> None:
        if action == "game":
            index = max(0, min(int(value), len(self.records) - 1))
            record = self.records[index]
            self.verdicts = verdicts(record) if self.solve else Verdicts({}, None, "")
            self.states, self.moves, self.thoughts = record.states, record.moves, record.thoughts
            self.index, self.record, self.ply = index, record, record.opening
        elif action in ("go", "step"):
            ply = int(value) + (self.ply if action == "step" else 0)
            self.ply = max(0, min(ply, len(self.moves)))
        self.message = self._story()

    def _mover(self, ply: int) -> str:
        seat = self.record.game.to_move(self.states[ply - 1])
        return "Chance" if seat == CHANCE else f"{SYMBOL[seat]} {self.record.players[seat]}"

    def _remark(self, ply: int) -> str:
        if ply <= self.record.opening:
            return "random"
        if ply in self.verdicts.missed:
            return "✗ lost the game" if ply == self.verdicts.losing else "✗ lost a win"
        return "proven" if self.thoughts[ply - 1].proven else ""

    def _story(self) -> str:
        record, ply, story = self.record, self.ply, "The start."
        if ply:
            depth, value, proven = self.thoughts[ply - 1]
            story = f"{self._mover(ply)} played {self.moves[ply - 1]}"
            story += ", as part of the random opening." if ply <= record.opening else "."
            story += f" It searched to depth {depth}." * (depth is not None)
            if value is not None:
                story += f" It {'proved' if proven else 'estimated'} {number(value)} for ▲."
        if winning := self.verdicts.missed.get(ply):
            story += f" ✗ That threw away a win, which {' or '.join(map(str, winning))} would keep."
        if ply == record.opening:
            story += f" {self.verdicts.summary}"
        if ply == len(self.moves):
            story += (
                " A draw." if record.winner is None else f" {record.players[record.winner]} won."
            )
            story += f" Reason: {record.reason}. {record.detail}" * (record.reason != "finished")
        return story

    def _picture(self) -> Figure:
        return draw(self.record.game, self.states[self.ply], moves=True)

    def _row(self, ply: int) -> str:
        depth, value, _ = self.thoughts[ply - 1]
        cells = (
            ply,
            self._mover(ply),
            self.moves[ply - 1],
            "" if depth is None else depth,
            "" if value is None else number(value),
            self._remark(ply),
        )
        return tag(
            "div",
            "".join(tag("span", escape(str(cell))) for cell in cells),
            data_action="go",
            data_value=ply,
            class_="adv-blunder" if ply in self.verdicts.missed else None,
            data_follow="" if ply == self.ply else None,
        )

    def html(self) -> str:
        last, ply, index = len(self.moves), self.ply, self.index
        first, second = self.record.players
        title = tag("strong", escape(f"▲ {first} against ▼ {second}"))
        if len(self.records) > 1:
            title = (
                button("Previous game", "game", index - 1, index > 0)
                + button("Next game", "game", index + 1, index + 1 < len(self.records))
                + tag("span", f"{index + 1:,} of {len(self.records):,}:")
                + title
            )
        losing = self.verdicts.losing
        controls = [
            button("Start", "go", 0, ply > 0, data_key="Home"),
            button("◂ Back", "step", -1, ply > 0, data_key="ArrowLeft"),
            button("Forward ▸", "step", 1, ply < last, data_key="ArrowRight"),
            button("End", "go", last, ply < last, data_key="End"),
            button("Losing move", "go", losing or 0, bool(losing)) * self.solve,
            tag("input", type="range", max=last, value=ply, data_action="go", aria_label="Ply"),
            tag("span", f"{ply} / {last}", class_="adv-count"),
        ]
        shown = range(max(1, ply - ROWS_EACH_WAY), min(last, ply + ROWS_EACH_WAY) + 1)
        head = tag("div", "".join(tag("b", heading) for heading in HEADINGS))
        rows = tag("div", "".join(map(self._row, shown)), class_="adv-scroll")
        table = tag("div", head + rows, class_="adv-moves adv-paper")
        return (
            tag("div", title, class_="adv-row")
            + tag("div", "".join(controls), class_="adv-row")
            + tag("div", tag("div", self._picture()._repr_html_()) + table, class_="adv-split")
            + say(self.message)
        )

    def still(self) -> dict[str, str]:
        return still_of(
            self._picture(), f"A replay of {self.record} {self.verdicts.summary}".strip()
        )
