"""Self-check questions, with a reason for every answer."""

from typing import Any, NamedTuple

from adversarial.catalogue import named
from adversarial.plumbing.html import markup, tag
from adversarial.widgets._panel import Panel


def quiz(chapter: str) -> Panel:
    """Show the questions of a chapter, named as its file is: `quiz("alpha_beta")`."""
    return Panel(Quiz(named(chapter).questions))


class Option(NamedTuple):
    """One of the answers that a question offers."""

    text: str
    is_right: bool
    why: str

    def reply(self) -> str:
        """Write what the reader is told after choosing this option."""
        verdict = "✓ Yes." if self.is_right else "✗ No."
        return f"{verdict} {self.why}"


def _options(question: dict[str, Any]) -> list[Option]:
    options = []
    for option in question["options"]:
        is_right = "right" in option
        text = option["right"] if is_right else option["wrong"]
        options.append(Option(text, is_right, option["why"]))
    return options


class Quiz:
    """The view of a list of questions, given as they are written in a questions.toml.

    A question has `ask` and `options`. An option has `why`, and either `right` or `wrong`.
    """

    def __init__(self, questions: list[dict[str, Any]]) -> None:
        self.questions = questions
        self.message = ""
        self.chosen: dict[int, int] = {}  # For the index of a question, the index of an option.

    def act(self, action: str, value: str) -> None:
        """Take an answer. The value "2 0" chooses option 0 of question 2."""
        question, option = map(int, value.split())
        self.chosen[question] = option

    def html(self) -> str:
        return "".join(self._live_question(index) for index in range(len(self.questions)))

    def still(self) -> dict[str, str]:
        asked = "\n".join(question["ask"] for question in self.questions)
        items = "".join(_still_question(question) for question in self.questions)
        return {"text/plain": asked, "text/html": tag("ol", items)}

    def _live_question(self, index: int) -> str:
        """Write a question with a button for each option, and the reply to the chosen one."""
        question = self.questions[index]
        parts = [tag("strong", markup(f"{index + 1}. {question['ask']}"))]
        reply = ""
        for choice, option in enumerate(_options(question)):
            is_chosen = self.chosen.get(index) == choice
            if is_chosen:
                reply = option.reply()
            parts.append(
                tag(
                    "button",
                    markup(option.text),
                    data_action="answer",
                    value=f"{index} {choice}",
                    aria_pressed="true" if is_chosen else "false",
                    class_="adv-right" if is_chosen and option.is_right else None,
                )
            )
        parts.append(tag("div", markup(reply), role="status"))
        return tag("div", "".join(parts), class_="adv-question", role="group")


def _still_question(question: dict[str, Any]) -> str:
    """Write a question with its options as a list, and its answer folded away below them."""
    options = _options(question)
    right = next(option for option in options if option.is_right)
    asked = tag("strong", markup(question["ask"]))
    listed = tag("ul", "".join(tag("li", markup(option.text)) for option in options))
    answer = tag("details", tag("summary", "Answer") + markup(f"{right.text} — {right.why}"))
    return tag("li", asked + listed + answer)
