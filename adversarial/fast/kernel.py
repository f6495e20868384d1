"""The compiled search. A set of squares, or a piece, is a 64-bit number with a bit a square.

`rules` is `(steps, slides)`. Each of four steps is how far it shifts a bit, and the squares from
which it stays on the board. The other four are the same steps backwards.

It is all in one file, because numba's cache notices a change only in a function's own file.
"""

from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F")


def compiled(function: F) -> F:
    return cast(F, njit(cache=True, nogil=True)(function))


LOST, WON, UNKNOWN = 0, 1, 2


@compiled
def count(squares: int) -> int:
    total = 0
    while squares:  # The compiler knows this loop, and makes it one instruction.
        squares &= squares - 1
        total += 1
    return total


@compiled
def step(squares: int, steps: Any) -> int:
    """Every square that is one step from any of `squares`."""
    near = 0
    for by, starts in steps:
        near |= ((squares & starts) << by) | ((squares >> by) & starts)
    return near


@compiled
def moves(piece: int, free: int, rules: Any) -> int:
    steps, slides = rules
    found = step(piece, steps) & free
    if slides:
        for by, starts in steps:
            forwards = backwards = piece
            while forwards | backwards:
                forwards = ((forwards & starts) << by) & free
                backwards = (backwards >> by) & starts & free
                found |= forwards | backwards
    return found


@compiled
def reachable(pieces: int, free: int, steps: Any) -> int:
    """The free squares that either piece could still get to."""
    region = 0
    while pieces:
        pieces = step(pieces, steps) & free & ~region
        region |= pieces
    return region


@compiled
def worth_trying(me: int, free: int, other: int, rules: Any) -> int:
    """A move that wins at once, or else all but those that are plain to lose at the next turn."""
    kept = untried = moves(me, free, rules)
    while untried:
        move = untried & -untried  # The lowest bit.
        untried ^= move
        mine, theirs = moves(move, free ^ move, rules), moves(other, free ^ move, rules)
        if not theirs:
            return move
        if not mine or (count(mine) == 1 and mine & theirs):
            kept ^= move
    return kept


@compiled
def most_promising(untried: int, free: int, other: int, rules: Any) -> int:
    """The move that leaves the mover most room, and the other player least."""
    steps, best, best_score = rules[0], untried & -untried, -1000
    if best == untried:
        return best
    while untried:
        move = untried & -untried
        untried ^= move
        left = free ^ move
        mine, theirs = moves(move, left, rules), moves(other, left, rules)
        score = count(mine) + count(step(mine, steps) & left)
        score -= 2 * count(theirs) + count(step(theirs, steps) & left)
        if score > best_score:
            best, best_score = move, score
    return best


@compiled
def address(free: int, me: int, other: int, size: int) -> tuple[int, int]:
    """A position's row in the table, and both squares as a number whose last bit is spare."""
    pieces = count(me - 1) << 7 | count(other - 1) << 1
    mixed = (free ^ free >> 29 ^ pieces << 50) * 0x2545F4914F6CDD1D
    return (mixed ^ mixed >> 32) & (size - 1), pieces


@compiled
def search(stack: Any, ply: int, table: Any, rules: Any, most: int) -> tuple[int, int, int]:
    """Search on from `stack[ply]`, whose rows are (free, me, other, untried moves).

    Returns the root's result, the ply and the nodes. After `most` nodes the result is UNKNOWN,
    and the next call carries on from that ply.
    """
    for nodes in range(1, most + 1):
        free, me, other = stack[ply, 0], stack[ply, 1], stack[ply, 2]
        untried, result = worth_trying(me, free, other, rules), LOST
        if untried:
            free = reachable(me | other, free, rules[0])
            row, pieces = address(free, me, other, len(table))
            known = table[row, 0] == free and table[row, 1] & ~1 == pieces  # The whole position.
            result = table[row, 1] & 1 if known else UNKNOWN
            stack[ply, 0] = free

        while result != UNKNOWN:  # Back up, as far as a position with a move still to try.
            if ply == 0:
                return result, ply, nodes
            ply -= 1
            free, me, other, untried = stack[ply, 0], stack[ply, 1], stack[ply, 2], stack[ply, 3]
            result = WON if result == LOST else UNKNOWN if untried else LOST
            if result != UNKNOWN:
                row, pieces = address(free, me, other, len(table))
                table[row, 0], table[row, 1] = free, pieces | result

        move = most_promising(untried, free, other, rules)
        stack[ply, 3] = untried ^ move
        ply += 1
        stack[ply, 0], stack[ply, 1], stack[ply, 2] = free ^ move, other, move
    return UNKNOWN, ply, most


SURE = 1000


@compiled
def glance(free: int, me: int, other: int, depth: int, rules: Any, stack: Any) -> tuple[int, int]:
    """What alpha-beta with `improved` makes of a position at `depth`, and its nodes.

    A win that it can see is worth `SURE`. Rows of `stack` are (free, me, other, untried, α, β,
    killer).
    """
    ply, nodes, alpha, beta = 0, 0, -SURE, SURE
    while True:
        nodes += 1
        untried = moves(me, free, rules)
        if not untried or ply == depth:
            value = count(untried) - count(moves(other, free, rules)) if untried else -SURE
            while True:
                if ply == 0:
                    return value, nodes
                ply -= 1
                untried, alpha, beta = stack[ply, 3], stack[ply, 4], stack[ply, 5]
                if -value > alpha:
                    alpha, stack[ply, 6] = -value, stack[ply + 1, 2]
                if untried and alpha < beta:
                    break
                value = alpha
            free, me, other = stack[ply, 0], stack[ply, 1], stack[ply, 2]
        move = untried & stack[ply, 6] or untried & -untried
        stack[ply, 0], stack[ply, 1], stack[ply, 2] = free, me, other
        stack[ply, 3], stack[ply, 4], stack[ply, 5] = untried ^ move, alpha, beta
        free, me, other, alpha, beta, ply = free ^ move, other, move, -beta, -alpha, ply + 1
        stack[ply, 2] = other
