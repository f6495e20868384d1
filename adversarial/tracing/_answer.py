"""Reading the answer that the whole search gave.

A search may return `(value, move)`, an object with those two attributes, a bare value, or a bare
move. These can look alike: `(1, 2)` may be a value and a move, or a square of a board. The root's
legal moves and the values of its children tell them apart.
"""

from typing import Any

from adversarial.plumbing.numbers import is_number
from adversarial.tracing.trace import Node, Trace


def read_answer(trace: Trace, answer: Any) -> None:
    """Set the value and the move of a trace whose values are single numbers."""
    root = trace.root
    if hasattr(answer, "value") and hasattr(answer, "move"):
        trace.value = answer.value
        trace.move = answer.move
    elif _is_bare_value(answer, root):
        trace.value = answer
    elif _is_bare_move(answer, root):
        trace.move = answer
    elif isinstance(answer, tuple | list) and len(answer) == 2:
        value, trace.move = answer
        trace.value = getattr(value, "value", value)
    else:
        trace.value = answer
    if is_number(trace.value) or isinstance(trace.value, bool):
        root.value = trace.value


def read_vector_answer(trace: Trace, answer: Any) -> None:
    """Set the value and the move of a trace whose root already has its vector."""
    vector = trace.value = trace.root.value
    if vector is None or tuple(answer) == vector:  # There is no move.
        return
    first, second = answer
    vector_is_first = first in (vector, list(vector))
    trace.move = second if vector_is_first else first


def _is_bare_value(answer: Any, root: Node) -> bool:
    if isinstance(answer, bool):
        return True
    return is_number(answer) and answer in [child.value for child in root.searched]


def _is_bare_move(answer: Any, root: Node) -> bool:
    if answer not in root.moves:
        return False
    if isinstance(answer, tuple) and len(answer) == 2:
        _, second = answer
        return second not in root.moves  # If it is, `(value, move)` is the likelier meaning.
    return True
