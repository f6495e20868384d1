"""Opponents: one that does not think, one that thinks within limits, and one that sees all."""

from collections.abc import Callable
from math import inf
from random import Random
from typing import Any

from adversarial.arena._budget import USUAL_SECONDS, annotate, tighter
from adversarial.game import MAX, MIN, Agent, Game, GameError, Move, State, require_game
from adversarial.search import alphabeta, iterative_deepening
from adversarial.search.budget import Budget

USUAL = Budget(seconds=USUAL_SECONDS)
MOST_POSITIONS = 1_000_000
LONGER_THAN_ANY_GAME = 1_000_000


def random_agent(seed: int = 0) -> Agent:
    """An agent that picks among the legal moves with equal chances."""
    rng = Random(seed)

    def agent(game: Game, state: State) -> Move:
        return rng.choice(list(game.actions(state)))

    return agent


def engine_agent(**settings: Any) -> Agent:
    """An agent that plays `iterative_deepening(game, state, **settings).move`.

    In a tournament it also keeps within the budget.
    """
    if all(settings.get(limit) is None for limit in ("depth", "nodes", "seconds")):
        raise ValueError("engine_agent needs a limit: depth=, nodes= or seconds=.")
    return searcher(Budget(), **settings)


def searcher(usual: Budget = USUAL, **settings: Any) -> Callable[..., Move]:
    """The engine as an agent, held to the tighter of its own limits and its budget."""

    def agent(game: Game, state: State, budget: Budget = usual) -> Move:
        answer = iterative_deepening(game, state, **tighter(settings, budget, "nodes"))
        annotate(depth=answer.depth, value=answer.value, proven=answer.proven)
        return answer.move

    return agent


def perfect_agent(game: Game, state: State) -> Move:
    """A best move: the soonest of equal wins, and the latest of equal losses.

    It searches to the end of the game, and refuses after a million positions.
    """
    require_game(game, 2)
    timed = _Timed(game, state)
    timed.value, _ = alphabeta(timed, timed.initial)
    return alphabeta(timed, timed.initial)[1]


class _Timed:
    """`game` with a count of moves. Once `value` is set, games of that value rank by length."""

    def __init__(self, game: Game, state: State) -> None:
        self.game, self.initial, self.positions = game, (state, 0), 0
        self.value: float | None = None

    def to_move(self, state: State) -> int:
        return self.game.to_move(state[0])

    def actions(self, state: State) -> list[Move]:
        return list(self.game.actions(state[0]))

    def result(self, state: State, move: Move) -> State:
        self.positions += 1
        if self.positions > MOST_POSITIONS:
            raise GameError(
                f"perfect_agent gave up after {MOST_POSITIONS:,} positions. This game is too large "
                "to search to the end: use a smaller board, or an agent that stops at a depth."
            )
        return self.game.result(state[0], move), state[1] + 1

    def is_terminal(self, state: State) -> bool:
        return self.game.is_terminal(state[0])

    def utility(self, state: State, player: int) -> float:
        mine = self.game.utility(state[0], MAX)
        if self.value is None:
            return mine
        if mine != self.value:
            return inf if mine > self.value else -inf
        theirs = self.game.utility(state[0], MIN)
        return int(((mine > theirs) - (mine < theirs)) * (LONGER_THAN_ANY_GAME - state[1]))
