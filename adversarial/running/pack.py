"""Copying a function or an object to another process, wherever it was defined."""

import marshal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from types import CodeType
from typing import Any

import cloudpickle

CACHED = type(lru_cache(len))


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


class Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):  # cloudpickle would drop the name of the code's file.
            return marshal.loads, (marshal.dumps(thing),)
        if isinstance(thing, CACHED):  # It would send only the name, which means nothing there.
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def _dumps(thing: Any) -> bytes:
    file = BytesIO()
    Packer(file).dump(thing)
    return file.getvalue()


def pack(thing: Any) -> bytes:
    """`thing` as it is now, even if its module has since changed or cannot be imported."""
    module = sys.modules.get(getattr(thing, "__module__", None) or "__main__")
    if module and module.__name__.partition(".")[0] not in {
        "adversarial",
        *sys.stdlib_module_names,
    }:
        cloudpickle.register_pickle_by_value(module)
        try:
            with suppress(Exception):  # By name may still work.
                return _dumps(thing)
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    return _dumps(thing)
