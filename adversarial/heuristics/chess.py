"""A heuristic for chess: add up the worth of each side's pieces (chapter 7)."""

from adversarial.game import State


def material(state: State, player: int) -> float:
    """Return how far ahead `player` is, counted in pawns."""
    # A pawn, a knight, a bishop, a rook and a queen.
    worth = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}
    mine = state.army(player)  # How many pieces there are of each kind.
    theirs = state.army(1 - player)
    lead: int = sum(worth[kind] * (mine[kind] - theirs[kind]) for kind in worth)
    return lead
