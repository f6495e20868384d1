"""A process that can be talked to, measured, and killed alone."""

import os
import pickle
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue
from tempfile import TemporaryFile
from threading import Thread
from typing import Any

import psutil

from adversarial.running._reaper import APART, end, family, reaper


class Gone(Exception):
    """The worker's process has ended."""


class Worker:
    """Runs `python -m module`, which talks through an `inside.Line`.

    What it prints is discarded, or with `log` is kept in a file that has no name.
    """

    def __init__(
        self, module: str, log: bool = False, env: Mapping[str, str] = {}, folder: str | None = None
    ) -> None:
        self._log = TemporaryFile(buffering=0) if log else None  # noqa: SIM115
        path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path)  # noqa: PTH100
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log or subprocess.DEVNULL,
            env={**os.environ, **env, "PYTHONPATH": path},
            cwd=folder,
            **APART,
        )
        reaper.watch(self._process.pid)
        self._family = [psutil.Process(self._process.pid)]
        self._paused: list[psutil.Process] = []
        # A thread for each pipe, since either can block for as long as the worker is stuck.
        self._inbox, self._outbox = SimpleQueue[Any](), SimpleQueue[bytes]()
        Thread(target=self._read, daemon=True).start()
        Thread(target=self._write, daemon=True).start()

    def _read(self) -> None:
        assert self._process.stdout
        with suppress(Exception), self._process.stdout as pipe:  # However its death shows.
            while True:
                self._inbox.put(pickle.load(pipe))
        self._inbox.put(Gone)

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while message := self._outbox.get():
                pipe.write(message)
                pipe.flush()

    def send(self, message: Any) -> None:
        while self._paused:
            with suppress(psutil.Error):
                self._paused.pop().resume()
        self._outbox.put(pickle.dumps(message))

    def receive(self, seconds: float) -> Any:
        """The next message, or None if there is none within `seconds`."""
        try:
            message = self._inbox.get(timeout=seconds)
        except Empty:
            if self._process.poll() is None:
                return None
            try:  # It has ended, but a child of its own may hold the pipe open.
                message = self._inbox.get(timeout=0.5)
            except Empty:
                message = Gone
        if message is Gone:
            raise Gone
        return message

    def pause(self) -> None:
        """Freeze it until the next message is sent."""
        self._paused = family(self._process.pid)
        for member in self._paused:
            with suppress(psutil.Error):
                member.suspend()

    def paused(self) -> bool:
        return bool(self._paused)

    def memory(self, look_for_children: bool = True) -> int:
        """Bytes in use by the worker and its children. Looking for new ones takes a moment."""
        if look_for_children:
            self._family = family(self._process.pid)
        total = 0
        for member in self._family:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def printed(self) -> int:
        """Bytes printed since the log was last cleared."""
        return os.fstat(self._log.fileno()).st_size if self._log else 0

    def clear_log(self) -> None:
        if self._log:
            self._log.seek(0)
            self._log.truncate()

    def close(self) -> int:
        """End it, with all that it started, and return its exit status."""
        end(self._process.pid)
        self._outbox.put(b"")
        reaper.forget(self._process.pid)
        if self._log:
            self._log.close()
        return self._process.wait()
