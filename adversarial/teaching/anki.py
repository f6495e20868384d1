"""Flashcards as the tab-separated text that Anki imports."""

import csv
from io import StringIO

from adversarial.catalogue.questions import Card
from adversarial.plumbing.html import markup

HEADER = "#separator:tab\n#html:true\n#notetype:Basic\n#deck:Adversarial search\n#tags column:3\n"


def as_anki(cards: list[Card]) -> str:
    """Anki matches cards by their fronts, so a second import keeps their history."""
    text = StringIO()
    rows = csv.writer(text, delimiter="\t", lineterminator="\n")
    for chapter, front, back, why in cards:
        rows.writerow(
            [markup(front), markup(back) + f"<br><small>{markup(why)}</small>" * bool(why), chapter]
        )
    return HEADER + text.getvalue()
