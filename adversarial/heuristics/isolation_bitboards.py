"""Evaluating Isolation by who can get where first, with each set of squares held as bits."""

from collections.abc import Callable
from functools import cache, lru_cache

from adversarial.game import State
from adversarial.games.isolation import STEPS, Rules, Square, _routes


def shifts(rules: Rules) -> list[tuple[int, int]]:
    """For each step towards higher bits: how far it shifts, and the squares it can start from."""
    bit, (_, cols, piece) = _routes(rules)[None], rules
    steps = [
        (down * cols + right, sum(b for (r, c), b in bit.items() if (r + down, c + right) in bit))
        for down, right in STEPS[piece]
    ]
    return [(by, starts) for by, starts in steps if by > 0 and starts]


@cache
def bitboards(rules: Rules) -> tuple[dict[Square, int], Callable[[int], int]]:
    """Each square's bit, and a function from some squares to all those one step away.

    A step is a knight's jump, or for a queen one square.
    """
    bit, forwards = _routes(rules)[None], shifts(rules)

    @lru_cache(maxsize=2**16)
    def step(squares: int) -> int:
        near = 0
        for by, starts in forwards:
            near |= (squares & starts) << by | squares >> by & starts
        return near

    return bit, step


def territory(state: State, player: int) -> float:
    """Play out any forced moves. Then count who gets to more squares first, in three steps each."""
    blocked, squares, mover, rules, _ = state
    if None in squares:
        return 0
    bit, step = bitboards(rules)
    free, first, second = ~blocked, bit[squares[mover]], bit[squares[1 - mover]]
    sign = 1 if player == mover else -1
    while (ways := step(first) & free).bit_count() == 1:
        free, first, second, sign = free ^ ways, second, ways, -sign
    if not ways:
        return -1000 * sign
    lead = 0
    for _ in range(3):
        first = step(first) & free
        free ^= first
        second = step(second) & free
        free ^= second
        lead += first.bit_count() - second.bit_count()
    return sign * lead
