"""A transposition table, and the alpha-beta that keeps one."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from math import inf
from typing import Any, NamedTuple

from adversarial.game import MAX, Game, Move, State, turn
from adversarial.search.move_ordering import Ordering


class Entry(NamedTuple):
    """What one search found out about one position."""

    bound: str  # The true value is "=", "≤" or "≥" the value below.
    value: Any
    move: Move  # The best move found.
    depth: float = inf  # How many plies were searched: inf for all the way to the end.

    def settles(self, alpha: Any, beta: Any) -> bool:
        """Whether it is all that a search with this window needs to know."""
        if self.bound == "≤":
            return bool(self.value <= alpha)
        return self.bound == "=" or self.value >= beta


class Table:
    """Up to `size` entries, of which the oldest goes first. States with one `key` share one."""

    def __init__(self, size: int = 65_536, key: Callable[[State], Hashable] | None = None) -> None:
        if not isinstance(size, int) or size < 0:
            raise ValueError(f"A table's size is a whole number from 0, not {size!r}.")
        self.size, self.key = size, key
        self.entries: OrderedDict[Hashable, Entry] = OrderedDict()

    def get(self, state: State) -> Entry | None:
        return self.entries.get(self.key(state) if self.key else state)

    def put(self, state: State, entry: Entry) -> None:
        self.entries[self.key(state) if self.key else state] = entry
        if len(self.entries) > self.size:
            self.entries.popitem(last=False)


def table_alphabeta(
    game: Game,
    state: State,
    table: Table,
    orderings: Sequence[Ordering] = (),
    alpha: float = -inf,
    beta: float = inf,
    ply: int = 0,
) -> tuple[float, Move]:
    """As `ordered_alphabeta`, but it asks `table` first, and tells it what was found."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    entry = table.get(state) if ply > 0 else None  # The root's move is found afresh.
    if entry and entry.depth == inf and entry.settles(alpha, beta):
        return entry.value, entry.move
    player, moves = turn(game, state)
    for ordering in reversed(orderings):
        moves = ordering.sort(state, player, moves, ply)
    if entry:
        moves.sort(key=lambda move: move != entry.move)
    given_alpha, given_beta = alpha, beta
    best, best_move = -inf if player == MAX else inf, moves[0]
    for move in moves:
        child = game.result(state, move)
        value, _ = table_alphabeta(game, child, table, orderings, alpha, beta, ply + 1)
        if (value > best) if player == MAX else (value < best):
            best, best_move = value, move
        alpha, beta = (max(alpha, best), beta) if player == MAX else (alpha, min(beta, best))
        if alpha >= beta:
            for ordering in orderings:
                ordering.cut(player, move, ply)
            break
    bound = "≤" if best <= given_alpha else "≥" if best >= given_beta else "="
    table.put(state, Entry(bound, best, best_move))
    return best, best_move
