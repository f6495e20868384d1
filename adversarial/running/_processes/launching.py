"""What the two kinds of launcher share. A launcher provides new processes for one service."""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from types import ModuleType
from typing import IO, Any, Protocol

from adversarial.running._processes.messages import Prepare
from adversarial.running._processes.reaper import APART, REAPER
from adversarial.running.interface import Service

# A worker has one core. This also keeps NumPy from starting threads in a template.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass
class Process:
    """A new process that runs `inside.serve`, and waits for its first request."""

    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    output: IO[bytes]  # The file that receives what it prints.
    # Call this once, after killing the process. It gives the exit status, if that is known.
    collect: Callable[[], int | None]


class Launcher(Protocol):
    """Provides processes for one service. Several threads may use it at once."""

    def launch(self, prepare: Prepare) -> Process:
        """Give a process that has run nobody's code."""

    def close(self) -> None:
        """End what was kept ready. Processes that were given out are not affected."""

    def disown(self) -> None:
        """In a forked copy of the host, let go of what belongs to the original."""


def search_path() -> list[str]:
    """Give the host's `sys.path` in a form that means the same in any folder."""
    return [str(Path(entry).absolute()) for entry in sys.path]


def environment_for(service: type[Service]) -> dict[str, str]:
    """Give the environment variables that a worker of `service` should have now."""
    python_path = os.pathsep.join(search_path())
    return {**os.environ, **ONE_THREAD, **service.environment, "PYTHONPATH": python_path}


def output_file(service: type[Service]) -> IO[bytes]:
    """Open the file for what a worker prints: one with no name, or one that keeps nothing."""
    if service.output_is_measured:
        return TemporaryFile(buffering=0)
    return Path(os.devnull).open("wb", buffering=0)


def start_python(
    program: ModuleType, service: type[Service], **streams: Any
) -> subprocess.Popen[bytes]:
    """Run the module `program` in a new Python, which the reaper watches."""
    service_name = f"{service.__module__}:{service.__qualname__}"
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", program.__name__, service_name],
        env=environment_for(service),
        **streams,
        **APART,
    )
    REAPER.watch(process.pid)
    return process
