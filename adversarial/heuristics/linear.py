"""Evaluations made from other evaluations."""

from collections.abc import Iterable, Mapping
from math import isfinite

from adversarial.game import Evaluate, State

Example = tuple[State, int, float]  # A state, a player, and the true value for that player.


def normalised(evaluate: Evaluate, scale: float = 1) -> Evaluate:
    """`evaluate`, squeezed in order into the range from -1 to 1. A score of `scale` becomes 0.5."""
    if not scale > 0:
        raise ValueError(f"scale must be above 0, not {scale!r}.")

    def squeezed(state: State, player: int) -> float:
        score = evaluate(state, player)
        return score / (abs(score) + scale)

    return squeezed


class Linear:
    """A weighted sum of named features, each a `feature(state, player)`. Weights default to 1."""

    def __init__(
        self, features: Mapping[str, Evaluate], weights: Mapping[str, float] | None = None
    ) -> None:
        if not (
            isinstance(features, Mapping) and features and all(map(callable, features.values()))
        ):
            raise TypeError('features is a dict of functions, such as {"moves": open_moves}.')
        self.features = dict(features)
        self.weights = dict.fromkeys(features, 1.0) | dict(weights or {})
        for name, weight in self.weights.items():
            if name not in features:
                raise ValueError(f"There is no feature {name!r}. There are {list(features)}.")
            if not (hasattr(weight, "real") and isfinite(weight)):
                raise ValueError(f"The weight of {name!r} is {weight!r}, not a finite number.")

    def __call__(self, state: State, player: int) -> float:
        return sum(self.weights[name] * f(state, player) for name, f in self.features.items())

    def fit(self, examples: Iterable[Example]) -> "Linear":
        """A copy with the weights of least squared error on `(state, player, value)` examples."""
        import numpy

        examples = list(examples)
        if not examples:
            raise ValueError("fit needs at least one (state, player, value) example.")
        table = [
            [f(state, player) for f in self.features.values()] for state, player, _ in examples
        ]
        rows, values = numpy.array(table, float), numpy.array([e[2] for e in examples], float)
        if not (numpy.isfinite(rows).all() and numpy.isfinite(values).all()):
            raise ValueError("Every feature and every value must be a finite number. Is one None?")
        weights = numpy.linalg.lstsq(rows, values, rcond=None)[0]
        # Rounding hides the last digits, which differ from one processor to the next.
        rounded = (float(f"{weight:.6g}") for weight in weights)
        return Linear(self.features, dict(zip(self.features, rounded, strict=True)))

    def __repr__(self) -> str:
        terms = (f"{weight:+.3g} × {name}" for name, weight in self.weights.items())
        return " ".join(terms).replace("-", "−").removeprefix("+")
