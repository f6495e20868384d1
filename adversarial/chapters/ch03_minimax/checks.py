"""The checks of chapter 03."""

from inspect import signature
from typing import Any

from adversarial.chapters.giveaways import ENGINES, SEARCHES
from adversarial.checking import Check, Exercise
from adversarial.checking._cases import Position, Tree, best_moves, move_values, value_of
from adversarial.checking._compare import compare, require_keys, same_items, usual_cases
from adversarial.checking._report import Fault
from adversarial.checking._runs import Run
from adversarial.checking._searches import check_search
from adversarial.checking._trial import show
from adversarial.game import MAX, MIN, Game, State, name_of
from adversarial.games import TicTacToe, TreeGame
from adversarial.plumbing.text import count, number
from adversarial.tracing.explain import place


def values_by_hand(answer: Any) -> str:
    game = TreeGame({"a": [[4, 9], [6, 2]], "b": [[8, 3], 7, [1, 5]], "c": [[7, 10], [3, 8], 9]})
    require_keys(answer, ["a", "b", "c", "root", "move"])
    for key, path in (("a", ("a",)), ("b", ("b",)), ("c", ("c",)), ("root", ())):
        if answer[key] != value_of(game, path):
            below = ", ".join(map(number, move_values(game, path).values()))
            advice = f"{name_of(game.to_move(path))} moves there, and chooses among {below}."
            raise Fault("wrong", f"{show(answer[key])} is not the value of {place(path)}.", advice)
    if answer["move"] not in best_moves(game, ()):
        advice = 'Give "a", "b" or "c": the move to the child whose value the root takes.'
        raise Fault(
            "wrong", f"The values are right, but {show(answer['move'])} is not the move.", advice
        )
    return "Every value is right, and so is the move."


def all_best_moves(function: Any) -> str:
    def judge(game: Game, state: State, answer: Any) -> str | None:
        if same_items(answer, best := best_moves(game, state)):
            return None
        return f"{name_of(game.to_move(state))} is to move, and the best moves are {show(best)}."

    return compare(function, judge)


def principal_variation(function: Any) -> str:
    def judge(game: Game, state: State, answer: Any) -> str | None:
        if not isinstance(answer, list | tuple):
            return "It should return a list of moves."
        for index, move in enumerate(answer):
            if game.is_terminal(state):
                return f"The game is over after {count(index, 'move')}, but the list goes on."
            if move not in (best := best_moves(game, state)):
                mover = name_of(game.to_move(state))
                return f"At {place(tuple(answer[:index]))}, {mover}'s best moves are {show(best)}."
            state = game.result(state, move)
        return None if game.is_terminal(state) else "The line stops before the game is over."

    return compare(function, judge)


def minimax(function: Any) -> str:
    return check_search(function, prunes=False)


def require_negamax(function: Any) -> None:
    tree = Tree([[[[3, 8], [5, 1]], [[9, 2], [7, 6]]], [[[4, 12], [11, 14]], [[13, 15], [16, 10]]]])
    if Run(function, tree, set()).trace.viewpoint == "max":
        raise Fault(
            "not negamax",
            "The answers are right, but this is not negamax yet.",
            "Its recursive calls return MAX's value at every node. In negamax a call answers for "
            "one side, the caller negates that where the side changes, and everyone maximises.",
        )


def negamax(function: Any) -> str:
    praise = check_search(function, prunes=False)
    require_negamax(function)

    def judge(game: Game, state: State, answer: Any) -> str | None:
        due = -value_of(game, state)
        return None if answer[0] == due else f"The value for MIN is {number(due)}."

    if list(signature(function).parameters)[2:] == ["side"]:
        compare(function, judge, side=MIN)
    return praise


def _rank(game: Game, state: State, depth: int) -> tuple[float, int]:
    """The value, and then the length of the game, signed so that MAX prefers the larger."""
    if game.is_terminal(state):
        value = game.utility(state, MAX)
        return value, -depth if value > 0 else depth if value < 0 else 0
    ranks = [_rank(game, game.result(state, move), depth + 1) for move in game.actions(state)]
    return max(ranks) if game.to_move(state) == MAX else min(ranks)


def agent(function: Any) -> str:
    def judge(game: Game, state: State, move: Any) -> str | None:
        ranks = {m: _rank(game, game.result(state, m), 1) for m in game.actions(state)}
        if move not in list(ranks):
            return f"Return just a move, even in a lost position: one of {show(list(ranks))}."
        maximizing = game.to_move(state) == MAX
        best = (max if maximizing else min)(ranks, key=ranks.__getitem__)
        (value, length), (best_value, best_length) = ranks[move], ranks[best]
        if value != best_value:
            return (
                f"Its value is {number(value)}, and that of {show(best)} is {number(best_value)}."
            )
        if length == best_length:
            return None
        fault = "puts off a win" if (value > 0) == maximizing else "stops resisting a loss"
        return (
            f"That {fault}: the game ends after {count(abs(length), 'ply', 'plies')}, and with "
            f"{show(best)} after {abs(best_length)}. Let the length of the game break ties."
        )

    return compare(
        function, judge, cases=[Position(TicTacToe(), (6, 1, 8, 3)), *usual_cases((-1, 0, 1))]
    )


LESSON_CHECKS = [Check("minimax", minimax)]

EXERCISES = [
    Exercise(
        "Back up by hand", stars=1, answers={"values": Check("values by hand", values_by_hand)}
    ),
    Exercise(
        "All the best moves",
        stars=1,
        answers={"all_best_moves": Check("all best moves", all_best_moves)},
    ),
    Exercise(
        "The principal variation",
        stars=2,
        answers={"principal_variation": Check("principal variation", principal_variation)},
    ),
    Exercise(
        "Negamax", stars=2, answers={"my_negamax": Check("negamax", negamax, giveaways=SEARCHES)}
    ),
    Exercise(
        "Win soon, lose late", stars=3, answers={"brisk": Check("agent", agent, giveaways=ENGINES)}
    ),
]
