"""Giving a learner their own copy of the notebooks, and updating it without touching their work.

The copy has a manifest, which holds the hash of each file as it was handed out. A file that still
has that hash was not changed by the learner, so a newer version may replace it.
"""

import json
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from adversarial.plumbing.files import write_whole
from adversarial.plumbing.own_copy import FOLDERS, MANIFEST

__all__: list[str] = []

FIRST_LESSON = "notebooks/00_start_here.ipynb"
FORMAT = 1
GITIGNORE = "# Delete this file to keep your answers in git.\n*\n"

# An installed package holds the notebooks in _course. In a checkout they lie beside it.
_PACKAGE = Path(__file__).resolve().parent
SHIPPED = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent


class Changes(NamedTuple):
    """What an update did, as four lists of the files' names."""

    added: list[str]
    refreshed: list[str]
    kept: list[str]  # The learner has changed these.
    outdated: list[str]  # Those of the kept files that have a newer version in the course.


def copy_course(folder: Path, solutions: bool = True, source: Path = SHIPPED) -> Changes:
    """Add the files that are missing, and refresh those that the learner has not changed."""
    if folder.resolve() == source.resolve():
        raise ValueError("that folder holds the originals. Name another, such as my-course.")
    if folder.exists() and not folder.is_dir():
        raise ValueError("that is a file, not a folder.")
    handed_out = _read_manifest(folder / MANIFEST)
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        write_whole(folder / ".gitignore", GITIGNORE)

    changes = Changes([], [], [], [])
    for original in _originals(source, solutions):
        name = original.relative_to(source).as_posix()
        copy = folder / name
        newest = _hash(original)
        if not copy.exists():
            copy.parent.mkdir(exist_ok=True)
            write_whole(copy, original.read_bytes())
            changes.added.append(name)
        elif _hash(copy) == newest:
            pass  # It is up to date.
        elif _hash(copy) == handed_out.get(name):
            write_whole(copy, original.read_bytes())
            changes.refreshed.append(name)
        else:
            changes.kept.append(name)
            if name in handed_out and handed_out[name] != newest:
                changes.outdated.append(name)
            continue  # The manifest keeps the hash of the version that they started from.
        handed_out[name] = newest
    write_whole(folder / MANIFEST, json.dumps({"format": FORMAT, "files": handed_out}, indent=1))
    return changes


def _originals(source: Path, solutions: bool) -> list[Path]:
    """List the notebooks to hand out."""
    paths = []
    for name in FOLDERS:
        if solutions or name != "solutions":
            paths += sorted((source / name).glob("*.ipynb"))
    return paths


def _hash(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def _read_manifest(path: Path) -> dict[str, str]:
    """Give each file's hash as it was handed out.

    A manifest that cannot be read gives none. Every file that differs from ours then counts as
    the learner's work, so nothing is lost.
    """
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] <= FORMAT:
            return dict(manifest["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}
    raise ValueError("a newer release of the course made that copy. Update this one first.")
