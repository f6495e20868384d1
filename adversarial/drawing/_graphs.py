"""State-space graphs, which have one node for a position however many ways lead to it."""

from collections import Counter, deque
from typing import Any

from adversarial.drawing._faces import paint_face
from adversarial.drawing._figure import Figure
from adversarial.drawing._graph_layout import arrange_graph
from adversarial.drawing.nodes import DrawnNode, Look
from adversarial.drawing.outline import Outline
from adversarial.drawing.sizes import node_size
from adversarial.drawing.sketch import Point, Sketch
from adversarial.drawing.theme import FAINT, INK, LIT, SOFT
from adversarial.examining import examine
from adversarial.game import Game, GameError, State, options, require_game
from adversarial.tracing.trace import Trace

MOST_STATES = 200_000
MOST_DRAWN = 80

# The badge that counts a search's visits to a state, in pixels.
BADGE = (24, 16)
BADGE_RIGHT = 8  # From the bottom right corner of the node to the middle of the badge.
BADGE_UP = 14


def state_graph(game: Game, state: State = None) -> Any:
    """Make a `networkx.DiGraph` of the states reachable from `state`, with a `move` on each edge.

    It refuses past 200,000 states.
    """
    import networkx

    require_game(game)
    start = game.initial if state is None else state
    examine(game, start)
    graph = networkx.DiGraph(game=game)
    graph.add_node(start)
    todo = deque([start])
    while todo:
        state = todo.popleft()
        if game.is_terminal(state):
            continue
        _, moves = options(game, state)
        for move in moves:
            child = game.result(state, move)
            if child not in graph:
                todo.append(child)
            graph.add_edge(state, child, move=move)
        if len(graph) > MOST_STATES:
            raise GameError(f"The game has over {MOST_STATES:,} states. Start from a later one.")
    return graph


def draw_graph(graph: Any, over: Trace | None) -> Figure:
    """Draw a graph that `state_graph` made. The moves of the search `over` are in bold."""
    if "game" not in graph.graph or not graph:
        raise TypeError("draw takes the graphs that state_graph(game) makes.")
    if len(graph) > MOST_DRAWN:
        raise ValueError(
            f"The graph has {len(graph):,} states, and at most {MOST_DRAWN} can be read in a "
            "picture. Use state_graph(game, state) with a later state."
        )
    nodes = {state: Outline(graph.graph["game"], state).root() for state in graph}
    layout = arrange_graph({state: node_size(node) for state, node in nodes.items()}, graph.edges)
    searched = over.nodes if over else []
    visits = Counter(record.state for record in searched)
    walked = {(record.parent.state, record.state) for record in searched if record.parent}

    sketch = Sketch(layout.width, layout.height)
    for edge, curve in layout.curves.items():
        if edge in walked:
            sketch.line(*curve, arrow=True, color=INK, penwidth=2.6)
        else:
            sketch.line(*curve, arrow=True, color=FAINT if over else SOFT)
    for state, centre in layout.centres.items():
        if over and state not in visits:
            nodes[state].look = Look.WAITING
        _paint_state(sketch, nodes[state], centre, visits[state])

    description = f"A state-space graph of {len(graph)} states and {len(graph.edges)} moves."
    if over:
        description += (
            f" In bold, a search tree of {len(searched)} nodes over {len(visits)} of the states."
        )
    return Figure(sketch, description)


def _paint_state(sketch: Sketch, node: DrawnNode, centre: Point, visits: int) -> None:
    """Paint a node, with a badge if the search came to it more than once."""
    x, y = centre
    width, height = node_size(node)
    paint_face(sketch, node, top=(x, y - height / 2))
    if visits > 1:
        corner = (x + width / 2 + BADGE_RIGHT, y + height / 2 - BADGE_UP)
        sketch.shape(corner, BADGE, f"×{visits}", fontsize=11, fillcolor=LIT, penwidth=0)
