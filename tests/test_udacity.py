"""The private members of Udacity's two boards, and how that project's players are made."""

import copy
import pickle
import sys
from types import ModuleType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adversarial.agents.udacity import isolation
from adversarial.agents.udacity.board import Board
from adversarial.arena import Budget
from adversarial.arena._adapt import Unsuitable, adapt
from adversarial.games import Isolation

KNIGHTS = Isolation(7, 7, piece="knight")


def expected_members(moves, height, width):
    """Work out both generations' lists from the moves alone."""
    rows = [[0] * width for _ in range(height)]
    for ply, (row, col) in enumerate(moves):
        rows[row][col] = 1 + ply % 2
    last = [([None, *moves[seat::2]])[-1] for seat in (0, 1)]
    first, second = (square and square[0] + square[1] * height for square in last)
    squares = [int(rows[row][col] > 0) for col in range(width) for row in range(height)]
    return rows, last, [*squares, len(moves) % 2, second, first]


def assert_shows(board, moves, one, two):
    rows, last, flat = expected_members(moves, board.height, board.width)
    mover, waiter = (two, one) if len(moves) % 2 else (one, two)
    assert board._board_state == flat
    assert board.hash() == hash(str(flat))
    assert board.__board_state__ == rows
    assert board.__last_player_move__ == {one: last[0], two: last[1]}
    assert board.__player_symbols__ == {0: 0, one: 1, two: 2}
    assert (board._player_1, board._player_2) == (one, two)
    assert (board.__player_1__, board.__player_2__) == (one, two)
    assert (board._active_player, board._inactive_player) == (mover, waiter)
    assert (board.__active_player__, board.__inactive_player__) == (mover, waiter)
    origin = last[len(moves) % 2]
    assert board.__get_moves__(origin) == board._Board__get_moves(origin) == board.get_legal_moves()


class Spy:
    def get_move(self, game, time_left):
        self.board = game


@settings(max_examples=25)
@given(
    st.integers(2, 6),
    st.integers(3, 6),
    st.sampled_from(["knight", "queen"]),
    st.randoms(use_true_random=False),
)
def test_an_agents_board_has_the_members_of_both_generations(height, width, piece, rng):
    spy = Spy()
    agent, _, game = adapt(spy, Isolation(height, width, piece=piece), Budget(seconds=1), 1)
    state = game.initial
    moves = []
    while not game.is_terminal(state):
        agent(game, state)
        board = spy.board
        assert board.active_player is spy
        assert sorted(board.get_legal_moves()) == game.actions(state)
        players = board._player_1, board._player_2
        if rng.random() < 0.5:  # This leaves the board in the older layout.
            assert_shows(board, moves, *players)
        move = rng.choice(game.actions(state))
        assert_shows(board.forecast_move(move), [*moves, move], *players)
        assert_shows(copy.deepcopy(board), moves, *players)
        moves.append(move)
        state = game.result(state, move)


def board_after(*moves, width=4, height=3):
    board = Board("a", "b", width, height)
    for move in moves:
        board.apply_move(move)
    return board


def test_a_move_can_be_taken_back_through_either_generations_members():
    opening = [(0, 0), (2, 3)]
    newer = board_after(*opening, (1, 2))
    cells = newer._board_state
    cells[7], cells[-1], cells[-3] = 0, 0, 0
    newer._active_player, newer._inactive_player = "a", "b"
    assert_shows(newer, opening, "a", "b")

    older = board_after(*opening, (1, 2))
    older.__board_state__[1][2] = Board.BLANK
    older.__last_player_move__["a"] = (0, 0)
    older.__active_player__, older.__inactive_player__ = "a", "b"
    assert older.get_legal_moves() == [(1, 2), (2, 1)]
    assert_shows(older, opening, "a", "b")


