"""Stopping a search on time, although Python sometimes pauses to free memory.

Two pauses are long enough to make a move late. One is freeing a full transposition table. The
other is a run of the garbage collector. This file is about Python, and not about games.
"""

from contextlib import ExitStack

from adversarial.search.budget import Budget, Meter, collector_paused
from adversarial.search.transpositions import Table

SECONDS_TO_FREE_AN_ENTRY = 2e-6  # This is several times what it really takes.
SECONDS_WITHOUT_COLLECTOR = 1.0


class PunctualMeter(Meter):
    """A meter that keeps both pauses away from the deadline. Call `close` after the search.

    It empties `table` while there is still time to do so. It also switches off the garbage
    collector for the last second.
    """

    def __init__(self, budget: Budget, table: Table) -> None:
        super().__init__(budget)
        self._table = table
        self._collector_is_paused = False
        self._on_close = ExitStack()

    def _prepare_to_stop(self, seconds_left: float) -> None:
        if seconds_left > SECONDS_WITHOUT_COLLECTOR:
            return
        if not self._collector_is_paused:
            self._collector_is_paused = True
            self._on_close.enter_context(collector_paused())
        if len(self._table.entries) * SECONDS_TO_FREE_AN_ENTRY >= seconds_left:
            self._table.entries.clear()

    def close(self) -> None:
        """Free the table, and let the garbage collector run again."""
        self._table.entries.clear()
        self._on_close.close()
