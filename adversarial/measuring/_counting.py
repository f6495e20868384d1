"""Counting the nodes that a search makes."""

from typing import TYPE_CHECKING, Any

from adversarial.game import Game, Move, Search, State, require_game


class Counted:
    """`game`, with a count of the states that have been made."""

    def __init__(self, game: Game) -> None:
        # Copying the attributes is much quicker, over a long search, than passing requests on.
        names = {*dir(game), "initial", "to_move", "actions", "is_terminal", "utility"} - {"result"}
        vars(self).update({name: getattr(game, name) for name in names if name[0] != "_"})
        self._result, self.made = game.result, 0

    def result(self, state: State, move: Move) -> State:
        self.made += 1
        return self._result(state, move)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def count_nodes(search: Search, game: Game, state: State = None) -> int:
    """The root, and one for each time that `search(game, state)` calls `game.result`."""
    require_game(game)
    counted = Counted(game)
    search(counted, game.initial if state is None else state)
    return 1 + counted.made
