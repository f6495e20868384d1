"""A tournament's folder: its settings, and a line for each game."""

import json
import lzma
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from adversarial.plumbing.files import write_whole

FORMAT = 1
SETTINGS, GAMES, STANDINGS, LOCK = "tournament.json", "games.jsonl", "standings.csv", ".lock"
KEYS = {
    SETTINGS: {"game", "agents", "pairs", "nodes", "seconds", "against"},
    GAMES: {
        "players",
        "pair",
        "winner",
        "reason",
        "detail",
        "limits",
        "opening",
        "moves",
        "thoughts",
    },
}


def _parse(text: bytes, kind: str, place: str) -> dict[str, Any]:
    try:
        found = json.loads(text)
        version = found["format"]
    except (ValueError, TypeError, KeyError):
        raise ValueError(f"{place} is damaged, or was not written by a tournament.") from None
    if version != FORMAT:
        raise ValueError(f"{place} has format {version!r}. It needs a newer version of the course.")
    if missing := KEYS[kind] - found.keys():
        raise ValueError(f"{place} is damaged: it has no {min(missing)!r}.")
    return dict(found)


def read_settings(folder: Path) -> dict[str, Any]:
    if not (folder / SETTINGS).is_file():
        raise ValueError(f"{folder} is not a tournament's folder: it has no {SETTINGS}.")
    return _parse((folder / SETTINGS).read_bytes(), SETTINGS, str(folder / SETTINGS))


def read_games(folder: Path) -> Iterator[dict[str, Any]]:
    """Each whole line. A last one that was cut short by a kill is not a game."""
    path = folder / GAMES if (folder / GAMES).exists() else folder / f"{GAMES}.xz"
    if not path.exists():
        return
    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.strip() and (line.endswith(b"\n") or _is_whole(line)):
                yield _parse(line, GAMES, f"Line {number} of {path}")


def _is_whole(line: bytes) -> bool:
    try:
        return isinstance(json.loads(line), dict)
    except ValueError:
        return False


@contextmanager
def recording(folder: Path, settings: dict[str, Any]) -> Iterator[Callable[[dict[str, Any]], None]]:
    """Start or resume in `folder`, and give a function that adds a game."""
    from filelock import FileLock, Timeout

    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, and not a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / LOCK).acquire(timeout=1)
    except Timeout:
        raise ValueError(f"Another tournament is running in {folder}.") from None
    with lock:
        _claim(folder, settings)
        with (folder / GAMES).open("a+b", buffering=0) as file:
            _mend(folder / GAMES)

            def add(record: dict[str, Any]) -> None:
                line = memoryview(f"{json.dumps(record, separators=(',', ':'))}\n".encode())
                while line:
                    line = line[file.write(line) :]

            yield add


def _claim(folder: Path, settings: dict[str, Any]) -> None:
    advice = "The folder was left as it is. Choose another"
    if (folder / f"{GAMES}.xz").exists() and not (folder / GAMES).exists():
        raise ValueError(f"The games in {folder} are compressed. {advice}, or unpack them.")
    if (folder / SETTINGS).exists():
        if changes := list(_differences(read_settings(folder), settings)):
            raise ValueError(
                f"{folder} holds a tournament with other settings: {'; '.join(changes[:5])}. "
                f"{advice}, or resume with the same settings."
            )
        return
    for name in (GAMES, STANDINGS):
        if (folder / name).exists():
            raise ValueError(f"{folder} already has a {name}, but no {SETTINGS}. {advice}.")
    write_whole(folder / SETTINGS, json.dumps(settings, indent=1) + "\n")


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    for name in old["agents"] | new["agents"]:
        was, now = old["agents"].get(name), new["agents"].get(name)
        if was != now:
            change = "was not in it" if not was else "is missing" if not now else "has changed"
            yield f"the agent {name} {change}"
    for key in new:
        if key != "agents" and old.get(key) != new[key]:
            yield f"{key} was {old.get(key)}, and is now {new[key]}"


def _mend(path: Path) -> None:
    """Drop a last line that was cut short, or end it if only its line break is missing."""
    with path.open("r+b") as file:
        last = b"\n"
        for line in file:
            last = line
        if last.endswith(b"\n"):
            return
        if _is_whole(last):
            file.write(b"\n")
        else:
            file.truncate(file.tell() - len(last))
