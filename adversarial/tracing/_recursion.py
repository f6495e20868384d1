"""Finding out whether a function can call itself.

On the tree `[3, 5]`, `max_value` never runs inside another `max_value`, because the tree is too
shallow. It is recursive all the same: its code names `min_value`, whose code names `max_value`.
So this module follows names from one function to the next.
"""

import dis
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FrameType, FunctionType
from typing import Any

from adversarial.tracing._contents import closure_of

MOST_FUNCTIONS = 50  # The names may lead into a whole library, so the hunt ends here.
GAME_METHODS = {"to_move", "actions", "result", "is_terminal", "utility", "chances"}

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


def is_cached(frame: FrameType) -> bool:
    """Tell whether the running function calls itself through a cache from `functools`."""
    name = frame.f_code.co_name
    own_class = type(frame.f_locals.get("self"))
    for found in (frame.f_locals.get(name), frame.f_globals.get(name), vars(own_class).get(name)):
        if hasattr(type(found), "cache_info"):
            return True
    return False


def _functions_named_in(code: CodeType, scope: Scope, own_class: type) -> Iterator[FunctionType]:
    """Give each function in `scope`, and each method of `own_class`, that `code` names."""
    for name in _names_in(code):
        is_own = own_class is not type(None) and name in _methods_called_in(code)
        for found in (scope.get(name), getattr(own_class, name, None) if is_own else None):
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


@lru_cache(maxsize=1024)
def _methods_called_in(code: CodeType) -> frozenset[str]:
    """Give the attributes that `code` may take from an object of its own class.

    A method `pop` that calls `self.stack.pop()` does not call itself. Nor does a method `result`
    that calls `game.result`.
    """
    names = set()
    for before, instruction in pairwise(dis.get_instructions(code)):
        if instruction.opname in ("LOAD_ATTR", "LOAD_METHOD") and before.opname != "LOAD_ATTR":
            names.add(instruction.argval)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= _methods_called_in(constant)
    return frozenset(names - GAME_METHODS)


def _scope_of(function: FunctionType) -> Scope:
    return function.__globals__ | closure_of(function)
