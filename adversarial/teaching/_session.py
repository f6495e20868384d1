"""Running a submission so that a statement that fails, hangs or crashes costs only itself."""

from threading import Event
from time import monotonic
from typing import Any

from adversarial.running.worker import Gone, Worker

SECONDS_TO_START = 60
MOST_MEMORY = 2**31
SLOW_STATEMENTS = 5  # After this many have used up their time, the rest get only a moment each.
MOMENT = 2.0


class Lost(Exception):
    """The kernel had to be given up."""


class Session:
    def __init__(self, folder: str, seconds: float, stop: Event) -> None:
        self.folder, self.seconds, self.stop = folder, seconds, stop
        self.worker: Worker | None = None
        self.history: list[str] = []  # What has run well, to bring a new kernel up to date.
        self.slow = 0

    def ask(self, *request: Any) -> Any:
        if self.worker is None:
            self._start()
        return self._ask(
            request, self.seconds if self.slow < SLOW_STATEMENTS else min(self.seconds, MOMENT)
        )

    def _start(self) -> None:
        while self.worker is None:
            environment = {"MPLBACKEND": "agg", "OMP_NUM_THREADS": "1"}
            self.worker = Worker(
                "adversarial.teaching._kernel", env=environment, folder=self.folder
            )
            self._ask(("noted",), SECONDS_TO_START)
            for index, statement in enumerate(self.history):
                try:
                    self._ask(("run", statement), self.seconds)
                except Lost:
                    del self.history[index]
                    break

    def _ask(self, request: tuple[Any, ...], seconds: float) -> Any:
        assert self.worker
        self.worker.send(request)
        deadline, why = monotonic() + seconds, ""
        while not why:
            try:
                if reply := self.worker.receive(0.1):
                    return reply[0]
            except Gone:
                why = "Python stopped while running it."
            if self.stop.is_set():
                raise KeyboardInterrupt
            if monotonic() > deadline:
                why, self.slow = f"It was stopped after {seconds:g} seconds.", self.slow + 1
            elif self.worker.memory() > MOST_MEMORY:
                why = "It used over 2 GB of memory."
        self.close()
        raise Lost(why)

    def _run(self, statement: str) -> str:
        try:
            error: str = self.ask("run", statement)
        except Lost as lost:
            return str(lost)
        self.history += [statement] * (not error)
        return error

    def run_all(self, cells: tuple[str, ...], wanted: set[str]) -> list[str]:
        """A sentence for each statement that went wrong."""
        failures = []
        for number, cell in enumerate(cells, 1):
            try:
                statements = self.ask("split", cell, wanted)
            except Lost as lost:
                statements = str(lost)
            if isinstance(statements, str):
                failures.append((number, cell.strip(), statements))
            else:
                failures += [(number, s, error) for s in statements if (error := self._run(s))]
        while True:  # Cells may be out of order, so what lacked a name gets another try.
            before = len(failures)
            tried = (
                (n, s, self._run(s) if e.startswith("NameError") else e) for n, s, e in failures
            )
            failures = [failure for failure in tried if failure[2]]
            if len(failures) == before:
                break
        return [
            f"Code cell {number}, at `{statement.splitlines()[0][:60]}`: {error}"
            for number, statement, error in failures
            if not error.startswith("NotImplementedError")
        ]

    def close(self) -> None:
        if self.worker:
            self.worker.close()
            self.worker = None
