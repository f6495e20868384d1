"""The roster's `Perfect`: a book, then the solver, and traps when it is lost."""

from time import perf_counter

from adversarial.arena._budget import annotate, safe_seconds
from adversarial.fast import OutOfBudget, Solver, opening_book
from adversarial.fast.book import KNIGHTS
from adversarial.fast.symmetry import mirror_move
from adversarial.fast.traps import Trapper
from adversarial.game import MAX, Game, Move, State
from adversarial.heuristics import territory
from adversarial.search import iterative_deepening
from adversarial.search.budget import Budget

# With no clock it has these limits of its own, so that its games repeat.
NODES_TO_SOLVE, NODES_FOR_TRAPS, NODES_TO_GUESS = 30_000_000, 1_000_000, 1_500


class Perfect:
    ignores_nodes = True  # A compiled node is no match for one of the engine's.

    def __init__(self) -> None:
        self._trapper, self._book = Trapper(Solver(KNIGHTS)), opening_book()

    def __call__(self, game: Game, state: State, budget: Budget | None = None) -> Move:
        start, clock = perf_counter(), budget and budget.seconds

        def limits(nodes: int, share: float) -> dict[str, float | None]:
            """Until `share` of the clock has gone, or with no clock, `nodes`."""
            seconds = clock and max(0, start + share * safe_seconds(clock) - perf_counter())
            return {"nodes": None if clock else nodes, "seconds": seconds if clock else None}

        if repr(game) != repr(self._trapper.solver.game):
            self._trapper = Trapper(Solver(game))
        won = 1 if state.to_move() == MAX else -1
        # This finds the soonest win or the latest loss, once the end is near.
        guess = iterative_deepening(
            game,
            state,
            nodes=NODES_TO_GUESS,
            seconds=limits(0, 0.15)["seconds"],
            evaluate=territory,
        )
        if guess.proven:
            annotate(depth=guess.depth, value=guess.value, proven=True)
            return guess.move
        if move := mirror_move(state) or (state in self._book and self._book[state]):
            annotate(value=won, proven=True)
            return move
        if state not in self._book:
            solver = self._trapper.solver
            try:
                value, move = solver.solve(state, **limits(NODES_TO_SOLVE, 1))
            except OutOfBudget:
                annotate(depth=guess.depth, value=guess.value)
                return guess.move
            if value == won:
                annotate(value=won, proven=True)
                return move
        annotate(value=-won, proven=True)
        if None in state.squares:
            return guess.move
        return self._trapper.best_trap(state, guess.move, **limits(NODES_FOR_TRAPS, 1))
