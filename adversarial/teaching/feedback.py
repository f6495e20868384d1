"""Writing grades as two CSV files, and a page of feedback for each learner."""

import re
from collections import Counter, defaultdict
from html import escape
from pathlib import Path

from adversarial.plumbing.files import spreadsheet, write_whole
from adversarial.plumbing.html import markup
from adversarial.plumbing.text import plain
from adversarial.teaching._page import page
from adversarial.teaching.grading import BLANK, FAILED, FLAGGED, PASSED, Graded
from adversarial.teaching.submissions import Task

FORMAT = 1
GRADES = "grades.csv"  # It has a row for each answer.
TOTALS = "totals.csv"  # It has a row for each learner.
PAGES = "feedback"  # A folder, with a page for each learner.
LONGEST_PAGE_NAME = 60

STATUSES = (PASSED, FAILED, FLAGGED, BLANK)  # From the best to the worst.
UNREADABLE = "not graded"
GRADE_COLUMNS = (
    "learner",
    "file",
    "chapter",
    "exercise",
    "check",
    "answer",
    "status",
    "detail",
    "format",
)
TOTAL_COLUMNS = ("learner", *STATUSES, UNREADABLE, "page", "format")

Row = tuple[object, ...]


def require_room(out: Path) -> None:
    """Make the folder for the grades. Refuse if that would replace files that are not ours."""
    if not _holds_earlier_grades(out):
        for name in (GRADES, TOTALS, PAGES):
            path = out / name
            if path.exists():
                raise ValueError(f"{path} would be overwritten. Give another folder with --out.")
    (out / PAGES).mkdir(parents=True, exist_ok=True)


def _holds_earlier_grades(out: Path) -> bool:
    """Tell whether the folder has a grades.csv that starts with our columns."""
    if not (out / GRADES).is_file():
        return False
    with (out / GRADES).open("rb") as file:
        return ",".join(GRADE_COLUMNS).encode() in file.readline()


def write(graded: list[Graded], folder: Path, out: Path) -> str:
    """Write every file into `out`, and return a line for each notebook that was in `folder`."""
    grades: list[Row] = [GRADE_COLUMNS]
    totals: list[Row] = [TOTAL_COLUMNS]
    summary = []
    learners = _by_learner(graded)
    pages = _page_paths(list(learners))
    for learner, notebooks in learners.items():
        write_whole(out / pages[learner], _page(learner, notebooks))
        totals.append((learner, *_totals(notebooks), pages[learner], FORMAT))
        for notebook in notebooks:
            file = _file_name(notebook.submission.path, folder)
            grades += _grade_rows(notebook, file)
            summary.append(plain(f"{file}: {outcome(notebook)}"))
    write_whole(out / GRADES, spreadsheet(grades))
    write_whole(out / TOTALS, spreadsheet(totals))
    return "\n".join(summary)


def _by_learner(graded: list[Graded]) -> dict[str, list[Graded]]:
    """Group the notebooks by learner, in an order that does not depend on which finished first."""

    def order(notebook: Graded) -> tuple[str, str, Path]:
        submission = notebook.submission
        return submission.learner, submission.chapter, submission.path

    learners = defaultdict(list)
    for notebook in sorted(graded, key=order):
        learners[notebook.submission.learner].append(notebook)
    return learners


def _page_paths(learners: list[str]) -> dict[str, str]:
    """Give each learner's page a name that any file system accepts, and that no other page has."""
    paths = {}
    taken = set()
    for learner in learners:
        name = re.sub(r"[^\w-]+", "_", learner)[:LONGEST_PAGE_NAME]
        while name.casefold() in taken:  # Some file systems take Ann for ann.
            name += "_"
        taken.add(name.casefold())
        paths[learner] = f"{PAGES}/{name}.html"
    return paths


def _file_name(path: Path, folder: Path) -> str:
    if path == folder:  # One notebook was graded, and not a folder.
        return path.name
    return path.relative_to(folder).as_posix()


def _totals(notebooks: list[Graded]) -> list[int]:
    """Count one learner's answers of each status, and then the files that could not be graded.

    A chapter that was handed in twice counts once, with the better mark for each answer.
    """
    best: dict[tuple[str, Task], str] = {}
    for notebook in notebooks:
        for mark in notebook.marks:
            answer = (notebook.submission.chapter, mark.task)
            best[answer] = min(mark.status, best.get(answer, BLANK), key=STATUSES.index)
    counts = Counter(best.values())
    unreadable = [notebook for notebook in notebooks if notebook.submission.problem]
    return [*(counts[status] for status in STATUSES), len(unreadable)]


def _grade_rows(notebook: Graded, file: str) -> list[Row]:
    """Make a row for each answer in a notebook, or one row that says why it was not graded."""
    submission = notebook.submission
    where = (submission.learner, file, submission.chapter)
    if submission.problem:
        return [(*where, "", "", "", UNREADABLE, submission.problem, FORMAT)]
    rows: list[Row] = []
    for mark in notebook.marks:
        what = (mark.task.exercise, mark.task.check, mark.task.answer)
        rows.append((*where, *what, mark.status, mark.report.headline, FORMAT))
    return rows


def outcome(notebook: Graded) -> str:
    """Sum up a notebook in a few words, such as "3 of 5 passed, 2 failed"."""
    if notebook.submission.problem:
        return f"{UNREADABLE}. {notebook.submission.problem}"
    counts = Counter(mark.status for mark in notebook.marks)
    parts = [f"{counts[PASSED]} of {len(notebook.marks)} passed"]
    for status in (FAILED, FLAGGED, BLANK):
        if counts[status]:
            parts.append(f"{counts[status]} {status}")
    return ", ".join(parts)


def _page(learner: str, notebooks: list[Graded]) -> str:
    """Write a table of the learner's notebooks, and the reports on those that they worked on."""
    rows = ""
    details = ""
    for notebook in notebooks:
        file = escape(notebook.submission.path.name)
        rows += f"<tr><td>{file}</td><td>{escape(outcome(notebook))}</td></tr>"
        attempted = any(mark.status != BLANK for mark in notebook.marks)
        if attempted or notebook.troubles:
            details += _details(notebook)
    return page(f"Feedback for {learner}", f"<table>{rows}</table>{details}")


def _details(notebook: Graded) -> str:
    """Write what did not run in one notebook, and the report on each of its answers."""
    file = escape(notebook.submission.path.name)
    html = f"<h2>{notebook.submission.chapter} <small>({file})</small></h2>"
    if notebook.troubles:
        items = "".join(f"<li>{markup(trouble)}</li>" for trouble in notebook.troubles)
        html += f"<p>These parts did not run, and were left out.</p><ul>{items}</ul>"
    for mark in notebook.marks:
        heading = f"{escape(mark.task.exercise)} <small><code>{mark.task.answer}</code></small>"
        html += f"<section><h3>{heading}</h3>{mark.report._repr_html_()}</section>"
    return html
