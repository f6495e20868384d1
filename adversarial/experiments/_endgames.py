"""The Connect Four endgames that chapters 5 to 9 measure their searches on."""

from functools import cache
from pathlib import Path

from adversarial import catalogue
from adversarial.game import State, after
from adversarial.games import ConnectFour

FULL_COLUMN = "."


def read_scored(path: Path) -> dict[State, dict[int, int]]:
    """Read Connect Four positions, each with the score of every move for the player to move.

    A line has the columns that were played, as digits from 1, and then a score for each column.
    A score above 0 is a win, and a score below 0 is a loss.
    """
    game = ConnectFour()
    positions = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        played, *scores = line.split()
        moves = [int(digit) - 1 for digit in played]
        positions[after(game, *moves)] = {
            column: int(score) for column, score in enumerate(scores) if score != FULL_COLUMN
        }
    return positions


@cache
def scored_endgames() -> dict[State, dict[int, int]]:
    """Give each of the endgames, with the score of every move."""
    return read_scored(catalogue.named("move_ordering").folder / "endgames.txt")


def endgames() -> list[State]:
    """Give 100 Connect Four positions, each with 8 to 14 empty squares."""
    return list(scored_endgames())
