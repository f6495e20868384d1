"""A tree that is written as its edges, each from a parent to a child.

    a -> b          a,b         [('a', 'b'), ('b', 3), ('b', 5)]
    b -> 3          b,3

A child that is a number is a leaf. A leaf with a name gets its value from a line such as `d = 3`.
"""

import re
from collections import Counter
from dataclasses import replace

from adversarial.trees._labels import Label, numbers_in, read_label
from adversarial.trees._movers import MOVERS
from adversarial.trees._parts import GROUP, Part
from adversarial.trees._source import Line, Source
from adversarial.trees._subtrees import agreed_mover
from adversarial.trees._tokens import NAME, NUMBER, QUOTED, as_number_token

_MOVER = "|".join(MOVERS)
# A name, perhaps with who moves there: B, MIN B, B (MIN) or B [min].
_NODE = rf"""(?: (?:{_MOVER}) [ ]+ (?=[^\W\d]\w*\s*[:=→-]) )? ["']? [^\W\d]\w*'* "?
    (?: [ ]* [(\[] (?:{_MOVER}) [)\]] )?"""
ARROW = r"-{1,3}>|=>|→|⟶|⇒|--"
LINK = re.compile(
    rf"""
    \s* (?: (?: [-*] | \d+[.)] ) \s+ )?
    (?P<parent> {_NODE} )
    (?P<link> \s* (?: {ARROW} | :=? | = | [,;] ) \s* | \s+-\s+ | - | \s+ )
    (?P<rest> \S.* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
NODE = re.compile(_NODE, re.VERBOSE | re.IGNORECASE)
CHILD = re.compile(rf"{_NODE} | <[^<>]*> | [^\s,;]+", re.VERBOSE | re.IGNORECASE)
NUMBERED_EDGE = re.compile(rf"\s*\d+\s*({ARROW})\s*\d+\s*;?\s*")
NEEDS_NAMES = "in a list of edges, each parent needs a name. A number would look like a leaf."
HEADING = re.compile(r"(edges|values|leaves|leaf values|utilities|payoffs):?", re.IGNORECASE)
GIVES_A_VALUE = ("=", ":", ":=")


class Graph:
    """Collects the nodes that the lines name, and the edges between them."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.nodes: dict[str, Label] = {}
        self._edges: set[tuple[str, str]] = set()

    def node(self, name: str, at: int, mover: str = "") -> Label:
        """Return the node of this name, and note who moves there if that is said."""
        node = self.nodes.setdefault(name, Label(at, name))
        node.mover = agreed_mover(self.source, Part(GROUP, at), [node.mover, mover])
        return node

    def has_edge(self, parent: Label, child: Label) -> bool:
        return (parent.name, child.name) in self._edges

    def join(self, parent: Label, child: Label, at: int, probability: Part | None = None) -> None:
        if self.has_edge(parent, child):
            cause = f"the edge from {parent.name!r} to {child.name!r} is listed twice."
            raise self.source.error(at, cause)
        self._edges.add((parent.name, child.name))
        parent.children.append(Part(QUOTED, at, child.name, key=probability))

    def give_value(self, node: Label, value: Part) -> None:
        if node.numbers is not None:
            raise self.source.error(value.at, f"{node.name!r} is defined twice. Merge them.")
        node.numbers = value

    def definitions(self) -> list[Part]:
        """Return a definition of each node, as if it had been written `name: children`."""
        parts = []
        for node in self.nodes.values():
            if not node.children and node.numbers is None:
                cause = f"{node.name!r} has no value, and is nobody's parent. Give it one of them."
                raise self.source.error(node.at, cause)
            parts.append(replace(node.as_part(), key=Part(QUOTED, node.at, node.name)))
        return parts


def is_edge_list(lines: list[Line]) -> bool:
    """Tell whether each line links a name to something, in a way that definitions do not."""
    statements = _statements(lines)
    links = [LINK.fullmatch(line.text) for line in statements]
    if not all(links):
        return len(links) > 1 and all(NUMBERED_EDGE.fullmatch(line.text) for line in statements[:2])
    parents = set()
    is_new_form = False
    for link in filter(None, links):
        rest = re.sub(rf"[(\[]({_MOVER})[)\]]", "", link["rest"], flags=re.IGNORECASE)
        if re.search(r"[{}]|\w\s*[(\[]|[(\[].*[(\[]", rest) or rest.count("[") != rest.count("]"):
            return False
        is_definition = link["link"].strip() in (*GIVES_A_VALUE, "->", "→")
        is_repeated = link["parent"] in parents and link["link"].strip() not in GIVES_A_VALUE
        has_mover = rest != link["rest"] or not link["parent"].strip("\"'").isidentifier()
        if has_mover or rest.lower() in MOVERS or re.search(ARROW, rest):
            is_new_form = True
        if len(links) > 1 and (is_repeated or not is_definition):
            is_new_form = True
        parents.add(link["parent"])
    return is_new_form


def _statements(lines: list[Line]) -> list[Line]:
    """Split a line such as `a -> b; a -> c` into its edges."""
    statements = []
    for line in lines:
        if HEADING.fullmatch(line.text):
            continue
        text = line.text.rstrip(" \t,;")
        start = 0
        for end in re.finditer(rf"[;,](?=\s*[^\W\d]\w*\s*({ARROW}|=|-\w))|$", text):
            if start < end.start():
                statements.append(Line(line.at + start, text[start : end.start()].rstrip()))
            start = end.end()
    return statements


def read_edges(source: Source, lines: list[Line]) -> list[Part]:
    """Return the definition of each node of a list of edges."""
    graph = Graph(source)
    statements = _statements(lines)
    links = []
    for line in statements:
        link = LINK.fullmatch(line.text)
        if link is None:
            raise source.error(line.at, NEEDS_NAMES)
        links.append(link)
    _refuse_dashes_that_could_be_signs(source, statements, links)

    lines_from = Counter(link["parent"] for link in links)
    for line, link in zip(statements, links, strict=True):
        if lines_from[link["parent"]] == 1 and _names_the_root(source, line, link):
            continue  # We find the root from the edges.
        parent = _named(graph, Line(line.at + link.start("parent"), link["parent"]))
        rest = Line(line.at + link.start("rest"), link["rest"])
        kind = link["link"].strip()
        if kind in GIVES_A_VALUE and (as_number_token(rest.text) or rest.text.startswith("<")):
            graph.give_value(parent, numbers_in(source, rest))
        elif kind in GIVES_A_VALUE and rest.text.lower() in MOVERS:  # As in `a: MIN`.
            graph.node(parent.name, rest.at, MOVERS[rest.text.lower()])
        else:
            # In `a -> b 0.5` the number is no child, if a has another line for its other edge.
            may_be_many = kind not in ("", ",", ";", "-") and lines_from[link["parent"]] == 1
            _add_chain(graph, parent, rest, may_be_many)

    for node in graph.nodes.values():
        if node.children and node.numbers is not None:
            raise source.error(node.numbers.at, f"{node.name!r} has both a value and children.")
        if len(node.children) == 1 and node.children[0].kind != QUOTED:
            node.numbers = node.children.pop()  # `d -> 3` alone says the same as `d = 3`.
    return graph.definitions()


def _names_the_root(source: Source, line: Line, link: re.Match[str]) -> bool:
    """Tell whether this is `root = a`, which is not an edge."""
    if link["parent"].lower() not in ("root", "start", "top") or not _is_node(link["rest"]):
        return False
    if link["link"].isspace():
        cause = f"this could be an edge, or could name the root. Write {link['parent']} = or ->."
        raise source.error(line.at, cause)
    return link["link"].strip() in GIVES_A_VALUE and link["rest"].lower() not in MOVERS


def _add_chain(graph: Graph, parent: Label, rest: Line, may_be_many: bool) -> None:
    """Add what follows a parent, which may be a chain such as `b -> d -> 3`."""
    start = 0
    for arrow in re.finditer(ARROW, rest.text):
        step = Line(rest.at + start, rest.text[start : arrow.start()])
        if not _is_node(step.text.strip()):
            raise graph.source.error(step.at, NEEDS_NAMES)
        child = _named(graph, step)
        if not graph.has_edge(parent, child):  # Two chains may start in the same way.
            graph.join(parent, child, step.at)
        parent = child
        start = arrow.end()

    last = Line(rest.at + start, rest.text[start:])
    valued = re.fullmatch(r"(\s*[^\W\d]\w*)\s*[:=]\s*(\S+)", last.text)  # As in b -> d = 3.
    if valued:
        leaf = _add_named_child(graph, parent, Line(last.at, valued[1]))
        graph.give_value(leaf, numbers_in(graph.source, Line(last.at + valued.start(2), valued[2])))
    else:
        _add_children(graph, parent, last, may_be_many)


def _add_children(graph: Graph, parent: Label, listed: Line, may_be_many: bool) -> None:
    """Add each name and number of a list such as `b, c` or `[3, 5]`."""
    text = re.sub(r"^(\s*)[\[(](.*)[\])]$", r"\1 \2", listed.text)
    children = [Line(listed.at + child.start(), child.group()) for child in CHILD.finditer(text)]
    if not children or (len(children) > 1 and not may_be_many):
        cause = (
            "an edge is one parent and one child. For more columns, put a header on top, "
            "such as parent,child,value."
        )
        raise graph.source.error(listed.at, cause)
    if not any(_is_node(child.text) for child in children):
        numbers_in(graph.source, listed)  # This refuses commas that have two readings.
    for child in children:
        if _is_node(child.text):
            _add_named_child(graph, parent, child)
        else:
            parent.children.append(numbers_in(graph.source, child))


def _is_node(text: str) -> bool:
    return bool(NODE.fullmatch(text)) and not as_number_token(text)


def _add_named_child(graph: Graph, parent: Label, line: Line) -> Label:
    child = _named(graph, line)
    graph.join(parent, child, line.at)
    return child


def _named(graph: Graph, line: Line) -> Label:
    """Return the node that some words name, such as `B` or `B (MIN)`."""
    line = line.stripped()
    name = line.text.strip('"')
    if name.startswith("'"):
        name = name[1:-1]
    if name.rstrip("'").isidentifier():
        return graph.node(name, line.at)
    label = read_label(graph.source, line)
    return graph.node(label.name, line.at, label.mover)


def _refuse_dashes_that_could_be_signs(
    source: Source, lines: list[Line], links: list[re.Match[str]]
) -> None:
    """Refuse `b - 3` and `b -3` unless they are written like the edges between names."""
    usual = {link["link"] for link in links if not as_number_token(link["rest"])}
    has_dashes = any(link.strip() == "-" for link in usual)
    for line, link in zip(lines, links, strict=True):
        if not as_number_token(link["rest"]):
            continue
        is_odd_dash = link["link"].strip() in ("-", "--") and link["link"] not in usual
        is_odd_sign = has_dashes and link["link"].isspace() and link["rest"].startswith("-")
        if is_odd_dash or is_odd_sign:
            cause = "this could be a dash or a sign. Write the edge as b -> 3, or as b -> -3."
            raise source.error(line.at + link.start("link"), cause)


def is_list_of_pairs(part: Part) -> bool:
    """Tell whether this is `[('a', 'b'), ('b', 3)]`, where one pair ends as another starts."""
    if not part.items or part.value is not None:
        return False
    for pair in part.items:
        if pair.key or not pair.is_plain_list() or len(pair.items) != 2:
            return False
        if not pair.items[0].is_name() or pair.items[1].kind not in (QUOTED, NAME, NUMBER):
            return False
    parents = {pair.items[0].value for pair in part.items}
    return any(pair.items[1].value in parents for pair in part.items)


def read_pairs(source: Source, part: Part) -> list[Part]:
    """Return the definition of each node of a list of pairs."""
    graph = Graph(source)
    for pair in part.items:
        start, end = pair.items
        if as_number_token(start.value):
            raise source.error(start.at, NEEDS_NAMES)
        parent = graph.node(start.value, start.at)
        if end.kind == NUMBER or as_number_token(end.value):
            parent.children.append(end)
        else:
            graph.join(parent, graph.node(end.value, end.at), end.at)
    return graph.definitions()
