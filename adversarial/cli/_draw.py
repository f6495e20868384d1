"""`adversarial draw`."""

import argparse
import re
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from adversarial import search
from adversarial.games import TreeGame
from adversarial.trees.nodes import MOST_BYTES, MOST_NODES

SEARCHES = ("minimax", "alphabeta", "negamax", "maxn", "paranoid", "expectimax")
# Text with none of a tree's punctuation, which ends like "tree.txt" or "trees/first".
LIKE_A_FILE_NAME = re.compile(r"[^\[({=,]*(\.[a-z]{2,5}|[/\\][a-z]\w*)", re.IGNORECASE)


def add_to(commands: Any) -> None:
    """Add the command to the parser."""
    command = commands.add_parser(
        "draw",
        help="draw a tree, or a search of it",
        epilog='For example: adversarial draw "[[3, 5], [2, 9]]" --search alphabeta -o out.svg',
        allow_abbrev=False,
    )
    add = command.add_argument
    add("tree", metavar="TREE_OR_FILE", help="the tree's text, a file of it, or - to read it in")
    add("--search", choices=SEARCHES, help="default: the bare tree")
    add(
        "-o",
        "--out",
        type=Path,
        default="tree.svg",
        metavar="FILE",
        help="ending in .svg, .png, .pdf or .dot (default: tree.svg)",
    )
    add("--root", type=str.lower, choices=("max", "min"), default="max", help="who moves first")
    add("--branching", type=int, metavar="B", help="for a row of leaves with no brackets")
    add("--vectors", action="store_true", help="read (1, 2, 6) as a leaf, as maxn and paranoid do")
    add("--encoding", metavar="NAME", help="of a file that is not UTF-8, UTF-16 or Windows-1252")
    command.set_defaults(run=run)


def _file_named(given: str) -> Path | None:
    """Find the file that has this name, if there is one."""
    with suppress(OSError, RuntimeError):  # A tree may be too long, or too odd, to be a name.
        path = Path(given).expanduser()
        if path.exists():
            return path
    return None


def _text(given: str, out: Path) -> str | bytes:
    """Fetch the tree's text from the standard input, from a file, or from the argument itself.

    One byte more than the limit is read, so that the reader can tell that there was too much.
    """
    if given == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    path = _file_named(given)
    if path is None:
        if LIKE_A_FILE_NAME.fullmatch(given):
            raise ValueError(f"There is no file {given}.")
        return given
    if out.exists() and out.samefile(path):
        raise ValueError(f"The picture would overwrite {given}. Give another name with -o.")
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def run(args: argparse.Namespace) -> str:
    """Draw the tree, save the picture, and describe it."""
    from adversarial.drawing import draw
    from adversarial.tracing import record

    out = args.out.expanduser()
    needs_vectors = args.search in ("maxn", "paranoid")
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as doubts:
        game = TreeGame.parse(
            _text(args.tree, out),
            args.root,
            args.branching,
            vectors=args.vectors or needs_vectors,
            encoding=args.encoding,
        )
    for doubt in doubts or ():
        print(f"adversarial: Warning. {doubt.message}", file=sys.stderr)
    if needs_vectors and not game.vector_leaves:
        raise ValueError(f"{args.search} needs vectors for leaves. Write each as (1, 2, 6).")
    if args.search:
        figure = draw(record(getattr(search, args.search), game, limit=MOST_NODES + 1))
    else:
        figure = draw(game)
    figure.save(out)
    return f"{figure}\nThe picture is in {out}."
