"""The Connect Four endgames that chapters 5 to 9 measure their searches on."""

from functools import cache
from pathlib import Path

from adversarial import after, catalogue
from adversarial.game import State
from adversarial.games import ConnectFour


def read_scored(path: Path) -> dict[State, dict[int, int]]:
    """Connect Four positions, each with the score of every move for the player to move."""
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return {
        after(ConnectFour(), *(int(column) - 1 for column in played)): {
            move: int(score) for move, score in enumerate(scores) if score != "."
        }
        for played, *scores in rows
    }


@cache
def scored_endgames() -> dict[State, dict[int, int]]:
    return read_scored(catalogue.named("move_ordering").folder / "endgames.txt")


def endgames() -> list[State]:
    """100 Connect Four positions, with 8 to 14 squares left."""
    return list(scored_endgames())
