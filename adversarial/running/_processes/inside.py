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
from queue import SimpleQueue
from typing import Any, NoReturn

from adversarial.running._processes.board import Board
from adversarial.running._processes.messages import AskStack, Begin, Prepare, Reply, Stack
from adversarial.running.interface import Service
from adversarial.running.limits import Place, places_in
from adversarial.running.steps import report_steps_to

STDIN = 0
STDOUT = 1
STDERR = 2
OWN_THREADS = 2  # The main thread, and the one that listens to the host.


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
        threading.Thread(target=self._listen, daemon=True).start()

    def receive(self) -> Any:
        """Wait for the host's next request."""
        return self._requests.get()

    def send(self, message: Any) -> None:
        """Send a message to the host at once."""
        pickled = pickle.dumps(message)
        with self._sending:
            self._to_host.write(pickled)
            self._to_host.flush()

    def _listen(self) -> None:
        """Read the host's messages. This has its own thread, so it works during an endless loop."""
        try:
            while True:
                message = pickle.load(self._from_host)
                if isinstance(message, AskStack):
                    self.send(Stack(_main_threads_stack()))
                else:
                    self._requests.put(message)
        finally:
            os._exit(1)  # The host has gone, or its message could not be read.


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
    report_steps_to(Board(request.board).note)
    served = service()
    line.send(Reply(os.getpid(), busy=False))
    while True:
        method, arguments = line.receive()
        result = method(served, *arguments)
        with suppress(Exception):  # The other person's code may have closed or replaced it.
            sys.stdout.flush()
        line.send(Reply(result, _left_something_running()))


def _take_on(begin: Begin) -> None:
    """Adopt the host's surroundings, which may have changed since this process was prepared."""
    os.chdir(begin.folder)
    for name in os.environ.keys() - begin.environment.keys():
        del os.environ[name]
    os.environ.update(begin.environment)
    sys.path[:] = begin.path
    importlib.invalidate_caches()  # Python remembers which files each folder had.
    del sys.argv[1:]


def _left_something_running() -> bool:
    """Tell whether the service has a thread of its own, or on Linux a child process."""
    if threading.active_count() > OWN_THREADS:
        return True
    if sys.platform == "linux":  # Elsewhere, asking about child processes is slow.
        with suppress(ChildProcessError):  # It is raised if there is no child.
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            return True
    return False


if __name__ == "__main__":
    serve(pkgutil.resolve_name(sys.argv[1]))
