"""What passes between the arena and an agent, besides positions and moves."""

from typing import Any, NamedTuple

from adversarial.search.budget import Budget

USUAL_SECONDS = 0.15
MARGIN = 0.02  # How early our own agents stop, since another program may hold them up.


class Thought(NamedTuple):
    depth: int | None = None
    value: float | None = None
    proven: bool = False


latest: list[Thought] = []


def annotate(*, depth: int | None = None, value: float | None = None, proven: bool = False) -> None:
    """Call this in an agent to put a search's depth and value (MAX's) in the game's record."""
    fits = value is not None and abs(value) < 1e300  # JSON has no word for infinity or NaN.
    value = float(f"{float(value or 0):.4g}") if fits else None
    latest[:] = [Thought(None if depth is None else int(depth), value, bool(proven))]


def safe_seconds(seconds: float) -> float:
    return seconds - min(MARGIN, seconds / 2)


def tighter(settings: dict[str, Any], budget: Budget, unit: str) -> dict[str, Any]:
    """A search's `settings`, held within `budget`. `unit` is the search's word for nodes."""
    limits, seconds = dict(settings), budget.seconds and safe_seconds(budget.seconds)
    for name, given in ((unit, budget.nodes), ("seconds", seconds)):
        if given is not None and (limits.get(name) is None or given < limits[name]):
            limits[name] = given
    return limits
