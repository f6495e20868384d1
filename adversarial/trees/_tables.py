"""A tree that is kept in a spreadsheet, with a header and then a row for each node or edge.

node,parent,type,value          parent,child,value
a,,max,                         a,b,
b,a,,3                          b,c,3
"""

import re

from adversarial.trees._edges import Graph
from adversarial.trees._fields import NO_EFFECT, PLAIN_TYPES, field_named, is_remark, spelling_of
from adversarial.trees._labels import Label, numbers_in
from adversarial.trees._movers import mover_named
from adversarial.trees._parts import Part
from adversarial.trees._source import Line, Source
from adversarial.trees._tokens import NUMBER, as_number_token

COLUMNS = {
    **dict.fromkeys(("parent", "parentid", "parentnode", "from", "source"), "parent"),
    **dict.fromkeys(("child", "childid", "childnode", "to", "target"), "child"),
    "state": "name",
}
UNDERSTOOD = ("parent", "child", "name", "children", "value", "mover", "probability", NO_EFFECT)
SEPARATORS = "\t|;,"  # The first of these that the header has is the one. Otherwise it is spaces.
EMPTY_CELLS = ("", "-", "none", "null", "n/a", "na", "nan")

Row = dict[str, Line]  # The cells that are not empty, each under the usual name of its column.


def is_header(line: Line) -> bool:
    """Tell whether a line names the columns of a table that says which node is whose child."""
    if len(line.text) > 200:
        return False
    separator = _separator(line)
    columns = {_column(cell.text) for cell in _cells(line, separator)}
    if separator == " " and "" in columns:  # It may be a sentence with "from" and "to" in it.
        return False
    links_up = "parent" in columns and ("child" in columns or "name" in columns)
    return links_up or {"name", "children"} <= columns


def is_row_under(header: Line, line: Line) -> bool:
    """Tell whether a line has cells, and so is no caption of the table that has this header."""
    separator = _separator(header)
    if separator == " ":
        return len(line.text.split()) == len(header.text.split())
    return line.text.count(separator) >= min(2, header.text.count(separator))


def read_table(source: Source, lines: list[Line]) -> list[Part]:
    """Return the definition of each node of a table, whose header is the first line."""
    graph = Graph(source)
    rows = _rows(source, lines)
    subject = "child" if any("child" in row for row in rows) else "name"
    if subject == "name":
        _drop_parent_of_root(source, rows)
    names = {row[column].text for row in rows for column in ("parent", "name") if column in row}
    has_numbers_for_names = any(as_number_token(name) for name in names)
    for row in rows:
        if subject not in row:
            raise source.error(min(cell.at for cell in row.values()), "this row names no node.")
        cell = row[subject]
        if subject == "child" and "mover" in row:
            cause = "this could be the parent's type or the child's. Use node,parent,type."
            raise source.error(row["mover"].at, cause)
        probability = _number(source, row["probability"]) if "probability" in row else None
        parent = graph.node(row["parent"].text, row["parent"].at) if "parent" in row else None

        is_a_leaf = subject == "child" and "value" not in row and not has_numbers_for_names
        if parent and is_a_leaf and as_number_token(cell.text):
            leaf = _number(source, cell)
            leaf.key = probability
            parent.children.append(leaf)
            continue
        node = graph.node(cell.text, cell.at, _mover(source, row))
        if parent:
            graph.join(parent, node, cell.at, probability)
        else:
            node.probability = probability
        if "value" in row:
            graph.give_value(node, _number(source, row["value"]))
        if "children" in row:
            _add_children(graph, node, row["children"], has_numbers_for_names)
    return graph.definitions()


def _drop_parent_of_root(source: Source, rows: list[Row]) -> None:
    """Some programs give the root the parent 0 or -1. It has no row, and it is not a node."""
    names = {row["name"].text for row in rows if "name" in row}
    orphans = [row for row in rows if "parent" in row and row["parent"].text not in names]
    if len(orphans) != 1:
        return
    parent = orphans[0].pop("parent")
    if parent.text not in ("0", "-1"):
        cause = f"the parent {parent.text!r} has no row. For the root, leave the parent empty."
        raise source.error(parent.at, cause)


