"""How an agent reports what its search found, although it returns only a move.

The agent calls `annotate` while it chooses. Whoever asked for the move with `think` receives the
report together with the move.
"""

from typing import Any, NamedTuple

from adversarial.game import Game, Move, State

LARGEST_VALUE = 1e300


class Thought(NamedTuple):
    """What an agent reported about one move. A field is None if the agent did not give it."""

    depth: int | None = None  # How many plies it searched.
    value: float | None = None  # What it takes the position to be worth to MAX.
    proven: bool = False  # Whether that value is certain.


_latest: list[Thought] = []  # Empty, or the last report since `think` began.


def annotate(*, depth: int | None = None, value: float | None = None, proven: bool = False) -> None:
    """Call this in an agent to put a search's depth and value (MAX's) in the game's record."""
    if depth is not None:
        depth = int(depth)
    _latest[:] = [Thought(depth, _for_the_record(value), bool(proven))]


def _for_the_record(value: float | None) -> float | None:
    """Round a value to four figures. JSON cannot hold infinity or NaN, so they become None."""
    if value is None or not abs(value) < LARGEST_VALUE:
        return None
    if value == 0:
        return 0.0  # A record should never say -0.0.
    return float(f"{float(value):.4g}")


def think(agent: Any, game: Game, state: State, **options: Any) -> tuple[Move, Thought | None]:
    """Call `agent(game, state, **options)`, and return its move with what it told `annotate`.

    The thought is None if the agent did not call `annotate`.
    """
    _latest.clear()
    move = agent(game, state, **options)
    thought = _latest[0] if _latest else None
    return move, thought
