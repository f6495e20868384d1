"""Counting the nodes that an outside agent makes, without changing the game that it is given.

The agent gets the real game, and may copy it, pickle it or ask for its class. So `result` is
replaced where it is defined, in the agent's own process.
"""

import sys
from collections.abc import Callable
from functools import partial, wraps
from inspect import getattr_static
from types import FunctionType
from typing import Any

from adversarial.game import Agent, Game

ABSENT = object()


def is_from_outside(agent: Agent) -> bool:
    """Tell whether the search is someone else's. Ours keep to a budget, in their own units."""
    while isinstance(agent, partial):
        agent = agent.func
    return not str(getattr(agent, "__module__", "")).startswith("adversarial.")


class NodeCounter:
    """Counts in `nodes` the calls of a game's `result`, until it is closed."""

    def __init__(self, game: Game) -> None:
        self.nodes = 0
        # The rules may make states themselves, for example to find the legal moves.
        self._rules = tuple(f"{base.__qualname__}." for base in type(game).__mro__)
        self._class: Any = None  # The game's class, if `result` is replaced there.
        if "result" in getattr(game, "__dict__", ()):
            vars(game)["result"] = self._counted(game.result)
            return
        self._class = type(game)
        self._former = vars(self._class).get("result", ABSENT)
        found = getattr_static(game, "result", None)
        method = found if isinstance(found, FunctionType) else _as_method(found)
        setattr(self._class, "result", self._counted(method))  # noqa: B010

    def close(self) -> None:
        """Give the game's class its own `result` back, as the next game will use that class."""
        if self._class is None:
            return
        if self._former is ABSENT:  # It was inherited.
            del self._class.result
        else:
            self._class.result = self._former

    def _counted(self, original: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(original)
        def result(*arguments: Any, **keywords: Any) -> Any:
            caller = sys._getframe(1).f_code.co_qualname  # noqa: SLF001
            if not caller.startswith(self._rules):
                self.nodes += 1
            return original(*arguments, **keywords)

        return result


def _as_method(found: Any) -> Callable[..., Any]:
    """Make a plain method of a static or cached one, or of one that `__getattr__` supplies."""

    def result(game: Any, *arguments: Any, **keywords: Any) -> Any:
        if found is None:
            bound = game.__getattr__("result")
        elif hasattr(found, "__get__"):
            bound = found.__get__(game, type(game))
        else:
            bound = found
        return bound(*arguments, **keywords)

    return result
