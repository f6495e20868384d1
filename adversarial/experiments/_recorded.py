"""Tournaments too long to play in a lesson. tools/play_records.py plays them."""

from typing import TYPE_CHECKING

from adversarial import arena, catalogue

if TYPE_CHECKING:
    from adversarial.arena import Results


def recorded(name: str) -> "Results":
    """Load the results of one of the tournaments that come with the course."""
    folders = catalogue.records()
    if name not in list(folders):
        raise ValueError(f"There is no record called {name!r}. There are: {', '.join(folders)}.")
    return arena.load(folders[name])
