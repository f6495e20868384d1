"""A heuristic for Isolation: who can get to more squares first? (chapter 12)

Both pieces spread out over the board, taking turns. A square belongs to the one that arrives first.

To make this quick, a set of squares is held as one whole number, called a bitboard. The square
`(row, col)` is bit number `row * cols + col`. Each operation on sets is then one operation on
numbers:

    a | b            the squares in either set
    a & b            the squares in both sets
    a ^ b            a without b, if all of b is in a
    a.bit_count()    how many squares there are
    a << distance    every square moves `distance` bits on: 1 is one column, and `cols` is one row
"""

from collections.abc import Callable
from functools import cache, lru_cache

from adversarial.game import State
from adversarial.games.isolation import STEPS, Rules, Square

STEPS_EACH = 3  # How far each piece spreads.
STUCK = 1000  # What it is worth that the opponent cannot move. No lead in squares is so large.
MOST_REMEMBERED = 65_536


def territory(state: State, player: int) -> float:
    """Return how many more squares `player` reaches first than the opponent, in three steps each.

    Any forced moves are played before the count. A step is a knight's jump, or one square for a
    queen.
    """
    if None in state.squares:
        return 0  # A piece is not on the board yet.
    bit_of, step = _board(state.rules)
    free = ~state.blocked
    mover = bit_of[state.squares[state.mover]]
    waiter = bit_of[state.squares[1 - state.mover]]
    sign = 1 if player == state.mover else -1  # It turns the mover's score into the player's.

    # 1. While the mover has exactly one move, play it. The players then change roles.
    moves = step(mover) & free
    while moves.bit_count() == 1:
        free ^= moves
        mover, waiter = waiter, moves
        sign = -sign
        moves = step(mover) & free
    if not moves:
        return sign * -STUCK

    # 2. Take turns to spread by one step. `mover` and `waiter` hold each side's newest squares.
    lead = 0
    for _ in range(STEPS_EACH):
        mover = step(mover) & free
        free ^= mover
        waiter = step(waiter) & free
        free ^= waiter
        lead += mover.bit_count() - waiter.bit_count()
    return sign * lead


@cache
def _board(rules: Rules) -> tuple[dict[Square, int], Callable[[int], int]]:
    """Return each square's bit, and a function that makes one step from many squares at once."""
    forward_steps = shifts(rules)

    @lru_cache(maxsize=MOST_REMEMBERED)
    def step(squares: int) -> int:
        """Return every square, free or not, that is one step from any of `squares`."""
        reached = 0
        for distance, starts in forward_steps:
            reached |= (squares & starts) << distance  # The step forwards.
            reached |= (squares >> distance) & starts  # The same step backwards.
        return reached

    return _bits(rules), step


def shifts(rules: Rules) -> list[tuple[int, int]]:
    """List the piece's steps towards higher bits, each as `(distance, starts)`.

    The step moves a bit by `distance`. `starts` holds the squares from which it stays on the board.
    The other steps are these in reverse, so they are not listed.
    """
    _, cols, piece = rules
    bit_of = _bits(rules)
    forward_steps = []
    for down, right in STEPS[piece]:
        distance = down * cols + right
        starts = 0
        for (row, col), bit in bit_of.items():
            if (row + down, col + right) in bit_of:
                starts |= bit
        if distance > 0 and starts:
            forward_steps.append((distance, starts))
    return forward_steps


def _bits(rules: Rules) -> dict[Square, int]:
    """Return, for each square, the bitboard that holds only that square."""
    rows, cols, _ = rules
    bit_of = {}
    for row in range(rows):
        for col in range(cols):
            bit_of[row, col] = 1 << (row * cols + col)
    return bit_of
