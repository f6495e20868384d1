"""Evaluating Isolation, with either piece."""

from adversarial.game import State


def open_moves(state: State, player: int) -> float:
    """How many moves `player` has."""
    return len(state.moves(player))


def improved(state: State, player: int) -> float:
    """Own moves minus the opponent's."""
    return len(state.moves(player)) - len(state.moves(1 - player))


def centre(state: State, player: int) -> float:
    """Minus the squared distance from `player` to the centre, so that nearer is better."""
    (rows, cols), square = state.size(), state.location(player)
    if square is None:
        return 0
    return -float((square[0] - (rows - 1) / 2) ** 2 + (square[1] - (cols - 1) / 2) ** 2)


def two_step(state: State, player: int) -> float:
    """Own ways to make two moves in a row, minus the opponent's."""

    def ways(player: int) -> int:
        return sum(len(state.moves_from(square)) for square in state.moves(player))

    return ways(player) - ways(1 - player)


def move_share(state: State, player: int) -> float:
    """What fraction of everyone's moves `player` has. The players' shares add up to 1."""
    counts = [len(state.moves(p)) for p in range(state.players())]
    return counts[player] / max(1, sum(counts))


def reachable(state: State, player: int) -> set[tuple[int, int]]:
    """Every square that `player` could get to, given any number of moves in a row."""
    todo = state.moves(player)
    region = set(todo)
    while todo:
        new = set(state.moves_from(todo.pop())) - region
        region |= new
        todo += new
    return region


def partition_aware(state: State, player: int) -> float:
    """As `improved`, until the players are walled apart. Then the larger region counts for 20."""
    mine, theirs = reachable(state, player), reachable(state, 1 - player)
    if mine & theirs:
        return improved(state, player)
    # With equal room, the player to move runs out first.
    lead = len(mine) - len(theirs) + (-0.5 if state.to_move() == player else 0.5)
    return lead + (20 if lead > 0 else -20)
