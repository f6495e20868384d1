"""Self-check questions, with a reason for every answer."""

from typing import Any

from adversarial.catalogue import named
from adversarial.plumbing.html import markup, tag
from adversarial.widgets._panel import Panel


def quiz(chapter: str) -> Panel:
    """The questions of a chapter, named as its file is: `quiz("alpha_beta")`."""
    return Panel(Quiz(named(chapter).questions))


class Quiz:
    """A question has `ask` and `options`. An option has `why`, and `right` or `wrong`."""

    def __init__(self, questions: list[dict[str, Any]]) -> None:
        self.questions, self.message = questions, ""
        self.chosen: dict[int, int] = {}

    def act(self, action: str, value: str) -> None:
        question, option = map(int, value.split())
        self.chosen[question] = option

    def html(self) -> str:
        return "".join(map(self._question, range(len(self.questions))))

    def _question(self, index: int) -> str:
        question, reply = self.questions[index], ""
        parts = [tag("strong", markup(f"{index + 1}. {question['ask']}"))]
        for choice, option in enumerate(question["options"]):
            chosen, right = self.chosen.get(index) == choice, "right" in option
            if chosen:
                reply = ("✓ Yes. " if right else "✗ No. ") + option["why"]
            parts.append(
                tag(
                    "button",
                    markup(_text(option)),
                    data_action="answer",
                    value=f"{index} {choice}",
                    aria_pressed=str(chosen).lower(),
                    class_="adv-right" if chosen and right else None,
                )
            )
        parts.append(tag("div", markup(reply), role="status"))
        return tag("div", "".join(parts), class_="adv-question", role="group")

    def still(self) -> dict[str, str]:
        items = []
        for question in self.questions:
            options = "".join(tag("li", markup(_text(option))) for option in question["options"])
            right = next(option for option in question["options"] if "right" in option)
            answer = tag("summary", "Answer") + markup(f"{right['right']} — {right['why']}")
            items.append(
                tag(
                    "li",
                    tag("strong", markup(question["ask"]))
                    + tag("ul", options)
                    + tag("details", answer),
                )
            )
        asked = "\n".join(question["ask"] for question in self.questions)
        return {"text/plain": asked, "text/html": tag("ol", "".join(items))}


def _text(option: dict[str, str]) -> str:
    return option.get("right") or option["wrong"]
