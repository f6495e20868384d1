"""The check of a learner's game: hidden randomness, and the parts that help a search."""

import random
from math import inf

import pytest

from adversarial.chapters.ch01_formal_games.definition import any_game
from adversarial.checking import Fault


class Take:
    """Take up to three counters. Whoever takes the last one wins."""

    initial = (7, 0)

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return [count for count in (1, 2, 3) if count <= state[0]]

    def result(self, state, move):
        return state[0] - move, 1 - state[1]

    def is_terminal(self, state):
        return state[0] <= 0

    def utility(self, state, player):
        return -1 if player == state[1] else 1


def take_with(**parts):
    return type("Variant", (Take,), parts)()


class Pile:
    """A state with no `==`."""

    def __init__(self, *fields):
        self.fields = fields

    def __getitem__(self, index):
        return self.fields[index]


class BlindPile(Pile):
    def __eq__(self, other):
        return self[0] == other[0]

    def __hash__(self):
        return self[0]


def with_states(kind, **parts):
    def result(self, state, move):
        return kind(*Take.result(self, state, move))

    return take_with(initial=kind(7, 0), result=result, **parts)


class Slippery(Take):
    def __init__(self):
        self.rng = random.Random(0)

    def result(self, state, move):
        return super().result(state, move + (self.rng.random() < 0.01))


class KeepsTheWinner(Take):
    def result(self, state, move):
        if move == state[0]:
            self.winner = state[1]
        return super().result(state, move)

    def utility(self, state, player):
        return 1 if player == self.winner else -1


def report_on(game):
    with pytest.raises(Fault) as raised:
        any_game(game)
    return raised.value.report


@pytest.mark.parametrize(
    ("game", "kind", "words"),
    [
        (
            take_with(result=lambda _, s, m: (s[0] - random.randint(1, 2), 1 - s[1])),
            "hidden randomness",
            "chance node",
        ),
        (take_with(actions=lambda _, s: [random.randint(1, 6)]), "hidden randomness", "`actions`"),
        (
            take_with(initial=property(lambda _: (random.randint(5, 9), 0))),
            "hidden randomness",
            "`initial`",
        ),
        (Slippery(), "hidden randomness", "two results"),
        (KeepsTheWinner(), "state in the game", "`self.winner`"),
        (with_states(BlindPile), "equal states", "`==`"),
        (take_with(utility=lambda _, s: 1), "malformed", "utility(self, state, player)"),
    ],
)
def test_a_fault_in_the_rules_is_named(game, kind, words):
    report = report_on(game)
    assert report.fault == kind
    assert words in str(report)


@pytest.mark.parametrize(
    ("part", "given", "words"),
    [
        ("noisy_moves", lambda _, state: [3], "3 is not a legal move"),
        ("noisy_moves", lambda _, state: None, "must return a list"),
        ("playout_move", lambda _, state, rng: rng.choice([1, 2, 3]), "not a legal move"),
        ("playout_move", lambda self, s, rng: random.choice(self.actions(s)), "same seed"),
        ("priority", lambda _, move: move, "priority(self, state, move)"),
        ("priority", lambda _, state, move: {3: 1}.get(move), "must return a number"),
        ("in_check", lambda _, state: None, "True or False"),
        ("utility_range", (0, 1), "is -1"),
        ("utility_range", lambda _: (-1, 1), "must be an attribute"),
        ("table_key", lambda _, state: state[0], "a different player"),
        ("table_key", lambda _, state: list(state), "changed in place"),
        ("about_to_draw", lambda _, state: set(), "changed in place"),
        ("show", lambda _, state: None, "`return` missing"),
    ],
)
def test_a_wrong_optional_part_is_named(part, given, words):
    report = report_on(take_with(**{part: given}))
    assert f"`{part}`" in report.headline
    assert words in str(report)


def test_a_sound_game_passes_in_an_unusual_style():
    game = with_states(
        Pile,
        actions=lambda self, s: random.sample(Take.actions(self, s), min(3, s[0])),
        utility=lambda self, state, player: inf * Take.utility(self, state, player),
        utility_range=(-inf, inf),
        priority=lambda _, state, move: move == state[0],
        noisy_moves=lambda self, state: (move for move in self.actions(state) if move == 3),
        in_check=lambda _, state: False,
        table_key=lambda _, state: state.fields,
        playout_move=lambda self, state, rng: rng.choice(sorted(self.actions(state))),
    )
    assert "30 random games" in any_game(game)