def _add_children(graph: Graph, node: Label, cell: Line, has_numbers_for_names: bool) -> None:
    """Add the children that one cell lists, such as `b c` or `3, 5`."""
    for found in re.finditer(r"[^\s,;\[\]']+", cell.text):
        child = Line(cell.at + found.start(), found.group())
        if as_number_token(child.text) and not has_numbers_for_names:
            node.children.append(_number(graph.source, child))
        else:
            graph.join(node, graph.node(child.text, child.at), child.at)


def _rows(source: Source, lines: list[Line]) -> list[Row]:
    header, *others = lines
    separator = _separator(header)
    headings = _cells(header, separator)
    columns = _columns(source, headings)
    rows = []
    for line in others:
        if re.fullmatch(r"[-\s|:+=]*", line.text) or line.text == header.text:
            continue  # Markdown's rule under the header, or the header again on a new page.
        cells = _cells(line, separator)
        if separator == " " and len(cells) != len(columns):
            cause = f"this row needs {len(columns)} cells. Write - for an empty one."
            raise source.error(line.at, cause)
        row = {}
        for index, cell in enumerate(cells):
            if cell.text.lower() in EMPTY_CELLS:
                continue
            heading = headings[index].text if index < len(headings) else ""
            if not heading:
                raise source.error(cell.at, f"{cell.text[:40]!r} is in a column with no heading.")
            if columns[index]:
                row[columns[index]] = cell
            elif not is_remark(heading, cell.text):
                cause = f"the column {heading!r} is not understood, and could change the value."
                raise source.error(cell.at, cause)
        row.pop(NO_EFFECT, None)
        if row:
            rows.append(row)
    if not rows:
        raise source.error(header.at, "this table has a header, but no rows.")
    return rows


def _columns(source: Source, headings: list[Line]) -> list[str]:
    """Return the usual name of each column, or "" for one that we do not know."""
    columns: list[str] = []
    for heading in headings:
        column = _column(heading.text)
        if column and column not in UNDERSTOOD:
            cause = f"the column {heading.text!r} is not understood, and could change the value."
            raise source.error(heading.at, cause)
        if column in columns and column not in ("", NO_EFFECT):
            raise source.error(
                heading.at, f"the column {heading.text!r} repeats another. Keep one."
            )
        columns.append(column)
    return columns


def _column(heading: str) -> str:
    return COLUMNS.get(spelling_of(heading)) or field_named(heading)


def _separator(header: Line) -> str:
    return next((mark for mark in SEPARATORS if mark in header.text.strip()), " ")


def _cells(line: Line, separator: str) -> list[Line]:
    """Split a row. Unlike the csv module, this keeps each cell's place, for the error messages."""
    if separator == " ":
        return [
            Line(line.at + word.start(), word.group()) for word in re.finditer(r"\S+", line.text)
        ]
    mark = re.escape(separator)
    cell = rf' *(?:"(?P<quoted>[^"]*)" *|(?P<bare>[^{mark}]*))(?:{mark}|$)'
    cells = []
    for found in re.finditer(cell, line.text):
        group = "bare" if found["quoted"] is None else "quoted"
        cells.append(Line(line.at + found.start(group), found[group]).stripped())
    return cells


def _number(source: Source, cell: Line) -> Part:
    """Read a cell that holds one number, or one vector."""
    if not as_number_token(cell.text) and not cell.text.startswith(("<", "(")):
        cause = f"{cell.text[:40]!r} is not one number. Write numbers as 2.5 or 1500."
        raise source.error(cell.at, cause)
    number = numbers_in(source, cell)
    if cell.text.startswith("(") and number.kind == NUMBER:
        raise source.error(cell.at, "in a spreadsheet, brackets could mean minus. Write 3 or -3.")
    if number.kind == "(":
        number.kind = "<"  # One cell is one value.
    return number


def _mover(source: Source, row: Row) -> str:
    if "mover" not in row:
        return ""
    cell = row["mover"]
    mover = mover_named(cell.text)
    if not mover and spelling_of(cell.text) not in PLAIN_TYPES:
        cause = f"{cell.text[:40]!r} does not say who moves. Write max, min or chance."
        raise source.error(cell.at, cause)
    return mover
