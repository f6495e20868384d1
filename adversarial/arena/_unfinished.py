"""Keeping the games of a tournament that has no folder, if it is stopped before its end."""

from collections.abc import Iterator
from contextlib import contextmanager

from adversarial.arena._records import Record, Settings

# The games so far, by the text of the settings. Those include each agent's fingerprint.
_stopped: dict[str, list[Record]] = {}


@contextmanager
def remembering(settings: Settings) -> Iterator[list[Record]]:
    """Give a list for a tournament's games. If the body raises, the next call starts with them."""
    key = repr(settings)
    games = list(_stopped.pop(key, ()))  # It is a copy, as earlier results may hold the list.
    try:
        yield games
    except BaseException:
        _stopped[key] = games
        raise
