"""The usual ways to miscount a game's tree and its states."""

from collections.abc import Callable
from functools import cache, partial
from itertools import accumulate

from adversarial.checking import KnownFault
from adversarial.game import Game, State


def children_of(game: Game, state: State) -> list[State]:
    if game.is_terminal(state):
        return []
    return [game.result(state, move) for move in game.actions(state)]


def reachable(game: Game, root: State) -> set[State]:
    """Find every state that play can reach from `root`, and `root` itself."""
    found = set()
    todo = [root]
    while todo:
        state = todo.pop()
        if state not in found:
            found.add(state)
            todo += children_of(game, state)
    return found


def tally(game: Game, root: State, leaf: int, inner: int) -> int:
    """Add up the tree's nodes. Each leaf counts `leaf`, and each other node counts `inner`."""

    @cache
    def below(state: State) -> int:
        if game.is_terminal(state):
            return leaf
        return inner + sum(map(below, children_of(game, state)))

    return below(root)


def _counts_states(game: Game, root: State) -> int:
    return len(reachable(game, root))


def _counts_endings(game: Game, root: State) -> int:
    return len([state for state in reachable(game, root) if game.is_terminal(state)])


def _leaves_out_the_root(game: Game, root: State) -> int:
    return tally(game, root, leaf=1, inner=1) - 1


GAME_COUNT_FAULTS = [
    KnownFault("every node", partial(tally, leaf=1, inner=1), "You have counted every node."),
    KnownFault("every move", _leaves_out_the_root, "You have counted every move."),
    KnownFault("no leaves", partial(tally, leaf=0, inner=0), "A finished game counts as 1."),
    KnownFault(
        "no leaves", partial(tally, leaf=0, inner=1), "You have counted all but the leaves."
    ),
    KnownFault(
        "endings",
        _counts_endings,
        "You have counted the different endings. Two games may end in the same state.",
    ),
]

NODE_COUNT_FAULTS = [
    KnownFault("only leaves", partial(tally, leaf=1, inner=0), "It counts only the leaves."),
    KnownFault("no leaves", partial(tally, leaf=0, inner=1), "It leaves out the leaves."),
    KnownFault("no root", _leaves_out_the_root, "It leaves out the root."),
    KnownFault(
        "states",
        _counts_states,
        "It counts each state once. When a state comes again, add its whole count again.",
    ),
]


def levels(game: Game, root: State, plies: int) -> list[list[State]]:
    """Give the tree's nodes at each ply, from the first."""
    found = []
    level = [root]
    for _ in range(plies):
        level = [child for parent in level for child in children_of(game, parent)]
        found.append(level)
    return found


def state_counts(game: Game, root: State, plies: int) -> list[int]:
    """This is the right count."""
    return [len(set(level)) for level in levels(game, root, plies)]


def _from_counts(change: Callable[[list[int]], list[int]]) -> Callable[..., list[int]]:
    return lambda game, root, plies: change(state_counts(game, root, plies))


def _counts_nodes(game: Game, root: State, plies: int) -> list[int]:
    return [len(level) for level in levels(game, root, plies)]


def _counts_new_states(game: Game, root: State, plies: int) -> list[int]:
    seen = {root}
    counts = []
    for level in levels(game, root, plies):
        counts.append(len(set(level) - seen))
        seen.update(level)
    return counts


def _skips_endings(game: Game, root: State, plies: int) -> list[int]:
    counts = []
    for level in levels(game, root, plies):
        counts.append(len({state for state in level if not game.is_terminal(state)}))
    return counts


STARTS_AT_ONE = "It counts the state that it was given. The first number is for one ply later."

FIRST_PLY_FAULTS = [
    KnownFault("ply 0", _from_counts(lambda counts: [1, *counts]), STARTS_AT_ONE),
    KnownFault("ply 0", _from_counts(lambda counts: [1, *counts[:-1]]), STARTS_AT_ONE),
    KnownFault(
        "running total",
        _from_counts(lambda counts: [1 + counts[0]]),
        "It still holds the state that it was given. Start a new set for each ply.",
    ),
    KnownFault("no endings", _skips_endings, "A finished game counts at its own ply."),
]

LATER_PLY_FAULTS = [
    KnownFault("every node", _counts_nodes, "You count a state once for each way to reach it."),
    KnownFault(
        "running total",
        _from_counts(lambda counts: list(accumulate(counts))),
        "It keeps the states of the earlier plies. Start a new set for each ply.",
    ),
    KnownFault(
        "too short",
        _from_counts(lambda counts: [count for count in counts if count > 0]),
        "It stops when every game has ended. Give a 0 for each ply that is left.",
    ),
    KnownFault(
        "seen before",
        _counts_new_states,
        "It leaves out a state that it met at an earlier ply. A state can count at several plies.",
    ),
]
