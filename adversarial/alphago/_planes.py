"""What the networks see: sixteen facts about each point, held as the bits of one number."""

from typing import Any

import numpy as np

from adversarial.fast.go_kernel import (
    BOARD,
    END,
    LAST,
    MINE,
    MOVER,
    PASS,
    PASSES,
    THEIRS,
    advance,
    beside,
    eyes,
    joined,
    place,
    repeats,
)
from adversarial.fast.kernel import compiled, count

LIBERTIES = ("1 liberty", "2 liberties", "3 liberties", "4 or more liberties")
PLANES = (
    "sensible move",  # Legal, and not into one's own eye.
    "on the board",
    "Black to move",
    "last move",
    *(f"{side}, {amount}" for side in ("mine", "theirs") for amount in LIBERTIES),
    "empty",
    "move captures",
    "move leaves 1 liberty",
    "move leaves 2 liberties",
)


@compiled
def liberties(stone: int, colour: int, empty: int) -> int:
    return count(beside(joined(stone, colour)) & empty)


@compiled
def describe(game: Any, out: Any) -> None:
    mine, theirs, board = game[MINE], game[THEIRS], game[BOARD]
    empty, own_eyes = board & ~(mine | theirs), eyes(mine, theirs, board)
    for row in range(len(out)):
        for col in range(len(out)):
            point = 1 << 8 * row + col
            facts = 2 | 4 * (1 - game[MOVER]) | 8 * (point == game[LAST])
            if point & mine:
                facts |= 1 << 3 + min(4, liberties(point, mine, empty))
            elif point & theirs:
                facts |= 1 << 7 + min(4, liberties(point, theirs, empty))
            else:
                facts |= 1 << 12
                new, left = place(point, mine, theirs, board)
                if new and not repeats(game, game[END], game[MOVER], new, left):
                    after = liberties(point, new, board & ~(new | left))
                    facts |= int(not point & own_eyes) | (left != theirs) << 13
                    facts |= (after == 1) << 14 | (after == 2) << 15
            out[row, col] = facts


@compiled
def describe_all(games: Any, which: Any, out: Any) -> None:
    for index in range(len(which)):
        describe(games[which[index]], out[index])


@compiled
def advance_all(games: Any, which: Any, moves: Any, size: int) -> None:
    """A move is a point's number, row after row, or -1 to pass."""
    for index in range(len(which)):
        game, move = games[which[index]], moves[index]
        if game[PASSES] < 2:
            advance(game, PASS if move < 0 else 1 << 8 * (move // size) + move % size)


def turned(boards: Any, symmetry: int) -> Any:
    """Boards in their last two axes, under one of the eight symmetries of a square."""
    boards = np.rot90(boards, symmetry % 4, axes=(-2, -1))
    return boards[..., ::-1] if symmetry >= 4 else boards
