"""`adversarial grade`, `adversarial worksheet` and `adversarial flashcards`."""

import argparse
from contextlib import closing
from pathlib import Path
from typing import Any

from adversarial.catalogue import cards
from adversarial.plumbing.files import write_whole
from adversarial.plumbing.own_copy import course_folder
from adversarial.teaching.anki import as_anki
from adversarial.teaching.problem_kinds import KINDS

SECONDS_IN_A_DAY = 24 * 60 * 60


def add_to(commands: Any) -> None:
    """Add the three commands to the parser."""
    _add_grade(commands)
    _add_worksheet(commands)
    _add_flashcards(commands)


def _add_grade(commands: Any) -> None:
    command = commands.add_parser(
        "grade",
        help="mark a folder of exercise notebooks, or see your own progress",
        description="It runs the notebooks' code, and is no security sandbox.",
        allow_abbrev=False,
    )
    add = command.add_argument
    add(
        "folder",
        type=Path,
        metavar="FOLDER",
        help="a folder for each learner, or one learner's own",
    )
    add("-o", "--out", type=Path, default="grades", metavar="DIR", help="default: grades")
    add("--seconds", type=float, default=120, metavar="S", help="for one statement (default: 120)")
    command.set_defaults(run=grade, if_stopped="The grades so far have been written.")


def _add_worksheet(commands: Any) -> None:
    command = commands.add_parser(
        "worksheet", help="make problems to print, and their key", allow_abbrev=False
    )
    add = command.add_argument
    add("--seed", type=int, default=1, metavar="N", help="each gives other trees (default: 1)")
    add("--search", nargs="+", choices=tuple(KINDS), default=tuple(KINDS), help="default: all four")
    add("--count", type=int, default=1, metavar="N", help="problems of each kind (default: 1)")
    add("-o", "--out", type=Path, default=".", metavar="DIR", help="default: this folder")
    command.set_defaults(run=worksheet)


def _add_flashcards(commands: Any) -> None:
    command = commands.add_parser(
        "flashcards", help="export the flashcards for Anki", allow_abbrev=False
    )
    add = command.add_argument
    add("chapters", nargs="*", metavar="CHAPTER", help="numbers or names (default: all)")
    add(
        "-o",
        "--out",
        type=Path,
        default="flashcards.txt",
        metavar="FILE",
        help="default: flashcards.txt",
    )
    command.set_defaults(run=flashcards)


def grade(args: argparse.Namespace) -> str:
    """Grade every notebook in a folder. Grades are written even if the run is stopped."""
    from adversarial.teaching.feedback import GRADES, PAGES, require_room, write
    from adversarial.teaching.grading import grade_with_bar
    from adversarial.teaching.submissions import submissions

    if not 0 < args.seconds <= SECONDS_IN_A_DAY:
        raise ValueError(f"--seconds is a number above 0, up to a day, not {args.seconds}.")
    folder = course_folder(args.folder)
    out = args.out.expanduser()
    found = submissions(folder)
    require_room(out)
    graded = []
    try:
        with closing(grade_with_bar(found, args.seconds)) as results:
            for one in results:
                graded.append(one)
    finally:
        summary = write(graded, folder, out)
    return (
        f"{summary}\nThe grades are in {out / GRADES}.\n"
        f"A feedback page for each learner is in {out / PAGES}."
    )


def _write_new(files: dict[Path, str]) -> None:
    """Write all of the files, or none if that would replace one that someone may have edited."""
    for path, text in files.items():
        if path.exists() and path.read_bytes() != text.encode():
            raise ValueError(f"{path} is there already, and differs. Move it, or use --out.")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text)


def worksheet(args: argparse.Namespace) -> str:
    """Write a sheet of problems and its key."""
    from adversarial.teaching.worksheet import worksheet

    sheet, key = worksheet(args.search, args.count, args.seed)
    sheet_path = args.out.expanduser() / f"worksheet-{args.seed}.html"
    key_path = args.out.expanduser() / f"worksheet-{args.seed}-key.html"
    _write_new({sheet_path: sheet, key_path: key})
    return f"Open {sheet_path} and {key_path} in a browser, and print them from there."


def flashcards(args: argparse.Namespace) -> str:
    """Write the flashcards in a file that Anki can import."""
    deck = cards(*args.chapters)
    _write_new({args.out.expanduser(): as_anki(deck)})
    return f"{len(deck)} cards are in {args.out}. In Anki, choose File, Import."
