"""Go's rules, playouts and UCT, compiled. A set of points is a number with eight bits a row.

The eighth is never on the board, so a shift cannot wrap round. A game in progress is one array:
the fields below, then Black's and White's stones on every board so far, for the ko rule.

It is all in one file, because numba's cache notices a change only in a function's own file.
"""

from math import log, sqrt
from typing import Any

from adversarial.fast.kernel import compiled, count

LARGEST = 7
PASS = 1 << 56
MINE, THEIRS, MOVER, PASSES, LAST, USED, END, BOARD, LEAD, BOARDS = range(10)
# MINE: the mover's stones. USED: every point that has held a stone. END: where the next board
# goes. BOARD: all its points. LEAD: komi, doubled and rounded to keep who wins.
STONES, OTHERS, MOVE, UNTRIED, CHILD, SIBLING, VISITS, TOTAL = range(8)  # A node of the tree.


@compiled
def beside(points: int) -> int:
    return points << 1 | points >> 1 | points << 8 | points >> 8


@compiled
def joined(points: int, within: int) -> int:
    more = points
    while more:
        more = beside(more) & within & ~points
        points |= more
    return points


@compiled
def captured(stone: int, colour: int, safe: int) -> int:
    """The group of `stone`, unless it includes one of the `safe` stones."""
    while not stone & safe:
        more = beside(stone) & colour & ~stone
        if not more:
            return stone
        stone |= more
    return 0


@compiled
def place(point: int, mine: int, theirs: int, board: int) -> tuple[int, int]:
    """Both sides' stones after a move on an empty point. Suicide leaves the mover none."""
    mine |= point
    safe = beside(board & ~(mine | theirs))
    threatened, dead = beside(point) & theirs & ~safe, 0
    while threatened:
        dead |= captured(threatened & -threatened, theirs, safe)
        threatened &= ~dead & (threatened - 1)
    if not dead and captured(point, mine, safe):
        return 0, theirs
    return mine, theirs & ~dead


@compiled
def repeats(game: Any, end: int, mover: int, mine: int, theirs: int) -> bool:
    black, white = (theirs, mine) if mover else (mine, theirs)
    for at in range(end - 2, BOARDS - 1, -2):  # noqa: SIM110 (numba has no generators here)
        if game[at] == black and game[at + 1] == white:
            return True
    return False


@compiled
def eyes(mine: int, theirs: int, board: int) -> int:
    a, b, c, d = theirs << 9, theirs << 7, theirs >> 7, theirs >> 9
    edge = ~(board << 9 & board >> 9)
    false = (a | b) & (c | d) | a & b | c & d | edge & (a | b | c | d)
    return board & ~beside(board & ~mine) & ~false


@compiled
def outcome(game: Any, mover: int, mine: int, theirs: int) -> int:
    """1, 0 or -1 for Black, if the game ended as it stands."""
    empty = game[BOARD] & ~(mine | theirs)
    lead = count(joined(mine, empty)) - count(joined(theirs, empty))
    lead = 2 * (-lead if mover else lead) - game[LEAD]
    return int(lead > 0) - int(lead < 0)


@compiled
def pick(points: int, seed: int) -> tuple[int, int]:
    """One of `points` at random, and the next seed. The generator is Marsaglia's xorshift."""
    seed ^= seed << 13
    seed ^= seed >> 7 & (1 << 57) - 1
    seed ^= seed << 17
    skip, at = (seed >> 32 & 0xFFFFFFFF) * count(points) >> 32, 0
    for width in (32, 16, 8, 4, 2, 1):
        below = count(points >> at & (1 << width) - 1)
        beyond = -int(skip >= below)  # A mask, since a branch here could not be predicted.
        skip, at = skip - (below & beyond), at + (width & beyond)
    return 1 << at, seed


@compiled
def play_out(
    game: Any, mine: int, theirs: int, mover: int, passes: int, used: int, end: int, seed: int
) -> tuple[int, int, int]:
    """The outcome of random play, its length, and the next seed. Its boards go in from `end`."""
    board, length = game[BOARD], 0
    while passes < 2 and end < len(game):
        points = board & ~(mine | theirs | eyes(mine, theirs, board))
        passes += 1
        while points:
            point, seed = pick(points, seed)
            new, left = place(point, mine, theirs, board)
            if new and not (point & used and repeats(game, end, mover, new, left)):
                game[end + mover], game[end + 1 - mover] = new, left
                mine, theirs, passes, used, end = new, left, 0, used | point, end + 2
                break
            points ^= point
        mine, theirs, mover, length = theirs, mine, 1 - mover, length + 1
    return outcome(game, mover, mine, theirs), length, seed


