"""The checks of chapter 02."""

from collections.abc import Callable
from functools import cache
from typing import Any

from adversarial.checking import Check, Exercise
from adversarial.checking._cases import value_of
from adversarial.checking._compare import by_hand, compare
from adversarial.checking._report import Fault
from adversarial.checking._trial import show, trying
from adversarial.drawing import state_graph
from adversarial.game import MAX, MIN, Game, State, name_of
from adversarial.games import Nim
from adversarial.tracing.explain import place


def _size(game: Game, state: State, inner: int) -> int:
    """The leaves of the game tree, and its other nodes too if `inner` is 1."""

    @cache
    def size(state: State) -> int:
        if game.is_terminal(state):
            return 1
        return inner + sum(size(game.result(state, move)) for move in game.actions(state))

    return size(state)


def count_by_hand(answer: Any) -> str:
    game = Nim(3)
    right = {
        "nodes": (_size(game, game.initial, 1), "Count the root and the leaves too."),
        "games": (_size(game, game.initial, 0), "Each complete game ends at a leaf of its own."),
        "states": (
            len(state_graph(game)),
            "A state is the counters left and whose turn it is or would be.",
        ),
    }
    return by_hand(answer, right)


def count_games(function: Any) -> str:
    def judge(game: Game, state: State, answer: Any) -> str | None:
        games = _size(game, state, 0)
        if answer == games:
            return None
        slip = " You have counted every node." * (answer == _size(game, state, 1))
        return f"The number of complete games, one for each leaf, is {games}.{slip}"

    return compare(function, judge)


def states_by_ply(function: Any) -> str:
    def judge_to(plies: int) -> Callable[[Game, State, Any], str | None]:
        def judge(game: Game, state: State, answer: Any) -> str | None:
            level, distinct, lines = [state], [], []
            for _ in range(plies):
                level = [
                    game.result(s, m)
                    for s in level
                    if not game.is_terminal(s)
                    for m in game.actions(s)
                ]
                distinct.append(len(set(level)))
                lines.append(len(level))
            if isinstance(answer, list | tuple) and list(answer) == distinct:
                return None
            slip = " You count a state once for each way to reach it." * (answer == lines)
            return f"The counts of different states are {show(distinct)}.{slip}"

        return judge

    compare(function, judge_to(1), plies=1)
    return compare(function, judge_to(4), plies=4)


def _hole(game: Game, state: State, player: int, plan: Any, path: tuple[Any, ...]) -> str | None:
    """A way for the opponent to beat `plan`, if there is one."""
    if game.is_terminal(state):
        return None if game.utility(state, player) > 0 else f"It can end at {place(path)}, no win."
    moves = list(game.actions(state))
    if game.to_move(state) == player:
        if state not in plan:
            return f"From there, play can reach {place(path)}, and the plan has no entry for it."
        if plan[state] not in moves:
            return f"At {place(path)} the plan plays {show(plan[state])}, which is not legal."
        moves = [plan[state]]
    holes = (_hole(game, game.result(state, m), player, plan, (*path, m)) for m in moves)
    return next(filter(None, holes), None)


def winning_plan(function: Any) -> str:
    def judge_for(player: int) -> Callable[[Game, State, Any], str | None]:
        def judge(game: Game, state: State, answer: Any) -> str | None:
            if value_of(game, state) * (1 if player == MAX else -1) <= 0:
                return (
                    None
                    if answer is None
                    else f"{name_of(player)} cannot force a win: return `None`."
                )
            graph = state_graph(game, state)
            if not isinstance(answer, dict):
                return (
                    f"{name_of(player)} can force a win, so return a dict. An empty dict is a plan "
                    "too, and counts as false: test a child's plan with `is None`."
                )
            if any(
                s in graph and graph.out_degree(s) and game.to_move(s) != player for s in answer
            ):
                return "The plan has a move for the opponent, who will not ask for one."
            return _hole(game, state, player, answer, ())

        return judge

    compare(function, judge_for(MAX), player=MAX)
    return compare(function, judge_for(MIN), player=MIN)


def count_nodes_fast(function: Any) -> str:
    def judge(game: Game, state: State, answer: Any) -> str | None:
        nodes = _size(game, state, 1)
        return (
            None
            if answer == nodes
            else (f"The game tree has {nodes} nodes, counting the root and the leaves.")
        )

    try:
        compare(function, judge)
    except Fault as fault:
        fault.report.notes.append("If you keep counts in a dict, is it a new one for each call?")
        raise
    game = Nim(6, 7, 8)
    advice = "It is right on small games. This tree is too big to walk: count each state only once."
    with trying(f"`{game!r}`", advice):
        answer = function(game, game.initial)
    if wrong := judge(game, game.initial, answer):
        raise Fault("wrong", f"On `{game!r}` it returned {show(answer)}.", wrong)
    return f"Right on every small game, and on the {answer:,} nodes of `{game!r}`."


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
