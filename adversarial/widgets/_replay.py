"""Stepping through recorded games."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from adversarial import arena
from adversarial.drawing import Figure, draw
from adversarial.drawing.theme import SYMBOL
from adversarial.game import CHANCE, move_name, own_words
from adversarial.plumbing.html import tag
from adversarial.plumbing.text import number
from adversarial.widgets._panel import Panel, button, say, still_of
from adversarial.widgets._verdicts import Verdicts, verdicts

if TYPE_CHECKING:
    from adversarial.arena import GameRecord, Results

HEADINGS = ("Ply", "Player", "Move", "Depth", "Value for ▲", "")
ROWS_EACH_WAY = 100  # The table of a very long game shows only the plies near the current one.
# The width of the column of moves, in characters. A longer name goes on to a second line.
NARROWEST_MOVES = 6
WIDEST_MOVES = 28
NO_VERDICTS = Verdicts(missed={}, losing=None, summary="")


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
    """The view of a replay. `ply` is how many moves have been made on the board that is shown.

    So ply 1 is the first move. It is `moves[0]`, and it leads from `states[0]` to `states[1]`.
    """

    def __init__(self, records: Sequence["GameRecord"], solve: bool) -> None:
        self.records = records
        self.solve = solve
        self._open(0)

    # What the reader does

    def act(self, action: str, value: str) -> None:
        if action == "game":
            self._open(int(value))
        elif action == "go":
            self._go_to(int(value))
        elif action == "step":
            self._go_to(self.ply + int(value))

    def _open(self, index: int) -> None:
        """Show one of the games, from the end of its random opening."""
        index = max(0, min(index, len(self.records) - 1))
        record = self.records[index]
        self.verdicts = verdicts(record) if self.solve else NO_VERDICTS
        self.index = index
        self.record = record
        # A record works these out from its moves each time that it is asked.
        self.states = record.states
        self.moves = record.moves
        self.thoughts = record.thoughts
        plies = range(1, len(self.moves) + 1)
        self.longest_move = max((len(self._move(ply)) for ply in plies), default=0)
        self._go_to(record.opening)

    def _go_to(self, ply: int) -> None:
        self.ply = max(0, min(ply, len(self.moves)))
        self.message = self._story()

    # The words

    def _mover(self, ply: int) -> str:
        seat = self.record.game.to_move(self.states[ply - 1])
        if seat == CHANCE:
            return "Chance"
        return f"{SYMBOL[seat]} {self.record.players[seat]}"

    def _move(self, ply: int) -> str:
        game = self.record.game
        before = self.states[ply - 1]
        move = self.moves[ply - 1]
        return str(move) if game.to_move(before) == CHANCE else move_name(game, before, move)

    def _story(self) -> str:
        """Say what led to the position that is shown."""
        sentences = self._about_the_move() if self.ply > 0 else ["The start."]
        if self.ply == self.record.opening:
            sentences.append(self.verdicts.summary)
        if self.ply == len(self.moves):
            sentences += self._about_the_end()
        return " ".join(sentences)

    def _about_the_move(self) -> list[str]:
        played = f"{self._mover(self.ply)} played {self._move(self.ply)}"
        if self.ply <= self.record.opening:
            played += ", as part of the random opening"
        sentences = [f"{played}."]
        thought = self.thoughts[self.ply - 1]
        if thought.depth is not None:
            sentences.append(f"It searched to depth {thought.depth}.")
        if thought.value is not None:
            verb = "proved" if thought.proven else "estimated"
            sentences.append(f"It {verb} {number(thought.value)} for ▲.")
        winning_moves = self.verdicts.missed.get(self.ply)
        if winning_moves:
            better = " or ".join(map(str, winning_moves))
            sentences.append(f"✗ That threw away a win, which {better} would keep.")
        return sentences

    def _about_the_end(self) -> list[str]:
        record = self.record
        sentences = []
        if record.game.is_terminal(self.states[-1]):  # A forfeit stops a game before its end.
            ending = own_words(record.game, "ending", self.states[-1])
            if ending:
                sentences.append(f"{ending.removesuffix('.')}.")
        if record.winner is None:
            sentences.append("A draw.")
        else:
            sentences.append(f"{record.players[record.winner]} won.")
        if record.reason != "finished":
            sentences.append(f"Reason: {record.reason}. {record.detail}")
        return sentences

    def _remark(self, ply: int) -> str:
        """Return the last column of the table of moves."""
        if ply <= self.record.opening:
            return "random"
        if ply == self.verdicts.losing:
            return "✗ lost the game"
        if ply in self.verdicts.missed:
            return "✗ lost a win"
        return "proven" if self.thoughts[ply - 1].proven else ""

    # What the reader sees

    def html(self) -> str:
        board = tag("div", self._figure()._repr_html_())
        return (
            tag("div", self._title(), class_="adv-row")
            + tag("div", self._controls(), class_="adv-row")
            + tag("div", board + self._table(), class_="adv-split")
            + say(self.message)
        )

    def _figure(self) -> Figure:
        return draw(self.record.game, self.states[self.ply], moves=True)

    def _title(self) -> str:
        first, second = self.record.players
        title = tag("strong", escape(f"▲ {first} against ▼ {second}"))
        total = len(self.records)
        if total == 1:
            return title
        return (
            button("Previous game", "game", self.index - 1, on=self.index > 0)
            + button("Next game", "game", self.index + 1, on=self.index + 1 < total)
            + tag("span", f"{self.index + 1:,} of {total:,}:")
            + title
        )

    def _controls(self) -> str:
        ply = self.ply
        last = len(self.moves)
        controls = [
            button("Start", "go", 0, on=ply > 0, data_key="Home"),
            button("◂ Back", "step", -1, on=ply > 0, data_key="ArrowLeft"),
            button("Forward ▸", "step", 1, on=ply < last, data_key="ArrowRight"),
            button("End", "go", last, on=ply < last, data_key="End"),
        ]
        if self.solve:
            losing = self.verdicts.losing
            controls.append(button("Losing move", "go", losing or 0, on=losing is not None))
        controls += [
            tag("input", type="range", max=last, value=ply, data_action="go", aria_label="Ply"),
            tag("span", f"{ply} / {last}", class_="adv-count"),
        ]
        return "".join(controls)

    def _table(self) -> str:
        first = max(1, self.ply - ROWS_EACH_WAY)
        last = min(len(self.moves), self.ply + ROWS_EACH_WAY)
        head = tag("div", "".join(tag("b", heading) for heading in HEADINGS))
        rows = "".join(self._row(ply) for ply in range(first, last + 1))
        body = tag("div", rows, class_="adv-scroll")
        width = max(NARROWEST_MOVES, min(self.longest_move, WIDEST_MOVES))
        return tag("div", head + body, class_="adv-moves adv-paper", style=f"--move:{width}ch")

    def _row(self, ply: int) -> str:
        thought = self.thoughts[ply - 1]
        depth = "" if thought.depth is None else str(thought.depth)
        value = "" if thought.value is None else number(thought.value)
        cells = (str(ply), self._mover(ply), self._move(ply), depth, value, self._remark(ply))
        return tag(
            "div",
            "".join(tag("span", escape(cell)) for cell in cells),
            data_action="go",
            data_value=ply,
            class_="adv-blunder" if ply in self.verdicts.missed else None,
            data_follow="" if ply == self.ply else None,
        )

    def still(self) -> dict[str, str]:
        what = f"A replay of {self.record} {self.verdicts.summary}"
        return still_of(self._figure(), what.strip())
