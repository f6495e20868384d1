"""The rules of the small games, against published counts and plain oracles."""

import pickle
from collections import Counter
from itertools import product
from math import nan

import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial import MAX, MIN, GameError, IllegalMove, after
from adversarial.arena import playout, random_agent
from adversarial.drawing import state_graph
from adversarial.games import Isolation, Max, Min, Nim, TicTacToe, TreeGame


def levels(game):
    """For each ply, every state with the number of move sequences that reach it."""
    level = Counter([game.initial])
    while level:
        yield level
        above = level
        level = Counter()
        for state, ways in above.items():
            for move in game.actions(state):
                level[game.result(state, move)] += ways


def test_tic_tac_toe_tree():
    game = TicTacToe()
    ways = sum(levels(game), Counter())
    outcomes = Counter()
    for state in filter(game.is_terminal, ways):
        outcomes[game.utility(state, MAX)] += ways[state]
        assert game.utility(state, MIN) == -game.utility(state, MAX)
    assert ways.total() == 549_946
    assert outcomes == {1: 131_184, -1: 77_904, 0: 46_080}


def test_tic_tac_toe_positions():
    def board_images(board):
        for _ in range(4):
            board = "".join(board[i] for i in (6, 3, 0, 7, 4, 1, 8, 5, 2))
            yield from (board, board[6:] + board[3:6] + board[:3])

    game = TicTacToe()
    states = list(state_graph(game))
    assert len(states) == 5_478
    assert sum(not game.is_terminal(state) for state in states) == 4_520
    assert len({min(board_images(game.board(state))) for state in states}) == 765


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (Isolation(2, 3), [6, 30, 100, 236, 344, 248]),
        (Isolation(5, 5), [25, 600, 7_080, 77_248, 728_008, 6_315_472]),
        (Isolation(8, 8, start=[(0, 0), (7, 7)]), [20, 377, 7_594, 146_620, 2_760_978]),
        (Isolation(5, 5, "knight"), [25, 600, 2_208, 7_712, 24_160, 73_248, 190_528, 475_040]),
        (
            Isolation(7, 7, "knight"),
            [49, 2_352, 11_280, 52_672, 232_416, 999_456, 4_226_272, 17_453_216],
        ),
    ],
    ids=repr,
)
def test_isolation_move_sequences(game, counts):
    # The first plies are counted in full. So the count by symmetry is checked against that too.
    assert sequences(game, game.initial, 4) == counts[:4]

    # Openings that are mirror images of each other have equal counts, so search one of each kind.
    found = [0] * (len(counts) - 2)
    for opening, images in kinds_of_opening(game).items():
        for ply, count in enumerate(sequences(game, after(game, *opening), len(found))):
            found[ply] += images * count
    assert found == counts[2:]


def sequences(game, state, plies):
    """Count the sequences of one move from `state`, of two moves, and so on up to `plies`."""
    counts = [0] * plies

    def visit(state, ply):
        moves = game.actions(state)
        counts[ply] += len(moves)
        if ply + 1 < plies:
            for move in moves:
                visit(game.result(state, move), ply + 1)

    visit(state, 0)
    return counts


def kinds_of_opening(game):
    """Map one of each kind of two-move opening to how many openings are of that kind."""
    kinds = Counter()
    for first in game.actions(game.initial):
        for second in game.actions(after(game, first)):
            if game.rows == game.cols and game.initial.location(MAX) is None:
                pairs = zip(images(first, game.rows), images(second, game.rows), strict=True)
                kinds[min(pairs)] += 1
            else:
                kinds[first, second] += 1
    return kinds


def images(square, size):
    """Where a square goes when a square board is turned or mirrored, in each of the eight ways."""
    row, col = square
    for _ in range(4):
        row, col = col, size - 1 - row
        yield row, col
        yield col, row


def test_random_queen_games():
    game, agent = Isolation(5, 5), random_agent(0)
    games = []  # For each game, how many moves there were to choose from at each turn.
    for _ in range(2000):
        *unfinished, _ = playout(game, agent, agent)
        games.append([len(game.actions(state)) for state in unfinished])
    placed = [count for row in games for count in row[2:]]
    assert sum(map(len, games)) / 2000 == pytest.approx(17.6, abs=0.2)
    assert sum(map(sum, games)) / sum(map(len, games)) == pytest.approx(8.4, abs=0.1)
    assert (sum(placed) / len(placed), max(placed)) == (pytest.approx(6.3, abs=0.1), 16)


