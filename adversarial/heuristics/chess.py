"""Evaluating chess."""

from adversarial.game import State


def material(state: State, player: int) -> float:
    """How far ahead `player` is, in pawns."""
    worth = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}
    mine, theirs = state.army(player), state.army(1 - player)
    lead: int = sum(worth[kind] * (mine[kind] - theirs[kind]) for kind in worth)
    return lead
