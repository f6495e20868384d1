"""Three guesses at which move to try first, and the alpha-beta that asks them."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf
from typing import Protocol

from adversarial.game import MAX, Game, Move, State, turn


class Ordering(Protocol):
    def sort(self, state: State, player: int, moves: list[Move], ply: int) -> list[Move]:
        """The same moves, with the promising ones first."""

    def cut(self, player: int, move: Move, ply: int) -> None:
        """Hear that `move` has caused a cut-off, `ply` moves below the root."""


class Static:
    """Highest `priority(state, move)` first."""

    def __init__(self, priority: Callable[[State, Move], float]) -> None:
        self.priority = priority

    def sort(self, state: State, player: int, moves: list[Move], ply: int) -> list[Move]:
        return sorted(moves, key=lambda move: self.priority(state, move), reverse=True)

    def cut(self, player: int, move: Move, ply: int) -> None:
        pass  # It learns nothing from the search.


class Killers:
    """The move that last caused a cut-off at this ply goes first."""

    def __init__(self) -> None:
        self.killer: dict[int, Move] = {}

    def sort(self, state: State, player: int, moves: list[Move], ply: int) -> list[Move]:
        killer = self.killer.get(ply)
        return sorted(moves, key=lambda move: move != killer)

    def cut(self, player: int, move: Move, ply: int) -> None:
        self.killer[ply] = move


class History:
    """The moves that have caused this player the most cut-offs, at any ply, go first."""

    def __init__(self) -> None:
        self.cuts: Counter[tuple[int, Move]] = Counter()

    def sort(self, state: State, player: int, moves: list[Move], ply: int) -> list[Move]:
        return sorted(moves, key=lambda move: self.cuts[player, move], reverse=True)

    def cut(self, player: int, move: Move, ply: int) -> None:
        if len(self.cuts) > 10_000:  # In some games new moves never stop coming.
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
    """Alpha-beta with the moves sorted by `orderings`. Later ones only break earlier ones' ties."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    player, moves = turn(game, state)
    for ordering in reversed(orderings):
        moves = ordering.sort(state, player, moves, ply)
    best, best_move = -inf if player == MAX else inf, moves[0]
    for move in moves:
        child = game.result(state, move)
        value, _ = ordered_alphabeta(game, child, orderings, alpha, beta, ply + 1)
        if (value > best) if player == MAX else (value < best):
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if player == MAX else (alpha, min(beta, best))
        if alpha >= beta:
            for ordering in orderings:
                ordering.cut(player, move, ply)
            break
    return best, best_move
