"""Ways to look at the package from outside, shared by the tests and `tools/pin_release.py`.

A pinned case is a Python expression over public names, so each release's data says what it means.
"""

import argparse
import ast
import inspect
import io
import json
import shutil
from contextlib import redirect_stdout, suppress
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import adversarial
from adversarial import after, arena
from adversarial.arena._fingerprint import fingerprint  # The one private name that is used here.
from adversarial.cli import main
from adversarial.games import Isolation

OPEN_MODULES = ("games", "search", "heuristics", "arena")
NAMED_MODULES = ("alphago", "drawing", "experiments", "fast")
REQUIRED, NOT_SIMPLE = "required", "a default that is not a simple value"


def public(name):
    """Return the public object or module that an expression means by `name`."""
    if name in NAMED_MODULES:
        return import_module(f"adversarial.{name}")
    for module in (*(import_module(f"adversarial.{part}") for part in OPEN_MODULES), adversarial):
        if name in module.__all__:
            return getattr(module, name)
    raise KeyError(name)


def build(expression, **given):
    """Evaluate an expression, in which public names need no import."""
    names = {"subclass": subclass, "function_that_uses": function_that_uses, **given}
    for node in ast.walk(ast.parse(expression)):
        if isinstance(node, ast.Name) and node.id not in names:
            with suppress(KeyError):
                names[node.id] = public(node.id)
    return eval(expression, names)


def subclass(base):
    """Return a learner's subclass that adds nothing, and so holds no bytecode."""
    return type("Mine", (base,), {"__module__": "learner", "__doc__": None})


def function_that_uses(*names):
    """Return a learner's function that refers to these public names, with its bytecode removed.

    It must never be called. Its identity is the same on every version of Python.
    """
    namespace = {"__name__": "learner"} | {name: public(name) for name in names}
    exec("def agent(game, state, depth=2): pass", namespace)
    agent = namespace["agent"]
    agent.__code__ = agent.__code__.replace(co_code=b"", co_consts=(None, 7), co_names=names)
    return agent


def identity(thing):
    """Return the string by which a tournament's folder would know `thing`."""
    return fingerprint(thing)


def _is_simple(value):
    if type(value) is tuple:
        return all(map(_is_simple, value))
    return value is None or type(value) in (bool, int, float, str)


def parameters(function):
    """Return the name, kind and default of each parameter, leaving out `self`."""
    found = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.default is parameter.empty:
            default = REQUIRED
        elif _is_simple(parameter.default):
            default = repr(parameter.default)
        else:
            default = NOT_SIMPLE
        if parameter.name != "self":
            found.append([parameter.name, parameter.kind.name, default])
    return found


def command(*words):
    """Run the `adversarial` command quietly, and require it to succeed."""
    with redirect_stdout(io.StringIO()):
        status = main([str(word) for word in words])
    assert status == 0, f"adversarial {words[0]} exited with {status}."


def _actions(*words):
    """Return argparse's actions for the parser that answers `adversarial WORDS --help`."""
    spy = patch.object(argparse.ArgumentParser, "print_help", autospec=True)
    with spy as print_help, suppress(SystemExit):
        main([*words, "--help"])
    assert print_help.called, f"There is no command {words}."
    return print_help.call_args.args[0]._actions


def commands():
    """Return the names of the commands."""
    return next(list(action.choices) for action in _actions() if action.choices)


def arguments(name):
    """Describe a command's flags under each spelling, and its positionals by their place."""
    found, place = {}, 0
    for action in _actions(name):
        spellings = action.option_strings
        if not spellings:
            place += 1
            spellings = [f"positional {place}"]
        for spelling in spellings:
            found[spelling] = {
                "values": action.nargs,
                "required": action.required and action.nargs not in ("*", "?"),
                "choices": list(action.choices or []),
                "default": json.loads(json.dumps(action.default, default=str)),
            }
    return found


def book():
    """Return the opening book's format, its size, and a digest of what it answers."""
    game, opening_book = Isolation(7, 7, piece="knight"), public("fast").opening_book()
    # The first moves of one eighth of the board lead to an image of every position.
    lines = [(), *(((row, col),) for col in range(4) for row in range(col + 1))]
    answers = []
    while lines:
        line = lines.pop()
        state = after(game, *line)
        if state in opening_book:
            answers.append((line, opening_book[state]))
            if 1 <= len(line) < 3:
                lines += [(*line, move) for move in game.actions(state)]
    (file,) = Path(adversarial.__file__).parent.rglob("book.json")
    return {
        "format": json.loads(file.read_bytes())["format"],
        "positions": len(opening_book),
        "digest": sha256(json.dumps(sorted(answers)).encode()).hexdigest(),
    }


def learners_function(release):
    """Return the agent of a release's learner, as if a notebook's cell had defined it."""
    namespace = {"__name__": "learner"}
    exec((release / "tournaments" / "learner.py.txt").read_bytes(), namespace)
    return namespace["agent"]


def bytecode(function):
    """Return a digest of what this version of Python compiled a function to."""
    code = function.__code__
    return sha256(repr((code.co_code, code.co_consts, code.co_names)).encode()).hexdigest()


def play_tournament(release, plan, out):
    """Start or resume the tournament of `plan` in `out`, with the learner's file beside it."""
    file = out.parent / "learner.py"
    shutil.copyfile(release / "tournaments" / "learner.py.txt", file)
    if "command" in plan:
        words = [word.replace("learner.py", str(file)) for word in plan["command"]]
        command("tournament", *words, "--workers", 1, "--out", out)
        return
    given = {"learners_file": file, "learners_function": learners_function(release)}
    agents = {name: build(expression, **given) for name, expression in plan["agents"].items()}
    game = build(plan["game"])
    arena.tournament(game, agents, out=out, workers=1, progress=False, **plan["settings"])


def opinions(networks):
    """Return what trained networks make of one position, as a list of numbers."""
    state = after(networks.game, (0, 1), (1, 1))
    numbers = [networks.estimate(state)]
    for policy in ("supervised", "improved"):
        numbers += [prior for _, prior in sorted(networks.priors(state, policy).items())]
    return numbers
