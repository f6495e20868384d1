"""How the tournament in records/ was played. tools/play_records.py plays it again."""

from typing import Any

from adversarial.chapters.ch12_tournament.recipes import against_improved


def recipes() -> dict[str, dict[str, Any]]:
    """Give the arguments of `tournament` for each record."""
    return {"perfect": against_improved("Perfect", pairs=200, seconds=0.15, seed=3)}
