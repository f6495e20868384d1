"""A worker that is a process, as its host sees it."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar

import psutil

from adversarial.plumbing.pool import Cancelled
from adversarial.running._processes.board import Board
from adversarial.running._processes.launching import Process
from adversarial.running._processes.messages import AskStack, Begin, Call, Reply, Stack
from adversarial.running._processes.meter import Meter
from adversarial.running._processes.reaper import REAPER, family, kill_family
from adversarial.running._processes.watchdog import SECONDS_BETWEEN_LOOKS, Watchdog
from adversarial.running.limits import Cause, Halted, Limits

Result = TypeVar("Result")

STARTING_LIMITS = Limits(seconds=60, megabytes=2_048)
SECONDS_TO_GIVE_STACK = 0.25  # Code that is stuck in C never gives it.
SECONDS_FOR_LAST_MESSAGES = 0.5
BYTES_THAT_FIT_IN_ANY_PIPE = 512


class Ended:
    """Stands in the inbox for the end of the process."""


class ProcessWorker:
    """Implements `interface.Worker`.

    Each pipe has a thread, because a pipe can block for as long as the process is stuck. The
    caller's own thread stays free to run the watchdog, and to notice Ctrl-C.
    """

    def __init__(self, process: Process, begin: Begin, board: Board, stop: Event | None) -> None:
        self._process = process
        self._begin: Begin | None = begin  # It is None once it has been sent.
        self._board = board
        self._stop = stop
        self._meter = Meter(process.pid, process.output)
        self._frozen: list[psutil.Process] = []
        self._closed = False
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
                self._board.remove_file()  # So that it is not left behind if the host is killed.
            result: Result = self._request(Call(method, arguments), limits)
        except BaseException:
            self.close()
            raise
        return result

    def recycle(self, limits: Limits) -> bool:
        """Tell whether the process is fit for another job, and forget what it has printed."""
        if self._closed or self._frozen or self._meter.holds_over(limits.megabytes / 2):
            return False
        if self._meter.megabytes_printed():
            self._process.output.seek(0)
            self._process.output.truncate()
        return True

    def close(self) -> None:
        """Kill the process, with all that it started."""
        if not self._closed:
            self._kill()
        self._board.close()

    def _kill(self) -> int | None:
        """Kill the process, and give its exit status if that is known."""
        kill_family(self._process.pid)
        self._closed = True
        REAPER.forget(self._process.pid)
        self._outbox.put(None)
        self._process.output.close()
        return self._process.collect()

    def _request(self, request: Begin | Call, limits: Limits) -> Any:
        """Send one request, and wait for its result. Raise `Halted` if none can come."""
        self._thaw()
        self._board.clear()
        self._send(request)
        reply = self._wait_for(Reply, limits)
        if isinstance(reply, Cause):
            raise self._halt(reply, limits)
        if reply.busy and limits.freeze_between_calls:
            self._freeze()
        return reply.result

    def _send(self, request: Begin | Call) -> None:
        """Send a request. The last one has been read, so a short one cannot block the pipe."""
        message = pickle.dumps(request)
        if len(message) > BYTES_THAT_FIT_IN_ANY_PIPE:
            self._outbox.put(message)
            return
        # If the process has died, the wait for its reply says so.
        with suppress(OSError, ValueError):
            self._process.requests.write(message)
            self._process.requests.flush()

    def _halt(self, cause: Cause, limits: Limits) -> Halted:
        """Kill the process, and gather what can be known about its last moment."""
        if cause is not Cause.STEP_TIME:
            status = self._kill()
            return Halted(cause, self._board.label(), status=status)

        # The step may end while we ask. So its label is read first, while it is not changing.
        label = self._board.label()
        self._outbox.put(pickle.dumps(AskStack()))
        stack = self._wait_for(Stack, Limits(SECONDS_TO_GIVE_STACK, limits.megabytes))
        self._kill()
        if isinstance(stack, Cause):
            return Halted(cause, label)
        return Halted(cause, label, stack.places)

    def _wait_for(self, kind: type[Result], limits: Limits) -> Result | Cause:
        """Wait for a message of one kind. If it cannot come within `limits`, give the cause."""
        watchdog = Watchdog(self._meter, limits)
        while True:
            message = self._receive()
            if self._stop is not None and self._stop.is_set():
                raise Cancelled
            if isinstance(message, Ended):
                return Cause.EXIT
            if message is None:
                cause = watchdog.look(self._board.progress())
                self._board.tell(watchdog.seen)
            elif isinstance(message, Reply):
                cause = watchdog.look_at_sizes(inf if message.busy else message.most_megabytes)
            else:
                cause = None
            if cause is not None:
                return cause
            if isinstance(message, kind):
                return message

    def _receive(self) -> Reply | Stack | Ended | None:
        """Give the next message, or None if the time for a look comes first."""
        with suppress(Empty):
            return self._inbox.get(timeout=SECONDS_BETWEEN_LOOKS)
        if not self._meter.has_ended():
            return None
        # The process has ended, but a child of its own may be holding the pipe open.
        with suppress(Empty):
            return self._inbox.get(timeout=SECONDS_FOR_LAST_MESSAGES)
        return Ended()

    def _freeze(self) -> None:
        """Stop the process and its children from running, until `_thaw` is called."""
        self._frozen = family(self._process.pid)
        for member in self._frozen:
            with suppress(psutil.Error):
                member.suspend()

    def _thaw(self) -> None:
        while self._frozen:
            with suppress(psutil.Error):
                self._frozen.pop().resume()

    def _read(self) -> None:
        """Move the process's messages to the inbox, until its pipe closes."""
        # A process that dies in the middle of a message can cause any kind of error.
        with suppress(Exception), self._process.replies as pipe:
            while True:
                self._inbox.put(pickle.load(pipe))
        self._inbox.put(Ended())

    def _write(self) -> None:
        """Move messages from the outbox to the process, until the outbox gives None."""
        with suppress(OSError), self._process.requests as pipe:
            while True:
                message = self._outbox.get()
                if message is None:
                    return
                pipe.write(message)
                pipe.flush()
