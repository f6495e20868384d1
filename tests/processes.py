"""Looking at the processes that the tests start."""

import time
from contextlib import suppress

import psutil

from adversarial.running._processes.reaper import REAPER, family
from adversarial.running._processes.runner import USUAL_RUNNER


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def eventually(condition):
    """Wait until `condition()` is true. The deadline is far off, so a busy machine will do."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def workers(runner=USUAL_RUNNER):
    """List the descendants of this process that could hold other people's code.

    That leaves out the reaper, and the templates and spares that `runner` keeps between checks.
    """
    # This comes first, as a spare that is starting may gain a child at any moment.
    everyone = set(psutil.Process().children(recursive=True))
    standing = set()
    if REAPER._process is not None:
        standing.update(family(REAPER._process.pid))
    for launcher, _ in runner._prepared.values():
        if hasattr(launcher, "_template"):
            standing.add(psutil.Process(launcher._template._python.pid))
        elif launcher._spare is not None:
            standing.update(family(launcher._spare.python.pid))
    return everyone - standing
