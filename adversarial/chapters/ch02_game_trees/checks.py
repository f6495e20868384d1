"""The checks of chapter 02."""

from functools import cache
from typing import Any, NamedTuple

from adversarial.checking import Check, Exercise, Fault, by_hand, compare, trying, value_of
from adversarial.checking.words import name_of, place, show
from adversarial.game import MAX, MIN, Game, Move, State
from adversarial.games import Nim


class Size(NamedTuple):
    """The size of a game tree."""

    nodes: int
    leaves: int


def _size_of_tree(game: Game, root: State) -> Size:
    @cache
    def size_below(state: State) -> Size:
        if game.is_terminal(state):
            return Size(nodes=1, leaves=1)
        parts = [size_below(child) for child in _children(game, state)]
        return Size(
            nodes=1 + sum(part.nodes for part in parts),
            leaves=sum(part.leaves for part in parts),
        )

    return size_below(root)


def _children(game: Game, state: State) -> list[State]:
    if game.is_terminal(state):
        return []
    return [game.result(state, move) for move in game.actions(state)]


def _reachable(game: Game, root: State) -> set[State]:
    """Find every state that play can reach from `root`, and `root` itself."""
    found = set()
    todo = [root]
    while todo:
        state = todo.pop()
        if state not in found:
            found.add(state)
            todo += _children(game, state)
    return found


def count_by_hand(answer: Any) -> str:
    """Check three counts for Nim with one pile of 3."""
    game = Nim(3)
    size = _size_of_tree(game, game.initial)
    states = len(_reachable(game, game.initial))
    return by_hand(
        answer,
        {
            "nodes": (size.nodes, "Count the root and the leaves too."),
            "games": (size.leaves, "Each complete game ends at a leaf of its own."),
            "states": (states, "A state is the counters left and whose turn it is or would be."),
        },
    )


def count_games(function: Any) -> str:
    """Check a function that counts the complete games."""
    return compare(function, judge=_judge_games)


def _judge_games(game: Game, state: State, returned: Any) -> str | None:
    size = _size_of_tree(game, state)
    if returned == size.leaves:
        return None
    complaint = f"The number of complete games, one for each leaf, is {size.leaves}."
    if returned == size.nodes:
        complaint += " You have counted every node."
    return complaint


def states_by_ply(function: Any) -> str:
    """Check a function that counts the different states at each ply."""
    compare(function, judge=_judge_states, given={"plies": 1})
    return compare(function, judge=_judge_states, given={"plies": 4})


def _judge_states(game: Game, state: State, returned: Any, plies: int) -> str | None:
    state_counts = []
    node_counts = []
    level = [state]
    for _ in range(plies):
        next_level = []
        for parent in level:
            next_level += _children(game, parent)
        level = next_level
        state_counts.append(len(set(level)))
        node_counts.append(len(level))

    if isinstance(returned, list | tuple) and list(returned) == state_counts:
        return None
    complaint = f"The counts of different states are {show(state_counts)}."
    if returned == node_counts:
        complaint += " You count a state once for each way to reach it."
    return complaint


def winning_plan(function: Any) -> str:
    """Check a function that gives a player's winning plan, as a dict from states to moves."""
    compare(function, judge=_judge_plan, given={"player": MAX})
    return compare(function, judge=_judge_plan, given={"player": MIN})


def _judge_plan(game: Game, state: State, plan: Any, player: int) -> str | None:
    value = value_of(game, state)
    can_win = value > 0 if player == MAX else value < 0
    if not can_win:
        if plan is None:
            return None
        return f"{name_of(player)} cannot force a win: return `None`."
    if not isinstance(plan, dict):
        return (
            f"{name_of(player)} can force a win, so return a dict. An empty dict is a plan "
            "too, and counts as false: test a child's plan with `is None`."
        )
    for planned in _reachable(game, state) & plan.keys():
        if not game.is_terminal(planned) and game.to_move(planned) != player:
            return "The plan has a move for the opponent, who will not ask for one."
    return _way_to_beat(plan, player, game, state, path=())


def _way_to_beat(
    plan: dict[State, Move], player: int, game: Game, state: State, path: tuple[Move, ...]
) -> str | None:
    """Say how the player's plan can fail from `state`, if it can. `path` leads to `state`."""
    if game.is_terminal(state):
        if game.utility(state, player) > 0:
            return None
        return f"It can end at {place(path)}, no win."
    moves = list(game.actions(state))
    if game.to_move(state) == player:
        if state not in plan:
            return f"From there, play can reach {place(path)}, and the plan has no entry for it."
        if plan[state] not in moves:
            return f"At {place(path)} the plan plays {show(plan[state])}, which is not legal."
        moves = [plan[state]]
    for move in moves:
        way = _way_to_beat(plan, player, game, game.result(state, move), (*path, move))
        if way:
            return way
    return None


def count_nodes_fast(function: Any) -> str:
    """Check a function that counts nodes, first on small games and then on a very large one."""
    try:
        compare(function, judge=_judge_nodes)
    except Fault as fault:
        fault.report.notes.append("If you keep counts in a dict, is it a new one for each call?")
        raise

    game = Nim(6, 7, 8)
    advice = "It is right on small games. This tree is too big to walk: count each state only once."
    with trying(f"`{game!r}`", if_slow=advice):
        returned = function(game, game.initial)
    complaint = _judge_nodes(game, game.initial, returned)
    if complaint:
        raise Fault("wrong", f"On `{game!r}` it returned {show(returned)}.", complaint)
    return f"Right on every small game, and on the {returned:,} nodes of `{game!r}`."


def _judge_nodes(game: Game, state: State, returned: Any) -> str | None:
    nodes = _size_of_tree(game, state).nodes
    if returned == nodes:
        return None
    return f"The game tree has {nodes} nodes, counting the root and the leaves."


EXERCISES = [
    Exercise("Count by hand", stars=1, answers={"counts": Check("count by hand", count_by_hand)}),
    Exercise(
        "Count the games", stars=1, answers={"count_games": Check("count games", count_games)}
    ),
    Exercise(
        "Positions, ply by ply",
        stars=2,
        answers={"states_by_ply": Check("states by ply", states_by_ply)},
    ),
    Exercise(
        "Extract the winning plan",
        stars=2,
        answers={"winning_plan": Check("winning plan", winning_plan)},
    ),
    Exercise(
        "Count a tree that you cannot walk",
        stars=3,
        answers={"count_nodes_fast": Check("count nodes fast", count_nodes_fast)},
    ),
]
