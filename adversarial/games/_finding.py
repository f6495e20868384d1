"""Finding the games in this folder, so that no list of them has to be kept."""

import pkgutil
from functools import cache
from importlib import import_module, invalidate_caches
from types import ModuleType
from typing import Any, NamedTuple

from adversarial.game import METHODS, GameError, State
from adversarial.picture import Picture

PACKAGE = "adversarial.games"
# A written tree is a way to write down any game. It has no rules of its own to be found by name.
NOT_A_GAME = "tree"


class Found(NamedTuple):
    """What the files of this folder hold."""

    games: dict[str, list[Any]]  # The classes with each name. There should be only one.
    failures: dict[str, Exception]  # For each file that cannot be imported, its error.


def find_game(name: str) -> Any:
    """Return the game class called `name`, from whichever file of this folder defines it."""
    if name not in _search_folder().games:
        # The file may have been written since the last search, with the notebook still running.
        invalidate_caches()
        _search_folder.cache_clear()
    found = _search_folder()
    if name not in found.games:
        message = f"There is no game called {name!r:.80}. The games are {', '.join(game_names())}."
        cause = None
        for file, cause in found.failures.items():
            message += f" games/{file}.py cannot be imported ({type(cause).__name__}: {cause})."
        raise GameError(message) from cause
    game, *others = found.games[name]
    if others:
        modules = " and ".join(game.__module__ for game in found.games[name])
        raise GameError(f"{modules} each define a game called {name}. Rename one of them.")
    return game


def game_names() -> list[str]:
    """Return the names of all the games in this folder, in alphabetical order."""
    return sorted(_search_folder().games)


def recognise(state: State) -> Picture | None:
    """Return the picture of a state that comes without its game, or None if there is none.

    A state with a class of its own may have a method `to_picture()`. A plain tuple or string
    cannot have one. So its game may have a static method `recognise(state)`, which returns the
    picture for one of its own states, and None for anything else.
    """
    if callable(getattr(state, "to_picture", None)):
        picture = state.to_picture()
        return picture if isinstance(picture, Picture) else None
    for game, *_ in _search_folder().games.values():
        picture = game.recognise(state) if hasattr(game, "recognise") else None
        if isinstance(picture, Picture):
            return picture
    return None


@cache
def _search_folder() -> Found:
    """Import each file of this folder whose name does not start with an underscore."""
    found = Found({}, {})
    for file in pkgutil.iter_modules(import_module(PACKAGE).__path__):
        if file.name.startswith("_") or file.name == NOT_A_GAME:
            continue
        try:
            module = import_module(f"{PACKAGE}.{file.name}")
        except Exception as error:  # One half-written game must not stop all the others.
            found.failures[file.name] = error
            continue
        for game in _games_in(module):
            found.games.setdefault(game.__name__, []).append(game)
    return found


def _games_in(module: ModuleType) -> list[type]:
    """Return the public classes that `module` itself defines, and that have a game's methods."""
    games = []
    for name, thing in vars(module).items():
        is_defined_here = isinstance(thing, type) and thing.__module__ == module.__name__
        if not is_defined_here or name != thing.__name__ or name.startswith("_"):
            continue
        if all(hasattr(thing, method) for method in METHODS):
            games.append(thing)
    return games
