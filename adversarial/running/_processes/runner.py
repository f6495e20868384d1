"""The runner that gives each worker a process."""

import atexit
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from adversarial.running._processes.board import Board
from adversarial.running._processes.launching import Launcher, environment_for, search_path
from adversarial.running._processes.messages import Begin, Prepare
from adversarial.running._processes.reaper import REAPER
from adversarial.running._processes.worker import ProcessWorker
from adversarial.running.interface import Service, Setup, Worker

if sys.platform == "linux":
    from adversarial.running._processes.forking import ForkingLauncher as UsualLauncher
else:
    from adversarial.running._processes.spawning import SpawningLauncher as UsualLauncher

# Python and its libraries read the environment variables that begin like this only as they load.
READ_AT_START = ("PYTHON", "LD_", "DYLD_", "LANG", "LC_", "TZ", "TMP", "TEMP", "HOME", "NPY_")
PACKAGE_FOLDER = str(Path(__file__).parents[2])


class Conditions(NamedTuple):
    """What a process cannot adopt once it has loaded. If these change, it must be replaced."""

    variables: dict[str, str]
    last_edit: float  # An author may edit a chapter's checks while a notebook is open.


class Prepared(NamedTuple):
    """A launcher, and the conditions under which its processes loaded."""

    launcher: Launcher
    conditions: Conditions


def _conditions_now() -> Conditions:
    variables = {name: os.environ[name] for name in os.environ if name.startswith(READ_AT_START)}
    return Conditions(variables, _last_edit(PACKAGE_FOLDER))


def _last_edit(folder: str) -> float:
    """Give the latest time at which a Python file was changed, in `folder` or below it."""
    latest = 0.0
    with suppress(OSError), os.scandir(folder) as entries:  # An editor may be replacing a file.
        for entry in entries:
            if entry.name.endswith(".py"):
                latest = max(latest, entry.stat().st_mtime)
            elif entry.is_dir() and entry.name != "__pycache__":
                latest = max(latest, _last_edit(entry.path))
    return latest


class ProcessRunner:
    """Implements `interface.Runner`. It keeps one launcher for each service that it has run."""

    def __init__(self, make_launcher: Callable[[type[Service]], Launcher] = UsualLauncher) -> None:
        self._make_launcher = make_launcher
        self._lock = Lock()
        self._prepared: dict[type[Service], Prepared] = {}

    def start(self, service: type[Service], setup: Setup) -> Worker:
        """Make a worker in a process that has run nobody's code."""
        folder = str(Path(setup.folder or ".").absolute())
        process = self._launcher(service).launch(Prepare(setup.prepare))
        board = Board.create()
        begin = Begin(folder, search_path(), environment_for(service), board.path)
        return ProcessWorker(process, begin, board, setup.stop)

    def close(self) -> None:
        """End the processes that are kept ready. The next worker will be slow to start."""
        with self._lock:
            for prepared in self._prepared.values():
                prepared.launcher.close()
            self._prepared.clear()

    def disown(self) -> None:
        """Start again in a forked copy of the host, which needs launchers of its own."""
        for prepared in self._prepared.values():
            prepared.launcher.disown()
        self._lock = Lock()
        self._prepared = {}

    def _launcher(self, service: type[Service]) -> Launcher:
        """Give the service's launcher. Replace it if what it prepared is out of date."""
        conditions = _conditions_now()
        with self._lock:
            prepared = self._prepared.get(service)
            if prepared is not None:
                if prepared.conditions == conditions:
                    return prepared.launcher
                prepared.launcher.close()
            launcher = self._make_launcher(service)
            self._prepared[service] = Prepared(launcher, conditions)
            return launcher


USUAL_RUNNER = ProcessRunner()

atexit.register(REAPER.close)
atexit.register(USUAL_RUNNER.close)  # The last to be registered runs first.
if sys.platform != "win32":
    os.register_at_fork(after_in_child=REAPER.disown)
    os.register_at_fork(after_in_child=USUAL_RUNNER.disown)
