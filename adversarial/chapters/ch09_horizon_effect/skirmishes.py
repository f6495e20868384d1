"""Checking a quiescence search on small trees of captures and checks."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from math import inf
from random import Random
from typing import Any, NamedTuple

from adversarial.chapters.ch03_minimax.combining import matching_faults
from adversarial.chapters.ch03_minimax.diagnosis import as_notes, diagnose_values
from adversarial.chapters.ch03_minimax.faults import Cause
from adversarial.chapters.ch03_minimax.locating import UNKNOWN
from adversarial.chapters.ch03_minimax.stages import HUGE_VALUES
from adversarial.chapters.ch09_horizon_effect.faults import QUIESCENCE_FAULTS, Quiescence
from adversarial.checking import (
    Fault,
    beside,
    compare,
    fresh_answer,
    is_number,
    random_trees,
    require_function,
    strict_only,
    trying,
    value_of,
)
from adversarial.checking.words import number, show
from adversarial.game import MAX, Game, Move, State
from adversarial.games import TreeGame
from adversarial.trees.growing import Fork, grow

AMOUNT = 200
UTILITIES = [-9, 0, 9]
CHANCE_OF_EARLY_LEAF = 0.15
DEEPER_THAN_ANY_TREE = 99


class Skirmish(TreeGame):
    """A random tree whose moves are named as in chess: x for a capture, and + for a check."""

    def __init__(self, seed: int) -> None:
        rng = Random(seed)
        depth = 2 + seed % 4
        self.estimates: dict[State, int] = {}

        def node_at(path: State) -> Any:
            self.estimates[path] = rng.randint(-4, 5)
            # A search starts one move in, so that it can be in check. That must not be a leaf.
            if len(path) > 1 and (len(path) == depth or rng.random() < CHANCE_OF_EARLY_LEAF):
                return rng.choice(UTILITIES)
            names = [rng.choice(["x", ""]) + name + rng.choice(["+", "", ""]) for name in "abc"]
            moves = names[: rng.randint(1, len(names))]
            return Fork(moves, lambda children: dict(zip(moves, children, strict=True)))

        super().__init__(grow(node_at), rng.choice(["max", "min"]))

    def noisy_moves(self, state: State) -> list[str]:
        return [move for move in self.actions(state) if move.startswith("x")]

    def in_check(self, state: State) -> bool:
        return bool(state) and state[-1].endswith("+")

    def evaluate(self, state: State, player: int) -> float:
        estimate = self.estimates[state]
        return estimate if player == MAX else -estimate


@cache
def skirmishes() -> list[Skirmish]:
    """Give the trees to try, the smallest first."""
    games = [Skirmish(seed) for seed in range(AMOUNT)]
    return sorted(games, key=lambda game: len(game.estimates))


class Trial(NamedTuple):
    """The arguments of one call. A `limit` of infinity is not passed to the learner's function."""

    game: Skirmish
    state: State
    limit: float

    def ask(self, function: Any, game: Any, state: State) -> Any:
        if self.limit == inf:
            return function(game, state, game.evaluate)
        return function(game, state, game.evaluate, self.limit)

    def answer_of(self, model: type[Quiescence]) -> float:
        return model(self.game, self.game.evaluate).answer(self.state, self.limit)


def check_quiescence(function: Any, limits: Sequence[float]) -> str:
    """Try the function on every tree, with each of the limits."""
    require_function(function)
    trials = []
    for game, limit in product(skirmishes(), limits):
        first_move = game.actions(game.initial)[0]
        trials.append(Trial(game, game.result(game.initial, first_move), limit))
    has_limit = limits[0] < inf
    try:
        with trying("small trees of captures and checks"):
            answers = {trial: trial.ask(function, trial.game, trial.state) for trial in trials}
    except Fault as accident:
        if accident.report.fault == "exception" and (causes := _faults_of_the_search(has_limit)):
            accident.report.fault = causes[0].kind
            accident.report.notes[1:] = as_notes(causes)
        raise
    for trial in trials:
        if answers[trial] != trial.answer_of(Quiescence):
            raise _explain(function, trial, answers)
    _require_plain_search(function, has_limit)
    return f"The right value in all {len(trials)} trials, checks and finished games included."


def _explain(function: Any, failure: Trial, answers: dict[Trial, Any]) -> Fault:
    def agrees(model: type[Quiescence], trial: Trial) -> bool:
        return bool(answers[trial] == trial.answer_of(model))

    def theirs(game: Any, state: State) -> Any:
        return failure.ask(function, game, state)

    def expected(game: Any, state: State) -> float:
        depth = min(failure.limit, DEEPER_THAN_ANY_TREE)  # The recorder must see it count down.
        return Quiescence(game, game.evaluate).quiesce(state, depth)

    if not is_number(answers[failure]):
        return Fault("shape", f"Return MAX's value alone, and not {show(answers[failure])}.")
    gave = show(answers[failure])
    if failure.limit < inf:
        gave += f" with `limit={failure.limit}`"
    in_check = "in check" if failure.game.in_check(failure.state) else "not in check"
    facts = (
        f"It gave {gave}, and the value is {number(failure.answer_of(Quiescence))}. In this tree, "
        f"x marks a noisy move and + one that gives check. The root is {in_check}."
    )
    figure = beside(theirs, expected, failure.game, failure.state, "a small tree")
    causes = (
        matching_faults(QUIESCENCE_FAULTS, [failure, *answers], agrees)
        or _faults_of_the_search(has_limit=failure.limit < inf)
        or [Cause("wrong", f"{UNKNOWN} Compare the pictures from the bottom up.")]
    )
    return Fault(causes[0].kind, "Not right yet.", facts, *as_notes(causes), figure=figure)


class AllChecks:
    """A game in which every move is noisy and gives check, so that quiescence is plain minimax."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def __getattr__(self, name: str) -> Any:
        return getattr(self.game, name)

    def noisy_moves(self, state: State) -> list[Move]:
        return list(self.game.actions(state))

    def in_check(self, state: State) -> bool:
        return True

    def evaluate(self, state: State, player: int) -> float:
        """Make standing pat hopeless, in case the search does so in check."""
        is_to_move = not self.game.is_terminal(state) and self.game.to_move(state) == player
        return -inf if is_to_move else inf


def _as_minimax(function: Any, has_limit: bool) -> Callable[[Game, State], Any]:
    limit = [DEEPER_THAN_ANY_TREE] if has_limit else []

    def search(game: Game, state: State) -> Any:
        noisy = AllChecks(game)
        return function(noisy, state, noisy.evaluate, *limit)

    return search


def _faults_of_the_search(has_limit: bool) -> list[Cause]:
    """Name the faults that have nothing to do with captures, checks or the limit."""
    return diagnose_values(lambda: _as_minimax(fresh_answer(), has_limit))


def _require_plain_search(function: Any, has_limit: bool) -> None:
    """Try huge utilities, and then the strict cases, on trees in which every move gives check."""
    search = _as_minimax(function, has_limit)
    huge = random_trees(8, HUGE_VALUES) + random_trees(8, HUGE_VALUES, root="min")
    try:
        compare(search, value_of, cases=huge)
    except Fault as fault:
        causes = _faults_of_the_search(has_limit) or [Cause("wrong", UNKNOWN)]
        fault.report.fault = causes[0].kind
        fault.report.notes += ["In this tree every move gives check.", *as_notes(causes)]
        raise
    with strict_only("extra turns"):
        compare(search, value_of, cases=random_trees(20, again=0.4))
    with strict_only("infinite utilities"):
        compare(search, value_of, cases=random_trees(20, [-inf, 1, inf]))
