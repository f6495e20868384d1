"""Known faults, and the one rule for saying that an answer has one of them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

# A little disagreement is allowed. Two programs with the same fault may still differ in other
# ways, such as the order in which they try moves.
LEAST_AGREEMENT = 0.95

Trial = TypeVar("Trial")


class KnownFault(NamedTuple):
    """A mistake that learners often make.

    `kind` is a short name, which becomes `Report.fault`. `model` is code that makes the mistake
    on purpose. `advice` is what to tell a learner whose answer behaves like the model.
    """

    kind: str
    model: Any
    advice: str


def likely_fault(
    faults: Iterable[KnownFault],
    failure: Trial,
    cases: Sequence[Trial],
    agrees: Callable[[Any, Trial], bool],
) -> KnownFault | None:
    """Find the first fault whose model behaves like the learner's answer, if there is one.

    `agrees(model, case)` tells whether the two do the same on a case. They must agree on
    `failure`, the case that the report will show, and on 95% of `cases`.
    """
    for fault in faults:
        if agrees(fault.model, failure) and _nearly_always(agrees, fault.model, cases):
            return fault
    return None


def _nearly_always(
    agrees: Callable[[Any, Trial], bool], model: Any, cases: Sequence[Trial]
) -> bool:
    possible_agreements = len(cases)
    for case in cases:
        if not agrees(model, case):
            possible_agreements -= 1
            if possible_agreements < LEAST_AGREEMENT * len(cases):
                return False
    return True
