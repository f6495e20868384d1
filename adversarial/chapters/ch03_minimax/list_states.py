"""A game whose states are lists, to catch a search that changes a state in place."""

from typing import Any

from adversarial.checking import Fault, trying
from adversarial.checking.words import show
from adversarial.game import MAX, MIN, Search

SLOTS = 3


class Board(list[int | None]):
    """The owner of each slot. It can be a key of a cache, so that only changing it is a fault."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


class Slots:
    """The players take turns to fill three slots. MAX scores the numbers of its slots."""

    def __init__(self) -> None:
        self.handed_out: list[tuple[Board, list[Any]]] = []  # Each board, and what it first held.
        self.initial = self._hand_out([None] * SLOTS)

    def _hand_out(self, owners: list[Any]) -> Board:
        board = Board(owners)
        self.handed_out.append((board, owners))
        return board

    def to_move(self, state: Board) -> int:
        filled = SLOTS - state.count(None)
        return MAX if filled % 2 == 0 else MIN

    def actions(self, state: Board) -> list[int]:
        return [slot for slot, owner in enumerate(state) if owner is None]

    def result(self, state: Board, move: int) -> Board:
        owners = list(state)
        owners[move] = self.to_move(state)
        return self._hand_out(owners)

    def is_terminal(self, state: Board) -> bool:
        return None not in state

    def utility(self, state: Board, player: int) -> int:
        score = sum(slot for slot, owner in enumerate(state) if owner == MAX)
        return score if player == MAX else -score


def require_states_unchanged(search: Search) -> None:
    """Raise a `Fault` if the search changes any state that the game gives it."""
    game = Slots()
    with trying("a game whose board is a list"):
        search(game, game.initial)
    for board, original in game.handed_out:
        if board != original:
            raise Fault(
                "mutates",
                "Your search changes a state that it was given.",
                f"In a game whose board is a list, {show(original)} became {show(list(board))}.",
                "Its caller still needs it. Get each child from `game.result(state, move)`, "
                "and never assign to a part of a state.",
            )
