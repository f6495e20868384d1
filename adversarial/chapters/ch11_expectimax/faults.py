"""The usual ways to get expectiminimax wrong. Each changes one step of a right search."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from math import inf, isfinite
from typing import Any, NamedTuple

from adversarial.checking import KnownFault
from adversarial.game import CHANCE, MAX, MIN, State

Values = list[float]


def weighted(values: Values, probabilities: Values) -> Values:
    pairs = zip(probabilities, values, strict=True)
    return [probability * value for probability, value in pairs]


def expected(values: Values, probabilities: Values) -> float:
    return sum(weighted(values, probabilities))


def mean(values: Values) -> float:
    return sum(values) / len(values)


def unchanged(value: float) -> float:
    return value


@dataclass(frozen=True)
class Expectiminimax:
    """Expectiminimax in small steps. With these defaults, it is right."""

    at_leaf: Callable[[float], float] = unchanged
    at_chance: Callable[[Values, Values], float] = expected
    after_chance: Callable[[float], float] = unchanged
    at_max: Callable[[Values], float] = max
    at_min: Callable[[Values], float] = min
    max_starts_at: float = -inf
    min_starts_at: float = inf
    # From the player who moves first, to the one for whom a leaf is scored.
    scored_for: Callable[[int], int] = lambda first: MAX
    root_is_max: bool = False
    alternates: bool = False  # It works out whose turn it is, and does not ask.
    roll_is_a_turn: bool = False
    swaps_below_the_root: bool = False

    def value(self, game: Any, root: State, first: int | None = None) -> float:
        """Give the value of `root`. A search that alternates takes `first` to be the next mover."""
        if first is None:
            is_min = not game.is_terminal(root) and game.to_move(root) == MIN
            first = MIN if is_min else MAX
        seat = self.scored_for(first)

        def search(state: State, due: int) -> float:
            if game.is_terminal(state):
                return self.at_leaf(game.utility(state, seat))
            mover = game.to_move(state)
            if mover == CHANCE:
                pairs = game.chances(state)
                due = 1 - due if self.roll_is_a_turn else due
                values = [search(game.result(state, outcome), due) for outcome, _ in pairs]
                return self.after_chance(self.at_chance(values, [p for _, p in pairs]))
            if self.alternates or (self.root_is_max and state is root):
                mover = due
            values = [search(game.result(state, move), 1 - mover) for move in game.actions(state)]
            if self.swaps_below_the_root and state is not root:
                mover = 1 - mover
            if mover == MAX:
                return max(self.max_starts_at, self.at_max(values))
            return min(self.min_starts_at, self.at_min(values))

        return search(root, MAX if self.root_is_max else first)


class Slip(NamedTuple):
    """One mistake: the steps of `Expectiminimax` that it changes, and what to say about it."""

    kind: str
    changes: dict[str, Any]
    advice: str


def _keyed_by_value(values: Values, probabilities: Values) -> float:
    probability_of = dict(zip(values, probabilities, strict=True))
    return expected(list(probability_of), list(probability_of.values()))


START_LOWER = "A value can be any number, so start MAX's best at `-inf` and MIN's at `inf`."
ASK_AT_THE_ROOT = "It takes the first player to be MAX. Ask `game.to_move(state)` at the root too."
NO_ROUNDING = "It rounds the average at a chance node. Keep the fraction."

SLIPS = [
    Slip(
        "not weighted",
        {"at_chance": lambda values, _: mean(values)},
        "It takes the plain average of the outcomes. Multiply each by its probability.",
    ),
    Slip(
        "averaged twice",
        {"at_chance": lambda values, odds: mean(weighted(values, odds))},
        "It weights the outcomes, and then divides by their number as well. The probabilities "
        "already add up to 1, so the weighted sum is the average.",
    ),
    Slip(
        "just added",
        {"at_chance": lambda values, _: sum(values)},
        "It adds the outcomes up. Multiply each by its probability first.",
    ),
    Slip(
        "just added",
        {"at_chance": lambda values, odds: sum(values) + sum(odds)},
        "It adds each probability to its value. Multiply them.",
    ),
    Slip(
        "likeliest",
        {"at_chance": lambda values, odds: values[odds.index(max(odds))]},
        "It looks only at the likeliest outcome. Every one counts.",
    ),
    Slip(
        "chance minimises",
        {"at_chance": lambda values, _: min(values)},
        "It treats chance as MIN. Test for `CHANCE` first: it is not MAX either.",
    ),
    Slip(
        "chance maximises",
        {"at_chance": lambda values, _: max(values)},
        "It treats chance as MAX. Test `game.to_move(state) == CHANCE` first.",
    ),
    Slip(
        "last outcome",
        {"at_chance": lambda values, odds: weighted(values, odds)[-1]},
        "Only the last outcome counts. Add each one to the total with `+=`, and set the total to "
        "0 before the loop.",
    ),
    Slip(
        "first outcome",
        {"at_chance": lambda values, odds: weighted(values, odds)[0]},
        "Only the first outcome counts. Is the `return` inside the loop?",
    ),
    Slip(
        "best term",
        {"at_chance": lambda values, odds: max(weighted(values, odds))},
        "It weights the outcomes, and then takes the largest. Add them all up.",
    ),
    Slip(
        "one probability",
        {"at_chance": lambda values, odds: odds[0] * sum(values)},
        "It weights every outcome by the first probability. Each has its own.",
    ),
    Slip(
        "one probability",
        {"at_chance": lambda values, odds: odds[-1] * sum(values)},
        "It weights every outcome by the last probability. Each has its own.",
    ),
    Slip(
        "one probability",
        {"at_chance": lambda values, odds: sum(values) / 6},
        "It gives every outcome a probability of 1/6. Use those of `game.chances(state)`.",
    ),
    Slip(
        "mismatched",
        {"at_chance": lambda values, odds: expected(values, odds[::-1])},
        "It pairs the probabilities with the outcomes in reverse order.",
    ),
    Slip(
        "equal values",
        {"at_chance": _keyed_by_value},
        "Of two outcomes with the same value, only one counts. Is the value the key of a dict?",
    ),
    Slip("rounded", {"at_leaf": int}, "It rounds each utility. A utility may have a fraction."),
    Slip(
        "infinite total",
        {"at_chance": lambda values, odds: -inf},
        "The total at a chance node starts at `-inf`. A sum starts at 0.",
    ),
    Slip(
        "infinite total",
        {"at_chance": lambda values, odds: inf},
        "The total at a chance node starts at `inf`. A sum starts at 0.",
    ),
    Slip("rounded", {"after_chance": lambda value: value // 1}, NO_ROUNDING),
    Slip(
        "rounded",
        {"after_chance": lambda value: int(value) if isfinite(value) else value},
        NO_ROUNDING,
    ),
    Slip("rounded", {"after_chance": lambda value: round(value, 0)}, NO_ROUNDING),
    Slip("rounded", {"after_chance": lambda value: round(value, 1)}, NO_ROUNDING),
    Slip("rounded", {"after_chance": lambda value: round(value, 2)}, NO_ROUNDING),
    Slip(
        "MIN averages",
        {"at_min": mean},
        "It averages at MIN's nodes too. With no model of MIN, she minimises.",
    ),
    Slip("MIN maximises", {"at_min": max}, "It maximises at MIN's nodes too."),
    Slip("MAX minimises", {"at_max": min}, "It minimises at MAX's nodes too."),
    Slip(
        "roles swapped",
        {"at_max": min, "at_min": max},
        "MAX takes the smallest value, and MIN the largest. It should be the other way round.",
    ),
    Slip(
        "roles swapped",
        {"swaps_below_the_root": True},
        "The root is right, but below it MAX takes the smallest value, and MIN the largest.",
    ),
    Slip("wrong start", {"max_starts_at": -1}, f"MAX's best value starts at -1. {START_LOWER}"),
    Slip("starts at 0", {"max_starts_at": 0}, f"MAX's best value starts at 0. {START_LOWER}"),
    Slip("starts at 0", {"min_starts_at": 0}, f"MIN's best value starts at 0. {START_LOWER}"),
    Slip(
        "starts at 0",
        {"max_starts_at": 0, "min_starts_at": 0},
        f"The best value starts at 0. {START_LOWER}",
    ),
    Slip("wrong start", {"min_starts_at": -inf}, "MIN's best value starts at `-inf`. Use `inf`."),
    Slip("wrong start", {"max_starts_at": inf}, "MAX's best value starts at `inf`. Use `-inf`."),
    Slip(
        "comparison reversed",
        {"at_min": lambda values: inf},
        "MIN's best value stays at `inf`. Is the comparison `<`, and is the result kept?",
    ),
    Slip(
        "comparison reversed",
        {"at_max": lambda values: -inf},
        "MAX's best value stays at `-inf`. Is the comparison `>`, and is the result kept?",
    ),
    Slip("root maximises", {"root_is_max": True}, ASK_AT_THE_ROOT),
    Slip("root maximises", {"root_is_max": True, "alternates": True}, ASK_AT_THE_ROOT),
    Slip(
        "roll as a turn",
        {"alternates": True, "roll_is_a_turn": True},
        "It passes the turn at a chance node too. A roll is nobody's move, so ask "
        "`game.to_move(state)` whose turn it is.",
    ),
    Slip(
        "wrong side",
        {"scored_for": lambda first: MIN},
        "It scores each leaf for MIN. Use `game.utility(state, MAX)`.",
    ),
    Slip(
        "wrong side",
        {"scored_for": lambda first: first},
        "It scores each leaf for the player who moves first. Use `game.utility(state, MAX)`.",
    ),
]


def chance_faults() -> Iterator[KnownFault]:
    """Give each mistake alone, and then each two that can be made together."""
    for slip in SLIPS:
        yield KnownFault(slip.kind, Expectiminimax(**slip.changes), slip.advice)
    for one, other in combinations(SLIPS, 2):
        if one.changes.keys().isdisjoint(other.changes):
            model = Expectiminimax(**one.changes, **other.changes)
            advice = f"It has two faults. (1) {one.advice} (2) {other.advice}"
            yield KnownFault(f"{one.kind} and {other.kind}", model, advice)
