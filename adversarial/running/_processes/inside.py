"""A worker's process: it makes one object of a service, and answers the host's calls.

Run as `python -m THIS_MODULE module:Class`. Requests come on standard input, and replies leave
on standard output.
"""

import gc
import importlib
import os
import pickle
import pkgutil
import sys
import threading
import traceback
from contextlib import suppress
from math import inf
from queue import SimpleQueue
from typing import Any, NoReturn

from adversarial.running._processes.board import Board
from adversarial.running._processes.messages import AskStack, Begin, Prepare, Reply, Stack
from adversarial.running.interface import Service
from adversarial.running.limits import BYTES_IN_A_MEGABYTE, Place, places_in
from adversarial.running.own_clock import has_children, learn_from
from adversarial.running.steps import report_steps_to

if sys.platform != "win32":
    import resource

STDIN = 0
STDOUT = 1
STDERR = 2


class Line:
    """The worker's end of its two pipes.

    It takes them away from standard input and output, so that `input` and `print` cannot reach
    them. Standard input is then empty, and what is printed joins standard error.
    """

    def __init__(self) -> None:
        self._from_host = os.fdopen(os.dup(STDIN), "rb")
        self._to_host = os.fdopen(os.dup(STDOUT), "wb")
        self._sending = threading.Lock()
        self._requests: SimpleQueue[Any] = SimpleQueue()

        os.dup2(os.open(os.devnull, os.O_RDONLY), STDIN)
        os.dup2(STDERR, STDOUT)
        sys.stdout = sys.stderr = os.fdopen(STDERR, "w", encoding="utf-8", errors="replace")
        self.own_threads = 1

    def keep_listening(self) -> None:
        """From now on, hear the host during a call too. This makes each request a little slower."""
        if self.own_threads == 1:
            self.own_threads += 1
            threading.Thread(target=self._listen, daemon=True).start()

    def receive(self) -> Any:
        """Wait for the host's next request."""
        if self.own_threads > 1:
            return self._requests.get()
        return self._read()

    def send(self, message: Any) -> None:
        """Send a message to the host at once."""
        pickled = pickle.dumps(message)
        with self._sending:
            self._to_host.write(pickled)
            self._to_host.flush()

    def _read(self) -> Any:
        try:
            return pickle.load(self._from_host)
        except BaseException:
            os._exit(1)  # The host has gone, or its message could not be read.

    def _listen(self) -> None:
        """Read the host's messages. This has its own thread, so it works during an endless loop."""
        while True:
            message = self._read()
            if isinstance(message, AskStack):
                self.send(Stack(_main_threads_stack()))
            else:
                self._requests.put(message)


def _main_threads_stack() -> list[Place]:
    """List the calls that the main thread is in, with the innermost last."""
    frames = sys._current_frames()
    innermost = frames[threading.main_thread().ident or 0]
    return places_in(traceback.walk_stack(innermost))[::-1]


def prepare(request: Prepare) -> None:
    """Do some work ahead of time."""
    if request.function is not None:
        # This only saves time. If it fails, the call that needs the same work reports why.
        with suppress(Exception):
            request.function()
    gc.freeze()  # The garbage collector need never look at what has been loaded so far.


def serve(service: type[Service]) -> NoReturn:
    """Answer the host's requests until the host ends this process."""
    line = Line()
    request = line.receive()
    if isinstance(request, Prepare):
        prepare(request)
        request = line.receive()
    _take_on(request)
    board = Board(request.board)

    def note_step(label: Any) -> None:
        line.keep_listening()  # If the step takes too long, the host asks where it is.
        board.note(label)

    report_steps_to(note_step)
    learn_from(board.seen)
    served = service()
    line.send(Reply(os.getpid(), False, _most_megabytes()))
    while True:
        method, arguments = line.receive()
        result = method(served, *arguments)
        with suppress(Exception):  # The other person's code may have closed or replaced it.
            sys.stdout.flush()
        is_busy = threading.active_count() > line.own_threads or has_children()
        line.send(Reply(result, is_busy, _most_megabytes()))


def _take_on(begin: Begin) -> None:
    """Adopt the host's surroundings, which may have changed since this process was prepared."""
    os.chdir(begin.folder)
    for name in os.environ.keys() - begin.environment.keys():
        del os.environ[name]
    os.environ.update(begin.environment)
    sys.path[:] = begin.path
    importlib.invalidate_caches()  # Python remembers which files each folder had.
    del sys.argv[1:]


def _most_megabytes() -> float:
    """Give this process's peak of memory. That is much quicker than measuring it from outside."""
    if sys.platform != "win32":
        bytes_in_a_unit = 1 if sys.platform == "darwin" else 1_024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak * bytes_in_a_unit / BYTES_IN_A_MEGABYTE
    return inf


if __name__ == "__main__":
    serve(pkgutil.resolve_name(sys.argv[1]))
