"""Spreading games over cores or machines, and showing how far they have got."""

import sys
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from threading import Event
from typing import Any

from adversarial.arena._referee import Rules, play, play_batch
from adversarial.arena._schedule import BLOCK, Fixture
from adversarial.plumbing.pool import share_out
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

    def referee(shared: Iterator[list[Fixture]], stop: Event) -> Iterator[dict[str, Any]]:
        return play(rules, chain.from_iterable(shared), stop)

    return share_out(referee, work, workers)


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
