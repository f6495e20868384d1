"""Running a check in a worker process, which can be killed without harm to the kernel."""

import linecache
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

from adversarial.checking._report import Report
from adversarial.checking._trial import SECONDS_A_TRY, too_slow
from adversarial.running.pack import pack
from adversarial.running.worker import Gone, Worker

SECONDS_TO_START = 60
SECONDS_IN_ALL = 30
MOST_MEMORY = 2**30


def run_apart(check: Callable[[Any], str], answer: Any) -> Report:
    try:
        packed = pack(answer)
    except Exception as error:
        return Report(
            "unsendable",
            "Your answer could not be copied to the process that checks it.",
            [f"{error}. Does it use a global such as an open file, a generator or a widget?"],
        )
    return run_packed(check, packed)


def run_packed(check: Callable[[Any], str], packed: bytes, folder: str | None = None) -> Report:
    with closing(Worker("adversarial.checking._worker", folder=folder)) as worker:
        worker.send((check, packed))
        report = _wait(worker)
    if report.where:  # Only this process has the source of a notebook's cells.
        filename, number, function = report.where
        text = linecache.getline(filename, number).strip()
        report.notes.insert(
            1, f"It was in `{function}`, at line {number}" + (f": `{text}`" if text else ".")
        )
    return report


def _wait(worker: Worker) -> Report:
    """Follow the worker's news of what it is trying, until it reports or has to be stopped."""
    about, advice = "start-up", ""
    deadline, end, next_look = time.monotonic() + SECONDS_TO_START, None, 0.0
    while (now := time.monotonic()) < deadline:
        if end and now > end:
            note = f"After {SECONDS_IN_ALL} seconds the check had only got as far as {about}."
            return Report("slow", "Your code is too slow to check.", [note])
        if now > next_look:
            next_look = now + 0.1
            if worker.memory() > MOST_MEMORY:
                note = f"It happened on {about}. Does a loop keep adding to a list?"
                return Report("memory", "Your code used over 1 GB of memory.", [note])
        try:
            message = worker.receive(0.05)
        except Gone:
            note = f"It happened on {about}. The notebook's own Python is unharmed."
            return Report("crash", "Python stopped while running your code.", [note])
        if message is None:
            continue
        if isinstance(message, Report):
            return message
        about, advice = message
        # The worker reports an endless loop itself, with its line, unless C code holds it up.
        deadline, end = now + SECONDS_A_TRY + 3, end or now + SECONDS_IN_ALL
    return too_slow(about, advice)
