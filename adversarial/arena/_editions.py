"""A tournament keeps the rules that it began with, although a game's rules may change later.

A game whose rules have changed has a number `rules_edition`, and a method `first_edition()`.
"""

from pathlib import Path
from typing import Any

from adversarial.arena._records import SETTINGS, Settings, read_settings
from adversarial.game import Game


def edition_of(game: Any) -> int | None:
    """Return the edition of the game's rules, as a tournament stores it: None for the first."""
    # Ask the class. A wrapper may pass on the question, but would get back the unwrapped game.
    if not hasattr(type(game), "first_edition") or game.rules_edition == 1:
        return None
    return int(game.rules_edition)


def as_played(game: Any, settings: Settings) -> Game:
    """Return `game` under the rules of the tournament that has these settings."""
    is_newer = edition_of(game) is not None and settings.rules_edition is None
    played: Game = game.first_edition() if is_newer else game
    return played


def as_begun_in(folder: Path, game: Game) -> Game:
    """Return `game` under the rules of the tournament in `folder`, if one has begun there."""
    if not (folder / SETTINGS).is_file():
        return game
    return as_played(game, read_settings(folder))
