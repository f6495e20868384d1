"""Making sure that an answer has the form that was asked for, before it is judged."""

from collections.abc import Iterable
from typing import Any

from adversarial.checking._report import Fault
from adversarial.checking.words import show


def require_function(answer: Any) -> None:
    """Raise a `Fault` unless the answer can be called."""
    if not callable(answer):
        raise Fault(
            "shape",
            f"This check needs a function or a class, and was given {show(answer)}.",
            "Pass it by its name, with no brackets after it.",
        )


def require_pair(returned: Any, about: str) -> None:
    """Raise a `Fault` unless a search returned `(value, move)`. `about` names the case."""
    if not (isinstance(returned, tuple | list) and len(returned) == 2):
        raise Fault(
            "shape",
            "Your search must always return a pair, `(value, move)`.",
            f"On {about} it returned {show(returned)}.",
        )


def require_keys(answer: Any, keys: Iterable[Any]) -> None:
    """Raise a `Fault` unless the answer is a dict with just these keys, and no `...` is left."""
    keys = list(keys)
    if not isinstance(answer, dict) or set(answer) != set(keys):
        raise Fault("shape", f"Give a dict with just these keys: {', '.join(map(show, keys))}.")
    blank = [key for key in keys if answer[key] is ...]
    if blank:
        headline = "Not attempted yet." if blank == keys else "Not finished yet."
        raise Fault("stub", headline, f"Replace the `...` for {', '.join(map(show, blank))}.")
