"""Playing a lost position: expectimax against a model of an opponent who cannot see to the end."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

import numpy

from adversarial.fast import kernel
from adversarial.fast._solver import MOST_SQUARES, OutOfBudget, Solver
from adversarial.games.isolation import IsolationState, Square

Position = tuple[int, int, int]  # The free squares, the mover's piece and the other's.

# She deepens alpha-beta with `improved`, and stops at some depth that costs about this many nodes.
FEWEST_NODES, MOST_NODES = 7_000, 17_000
STUBBORN = 0.95  # How often she settles a tie by keeping the move that she already had.
UNLIKELY = 0.3  # A reply less likely than this is not followed further.
STILL_IN_PLAY = 0.15  # The hope left in a line that we have not followed, and she has not solved.
SURE_ENOUGH = 0.9
MOST_REMEMBERED = 50_000


def _each(squares: int) -> Iterator[int]:
    """The bits of a signed 64-bit number, from the lowest."""
    while squares:
        yield (bit := squares & -squares if squares != -(2**63) else squares)
        squares ^= bit


class Trapper:
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.stack = numpy.zeros((MOST_SQUARES + 2, 7), numpy.int64)
        self.known: dict[Position, list[tuple[int, float, bool]]] = {}
        kernel.moves(0, 0, solver._rules)  # Compile, off the clock.
        kernel.glance(0, 0, 0, 0, solver._rules, self.stack)

    def best_trap(
        self, state: IsolationState, best: Square, nodes: float | None, seconds: float | None
    ) -> Square:
        """The move likeliest to lead to a blunder. It is `best` until a better one is found."""
        solver = self.solver
        if len(self.known) > MOST_REMEMBERED:
            self.known.clear()
        free, _, other = solver._bits(state)
        with suppress(OutOfBudget), solver._budget(state, nodes, seconds):
            for turns in range(1, free.bit_count() // 2 + 1):
                most = 0.0
                for square in sorted(solver.game.actions(state), key=lambda at: at != best):
                    move = solver._bit(square)
                    if (hope := self._hope((free ^ move, other, move), turns)) > most + 1e-9:
                        most, best = hope, square
                if most > SURE_ENOUGH:
                    break
        return best

    def _hope(self, position: Position, turns: int) -> float:
        """The chance that she, to move and winning, throws it away within so many `turns`."""
        self.solver._allowance()
        self.solver.nodes += 1
        free, _, me = position
        total = 0.0
        for reply, chance, blunder in self._replies(position):
            if blunder:
                total += chance
            elif turns > 1 and chance >= UNLIKELY:
                left = free ^ reply
                moves = _each(kernel.moves(me, left, self.solver._rules))
                hopes = (self._hope((left ^ move, reply, move), turns - 1) for move in moves)
                total += chance * max(hopes, default=0)
            else:
                total += chance * STILL_IN_PLAY
        return total

    def _replies(self, position: Position) -> list[tuple[int, float, bool]]:
        """Her likely moves, each with its chance and whether it loses."""
        if position not in self.known:
            free, _, me = position
            self.known[position] = [
                (reply, chance, self.solver._bits_win(free ^ reply, me, reply))
                for reply, chance in self._model(*position).items()
            ]
        return self.known[position]

    def _model(self, free: int, her: int, me: int) -> dict[int, float]:
        """The chance of each of her moves. Those made with the win in sight are left out."""
        rules = self.solver._rules
        moves = list(_each(kernel.moves(her, free, rules)))
        if len(moves) < 2:
            return dict.fromkeys(moves, 1.0)
        chances, choice, stops = defaultdict[int, float](float), moves[0], 0
        self.stack[:, 6] = 0
        for depth in range(MOST_SQUARES):
            self.solver._allowance()
            seen = [
                kernel.glance(free ^ move, me, move, depth, rules, self.stack) for move in moves
            ]
            least, nodes = min(value for value, _ in seen), sum(nodes for _, nodes in seen)
            self.solver.nodes += nodes // 8  # They are so much cheaper than the solver's.
            if abs(least) == kernel.SURE:
                stops += 1
                break
            tied = [move for move, (value, _) in zip(moves, seen, strict=True) if value == least]
            choice = choice if choice in tied else tied[0]
            if nodes >= FEWEST_NODES:
                stops += 1
                chances[choice] += STUBBORN
                for move in tied:
                    chances[move] += (1 - STUBBORN) / len(tied)
            if nodes * 1.5 > MOST_NODES:
                break
        return {move: chance / stops for move, chance in chances.items()}
