"""Checking a whole search, `f(game, state) -> (value, move)`, from easy cases to awkward ones."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from adversarial.checking._cases import (
    Case,
    Tree,
    best_moves,
    openings,
    random_positions,
    random_trees,
    shrink,
    value_of,
)
from adversarial.checking._diagnosis import diagnose
from adversarial.checking._report import Fault
from adversarial.checking._runs import Run, extra_leaves, run
from adversarial.checking._trial import fresh_answer, require_function, show, trying
from adversarial.game import MAX, Search, State
from adversarial.games import TreeGame
from adversarial.plumbing.numbers import is_number

Adapt = Callable[[Any], Search]

TIES: list[float] = [-1, 0, 0, 1, 2.5]
ALL_LOST = Tree([[-inf], [-inf]])


def _stages(prunes: bool) -> Iterator[tuple[str, list[Case]]]:
    """What each group of cases is for. A fault is reported from the first group that shows one."""
    yield "plain", random_trees(80)
    yield "ties", random_trees(120, TIES)
    yield "MIN first", random_trees(40, root="min") + random_trees(40, TIES, root="min")
    yield "games", random_positions(24)
    if prunes:
        yield "games", openings()
        yield "pruning", random_trees(100) + random_trees(40, root="min")
    yield "extra turns", random_trees(40, again=0.4) + random_trees(20, root="min", again=0.4)
    for root in ("max", "min"):
        yield "infinite", [ALL_LOST, *random_trees(30, [-inf, 1, inf], root)]


def _symptom(outcome: Run, stage: str) -> str | None:
    if outcome.fault:
        return "raises"
    game, state = outcome.case.start()
    if outcome.value != value_of(game, state):
        return "value"
    if outcome.move not in best_moves(game, state):
        return "move"
    return "leaves" if stage == "pruning" and extra_leaves(outcome) else None


def check_search(answer: Any, prunes: bool, adapt: Adapt = lambda search: search) -> str:
    """`adapt` turns an answer with some other signature into a plain search."""
    require_function(answer)
    search = adapt(answer)
    _check_shape(search)
    tried = 0
    for stage, cases in _stages(prunes):
        runs = [run(search, case) for case in cases]
        tried += len(runs)
        symptoms = [_symptom(outcome, stage) for outcome in runs]
        for symptom in ("raises", "value", "move", "leaves"):
            failures = [r for r, seen in zip(runs, symptoms, strict=True) if seen == symptom]
            if failures:
                raise _explain(adapt, stage, symptom, runs, failures, prunes)
    _check_state_is_kept(search)
    pruning = ", with no leaf read that it could have skipped" * prunes
    return f"Right value and a best move on all {tried} trees and positions{pruning}."


def _explain(
    adapt: Adapt, stage: str, symptom: str, runs: list[Run], failures: list[Run], prunes: bool
) -> Fault:
    def alone(case: Case) -> Run:
        return run(adapt(fresh_answer()), case)

    if not any(_symptom(alone(r.case), stage) for r in failures[:5]):
        return Fault(
            "remembers",
            "Your search is right the first time, but remembers something between searches.",
            f"It solves {failures[0].case} when that comes first, and fails on it after others.",
            "Is a best value, alpha, beta or a cache kept in a global variable or a default "
            "argument? Make it anew for each search.",
        )
    smallest = shrink([r.case for r in failures], lambda c: _symptom(alone(c), stage) == symptom)
    fault = diagnose(alone(smallest), stage, symptom, runs, failures, prunes)
    if stage == "extra turns" and _symptom(alone(ALL_LOST), "infinite"):
        fault.report.notes.append(
            f"It also assumes, as the book does, that utilities are finite. On {ALL_LOST}, where "
            "every move loses, it should still return a move."
        )
    return fault


def _check_shape(search: Search) -> None:
    game = TreeGame({"left": 3, "right": 7})
    with trying(f"`{game!r}`"):
        answer = search(game, game.initial)
    if isinstance(answer, tuple | list) and len(answer) == 2 and is_number(answer[0]):
        return
    if answer is None or answer is ...:
        advice = "If you have written the function, does it end with a `return`?"
    elif is_number(answer):
        advice = "That is a value alone. Keep the move that gave it, and return both."
    elif isinstance(answer, str):
        advice = "That is a move alone. Return its value too."
    elif isinstance(answer, tuple | list) and len(answer) == 2 and is_number(answer[1]):
        advice = "The two are the wrong way round: the value comes first."
    else:
        advice = "The value is a number, and the move is one of `game.actions(state)`."
    raise Fault(
        "shape",
        "Your search must return a pair, `(value, move)`.",
        f"On `{game!r}` it returned {show(answer)}, where `(7, 'right')` is right.",
        advice,
    )


class _Board(list[Any]):
    """A list that a cache will accept, so that only changing it is a fault."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


class _Slots:
    """The players take turns to fill three slots. MAX scores the numbers of its slots."""

    def __init__(self) -> None:
        self.handed: list[tuple[_Board, list[Any]]] = []
        self.initial = self._hand([None] * 3)

    def _hand(self, slots: list[Any]) -> _Board:
        self.handed.append((_Board(slots), slots))
        return self.handed[-1][0]

    def to_move(self, state: State) -> int:
        return int(state.count(None) % 2 == 0)

    def actions(self, state: State) -> list[int]:
        return [slot for slot, owner in enumerate(state) if owner is None]

    def result(self, state: State, move: int) -> State:
        return self._hand([*state[:move], self.to_move(state), *state[move + 1 :]])

    def is_terminal(self, state: State) -> bool:
        return None not in state

    def utility(self, state: State, player: int) -> int:
        score = sum(slot for slot, owner in enumerate(state) if owner == MAX)
        return score if player == MAX else -score


def _check_state_is_kept(search: Search) -> None:
    game = _Slots()
    with trying("a game whose board is a list"):
        search(game, game.initial)
    for board, original in game.handed:
        if board != original:
            raise Fault(
                "mutates",
                "Your search changes a state that it was given.",
                f"In a game whose board is a list, {show(original)} became {show(list(board))}.",
                "Its caller still needs it. Get each child from `game.result(state, move)`, "
                "and never assign to a part of a state.",
            )
