"""A worker's end of its pipes."""

import os
import pickle
import sys
from threading import Lock
from typing import Any


class Line:
    """Takes over standard input and output, so that `input` and `print` cannot reach them.

    What is printed joins standard error.
    """

    def __init__(self) -> None:
        self._in, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._lock = Lock()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr = os.fdopen(2, "w", encoding="utf-8", errors="replace")

    def receive(self) -> Any:
        try:
            return pickle.load(self._in)
        except (EOFError, pickle.UnpicklingError):  # Whoever started us has gone.
            os._exit(0)

    def send(self, message: Any) -> None:
        with self._lock:
            self._out.write(pickle.dumps(message))
            self._out.flush()
