"""Minimax: try every move, and expect the best play from both sides (chapters 2 and 3).

A finished game is worth its utility. Any other position is worth as much as the child that the
player to move would choose. MAX chooses the largest value, and MIN chooses the smallest.

`negamax` is the same search with one case in place of two. `and_or` answers an easier question:
can this player force a win?
"""

from adversarial.game import MAX, Game, Move, State, turn


def minimax(game: Game, state: State) -> tuple[float, Move]:
    """Return the value of `state` for MAX, and the first best move."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None

    # Find the value of each child. The child's own move is not needed here.
    player, moves = turn(game, state)
    values = []
    for move in moves:
        value, _ = minimax(game, game.result(state, move))
        values.append(value)

    # The player to move chooses among the children.
    best = max(values) if player == MAX else min(values)
    return best, moves[values.index(best)]


def negamax(game: Game, state: State, side: int = MAX) -> tuple[float, Move]:
    """Return the value of `state` for `side`, and the first best move.

    What one player gains, the other loses. So each player can take the largest of their own
    values, if a value changes its sign when it passes to the other player.
    """
    if game.is_terminal(state):
        value = game.utility(state, MAX)
        if side != MAX:  # New: the value is for `side`.
            value = -value
        return value, None

    player, moves = turn(game, state)
    values = []
    for move in moves:
        # Changed: ask for the value from the side of the player to move.
        value, _ = negamax(game, game.result(state, move), player)
        values.append(value)

    best = max(values)  # Changed: both players take the largest.
    best_move = moves[values.index(best)]
    if player != side:  # New: the other player is asking.
        best = -best
    return best, best_move


def and_or(game: Game, state: State, player: int = MAX) -> bool:
    """Tell whether `player` can force a win from `state`."""
    if game.is_terminal(state):
        return game.utility(state, player) > 0

    mover, moves = turn(game, state)
    for move in moves:
        wins = and_or(game, game.result(state, move), player)
        if mover == player and wins:
            return True  # An OR node: one winning move is enough.
        if mover != player and not wins:
            return False  # An AND node: the opponent needs only one escape.

    # No move settled it. The answer is no at an OR node, and yes at an AND node.
    return mover != player
