"""Finding out whether an answer fails only because it remembers an earlier call."""

from collections.abc import Callable
from typing import Any, TypeVar

from adversarial.checking import Fault, fresh_answer, require_function

Result = TypeVar("Result")


def watching_memory(check: Callable[[Any], Result], function: Any) -> Result:
    """Call `check(function)`. If it fails, but new copies of the function pass, say why."""
    require_function(function)
    try:
        return check(function)
    except Fault as fault:
        if fault.report.fault == "stub" or not _passes(check, _new_copy_each_time):
            raise
        # An answer that chooses at random may fail once and pass once, by luck.
        if _passes(check, function) or not _passes(check, _new_copy_each_time):
            raise
        raise Fault(
            "remembers",
            "Your code is right the first time, but remembers something between calls.",
            "The check calls it on many games, and two games may have equal states. Is there a "
            "global dict, or a default argument such as `known={}`? Make a new one for each call.",
        ) from None


def _new_copy_each_time(*arguments: Any) -> Any:
    return fresh_answer()(*arguments)


def _passes(check: Callable[[Any], Any], function: Any) -> bool:
    try:
        check(function)
    except Fault:
        return False
    return True
