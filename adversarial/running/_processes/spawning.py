"""The launcher for Windows and macOS: each worker is a new Python, started before it is needed.

Windows cannot fork. macOS can, but its system libraries may crash in the forked process.
"""

import pickle
import subprocess
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import IO, NamedTuple

from adversarial.running._processes import inside
from adversarial.running._processes.launching import Process, output_file, start_python
from adversarial.running._processes.messages import Prepare
from adversarial.running._processes.reaper import REAPER, kill_family
from adversarial.running.interface import Service


class Spawned(NamedTuple):
    """A new Python, and the file that receives what it prints."""

    python: subprocess.Popen[bytes]
    output: IO[bytes]


class SpawningLauncher:
    """Keeps one spare process, which does its importing while the learner reads a report.

    The spare starts when a worker ends, so it never competes with that worker for a core. It
    prepares for the same work, since a learner usually tries the same check again.
    """

    def __init__(self, service: type[Service]) -> None:
        self._service = service
        self._lock = Lock()
        self._spare: Spawned | None = None
        self._closed = False

    def launch(self, prepare: Prepare) -> Process:
        """Give the spare if there is one, or else start a process."""
        spawned = self._take_spare()
        if spawned is None:
            spawned = self._spawn(Prepare(None))  # There is no time to prepare anything.
        python, output = spawned
        assert python.stdin and python.stdout
        collect = partial(self._collect, python, prepare)
        return Process(python.pid, python.stdin, python.stdout, output, collect)

    def close(self) -> None:
        """End the spare, and start no more."""
        with self._lock:
            self._closed = True
        spare = self._take_spare()
        if spare is not None:
            kill_family(spare.python.pid)
            _clear_away(spare)

    def disown(self) -> None:
        """Do nothing: the reaper ends the spare, whoever holds its pipes."""

    def _take_spare(self) -> Spawned | None:
        with self._lock:
            spare = self._spare
            self._spare = None
        if spare is not None and spare.python.poll() is not None:  # It died while it waited.
            _clear_away(spare)
            return None
        return spare

    def _spawn(self, prepare: Prepare) -> Spawned:
        output = output_file(self._service)
        python = start_python(
            inside, self._service, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=output
        )
        assert python.stdin
        with suppress(OSError):  # If it has died already, its first call will say so.
            python.stdin.write(pickle.dumps(prepare))
            python.stdin.flush()
        return Spawned(python, output)

    def _collect(self, python: subprocess.Popen[bytes], prepare: Prepare) -> int:
        """Give the exit status of a worker that was killed, and start the next spare."""
        status = python.wait()
        with self._lock:
            if self._spare is None and not self._closed:
                self._spare = self._spawn(prepare)
        return status


def _clear_away(spare: Spawned) -> None:
    """Close the files of a spare that has ended."""
    REAPER.forget(spare.python.pid)
    spare.python.wait()
    for file in (spare.python.stdin, spare.python.stdout, spare.output):
        assert file is not None
        with suppress(OSError):  # Closing a pipe fails if it holds something that was never read.
            file.close()
