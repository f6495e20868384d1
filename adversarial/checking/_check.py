"""`check`, and the list of what it can check."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from adversarial.checking import (
    _alpha_beta,
    _alphago,
    _expectimax,
    _formal_games,
    _game_trees,
    _heuristics,
    _horizon_effect,
    _iterative_deepening,
    _minimax,
    _monte_carlo,
    _move_ordering,
    _multiplayer,
    _solving,
    _tournament,
    _transpositions,
)
from adversarial.checking._process import run_apart
from adversarial.checking._report import Report

# Each check returns a sentence of praise or raises `Fault`.
CHECKS: dict[str, Callable[[Any], str]] = {
    **_formal_games.CHECKS,
    **_game_trees.CHECKS,
    **_minimax.CHECKS,
    **_alpha_beta.CHECKS,
    **_move_ordering.CHECKS,
    **_transpositions.CHECKS,
    **_heuristics.CHECKS,
    **_iterative_deepening.CHECKS,
    **_horizon_effect.CHECKS,
    **_multiplayer.CHECKS,
    **_expectimax.CHECKS,
    **_tournament.CHECKS,
    **_solving.CHECKS,
    **_monte_carlo.CHECKS,
    **_alphago.CHECKS,
}


def check(name: str, answer: Any) -> Report:
    """Try `answer` (a function, a game or a value) as the exercise `name`, in its own process.

    `check("minimax", f)` and `check("alphabeta", f)` take any `f(game, state) -> (value, move)`.
    """
    if not isinstance(name, str):
        raise TypeError('The name comes first, as in check("alphabeta", my_alphabeta).')
    if name not in CHECKS:
        near = get_close_matches(name, CHECKS, n=1)
        advice = f"Did you mean {near[0]!r}?" if near else f"The checks are: {', '.join(CHECKS)}."
        raise ValueError(f"There is no check called {name!r}. {advice}")
    if answer is ...:
        return Report("stub", "Not attempted yet.", ["Replace the `...` with your answer."])
    return run_apart(CHECKS[name], answer)
