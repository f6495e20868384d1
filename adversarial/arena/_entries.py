"""Who is playing: each entry's name, and where its code is. None of that code runs here."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from glob import glob
from itertools import count
from modulefinder import ModuleFinder
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

from adversarial.arena._fingerprint import fingerprint
from adversarial.arena._roster import not_on_roster, on_roster
from adversarial.running.pack import pack

MOST_AGENTS = 1_000
LONGEST_NAME = 200


class Entry(NamedTuple):
    source: tuple[Any, ...]  # ("roster", name), ("file", path, name) or ("packed", bytes).
    identity: str  # Changes when the agent does, so that a tournament resumes only with the same.


def entries(agents: Iterable[Any] | Mapping[str, Any]) -> dict[str, Entry]:
    if isinstance(agents, str | PathLike) or not isinstance(agents, Iterable):
        raise TypeError(
            'agents is a list, such as ["Random", my_agent], or a dict of names to them.'
        )
    given = list(agents.values() if isinstance(agents, Mapping) else _expanded(agents))
    if not 2 <= len(given) <= MOST_AGENTS:
        raise ValueError(f"A tournament takes from 2 to {MOST_AGENTS:,} agents, not {len(given)}.")
    made = [_entry(agent) for agent in given]
    names = list(agents) if isinstance(agents, Mapping) else _names(given, made)
    for name in names:
        if not (isinstance(name, str) and 0 < len(name) <= LONGEST_NAME):
            raise ValueError(f"A name is from 1 to {LONGEST_NAME} characters, not {name!r:.60}.")
    return dict(zip(names, made, strict=True))


def _expanded(agents: Iterable[Any]) -> Iterable[Any]:
    """Wildcards, which a notebook and Windows leave to us."""
    for agent in agents:
        if isinstance(agent, str) and "*" in agent:
            pattern, name = _split(agent)
            found = sorted(glob(str(Path(pattern).expanduser())))  # noqa: PTH207
            yield from [path + f":{name}" * bool(name) for path in found] or [agent]
        else:
            yield agent


def _split(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.*\.py):([^:/\\]*)", text, re.I | re.S)
    return (found[1], found[2]) if found else (text, "")


def _entry(agent: Any) -> Entry:
    if isinstance(agent, str) and on_roster(agent):
        return Entry(("roster", agent), agent)
    if isinstance(agent, str | PathLike):
        return _file(fspath(agent))
    if not (callable(agent) or hasattr(agent, "get_move")):
        raise TypeError(
            f"{agent!r:.60} is not an agent. Give a roster name, a file, an agent function or "
            "class, or a heuristic."
        )
    try:
        return Entry(("packed", pack(agent)), fingerprint(agent))
    except Exception as error:
        raise ValueError(
            f"{_called(agent)} cannot be copied to the process that plays it: {error}. Does it use "
            "a global such as an open file, a generator or a widget?"
        ) from None


def _file(text: str) -> Entry:
    where, name = _split(text)
    path = Path(where).expanduser().absolute()
    if path.suffix.lower() != ".py":
        if path.exists():
            raise ValueError(f"{where} is not a Python file. Name the file that holds the agent.")
        raise ValueError(f"{not_on_roster(text)} A file's name must end in .py.")
    if not path.is_file():
        raise ValueError(f"There is no file {where}.")
    code = path.read_bytes()
    if name and not re.search(rb"import \*|(?<!\w)%s(?!\w)" % re.escape(name.encode()), code):
        raise ValueError(f"{where} has nothing called {name}.")
    finder = ModuleFinder([str(path.parent)])
    with suppress(Exception):  # A file that cannot be read as Python will lose its games.
        finder.run_script(str(path))
    files = {getattr(module, "__file__", None) for module in finder.modules.values()} - {None}
    parts = sorted({code, *(Path(str(file)).read_bytes() for file in files)})
    digest = hashlib.sha256(b"\0".join([name.encode(), *parts])).hexdigest()[:16]
    return Entry(("file", str(path.parent.resolve() / path.name), name), digest)


def _called(agent: Any) -> str:
    return str(getattr(agent, "__name__", type(agent).__name__))


def _choices(agent: Any, source: tuple[Any, ...], crowded: set[Path]) -> list[str]:
    """The names that an entry could go by, best first."""
    if source[0] != "file":
        return [agent if source[0] == "roster" else _called(agent)]
    path = Path(source[1])
    parts = (*path.parent.parts[1:], *[path.stem] * (path.parent in crowded))
    longer = ["/".join(parts[-size:]) for size in range(1, len(parts) + 1)]
    return [name + f":{source[2]}" * bool(source[2]) for name in (path.stem, *longer)]


def _names(given: list[Any], made: list[Entry]) -> list[str]:
    """A file goes by its stem, or else by as much of its folder as sets it apart."""
    sources = [entry.source for entry in made]
    files = {Path(source[1]) for source in sources if source[0] == "file"}
    stems = Counter(file.stem for file in files)
    folders = Counter(file.parent for file in files if stems[file.stem] > 1)
    crowded = {folder for folder, size in folders.items() if size > 1}
    choices = [_choices(*pair, crowded) for pair in zip(given, sources, strict=True)]
    while True:
        claims = Counter(name for name, _ in {(c[0], s) for c, s in zip(choices, sources)})  # noqa: B905
        clashing = [left for left in choices if claims[left[0]] > 1 and len(left) > 1]
        if not clashing:
            break
        for left in clashing:
            del left[0]
    names: list[str] = []
    for name, *_ in choices:
        numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
        names.append(next(each for each in numbered if each not in names))
    return names
