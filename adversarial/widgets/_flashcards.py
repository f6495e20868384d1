"""Reviewing flashcards. One that is missed comes round again."""

from collections import deque
from random import Random

from adversarial.catalogue import Card, cards
from adversarial.plumbing.html import markup, tag
from adversarial.widgets._panel import LIVE_NOTE, Panel, button, say

AGAIN_AFTER = 4


def flashcards(*chapters: str | int, seed: int = 0) -> Panel:
    """Cards for some chapters, by name or number, or else for the whole course."""
    return Panel(Review(cards(*chapters), Random(seed)))


class Review:
    def __init__(self, deck: list[Card], rng: Random) -> None:
        self.deck, self.rng, self.message = deck, rng, ""
        self._shuffle()

    def _shuffle(self) -> None:
        self.todo = deque(self.rng.sample(self.deck, len(self.deck)))
        self.missed, self.turned = set[Card](), False

    def act(self, action: str, value: str) -> None:
        if action == "shuffle":
            self._shuffle()
        elif action == "turn":
            self.turned = bool(self.todo)
        elif self.turned:  # A second click finds the next card face down, and does nothing.
            card, self.turned = self.todo.popleft(), False
            if action == "again":
                self.missed.add(card)
                self.todo.insert(AGAIN_AFTER, card)

    def _face(self) -> str:
        if not self.todo:
            weak = sorted({int(card.chapter[:2]) for card in self.missed})
            advice = f" Chapters to look at again: {', '.join(map(str, weak))}." * bool(weak)
            return f"Done. You knew {len(self.deck) - len(self.missed)} at first sight.{advice}"
        chapter, front, back, why = self.todo[0]
        face = tag("small", f"Chapter {int(chapter[:2])}") + tag("div", tag("b", markup(front)))
        return face + ("<hr>" + tag("div", markup(back)) + tag("small", markup(why))) * self.turned

    def html(self) -> str:
        controls = [
            button(
                "Show answer", "turn", on=bool(self.todo) and not self.turned, data_key="ArrowDown"
            ),
            button("Again", "again", on=self.turned, data_key="ArrowLeft"),
            button("Knew it", "knew", on=self.turned, data_key="ArrowRight"),
            button("Start again", "shuffle"),
            tag("span", f"{len(self.todo)} of {len(self.deck)} left"),
        ]
        card = tag("div", self._face(), class_="adv-card adv-paper", role="status")
        return (
            tag("div", "".join(controls), class_="adv-row")
            + card
            + say(self.message) * bool(self.message)
        )

    def still(self) -> dict[str, str]:
        what = f"{len(self.deck)} flashcards."
        return {"text/plain": what, "text/html": tag("p", tag("em", f"{what} {LIVE_NOTE}"))}
