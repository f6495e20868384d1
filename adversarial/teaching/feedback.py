"""Grades as CSV files, and a page for each learner."""

import re
from collections import Counter, defaultdict
from html import escape
from pathlib import Path

from adversarial.plumbing.files import spreadsheet, write_whole
from adversarial.plumbing.html import markup
from adversarial.plumbing.text import plain
from adversarial.teaching._page import page
from adversarial.teaching.grading import BLANK, FAILED, FLAGGED, PASSED, Graded

FORMAT = 1
GRADES, TOTALS, PAGES = "grades.csv", "totals.csv", "feedback"
UNREADABLE = "not graded"
COLUMNS = (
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
STATUSES = (PASSED, FAILED, FLAGGED, BLANK)


def require_room(out: Path) -> None:
    """Only an earlier run's files may be replaced."""
    ours = (out / GRADES).is_file() and ",".join(COLUMNS).encode() in (out / GRADES).read_bytes()[
        :99
    ]
    for name in (GRADES, TOTALS, PAGES):
        if (out / name).exists() and not ours:
            raise ValueError(f"{out / name} would be overwritten. Give another folder with --out.")
    (out / PAGES).mkdir(parents=True, exist_ok=True)


def _by_learner(graded: list[Graded]) -> dict[str, list[Graded]]:
    learners = defaultdict(list)
    for one in sorted(
        graded,
        key=lambda one: (one.submission.learner, one.submission.chapter, one.submission.path),
    ):
        learners[one.submission.learner].append(one)
    return learners


def _counts(graded: list[Graded]) -> Counter[str]:
    """A chapter that was handed in twice counts once, with the better mark for each exercise."""
    best: dict[object, str] = {}
    for one in graded:
        for task, status, _ in one.marks:
            key = one.submission.chapter, task
            best[key] = min(status, best.get(key, BLANK), key=STATUSES.index)
    return Counter(best.values())


def _line(one: Graded) -> str:
    counts = Counter(mark.status for mark in one.marks)
    others = "".join(f", {counts[s]} {s}" for s in STATUSES[1:] if counts[s])
    return (
        f"{UNREADABLE}. {one.submission.problem}"
        if one.submission.problem
        else f"{counts[PASSED]} of {len(one.marks)} passed{others}"
    )


def _page(learner: str, graded: list[Graded]) -> str:
    rows = "".join(
        f"<tr><td>{escape(one.submission.path.name)}</td><td>{escape(_line(one))}</td></tr>"
        for one in graded
    )
    body = f"<table>{rows}</table>"
    for one in (one for one in graded if one.troubles or any(m.status != BLANK for m in one.marks)):
        file = escape(one.submission.path.name)
        body += f"<h2>{one.submission.chapter} <small>({file})</small></h2>"
        if one.troubles:
            listed = "".join(f"<li>{markup(trouble)}</li>" for trouble in one.troubles)
            body += f"<p>These parts did not run, and were left out.</p><ul>{listed}</ul>"
        for task, _, report in one.marks:
            heading = f"{escape(task.exercise)} <small><code>{task.answer}</code></small>"
            body += f"<section><h3>{heading}</h3>{report._repr_html_()}</section>"
    return page(f"Feedback for {learner}", body)


def write(graded: list[Graded], folder: Path, out: Path) -> str:
    """Write every file, and give a summary."""
    rows: list[tuple[object, ...]] = [COLUMNS]
    totals: list[tuple[object, ...]] = [("learner", *STATUSES, UNREADABLE, "page", "format")]
    lines, taken = [], set[str]()
    for learner, theirs in _by_learner(graded).items():
        name = re.sub(r"[^\w-]+", "_", learner)[:60]
        while name.casefold() in taken:  # Some file systems take Ann for ann.
            name += "_"
        taken.add(name.casefold())
        write_whole(out / PAGES / f"{name}.html", _page(learner, theirs))
        counts, unread = _counts(theirs), sum(bool(one.submission.problem) for one in theirs)
        totals.append(
            (learner, *(counts[s] for s in STATUSES), unread, f"{PAGES}/{name}.html", FORMAT)
        )
        for one in theirs:
            _, path, chapter, _, problem = one.submission
            file = path.name if path == folder else path.relative_to(folder).as_posix()
            lines.append(plain(f"{file}: {_line(one)}"))
            rows += [(learner, file, chapter, "", "", "", UNREADABLE, problem, FORMAT)] * bool(
                problem
            )
            rows += [
                (learner, file, chapter, *task, status, report.headline, FORMAT)
                for task, status, report in one.marks
            ]
    write_whole(out / GRADES, spreadsheet(rows))
    write_whole(out / TOTALS, spreadsheet(totals))
    return "\n".join(lines)
