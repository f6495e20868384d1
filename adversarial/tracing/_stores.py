"""Finding the numbers that a search has kept about each node, once it is over.

A Monte Carlo search returns only a move, and a search with its own stack returns nothing from a
node. Their numbers are in their own objects. These ways to keep them are known:

    Node(state, visits=3)          a record that holds the node's state
    N[state], N[state, move]       a dict; its keys may also be the moves that lead to the node
    N[state][move], node.N[move]   a dict or a list with an entry for each move
    states[i], visits[i]           lists side by side; the first may also list the root's moves
    node.children[move].visits     records that hold no state, but are linked as the tree is
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from types import FunctionType
from typing import Any

from adversarial.game import Game, options
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._contents import (
    Numbers,
    Slot,
    all_parts,
    has_parts,
    numbers_in,
    parts_of,
    plain,
)
from adversarial.tracing._holders import Holders
from adversarial.tracing._states import MadeNode

MOST_THINGS = 500_000  # The search's variables may lead into a whole program, so the hunt ends.
LONGEST_RECORD = 8  # A longer list is not the record of one node.
# These stand in a slot for the key or the index of a move. An index may have been misread.
BY_MOVE, BY_INDEX = "[move]", "[i]"
COLLECTIONS = (tuple, list, deque, dict)


def stored_numbers(game: Game, holders: Holders, answer: Any) -> dict[MadeNode, Numbers]:
    """Give the numbers that the search's variables and its answer hold about each node."""
    hunt = _Hunt(game, holders)
    things: list[tuple[str, Any]] = [("answer", answer)]
    for variables in holders.variables.values():
        things += variables.items()
        hunt.read_lists_side_by_side(variables)
        hunt.read_first_moves(variables)
    things += [("", keeper.thing) for keeper in holders.keepers.values()]
    hunt.follow(things)
    hunt.read_linked_records()
    return dict(hunt.found)


