"""Play the tournaments that ship with the course, and compress them into their chapters.

python tools/play_records.py NAME...

A chapter's recipes.py says how each of its tournaments is played. Games gather in
tournament/NAME, so a stopped run resumes. Delete that folder after changing an agent or its
networks. A run on a clock needs an idle core for each game that is played at once.
"""

import argparse
import lzma
from pathlib import Path
from typing import Any, NamedTuple

from adversarial.arena import tournament
from adversarial.catalogue import chapters
from adversarial.plumbing.files import write_whole

WORK = Path(__file__).resolve().parent.parent / "tournament"


class Recipe(NamedTuple):
    """How to make one record."""

    folder: Path  # Where the record is kept.
    arguments: dict[str, Any]  # For `tournament`.


def recipes() -> dict[str, Recipe]:
    """Gather the recipes of every chapter, by name."""
    found = {}
    for chapter in chapters().values():
        module = chapter.module("recipes")
        if module is not None:
            for name, arguments in module.recipes().items():
                found[name] = Recipe(chapter.folder / "records" / name, arguments)
    return found


def play(recipe: Recipe) -> None:
    """Play a tournament, and store it with its games sorted and compressed."""
    work = WORK / recipe.folder.name
    print(tournament(out=work, **recipe.arguments), flush=True)
    games = sorted((work / "games.jsonl").read_bytes().splitlines(keepends=True))
    recipe.folder.mkdir(parents=True, exist_ok=True)
    write_whole(recipe.folder / "tournament.json", (work / "tournament.json").read_bytes())
    write_whole(recipe.folder / "games.jsonl.xz", lzma.compress(b"".join(games)))


def main() -> None:
    known = recipes()
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="+", choices=known)
    for name in parser.parse_args().names:
        play(known[name])


if __name__ == "__main__":
    main()
