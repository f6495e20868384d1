"""Looking inside the search's own objects, without running any of its code.

Learners keep states and numbers in tuples, lists, dicts, objects and closures. To the recorder
these are all the same: things with named parts. A *slot* is the way to one part. In
`(None, Score(value=3))`, the slot of the 3 is `(1, "value")`.
"""

from collections import deque
from collections.abc import Container, Iterable
from contextlib import suppress
from functools import lru_cache, partial
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from adversarial.plumbing.numbers import is_number

Slot = tuple[Any, ...]
Numbers = dict[Slot, Any]  # Each is a number, or True or False.
Parts = Iterable[tuple[Any, Any]]  # Pairs of a name, key or index, and what is kept there.

MOST_PARTS = 16  # A longer list or dict is a collection, and does not describe one node.


class Opaque:
    """An object of the recorder's own, which is never looked into."""


_WITHOUT_PARTS = (int, float, str, bytes, type(None), type, ModuleType, Opaque)


def has_parts(thing: Any) -> bool:
    return not isinstance(thing, _WITHOUT_PARTS)


def all_parts(thing: Any) -> Parts:
    """Give what `thing` holds, however much that is."""
    if not has_parts(thing):
        return ()
    if isinstance(thing, tuple) and hasattr(type(thing), "_fields"):
        return zip(type(thing)._fields, thing, strict=False)  # type: ignore[attr-defined]
    if isinstance(thing, (tuple, list, deque)):
        return enumerate(thing)
    if isinstance(thing, dict):
        return dict.items(thing)
    if isinstance(thing, FunctionType):
        return closure_of(thing).items()
    if isinstance(thing, MethodType):
        return [("self", thing.__self__)]
    if isinstance(thing, partial):
        return [*enumerate(thing.args), *thing.keywords.items()]
    return _attributes(thing).items()


def parts_of(thing: Any) -> Parts:
    """Give what `thing` holds. Of a long list, which may be a stack, give only the last item."""
    if isinstance(thing, (tuple, list, deque)) and len(thing) > MOST_PARTS:
        return [(-1, thing[-1])]
    if isinstance(thing, dict) and len(thing) > MOST_PARTS:
        return ()
    return all_parts(thing)


def plain(thing: Any) -> Any:
    """Turn a NumPy number or array into Python's own, which can be compared with anything."""
    if type(thing).__module__ == "numpy" and hasattr(thing, "tolist"):
        return thing.tolist()
    return thing


def numbers_in(thing: Any, slot: Slot = (), levels: int = 2, skip: Container[int] = ()) -> Numbers:
    """Give the numbers in `thing`, down to `levels` deep. Each of their slots begins as `slot`.

    The parts whose `id` is in `skip` are left out.
    """
    if type(thing) in (int, float, bool):
        return {slot: thing}
    if thing is not None and is_number(thing):
        return {slot: plain(thing)}
    numbers: Numbers = {}
    if levels > 0 and not isinstance(thing, (FunctionType, MethodType)):
        for name, part in parts_of(thing):
            if part is not None and id(part) not in skip:
                numbers |= numbers_in(part, (*slot, name), levels - 1, skip)
    return numbers


def slot_text(slot: Slot) -> str:
    """Write a slot as code would, such as `stats.wins` or `totals[0]`."""
    pieces = [f".{name}" if isinstance(name, str) else f"[{name!r}]" for name in slot]
    return "".join(pieces).removeprefix(".")


def closure_of(function: FunctionType) -> dict[str, Any]:
    """Give the variables that `function` takes from the functions around it."""
    variables = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # The variable has no value yet.
            variables[name] = cell.cell_contents
    return variables


def _attributes(thing: Any) -> dict[str, Any]:
    """Read what an object stores. Its properties and its `__getattr__` are not called."""
    attributes: dict[str, Any] = {}
    with suppress(AttributeError, TypeError):
        attributes |= object.__getattribute__(thing, "__dict__")
    for member in _declared_slots(thing.__class__):
        with suppress(AttributeError, TypeError):
            attributes[member.__name__] = member.__get__(thing)
    return attributes


@lru_cache(maxsize=256)
def _declared_slots(kind: type) -> list[MemberDescriptorType]:
    members = []
    for base in kind.__mro__:
        if "__slots__" in vars(base):
            members += [one for one in vars(base).values() if type(one) is MemberDescriptorType]
    return members
