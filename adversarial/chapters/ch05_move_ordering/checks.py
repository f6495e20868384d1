"""The checks of chapter 05."""

from collections.abc import Callable
from copy import deepcopy
from random import Random
from typing import Any

from adversarial.chapters.giveaways import SEARCHES
from adversarial.checking import Check, Exercise
from adversarial.checking._cases import Tree, random_trees, value_of
from adversarial.checking._compare import by_hand, compare
from adversarial.checking._report import Fault
from adversarial.checking._runs import reads_of
from adversarial.checking._trial import require_function, show, trying
from adversarial.drawing import draw
from adversarial.experiments import count_nodes, random_positions
from adversarial.game import MAX, Game, Move, State, name_of
from adversarial.games import Isolation, TreeGame
from adversarial.plumbing.numbers import is_number
from adversarial.plumbing.text import number
from adversarial.search import Static, alphabeta, ordered_alphabeta
from adversarial.tracing import record
from adversarial.tracing.explain import place

NODE_BUDGET = 60


def best_case_by_hand(answer: Any) -> str:
    def leaves(b: int, d: int) -> int:
        return int(b ** ((d + 1) // 2) + b ** (d // 2) - 1)

    return by_hand(
        answer,
        {
            "b=3, d=4": (leaves(3, 4), "Two strategies of 3 × 3 leaves each, which share one."),
            "b=2, d=5": (leaves(2, 5), "MAX has three turns and MIN two: the halves differ."),
            "depth": (
                max(d for d in range(20) if leaves(10, d) <= 1_000_000),
                "Work out the exact count for your depth, with both terms. Is it over a million?",
            ),
        },
    )


def best_first(function: Any) -> str:
    def contents(node: Any) -> Any:
        return sorted(map(contents, node), key=repr) if isinstance(node, list) else node

    require_function(function)
    cases = [Tree([1, 2]), Tree([[2, 1]]), *random_trees(60)]
    for case in cases:
        assert isinstance(case, Tree)
        given = deepcopy(case.nested)
        with trying(show(case.nested)):
            answer = function(given)
        facts = f"For {show(case.nested)} it returned {show(answer)}."
        if contents(answer) != contents(case.nested):
            headline = "That is not the same game."
            raise Fault(
                "shape", headline, facts, "Return nested lists, with only the order changed."
            )
        if given != case.nested:
            advice = "Build new lists, with `sorted` and not `.sort`."
            raise Fault("mutates", "Your function changes the tree that it is given.", advice)
        game = TreeGame(answer)
        for path in sorted({leaf[:n] for leaf in game.leaves for n in range(len(leaf))}, key=len):
            if (first := value_of(game, (*path, 0))) != (best := value_of(game, path)):
                advice = (
                    f"At {place(path)}, {name_of(game.to_move(path))}'s first move is worth "
                    f"{number(first)}, and the best is worth {number(best)}."
                )
                figure = draw(record(alphabeta, game))
                raise Fault("wrong", "A best move is not first.", facts, advice, figure=figure)
    return f"The best move comes first at every node of all {len(cases)} trees."


def two_killers(kind: Any) -> str:
    require_function(kind)
    rng, moves = Random(0), list("edcba")
    stories = [
        [(rng.choice("abc"), rng.choice([1, 1, 2])) for _ in range(n // 8)] for n in range(80)
    ]
    for story in stories:
        told = ", ".join(f"`{move!r}` at ply {ply}" for move, ply in story)
        about = f"cuts by {told}" if story else "no cuts"
        latest = list(dict.fromkeys(move for move, ply in reversed(story) if ply == 1))[:2]
        for legal in (moves, moves[:-1]):
            with trying(f"a new ordering, after {about}"):
                ordering = kind()
                for move, ply in story:
                    ordering.cut(MAX, move, ply)
                answer = ordering.sort(None, MAX, list(legal), 1)
            right = [m for m in latest if m in legal] + [m for m in legal if m not in latest]
            if answer != right:
                raise Fault(
                    "wrong",
                    "Not right yet.",
                    f"After {about}, sorting {show(legal)} at ply 1 gave {show(answer)}. "
                    f"It should give {show(right)}.",
                    "Keep the two latest different killers for each ply. A killer may be illegal "
                    "here, and the other moves keep their order.",
                )
    return f"Right after all {len(stories)} sequences of cuts."


def at_least(function: Any) -> str:
    def judge_for(target: float) -> Callable[[Game, State, Any], str | None]:
        def judge(game: Game, state: State, answer: Any) -> str | None:
            true = value_of(game, state)
            if not isinstance(answer, bool) or answer != (true >= target):
                return f"The value is {number(true)}, so the answer is `{true >= target}`."
            return None

        return judge

    for target in (0, 0.5, 2, -1):
        compare(function, judge_for(target), target=target)
    for case in random_trees(60):
        with trying(f"{case} with `target=1`"):
            theirs = reads_of(lambda game, state: function(game, state, 1), case)
        if extra := theirs - reads_of(lambda game, state: alphabeta(game, state, 0, 1), case):
            leaf = number(case.start()[0].leaves[min(extra)])
            raise Fault(
                "prunes too little",
                "Right answers, but it reads a leaf that cannot matter.",
                f"On {case} with `target=1` it read the {leaf}.",
                "One yes settles a MAX node, and one no settles a MIN node. `any` and `all` stop "
                "early on a generator, but a list is built in full first.",
            )
    return "Right on every tree and position, with no needless leaf."


def node_budget(function: Any) -> str:
    def priority(state: State, move: Move) -> float:
        score = function(state, move)
        if not is_number(score) and not isinstance(score, bool):
            raise Fault("shape", f"A priority is a number, and yours returned {show(score)}.")
        return float(score)

    require_function(function)
    game = Isolation(5, 5)
    states, total = random_positions(game, 40, 13, seed=5), 0

    def search(game: Game, state: State) -> object:
        return ordered_alphabeta(game, state, [Static(priority)], -1, 1)

    for state in states:
        with trying("a 5×5 queen position", "Is the priority a search of its own? Keep it cheap."):
            total += count_nodes(search, game, state)
    spent = f"{total / len(states):,.0f} nodes a position, against a budget of {NODE_BUDGET}"
    if total > NODE_BUDGET * len(states):
        advice = "A cut needs a winning move. What does a move do to each player's freedom?"
        plain = sum(count_nodes(lambda g, s: alphabeta(g, s, -1, 1), game, s) for s in states)
        if total > plain:
            advice = "That is worse than no ordering. Is higher better, and for the player to move?"
        raise Fault("wrong", f"Over budget: {spent}.", advice)
    return f"Within budget: {spent}."


EXERCISES = [
    Exercise(
        "The best case, by hand",
        stars=1,
        answers={"answers": Check("best case by hand", best_case_by_hand)},
    ),
    Exercise(
        "Put a tree in the best order",
        stars=2,
        answers={"best_first": Check("best first", best_first)},
    ),
    Exercise("Two killers", stars=2, answers={"TwoKillers": Check("two killers", two_killers)}),
    Exercise(
        "A null window with no window",
        stars=2,
        answers={"at_least": Check("at least", at_least, giveaways=SEARCHES)},
    ),
    Exercise(
        "Meet a node budget", stars=2, answers={"priority": Check("node budget", node_budget)}
    ),
]
