"""The checks of chapter 02."""

from functools import partial
from typing import Any

from adversarial.chapters.ch02_game_trees.faults import (
    FIRST_PLY_FAULTS,
    GAME_COUNT_FAULTS,
    LATER_PLY_FAULTS,
    NODE_COUNT_FAULTS,
    reachable,
    state_counts,
    tally,
)
from adversarial.chapters.ch02_game_trees.memory import watching_memory
from adversarial.checking import Check, Exercise, Fault, by_hand, compare, trying, value_of
from adversarial.checking.words import name_of, place, show
from adversarial.game import MAX, MIN, Game, Move, State
from adversarial.games import Nim


def _nodes(game: Game, state: State) -> int:
    return tally(game, state, leaf=1, inner=1)


def _games(game: Game, state: State) -> int:
    return tally(game, state, leaf=1, inner=0)


def count_by_hand(answer: Any) -> str:
    """Check three counts for Nim with one pile of 3."""
    game = Nim(3)
    states = len(reachable(game, game.initial))
    return by_hand(
        answer,
        {
            "nodes": (_nodes(game, game.initial), "Count the root and the leaves too."),
            "games": (_games(game, game.initial), "Each complete game ends at a leaf of its own."),
            "states": (states, "A state is the counters left and whose turn it is or would be."),
        },
    )


def count_games(function: Any) -> str:
    """Check a function that counts the complete games."""
    return watching_memory(partial(compare, judge=_judge_games, faults=GAME_COUNT_FAULTS), function)


def _judge_games(game: Game, state: State, returned: Any) -> str | None:
    games = _games(game, state)
    if returned == games:
        return None
    return f"The number of complete games, one for each leaf, is {games}."


def states_by_ply(function: Any) -> str:
    """Check a function that counts the different states at each ply."""
    return watching_memory(_states_by_ply, function)


def _states_by_ply(function: Any) -> str:
    compare(function, judge=_judge_states, given={"plies": 1}, faults=FIRST_PLY_FAULTS)
    return compare(function, judge=_judge_states, given={"plies": 4}, faults=LATER_PLY_FAULTS)


def _judge_states(game: Game, state: State, returned: Any, plies: int) -> str | None:
    counts = state_counts(game, state, plies)
    if isinstance(returned, list | tuple) and list(returned) == counts:
        return None
    return f"The counts of different states are {show(counts)}."


def winning_plan(function: Any) -> str:
    """Check a function that gives a player's winning plan, as a dict from states to moves."""
    return watching_memory(_winning_plan, function)


def _winning_plan(function: Any) -> str:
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
    for planned in reachable(game, state) & plan.keys():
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
    watching_memory(partial(compare, judge=_judge_nodes, faults=NODE_COUNT_FAULTS), function)

    game = Nim(6, 7, 8)
    advice = "It is right on small games. This tree is too big to walk: count each state only once."
    with trying(f"`{game!r}`", if_slow=advice):
        returned = function(game, game.initial)
    complaint = _judge_nodes(game, game.initial, returned)
    if complaint:
        raise Fault("wrong", f"On `{game!r}` it returned {show(returned)}.", complaint)
    return f"Right on every small game, and on the {returned:,} nodes of `{game!r}`."


def _judge_nodes(game: Game, state: State, returned: Any) -> str | None:
    nodes = _nodes(game, state)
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
