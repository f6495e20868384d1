"""The stand-in for the game that a recorded search is given.

It gives the same answers as the real game. Each time that the search calls `result`, the stand-in
adds a node to the tree of made nodes. So the tree is learnt from the search's own questions.
"""

from operator import itemgetter
from typing import Any

from adversarial.examining import examine
from adversarial.game import Game, Move, State, illegal, legal
from adversarial.tracing._log import Asked, Log, Made
from adversarial.tracing._states import MadeNode, States

DEEPEST = 200
EXAMINED_NODES = 50  # A faulty game nearly always shows its fault in the first few states.


class GameWatcher:
    """Passes the search's questions on to the real game, and logs them."""

    def __init__(self, game: Game, states: States, log: Log, most_nodes: int) -> None:
        self.game = game
        self.states = states
        self._log = log
        self._most_nodes = most_nodes

    def ask(self, method: str, state: State, *more: Any, logged: bool = False) -> Any:
        """Call one of the game's methods. The game gets back its own object for the state."""
        log = self._log
        log.in_game = True
        try:
            node = self.states.node_of_state(state, log.call.at)
            if node:
                state = node.state
                if logged and node is not log.call.at:
                    log.add(Asked(log.call, node, log.site()))
            return getattr(self.game, method)(state, *more)
        finally:
            log.in_game = False

    def result(self, state: State, move: Move) -> State:
        """Play a move. The same move at the same node always gives the same object."""
        log = self._log
        log.in_game = True
        try:
            parent = self.states.node_of_state(state, log.call.at)
            if parent is None:  # The search invented this state, so it is no part of the tree.
                return self.game.result(state, move)
            try:
                child = parent.children.get(move)
            except TypeError:  # A list cannot be looked up. `_make` has the better message.
                child = None
            if child is None:
                child = self._make(parent, move)
            log.add(Made(log.call, child, log.site()))
            return child.handed
        finally:
            log.in_game = False

    def _make(self, parent: MadeNode, move: Move) -> MadeNode:
        if self.states.count >= self._most_nodes:
            self._log.stop(
                f"The search made more than {self._most_nodes:,} nodes, which is the limit here. "
                "Start from a later position, or stop the search at a depth."
            )
        if parent.depth >= DEEPEST:
            self._log.stop(
                f"The search went {DEEPEST} moves deep without ending. If a position can repeat, "
                "the game tree is infinite: stop the search at a depth."
            )
        if not legal(self.game, parent.state, move):
            raise illegal(self.game, parent.state, move)
        state = self.game.result(parent.state, move)
        if self.states.count < EXAMINED_NODES:
            examine(self.game, state)
        return self.states.add_child(parent, move, state)


class Spy:
    """The object that the search takes for the game.

    It has only one attribute of its own, because each would hide the game's attribute of that name.
    """

    def __init__(self, watcher: GameWatcher) -> None:
        self._watcher = watcher
        root = watcher.states.root
        if watcher.game.initial is root.state:
            self.initial = root.handed

    def to_move(self, state: State) -> Any:
        return self._watcher.ask("to_move", state)

    def is_terminal(self, state: State) -> Any:
        return self._watcher.ask("is_terminal", state)

    def actions(self, state: State) -> Any:
        return self._watcher.ask("actions", state, logged=True)

    def utility(self, state: State, player: int) -> Any:
        return self._watcher.ask("utility", state, player, logged=True)

    def result(self, state: State, move: Move) -> State:
        return self._watcher.result(state, move)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._watcher.game, name)

    def __deepcopy__(self, memo: Any = None) -> "Spy":
        """A search that copies its game must still be watched, so a copy is the same spy."""
        return self

    __copy__ = __deepcopy__

    def __reduce__(self) -> Any:
        """Pickle as the real game. A search that kept its game may be pickled later by `check`."""
        return itemgetter(0), ([self._watcher.game],)
