"""The agents' processes, as the referee sees them. Whatever goes wrong in one is a `Forfeit`."""

import signal
from contextlib import suppress
from threading import Event
from typing import Any

from adversarial.arena._player import Player
from adversarial.arena._schedule import BLOCK
from adversarial.running.interface import Setup, Worker
from adversarial.running.limits import Cause, Halted, Limits
from adversarial.running.runner import start_worker

MOST_PROCESSES = BLOCK + 2  # With one fewer, each new opponent would push out one of the block.


class Forfeit(Exception):
    """Its arguments are a reason, and the cause in words."""


class Bench:
    """A process for each of the last few agents to play. Only one of them thinks at a time."""

    def __init__(self, megabytes: int, stop: Event) -> None:
        self.megabytes, self.stop = megabytes, stop
        self.workers: dict[str, Worker] = {}

    def ready(self, name: str) -> None:
        """Have a process for `name`."""
        worker = self.workers.pop(name, None)
        if len(self.workers) == MOST_PROCESSES:
            self.dismiss(next(iter(self.workers)))
        self.workers[name] = worker or start_worker(Player, Setup(stop=self.stop))

    def _limits(self, seconds: float) -> Limits:
        return Limits(seconds, self.megabytes, megabytes_printed=1, freeze_between_calls=True)

    def ask(self, name: str, request: tuple[Any, ...], seconds: float, too_long: str) -> Any:
        """The reply of `name`'s process, which is ended if it gives none within `seconds`."""
        try:
            reply = self.workers[name].call(self._limits(seconds), Player.answer, *request)
        except Halted as halted:
            self.dismiss(name)
            if halted.cause is Cause.EXIT:
                raise Forfeit("exit", f"Its process ended, {_how(halted.status or 0)}.") from None
            if halted.cause is Cause.OUTPUT:
                raise Forfeit("flood", "It printed over 1 MB of output in one game.") from None
            if halted.cause is Cause.MEMORY:
                raise Forfeit("memory", f"It used over {self.megabytes:,} MB of memory.") from None
            raise Forfeit("timeout", too_long) from None
        if "fault" in reply:
            if reply["fault"][0] == "memory":
                self.dismiss(name)
            raise Forfeit(*reply["fault"])
        return reply

    def rest(self, name: str) -> None:
        """After a game: keep the process only if it has left nothing running, and is small."""
        if name in self.workers and not self.workers[name].recycle(self._limits(0)):
            self.dismiss(name)

    def dismiss(self, name: str) -> None:
        self.workers.pop(name).close()

    def close(self) -> None:
        for name in list(self.workers):
            self.dismiss(name)


def _how(status: int) -> str:
    with suppress(ValueError):
        return f"killed by {signal.Signals(-status).name}"
    return f"with exit status {status}"
