"""Make the lessons, solutions and exercises from their text sources.

python tools/build.py [NAME...]   build everything, or the chapters whose names contain NAME
python tools/build.py --check     fail if a generated file does not match its source
"""

import argparse
import ast
import hashlib
import inspect
import re
import sys
import textwrap
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

import adversarial
from adversarial.catalogue import HOME, chapters, named
from adversarial.checking.registry import exercises
from adversarial.drawing import Figure
from adversarial.games import TreeGame

ROOT = Path(__file__).resolve().parent.parent
PICTURE = ROOT / "docs" / "pruned_tree.svg"
FORMAT = 1
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION$", re.S | re.M)


def package_source(cell: str) -> str:
    """For a cell that imports from the package: the code of those names, and what it imports."""
    (wanted,) = ast.parse(cell).body
    things = [inspect.unwrap(getattr(import_module(wanted.module), a.name)) for a in wanted.names]
    things.sort(key=lambda thing: inspect.getsourcelines(thing)[1])
    code = "\n\n\n".join(inspect.getsource(thing).rstrip() for thing in things)
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    imports = [
        f"from {'.'.join(node.module.split('.')[:2])} import {', '.join(names)}"
        for node in ast.parse(inspect.getsource(inspect.getmodule(things[0]))).body
        if isinstance(node, ast.ImportFrom)
        if (names := [alias.name for alias in node.names if alias.name in used])
    ]
    return ("\n".join(imports) + "\n\n\n" + code).lstrip()


def glossary() -> str:
    """Every chapter's terms in one list, each with a link to its chapter."""
    entries = [
        f"**{term}.** {meaning} [Chapter {chapter.number}]({chapter.stem}.ipynb)"
        for chapter in chapters().values()
        for term, meaning in chapter.terms.items()
    ]
    return "\n\n".join(sorted(entries, key=lambda entry: entry.casefold().replace("**the ", "**")))


def stub(match: re.Match[str]) -> str:
    """What stands in the exercise for one solution: blanks for a value, or an unwritten body."""
    indent, body = match[1], textwrap.dedent(match[2])
    if indent:
        lines = sum(
            bool(line.strip()) and not line.strip().startswith("#") for line in body.splitlines()
        )
        size = "about 1 line" if lines == 1 else f"about {lines} lines"
        return f"{indent}raise NotImplementedError  # Replace this with your code: {size}."
    assignment = ast.parse(body).body[-1]
    name = ast.unparse(assignment.targets[0])
    if isinstance(assignment.value, ast.Dict):
        blanks = "".join(f'    "{key.value}": ...,\n' for key in assignment.value.keys)
        return f"{name} = {{\n{blanks}}}"
    return f"{name} = ..."


def notebook(source: Path, kind: str) -> NotebookNode:
    """The unexecuted "lesson", "solution" or "exercise" that `source` stands for.

    A cell tagged "source" becomes the package's code, and one tagged "glossary" its terms.
    One tagged "solution" or "exercise" appears only in that kind.
    """
    cells, seen = [], Counter()
    text = source.read_text(encoding="utf-8")
    stem = source.name.partition(".")[0]
    if stem in ("lesson", "exercises"):
        stem = source.parent.name.removeprefix("ch")
    if kind != "lesson":
        for number, exercise in enumerate(exercises(named(stem)), 1):
            for answer, check in exercise.answers.items():
                heading = f"## {number}. {exercise.title} {'★' * exercise.stars}"
                text = text.replace(f"## Exercise: {answer}\n", heading + "\n")
                text = text.replace(f"check({answer})", f'check("{check.name}", {answer})')
    for cell in jupytext.reads(text, fmt="py:percent").cells:
        tags = set(cell.metadata.get("tags", []))
        if tags & {"solution", "exercise"} - {kind}:
            continue
        text = package_source(cell.source) if "source" in tags else cell.source
        text = glossary() if "glossary" in tags else text
        text = SOLUTION.sub(stub if kind == "exercise" else lambda match: match[2].rstrip(), text)
        cell.source = re.sub(r"  # noqa: .*", "", text)
        cell.metadata = {"tags": kept} if (kept := sorted(t for t in tags if "nbval" in t)) else {}
        seen[text] += 1
        cell.id = hashlib.sha256(f"{seen[text]} {text}".encode()).hexdigest()[:12]
        cells.append(cell)
    metadata = {
        "adversarial": {"format": FORMAT, "chapter": stem, "kind": kind},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def targets() -> Iterator[tuple[Path, str, Path]]:
    yield HOME / "glossary.pct.py", "lesson", ROOT / "notebooks" / "glossary.ipynb"
    for chapter in chapters().values():
        for source, kind, to in (
            ("lesson", "lesson", "notebooks"),
            ("exercises", "solution", "solutions"),
            ("exercises", "exercise", "exercises"),
        ):
            if (path := chapter.folder / f"{source}.pct.py").exists():
                yield path, kind, ROOT / to / f"{chapter.stem}.ipynb"


def execute(made: NotebookNode) -> NotebookNode:
    metadata = dict(made.metadata)
    NotebookClient(
        made,
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    ).execute()
    made.metadata = metadata  # Without the version of Python that ran it.
    for output in (output for cell in made.cells for output in cell.get("outputs", [])):
        output.get("data", {}).pop(WIDGET_VIEW, None)  # With no kernel it shows only an error.
    return made


def build(target: tuple[Path, str, Path]) -> str:
    source, kind, path = target
    start = time.perf_counter()
    text = nbformat.writes(execute(notebook(source, kind)))
    path.write_text(text + "\n", encoding="utf-8", newline="\n")
    return f"{path.relative_to(ROOT)}: {time.perf_counter() - start:.1f} s"


def picture() -> Figure:
    tree = [[[5, 6], [7, 4, 5], [3]], [[6], [6, 9]], [[2, 4], [9, 8], [6]]]
    return adversarial.draw(adversarial.record(adversarial.alphabeta, TreeGame(tree)))


def stale() -> list[Path]:
    """Generated files whose inputs differ from their sources. Their outputs are nbval's job."""

    def inputs(made: NotebookNode) -> object:
        return made.metadata, [(c.id, c.cell_type, c.source, c.metadata) for c in made.cells]

    def texts(svg: str) -> list[str]:
        return re.findall(r">([^<\n]+)</text>", svg)

    expected = {path: inputs(notebook(source, kind)) for source, kind, path in targets()}
    found = {
        path: inputs(nbformat.read(path, 4))
        for folder in ("notebooks", "solutions", "exercises")
        for path in (ROOT / folder).glob("*.ipynb")
    }
    expected[PICTURE] = texts(picture()._repr_svg_())
    found[PICTURE] = texts(PICTURE.read_text(encoding="utf-8"))
    return sorted(path for path in {*expected, *found} if expected.get(path) != found.get(path))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=[""])
    parser.add_argument("--check", action="store_true")
    args = parser.parse_args()
    if args.check:
        paths = stale()
        for path in paths:
            print(f"{path.relative_to(ROOT)} does not match its source. Run tools/build.py.")
        return bool(paths)
    chosen = [
        t
        for t in targets()
        if any(name in t[2].relative_to(ROOT).as_posix() for name in args.names)
    ]
    if not chosen:
        parser.error(f"no notebook's name contains {' or '.join(args.names)}")
    picture().save(PICTURE)
    with ProcessPoolExecutor(2) as pool:
        for line in pool.map(build, chosen):
            print(line, flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
