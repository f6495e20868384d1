"""Connect Four and chess: their rules, and playing them by clicking."""

import re
import subprocess
import sys
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial import MAX, MIN, GameError, IllegalMove, after, draw, play
from adversarial.games import Chess, ConnectFour


def test_connect_four_positions():
    game = ConnectFour()
    level = {game.initial}
    for expected in (7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275):
        level = {game.result(state, move) for state in level for move in game.actions(state)}
        assert len(level) == expected


def has_four(grid, mark):
    return any(
        all(grid.get((row + i * down, col + i * across)) == mark for i in range(4))
        for (row, col), (down, across) in product(grid, [(0, 1), (1, 0), (1, 1), (1, -1)])
    )


@given(st.integers(0, 10**6))
def test_connect_four_against_a_plain_grid(seed):
    game, rng, grid = ConnectFour(), Random(seed), {}
    state = game.initial
    while True:
        rows = ["".join(grid.get((r, c), ".") for c in range(7)) for r in range(6)]
        assert list(game.board(state)) == rows
        score = 0
        if has_four(grid, "X"):
            score = 1
        elif has_four(grid, "O"):
            score = -1
        assert game.is_terminal(state) == bool(score or len(grid) == 42)
        if game.is_terminal(state):
            assert (game.utility(state, MAX), game.utility(state, MIN)) == (score, -score)
            return
        mine, theirs = "OX" if len(grid) % 2 else "XO"
        lands = {c: (r, c) for r, c in product(range(6), range(7)) if (r, c) not in grid}
        wins = [c for c in sorted(lands) if has_four(grid | {lands[c]: mine}, mine)]
        assert (game.actions(state), game.noisy_moves(state)) == (sorted(lands), wins)
        assert game.in_check(state) == any(
            has_four(grid | {s: theirs}, theirs) for s in lands.values()
        )
        # Half of the games avoid winning, so that they fill the board.
        quiet = [c for c in lands if c not in wins]
        move = rng.choice(quiet if quiet and seed % 2 == 0 else list(lands))
        state = game.result(state, move)
        grid[lands[move]] = mine


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        (ConnectFour(), [0] * 7),
        (ConnectFour(), [7]),
        (ConnectFour(), [[1]]),
        (Chess(), ["e2e5"]),
        (Chess(), [[1]]),
    ],
)
def test_illegal_moves(game, moves):
    with pytest.raises(IllegalMove, match="legal moves are"):
        game.result(after(game, *moves[:-1]), moves[-1])


@pytest.mark.parametrize(
    ("fen", "counts"),  # Published perft counts, which take in castling, en passant and promotion.
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", [20, 400, 8_902]),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", [48, 2_039]),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", [14, 191, 2_812]),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", [6, 264, 9_467]),
    ],
)
def test_chess_move_sequences(fen, counts):
    game = Chess(fen)
    level = [game.initial]
    for expected in counts:
        level = [game.result(state, move) for state in level for move in game.actions(state)]
        assert len(level) == expected


@pytest.mark.parametrize(
    ("fen", "moves", "value"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "f2f3 e7e5 g2g4 d8h4", -1),
        ("k7/8/8/8/8/8/1r6/K7 w", "a1b2", 0),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h2", 0),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h8", 1),
    ],
)
def test_how_chess_ends(fen, moves, value):
    game = Chess(fen)
    assert game.utility(after(game, *moves.split()), MAX) == value


def test_noisy_chess_moves():
    game = Chess("4k3/P7/8/3pP3/8/2q5/1P6/2R3K1 w - d6 0 1")
    moves = game.noisy_moves(game.initial)
    assert set(moves) == {"b2c3", "c1c3", "e5d6", "a7a8q", "a7a8r", "a7a8b", "a7a8n"}
    assert moves.index("b2c3") < moves.index("c1c3") < moves.index("e5d6")


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        ("", "empty"),
        (None, "text"),
        ("k7/" * 999, "200 characters"),
        ("8/8/8 w", "8 rows"),
        ("k7/8/8/8/8/8/8/K7 x", "'w' or 'b'"),
        ("8/8/8/8/8/8/8/K7 w", "missing king"),
        ("kP6/8/8/8/8/8/8/K7 w", "pawns on backrank"),
        ("k7/8/8/8/8/8/R7/K7 w", "just moved is in check"),
    ],
)
def test_a_bad_fen(fen, words):
    with pytest.raises(GameError, match=words):
        Chess(fen)


def test_without_python_chess():
    script = "import sys; sys.modules['chess'] = None; from adversarial.games import *; Chess()"
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "pip install chess" in error


def click(panel, name):
    button = re.search(f'<button([^>]*aria-label="{name}"[^>]*>|[^>]*>{name}<)', panel._html)[0]
    panel._act(*re.search(r'data-action="(.*?)" value="(.*?)"', button).groups())


def test_a_promotion_by_clicking():
    panel = play(Chess("7k/P7/8/8/8/8/8/K7 w"))
    for name in ["Pick the white king on a1", "Pick the white pawn on a7", "Promote on a8"]:
        click(panel, name)
    click(panel, "Promote to rook")
    assert "white rook at a8" in str(draw(panel._view.state))
    click(panel, "Undo")
    assert "white pawn at a7" in str(draw(panel._view.state))


def test_a_full_column_cannot_be_clicked():
    panel = play(ConnectFour())
    for _ in range(6):
        click(panel, "Play 2")
    click(panel, r"\(0, 2\): MIN")
    assert "not a legal move" in panel._html
    assert len(panel._view.history) == 6
