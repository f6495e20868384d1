"""Each chapter's questions and terms: the one source of the quizzes, flashcards and glossary."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

QUESTIONS = Path(__file__).parent / "questions"


class Card(NamedTuple):
    chapter: str  # Its file's name, such as "04_alpha_beta".
    front: str
    back: str
    why: str = ""


class Chapter(NamedTuple):
    stem: str
    questions: list[dict[str, Any]]
    terms: dict[str, str]

    def cards(self) -> list[Card]:
        """A question that needs its options has a `card`, which asks it without them."""
        cards = [Card(self.stem, f"Define: {term}", text) for term, text in self.terms.items()]
        for question in self.questions:
            right = next(option for option in question["options"] if "right" in option)
            front = question.get("card", question["ask"])
            cards.append(Card(self.stem, front, right["right"], right["why"]))
        return cards


@cache
def chapters() -> dict[str, Chapter]:
    found = {}
    for path in sorted(QUESTIONS.glob("*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        found[path.stem.partition("_")[2]] = Chapter(
            path.stem, data["question"], data.get("terms", {})
        )
    return found


def named(chapter: str | int) -> Chapter:
    """By its name, such as "alpha_beta", or its number."""
    for number, (name, found) in enumerate(chapters().items()):
        if str(chapter) in (name, found.stem, str(number), f"{number:02}"):
            return found
    raise ValueError(f"There is no quiz for {chapter!r}. Choose from: {', '.join(chapters())}.")


def cards(*names: str | int) -> list[Card]:
    chosen = {c.stem: c for c in map(named, names or chapters())}
    return [card for chapter in chosen.values() for card in chapter.cards()]
