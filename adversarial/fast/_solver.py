"""Running the compiled search: placements, symmetry, budgets and interrupts."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import perf_counter
from typing import Any

import numpy

from adversarial.fast import kernel
from adversarial.fast.symmetry import canonical, mirror_move
from adversarial.game import MAX, Game, GameError, Move, State
from adversarial.games.isolation import Isolation, IsolationState, Square
from adversarial.heuristics.isolation_bitboards import shifts
from adversarial.search.deepening import _limit

MOST_SQUARES = 64
MOST_MEGABYTES = 2**16
SLICE = 5_000  # Nodes between looks at the clock and at Ctrl-C: under a millisecond for knights.
QUIET_NODES = 200_000_000  # A longer search shows a counter.


class OutOfBudget(Exception):
    """The solver used up its nodes or its seconds before it had the answer."""


def signed(bits: int) -> int:
    """The same 64 bits, as the compiled code holds them."""
    return bits - (bits >> 63 << 64)


def solve(
    game: Game, state: State, *, nodes: float | None = None, seconds: float | None = None
) -> tuple[int, Move]:
    """MAX's exact value, and a move that keeps it.

    It raises `OutOfBudget` if it has no answer after so many `nodes` or `seconds`.
    """
    return Solver(game).solve(state, nodes=nodes, seconds=seconds)


class Solver:
    """Solves positions of one game, and keeps its table between them. `nodes` counts its work."""

    def __init__(self, game: Game, *, megabytes: int = 4) -> None:
        if isinstance(game, IsolationState):
            raise GameError("That is a state. The game comes first: solve(game, state).")
        if type(game) is not Isolation:
            raise GameError(
                f"The solver knows only the rules of Isolation, and not {type(game).__name__}. "
                "For other games use iterative_deepening."
            )
        if game.players != 2 or game.slip:
            raise GameError(f"The solver needs two players and no slip, and this is {game!r}.")
        if game.rows * game.cols > MOST_SQUARES:
            raise GameError(
                f"The solver's boards have at most {MOST_SQUARES} squares, and this one has "
                f"{game.rows * game.cols}."
            )
        if not isinstance(megabytes, int) or not 0 <= megabytes <= MOST_MEGABYTES:
            raise ValueError(f"megabytes is from 0 to {MOST_MEGABYTES:,}, not {megabytes!r}.")
        self.game, self.nodes = game, 0
        steps = [*shifts(game.initial.rules), *[(0, 0)] * 4][:4]
        self._rules = tuple(steps), game.piece == "queen"
        entries = 2 ** (megabytes.bit_length() + 15) if megabytes else 1
        self._table = numpy.zeros((entries, 2), numpy.int64)
        self._stack = numpy.zeros((MOST_SQUARES + 1, 4), numpy.int64)
        self._last_node = self._deadline = self._quiet_until = inf
        self._counter: Any = None
        # Compile now, or load the compiled code, so that no budget pays for it.
        kernel.search(self._stack, 0, self._table, self._rules, 0)
        kernel.most_promising(0, 0, 0, self._rules)

    def solve(
        self, state: State, *, nodes: float | None = None, seconds: float | None = None
    ) -> tuple[int, Move]:
        """As `adversarial.fast.solve`."""
        with self._budget(state, nodes, seconds):
            move = self._winning_move(state)
        value = 1 if (move is not None) == (state.mover == MAX) else -1
        return value, move or next(self._ordered(state), None)

    def winning_moves(
        self, state: State, *, nodes: float | None = None, seconds: float | None = None
    ) -> list[Move]:
        """Every move that wins for the player to move, row by row."""
        with self._budget(state, nodes, seconds):
            moves = self.game.actions(state)
            return [move for move in moves if not self._wins(self.game.result(state, move))]

    @contextmanager
    def _budget(self, state: State, nodes: float | None, seconds: float | None) -> Iterator[None]:
        ours = isinstance(state, IsolationState) and state.rules == self.game.initial.rules
        if not ours or state.players() != 2 or state.aim:
            raise GameError(f"That {type(state).__name__} is not a state of {self.game!r}.")
        self._last_node = self.nodes + _limit("nodes", nodes)
        self._deadline = perf_counter() + _limit("seconds", seconds)
        self._quiet_until = self.nodes + QUIET_NODES
        try:
            yield
        finally:
            if self._counter is not None:
                self._counter = self._counter.close()

    def _allowance(self) -> int:
        """How many nodes the next slice may have."""
        if self.nodes + 1 > self._last_node or perf_counter() >= self._deadline:
            spent = "nodes" if self.nodes + 1 > self._last_node else "seconds"
            raise OutOfBudget(f"The solver ran out of {spent} before it had the answer.")
        if self.nodes > self._quiet_until:
            if self._counter is None:
                from tqdm import tqdm

                self._counter = tqdm(desc="Solving", unit=" nodes", unit_scale=True, mininterval=1)
            self._counter.update(self.nodes - self._quiet_until + QUIET_NODES - self._counter.n)
        return int(min(SLICE, self._last_node - self.nodes))

    def _bits(self, state: IsolationState) -> tuple[int, int, int]:
        """The free squares, the mover's piece and the other's."""
        free = (1 << self.game.rows * self.game.cols) - 1 ^ state.blocked
        me, other = (self._bit(state.squares[seat]) for seat in (state.mover, 1 - state.mover))
        return signed(free), me, other

    def _bit(self, square: Square | None) -> int:
        return signed(1 << square[0] * self.game.cols + square[1]) if square else 0

    def _ordered(self, state: IsolationState) -> Iterator[Square]:
        if None in state.squares:  # Place a piece where it has most room.
            yield from sorted(self.game.actions(state), key=lambda at: -len(state.moves_from(at)))
            return
        free, _, other = self._bits(state)
        untried = {self._bit(square): square for square in self.game.actions(state)}
        while untried:
            yield untried.pop(kernel.most_promising(sum(untried), free, other, self._rules))

    def _winning_move(self, state: IsolationState) -> Square | None:
        self._allowance()
        self.nodes += 1
        if move := mirror_move(state):  # A proof that the search would be very slow to find.
            return move
        seen = set()
        for move in self._ordered(state):
            child, _ = canonical(self.game.result(state, move))
            if child not in seen and not self._wins(child):
                return move
            seen.add(child)
        return None

    def _wins(self, state: IsolationState) -> bool:
        """Whether the player to move wins."""
        if None in state.squares or mirror_move(state):
            return self._winning_move(state) is not None
        return self._bits_win(*self._bits(canonical(state)[0]))

    def _bits_win(self, free: int, me: int, other: int) -> bool:
        self._stack[0, :3] = free, me, other
        result, ply = kernel.UNKNOWN, 0
        while result == kernel.UNKNOWN:
            most = self._allowance()
            result, ply, nodes = kernel.search(self._stack, ply, self._table, self._rules, most)
            self.nodes += nodes
        return result == kernel.WON
