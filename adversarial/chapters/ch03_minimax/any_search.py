"""Checking a whole search, `search(game, state) -> (value, move)`, stage by stage."""

from collections.abc import Callable, Sequence

from adversarial.chapters.ch03_minimax.diagnosis import Evidence
from adversarial.chapters.ch03_minimax.list_states import require_states_unchanged
from adversarial.chapters.ch03_minimax.runs import Case, Run, run_search, solve
from adversarial.chapters.ch03_minimax.stages import Stage
from adversarial.checking import Fault, fresh_answer, is_number, require_function, shrink, trying
from adversarial.checking.words import show
from adversarial.game import Search
from adversarial.games import TreeGame

MOST_RETRIED = 5  # How many failures are tried again, to see whether the search has a memory.


def check_search(
    search: Search,
    stages: Sequence[Stage],
    expected: Search,
    new_search: Callable[[], Search] = fresh_answer,
) -> int:
    """Raise a `Fault` about the first stage that the search fails, or say how many cases it passed.

    `expected` is a right search, to draw beside it. `new_search()` gives a copy of it that has
    never been run.
    """
    require_function(search)
    _require_value_and_move(search)
    for stage in stages:
        _check_stage(search, stage, expected, new_search)
    require_states_unchanged(search)
    return sum(len(stage.problems) for stage in stages)


def _check_stage(
    search: Search, stage: Stage, expected: Search, new_search: Callable[[], Search]
) -> None:
    runs = [run_search(search, problem) for problem in stage.problems]
    failures = stage.failures(runs)
    if not failures:
        return
    symptom = stage.symptom(failures[0])
    assert symptom is not None
    failed_cases = [run.problem.case for run in failures]

    # From here on each run has a new copy of the search, so that no run affects another.
    def run_alone(case: Case) -> Run:
        return run_search(new_search(), solve(case))

    def fails_alike(case: Case) -> bool:
        return stage.symptom(run_alone(case)) is symptom

    if not any(stage.symptom(run_alone(case)) for case in failed_cases[:MOST_RETRIED]):
        raise Fault(
            "remembers",
            "Your search is right the first time, but remembers something between searches.",
            f"It solves {failed_cases[0]} when that comes first, and fails on it after others.",
            "Is a best value, alpha, beta or a cache kept in a global variable or a default "
            "argument? Make it anew for each search.",
        )
    smallest = run_alone(shrink(failed_cases, fails_alike))
    raise stage.explain(symptom, Evidence(smallest, runs, failures, new_search), expected)


def _require_value_and_move(search: Search) -> None:
    """Try one tiny game, in which a value cannot be mistaken for a move."""
    game = TreeGame({"left": 3, "right": 7})
    with trying(f"`{game!r}`"):
        returned = search(game, game.initial)
    is_pair = isinstance(returned, tuple | list) and len(returned) == 2
    first, second = returned if is_pair else (None, None)
    if is_number(first):
        return
    if returned is None or returned is ...:
        advice = "If you have written the function, does it end with a `return`?"
    elif is_number(returned):
        advice = "That is a value alone. Keep the move that gave it, and return both."
    elif isinstance(returned, str):
        advice = "That is a move alone. Return its value too."
    elif is_number(second):
        advice = "The two are the wrong way round: the value comes first."
    else:
        advice = "The value is a number, and the move is one of `game.actions(state)`."
    raise Fault(
        "shape",
        "Your search must return a pair, `(value, move)`.",
        f"On `{game!r}` it returned {show(returned)}, where `(7, 'right')` is right.",
        advice,
    )