class _Hunt:
    """Goes through all that some variables lead to."""

    def __init__(self, game: Game, holders: Holders) -> None:
        self._game = game
        self.found: dict[MadeNode, Numbers] = defaultdict(dict)
        self._holders = holders
        self._states = holders.states
        self._stateless: list[Any] = []  # The records that stand for no node so far.

    def follow(self, things: Iterable[tuple[Any, Any]]) -> None:
        todo = deque(things)
        seen: set[int] = set()
        while todo and len(seen) < MOST_THINGS:
            name, thing = todo.popleft()
            if id(thing) in seen or not has_parts(thing) or self._node_of(thing):
                continue
            seen.add(id(thing))
            self._read(name, thing)
            # An item of a collection goes by the collection's name.
            is_named = not isinstance(thing, COLLECTIONS)
            for key, part in all_parts(thing):
                if has_parts(part):
                    todo.append((key if is_named or isinstance(key, str) else name, part))

    def _read(self, name: Any, thing: Any) -> None:
        if isinstance(thing, (tuple, FunctionType)):  # These cannot have been kept up to date.
            return
        keeper = self._holders.keepers.get(id(thing))
        node = self._holders.own_node(thing) or (keeper.node if keeper else None)
        if node:
            self._read_record(node, thing)
        elif isinstance(thing, dict) and self._read_table(name, thing):
            return
        elif isinstance(thing, list) and len(thing) <= LONGEST_RECORD:
            self._stateless.append(thing)
        elif not isinstance(thing, (list, deque)):
            self._stateless.append(thing)
            self.read_lists_side_by_side(dict(parts_of(thing)))

    def _read_record(self, node: MadeNode, record: Any) -> None:
        """Read a record's own numbers, and those that it keeps for each move."""
        for name, part in parts_of(record):
            if not has_parts(part):
                self.found[node] |= numbers_in(part, (name,))
            elif not self._node_of(part) and not self._stands_for_a_node(part):
                self._read_entry(node, part, (name,))

    def _read_entry(self, node: MadeNode, entry: Any, slot: Slot) -> None:
        """Read something that is kept about `node`. It may have a part for each move."""
        if self._stands_for_a_node(entry):
            return
        self.found[node] |= numbers_in(entry, slot, levels=1)
        entry = plain(entry)
        if not node.children or not isinstance(entry, (dict, list)):
            return
        _, moves = options(self._game, node.state)
        if isinstance(entry, dict):
            by_move, slot = entry if set(entry) <= set(moves) else {}, (*slot, BY_MOVE)
        elif len(entry) == len(moves):  # It has an item for each legal move.
            by_move, slot = dict(zip(moves, entry, strict=True)), (*slot, BY_INDEX)
        else:  # It may have an item for every move of the game, and be indexed by the move.
            by_move, slot = dict(enumerate(entry)), (*slot, BY_INDEX)
            by_move = by_move if set(moves) <= set(by_move) else {}
        for move, part in by_move.items():
            if move in node.children and not self._stands_for_a_node(part):
                self.found[node.children[move]] |= numbers_in(part, slot, levels=1)

    def _read_table(self, name: Any, table: dict[Any, Any]) -> bool:
        """Read a dict whose keys stand for nodes. Tell whether it is such a dict."""
        keyed = [(self._nodes_for_key(key), entry) for key, entry in table.items()]
        if not keyed or not any(nodes for nodes, _ in keyed):
            return False
        for nodes, entry in keyed:
            for node in nodes:
                self._read_entry(node, entry, (name,))
                if isinstance(entry, dict):  # As in `table[state]["N"][move]`.
                    for key, part in parts_of(entry):
                        if isinstance(key, str) and has_parts(part):
                            self._read_entry(node, part, (name, key))
        return True

    def _nodes_for_key(self, key: Hashable) -> list[MadeNode]:
        states = self._states
        nodes = states.nodes_equal_to(key)
        if nodes or not isinstance(key, tuple):
            return nodes or self._own_nodes(key)
        if len(key) == 2:
            state, move = key
            parents = states.nodes_equal_to(state)
            nodes = [node.children[move] for node in parents if move in node.children]
            if parents:
                return nodes
        node: MadeNode | None = states.root
        for move in key:
            node = node.children.get(move) if node else None
        return [node] if node else []

    def _own_nodes(self, key: Hashable) -> list[MadeNode]:
        node = self._holders.own_node(key) if has_parts(key) else None
        return self._states.nodes_equal_to(node.state) if node else []

    def read_lists_side_by_side(self, variables: dict[Any, Any]) -> None:
        """Read lists such as `visits`, if another list of the same length holds the states."""
        lists = {name: part for name, part in variables.items() if type(part) is list}
        for states in lists.values():
            if len(states) < 2 or not all(map(self._node_of, states)):
                continue
            for name, other in lists.items():
                if other is not states and len(other) == len(states):
                    for state, entry in zip(states, other, strict=True):
                        node = self._node_of(state)
                        assert node is not None
                        self.found[node] |= numbers_in(entry, (name,), levels=1)

    def read_first_moves(self, variables: dict[str, Any]) -> None:
        """Read what is kept for each move of the root: in a dict, or beside a list of the moves."""
        children = self._states.root.children
        for name, part in variables.items():
            if isinstance(part, dict) and part.keys() == children.keys():
                self._read_entry(self._states.root, part, (name,))

        lists = [(name, part) for name, part in variables.items() if type(part) is list]
        lists = [(name, part) for name, part in lists if len(part) == len(children)]
        moves = next((part for _, part in lists if _lists_each_once(part, children)), None)
        for name, part in lists if moves else []:
            if part is not moves and all(map(is_number, part)):
                by_move = dict(zip(moves or [], part, strict=True))
                self._read_entry(self._states.root, by_move, (name,))

    def read_linked_records(self) -> None:
        """Read a tree of records that hold no states, if it has the shape of the game's tree."""
        best: dict[MadeNode, Any] = {}
        below = {id(child) for record in self._stateless for _, child in _linked_to(record)}
        for record in self._stateless:
            children = _linked_to(record)
            if children and id(record) not in below:
                _, first = children[0]
                for move_name in (None, *dict(parts_of(first))):
                    matched = _match(record, self._states.root, move_name)
                    best = max(best, matched, key=len)
        for node, record in best.items():
            self.found[node] |= numbers_in(record, levels=1)

    def _node_of(self, thing: Any) -> MadeNode | None:
        return self._states.node_of_object(thing, self._states.root)

    def _stands_for_a_node(self, thing: Any) -> bool:
        if not has_parts(thing) or isinstance(thing, (tuple, list)):
            return False
        return id(thing) in self._holders.keepers or self._holders.own_node(thing) is not None


def _lists_each_once(things: list[Any], moves: Iterable[Any]) -> bool:
    return all(isinstance(one, (int, str, tuple)) for one in things) and all(
        list(map(plain, things)).count(move) == 1 for move in moves
    )


def _linked_to(record: Any) -> list[tuple[Any, Any]]:
    """Give the records like this one that it keeps in a list or a dict, with their keys."""
    for _, part in parts_of(record):
        if isinstance(part, (list, dict)):
            children = [(key, one) for key, one in all_parts(part) if _is_like(one, record)]
            if children:
                return children
    return []


def _is_like(thing: Any, record: Any) -> bool:
    if type(thing) is not type(record):
        return False
    if isinstance(thing, list):
        return len(thing) == len(record) and any(map(is_number, record))
    return not isinstance(thing, dict) or thing.keys() == record.keys()


def _match(top: Any, root: MadeNode, move_name: Any) -> dict[MadeNode, Any]:
    """Pair records with nodes. A record's move is its part `move_name`, or with None its key."""
    matched = {root: top}
    todo = [root]
    while todo:
        node = todo.pop()
        for key, record in _linked_to(matched[node]):
            move = key if move_name is None else dict(parts_of(record)).get(move_name)
            child = node.children.get(move) if isinstance(move, Hashable) else None
            if child in matched:
                return {}
            if child:
                matched[child] = record
                todo.append(child)
    return matched
