"""What a host and a worker's process send to each other. Each message is pickled."""

from collections.abc import Callable
from typing import Any, NamedTuple

from adversarial.running.limits import Place

# From the host to a worker:


class Prepare(NamedTuple):
    """Do the work of `Setup.prepare` ahead of time. It has no reply."""

    function: Callable[[], object] | None


class Begin(NamedTuple):
    """Take on these surroundings, and make the service's object.

    The reply's result is the id of the process.
    """

    folder: str
    path: list[str]
    environment: dict[str, str]
    board: str  # The path of the `Board` for its steps.


class Call(NamedTuple):
    """Call a method of the service."""

    method: Callable[..., Any]
    arguments: tuple[Any, ...]


class AskStack:
    """Say which lines are running. This is answered during a call."""


# From a worker:


class Reply(NamedTuple):
    """The result of a request."""

    result: Any
    busy: bool  # Whether a thread or a process was left running.
    most_megabytes: float  # The most memory that this process has ever held. It may be too high.


class Stack(NamedTuple):
    """The answer to `AskStack`."""

    places: list[Place]


# From the host to a template, which answers each with a number:


class Fork(NamedTuple):
    """Prepare, and then fork a worker. The answer is the id of the new process.

    Three open files come with this message. They become the worker's standard input, output and
    error.
    """

    prepare: Prepare


class Collect(NamedTuple):
    """Wait for a worker that has been killed. The answer is its exit status."""

    pid: int
