"""Naming one fault or two, where each is modelled by a class that overrides a right search."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any, TypeVar

from adversarial.chapters.ch03_minimax.faults import Cause
from adversarial.checking import KnownFault

Trial = TypeVar("Trial")


def matching_faults(
    faults: Sequence[KnownFault], trials: Sequence[Trial], agrees: Callable[[Any, Trial], bool]
) -> list[Cause]:
    """Find the first fault, or else the first pair, whose model agrees on every trial."""
    for group in [*combinations(faults, 1), *combinations(faults, 2)]:
        models = [fault.model for fault in group]
        if len(models) == 2 and (issubclass(*models) or issubclass(*reversed(models))):
            continue
        model = type("Combined", tuple(models), {})
        if all(agrees(model, trial) for trial in trials):
            return list(dict.fromkeys(Cause(fault.kind, fault.advice) for fault in group))
    return []
