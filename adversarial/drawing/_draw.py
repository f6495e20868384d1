"""`draw`: the right picture for whatever it is given."""

from typing import Any

from adversarial.drawing._cross_table import Results, cross_table
from adversarial.drawing._figure import Figure
from adversarial.drawing._graphs import draw_graph
from adversarial.drawing.boards import board_of, draw_state
from adversarial.drawing.samples import draw_samples
from adversarial.drawing.trees import draw_trace, draw_tree
from adversarial.examining import examine
from adversarial.game import State, require_game
from adversarial.games import TreeGame
from adversarial.search.monte_carlo import Sampled
from adversarial.tracing import Trace


def draw(
    thing: Any,
    state: State = None,
    *,
    depth: int | None = None,
    moves: bool = False,
    over: Trace | None = None,
) -> Figure:
    """A picture of a trace, a game, a state, a state graph, results, or what `mcts` found.

    `draw(game, state)` shows the position, with dots on the legal moves if `moves` is true.
    With a `depth`, and always for a `TreeGame`, it shows the game tree from there.
    `draw(graph, over=trace)` lays a search over the graph.
    """
    if isinstance(thing, Trace):
        return draw_trace(thing)
    if isinstance(thing, Results):
        return cross_table(thing)
    if isinstance(thing, Sampled):
        return draw_samples(thing.root)
    if all(hasattr(thing, part) for part in ("children", "visits", "totals")):
        return draw_samples(thing)
    if hasattr(thing, "is_directed"):
        return draw_graph(thing, over)
    if board_of(thing):
        return draw_state(None, thing)
    if isinstance(thing, str | int | float | tuple | None):
        raise TypeError(
            f"Cannot tell which game {thing!r} belongs to. For a state, use draw(game, state). "
            "For a search, use draw(record(search, game))."
        )
    require_game(thing)
    state = thing.initial if state is None else state
    examine(thing, state)
    if depth is not None and not (isinstance(depth, int) and depth >= 0):
        raise ValueError(f"depth is a whole number from 0, not {depth!r}.")
    if depth is not None or isinstance(thing, TreeGame):
        return draw_tree(thing, state, None, depth)
    return draw_state(thing, state, moves)
