"""Naming the notations of other programs that we do not read, so that the advice can fit."""

import re

from adversarial.trees._source import Source

AS_EDGES = "Keep only its edges, one on a line, as in a -> b. Give each leaf a line such as b = 3."
AS_OUTLINE = "Write one node on each line, and indent each child under its parent."

# What each notation is called, how it shows itself, and what to do.
NOTATIONS = [
    ("Graphviz text", r"^ *(strict +)?(digraph\b[ \w\"]*\s*|graph( +[\w\"]+)? +)\{", AS_EDGES),
    ("Mermaid text", r"^ *((graph|flowchart) +(TD|TB|LR|RL|BT)\b|mindmap *$)", AS_EDGES),
    ("PlantUML text", r"^ *@start\w+", AS_OUTLINE),
    ("LaTeX", r"^ *\\(begin|Tree|node|documentclass)\b", "Keep only the brackets and the labels."),
    ("XML or HTML", r"\A\s*<(\?xml|!DOCTYPE|[a-z][^<>]{0,200}>\s*<)", AS_OUTLINE),
    ("YAML with fields", r"^ *(children: *\n *- |- (name|id|type|children):)", "Save it as JSON."),
    ("Newick text", r"\A\s*\([^\n]*[\w)]\)[^\W\d]\w*;\s*\Z", "Put each name before its bracket."),
    ("an outline with numbers for indents", r"^\d\.\d\.\d\.?[ \t]+\S.*\n\d\.\d", AS_OUTLINE),
    ("an outline with marks for indents", r"^([-*>.])\1+ ?\d+\n\1", AS_OUTLINE),
    ("a Word, Excel or PowerPoint file", r"\APK\x03\x04|\A\{\\rtf", "Save it as plain text."),
    ("a picture or a PDF", r"\A(%PDF|‰PNG|ÿØÿ|GIF8)", "Type the tree, as in [[3, 5], [2, 9]]."),
    ("a tree drawn with / and \\", r"^(?=.*\\)[ _]*/[ _|/\\]*$", AS_OUTLINE),
]


def refuse_other_notations(source: Source) -> None:
    """Raise an error if the text is in one of the `NOTATIONS`."""
    for name, sign, advice in NOTATIONS:
        found = re.search(sign, source.text, re.MULTILINE)
        if found:
            raise source.error(found.start(), f"this is {name}, which is not read. {advice}")
