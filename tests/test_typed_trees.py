"""However a tree is dressed up, it is read rightly or refused. It is never misread in silence."""

import json
import re
import warnings
from itertools import count
from pathlib import Path
from random import Random

import pytest

from adversarial import expectimax
from adversarial.games import TreeGame

CASES = (Path(__file__).parent / "cases" / "typed_trees.txt").read_text(encoding="utf-8")


def cases():
    """Each starts with a line `@@ `, which holds the right value and leaves, or the refusal."""
    for case in CASES.split("\n@@ ")[1:]:
        expected, text = case.split("\n", 1)
        yield text.replace("⇥", "\t"), json.loads(expected)


def test_trees_as_strangers_type_them():
    for text, expected in cases():
        if "refusal" in expected:
            with pytest.raises(ValueError, match=re.escape(expected["refusal"])):
                TreeGame.parse(text, branching=expected.get("branching"))
        else:
            with warnings.catch_warnings(record=True, action="always") as doubts:
                game = TreeGame.parse(text, branching=expected.get("branching"))
            said = " ".join(str(doubt.message) for doubt in doubts)
            assert expected["warning"] in said if "warning" in expected else not said, text
            assert list(game.leaves.values()) == expected["leaves"], text
            assert expectimax(game, ())[0] == pytest.approx(expected["value"]), text


class Node:
    """A random tree, which knows its own value. Now and then a player moves twice."""

    def __init__(self, rng, names, mover, depth, may_repeat):
        self.name = next(names)
        self.mover = mover
        self.children = []
        self.value = rng.choice(
            [rng.randint(-9, 9), rng.randint(-999, 9999), rng.randint(-9, 9) / 4]
        )
        for _ in range(rng.choice([1, 2, 2, 3]) if depth else 0):
            repeats = may_repeat and rng.random() < 0.2
            below = mover if repeats else {"max": "min", "min": "max"}[mover]
            self.children.append(Node(rng, names, below, rng.randrange(depth), may_repeat))
        if self.children:
            self.value = {"max": max, "min": min}[mover](child.value for child in self.children)

    def walk(self, depth=0):
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)

    def leaves(self):
        return [node.value for _, node in self.walk() if not node.children]


class Writer:
    """Writes a tree in one of the forms, with one person's habits."""

    def __init__(self, rng, marked):
        self.rng = rng
        self.marked = marked
        self.case = rng.choice([str.upper, str.lower, str.title])
        self.label = rng.choice(["{name} ({mover})", "{name} [{mover}]", "{mover} {name}"])

    def named(self, node):
        if not self.marked or not node.children:
            return node.name
        return self.label.format(name=node.name, mover=self.case(node.mover))

    def brackets(self, root):
        comma = self.rng.choice([", ", ",", " ", "; ", ",\n"])
        marks = ["{0}({1})", "['{0}', {1}]", "({0} {1})", "[{0} {1}]", "{{'{0}': [{1}]}}"]
        form = self.rng.choice(marks if self.marked else ["[{1}]", "({1})", "[ {1} ]"])
        if form in ("({0} {1})", "[{0} {1}]"):
            comma = " "
        elif self.marked:
            comma = ", "

        def write(node):
            if not node.children:
                return str(node.value)
            return form.format(self.case(node.mover), comma.join(map(write, node.children)))

        return self.rng.choice(["", "tree = "]) + write(root)

    def records(self, root):
        children = self.rng.choice(["children", "kids", "branches"])
        value = self.rng.choice(["value", "val", "score", "utility"])
        mover = self.rng.choice(["type", "kind", "player", "isMax", "is_maximizing"])
        name = self.rng.choice(["id", "name", "label"])

        def write(node):
            if not node.children:
                return {name: node.name, value: node.value}
            record = {name: node.name, children: [write(child) for child in node.children]}
            if self.marked:
                record[mover] = node.mover == "max" if mover[:2] == "is" else self.case(node.mover)
            return record

        return json.dumps(write(root), indent=self.rng.choice([None, 2]), ensure_ascii=False)

    def outline(self, root):
        indent = self.rng.choice(["  ", "    ", "\t", "│   "])
        bullet = self.rng.choice(["", "", "- ", "* ", "• ", "├── "])
        leaf = self.rng.choice(["{1}", "{0}: {1}", "{0} = {1}", "{0} ({1})", "{0} {1}"])
        lines = []
        for depth, node in root.walk():
            text = self.named(node) if node.children else leaf.format(node.name, node.value)
            lines.append(indent * depth + bullet + text)
        return "\n".join(lines)

    def edges(self, root):
        link = self.rng.choice([" -> ", " --> ", "→", " ", "\t", ",", " - "])
        lines = []
        values = []
        for _, node in root.walk():
            for child in node.children:
                lines.append(node.name + link + child.name)
            if not node.children:
                values.append(f"{node.name} = {node.value}")
            elif self.marked:
                values.append(f"{node.name}: {self.case(node.mover)}")
        return "\n".join(lines + values)

    def definitions(self, root):
        form = self.rng.choice(["{0}: {1}", "{0} -> {1}", "{0} = [{1}]"])
        lines = []
        for _, node in root.walk():
            items = [child.name if child.children else str(child.value) for child in node.children]
            if items:
                lines.append(form.format(self.named(node), ", ".join(items)))
        return "\n".join(lines)

    def table(self, root):
        parents = {child: node.name for _, node in root.walk() for child in node.children}
        rows = [["Node", "Parent", "Type", "Value"]]
        for _, node in root.walk():
            mover = node.mover if self.marked and node.children else ""
            value = "" if node.children else str(node.value)
            rows.append([node.name, parents.get(node, ""), mover, value])
        return "\n".join(map(self.rng.choice([",", ";", "\t", " | "]).join, rows))


