"""State-space graphs: one node a position, however many ways lead to it."""

from collections import deque
from typing import Any

from adversarial.drawing._figure import Figure
from adversarial.drawing._graphviz import run as render
from adversarial.drawing.layout import size
from adversarial.drawing.outline import Outline
from adversarial.drawing.sketch import Point, Sketch
from adversarial.drawing.theme import FAINT, INK, LIT, SOFT
from adversarial.drawing.trees import paint_position
from adversarial.examining import examine
from adversarial.game import Game, GameError, State, options, require_game
from adversarial.tracing.trace import Trace

MOST_STATES = 200_000
MOST_DRAWN = 80
MARGIN = 12


def state_graph(game: Game, state: State = None) -> Any:
    """A `networkx.DiGraph` of the states reachable from `state`, with a `move` on each edge.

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
        for move in [] if game.is_terminal(state) else options(game, state)[1]:
            child = game.result(state, move)
            if child not in graph:
                todo.append(child)
            graph.add_edge(state, child, move=move)
        if len(graph) > MOST_STATES:
            raise GameError(f"The game has over {MOST_STATES:,} states. Start from a later one.")
    return graph


def draw_graph(graph: Any, over: Trace | None) -> Figure:
    if "game" not in graph.graph or not graph:
        raise TypeError("draw takes the graphs that state_graph(game) makes.")
    if len(graph) > MOST_DRAWN:
        raise ValueError(
            f"The graph has {len(graph):,} states, and at most {MOST_DRAWN} can be read in a "
            "picture. Use state_graph(game, state) with a later state."
        )
    items = {state: Outline(graph.graph["game"], state, None, None).root for state in graph}
    names = {state: f"n{index}" for index, state in enumerate(graph)}
    source = "digraph {ranksep=0.6 nodesep=0.6 node [shape=box fixedsize=true] edge [arrowsize=0.7]"
    for state, item in items.items():
        source += ' {} [label="" width={} height={}]'.format(
            names[state], *(x / 72 for x in size(item))
        )
    source += "".join(f" {names[a]} -> {names[b]}" for a, b in graph.edges) + "}"
    plain = render(source, "plain", "dot").decode().replace("\r", "").replace("\\\n", "")
    (_, _, width, height), *rows = [row.split() for row in plain.splitlines()]

    def point(x: str, y: str) -> Point:
        return float(x) * 72 + MARGIN, (float(height) - float(y)) * 72 + MARGIN

    sketch = Sketch(float(width) * 72 + 2 * MARGIN, float(height) * 72 + 2 * MARGIN)
    states = {name: state for state, name in names.items()}
    nodes = over.nodes if over else []
    walked = {(node.parent.state, node.state) for node in nodes if node.parent}
    for kind, *fields in rows:
        if kind == "edge":
            numbers = fields[3 : 3 + 2 * int(fields[2])]
            bold = (states[fields[0]], states[fields[1]]) in walked
            style = {"color": INK, "penwidth": 2.6} if bold else {"color": FAINT if over else SOFT}
            sketch.line(*map(point, numbers[::2], numbers[1::2]), arrow=True, **style)
        elif kind == "node":
            item, (x, y) = items[states[fields[0]]], point(*fields[1:3])
            visits = sum(node.state == item.state for node in nodes)
            item.look = "waiting" if over and not visits else "plain"
            paint_position(sketch, item, x, y - size(item)[1] / 2)
            if visits > 1:
                corner = (x + size(item)[0] / 2 + 8, y + size(item)[1] / 2 - 14)
                sketch.shape(corner, (24, 16), f"×{visits}", fontsize=11, fillcolor=LIT, penwidth=0)
    description = f"A state-space graph of {len(graph)} states and {len(graph.edges)} moves."
    if over:
        reached = len({node.state for node in nodes})
        description += (
            f" In bold, a search tree of {len(nodes)} nodes over {reached} of the states."
        )
    return Figure(sketch, description)
