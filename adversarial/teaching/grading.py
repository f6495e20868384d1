"""Applying the course's checks to the answers in a submission."""

import pickle
import shutil
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any, NamedTuple

from adversarial.checking import Report
from adversarial.checking._process import run_packed
from adversarial.checking.registry import check_named
from adversarial.plumbing.machine import cores
from adversarial.teaching._session import Lost, Session
from adversarial.teaching.submissions import (
    Submission,
    Task,
    is_as_handed_out,
    is_untouched,
    tasks,
)

PASSED, FAILED, BLANK, FLAGGED = "passed", "failed", "not attempted", "flagged"
BLANKS = {pickle.dumps(..., protocol) for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1)}


class Mark(NamedTuple):
    task: Task
    status: str
    report: Report


class Graded(NamedTuple):
    submission: Submission
    marks: list[Mark]
    troubles: list[str]  # The statements that went wrong.


def _blank(task: Task) -> Mark:
    return Mark(task, BLANK, Report("stub", "Not attempted yet."))


def _mark(task: Task, answer: Any, folder: str) -> Mark:
    if isinstance(answer, str):
        return Mark(task, FAILED, Report("missing", answer))
    packed, borrowed = answer
    if packed in BLANKS:
        return _blank(task)
    check = check_named(task.check)
    report = run_packed(check.function, packed, folder)
    if report.passed and (names := sorted(borrowed & set(check.giveaways))):
        headline = f"It passes, but it uses the package's own `{names[0]}`."
        return Mark(task, FLAGGED, Report("borrowed", headline, ["The exercise is to write that."]))
    status = PASSED if report.passed else BLANK if report.fault == "stub" else FAILED
    return Mark(task, status, report)


def _answers(session: Session, asked: list[Task]) -> dict[Task, list[Any]]:
    """What the notebook ends with, and then what it checked itself, perhaps under another name."""
    noted, answers, claimed = [], {}, set[str]()
    with suppress(Lost):
        noted = session.ask("noted")
    for task in asked:
        try:
            final = session.ask("answer", task.answer)
        except Lost as lost:
            final = f"`{task.answer}` could not be made. {lost}"
        own = [(name, answer) for check, name, answer in noted if check == task.check]
        if len(rivals := [t.answer for t in asked if t.check == task.check]) > 1:
            # They share a check, so renamed answers fill the gaps in order.
            strays = [name for name, _ in own if name not in (*rivals, *claimed)]
            wanted = strays[0] if isinstance(final, str) and strays else task.answer
            claimed.add(wanted)
            own = [(name, answer) for name, answer in own if name == wanted]
        answers[task] = [final, *(answer for _, answer in own[-1:] if answer != final)]
    return answers


def _explained(mark: Mark, submission: Submission, troubles: list[str]) -> Mark:
    task, status, report = mark
    if report.fault == "missing":
        cause = next((t for t in troubles if task.answer.removesuffix("()") in t), "")
        return mark._replace(report=Report("missing", f"{report.headline} {cause}".strip()))
    if status == FAILED and is_as_handed_out(submission, task):  # Code that was there to repair.
        return _blank(task)
    return mark


def grade(submission: Submission, seconds: float, stop: Event) -> Graded:
    if submission.problem:
        return Graded(submission, [], [])
    asked = tasks(submission.chapter)
    if is_untouched(submission):
        return Graded(submission, [_blank(t) for t in asked], [])
    # It runs in a scratch folder, so that what it writes cannot land among the submissions.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for helper in submission.path.parent.glob("*.py"):
            with suppress(OSError):
                shutil.copyfile(helper, Path(folder) / helper.name)
        with closing(Session(folder, seconds, stop)) as session:
            troubles = session.run_all(
                submission.cells, {t.answer.removesuffix("()") for t in asked}
            )
            answers = _answers(session, asked)
        marks = []
        for task, (final, *earlier) in answers.items():
            if stop.is_set():
                raise KeyboardInterrupt
            mark = _mark(task, final, folder)
            if mark.status != PASSED and earlier:
                other = _mark(task, earlier[0], folder)
                better = other.status == PASSED or isinstance(final, str) or mark.status == BLANK
                mark = other if better else mark
            marks.append(_explained(mark, submission, troubles))
    return Graded(submission, marks, troubles)


def grade_all(submissions: list[Submission], seconds: float) -> Generator[Graded, None, None]:
    """As each is finished. An accident in one does not stop the others."""
    stop, pool = Event(), ThreadPoolExecutor(cores())
    try:
        jobs = {pool.submit(grade, one, seconds, stop): one for one in submissions}
        for job in as_completed(jobs):
            try:
                yield job.result()
            except Exception as error:
                problem = f"Grading broke down: {type(error).__name__}: {error}"
                yield Graded(jobs[job]._replace(problem=problem), [], [])
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
