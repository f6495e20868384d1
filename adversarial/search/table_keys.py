"""Which states may share an entry in a table, if a game's states hold their history.

Two orders of the same moves then give two different states. So such a game has a method
`table_key(state)`, which leaves the history out.
"""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Any, TypeAlias, TypeVar, cast

from adversarial.game import State
from adversarial.search.transpositions import Table

Key: TypeAlias = Callable[[State], Hashable]
Function = TypeVar("Function", bound=Callable[..., Any])


def key_for(game: Any, key: Key | None) -> Key | None:
    """Return the function that says which states may share an entry. None means equal states.

    A key may leave out the history. But in a game that draws on repetition, one history may allow
    a win and another forbid it. A quickest win never passes through a position twice. So it is
    forbidden only by a position that draws at its very next visit. `about_to_draw` lists
    those, and two states share an entry only if they have the same ones. Usually there are none.
    """
    chosen = key or getattr(game, "table_key", None)
    about_to_draw = getattr(game, "about_to_draw", None)
    if chosen is None or about_to_draw is None:
        return chosen
    return partial(_both_keys, chosen, about_to_draw)


def _both_keys(first: Key, second: Key, state: State) -> Hashable:
    return first(state), second(state)


def using_the_games_key(search: Function) -> Function:
    """Wrap `search(game, state, table)`, so that a table with no key of its own gets the game's."""

    @wraps(search)
    def keyed(game: Any, state: State, table: Table, *args: Any, **kwargs: Any) -> Any:
        if hasattr(game, "table_key") and table.key in (None, game.table_key):
            table.key = key_for(game, None)
        return search(game, state, table, *args, **kwargs)

    return cast(Function, keyed)
