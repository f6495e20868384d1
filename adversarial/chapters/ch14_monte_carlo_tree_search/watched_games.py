"""Games that note where a search goes. That shows what it does, whatever its own tree is like."""

from collections import Counter
from typing import Any

from adversarial.game import MAX, MIN, Move, State, illegal, unfinished
from adversarial.games import TreeGame


class OneMove(TreeGame):
    """A game of one move, which notes the moves that are tried, and how often each is scored."""

    def __init__(self, leaves: Any, root: str) -> None:
        super().__init__(leaves, root)
        self.tried: set[Move] = set()
        self.scored: Counter[Move] = Counter()

    def result(self, state: State, move: Move) -> State:
        child = super().result(state, move)
        self.tried.add(move)
        return child

    def utility(self, state: State, player: int) -> float:
        utility = super().utility(state, player)
        self.scored[state[0]] += 1
        return utility


class LongGame:
    """MAX's first move decides the result, but many more moves follow. It notes each playout."""

    initial: tuple[Move, ...] = ()
    players = 2
    utility_range = (-1, 1)
    plies = 30

    def __init__(self) -> None:
        self.playouts = {"draw": 0, "win": 0}  # By their first move.
        self.endings: set[tuple[Move, ...]] = set()  # The last six moves of each.

    def to_move(self, state: State) -> int:
        return MAX if len(state) % 2 == 0 else MIN

    def actions(self, state: State) -> list[Move]:
        if len(state) == self.plies:
            return []
        return [0, 1, 2] if state else ["draw", "win"]

    def result(self, state: State, move: Move) -> State:
        if move not in self.actions(state):
            raise illegal(self, state, move)
        child = (*state, move)
        if len(child) == self.plies:
            self.playouts[child[0]] += 1
            self.endings.add(child[-6:])
        return child

    def is_terminal(self, state: State) -> bool:
        return len(state) == self.plies

    def utility(self, state: State, player: int) -> float:
        if not self.is_terminal(state):
            raise unfinished()
        for_max = 1 if state[0] == "win" else 0
        return for_max if player == MAX else -for_max