FORMS = ["brackets", "records", "outline", "edges", "definitions", "table"]
TITLES = [
    *("Figure 5.2: A two-ply game tree", "Exercise 3 (10 points)", "Tree 1", "Übung 7", "Q2"),
    *("Minimax\n=======", "**Homework 4**", "What is the value of the root?", "Example:"),
    *(
        "1. Alpha-beta pruning",
        "2024 final exam",
        "Name: A. Student\nDate: 2024-03-01",
        "# 3 moves, 5 leaves",
    ),
]
STARTS = ["{} moves first", "Root: {}", "The root is a {} node.", "Problem 2 ({} to move)"]


def decorated(rng, text, first_mover):
    """Add what people put round a tree, and save it as their programs do."""
    if rng.random() < 0.3:
        margin = rng.choice([" ", "    ", "\t"])
        text = "\n".join(margin + line for line in text.split("\n"))
    if rng.random() < 0.3:
        text = text.replace("\n", rng.choice(["  \n", "\n\n", "  # see 3, 4\n", "\n// and 7\n"]))
    if rng.random() < 0.2:
        text = f"```\n{text}\n```"
    if first_mover:
        text = f"{rng.choice(STARTS).format(first_mover.upper())}\n{text}"
    if rng.random() < 0.5:
        text = rng.choice(TITLES) + rng.choice(["\n", "\n\n"]) + text
    if rng.random() < 0.2:
        text += "\nFigure 2. Find the best move."
    for plain, fancy in [(" -", " −"), (" ", "\u00a0"), ("\n", "\r\n"), ("\n", "\r"), ("'", "’")]:
        if rng.random() < 0.15:
            text = text.replace(plain, fancy)
    try:
        return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    except UnicodeEncodeError:
        return text


def random_text(form, seed):
    """Return a decorated text, and the tree that it was written from."""
    rng = Random(f"{form} {seed}")
    stem = rng.choice(["n", "S", "node", "état_", "branch"])
    marked = rng.random() < 0.5
    names = (f"{stem}{number}" for number in count())
    root = Node(rng, names, rng.choice(["max", "min"]), rng.randint(1, 4), may_repeat=marked)
    text = getattr(Writer(rng, marked), form)(root)
    must_say = not marked and root.mover == "min"
    return decorated(rng, text, root.mover if must_say or rng.random() < 0.2 else ""), root


@pytest.mark.parametrize("form", FORMS)
def test_decorating_a_tree_never_changes_its_value_in_silence(form):
    refusals = []
    for seed in range(100):
        text, root = random_text(form, seed)
        try:
            game = TreeGame.parse(text)
        except ValueError as error:
            refusals.append((text, error))
        else:
            assert list(game.leaves.values()) == root.leaves(), text
            assert expectimax(game, ())[0] == root.value, text
    assert len(refusals) <= 12, refusals  # To refuse everything would be no achievement.
