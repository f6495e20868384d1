"""Error messages for the plain searches, kept out of their code and out of their recursion."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from adversarial.game import Game, GameError, require_game

F = TypeVar("F", bound=Callable[..., Any])


def guarded(search: F, players: int = 2) -> F:
    """`search`, with a look at the game first and an explanation if it never ends."""

    @wraps(search)
    def guard(game: Game, *args: Any, **kwargs: Any) -> Any:
        require_game(game, players)
        try:
            return search(game, *args, **kwargs)
        except RecursionError:
            raise GameError(
                "The search went deeper than Python allows without reaching the end of the game. "
                "If a position can repeat, the game tree is infinite. Stop at a depth: use a "
                "search that takes one, or count the moves in the state and end at a limit."
            ) from None

    guard.__module__ = "adversarial.search"  # Where pickle will find it.
    return cast(F, guard)
