"""Iterative deepening: search one ply deep, then two, and so on while the budget lasts."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from math import inf
from typing import Any

from adversarial.game import (
    MAX,
    Evaluate,
    Game,
    GameError,
    Move,
    State,
    null,
    require_hashable,
    turn,
)
from adversarial.search.budget import Budget, OutOfBudget
from adversarial.search.budget import limit as _limit
from adversarial.search.engine import HIGHEST, LOWEST, Engine, Score
from adversarial.search.move_ordering import Killers, Ordering, Static
from adversarial.search.punctual import PunctualMeter
from adversarial.search.transpositions import Table

DEEPEST = 400
CHEAP = 1_000


@dataclass(frozen=True)
class Answer:
    value: float  # For MAX: a utility if a forced result was found, or else an estimate.
    move: Move
    depth: int  # Of the last search that finished.
    nodes: int  # Visited by all the searches, finished or not.
    proven: bool  # Whether `value` is exact, and `move` the soonest win or the latest loss.


def iterative_deepening(
    game: Game,
    state: State,
    *,
    depth: int | None = None,
    nodes: float | None = None,
    seconds: float | None = None,
    evaluate: Evaluate | None = None,
    orderings: Sequence[Ordering] | None = None,
    table_size: int = 65_536,
    key: Callable[[State], Hashable] | None = None,
    null_windows: bool = True,
    aspiration: float | None = None,
    quiescence: bool = False,
) -> Answer:
    """The best move that can be found within the limits given. With none, solve the position.

    `evaluate(state, player)` may have any scale, and is asked for the player to move at the root.
    `orderings` defaults to the game's `priority` and killers. States with one `key` share an entry
    in the table. `aspiration` is a window's width on each side. `quiescence` needs the game's
    `noisy_moves` and `in_check`.
    """
    most_depth = _limit("depth", depth)
    width, table = _limit("aspiration", aspiration), Table(table_size)
    budget = PunctualMeter(Budget(nodes, seconds), table)
    if evaluate is not None and not callable(evaluate):
        raise TypeError(f"evaluate is a function evaluate(state, player), not {evaluate!r}.")
    if quiescence and not (hasattr(game, "noisy_moves") and hasattr(game, "in_check")):
        raise GameError("Quiescence needs a game with noisy_moves(state) and in_check(state).")
    if most_depth % 1 > 0:
        raise ValueError(f"depth is a whole number, not {depth!r}.")
    if not all(hasattr(part, "cut") and not isinstance(part, type) for part in orderings or ()):
        raise TypeError(f"orderings is a list such as [Killers(), History()], not {orderings!r}.")
    require_hashable(key(state) if key else state, "state")
    if game.is_terminal(state):
        return Answer(game.utility(state, MAX), None, 0, 0, True)
    if orderings is None:
        priority: Any = getattr(game, "priority", None)
        orderings = [Static(priority), Killers()] if callable(priority) else [Killers()]
    player, moves = turn(game, state)
    engine = Engine(
        game, evaluate or null, player, orderings, table, key, budget, null_windows, quiescence
    )
    score, move = engine.estimate(state), engine.sorted(state, player, moves, 0, None)[0]
    done, proven = 0, False
    solving = depth is None and nodes is None and seconds is None
    with closing(budget), suppress(OutOfBudget):
        while not proven and done + 1 <= min(most_depth, DEEPEST):
            # When only the last search matters, longer strides waste less on the others.
            stride = 1 if not solving else max(done, 1) if budget.nodes < CHEAP else 2
            target = min(done + stride, DEEPEST)
            score, move = _aspire(engine, state, target, score, move, width if done else inf)
            done, proven = target, not engine.guesses
    if done == DEEPEST < most_depth and not proven and nodes is None and seconds is None:
        raise GameError(
            f"The search went {DEEPEST} moves deep without settling the game. If a position can "
            "repeat, the game tree is infinite: give a smaller depth=, or nodes= or seconds=."
        )
    return Answer(score.value, move, done, budget.nodes, proven)


def _aspire(
    engine: Engine, state: State, depth: int, last: Score, first: Move, width: float
) -> tuple[Score, Move]:
    """Search within `width` of the last score, and again with a side opened if that fails."""
    alpha, beta = LOWEST, HIGHEST
    if width < inf and not last.outcome:
        alpha, beta = Score(0, last.value - width, -1), Score(0, last.value + width, 1)
    while True:
        engine.guesses = 0
        score, move = engine.search(state, depth, alpha, beta, 0, first)
        if alpha < score < beta:
            return score, move
        alpha, beta = (LOWEST, beta) if score <= alpha else (alpha, HIGHEST)
