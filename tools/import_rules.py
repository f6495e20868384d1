"""Hold the rules on imports that import-linter cannot state. Its own are in pyproject.toml.

1. No package imports a module or a name of another package that starts with an underscore.
2. The course imports only the public names of the tools: those in an `__all__`.
3. The tools that work on any game import no particular one.
"""

import ast
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from adversarial import games

PACKAGE = Path(__file__).resolve().parent.parent / "adversarial"
COURSE = {"chapters", "experiments"}
FOR_ANY_GAME = {"arena", "drawing", "measuring", "teaching", "tracing", "widgets"}
# A written tree is the course's notation for any game, so every tool may know it.
TREES = {"TreeGame", "Max", "Min", "Chance", "tree"}
GAME_FILES = {path.stem for path in (PACKAGE / "games").glob("*.py")}
PARTICULAR_GAMES = ({*games.__all__} | GAME_FILES) - TREES
SOURCE_CELL = '# %% tags=["source"]'


class Import(NamedTuple):
    """One name that a file takes from the package."""

    line: int
    parts: list[str]  # Such as ["adversarial", "games", "Nim"].


def imports(source: str) -> Iterator[Import]:
    """Find what `source` imports from the package, and what it reaches from there with a dot."""
    nodes = list(ast.walk(ast.parse(source)))
    packages = set()  # The names that `from adversarial import arena` and its like have bound.
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                parts = (prefix + alias.name).split(".")
                if parts[0] == "adversarial" and len(parts) > 1:
                    yield Import(node.lineno, parts)
                if prefix == "adversarial." and (PACKAGE / alias.name).is_dir():
                    packages.add(alias.name)
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in packages:
            yield Import(node.lineno, ["adversarial", node.value.id, node.attr])


def is_public(parts: list[str]) -> bool:
    """Tell whether a name is in its module's `__all__`, or is a module that has one."""
    *module, name = parts
    if name in getattr(import_module(".".join(module)), "__all__", ()):
        return True
    try:
        return hasattr(import_module(".".join(parts)), "__all__")
    except ModuleNotFoundError:
        return False


def breaches(source: str, package: str) -> Iterator[tuple[int, str]]:
    """Give the line and the reason for each import that a file of `package` should not have."""
    lines = source.split("\n")
    for line, parts in imports(source):
        name, other = ".".join(parts), parts[1]
        if other == package or {package, other} <= COURSE:
            if other != package and any(part.startswith("_") for part in parts):
                yield line, f"{name} is private to {other}."
            continue
        # The build prints the code of what such a cell imports, and the import itself is not run.
        only_shown = lines[line - 2] == SOURCE_CELL
        if any(part.startswith("_") and not part.endswith("__") for part in parts):
            yield line, f"{name} is private to {other}."
        elif package in COURSE and not only_shown and not is_public(parts):
            yield line, f"{name} is in no __all__, so the course may not use it."
        elif package in FOR_ANY_GAME and other == "games" and PARTICULAR_GAMES & set(parts[2:]):
            yield line, f"{package} works on any game, so it may not import {name}."


def main() -> int:
    broken = False
    for path in sorted(PACKAGE.rglob("*.py")):
        package = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for line, reason in breaches(path.read_text(encoding="utf-8"), package):
            print(f"{path.relative_to(PACKAGE.parent)}:{line}: {reason}")
            broken = True
    return int(broken)


if __name__ == "__main__":
    sys.exit(main())
