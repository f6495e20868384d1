"""Telling negamax from minimax, by the signs of the values that its recursive calls return."""

import sys
from inspect import CO_GENERATOR
from types import CodeType, FrameType
from typing import Any

from adversarial.checking import Fault, Tree, is_number, trying

# Every leaf is good for MAX, so a negative value must be MIN's.
TREE = Tree([[[[3, 8], [5, 21]], [[9, 2], [7, 6]]], [[[4, 12], [11, 14]], [[13, 15], [16, 10]]]])


def require_negamax(function: Any) -> None:
    """Raise a `Fault` unless some recursive call of a right search returns MIN's value."""
    game, state = TREE.start()
    values_for_min = [-leaf for leaf in game.leaves.values()]
    running: list[CodeType] = []
    recursive: set[CodeType] = set()
    answered_for_min: set[CodeType] = set()

    def note(frame: FrameType, event: str, returned: Any) -> None:
        code = frame.f_code
        if code.co_name.startswith("<"):  # A key for `max` may turn a sign in plain minimax too.
            return
        if event == "call":
            # A generator that names itself may hand its calls to a loop, and pause while they run.
            names_itself = code.co_name in code.co_names + code.co_freevars
            if code in running or (code.co_flags & CO_GENERATOR and names_itself):
                recursive.add(code)
            running.append(code)
        elif event == "return":
            running.pop()
            if any(is_number(part) and part in values_for_min for part in _parts(returned)):
                answered_for_min.add(code)

    with trying(str(TREE)):
        earlier = sys.getprofile()
        sys.setprofile(note)
        try:
            function(game, state)
        finally:
            sys.setprofile(earlier)
    if not recursive & answered_for_min:
        raise Fault(
            "not negamax",
            "The answers are right, but this is not negamax yet.",
            "No recursive call returns a value for MIN. In negamax a call answers for one side, "
            "the caller negates that where the side changes, and everyone maximises.",
        )


def _parts(returned: Any) -> list[Any]:
    """Give the things among which a call may have returned its value."""
    if isinstance(returned, tuple | list):
        return list(returned)
    if isinstance(returned, dict):
        return list(returned.values())
    slots = [getattr(returned, name, None) for name in getattr(returned, "__slots__", ())]
    return [returned, *slots, *getattr(returned, "__dict__", {}).values()]
