"""One depth-limited search that uses every technique. `_deepening` calls it again and again."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from adversarial.game import MAX, MIN, Evaluate, GameError, Move, State, players_of, turn
from adversarial.search.budget import Meter
from adversarial.search.move_ordering import Ordering
from adversarial.search.transpositions import Entry, Table


class Score(NamedTuple):
    """MAX's result. Tuples compare from the left, so no estimate can outrank a win."""

    outcome: int  # 1 for a win, -1 for a loss, and 0 for a draw or an estimate.
    value: float
    haste: float = 0  # Minus the plies to a win, or plus the plies to a loss.


LOWEST, HIGHEST = Score(-2, -inf), Score(2, inf)
Bound = tuple[int, float, float]  # A score, or a point between two. A plain tuple is quicker.


@dataclass
class Engine:
    game: Any
    evaluate: Evaluate
    seat: int  # Who the estimates are asked for.
    orderings: Sequence[Ordering]
    table: Table
    key: Callable[[State], Hashable] | None
    budget: Meter
    null_windows: bool
    quiescence: bool
    guesses: int = 0  # How often a result has leaned on an estimate.
    draw: float | None = None  # The utility that is neither a win nor a loss.

    def __post_init__(self) -> None:
        limits: tuple[float, float] = getattr(self.game, "utility_range", (-inf, inf))
        self.least, self.most = limits

    def outcome(self, state: State, ply: int) -> Score:
        mine = self.game.utility(state, MAX)
        if mine is None or not self.least <= mine <= self.most:
            raise GameError(
                f"utility({state!r}, MAX) gave {mine!r}. It must be a number, and within the "
                "game's utility_range if it has one."
            )
        if self.draw is None:  # Half of the constant sum, and so usually 0.
            total = mine + self.game.utility(state, MIN) if players_of(self.game) == 2 else 0
            self.draw = total / 2 if abs(total) < inf else 0
        outcome = 1 if mine > self.draw else -1 if mine < self.draw else 0
        return Score(outcome, mine, -outcome * ply)

    def estimate(self, state: State) -> Score:
        self.guesses += 1
        value = self.evaluate(state, self.seat)
        if not hasattr(value, "real") or value != value:
            raise ValueError(f"evaluate gave {value!r} for {state!r}. It must return a number.")
        return Score(0, value if self.seat == MAX else 0 - value)

    def search(
        self, state: State, depth: int, alpha: Bound, beta: Bound, ply: int, first: Move = None
    ) -> tuple[Score, Move]:
        self.budget.spend()
        game = self.game
        if game.is_terminal(state):
            return self.outcome(state, ply), None
        # Nothing here can beat winning with the very next move.
        ceiling, floor = (1, self.most, -ply - 1), (-1, self.least, ply + 1)
        if ceiling <= alpha or floor >= beta:
            return Score(*(ceiling if ceiling <= alpha else floor)), None
        if depth <= 0 and not self.quiescence:
            return self.estimate(state), None

        # At one ply the depth only grows, so a usable entry is of this very depth, or is certain.
        place = (self.key(state) if self.key else state, ply)
        if ply and (entry := self.table.get(place)):
            if entry.depth >= depth and entry.settles(alpha, beta):
                self.guesses += entry.depth < inf
                return entry.value, entry.move
            first = entry.move

        player, moves = turn(game, state)
        up, guesses = player == MAX, self.guesses
        best, best_move = LOWEST if up else HIGHEST, None
        low, high = max(alpha, floor), min(beta, ceiling)
        if depth <= 0 and not game.in_check(state):
            best = self.estimate(state)  # Stand pat, which may be enough.
            low, high = (max(low, best), high) if up else (low, min(high, best))
            moves = list(game.noisy_moves(state)) if low < high else []
        for index, move in enumerate(self.sorted(state, player, moves, ply, first)):
            child, left = game.result(state, move), depth - (depth > 0)
            score = None
            if index and left and self.null_windows:
                outcome, value, haste = low if up else high
                test = (
                    (low, (outcome, value, haste + 0.5))
                    if up
                    else ((outcome, value, haste - 0.5), high)
                )
                score, _ = self.search(child, left, *test, ply + 1)
            if score is None or low < score < high:
                score, _ = self.search(child, left, low, high, ply + 1)
            if (score > best) if up else (score < best):
                best, best_move = score, move
                low, high = (max(low, best), high) if up else (low, min(high, best))
                if low >= high:
                    for ordering in self.orderings:
                        ordering.cut(player, move, ply)
                    break

        bound = "≤" if best <= alpha else "≥" if best >= beta else "="
        if best.outcome and self.is_certain(bound, best, ply + depth):
            self.guesses = guesses
        self.table.put(
            place, Entry(bound, best, best_move, depth if self.guesses > guesses else inf)
        )
        return best, best_move

    def sorted(
        self, state: State, player: int, moves: list[Move], ply: int, first: Move
    ) -> list[Move]:
        if len(moves) > 1:
            for ordering in reversed(self.orderings):
                moves = ordering.sort(state, player, moves, ply)
            if first is not None and first in moves:
                moves.insert(0, moves.pop(moves.index(first)))
        return moves

    def is_certain(self, bound: str, score: Score, horizon: int) -> bool:
        """Whether a forced win or loss would stand however much deeper we looked."""
        if bound == "=":  # A bigger or a quicker one must be impossible.
            return score.value in (self.least, self.most) and abs(score.haste) <= horizon
        return bound == ("≥" if score.outcome > 0 else "≤")
