"""Every name, parameter and command that a release made public is still there."""

import pickle
import pkgutil
from functools import cache
from importlib import import_module

import pytest

from adversarial import check, draw, flashcards, quiz
from adversarial.arena import ROSTER, roster_agent
from adversarial.experiments import recorded
from released import RELEASES, observe, read

SURFACES = {release.name: read(release / "surface.json") for release in RELEASES}
built = cache(observe.build)


def each(section):
    """Run a test on every entry of one section of every release's surface."""
    cases = [
        pytest.param(name, pinned, id=f"{release}-{name}")
        for release, surface in SURFACES.items()
        for name, pinned in surface[section].items()
    ]
    return pytest.mark.parametrize(("name", "pinned"), cases)


def each_name(section):
    """Run a test on every name that any release listed in one section."""
    names = {name for surface in SURFACES.values() for name in surface[section]}
    return pytest.mark.parametrize("name", sorted(names))


def assert_takes_the_same_calls(function, pinned):
    """The old parameters are unchanged and in place, and any new ones are optional."""
    today = observe.parameters(function)
    old_names = [name for name, _, _ in pinned]
    assert [parameter for parameter in today if parameter[0] in old_names] == pinned
    positional = [parameter for parameter in pinned if "POSITIONAL" in parameter[1]]
    assert today[: len(positional)] == positional
    for name, kind, default in today:
        if name not in old_names:
            assert default != observe.REQUIRED or kind.startswith("VAR_"), f"{name} is required."


def test_there_is_a_release_to_compare_with():
    assert RELEASES


@each("modules")
def test_a_module_has_its_names(name, pinned):
    module = import_module(name)
    assert [one for one in pinned["all"] + pinned["others"] if not hasattr(module, one)] == []
    assert set(pinned["all"]) <= set(getattr(module, "__all__", []))


@each("constants")
def test_a_constant_has_its_value(name, pinned):
    assert repr(pkgutil.resolve_name(name)) == pinned


@each("signatures")
def test_a_function_takes_the_same_calls(name, pinned):
    assert_takes_the_same_calls(pkgutil.resolve_name(name), pinned)


@each("exceptions")
def test_an_exception_is_caught_by_the_same_handlers(name, pinned):
    for base in pinned:
        assert issubclass(pkgutil.resolve_name(name), pkgutil.resolve_name(base))


@each("aliases")
def test_a_name_with_two_homes_is_one_object(name, pinned):
    assert pkgutil.resolve_name(name) is pkgutil.resolve_name(pinned)


@each("objects")
def test_a_returned_object_has_its_members(name, pinned):
    thing = built(name)
    for member, parameters in pinned.items():
        assert hasattr(thing, member), f"It has lost {member}."
        if parameters is not None:
            assert_takes_the_same_calls(getattr(thing, member), parameters)


@each("tuples")
def test_a_returned_tuple_unpacks_in_the_same_order(name, pinned):
    thing = built(name)
    assert list(thing) == [getattr(thing, field) for field in pinned]


@each("commands")
def test_a_command_takes_the_same_arguments(name, pinned):
    today = observe.arguments(name)
    for spelling, was in pinned.items():
        assert spelling in today
        now = today.pop(spelling)
        assert set(was["choices"]) <= set(now["choices"] or was["choices"]), spelling
        assert was["choices"] or not now["choices"], spelling
        for key in ("values", "required", "default"):
            assert now[key] == was[key], f"{spelling} has changed its {key}."
    assert [spelling for spelling, new in today.items() if new["required"]] == []


@each_name("checks")
def test_a_check_is_known(name):
    report = check(name, ...)
    assert not report.passed
    assert "Not attempted" in str(report)


@each("chapters")
def test_a_chapter_has_a_quiz_and_flashcards(name, pinned):
    quiz(name)
    flashcards(name, *pinned)


@each("records")
def test_a_recorded_tournament_has_its_agents(name, pinned):
    assert list(recorded(name).names) == pinned


@each_name("roster")
def test_an_agent_is_on_the_roster(name):
    assert name in ROSTER
    assert callable(roster_agent(name))


@each_name("drawable")
def test_a_bare_state_is_drawn(name, tmp_path):
    draw(built(name)).save(tmp_path / "board.svg")
    assert b"<svg" in (tmp_path / "board.svg").read_bytes()


@each("pickles")
def test_a_search_pickles_and_its_old_pickle_loads(name, pinned):
    search = pkgutil.resolve_name(name)
    assert pickle.loads(pickle.dumps(search)) is search
    assert pickle.loads(pinned.encode()) is search
