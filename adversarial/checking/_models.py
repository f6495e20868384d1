"""Searches to compare a learner's with: every correct convention, and the usual faults."""

from collections.abc import Callable

from adversarial.game import MAX, MIN, Game, State

Choose = Callable[[list[float], int, int], float]  # The children's values, the mover, the depth.


def _rightly(values: list[float], mover: int, depth: int) -> float:
    return max(values) if mover == MAX else min(values)


def wrong_value(fault: str, game: Game, state: State) -> float:
    """What minimax with `fault` says that `state` is worth."""
    first = game.to_move(state)
    choices: dict[str, Choose] = {
        "always maximises": lambda values, mover, depth: max(values),
        "always minimises": lambda values, mover, depth: min(values),
        "roles swapped": lambda values, mover, depth: _rightly(values, 1 - mover, depth),
        "root maximises": lambda values, mover, d: _rightly(values, mover if d else MAX, d),
        "MAX starts": lambda values, mover, depth: _rightly(values, depth % 2, depth),
        "alternates": lambda values, mover, depth: _rightly(values, (first + depth) % 2, depth),
        "starts at zero": lambda values, mover, depth: _rightly([0, *values], mover, depth),
        "inner start at zero": lambda values, mover, d: _rightly([0] * (d > 0) + values, mover, d),
        "first move only": lambda values, mover, depth: values[0],
        "last move only": lambda values, mover, depth: values[-1],
    }
    choose = choices.get(fault, _rightly)

    def value(state: State, depth: int, moved: int) -> float:
        if game.is_terminal(state):
            sides = {"leaf for MIN": MIN, "leaf for root": first, "leaf for last": moved}
            return game.utility(state, {**sides, "leaf for next": 1 - moved}.get(fault, MAX))
        mover = game.to_move(state)
        values = [value(game.result(state, m), depth + 1, mover) for m in game.actions(state)]
        return choose(values, mover, depth)

    found = value(state, 0, first)
    return -found if fault == "mover's value" and first == MIN else found
