"""`adversarial init` and `adversarial lab`."""

import argparse
import os
import shlex
import subprocess
import sys
import sysconfig
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from adversarial.course import FIRST_LESSON, copy_course
from adversarial.plumbing import extras
from adversarial.plumbing.own_copy import (
    USUAL_NAME,
    course_folder,
    enclosing_copy,
    is_copy,
    whole_copy,
)

# These options of JupyterLab take a value. Unless they are declared here, the value in
# `--port 8890` would be taken for the name of the folder.
PASSED_ON = ("port", "ip", "browser")
TERMINAL_SETTINGS = "--ServerApp.terminado_settings"
NOT_NAMED = Path(USUAL_NAME)  # This very object is the default. A name that is typed is another.


def add_to(commands: Any) -> None:
    """Add the two commands to the parser."""
    init = commands.add_parser("init", help="copy the course to a folder, or update a copy")
    lab = commands.add_parser(
        "lab",
        help="do the same, and open JupyterLab there",
        epilog="Other options, written as --no-browser or --name=value, go to JupyterLab.",
        allow_abbrev=False,
    )
    for command in (init, lab):
        command.add_argument(
            "dir",
            nargs="?",
            type=Path,
            default=NOT_NAMED,
            help=f"default: the copy that you are in, or {USUAL_NAME}",
        )
        command.add_argument("--no-solutions", action="store_true", help="leave the solutions out")
        command.set_defaults(run=copy)
    for option in PASSED_ON:
        lab.add_argument(f"--{option}", help="passed on to JupyterLab")


def _folder(args: argparse.Namespace) -> Path:
    """Give the folder of the learner's copy, whether or not it exists yet."""
    if args.dir is NOT_NAMED:
        return enclosing_copy() or NOT_NAMED
    return whole_copy(course_folder(args.dir))


def copy(args: argparse.Namespace) -> str:
    """Put the course in the learner's folder, and say what changed."""
    folder = _folder(args)
    try:
        changes = copy_course(folder, solutions=not args.no_solutions)
    except (OSError, ValueError) as error:
        raise ValueError(f"cannot put the course in {folder}: {error}") from None
    lines = [
        f"The course is in {folder.resolve()}: {len(changes.added)} files added, "
        f"{len(changes.refreshed)} refreshed, {len(changes.kept)} of yours kept."
    ]
    for name in changes.outdated:
        advice = "To get it, rename your copy and run this again."
        lines.append(f"  {name} has a newer version. {advice}")
    inner = Path(USUAL_NAME).resolve()
    if args.dir is NOT_NAMED and is_copy(inner) and inner != folder.resolve():
        lines.append(f"There is another copy in {inner}. To use that one, add its path.")
    return "\n".join(lines + _what_is_missing())


def _what_is_missing() -> list[str]:
    """Name the parts of the course that cannot run here, before a cell fails."""
    lines = []
    absent = [name for name in extras.FOR_CHAPTERS if extras.missing(name)]
    if absent:
        lines.append(
            f"Extras that are not installed: {', '.join(absent)}. "
            "A notebook that needs one says so at the top. All the others work."
        )
    if find_spec("pygraphviz") is None:
        lines.append(extras.NO_GRAPHVIZ)
    return lines


def open_lab(args: argparse.Namespace) -> int:
    """Run JupyterLab in the learner's folder, and return its exit status."""
    folder = _folder(args).resolve()
    options = [_with_a_whole_path(option) for option in args.lab_options]
    for name in PASSED_ON:
        value = getattr(args, name)
        if value:
            options.append(f"--{name}={value}")

    # With -P, a learner's own `random.py` is not taken for Python's.
    command = [sys.executable, "-P", "-m", "jupyterlab"]
    command.append(f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # As in a container.
        command.append("--allow-root")
    command += [f"--ServerApp.root_dir={folder}", *_terminal_options(options), *options]
    # The default kernel is plain `python`, and a terminal needs `adversarial`. Both must be ours.
    ours = [str(Path(sys.executable).parent), sysconfig.get_path("scripts")]
    os.environ["PATH"] = os.pathsep.join([*ours, os.environ.get("PATH", "")])
    sys.stdout.flush()
    os.chdir(folder)  # JupyterLab starts its terminals from where it runs, and not from its root.
    if os.name != "nt":
        os.execv(sys.executable, command)  # So that Ctrl-C and `kill` reach JupyterLab itself.
    lab = subprocess.Popen(command)
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:
            continue  # JupyterLab got it too, and decides what to do.


def _with_a_whole_path(option: str) -> str:
    """Let an option such as `--config=mine.py` name the same file from any folder."""
    name, equals, value = option.rpartition("=")
    path = Path(value)
    with suppress(OSError):  # The value may be too long to be a name.
        if path.is_file() or (value.startswith(".") and path.is_dir()):
            return f"{name}{equals}{path.absolute()}"
    return option


def _terminal_options(given: list[str]) -> list[str]:
    """Give the options that make JupyterLab's terminals keep our PATH.

    If its own output is not a terminal, JupyterLab starts login shells, and those reset the PATH.
    """
    if os.name == "nt" or sys.stdout.isatty():
        return []
    if any(option.startswith(TERMINAL_SETTINGS) for option in given):
        return []
    shell = os.environ.get("SHELL") or "sh"
    return [f"{TERMINAL_SETTINGS}=shell_command={shlex.quote(shell)}"]
