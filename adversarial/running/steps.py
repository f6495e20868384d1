"""Dividing a call into steps, so that each has a time limit and a failure can name its step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Listener = Callable[[Any], None]

_listener: Listener | None = None


def report_steps_to(listener: Listener | None) -> None:
    """A runner calls this where the service runs.

    `listener` is then called with a step's label when the step begins, and with None when it ends.
    """
    global _listener
    _listener = listener


@contextmanager
def step(label: Any) -> Iterator[None]:
    """Run the body under `Limits.seconds_a_step`. Outside a worker, there is no limit.

    `label` is anything but None that `pickle` can copy. It comes back as `Halted.step`.
    """
    listener = _listener
    if listener is None:
        yield
        return
    listener(label)
    try:
        yield
    finally:
        listener(None)
