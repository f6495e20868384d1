"""Recording any search from outside, with no change to its code.

`record` works in two stages. The first runs the search and writes a log:

- `_watch` notes each call of a function, and what the call returns.
- `_spy` stands in for the game, and notes what the search asks of it.
- `_states` tells which node a state belongs to, and `_log` holds the notes.

The second stage reads the log, and makes a `Trace`. `_assemble` calls these in turn:

- `_visits` finds the events that are visits, and `_passes` splits them into iterations.
- `_walk` follows the visits, and builds the tree.
- `_windows`, `_chance`, `_vectors`, `_values` and `_answer` read the search's numbers.
- `_stops` finds why the search went no deeper, and `_bounds` finds which values are exact.
- `_steps` lists the steps.

`explain` writes sentences about the finished trace.
"""

from adversarial.tracing.recording import record
from adversarial.tracing.trace import Trace

__all__ = ["Trace", "record"]
