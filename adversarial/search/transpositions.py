"""A transposition table: remember positions, so that none is searched twice (chapter 6).

Two orders of moves can lead to the same position. That is a transposition. A plain cache of values
would give wrong answers, because alpha-beta often finds only a bound on a value. So each `Entry` in
the `Table` says what kind of number it holds, and `table_alphabeta` uses it only if that is enough.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from math import inf
from typing import Any, NamedTuple

from adversarial.game import MAX, Game, Move, State, turn
from adversarial.search import guard
from adversarial.search.move_ordering import Ordering


class Entry(NamedTuple):
    """What one search found out about one position."""

    bound: str  # The true value is "=", "≤" or "≥" the value below.
    value: Any
    move: Move  # The best move found.
    depth: float = inf  # How many plies were searched: inf for all the way to the end.

    def settles(self, alpha: Any, beta: Any) -> bool:
        """Tell whether this entry is all that a search with this window needs to know."""
        if self.bound == "=":
            return True
        if self.bound == "≤":
            return bool(self.value <= alpha)  # The search would fail low.
        return bool(self.value >= beta)  # The search would fail high.


class Table:
    """Holds up to `size` entries. When it is full, the oldest entry is dropped.

    States with the same `key(state)` share one entry. With no `key`, each state has its own.
    """

    def __init__(self, size: int = 65_536, key: Callable[[State], Hashable] | None = None) -> None:
        guard.require_table_size(size)
        self.size = size
        self.key = key
        self.entries: OrderedDict[Hashable, Entry] = OrderedDict()

    def get(self, state: State) -> Entry | None:
        """Return the entry for `state`, or None if there is none."""
        place = self.key(state) if self.key else state
        return self.entries.get(place)

    def put(self, state: State, entry: Entry) -> None:
        """Store `entry` for `state`, in place of any earlier one."""
        place = self.key(state) if self.key else state
        self.entries[place] = entry
        if len(self.entries) > self.size:
            self.entries.popitem(last=False)  # Drop the oldest.


def table_alphabeta(
    game: Game,
    state: State,
    table: Table,
    orderings: Sequence[Ordering] = (),
    alpha: float = -inf,
    beta: float = inf,
    ply: int = 0,
) -> tuple[float, Move]:
    """Search as `ordered_alphabeta` does, but ask `table` first, and store the result in it."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None

    # New: the table may know enough already. The root's move is always searched for.
    entry = table.get(state) if ply > 0 else None
    if entry and entry.depth == inf and entry.settles(alpha, beta):
        return entry.value, entry.move

    player, moves = turn(game, state)
    for ordering in reversed(orderings):
        moves = ordering.sort(state, player, moves, ply)
    if entry and entry.move in moves:  # New: the move that was best before goes first.
        moves.remove(entry.move)
        moves.insert(0, entry.move)

    given_alpha, given_beta = alpha, beta  # New: the loop will change alpha and beta.
    best = -inf if player == MAX else inf
    best_move = moves[0]
    for move in moves:
        child = game.result(state, move)
        value, _ = table_alphabeta(game, child, table, orderings, alpha, beta, ply + 1)
        if player == MAX:
            if value > best:
                best, best_move = value, move
            alpha = max(alpha, value)
        else:
            if value < best:
                best, best_move = value, move
            beta = min(beta, value)
        if alpha >= beta:
            for ordering in orderings:
                ordering.cut(player, move, ply)
            break  # The alpha or beta cut.

    # New: store the result, and what kind of number it is.
    if best <= given_alpha:
        bound = "≤"
    elif best >= given_beta:
        bound = "≥"
    else:
        bound = "="
    table.put(state, Entry(bound, best, best_move))
    return best, best_move
