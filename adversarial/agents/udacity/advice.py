"""Naming the causes of the usual accidents of agents that were written for Udacity's project."""

from collections.abc import Iterator
from typing import Any

from adversarial.agents.udacity.board import Board
from adversarial.game import State
from adversarial.games.isolation import Isolation, IsolationState

OTHER_PROJECT = (
    "It seems to be written for another version of Isolation, with another board. Here a player "
    "has a method get_move, and its board is an isolation.Board."
)
# What the agents of Udacity's later project, which has `get_action`, import.
LATER_NAMES = ("DataPlayer", "BasePlayer", "DebugState")
# What that project's players, and those of a similar one, have in place of `get_move`.
OTHER_METHODS = ("get_action", "move")


def is_of_another_project(player: Any) -> bool:
    """Tell whether an object that has no `get_move` looks like a player for another board."""
    is_named_so = type(player).__name__ == "CustomPlayer"
    return is_named_so and any(hasattr(player, name) for name in OTHER_METHODS)


def advice_on(error: BaseException, state: State) -> str:
    """Suggest why an agent raised `error` in `state`. Each sentence starts with a space."""
    for cause in _causes(error, state):
        return f" {cause}"
    return ""


def _causes(error: BaseException, state: State) -> Iterator[str]:
    """Give each cause that fits, with the surest first."""
    if isinstance(error, AttributeError) and error.name is not None:
        if isinstance(error.obj, IsolationState) and hasattr(Board, error.name):
            yield "For Udacity's board, name a heuristic's parameters (game, player)."
        if isinstance(error.obj, Isolation) and hasattr(Board, error.name):
            yield "For Udacity's board, enter a class that has the method get_move."
        if isinstance(error.obj, Board) and hasattr(IsolationState, error.name):
            yield "For this course's states, name a heuristic's parameters (state, player)."
        if isinstance(error.obj, Board) or error.obj is Board:
            yield (
                "Udacity's boards have no such member. If it was added to a copy of isolation.py, "
                "move it to the agent's file: the arena brings its own board."
            )
    if isinstance(error, ImportError) and any(name in str(error) for name in LATER_NAMES):
        yield OTHER_PROJECT
    if not isinstance(state, IsolationState):
        return
    if type(error).__name__ in ("Timeout", "SearchTimeout"):
        yield "Its time was nearly up. It must catch that, and return the best move so far."
    if isinstance(error, NotImplementedError):
        yield "That part is not written yet. To enter another part of a file, use FILE.py:NAME."
    if None in state.squares:
        yield (
            "The board was still empty of one piece or both: can it place a piece? Udacity's "
            "tournament never asks that, as it plays two random moves first. So does opening=2."
        )
