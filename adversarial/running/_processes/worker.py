"""A worker that is a process, as its host sees it."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar

import psutil

from adversarial.plumbing.pool import Cancelled
from adversarial.running._processes.launching import Process
from adversarial.running._processes.messages import AskStack, Begin, Call, Reply, Stack, Step
from adversarial.running._processes.reaper import REAPER, family, kill_family
from adversarial.running._processes.watchdog import SECONDS_BETWEEN_LOOKS, Meter, Progress, Watchdog
from adversarial.running.limits import Cause, Halted, Limits, Place

Result = TypeVar("Result")

STARTING_LIMITS = Limits(seconds=60, megabytes=2_048)
SECONDS_TO_GIVE_STACK = 0.25  # Code that is stuck in C never gives it.
SECONDS_FOR_LAST_MESSAGES = 0.5


class Ended:
    """Stands in the inbox for the end of the process."""


class ProcessWorker:
    """Implements `interface.Worker`.

    Each pipe has a thread, because a pipe can block for as long as the process is stuck. The
    caller's own thread stays free to run the watchdog, and to notice Ctrl-C.
    """

    def __init__(self, process: Process, begin: Begin, stop: Event | None) -> None:
        self._process = process
        self._begin: Begin | None = begin  # It is None once it has been sent.
        self._stop = stop
        self._meter = Meter(process.pid, process.output)
        self._progress = Progress()
        self._frozen: list[psutil.Process] = []
        self._closed = False
        self._status: int | None = None
        self._inbox: SimpleQueue[Reply | Stack | Ended] = SimpleQueue()
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        Thread(target=self._read, daemon=True).start()
        Thread(target=self._write, daemon=True).start()

    def call(self, limits: Limits, method: Callable[..., Result], *arguments: Any) -> Result:
        """Call a method of the service. Whatever interrupts the call also closes the worker."""
        if self._closed:
            raise ValueError("This worker has been closed.")
        try:
            if self._begin is not None:
                self._meter.follow(self._request(self._begin, STARTING_LIMITS))
                self._begin = None
            result: Result = self._request(Call(method, arguments), limits)
        except Halted as halted:
            self.close()
            if halted.cause is Cause.EXIT:
                halted.status = self._status
            raise
        except BaseException:
            self.close()
            raise
        return result

    def recycle(self, limits: Limits) -> bool:
        """Tell whether the process is fit for another job, and forget what it has printed."""
        if self._closed or self._frozen or self._meter.megabytes() > limits.megabytes / 2:
            return False
        if self._meter.megabytes_printed():
            self._process.output.seek(0)
            self._process.output.truncate()
        return True

    def close(self) -> None:
        """Kill the process, with all that it started."""
        if self._closed:
            return
        kill_family(self._process.pid)
        self._closed = True
        REAPER.forget(self._process.pid)
        self._outbox.put(None)
        self._process.output.close()
        self._status = self._process.collect()

    def _request(self, request: Begin | Call, limits: Limits) -> Any:
        """Send one request, and wait for its result."""
        self._thaw()
        self._progress = Progress()
        self._outbox.put(pickle.dumps(request))
        try:
            reply = self._wait_for(Reply, limits)
        except Halted as halted:
            if halted.cause is Cause.STEP_TIME:
                halted.stack = self._stack(limits)
            raise
        if reply.busy and limits.freeze_between_calls:
            self._freeze()
        return reply.result

    def _stack(self, limits: Limits) -> list[Place]:
        """Ask the process which lines it is running."""
        self._outbox.put(pickle.dumps(AskStack()))
        self._progress = Progress()
        try:
            return self._wait_for(Stack, replace(limits, seconds=SECONDS_TO_GIVE_STACK)).places
        except Halted:
            return []

    def _wait_for(self, kind: type[Result], limits: Limits) -> Result:
        """Wait for a message of one kind, while a watchdog applies `limits`."""
        watchdog = Watchdog(self._meter, limits)
        while True:
            message = self._receive()
            if self._stop is not None and self._stop.is_set():
                raise Cancelled
            progress = self._progress
            if isinstance(message, Ended):
                raise Halted(Cause.EXIT, progress.label)
            cause = watchdog.look(progress) if message is None else watchdog.look_at_sizes()
            if cause is not None:
                raise Halted(cause, progress.label)
            if isinstance(message, kind):
                return message

    def _receive(self) -> Reply | Stack | Ended | None:
        """Give the next message, or None if the time for a look comes first."""
        with suppress(Empty):
            return self._inbox.get(timeout=SECONDS_BETWEEN_LOOKS)
        if self._meter.status() != psutil.STATUS_ZOMBIE:
            return None
        # The process has ended, but a child of its own may be holding the pipe open.
        with suppress(Empty):
            return self._inbox.get(timeout=SECONDS_FOR_LAST_MESSAGES)
        return Ended()

    def _freeze(self) -> None:
        self._frozen = family(self._process.pid)
        for member in self._frozen:
            with suppress(psutil.Error):
                member.suspend()

    def _thaw(self) -> None:
        while self._frozen:
            with suppress(psutil.Error):
                self._frozen.pop().resume()

    def _read(self) -> None:
        # A process that dies in the middle of a message can cause any kind of error.
        with suppress(Exception), self._process.replies as pipe:
            while True:
                message = pickle.load(pipe)
                if not isinstance(message, Step):
                    self._inbox.put(message)
                elif message.label is None:
                    self._progress = self._progress._replace(in_step=False)
                else:
                    steps_begun = self._progress.steps_begun + 1
                    self._progress = Progress(steps_begun, message.label, in_step=True)
        self._inbox.put(Ended())

    def _write(self) -> None:
        with suppress(OSError), self._process.requests as pipe:
            while True:
                message = self._outbox.get()
                if message is None:
                    return
                pipe.write(message)
                pipe.flush()
