"""An opening book: solved positions, stored once for all their images."""

import json
from functools import cache
from pathlib import Path

from adversarial.fast._solver import Solver
from adversarial.fast.symmetry import canonical
from adversarial.game import GameError, Move, State, after
from adversarial.games.isolation import Isolation, IsolationState, Square

FORMAT = 1
SHIPPED = Path(__file__).parent / "book.json"
KNIGHTS = Isolation(7, 7, piece="knight")


class Book:
    """`state in book`, and `book[state]`: a winning move, or None if the mover is lost."""

    def __init__(self, entries: dict[IsolationState, Square | None]) -> None:
        self._entries = entries

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, state: State) -> bool:
        return isinstance(state, IsolationState) and canonical(state)[0] in self._entries

    def __getitem__(self, state: State) -> Move:
        if state not in self:
            raise KeyError("That position is not in the book. Ask `state in book` first.")
        image, turn = canonical(state)
        move = self._entries[image]
        return move and next(square for square in turn if turn[square] == move)

    def __repr__(self) -> str:
        return f"<An opening book of {len(self):,} positions>"


@cache
def opening_book() -> Book:
    """For 7×7 knights: every position until both are placed, and the winner's next move too."""
    stored = json.loads(SHIPPED.read_text(encoding="utf-8"))
    if stored["format"] != FORMAT:
        raise GameError(f"{SHIPPED} has format {stored['format']!r}, and not {FORMAT}.")
    return Book(
        {
            after(KNIGHTS, *map(tuple, played)): move and tuple(move)
            for played, move in stored["positions"]
        }
    )


def openings(solver: Solver, plies: int) -> dict[tuple[Square, ...], Square | None]:
    """A winning move or None for each distinct position, by the moves that make its image.

    After the placements, only the positions that follow a lost one are needed.
    """
    from tqdm import tqdm

    game, book = solver.game, dict[tuple[Square, ...], Square | None]()
    level: list[tuple[Square, ...]] = [()]
    for ply in range(plies + 1):
        following = {}
        for played in tqdm(level, f"Ply {ply}", disable=None, leave=False):
            state = after(game, *played)
            value, move = solver.solve(state)
            book[played] = move if value == (1, -1)[state.mover] else None
            for move in game.actions(state) if ply < 2 or not book[played] else []:
                image, turn = canonical(game.result(state, move))
                following[image] = tuple(turn[square] for square in (*played, move))
        level = sorted(following.values())
    return book