def test_copies_are_separate():
    board = board_after((0, 0))
    shallow = copy.copy(board)
    shallow._board_state = list(board._board_state)
    for other in (shallow, board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        other.apply_move((2, 3))
        assert_shows(other, [(0, 0), (2, 3)], "a", "b")
    assert_shows(board, [(0, 0)], "a", "b")


OLDER_TEXT = " | - |   |   |   | \n\r |   |   | 1 |   | \n\r |   |   |   | 2 | \n\r"
NEWER_TEXT = (
    "     0   1   2   3\n\r"
    "0  | - |   |   |   | \n\r"
    "1  |   |   | 1 |   | \n\r"
    "2  |   |   |   | 2 | \n\r"
)


class OlderSpy:
    def get_move(self, game, legal_moves, time_left):
        self.board = game


@pytest.mark.parametrize(("spy", "text"), [(Spy(), NEWER_TEXT), (OlderSpy(), OLDER_TEXT)])
def test_each_generation_gets_its_own_text(spy, text):
    agent, _, game = adapt(spy, Isolation(3, 4, piece="knight"), Budget(seconds=1), 1)
    agent(game, game.result(game.result(game.initial, (0, 0)), (2, 3)))
    board = spy.board.forecast_move((1, 2))
    assert board.to_string() == board.print_board() == text


def test_a_game_is_written_from_either_generations_history():
    for history in ([[0, 0], [2, 3], [1, 2]], [[(0, 0), (2, 3)], [(1, 2), (-1, -1)]]):
        assert OLDER_TEXT in isolation.game_as_text("a", history, "illegal move", board_after())


OLDER = "def get_move(self, game, legal_moves, time_left): return self.made"
NEWER = "def get_move(self, game, time_left): return self.made"
USUAL = (
    "def __init__(self, score_fn=None, iterative=False, method='minimax'):"
    " self.made = score_fn is custom_score, iterative, method"
)
AS_IN_THE_PROJECT = (True, True, "alphabeta")
DEFAULTS = (False, False, "minimax")


def made(monkeypatch, code, name="CustomPlayer", **options):
    module = ModuleType("entered")
    monkeypatch.setitem(sys.modules, "entered", module)
    exec(f"def custom_score(game, player): pass\n{code}", vars(module))
    agent, _, game = adapt(getattr(module, name), KNIGHTS, Budget(seconds=1), 1, **options)
    return agent(game, game.initial)


@pytest.mark.parametrize(
    "code",
    [
        f"class CustomPlayer:\n {USUAL}\n {OLDER}",
        f"class Mine:\n {USUAL}\n {OLDER}\nCustomPlayer = Mine",
        f"class Base:\n {USUAL}\n {OLDER}\nclass CustomPlayer(Base):\n"
        " def __init__(self, *rest, **more): super().__init__(*rest, **more)",
        f"class CustomPlayer:\n {OLDER}\n def __init__(self, **given):\n"
        "  self.made = given['score_fn'] is custom_score, given['iterative'], given['method']",
    ],
)
def test_an_older_player_is_made_as_its_tournament_makes_it(monkeypatch, code):
    assert made(monkeypatch, code) == AS_IN_THE_PROJECT


def test_other_players_keep_their_defaults(monkeypatch):
    older = f"class CustomPlayer:\n {USUAL}\n {OLDER}\n"
    assert made(monkeypatch, older, as_released=True) == DEFAULTS
    assert made(monkeypatch, older + "plain = CustomPlayer()", "plain") == DEFAULTS
    assert made(monkeypatch, older + "class Weak(CustomPlayer): pass", "Weak") == DEFAULTS
    newer = f"class AlphaBetaPlayer:\n {USUAL}\n {NEWER}"
    assert made(monkeypatch, newer, "AlphaBetaPlayer") == (True, False, "minimax")
    competing = f"class CustomPlayer:\n {NEWER}\n def __init__(self, data=7): self.made = data"
    assert made(monkeypatch, competing) == 7


HIDING = "def hide(f): return lambda *given: f(*given)\n"


@pytest.mark.parametrize(
    "method",
    [
        "@hide\n @hide\n def get_move(self, game, legal_moves, time_left): return legal_moves[0]",
        "@hide\n def get_move(self, game, time_left): return game.get_legal_moves()[0]",
        "def get_move(self, board, moves, clock=None): return moves[0]",
        "def get_move(self, game, legal=None, time_left=None): return legal[0]",
        "def get_move(self, game, time_left, depth=0): return depth, 0 * time_left()",
    ],
)
def test_a_players_generation_is_found(monkeypatch, method):
    assert made(monkeypatch, f"{HIDING}class CustomPlayer:\n {method}") == (0, 0)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("class CustomPlayer:\n def get_action(self, state): pass", "another version"),
        (f"class CustomPlayer:\n {NEWER}\n def __init__(self, depth): pass", "'depth'.*default"),
        ("def CustomPlayer(state): pass", "two arguments"),
        ("def CustomPlayer(game, state): yield 0", "yield"),
    ],
)
def test_what_cannot_play_is_refused_with_the_cause(monkeypatch, code, words):
    with pytest.raises(Unsuitable, match=words):
        made(monkeypatch, code)
