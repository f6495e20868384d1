"""Compiled playouts and UCT, for the states of a readable `Go`."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import floor, isqrt
from random import Random
from time import perf_counter
from typing import Any

import numpy as np

from adversarial.fast import go_kernel as kernel
from adversarial.fast.go_kernel import CHILD, MOVE, SIBLING, TOTAL, VISITS
from adversarial.game import MAX, GameError, Move
from adversarial.games import Go
from adversarial.games.go import PASS, GoState
from adversarial.search.monte_carlo import allowance, require_number

ROOM = 400  # Stones that can be played from a position. A playout that long is scored as it stands.
SLICE = 500  # Simulations between looks at the clock, and chances to interrupt.
EXPLORATION = 0.35


@dataclass(frozen=True)
class Verdict:
    value: float  # For MAX: the mean result of the simulations that began with `move`.
    move: Move
    simulations: int
    playout_moves: int
    visits: dict[Move, int] = field(repr=False)


def uct(
    game: Go,
    state: GoState,
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    exploration: float = EXPLORATION,
) -> Verdict:
    """`mcts` for Go up to 7x7, compiled."""
    most, deadline = allowance(simulations, seconds)
    require_number("exploration", exploration)
    packed, rng = pack(game, state), Random(seed)
    if game.is_terminal(state):
        return Verdict(game.utility(state, MAX), None, 0, 0, {})
    tree, size, done, moves = np.empty((most + 1, 8), np.int64), 0, 0, 0
    while not done or (done < most and perf_counter() < deadline):
        more = min(SLICE, most - done)
        size, played = kernel.grow(packed, tree, size, more, float(exploration), seed_from(rng))
        done, moves = done + more, moves + played
    children, child = {}, tree[0, CHILD]
    while child:
        children[move_of(int(tree[child, MOVE]))] = tree[child, [VISITS, TOTAL]].tolist()
        child = tree[child, SIBLING]
    move = max(children, key=lambda move: children[move])
    visits, total = children[move]
    value = (total if state.mover == MAX else -total) / visits
    return Verdict(value, move, done, moves, {move: n for move, (n, _) in children.items()})


uct.warm_up = lambda: uct(Go(1), Go(1).initial, simulations=1)  # type: ignore[attr-defined]


def playouts(game: Go, state: GoState, count: int = 1, *, seed: int = 0) -> float:
    """MAX's mean result over `count` playouts of Go up to 7x7, compiled."""
    if require_number("count", count) % 1 or not 1 <= count <= 10**9:
        raise ValueError(f"count is a whole number from 1 to a billion, not {count!r}.")
    packed, rng, count = pack(game, state), Random(seed), int(count)
    slices = (min(SLICE, count - done) for done in range(0, count, SLICE))
    return sum(kernel.play_outs(packed, times, seed_from(rng))[0] for times in slices) / count


def pack(game: Go, state: GoState) -> Any:
    """The array that the kernel works on."""
    if type(game) is not Go:
        raise GameError(f"The compiled search plays only Go, not {type(game).__name__}. Use mcts.")
    if game.size > kernel.LARGEST:
        raise GameError(
            f"Compiled Go goes up to 7x7, and this is {game.size}x{game.size}. Use mcts."
        )
    if not isinstance(state, GoState) or len(state.board) != game.size**2:
        raise GameError(f"{state!r:.80} is not a state of {game!r}.")
    boards = [stones for board in state.boards for stones in _stones(board)]
    sides, used = _stones(state.board), 0
    for stones in boards:
        used |= stones
    last = 0 if state.last is None else point_of(divmod(state.last, game.size))
    komi = max(-99.0, min(99.0, game.komi))
    lead = 2 * floor(komi) + (komi % 1 > 0)
    end, everywhere = kernel.BOARDS + len(boards), _stones("X" * game.size**2)[0]
    mine, theirs = sides[state.mover], sides[1 - state.mover]
    packed = np.empty(end + 2 * ROOM, np.int64)
    packed[:end] = (
        mine,
        theirs,
        state.mover,
        state.passes,
        last,
        used,
        end,
        everywhere,
        lead,
        *boards,
    )
    return packed


@lru_cache(maxsize=1 << 14)
def _stones(board: str) -> tuple[int, int]:
    size, stones = isqrt(len(board)), {"X": 0, "O": 0, ".": 0}
    for index, there in enumerate(board):
        stones[there] |= 1 << 8 * (index // size) + index % size
    return stones["X"], stones["O"]


def point_of(move: Move) -> int:
    return kernel.PASS if move == PASS else 1 << int(8 * move[0] + move[1])


def move_of(point: int) -> Move:
    return PASS if point == kernel.PASS else divmod(point.bit_length() - 1, 8)


def seed_from(rng: Random) -> int:
    return rng.getrandbits(63) | 1  # The generator would never leave 0.
