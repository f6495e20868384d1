"""Spreading games over cores or machines, and showing how far they have got."""

import sys
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from dataclasses import replace
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import Any

from adversarial.arena._referee import Rules, play, play_batch
from adversarial.arena._schedule import BLOCK, Fixture
from adversarial.plumbing.progress import in_notebook, progress_bar
from adversarial.plumbing.text import plain

Records = Generator[dict[str, Any], None, None]

LARGEST_BATCH = 2 * BLOCK
MOST_TASKS = 256
WAKE = 0.2  # On Windows, Ctrl-C does not interrupt a wait.


def batches(fixtures: Iterator[Fixture], left: int, workers: int) -> Iterator[list[Fixture]]:
    """Neighbours share processes. Batches shrink towards the end, so that all finish together."""
    while batch := list(islice(fixtures, max(1, min(LARGEST_BATCH, left // (2 * workers))))):
        left -= len(batch)
        yield batch


def run_here(rules: Rules, work: Iterator[list[Fixture]], workers: int) -> Records:
    """A thread referees each game, while the agents think in processes of their own."""
    stop, lock, news = Event(), Lock(), SimpleQueue[Any]()

    def take() -> Iterator[Fixture]:
        while not stop.is_set():
            with lock:
                batch = next(work, None)
            if not batch:
                return
            yield from batch

    def referee() -> None:
        try:
            for record in play(rules, take(), stop):
                news.put(record)
            news.put(None)
        except BaseException as error:
            news.put(error)

    threads = [Thread(target=referee, daemon=True) for _ in range(workers)]
    try:
        for thread in threads:
            thread.start()
        while workers:
            try:
                item = news.get(timeout=WAKE)
            except Empty:
                continue
            if isinstance(item, BaseException):
                raise item
            if item is None:
                workers -= 1
            else:
                yield item
    finally:
        stop.set()
        for thread in filter(Thread.is_alive, threads):
            thread.join()


def run_on(executor: Executor, rules: Rules, work: Iterator[list[Fixture]]) -> Records:
    running: set[Future[list[dict[str, Any]]]] = set()
    try:
        while True:
            for batch in islice(work, MOST_TASKS - len(running)):
                needed = {name: rules.sources[name] for game in batch for name in game.players}
                running.add(executor.submit(play_batch, replace(rules, sources=needed), batch))
            if not running:
                return
            done, running = wait(running, WAKE, FIRST_COMPLETED)
            for future in sorted(done, key=lambda future: future.exception() is not None):
                yield from future.result()
    finally:
        for future in running:
            future.cancel()


def with_bar(records: Records, done: int, total: int, shown: bool) -> Records:
    bar, warned = progress_bar(done, total, "game", shown), set[str]()
    with closing(bar), closing(records):
        for record in records:
            yield record
            bar.update()
            # So that nobody waits for hours to learn of a typing mistake.
            alone = record["reason"] == "start-up" and record["winner"] is not None
            if shown and not in_notebook() and alone and record["detail"] not in warned:
                warned.add(record["detail"])
                bar.write(plain(record["detail"]), file=sys.stderr)
