"""Turning and flipping Isolation positions."""

from functools import cache
from itertools import product

from adversarial.games.isolation import IsolationState, Square

Turn = dict[Square, Square]


@cache
def turns(rows: int, cols: int) -> list[Turn]:
    """Where each square goes, for each symmetry of the board: eight if it is square, else four."""
    squares = list(product(range(rows), range(cols)))
    flips = [
        {(r, c): (rows - 1 - r if down else r, cols - 1 - c if across else c) for r, c in squares}
        for down, across in product((False, True), repeat=2)
    ]
    return flips + [{at: to[::-1] for at, to in flip.items()} for flip in flips if rows == cols]


def turned(state: IsolationState, turn: Turn) -> IsolationState:
    cols, blocked, left = state.rules[1], 0, state.blocked
    while left:
        row, col = turn[divmod((left & -left).bit_length() - 1, cols)]
        blocked, left = blocked | 1 << row * cols + col, left & left - 1
    return state._replace(blocked=blocked, squares=tuple(at and turn[at] for at in state.squares))


def canonical(state: IsolationState) -> tuple[IsolationState, Turn]:
    """The one position that stands for all of `state`'s images, and the turn that gives it."""

    def pieces(turn: Turn) -> list[Square]:
        return [turn[at] for at in state.squares if at]

    first = min(map(pieces, turns(*state.size())))  # This nearly always settles it, and is quick.
    images = [(turned(state, turn), turn) for turn in turns(*state.size()) if pieces(turn) == first]
    return min(images, key=lambda image: image[0].blocked)


def mirror_move(state: IsolationState) -> Square | None:
    """A move after which the mover can copy the other player for ever, if there is one."""
    (rows, cols, piece), theirs = state.rules, state.squares[1 - state.mover]
    half_turn = turns(rows, cols)[3]
    if not theirs or (move := half_turn[theirs]) not in state.moves(state.mover):
        return None
    child = state._replace(blocked=state.blocked | 1 << move[0] * cols + move[1])
    # An open centre has no image. With no centre square, a queen can slide in her image's way.
    safe = child.blocked >> rows * cols // 2 & 1 if rows * cols % 2 else piece == "knight"
    return move if safe and turned(child, half_turn).blocked == child.blocked else None
