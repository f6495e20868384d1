"""Asking a player of Udacity's project for a move, and giving it a clock."""

from collections.abc import Callable
from enum import Enum, auto
from inspect import Parameter, getclosurevars, isfunction, signature
from types import MethodType
from typing import Any

from adversarial.search.budget import Budget, Meter

TimeLeft = Callable[[], float]


class Generation(Enum):
    """Which version of the project some code was written for."""

    OLDER = auto()  # It has `get_move(board, legal_moves, time_left)`.
    NEWER = auto()  # It has `get_move(board, time_left)`.
    UNKNOWN = auto()


def start_clock(seconds: float) -> TimeLeft:
    """Return a function `time_left()`, which counts down from `seconds` in milliseconds."""
    meter = Meter(Budget(seconds=max(0, seconds)))
    return lambda: 1000 * meter.seconds_left()


def generation_of(player: Any) -> Generation:
    """Tell a player's generation from the parameters of its `get_move`."""
    parameters = signature(_undecorated(player)).parameters
    required = [each for each in parameters.values() if _is_required_by_position(each)]
    _, second, third, *_ = [*parameters, "", "", ""]
    if len(required) == 3 or (third and second.endswith("moves")) or third == "time_left":
        return Generation.OLDER
    return Generation.NEWER


def _undecorated(player: Any) -> Any:
    """Return a player's `get_move`, even from inside decorators that hide its parameters."""
    if not any(map(_takes_any_number, signature(player.get_move).parameters.values())):
        return player.get_move
    waiting = [getattr(player.get_move, "__func__", None)]
    seen = []
    while waiting:
        inner = waiting.pop()
        if not isfunction(inner) or inner in seen:
            continue
        if inner.__name__ == "get_move":
            return MethodType(inner, player)
        seen.append(inner)
        waiting += getclosurevars(inner).nonlocals.values()
    return player.get_move


def asker(player: Any) -> Callable[[Any, TimeLeft], Any]:
    """Return a function that asks `player` for a move, in the way that it expects to be asked."""
    if generation_of(player) is Generation.OLDER:
        return lambda board, time_left: player.get_move(board, board.get_legal_moves(), time_left)
    return lambda board, time_left: player.get_move(board, time_left)


def _takes_any_number(parameter: Parameter) -> bool:
    return parameter.kind is Parameter.VAR_POSITIONAL


def _is_required_by_position(parameter: Parameter) -> bool:
    positional = parameter.kind in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
    return positional and parameter.default is Parameter.empty
