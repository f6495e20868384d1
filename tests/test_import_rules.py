"""The rules on imports can fail, and the core needs nothing but Python."""

import subprocess
import sys

import build
import pytest
from import_rules import breaches


@pytest.mark.parametrize(
    ("package", "source", "words"),
    [
        ("widgets", "from adversarial.cli._draw import run", "private to cli"),
        ("widgets", "import adversarial.cli._draw", "private to cli"),
        ("widgets", "from adversarial.course import _hash", "private to course"),
        ("widgets", "from adversarial import cli\ncli._draw", "private to cli"),
        ("widgets", "from adversarial import cli as c\nc._draw", "private to cli"),
        ("widgets", "from adversarial import course\ncourse._hash", "private to course"),
        ("widgets", "import adversarial\nadversarial.cli._draw", "private to cli"),
        ("widgets", "from ..cli import _draw", "full name"),
        ("chapters", "from adversarial.plumbing.files import write_whole", "no __all__"),
        ("chapters", "from adversarial import course\ncourse.copy_course", "no __all__"),
        ("chapters", "from adversarial.experiments._ladder import ladder", "private"),
        ("drawing", "def f():\n    from adversarial.games import Go", "any game"),
        ("arena", "from adversarial.games.chess import Chess", "any game"),
        ("widgets", "from adversarial import games\ngames.Nim", "any game"),
    ],
)
def test_a_breach_is_found(package, source, words):
    (breach,) = breaches(source, package)
    assert breach.line == source.count("\n") + 1
    assert words in breach.reason


@pytest.mark.parametrize(
    ("package", "source"),
    [
        ("cli", "from adversarial.cli._draw import run"),
        ("widgets", "from adversarial.plumbing.files import write_whole"),
        ("drawing", "from adversarial.games import TreeGame"),
        ("chapters", "from adversarial import MAX, games\ngames.Go"),
    ],
)
def test_a_proper_import_is_left_alone(package, source):
    assert not list(breaches(source, package))


def test_the_core_runs_with_no_library_installed():
    script = """
import pkgutil
from importlib import import_module
from adversarial import alphabeta, games, heuristics, search

for package in (games, heuristics, search):
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
game = games.TicTacToe()
print(alphabeta(game, game.initial)[0], alphabeta(games.TreeGame.parse("[[3, 5], [2, 9]]"), ())[0])
"""
    # -S leaves site-packages off the path.
    said = subprocess.check_output([sys.executable, "-S", "-c", script], cwd=build.ROOT)
    assert said.split() == [b"0", b"3"]
