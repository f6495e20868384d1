"""Flashcards as the tab-separated text that Anki imports."""

import csv
from io import StringIO

from adversarial.catalogue.questions import Card
from adversarial.plumbing.html import markup

HEADER = "#separator:tab\n#html:true\n#notetype:Basic\n#deck:Adversarial search\n#tags column:3\n"


def as_anki(cards: list[Card]) -> str:
    """Write the cards as one text, with each card's chapter as its tag.

    Anki knows a card by its front, so importing the file again keeps the learner's history.
    """
    text = StringIO()
    rows = csv.writer(text, delimiter="\t", lineterminator="\n")
    for card in cards:
        back = markup(card.back)
        if card.why:
            back += f"<br><small>{markup(card.why)}</small>"
        rows.writerow([markup(card.front), back, card.chapter])
    return HEADER + text.getvalue()
