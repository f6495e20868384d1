"""Heuristics that are made from other heuristics (chapter 7).

`normalised` squeezes a heuristic's scores, so that no estimate looks better than a win. `Linear`
adds up several heuristics, each with a weight, and can learn the weights from solved positions.
"""

from collections.abc import Iterable, Mapping
from math import isfinite
from typing import Any

from adversarial.game import Evaluate, State

Example = tuple[State, int, float]  # A state, a player, and the true value for that player.


def normalised(evaluate: Evaluate, scale: float = 1) -> Evaluate:
    """Return a heuristic that ranks positions as `evaluate` does, with scores between -1 and 1.

    A score of 0 stays 0, and a score of `scale` becomes 0.5.
    """
    if not scale > 0:
        raise ValueError(f"scale must be above 0, not {scale!r}.")

    def squeezed(state: State, player: int) -> float:
        score = evaluate(state, player)
        return score / (abs(score) + scale)

    return squeezed


class Linear:
    """A heuristic that is a weighted sum of features.

    `features` maps a name to a function `feature(state, player)`. `weights` maps a name to a
    number. A feature that has no weight there gets the weight 1.
    """

    def __init__(
        self, features: Mapping[str, Evaluate], weights: Mapping[str, float] | None = None
    ) -> None:
        _check_features(features)
        self.features = dict(features)
        self.weights = dict.fromkeys(features, 1.0)
        self.weights.update(weights or {})
        _check_weights(self.weights, list(features))

    def __call__(self, state: State, player: int) -> float:
        return sum(
            self.weights[name] * feature(state, player) for name, feature in self.features.items()
        )

    def fit(self, examples: Iterable[Example]) -> "Linear":
        """Return a copy whose weights bring the sum closest to the examples' true values.

        Each example is `(state, player, value)`. Closest means the least sum of squared errors.
        """
        import numpy  # Only fitting needs it.

        # Make a table with a row for each example, and a column for each feature.
        rows = []
        true_values = []
        for state, player, value in examples:
            rows.append([feature(state, player) for feature in self.features.values()])
            true_values.append(value)
        if not rows:
            raise ValueError("fit needs at least one (state, player, value) example.")
        table = numpy.array(rows, float)
        targets = numpy.array(true_values, float)
        if not (numpy.isfinite(table).all() and numpy.isfinite(targets).all()):
            raise ValueError("Every feature and every value must be a finite number. Is one None?")

        best_weights, *_ = numpy.linalg.lstsq(table, targets, rcond=None)
        weights = {}
        for name, weight in zip(self.features, best_weights, strict=True):
            # Keep six digits. The later ones differ from one processor to the next.
            weights[name] = float(f"{weight:.6g}")
        return Linear(self.features, weights)

    def __repr__(self) -> str:
        terms = [f"{weight:+.3g} × {name}" for name, weight in self.weights.items()]
        formula = " ".join(terms).removeprefix("+")
        return formula.replace("-", "−")


def _check_features(features: Any) -> None:
    """Raise `TypeError` unless `features` is a mapping that holds one or more functions."""
    is_filled_mapping = isinstance(features, Mapping) and len(features) > 0
    if not (is_filled_mapping and all(callable(feature) for feature in features.values())):
        raise TypeError('features is a dict of functions, such as {"moves": open_moves}.')


def _check_weights(weights: Mapping[str, float], names: list[str]) -> None:
    """Raise `ValueError` unless each weight is a finite number, and belongs to one of `names`."""
    for name, weight in weights.items():
        if name not in names:
            raise ValueError(f"There is no feature {name!r}. There are {names}.")
        if not (hasattr(weight, "real") and isfinite(weight)):
            raise ValueError(f"The weight of {name!r} is {weight!r}, not a finite number.")
