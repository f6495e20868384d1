"""A box in which to type or paste a tree."""

from html import escape

from adversarial.games import TreeGame
from adversarial.plumbing.html import tag
from adversarial.widgets._panel import button

EXAMPLES = (
    "[[3, 5], [2, 9]]\nor lines such as  a: [b, c]  and  b = 3\nor bare leaves, with a branching"
)


class Paste:
    def __init__(self) -> None:
        self.open, self.fields = False, {"text": "", "root": "max", "branching": ""}

    def act(self, action: str, value: str) -> TreeGame | None:
        """The new tree, if one was asked for. What was typed is kept even if it is wrong."""
        if action in self.fields:
            self.fields[action] = value
        elif action == "paste":
            self.open = not self.open
        elif action == "use":
            branching = self.fields["branching"].strip()
            if branching and not branching.isdecimal():
                raise ValueError(f"The branching is a whole number, or blank, not {branching!r}.")
            text, root = self.fields["text"], self.fields["root"]
            return TreeGame.parse(text, root, int(branching) if branching else None)
        return None

    def button(self) -> str:
        return button("Own tree", "paste", aria_pressed=str(self.open).lower())

    def html(self) -> str:
        if not self.open:
            return ""
        box = tag(
            "textarea",
            escape(self.fields["text"]),
            rows=4,
            placeholder=EXAMPLES,
            spellcheck="false",
            data_action="text",
            aria_label="Your tree",
            class_="adv-paper",
        )
        branching = tag(
            "input",
            type="text",
            value=self.fields["branching"],
            data_action="branching",
            class_="adv-paper",
        )
        controls = [
            button(
                f"{root.upper()} first",
                "root",
                root,
                aria_pressed=str(root == self.fields["root"]).lower(),
            )
            for root in ("max", "min")
        ]
        controls += [tag("label", f"Branching {branching}"), button("Use this tree", "use")]
        return tag("div", box + tag("div", "".join(controls), class_="adv-row"), class_="adv-paste")
