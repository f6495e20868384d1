"""Looking at the processes that the tests start."""

import time
from contextlib import suppress

import psutil


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def eventually(condition):
    """Wait until `condition()` is true. The deadline is far off, so a busy machine will do."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def workers():
    """List the descendants of this process that could hold other people's code.

    That leaves out the reaper, the templates and the spares, which stay between checks.
    """
    from adversarial.running._processes.reaper import REAPER
    from adversarial.running._processes.runner import USUAL_RUNNER

    standing = set()
    if REAPER._process is not None:
        standing.update(_with_descendants(REAPER._process.pid))
    for launcher, _ in USUAL_RUNNER._prepared.values():
        if hasattr(launcher, "_template"):
            standing.add(psutil.Process(launcher._template._python.pid))
        elif launcher._spare is not None:
            standing.update(_with_descendants(launcher._spare.python.pid))
    return set(psutil.Process().children(recursive=True)) - standing


def _with_descendants(pid):
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]
