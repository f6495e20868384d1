"""Heuristics for Isolation, with queens or knights (chapters 7, 9 and 10).

A player who cannot move loses. So most of these heuristics measure how much room a player has left.
"""

from adversarial.game import State


def open_moves(state: State, player: int) -> float:
    """Return how many moves `player` has."""
    return len(state.moves(player))


def improved(state: State, player: int) -> float:
    """Return how many more moves `player` has than the opponent."""
    return len(state.moves(player)) - len(state.moves(1 - player))


def centre(state: State, player: int) -> float:
    """Return minus the squared distance from `player` to the centre, so that nearer is better."""
    square = state.location(player)
    if square is None:
        return 0  # The piece is not on the board yet.
    row, col = square
    rows, cols = state.size()
    down = row - (rows - 1) / 2
    across = col - (cols - 1) / 2
    return -float(down**2 + across**2)


def two_step(state: State, player: int) -> float:
    """Return how many more ways `player` has than the opponent to make two moves in a row."""

    def ways(player: int) -> int:
        return sum(len(state.moves_from(square)) for square in state.moves(player))

    return ways(player) - ways(1 - player)


def move_share(state: State, player: int) -> float:
    """Return the fraction of everyone's moves that `player` has. The shares add up to 1."""
    counts = [len(state.moves(each)) for each in range(state.players())]
    return counts[player] / max(1, sum(counts))  # If nobody can move, every share is 0.


def reachable(state: State, player: int) -> set[tuple[int, int]]:
    """Return every square that `player` could get to, given any number of moves in a row.

    This is a flood fill: spread out from each new square, until no new square is found.
    """
    region: set[tuple[int, int]] = set()
    newest = set(state.moves(player))
    while newest:
        region |= newest
        one_move_on = set()
        for square in newest:
            one_move_on.update(state.moves_from(square))
        newest = one_move_on - region
    return region


def partition_aware(state: State, player: int) -> float:
    """Score as `improved` does, until a wall separates the players. Then compare their regions."""
    mine = reachable(state, player)
    theirs = reachable(state, 1 - player)
    if mine & theirs:  # They share a square, so there is no wall yet.
        return improved(state, player)

    lead: float = len(mine) - len(theirs)
    if state.to_move() == player:
        lead -= 0.5  # With equal room, the player to move runs out first.
    else:
        lead += 0.5

    bonus = 20  # The larger region almost always wins.
    return lead + bonus if lead > 0 else lead - bonus