@given(st.integers(1, 6), st.integers(1, 6), st.sampled_from(["queen", "knight"]), st.integers())
def test_isolation_on_any_rectangle(rows, cols, piece, seed):
    game, agent, used = Isolation(rows, cols, piece), random_agent(seed), set()

    def reaches(origin, target):
        if origin is None or target in used:
            return target not in used
        down, right = target[0] - origin[0], target[1] - origin[1]
        if piece == "knight":
            return abs(down * right) == 2
        n = max(abs(down), abs(right))
        way = {(origin[0] + down * i // n, origin[1] + right * i // n) for i in range(1, n)}
        return (down * right == 0 or abs(down) == abs(right)) and not way & used

    for ply, state in enumerate(playout(game, agent, agent)):
        used |= set(state.squares)
        board = list(product(range(rows), range(cols)))
        legal = [square for square in board if reaches(state.squares[ply % 2], square)]
        assert game.actions(state) == legal
        assert game.is_terminal(state) == (not legal)
        for square in set(board) - set(legal):
            with pytest.raises(IllegalMove):
                game.result(state, square)
    assert game.utility(state, ply % 2) == -1 == -game.utility(state, 1 - ply % 2)


@pytest.mark.parametrize("game", [TicTacToe(), Nim(2, 1), Isolation(3, 3), TreeGame([[1], 2])])
@pytest.mark.parametrize("move", [-1, 9, "a", None, [0, 0], (9, 9), (0, -1)])
def test_an_illegal_move_lists_the_legal_ones(game, move):
    with pytest.raises(IllegalMove, match="The legal moves are"):
        game.result(game.initial, move)


@pytest.mark.parametrize("game", [TicTacToe(), Nim(2, 1), Isolation(3, 3), TreeGame([[1], 2])])
def test_no_utility_before_the_end(game):
    with pytest.raises(GameError, match="Only a finished game"):
        game.utility(game.initial, MAX)


def test_no_move_after_the_end():
    game = TicTacToe()
    with pytest.raises(IllegalMove, match="game is over"):
        game.result(after(game, 0, 3, 1, 4, 2), 8)


@given(oracles.trees(), st.sampled_from(["max", "min"]))
def test_a_tree_prints_as_the_code_that_makes_it(tree, root):
    extra = ", root='min'" if root == "min" else ""
    assert repr(pickle.loads(pickle.dumps(TreeGame(tree, root)))) == f"TreeGame({tree}{extra})"


def test_named_moves_and_extra_turns():
    game = TreeGame({"stay": 4, "go": Max([1, Min({"x": 9}), [2]])})
    assert game.actions(()) == ["stay", "go"]
    assert [game.to_move(s) for s in [("go",), ("go", 1), ("go", 2)]] == [MAX, MIN, MIN]
    edited = game.with_leaves({("go", 1, "x"): -3})
    assert repr(edited) == "TreeGame({'stay': 4, 'go': Max([1, {'x': -3}, [2]])})"
    assert game.utility(("go", 1, "x"), MIN) == -9


def test_random_trees_follow_their_seed():
    first, again, other = (TreeGame.random(3, 2, seed=seed).leaves for seed in (1, 1, 2))
    assert first == again != other
    assert list(first) == list(product(range(3), repeat=2))


LOOP = [1]
LOOP.append(LOOP)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: TreeGame([1, []]), r"node at \(1,\) is \[\]"),
        (lambda: TreeGame([1, "2"]), "must be a number"),
        (lambda: TreeGame([nan]), "is nan"),
        (lambda: TreeGame(LOOP), "contain itself"),
        (lambda: TreeGame([[0] * 1000] * 1000), "100,000 nodes"),
        (lambda: TreeGame.random(10, 50), "100,000 nodes"),
        (lambda: TreeGame([1], root="first"), "'max' or 'min'"),
        (lambda: TreeGame([1]).with_leaves({(5,): 0}), "not the path of a leaf"),
        (lambda: Isolation(0, 3), "from 1 to 26"),
        (lambda: Isolation(3, 3, "rook"), "'queen' or 'knight'"),
        (lambda: Isolation(3, 3, start=[(0, 0), (0, 0)]), "2 different"),
        (lambda: Isolation(3, 3, start=[(0, 0), (3, 0)]), "2 different"),
        (lambda: Isolation(3, 3, start=(0, 0)), "2 different"),
        (lambda: Nim([3, 4]), r"Nim\(3, 4, 5\)"),
    ],
)
def test_bad_arguments(make, message):
    with pytest.raises(GameError, match=message):
        make()
