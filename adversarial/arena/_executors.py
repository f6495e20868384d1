"""Playing games on the caller's executor, which may be a cluster, and may go away."""

from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from adversarial.arena._records import Record
from adversarial.arena._referee import Rules, play_batch
from adversarial.arena._running import Batch, Records
from adversarial.plumbing.pool import SECONDS_A_WAIT

Task = Future[list[Record]]

MOST_TASKS = 256  # An executor is given no more than this at a time.


class ExecutorLost(ConnectionError):
    """An executor can play no more games, through no fault of the agents."""


def as_executor(given: Any) -> Executor:
    """Return the executor that `given` is, or that it offers if it is a Dask `Client`."""
    if hasattr(given, "get_executor"):
        given = given.get_executor(pure=False)
    if isinstance(given, type) or not hasattr(given, "submit"):
        raise TypeError(
            f"executor is a concurrent.futures.Executor or a Dask Client, not {given!r:.80}."
        )
    executor: Executor = given
    return executor


def run_on(executor: Executor, rules: Rules, work: Iterator[Batch]) -> Records:
    """Play each batch as a task of `executor`. Raise `ExecutorLost` if that stops working."""
    running: set[Task] = set()
    try:
        while True:
            for batch in islice(work, MOST_TASKS - len(running)):
                running.add(_submit(executor, rules, batch))
            if not running:
                return
            wait(running, SECONDS_A_WAIT, FIRST_COMPLETED)
            # `wait` overlooks a task that was cancelled by a shutdown.
            for task in sorted(filter(Future.done, running), key=_has_failed):
                running.remove(task)
                yield from _records_of(task)
    except ExecutorLost:
        for task in running:  # The games that were played are not lost with it.
            if task.done() and not _has_failed(task):
                yield from task.result()
        raise
    finally:
        for task in running:
            task.cancel()


def _submit(executor: Executor, rules: Rules, batch: Batch) -> Task:
    """Start one task. The agents that do not play in it are left out, so that less is sent."""
    names = chain.from_iterable(fixture.players for fixture in batch)
    rules = replace(rules, sources={name: rules.sources[name] for name in names})
    try:
        task = executor.submit(play_batch, rules, batch)
    except Exception as error:  # Each kind of executor has its own error for being closed.
        raise ExecutorLost(f"The executor takes no more games: {_in_words(error)}.") from error
    if not isinstance(task, Future):
        raise TypeError(
            f"The executor's submit gave {task!r:.80}, not a concurrent.futures.Future."
        )
    return task


def _has_failed(task: Task) -> bool:
    return task.cancelled() or task.exception() is not None


def _records_of(task: Task) -> list[Record]:
    """Return the games of a task that has ended, or raise its error."""
    if task.cancelled():
        raise ExecutorLost("The executor cancelled its games. Has it or its scheduler stopped?")
    error = task.exception()
    # Dask's error is known by its name, as Dask may not be installed.
    if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
        raise ExecutorLost(f"The executor lost a worker: {_in_words(error)}.") from error
    return task.result()


def _in_words(error: BaseException | None) -> str:
    first_line, _, _ = str(error).partition("\n")
    return first_line[:200].rstrip(".")
