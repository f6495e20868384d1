"""Reading the answer that the whole search gave.

A search may return `(value, move)`, `(move, value)`, an object or a dict with both, a bare value,
or a bare move. These can look alike: `(1, 2)` may be a value and a move, or a square of a board.
The root's legal moves and the values that the search found there tell them apart.
"""

from collections.abc import Hashable
from itertools import permutations
from typing import Any

from adversarial.game import MAX
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._contents import parts_of, plain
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
    else:
        trace.value, trace.move = _value_and_move(answer, root)

    if root.value is None and _is_a_value(trace.value):
        below = [child.value for child in root.searched]
        is_mins = trace.viewpoint != "max" and trace.value not in below and -trace.value in below
        root.value = -trace.value if is_mins else trace.value


def read_vector_answer(trace: Trace, answer: Any) -> None:
    """Set the value and the move of a trace whose root already has its vector."""
    root = trace.root
    vector = trace.value = root.value
    if _is_a_move(answer, root) and answer != vector:
        trace.move = answer
    elif not isinstance(answer, tuple | list) or tuple(map(plain, answer)) != vector:
        parts = [plain(part) for _, part in parts_of(answer)]
        moves = [part for part in parts if _is_a_move(part, root) and part != vector]
        trace.move = moves[0] if len(moves) == 1 else None


def _is_a_move(thing: Any, root: Node) -> bool:
    return isinstance(thing, Hashable) and plain(thing) in root.moves


def _found_values(root: Node) -> list[Any]:
    """List the numbers that the root's value may be, with either sign."""
    nodes = root.searched if root.value is None else [root]
    values = [node.value for node in nodes if node.value is not None]
    return values + [-value for value in values]


def _is_bare_value(answer: Any, root: Node) -> bool:
    if isinstance(answer, bool):
        return True
    if not is_number(answer):
        return False
    if answer not in root.moves:
        return True
    values = [child.value for child in root.searched if child.value is not None]
    if root.value is not None:
        return bool(answer == root.value)
    return bool(values) and answer == (max if root.mover == MAX else min)(values)


def _is_bare_move(answer: Any, root: Node) -> bool:
    if not _is_a_move(answer, root):
        return False
    if isinstance(answer, tuple) and len(answer) == 2:
        return not any(_is_a_move(part, root) for part in answer)
    return True


def _value_and_move(answer: Any, root: Node) -> tuple[Any, Any]:
    """Take the value and the move from among the parts of an answer."""
    parts = [plain(part) for _, part in parts_of(answer)]
    is_a_pair = isinstance(answer, tuple | list) and len(answer) == 2
    found = _found_values(root)
    readings = [(getattr(value, "value", value), move) for value, move in permutations(parts, 2)]
    readings = [(value, move) for value, move in readings if _is_a_value(value)]
    if not readings or (is_a_pair and answer[0] is None and _is_a_move(answer[1], root)):
        return (answer[0], answer[1]) if is_a_pair else (answer, None)

    is_unknown = root.value is None and any(child.value is None for child in root.searched)
    if is_a_pair and is_unknown and _is_a_move(readings[0][1], root):
        return readings[0]  # There is too little to go on, so the usual order is taken.

    def sense(reading: tuple[Any, Any]) -> int:
        value, move = reading
        is_a_move = _is_a_move(move, root)
        leads_to_it = is_a_move and move in root.made and root.made[move].value in (value, -value)
        return (value in found) + is_a_move + leads_to_it

    value, move = max(readings, key=sense)  # In a tie, the value comes before the move.
    if is_a_pair:
        return value, move
    if value not in found:
        return answer, None
    return value, move if _is_a_move(move, root) else None


def _is_a_value(thing: Any) -> bool:
    return is_number(thing) or isinstance(thing, bool)
