"""The agents' processes, as the referee sees them. Whatever goes wrong in one is a `Forfeit`."""

import signal
from contextlib import suppress
from threading import Event
from time import monotonic
from typing import Any

from adversarial.arena._schedule import BLOCK
from adversarial.running.worker import Gone, Worker

MOST_PROCESSES = BLOCK + 2  # With one fewer, each new opponent would push out one of the block.
MOST_OUTPUT = 2**20
SECONDS_BETWEEN_LOOKS = 0.02
LOOKS_BETWEEN_SEARCHES = 5
# The order of a set of strings must repeat, and an agent has one core.
ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Forfeit(Exception):
    """Its arguments are a reason, and the cause in words."""


class Stopped(Exception):
    """The tournament has been interrupted."""


class Bench:
    """A process for each of the last few agents to play. Only one of them thinks at a time."""

    def __init__(self, megabytes: int, stop: Event) -> None:
        self.megabytes, self.stop = megabytes, stop
        self.workers: dict[str, Worker] = {}

    def ready(self, name: str) -> None:
        """Have a process for `name`, with an empty log."""
        worker = self.workers.pop(name, None)
        if len(self.workers) == MOST_PROCESSES:
            self.dismiss(next(iter(self.workers)))
        self.workers[name] = worker or Worker("adversarial.arena._player", True, ENVIRONMENT)
        self.workers[name].clear_log()

    def ask(self, name: str, request: tuple[Any, ...], seconds: float, too_long: str) -> Any:
        """The reply of `name`'s process, which is ended if it gives none within `seconds`."""
        worker, deadline, looks = self.workers[name], monotonic() + seconds, 0
        worker.send(request)
        try:
            while (reply := worker.receive(SECONDS_BETWEEN_LOOKS)) is None:
                looks += 1
                self._inspect(worker, looks % LOOKS_BETWEEN_SEARCHES == 0)
                if monotonic() > deadline:
                    raise Forfeit("timeout", too_long)
            self._inspect(worker, False)
        except Gone:
            raise Forfeit("exit", f"Its process ended, {_how(self.dismiss(name))}.") from None
        except Forfeit:
            self.dismiss(name)
            raise
        if "fault" in reply:
            if reply["busy"] or reply["fault"][0] == "memory":
                self.dismiss(name)
            raise Forfeit(*reply["fault"])
        if reply["busy"]:  # What it has left running must not use the others' time.
            worker.pause()
        return reply

    def _inspect(self, worker: Worker, thoroughly: bool) -> None:
        if self.stop.is_set():
            raise Stopped
        if worker.printed() > MOST_OUTPUT:
            raise Forfeit("flood", "It printed over 1 MB of output in one game.")
        if worker.memory(thoroughly) > self.megabytes * 2**20:
            raise Forfeit("memory", f"It used over {self.megabytes:,} MB of memory.")

    def rest(self, name: str) -> None:
        """After a game: keep the process only if it has left nothing running, and is small."""
        worker = self.workers.get(name)
        if worker and (worker.paused() or worker.memory(False) > self.megabytes * 2**19):
            self.dismiss(name)

    def dismiss(self, name: str) -> int:
        return self.workers.pop(name).close()

    def close(self) -> None:
        for name in list(self.workers):
            self.dismiss(name)


def _how(status: int) -> str:
    with suppress(ValueError):
        return f"killed by {signal.Signals(-status).name}"
    return f"with exit status {status}"
