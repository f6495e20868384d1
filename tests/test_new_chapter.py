"""The chapter that docs/chapters.md writes, and the mistakes that an author may make."""

import csv
import os
import re
import shutil
import subprocess
import sys

import build
import nbformat
import pytest
from sources import SourceError, make_cells, place_exercises

from adversarial import catalogue
from adversarial.catalogue import Chapter
from adversarial.checking import Check, Exercise

STEM = "90_longest_game"


def test_the_documented_chapter_is_built_checked_and_graded_with_no_other_edit(tmp_path):
    project = tmp_path / "project"
    for folder in ("adversarial", "tools", "notebooks", "exercises", "solutions"):
        shutil.copytree(build.ROOT / folder, project / folder)
    page = (build.ROOT / "docs" / "chapters.md").read_text(encoding="utf-8")
    files = re.findall(r"^\*\*\d\. `(.+?)`.*?^```\w+\n(.*?)^```", page, re.M | re.S)
    assert len(files) == 5
    chapter = project / "adversarial" / "chapters" / f"ch{STEM}"
    chapter.mkdir(exist_ok=True)
    for name, text in files:
        (chapter / name).write_text(text, encoding="utf-8")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(project)}
        subprocess.run([sys.executable, *arguments], cwd=project, env=environment, check=True)

    def read(folder, stem=STEM):
        return (project / folder / f"{stem}.ipynb").read_text(encoding="utf-8")

    run("tools/build.py", STEM)
    assert "longest game of tic-tac-toe" in read("notebooks")
    assert "**Longest game.**" in read("notebooks", "glossary")
    assert "## 1. The longest game ★" in read("exercises") and "✓" not in read("exercises")
    assert "✓" in read("solutions")

    for learner, at_the_end in [("right", 0), ("wrong", 1)]:
        notebook = nbformat.reads(read("solutions"), 4)
        notebook.metadata.adversarial.kind = "exercise"
        for cell in notebook.cells:
            cell.source = cell.source.replace("return 0", f"return {at_the_end}")
        (tmp_path / "class" / learner).mkdir(parents=True)
        nbformat.write(notebook, tmp_path / "class" / learner / "homework.ipynb")
    run("-m", "adversarial", "grade", tmp_path / "class", "--out", tmp_path / "grades")
    with (tmp_path / "grades" / "grades.csv").open(encoding="utf-8", newline="") as file:
        rows = [(row["learner"], row["chapter"], row["status"]) for row in csv.DictReader(file)]
    assert rows == [("right", STEM, "passed"), ("wrong", STEM, "failed")]
    feedback = (tmp_path / "grades" / "feedback" / "wrong.html").read_text(encoding="utf-8")
    assert "Count the moves, and not the states" in feedback


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("## Exercise: a\ncheck(a)\ncheck(b)", r"asks for \['a', 'b'\].* has \['a'\]"),
        ("## Exercise: b\ncheck(b)\n## Exercise: a\ncheck(a)", "in that order"),
        ("## Exercise: a\ncheck(a)\n## Exercise: b\nin_check(b)", r"no cell calls `check\(b\)`"),
    ],
)
def test_a_source_must_place_what_is_declared(source, words):
    declared = [Exercise("Title", 1, {name: Check(name, str)}) for name in "ab"]
    with pytest.raises(SourceError, match=words):
        place_exercises(source, declared)


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("def f():\n    ### BEGIN SOLUTION\n    return 1\n", "go in pairs"),
        ("# BEGIN SOLUTION\nx = 1\n# END SOLUTION\n", "go in pairs"),
        ("### BEGIN SOLUTION\ndef f():\n    return 1\n### END SOLUTION\n", "body of a function"),
    ],
)
def test_a_solution_never_leaks_into_an_exercise(cell, words):
    with pytest.raises(SourceError, match=words):
        make_cells(f"# %%\n{cell}", "exercise")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ('{ wrong = "a", why = "b" }', "Question 1 .* exactly one right option, and has 0"),
        ('{ right = "a" }', "Question 1 .* and `why`"),
        ('{ right = 9, why = "b" }', "put quotes round the 9"),
        ('{ right = "a", why = }', "not valid TOML"),
    ],
)
def test_a_mistyped_question_is_named(tmp_path, options, words):
    (tmp_path / "questions.toml").write_text(f'[[question]]\nask = "?"\noptions = [{options}]')
    with pytest.raises(ValueError, match=words):
        Chapter(90, "mine", tmp_path).cards()


@pytest.mark.parametrize(
    ("folders", "words"),
    [(["chapter_16"], "two digits"), (["ch16_a", "ch16_b"], "share a number")],
)
def test_a_misnamed_folder_is_not_passed_over(tmp_path, monkeypatch, folders, words):
    for name in folders:
        (tmp_path / name).mkdir()
        (tmp_path / name / "lesson.pct.py").touch()
    monkeypatch.setattr(catalogue, "HOME", tmp_path)
    with pytest.raises(ValueError, match=words):
        catalogue.chapters.__wrapped__()
