"""Showing a learner, in a notebook, how far they have got with the exercises."""

from html import escape
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from adversarial.plumbing.html import markup, tag
from adversarial.plumbing.own_copy import course_folder, enclosing_copy, whole_copy
from adversarial.teaching.feedback import outcome
from adversarial.teaching.grading import PASSED, SECONDS_FOR_A_STATEMENT, Graded, grade_with_bar
from adversarial.teaching.submissions import submissions

NO_COPY = (
    "To see your progress, run this cell in your own copy of the course. "
    "`adversarial lab` makes and opens that copy."
)
LEFT = "text-align: left"


class Row(NamedTuple):
    """How far one notebook has got."""

    notebook: str
    answers: str  # Such as "3 of 5 passed, 2 failed".
    next_exercise: str  # The first one that has not passed. It is empty if there is none.


class Standing:
    """What `progress` found. A notebook shows it as a table."""

    def __init__(self, headline: str, rows: list[Row]) -> None:
        self.headline = headline
        self.rows = rows

    def __repr__(self) -> str:
        lines = [self.headline]
        for row in self.rows:
            advice = f". Next: {row.next_exercise}" if row.next_exercise else ""
            lines.append(f"{row.notebook}: {row.answers}{advice}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        headline = tag("p", markup(self.headline))
        if not self.rows:
            return headline
        table = _table_row("th", Row("Notebook", "Answers", "Next"))
        table += "".join(_table_row("td", row) for row in self.rows)
        return headline + tag("table", table)


def progress(folder: str | PathLike[str] | None = None) -> Standing:
    """Run your saved notebooks of exercises, and show how many answers pass their checks.

    With no `folder`, it looks at the copy of the course that this notebook is in. It changes
    none of your files.
    """
    copy = enclosing_copy() if folder is None else whole_copy(course_folder(Path(folder)))
    if copy is None:
        return Standing(NO_COPY, [])
    exercises = copy / "exercises"
    graded = list(grade_with_bar(submissions(exercises), SECONDS_FOR_A_STATEMENT))
    graded.sort(key=lambda notebook: notebook.submission.path)

    # If there are two notebooks for a chapter, each of its answers still counts once.
    asked = set()
    passed = set()
    for notebook in graded:
        for mark in notebook.marks:
            answer = (notebook.submission.chapter, mark.task)
            asked.add(answer)
            if mark.status == PASSED:
                passed.add(answer)
    headline = f"Your saved notebooks pass {len(passed)} of {len(asked)} checks."
    return Standing(headline, [_row(notebook, exercises) for notebook in graded])


def _row(notebook: Graded, folder: Path) -> Row:
    name = notebook.submission.path.relative_to(folder).as_posix()
    to_do = [mark.task.exercise for mark in notebook.marks if mark.status != PASSED]
    return Row(name, outcome(notebook), to_do[0] if to_do else "")


def _table_row(kind_of_cell: str, row: Row) -> str:
    return tag("tr", "".join(tag(kind_of_cell, escape(text), style=LEFT) for text in row))
