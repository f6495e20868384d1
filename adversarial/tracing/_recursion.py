"""Finding out whether a function can call itself.

On the tree `[3, 5]`, `max_value` never runs inside another `max_value`, because the tree is too
shallow. It is recursive all the same: its code names `min_value`, whose code names `max_value`.
So this module follows names from one function to the next.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType, FrameType, FunctionType
from typing import Any

MOST_FUNCTIONS = 50  # The names may lead into a whole library, so the hunt ends here.

Scope = Mapping[str, Any]  # What each name means to one function.


def calls_itself(frame: FrameType) -> bool:
    """Tell whether the names in the running function lead back to that function."""
    target = frame.f_code
    own_class = type(frame.f_locals.get("self"))
    todo: list[tuple[CodeType, Scope]] = [(target, {**frame.f_globals, **frame.f_locals})]
    seen = {target}
    while todo and len(seen) < MOST_FUNCTIONS:
        code, scope = todo.pop()
        for function in _functions_named_in(code, scope, own_class):
            if function.__code__ is target:
                return True
            if function.__code__ not in seen:
                seen.add(function.__code__)
                todo.append((function.__code__, _scope_of(function)))
    return False


def _functions_named_in(code: CodeType, scope: Scope, own_class: type) -> Iterator[FunctionType]:
    """Give each function in `scope`, and each method of `own_class`, that `code` names."""
    for name in _names_in(code):
        for found in (scope.get(name), getattr(own_class, name, None)):
            if callable(found):
                function = getattr(found, "__wrapped__", found)  # Look behind a decorator.
                if isinstance(function, FunctionType):
                    yield function


def _names_in(code: CodeType) -> Iterator[str]:
    """Give the names that `code` takes from outside, and those of the functions inside it."""
    yield from code.co_names + code.co_freevars
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _scope_of(function: FunctionType) -> Scope:
    scope = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # The variable has no value yet.
            scope[name] = cell.cell_contents
    return scope
