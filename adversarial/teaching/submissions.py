"""What the course asks for, and finding it in a folder of notebooks."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from adversarial.catalogue import named
from adversarial.checking.registry import exercises
from adversarial.course import MANIFEST, SHIPPED

FORMAT = 1
MOST_BYTES = 50 * 2**20
CHECK = re.compile(r"""\bcheck\(\s*["'](.+?)["']""")


class Task(NamedTuple):
    exercise: str  # Its heading.
    check: str
    answer: str  # The expression that the course's own notebook checks.


class Submission(NamedTuple):
    learner: str
    path: Path
    chapter: str = ""
    cells: tuple[str, ...] = ()
    problem: str = ""  # Why it cannot be graded.


def _cells(notebook: Any, kind: str | None = "code") -> Iterator[tuple[str, str]]:
    for cell in notebook["cells"]:
        if kind in (None, cell["cell_type"]):
            yield cell["cell_type"], "".join(cell.get("source") or "")


@cache
def handed_out() -> dict[str, Any]:
    paths = sorted((SHIPPED / "exercises").glob("*.ipynb"))
    return {path.stem: json.loads(path.read_bytes()) for path in paths}


@cache
def tasks(chapter: str) -> list[Task]:
    """List the answers that the chapter's exercises ask for."""
    return [
        Task(f"{number}. {exercise.title.replace('`', '')}", check.name, answer)
        for number, exercise in enumerate(exercises(named(chapter)), 1)
        for answer, check in exercise.answers.items()
    ]


def _original(chapter: str) -> list[str]:
    return [text for _, text in _cells(handed_out()[chapter])]


def is_untouched(submission: Submission) -> bool:
    return [text for text in submission.cells if text.strip()] == _original(submission.chapter)


def is_as_handed_out(submission: Submission, task: Task) -> bool:
    own = [text for text in submission.cells if f"def {task.answer}(" in text]
    return bool(own) and all(text in _original(submission.chapter) for text in own)


def _chapter(code: str, label: Any, path: Path) -> str:
    """By its content first, since a file may be renamed, or pasted into another's copy."""
    called = set(CHECK.findall(code))
    scores = {
        chapter: len(called & {task.check for task in tasks(chapter)})
        + sum(
            bool(re.search(rf"^(def|class) {t.answer.rstrip('()')}\b", code, re.M))
            for t in tasks(chapter)
        )
        + 1.5 * (chapter == label)
        + 1.25 * (chapter in path.stem)
        for chapter in handed_out()
    }
    best, second = sorted(scores.values(), reverse=True)[:2]
    return max(scores, key=lambda chapter: scores[chapter]) if best > second else ""


def _learner(folder: Path, path: Path) -> str:
    first, *rest = path.relative_to(folder).parts
    own = (
        folder.resolve().parent.name
        if folder.resolve().name == "exercises"
        else folder.resolve().name
    )
    if (folder / MANIFEST).exists() or (rest and first == "exercises"):
        return own
    if rest:
        return first
    return re.sub("|".join(handed_out()), "", path.stem).strip(" _-.") or own


def _read(folder: Path, path: Path) -> Submission | None:
    submission = Submission(_learner(folder, path), path)
    try:
        if path.stat().st_size > MOST_BYTES:
            return submission._replace(problem="It is over 50 MB. Clear its outputs.")
        notebook = json.loads(path.read_bytes())
        cells = tuple(text for _, text in _cells(notebook))
        about = (notebook.get("metadata") or {}).get("adversarial") or {}
        newer, kind = about.get("format", FORMAT) > FORMAT, about.get("kind")
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        problem = f"It is not a notebook that can be read ({type(error).__name__}: {error})."
        return submission._replace(problem=problem)
    if kind in ("lesson", "solution"):
        if path.parent.name in ("notebooks", "solutions"):
            return None  # Part of a whole copy of the course.
        return submission._replace(problem=f"It is one of the course's {kind}s, and not exercises.")
    if newer:
        return submission._replace(problem="It comes from a newer course. Update this one.")
    if not (chapter := _chapter("\n".join(cells), about.get("chapter"), path)):
        return submission._replace(problem="It does not look like any one chapter's exercises.")
    return submission._replace(chapter=chapter, cells=cells)


def submissions(where: Path) -> list[Submission]:
    """Those in a folder and below it, or a single notebook."""
    if not where.exists():
        raise ValueError(f"There is no folder {where}.")
    folder, paths = (where, where.rglob("*")) if where.is_dir() else (where.parent, iter([where]))
    found = []
    for path in sorted(paths):
        hidden = any(p.startswith(".") or p == "__MACOSX" for p in path.relative_to(folder).parts)
        if hidden or not path.is_file():
            continue
        if ".ipynb" in path.name.lower() or path == where:
            found.append(_read(folder, path))
        elif path.suffix.lower() == ".zip":
            found.append(
                Submission(_learner(folder, path), path, problem="Unpack this archive first.")
            )
    if not any(found):
        raise ValueError(f"There are no exercise notebooks in {where}.")
    kept = [submission for submission in found if submission]
    if where.is_dir() and not (where / MANIFEST).exists() and not (where / "exercises").is_dir():
        present = {submission.path.relative_to(where).parts[0] for submission in kept}
        for path in sorted(where.iterdir()):
            is_ours = path.name.startswith((".", "__")) or (path / "feedback").is_dir()
            if path.is_dir() and path.name not in present and not is_ours:
                kept.append(Submission(path.name, path, problem="It holds no exercise notebook."))
    return kept
