"""Reviewing flashcards. A card that is missed is shown again a little later."""

from collections import deque
from random import Random

from adversarial.catalogue import cards, named
from adversarial.catalogue.questions import Card
from adversarial.plumbing.html import markup, tag
from adversarial.widgets._panel import LIVE_NOTE, Panel, button, say

AGAIN_AFTER = 4  # How many other cards come before a missed card is shown again.


def flashcards(*chapters: str | int, seed: int = 0) -> Panel:
    """Show the cards of some chapters, given by name or number, or else of the whole course."""
    return Panel(Review(cards(*chapters), Random(seed)))


class Review:
    """The view of one pass through a deck of cards."""

    def __init__(self, deck: list[Card], rng: Random) -> None:
        self.deck = deck
        self.rng = rng
        self.message = ""
        self._shuffle()

    def _shuffle(self) -> None:
        self.todo = deque(self.rng.sample(self.deck, len(self.deck)))  # The first is on show.
        self.missed: set[Card] = set()
        self.turned = False  # Whether the card on show has its answer showing too.

    def act(self, action: str, value: str) -> None:
        """React to one of the buttons: "shuffle", "turn", "again" or "knew"."""
        if action == "shuffle":
            self._shuffle()
        elif action == "turn":
            self.turned = bool(self.todo)
        elif self.turned:  # A second click finds the next card face down, and does nothing.
            card = self.todo.popleft()
            self.turned = False
            if action == "again":
                self.missed.add(card)
                self.todo.insert(AGAIN_AFTER, card)

    def html(self) -> str:
        can_turn = bool(self.todo) and not self.turned
        controls = [
            button("Show answer", "turn", on=can_turn, data_key="ArrowDown"),
            button("Again", "again", on=self.turned, data_key="ArrowLeft"),
            button("Knew it", "knew", on=self.turned, data_key="ArrowRight"),
            button("Start again", "shuffle"),
            tag("span", f"{len(self.todo)} of {len(self.deck)} left"),
        ]
        face = self._face(self.todo[0]) if self.todo else self._summary()
        html = tag("div", "".join(controls), class_="adv-row")
        html += tag("div", face, class_="adv-card adv-paper", role="status")
        if self.message:
            html += say(self.message)
        return html

    def still(self) -> dict[str, str]:
        what = f"{len(self.deck)} flashcards."
        return {"text/plain": what, "text/html": tag("p", tag("em", f"{what} {LIVE_NOTE}"))}

    def _face(self, card: Card) -> str:
        face = tag("small", f"Chapter {named(card.chapter).number}")
        face += tag("div", tag("b", markup(card.front)))
        if self.turned:
            face += "<hr>" + tag("div", markup(card.back)) + tag("small", markup(card.why))
        return face

    def _summary(self) -> str:
        summary = f"Done. You knew {len(self.deck) - len(self.missed)} at first sight."
        if self.missed:
            numbers = sorted({named(card.chapter).number for card in self.missed})
            summary += f" Chapters to look at again: {', '.join(map(str, numbers))}."
        return summary
