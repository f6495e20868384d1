"""A chapter's quiz and flashcards, as read from its questions.toml."""

from typing import Any, NamedTuple


class Option(NamedTuple):
    """One answer that a learner can choose."""

    text: str
    is_right: bool
    why: str  # Shown when the option is chosen.


class Question(NamedTuple):
    """One question of a quiz. Exactly one of its options is right."""

    ask: str
    options: tuple[Option, ...]
    card: str  # The question as a flashcard asks it, with no options in sight.

    @property
    def right(self) -> Option:
        """The option that is right."""
        return next(option for option in self.options if option.is_right)


class Card(NamedTuple):
    """One flashcard."""

    chapter: str  # The chapter's `stem`, such as "04_alpha_beta".
    front: str
    back: str
    why: str = ""


def read_question(table: Any, where: str) -> Question:
    """Read one `[[question]]` table. An error starts with `where`, to say which one is wrong."""
    if not isinstance(table, dict) or set(table) - {"card"} != {"ask", "options"}:
        raise ValueError(f"{where} needs `ask` and `options`. It may also have `card`.")
    options = tuple(_read_option(option, where) for option in table["options"])
    right = [option for option in options if option.is_right]
    if len(right) != 1:
        raise ValueError(f"{where} needs exactly one right option, and has {len(right)}.")
    ask = _text(table, "ask", where)
    card = _text(table, "card", where) if "card" in table else ask
    return Question(ask, options, card)


def _read_option(table: Any, where: str) -> Option:
    keys = set(table) if isinstance(table, dict) else set()
    if keys == {"right", "why"}:
        return Option(_text(table, "right", where), True, _text(table, "why", where))
    if keys == {"wrong", "why"}:
        return Option(_text(table, "wrong", where), False, _text(table, "why", where))
    raise ValueError(f"{where}: an option has `right` or `wrong`, and `why`. This is {table!r}.")


def _text(table: dict[str, Any], key: str, where: str) -> str:
    text = table[key]
    if not isinstance(text, str):
        raise ValueError(f"{where}: put quotes round the {text!r} after `{key}`.")
    return text
