"""Ending workers, even if the process that started them is killed without warning.

A worker that is stuck in C code cannot notice that it is an orphan. So while there are workers,
this file also runs as a small process, which ends them all when its standard input closes.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Lock
from typing import Any

# Apart from the terminal's group, so that Ctrl-C reaches only the process that will tidy up.
APART: dict[str, Any]
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    APART = {"start_new_session": True}


def family(pid: int) -> list[Any]:
    """A worker and its children. On Windows, a virtual environment's Python is a launcher."""
    import psutil

    try:
        return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    except psutil.Error:
        return []


def end(pid: int) -> None:
    """Kill a worker and whatever it started."""
    import psutil

    for member in family(pid):
        with suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":  # Its group still holds the children that have lost their parent.
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


class _Reaper:
    def __init__(self) -> None:
        self.lock, self.pids = Lock(), set[int]()
        self.process: subprocess.Popen[bytes] | None = None

    def watch(self, pid: int) -> None:
        with self.lock:
            self.process = self.process or subprocess.Popen(
                [sys.executable, "-P", __file__],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **APART,
            )
            self.pids.add(pid)
            self._tell()

    def forget(self, pid: int) -> None:
        with self.lock:
            self.pids.discard(pid)
            self._tell()
            if self.process and not self.pids:
                self.process.communicate()
                self.process = None

    def _tell(self) -> None:
        if self.process and self.process.stdin:
            with suppress(OSError):
                self.process.stdin.write(f"{' '.join(map(str, self.pids))}\n".encode())

    def start_afresh(self) -> None:
        """A forked copy of this process must not hold the pipe open."""
        if self.process and self.process.stdin:
            self.process.stdin.close()
        self.lock, self.pids, self.process = Lock(), set(), None


reaper = _Reaper()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=reaper.start_afresh)

if __name__ == "__main__":
    alive: list[str] = []
    for line in sys.stdin:
        alive = line.split()
    for orphan in alive:
        end(int(orphan))
