"""Ending processes, even if the host that started them is killed without warning.

A worker that is stuck in C code cannot notice that its host has gone. So this file also runs as
a small process, the reaper. The host writes it a line for each process: the id when the process
starts, and minus the id when it has ended. When that pipe closes, the reaper ends the rest.

The reaper starts quickly because this file imports nothing from the package.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Lock
from typing import Any

# Options for `Popen`. The new process is outside the terminal's group, so Ctrl-C reaches only the
# host, which tidies up. It is also outside the learner's folders: on Windows, a folder cannot be
# deleted while a process works in it.
APART: dict[str, Any] = {"cwd": sys.base_prefix}
if sys.platform == "win32":
    APART["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    APART["start_new_session"] = True


def family(pid: int) -> list[Any]:
    """List a process and its descendants, as `psutil.Process` objects."""
    import psutil

    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def kill_family(pid: int) -> None:
    """Kill a process and whatever it started."""
    import psutil

    with suppress(psutil.Error):  # So that it cannot start a child after we have listed them.
        psutil.Process(pid).suspend()
    for member in family(pid):
        with suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":  # Its group still holds the children that have lost their parent.
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


class Reaper:
    """The host's side of the reaper. The reaper's process starts when it is first needed."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._pids: set[int] = set()
        self._process: subprocess.Popen[bytes] | None = None

    def watch(self, pid: int) -> None:
        """Have the process `pid` killed if the host dies."""
        with self._lock:
            self._pids.add(pid)
            if self._process is not None and self._process.poll() is None:
                self._tell(pid)
                return
            self._close_pipe()
            self._process = subprocess.Popen(
                [sys.executable, "-P", __file__],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **APART,
            )
            for watched in self._pids:
                self._tell(watched)

    def forget(self, pid: int) -> None:
        """Stop watching a process that was killed. The system may give its id to another."""
        with self._lock:
            self._pids.discard(pid)
            self._tell(-pid)

    def close(self) -> None:
        """End the reaper, and every process that it still watches."""
        with self._lock:
            self._close_pipe()
            if self._process is not None:
                self._process.wait()
            self._process = None
            self._pids.clear()

    def disown(self) -> None:
        """Start again in a forked copy of the host, which must not hold the pipe open."""
        self._close_pipe()
        self._lock = Lock()
        self._pids = set()
        self._process = None

    def _tell(self, number: int) -> None:
        if self._process is not None and self._process.stdin is not None:
            with suppress(OSError):
                self._process.stdin.write(f"{number}\n".encode())

    def _close_pipe(self) -> None:
        if self._process is not None and self._process.stdin is not None:
            self._process.stdin.close()


REAPER = Reaper()


def _reap() -> None:
    """Follow the host's lines until its pipe closes, and then kill what is left."""
    alive = set()
    for line in sys.stdin:
        number = int(line)
        if number > 0:
            alive.add(number)
        else:
            alive.discard(-number)
    for orphan in alive:
        kill_family(orphan)


if __name__ == "__main__":
    _reap()
