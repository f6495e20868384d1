"""Search seeded random positions for the horizon effects that chapter 9 shows.

python tools/find_horizons.py chess|wall [FIRST_SEED]

Each find is printed with its seed. The lesson uses and verifies chess seed 8147, and wall seeds
671317 (the wall wins) and 807986 (it loses).
"""

import argparse
from itertools import count
from random import Random

from adversarial import MAX, MIN, GameError, iterative_deepening
from adversarial.game import State
from adversarial.games import Chess, Isolation
from adversarial.heuristics import improved, material, partition_aware, reachable
from adversarial.search.deepening import Answer

MOST_NODES = 200_000
EMPTY = "1"  # In FEN, the notation for chess positions, a digit counts empty squares.
LEFT_CORNER_SQUARES = [0, 8]  # a8 and a7. Squares are numbered in reading order.
PAWN_SQUARES = range(8, 56)  # All but the first and last ranks.
RANDOM_PLIES = 10
PLIES_TO_WIN = 13


def random_chess(rng: Random) -> Chess:
    """Place a white bishop by a corner, the kings, a black rook or knight, and a few pawns."""
    board = [EMPTY] * 64
    board[rng.choice(LEFT_CORNER_SQUARES)] = "B"
    pieces = ["K", "k", rng.choice("rn")]
    pieces += ["P"] * rng.randint(2, 3)
    pieces += ["p"] * rng.randint(2, 3)
    for piece in pieces:
        free = [square for square in PAWN_SQUARES if board[square] == EMPTY]
        board[rng.choice(free)] = piece
    ranks = "/".join("".join(board[start : start + 8]) for start in range(0, 64, 8))
    for length in range(8, 1, -1):
        ranks = ranks.replace(EMPTY * length, str(length))
    return Chess(f"{ranks} w - - 0 1")


def delaying_sacrifice(seed: int) -> str | None:
    """Describe this seed's position, if a search gives up a pawn in it only to hide a loss."""
    try:
        game = random_chess(Random(seed))
    except GameError:
        return None
    root = game.initial

    def search(state: State, depth: int, quiescence: bool = False) -> Answer:
        return iterative_deepening(
            game, state, depth=depth, evaluate=material, quiescence=quiescence, nodes=MOST_NODES
        )

    if game.in_check(root) or game.is_terminal(root) or game.noisy_moves(root):
        return None

    # At depth 3, the search gives check and expects to lose only a pawn.
    a_pawn_down = material(root, MAX) - 1
    if search(root, 2).value != a_pawn_down:
        return None
    hasty = search(root, 3)
    child = game.result(root, hasty.move)
    if hasty.value != a_pawn_down or not game.in_check(child):
        return None

    # Every better search sees a larger loss, and sees that the check makes it larger still.
    for depth in (3, 4, 5, 6):
        best = search(root, depth, quiescence=True)
        chosen = search(child, depth - 1, quiescence=True)
        if best.proven or chosen.proven or not chosen.value < best.value < a_pawn_down:
            return None
    return f"{game!r}: {hasty.move} comes to {chosen.value}, and {best.move} to {best.value}"


def wall(seed: int) -> str | None:
    """Describe this seed's position, if a wall in it looks best and only one move wins."""
    rng = Random(seed)
    game = Isolation(5, 5)
    state = game.initial
    played = []
    for _ in range(RANDOM_PLIES):
        if game.is_terminal(state):
            return None
        move = rng.choice(game.actions(state))
        played.append(move)
        state = game.result(state, move)

    children = {move: game.result(state, move) for move in game.actions(state)}
    walls = [move for move, child in children.items() if is_seven_against_six(child)]
    if not walls or not players_can_meet(state):
        return None
    values = [iterative_deepening(game, child).value for child in children.values()]
    if values.count(1) != 1:
        return None

    move = iterative_deepening(game, state, depth=1, evaluate=partition_aware).move
    answers = {
        depth: iterative_deepening(game, state, depth=depth, evaluate=improved)
        for depth in range(1, PLIES_TO_WIN + 1)
    }
    disagreeing = [answer for answer in answers.values() if answer.move != move]
    if move not in walls or len(disagreeing) < 4 or answers[PLIES_TO_WIN - 1].proven:
        return None
    return f"after {played}, the wall is {move}, and only {answers[PLIES_TO_WIN].move} wins"


def players_can_meet(state: State) -> bool:
    """Tell whether there is a square that both players can still reach."""
    return bool(reachable(state, MAX) & reachable(state, MIN))


def is_seven_against_six(state: State) -> bool:
    """Tell whether a wall has left MAX with 7 squares, and MIN with 6 others."""
    if len(reachable(state, MAX)) != 7 or len(reachable(state, MIN)) != 6:
        return False
    return not players_can_meet(state)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kind", choices=["chess", "wall"])
    parser.add_argument("first_seed", nargs="?", type=int, default=0)
    args = parser.parse_args()
    find = delaying_sacrifice if args.kind == "chess" else wall
    for seed in count(args.first_seed):
        found = find(seed)
        if found:
            print(f"seed {seed}: {found}", flush=True)


if __name__ == "__main__":
    main()
