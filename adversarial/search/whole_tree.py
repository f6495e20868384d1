"""Minimax: look at everything, and expect the best from both sides."""

from adversarial.game import MAX, Game, Move, State, turn


def minimax(game: Game, state: State) -> tuple[float, Move]:
    """The value of `state` for MAX, and the first best move."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    player, moves = turn(game, state)
    values = []
    for move in moves:
        value, _ = minimax(game, game.result(state, move))
        values.append(value)
    best = max(values) if player == MAX else min(values)
    return best, moves[values.index(best)]


def negamax(game: Game, state: State, side: int = MAX) -> tuple[float, Move]:
    """The value of `state` for `side`, and the first best move."""
    if game.is_terminal(state):
        value = game.utility(state, MAX)
        return (value if side == MAX else -value), None
    player, moves = turn(game, state)
    values = []
    for move in moves:
        value, _ = negamax(game, game.result(state, move), player)
        values.append(value)
    best = max(values)
    return (best if player == side else -best), moves[values.index(best)]


def and_or(game: Game, state: State, player: int = MAX) -> bool:
    """Whether `player` can force a win from `state`."""
    if game.is_terminal(state):
        return game.utility(state, player) > 0
    mover, moves = turn(game, state)
    for move in moves:
        wins = and_or(game, game.result(state, move), player)
        if mover == player and wins:
            return True  # OR: one good move is enough
        if mover != player and not wins:
            return False  # AND: one escape spoils it
    return mover != player
