"""`adversarial grade`, `adversarial worksheet` and `adversarial flashcards`."""

import argparse
from contextlib import closing
from pathlib import Path
from typing import Any

KINDS = ("minimax", "alphabeta", "maxn", "expectimax")


def add_to(commands: Any) -> None:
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

    command = commands.add_parser(
        "worksheet", help="make problems to print, and their key", allow_abbrev=False
    )
    add = command.add_argument
    add("--seed", type=int, default=1, metavar="N", help="each gives other trees (default: 1)")
    add("--search", nargs="+", choices=KINDS, default=KINDS, help="default: all four")
    add("--count", type=int, default=1, metavar="N", help="problems of each kind (default: 1)")
    add("-o", "--out", type=Path, default=".", metavar="DIR", help="default: this folder")
    command.set_defaults(run=worksheet)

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
    from adversarial.plumbing.progress import progress_bar
    from adversarial.teaching.feedback import require_room, write
    from adversarial.teaching.grading import grade_all
    from adversarial.teaching.submissions import submissions

    if not 0 < args.seconds <= 86_400:
        raise ValueError(f"--seconds is a number above 0, up to a day, not {args.seconds}.")
    folder, out, graded = args.folder.expanduser(), args.out.expanduser(), []
    found = submissions(folder)
    require_room(out)
    try:
        with (
            closing(progress_bar(0, len(found), "notebook", True)) as bar,
            closing(grade_all(found, args.seconds)) as results,
        ):
            for one in results:
                graded.append(one)
                bar.update()
    finally:
        summary = write(graded, folder, out)
    return f"{summary}\nThe grades and a feedback page for each learner are in {out}."


def _write_new(files: dict[Path, str]) -> None:
    """A file that is there already may have been edited, so it is kept."""
    for path, text in files.items():
        if path.exists() and path.read_bytes() != text.encode():
            raise ValueError(f"{path} is there already, and differs. Move it, or use --out.")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())


def worksheet(args: argparse.Namespace) -> str:
    from adversarial.teaching.worksheet import worksheet

    paths = [args.out.expanduser() / f"worksheet-{args.seed}{end}.html" for end in ("", "-key")]
    _write_new(dict(zip(paths, worksheet(args.search, args.count, args.seed), strict=True)))
    return f"Open {paths[0]} and {paths[1]} in a browser, and print them from there."


def flashcards(args: argparse.Namespace) -> str:
    from adversarial.catalogue import cards
    from adversarial.teaching.anki import as_anki

    deck = cards(*args.chapters)
    _write_new({args.out.expanduser(): as_anki(deck)})
    return f"{len(deck)} cards are in {args.out}. In Anki, choose File, Import."
