"""A piece of shared memory on which a worker notes its steps, and the host reads them.

A check has hundreds of steps. A message for each would wake the host each time, and would cost
more than a quick step does. The board can also be read after the worker has crashed.

The host uses it too, to tell the worker's `OwnClock` what it has seen.
"""

import mmap
import os
import pickle
import struct
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from typing import Any, NamedTuple

from adversarial.running.own_clock import Seen

# The board holds the fields of `Seen`, those of `Progress`, and the last step's label, pickled.
SEEN = struct.Struct("ddd")
PROGRESS = struct.Struct("q?")
LABEL_START = SEEN.size + PROGRESS.size
SIZE = 2**18


class Progress(NamedTuple):
    """How far a call has got through its steps."""

    steps_begun: int = 0
    in_step: bool = False


class Board:
    """One process's view of the board, which is a file that both processes map into memory."""

    def __init__(self, path: str) -> None:
        self.path = path
        with Path(path).open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), SIZE)

    @classmethod
    def create(cls) -> "Board":
        """Make an empty board in a temporary file."""
        descriptor, path = mkstemp(prefix="adversarial-")
        with os.fdopen(descriptor, "wb") as file:
            file.truncate(SIZE)
        return cls(path)

    def note(self, label: Any) -> None:
        """Note that a step with this label has begun. None means that the step has ended."""
        steps_begun = self.progress().steps_begun
        if label is None:
            self._write(Progress(steps_begun, in_step=False))
            return
        pickled = pickle.dumps(label)
        if LABEL_START + len(pickled) > SIZE:
            pickled = pickle.dumps(None)
        self._memory[LABEL_START : LABEL_START + len(pickled)] = pickled
        self._write(Progress(steps_begun + 1, in_step=True))

    def progress(self) -> Progress:
        """Read how far the call has got."""
        return Progress._make(PROGRESS.unpack_from(self._memory, SEEN.size))

    def label(self) -> Any:
        """Read the last step's label, or None. The worker must be dead, or in a long step."""
        if self.progress().steps_begun > 0:
            with suppress(Exception):  # The worker may have been killed while it was writing.
                return pickle.loads(self._memory[LABEL_START:])
        return None

    def tell(self, seen: Seen) -> None:
        """Note what the host has seen of the present call."""
        self._memory[: SEEN.size] = SEEN.pack(*seen)

    def seen(self) -> Seen:
        """Read what the host has seen of the present call."""
        return Seen._make(SEEN.unpack_from(self._memory))

    def clear(self) -> None:
        """Get ready for a new call."""
        self._memory[:LABEL_START] = bytes(LABEL_START)

    def remove_file(self) -> None:
        """Delete the file. The memory stays. Windows refuses this until nobody has it mapped."""
        with suppress(OSError):
            Path(self.path).unlink()

    def close(self) -> None:
        """Let go of the memory and the file."""
        self._memory.close()
        self.remove_file()

    def _write(self, progress: Progress) -> None:
        self._memory[SEEN.size : LABEL_START] = PROGRESS.pack(*progress)
