"""The mistakes that the author of a chapter may make."""

import sys

import build
import nbformat
import pytest
from sources import SourceError, make_cells, place_exercises

from adversarial import catalogue, check
from adversarial.catalogue import Chapter
from adversarial.checking import Check, Exercise, KnownFault, Position, compare, registry
from adversarial.games import Nim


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


def test_a_chapter_that_cannot_be_imported_is_named(tmp_path):
    (tmp_path / "checks.py").touch()
    with pytest.raises(ImportError, match=r"checks\.py has a mistake"):
        Chapter(90, "mine", tmp_path).module("checks")


def test_the_build_refuses_two_checks_of_one_name(monkeypatch, capsys):
    monkeypatch.setattr(registry, "checks_of", lambda chapter: [Check("same", lambda _: "Right.")])
    monkeypatch.setattr(build, "checks", registry.checks.__wrapped__)
    monkeypatch.setattr(sys, "argv", ["build.py", "ch03_minimax"])
    assert build.main() == 1
    assert "a second check called 'same'" in capsys.readouterr().err


def test_the_build_refuses_a_solution_that_fails_its_check():
    target = next(target for target in build.targets() if target.kind == "solution")
    made = nbformat.read(target.path, 4)
    build.require_checks_to_pass(target, made)
    failing = nbformat.reads(nbformat.writes(made).replace("✓", "✗"), 4)
    with pytest.raises(SourceError, match="does not show a check that passed"):
        build.require_checks_to_pass(target, failing)


def mistyped(game, state):
    return game.actoins(state)


def one(game, state):
    return 1


def two(game, state):
    return 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"oracle": mistyped}, "in `mistyped`"),
        ({"oracle": two, "faults": [KnownFault("x", mistyped, "")]}, "in `mistyped`"),
        ({"oracle": one, "faults": [KnownFault("x", one, "")]}, "`x` passes every case"),
        ({"oracle": one, "cases": [Position(Nim(2), (0, 1))]}, "IllegalMove"),
    ],
)
def test_an_authors_mistake_is_not_blamed_on_the_learner(arguments, words):
    report = check(Check("mine", lambda answer: compare(answer, **arguments)), one)
    assert report.fault == "broken check" and words in str(report)


def test_a_position_far_from_the_end_is_reported_as_it_was_given():
    cases = [Position(Nim(30))]
    report = check(Check("mine", lambda answer: compare(answer, two, cases=cases)), one)
    assert "On `Nim(30)`, it returned" in str(report)
