"""Move ordering: try the best move first, so that alpha-beta cuts sooner (chapter 5).

We cannot know which move is best before we search, so we guess. A wrong guess costs only time. The
value is the same in any order.

Each way of guessing is an `Ordering`. `Static` uses knowledge of the game. `Killers` and `History`
learn from the cuts that the search has made so far. `ordered_alphabeta` asks them for an order.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf
from typing import Protocol

from adversarial.game import MAX, Game, Move, State, turn


class Ordering(Protocol):
    """Any object with these two methods is an ordering. `ply` counts the moves from the root."""

    def sort(self, state: State, player: int, moves: list[Move], ply: int) -> list[Move]:
        """Return the same moves, with the promising ones first. Ties keep their order."""

    def cut(self, player: int, move: Move, ply: int) -> None:
        """Take note that `move` has caused a cut-off."""


class Static:
    """The move with the highest `priority(state, move)` goes first."""

    def __init__(self, priority: Callable[[State, Move], float]) -> None:
        self.priority = priority

    def sort(self, state: State, player: int, moves: list[Move], ply: int) -> list[Move]:
        return sorted(moves, key=lambda move: self.priority(state, move), reverse=True)

    def cut(self, player: int, move: Move, ply: int) -> None:
        pass  # It learns nothing from the search.


class Killers:
    """The move that last caused a cut-off at this ply goes first."""

    def __init__(self) -> None:
        self.killer: dict[int, Move] = {}  # One move for each ply.

    def sort(self, state: State, player: int, moves: list[Move], ply: int) -> list[Move]:
        killer = self.killer.get(ply)
        ordered = list(moves)
        if killer in ordered:  # It may not be legal in this position.
            ordered.remove(killer)
            ordered.insert(0, killer)
        return ordered

    def cut(self, player: int, move: Move, ply: int) -> None:
        self.killer[ply] = move


class History:
    """The moves that have given this player the most cut-offs, at any ply, go first."""

    MOST_MOVES = 10_000  # Some games never run out of new moves, so we limit the memory.

    def __init__(self) -> None:
        self.cuts: Counter[tuple[int, Move]] = Counter()  # A count for each (player, move).

    def sort(self, state: State, player: int, moves: list[Move], ply: int) -> list[Move]:
        return sorted(moves, key=lambda move: self.cuts[player, move], reverse=True)

    def cut(self, player: int, move: Move, ply: int) -> None:
        if len(self.cuts) > self.MOST_MOVES:
            self.cuts.clear()
        self.cuts[player, move] += 1


def ordered_alphabeta(
    game: Game,
    state: State,
    orderings: Sequence[Ordering] = (),
    alpha: float = -inf,
    beta: float = inf,
    ply: int = 0,
) -> tuple[float, Move]:
    """Search as `alphabeta` does, with the moves sorted by `orderings`.

    The first ordering matters most. The later ones only break its ties.
    """
    if game.is_terminal(state):
        return game.utility(state, MAX), None

    player, moves = turn(game, state)
    for ordering in reversed(orderings):  # New: sort, by the least important first.
        moves = ordering.sort(state, player, moves, ply)

    best = -inf if player == MAX else inf
    best_move = moves[0]
    for move in moves:
        child = game.result(state, move)
        value, _ = ordered_alphabeta(game, child, orderings, alpha, beta, ply + 1)
        if player == MAX:
            if value > best:
                best, best_move = value, move
            alpha = max(alpha, value)
        else:
            if value < best:
                best, best_move = value, move
            beta = min(beta, value)
        if alpha >= beta:
            for ordering in orderings:  # New: report the move that caused the cut.
                ordering.cut(player, move, ply)
            break  # The alpha or beta cut.
    return best, best_move
