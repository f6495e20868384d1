"""The check of one Star1 node that takes the likeliest outcome first."""

from random import Random
from typing import Any, NamedTuple

from adversarial.chapters.ch11_expectimax.chance_trees import is_close, true_value
from adversarial.checking import Fault, is_number, require_function, trying
from adversarial.checking.words import number, show
from adversarial.game import Game, State, null
from adversarial.games import Chance, TreeGame
from adversarial.measuring import count_nodes
from adversarial.search import star1

TRIALS = 400
EASY_TRIALS = 51  # The first trials have only two outcomes.
# These are exact as floats, so that rounding never decides whether there is a cut.
TWO_OUTCOMES = [[0.25, 0.75], [0.625, 0.375]]
THREE_OUTCOMES = [[0.125, 0.5, 0.375]]


class Trial(NamedTuple):
    """One chance node, with the range of its outcomes' values and its window."""

    probabilities: dict[str, float]
    values: dict[str, int]
    low: int
    high: int
    alpha: int
    beta: int

    def __str__(self) -> str:
        return (
            f"`outcomes={list(self.probabilities.items())}, low={self.low}, high={self.high}, "
            f"alpha={self.alpha}, beta={self.beta}`"
        )


class Solution(NamedTuple):
    """What a right answer does in a trial."""

    average: float
    returned: float  # The average, or a bound on it if there is a cut.
    needed: list[str]  # The outcomes that it asks about, in order.


def _random_trial(rng: Random, odds: list[list[float]]) -> Trial:
    probabilities = dict(zip("abc", rng.choice(odds), strict=False))
    low, high = rng.choice([(0, 8), (-8, 8)])
    values = {name: rng.randint(low, high) for name in probabilities}
    alpha, beta = sorted(rng.sample(range(low - 1, high + 2), 2))
    return Trial(probabilities, values, low, high, alpha, beta)


def _solve(trial: Trial) -> Solution:
    """Run our own Star1, on a tree that has the likeliest outcome first."""

    def search(game: Game, state: State) -> Any:
        return star1(game, state, trial.low, trial.high, 1, null, trial.alpha, trial.beta)

    order = sorted(trial.probabilities, key=lambda name: -trial.probabilities[name])
    values = {name: trial.values[name] for name in order}
    game = TreeGame(Chance(values, [trial.probabilities[name] for name in order]))
    returned, _ = search(game, game.initial)
    outcomes_searched = count_nodes(search, game) - 1  # The count includes the root.
    return Solution(true_value(game, game.initial), returned, order[:outcomes_searched])


def _is_true_bound(returned: Any, average: float, trial: Trial) -> bool:
    if not is_number(returned):
        return False
    return bool(average <= returned <= trial.alpha or trial.beta <= returned <= average)


def _try(function: Any, trial: Trial) -> None:
    asked: list[str] = []

    def value_of(name: str) -> int:
        asked.append(name)
        return trial.values[name]

    outcomes = list(trial.probabilities.items())
    with trying(str(trial)):
        returned = function(outcomes, value_of, trial.low, trial.high, trial.alpha, trial.beta)
    right = _solve(trial)
    given = f"With {trial} and the values {show(trial.values)}"

    is_right = is_close(returned, right.returned) or is_close(returned, right.average)
    # Another order gives another bound. That is reported below, as needless work.
    is_other_bound = asked != right.needed and _is_true_bound(returned, right.average, trial)
    if not is_right and not is_other_bound:
        raise Fault(
            "wrong",
            "Not right yet.",
            f"{given}, it gave {show(returned)}. The average is {number(right.average)}: return "
            f"{number(right.returned)}.",
            "After each outcome the average is at most the sum so far plus `high` times the "
            "probability that is left, and at least the same with `low`.",
        )
    if asked != right.needed[: len(asked)]:
        raise Fault(
            "prunes too little",
            "Right value, but needless work.",
            f"{given}, it asked about {show(asked)}, and only {show(right.needed)} are needed.",
            "Take the likeliest first, ask once for each, and stop on equality too.",
        )


def bounded_average(function: Any) -> str:
    """Check `function(outcomes, value_of, low, high, alpha, beta)`."""
    require_function(function)
    rng = Random(0)
    for index in range(TRIALS):
        odds = TWO_OUTCOMES if index < EASY_TRIALS else TWO_OUTCOMES + THREE_OUTCOMES
        _try(function, _random_trial(rng, odds))
    return f"A true value or bound, with no needless question, in all {TRIALS} trials."