@compiled
def play_outs(game: Any, times: int, seed: int) -> tuple[int, int]:
    """The sum of the outcomes of many playouts, and of their lengths."""
    total = moves = 0
    for _ in range(times):
        result, length, seed = play_out(
            game, game[MINE], game[THEIRS], game[MOVER], game[PASSES], game[USED], game[END], seed
        )
        total, moves = total + result, moves + length
    return total, moves


@compiled
def advance(game: Any, point: int) -> None:
    """Make a move that is known to be legal. A game with no room for more boards ends."""
    mine, theirs, mover, end = game[MINE], game[THEIRS], game[MOVER], game[END]
    game[PASSES] += 1
    game[LAST] = point & game[BOARD]
    if point != PASS:
        mine, theirs = place(point, mine, theirs, game[BOARD])
        game[end + mover], game[end + 1 - mover] = mine, theirs
        game[PASSES], game[END] = 0 if end + 2 < len(game) else 2, end + 2
        game[USED] |= point
    game[MINE], game[THEIRS], game[MOVER] = theirs, mine, 1 - mover


@compiled
def best_child(tree: Any, node: int, exploration: float) -> int:
    """By UCB1. Results run from -1 to 1, which doubles the bonus."""
    bonus = 2 * exploration * sqrt(log(tree[node, VISITS]))
    best, highest, child = 0, -2.0, tree[node, CHILD]
    while child:
        share = 1 / tree[child, VISITS]
        score = tree[child, TOTAL] * share + bonus * sqrt(share)
        if score > highest:
            best, highest = child, score
        child = tree[child, SIBLING]
    return best


@compiled
def grow(
    game: Any, tree: Any, size: int, simulations: int, exploration: float, seed: int
) -> tuple[int, int]:
    """Run more simulations on a tree of `size` nodes. Give its new size, and the playouts' moves.

    Node 0 is the root. A node's TOTAL is for the player who moved into it.
    """
    board, path, moves = game[BOARD], [0], 0
    if not size:
        tree[0] = 0
        tree[0, STONES], tree[0, OTHERS], size = game[MINE], game[THEIRS], 1
        tree[0, UNTRIED] = board & ~(game[MINE] | game[THEIRS]) | PASS
    for _ in range(simulations):
        node, mover, passes, used, end = 0, game[MOVER], game[PASSES], game[USED], game[END]
        mine, theirs, grown = game[MINE], game[THEIRS], False
        path.clear()
        while passes < 2 and not grown and end < len(game):
            while tree[node, UNTRIED] and not grown:
                point, seed = pick(tree[node, UNTRIED], seed)
                tree[node, UNTRIED] ^= point
                new, left = (mine, theirs) if point == PASS else place(point, mine, theirs, board)
                grown = point == PASS or (
                    new != 0 and not (point & used and repeats(game, end, mover, new, left))
                )
            if grown:
                tree[size] = 0
                tree[size, STONES], tree[size, OTHERS], tree[size, MOVE] = left, new, point
                tree[size, UNTRIED] = board & ~(new | left) | PASS
                tree[size, SIBLING], tree[node, CHILD] = tree[node, CHILD], size
                node, size = size, size + 1
            else:
                node = best_child(tree, node, exploration)
            path.append(node)
            mine, theirs, mover = tree[node, STONES], tree[node, OTHERS], 1 - mover
            passes += 1
            if tree[node, MOVE] != PASS:
                game[end + mover], game[end + 1 - mover] = mine, theirs
                passes, used, end = 0, used | tree[node, MOVE], end + 2
        result, length, seed = play_out(game, mine, theirs, mover, passes, used, end, seed)
        moves += length
        result = -result if game[MOVER] else result
        tree[0, VISITS] += 1
        for node in path:
            tree[node, VISITS] += 1
            tree[node, TOTAL] += result
            result = -result
    return size, moves
