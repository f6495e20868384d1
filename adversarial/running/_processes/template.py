"""A template process: it imports a service once, and then forks a copy for each worker.

Forking is safe here because the template has one thread. No worker can affect the next, because
the template itself never runs anyone's code.

Run as `python -m THIS_MODULE module:Class`. Its standard input is a socket to the host.
The requests are `Fork` and `Collect`, from `messages.py`.
"""

import os
import pickle
import pkgutil
import socket
import sys
from typing import NoReturn

from adversarial.running._processes.inside import STDERR, STDIN, STDOUT, prepare, serve
from adversarial.running._processes.messages import Fork
from adversarial.running.interface import Service

assert sys.platform == "linux"

LONGEST_MESSAGE = 2**16
STREAMS = (STDIN, STDOUT, STDERR)


def answer_requests(service: type[Service]) -> None:
    """Serve the host until it closes the socket."""
    host = socket.socket(fileno=os.dup(STDIN))
    already_prepared = set()
    while True:
        message, files, _, _ = socket.recv_fds(host, LONGEST_MESSAGE, len(STREAMS))
        if not message:
            return
        request = pickle.loads(message)
        if isinstance(request, Fork):
            if message not in already_prepared:
                prepare(request.prepare)
                already_prepared.add(message)
            answer = _fork(service, files, host)
        else:
            _, status = os.waitpid(request.pid, 0)
            answer = os.waitstatus_to_exitcode(status)
        host.send(pickle.dumps(answer))


def _fork(service: type[Service], files: list[int], host: socket.socket) -> int:
    """Start a worker that owns `files`, and give its id."""
    pid = os.fork()
    if pid == 0:  # This is the new process.
        host.close()
        _become_worker(service, files)
    for file in files:
        os.close(file)
    return pid


def _become_worker(service: type[Service], files: list[int]) -> NoReturn:
    """Make this forked copy like a process that has just started, and serve the host."""
    try:
        os.setsid()  # The worker and its children are a group, which can be killed as one.
        for file, stream in zip(files, STREAMS, strict=True):
            os.dup2(file, stream)
            os.close(file)
        # After a fork, `random` takes a new seed by itself. NumPy does not.
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed()
        serve(service)
    finally:
        os._exit(1)  # The copy must never return to the template's loop.


if __name__ == "__main__":
    answer_requests(pkgutil.resolve_name(sys.argv[1]))
