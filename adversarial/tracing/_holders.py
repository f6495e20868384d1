"""Finding the node that one of the search's own objects stands for.

`Spot(game, state)`, `{"board": state}`, `(state, depth)` and a closure over `state` all *hold* a
state, and so stand for its node. A board that is changed and restored stands for the node that it
holds at the moment. If it keeps a list of earlier states too, the deepest is the present one.

An object may also stand for a node without holding its state, because it was built from that
state. The nodes of a tree that is built first and searched later are often like that.
"""

from dataclasses import dataclass
from types import FrameType
from typing import Any

from adversarial.tracing._contents import Numbers, has_parts, numbers_in, parts_of
from adversarial.tracing._log import Call
from adversarial.tracing._states import MadeNode, States

LEVELS = 3  # This reaches as far as `self.board.history[-1]`.
MOST_LOOKS = 100  # At the parts of one argument.


@dataclass(eq=False, slots=True)
class Keeper:
    """An object in which the search keeps its notes on one node, such as a frame of its stack."""

    thing: Any
    node: MadeNode
    first_numbers: Numbers | None = None  # What it held when the node's first child was made.


class Holders:
    """Knows which of the search's objects stand for which nodes."""

    def __init__(self, states: States) -> None:
        self.states = states
        self.keepers: dict[int, Keeper] = {}  # By the object's `id`.
        self.variables: dict[Any, dict[str, Any]] = {}  # Of each outer function's latest call.

    def find_held(self, call: Call, arguments: dict[str, Any]) -> None:
        """Note which nodes the arguments of a beginning call stand for."""
        caller_at = call.at
        for name, argument in arguments.items():
            if name in call.function.collections:
                continue
            nodes = self._nodes_in(argument, caller_at, LEVELS)
            if not nodes:
                continue
            deepest = _end_of_line(nodes)
            if deepest is None:
                call.function.collections.add(name)
                continue
            if call.held is None:
                call.held = {}
            call.held[name] = deepest
            if deepest.depth > call.at.depth:
                call.at = deepest

    def own_node(self, thing: Any) -> MadeNode | None:
        """Give the node whose state is one of the parts of `thing`, if there is just one."""
        nodes = self._states_among([part for _, part in parts_of(thing)], self.states.newest)
        return nodes[0] if len(set(nodes)) == 1 else None

    def note_constructed(self, call: Call, thing: Any) -> None:
        """Take note of an object whose `__init__` is ending."""
        node = self.own_node(thing) or call.given
        if node:
            self.keepers[id(thing)] = Keeper(thing, node)

    def note_returned(self, call: Call, thing: Any) -> None:
        """Take note of an object that a call returns. It may have been built from the state."""
        if call.given and not isinstance(thing, list) and id(thing) not in self.keepers:
            self.keepers[id(thing)] = Keeper(thing, self.own_node(thing) or call.given)

    def look_for_keeper(self, node: MadeNode, frame: FrameType) -> None:
        """Look for notes on `node` among the variables of a function that is expanding it."""
        if len(node.children) > 1:
            return
        for thing in list(frame.f_locals.values()):
            top_of_stack = thing[-1] if isinstance(thing, list) and thing else None
            for one in (top_of_stack, thing):
                if has_parts(one) and not isinstance(one, tuple) and self.own_node(one) is node:
                    keeper = self.keepers.setdefault(id(one), Keeper(one, node))
                    if keeper.first_numbers is None:
                        keeper.first_numbers = numbers_in(one)

    def keep_variables(self, frame: FrameType) -> None:
        """Keep the variables of a call that is ending, and the global dicts that it names."""
        variables = dict(frame.f_locals)
        for name in frame.f_code.co_names:
            if isinstance(frame.f_globals.get(name), dict):
                variables[name] = frame.f_globals[name]
        self.variables[frame.f_code] = variables

    def _nodes_in(self, thing: Any, at: MadeNode, levels: int) -> list[MadeNode]:
        """Give the nodes whose states lie least deep inside `thing`."""
        layer = [thing]
        for _ in range(levels + 1):
            nodes = self._states_among(layer, at)
            if nodes:
                return nodes
            layer = [one for one in layer if not _is_a_table(one)]
            layer = [part for one in layer for _, part in parts_of(one)][:MOST_LOOKS]
            if not layer:
                break
        keeper = self.keepers.get(id(thing))
        return [keeper.node] if keeper else []

    def _states_among(self, things: list[Any], at: MadeNode) -> list[MadeNode]:
        nodes = [self.states.node_of_object(thing, at) for thing in things]
        return [node for node in nodes if node]


def _is_a_table(thing: Any) -> bool:
    """Tell a dict with an entry for each of many things from one that describes one thing."""
    if not isinstance(thing, dict):
        return False
    return not all(isinstance(key, str) and key.isidentifier() for key, _ in parts_of(thing))


def _end_of_line(nodes: list[MadeNode]) -> MadeNode | None:
    """Give the deepest of some nodes, if they all lie on one line of play."""
    deepest = max(nodes, key=lambda node: node.depth)
    return deepest if all(deepest.lies_in(node) for node in nodes) else None
