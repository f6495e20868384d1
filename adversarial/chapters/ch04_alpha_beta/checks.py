"""The checks of chapter 04."""

from collections.abc import Callable
from math import inf
from typing import Any

from adversarial.byhand.conventions import alphabeta_like
from adversarial.byhand.marking import ALPHABETAS, first_mistake
from adversarial.chapters.ch03_minimax.checks import require_negamax
from adversarial.chapters.giveaways import SEARCHES
from adversarial.checking import Check, Exercise
from adversarial.checking._cases import Tree, random_trees, value_of
from adversarial.checking._compare import compare, require_keys
from adversarial.checking._report import Fault
from adversarial.checking._runs import run
from adversarial.checking._searches import check_search
from adversarial.checking._trial import show
from adversarial.drawing import draw
from adversarial.game import Game, GameError, Search, State
from adversarial.games import TreeGame
from adversarial.plumbing.text import number
from adversarial.tracing import record


def alphabeta(function: Any) -> str:
    return check_search(function, prunes=True)


def negamax_alphabeta(function: Any) -> str:
    praise = check_search(function, prunes=True)
    require_negamax(function)
    return praise


def prune_by_hand(answer: Any) -> str:
    game = TreeGame([[[6, 4], [8, 11]], [[2, 5], [12, 1]], [[9, 7], [10, 3]]])
    paths = {value: path for path, value in game.leaves.items()}
    if not isinstance(answer, list | tuple | set) or not all(leaf in [*paths] for leaf in answer):
        raise Fault("shape", "Give a list of the numbers on the leaves that are never read.")
    cuts = {paths[leaf] for leaf in answer}
    for path in sorted({path[:depth] for path in cuts for depth in (1, 2)}, reverse=True):
        if all((*path, move) in cuts for move in game.actions(path)):
            cuts.add(path)
    if mistake := first_mistake(game, cuts, None, ALPHABETAS):
        raise Fault("wrong", "Not right yet.", mistake.text)
    return f"Right: alpha-beta never reads those {len(set(answer))} leaves."


def fail_hard(function: Any) -> str:
    def with_full_window(function: Any) -> Search:
        return lambda game, state: function(game, state, -inf, inf)

    def judge_within(alpha: float, beta: float) -> Callable[[Game, State, Any], str | None]:
        def judge(game: Game, state: State, answer: Any) -> str | None:
            true = value_of(game, state)
            due = min(max(true, alpha), beta)
            if answer[0] == due:
                return None
            soft = " Yours is fail-soft: it leaves the window." * (not alpha <= answer[0] <= beta)
            return f"The true value is {number(true)}, so fail-hard returns {number(due)}.{soft}"

        return judge

    praise = check_search(function, prunes=True, adapt=with_full_window)
    cases = random_trees(30) + random_trees(20, root="min")
    for alpha, beta in ((3, 6), (-40, 40), (-inf, -5), (0, 1)):
        compare(function, judge_within(alpha, beta), cases, alpha=alpha, beta=beta)
    case = Tree([[6, 9], [2, 8]])
    if (0, 1) in run(lambda game, state: function(game, state, 12, 20), case).reads:
        note = f"On {case} with `alpha=12` and `beta=20` it read the 9, though the 6 fails low."
        raise Fault("prunes too little", "Right values, but the window is not used to prune.", note)
    return f"{praise} It stays inside every window too."


def arrange_leaves(answer: Any) -> str:
    goals = {"fewest": 5, "most": 8}  # 2^2 + 2^1 - 1, and all of them.
    require_keys(answer, goals)
    for name, goal in goals.items():
        try:
            leaves = (game := TreeGame(answer[name])).leaves
        except GameError as error:
            raise Fault("shape", f"Your {show(name)} is not a tree.", str(error)) from None
        in_shape = all(len(path) == 3 and set(path) <= {0, 1} for path in leaves)
        if not in_shape or sorted(leaves.values()) != list(range(1, 9)):
            shape = "`[[[a, b], [c, d]], [[e, f], [g, h]]]`"
            raise Fault("shape", f"Your {show(name)} must be {shape}, with each of 1 to 8 once.")
        trace = record(alphabeta_like(), game)
        if len(trace.leaves) != goal:
            read = len(trace.leaves)
            headline = f"On your {show(name)}, alpha-beta reads {read} leaves. Aim for {goal}."
            advice = (
                "A cut needs a good move to come before a worse one. Good for whom, at each level?"
            )
            raise Fault("wrong", headline, advice, figure=draw(trace))
    return "The same eight numbers: 5 leaves read in one order, and all 8 in the other."


ALPHABETA = Check("alphabeta", alphabeta, giveaways=SEARCHES)

EXERCISES = [
    Exercise("Prune by hand", stars=1, answers={"unread": Check("prune by hand", prune_by_hand)}),
    Exercise("Your own alpha-beta", stars=2, answers={"my_alphabeta": ALPHABETA}),
    Exercise(
        "Fail-hard",
        stars=2,
        answers={"fail_hard": Check("fail hard", fail_hard, giveaways=SEARCHES)},
    ),
    Exercise(
        "Repair three searches",
        stars=2,
        answers={"repair_a": ALPHABETA, "repair_b": ALPHABETA, "repair_c": ALPHABETA},
    ),
    Exercise(
        "The best order and the worst",
        stars=2,
        answers={"arrangements": Check("arrange leaves", arrange_leaves)},
    ),
    Exercise(
        "Alpha-beta in negamax form",
        stars=3,
        answers={
            "negamax_alphabeta": Check("negamax alphabeta", negamax_alphabeta, giveaways=SEARCHES)
        },
    ),
]
