"""The checks of chapter 12."""

from itertools import product
from random import Random
from time import perf_counter
from typing import Any

from adversarial import arena
from adversarial.arena import Budget, _budget
from adversarial.arena._roster import on_roster
from adversarial.checking import Check, Exercise
from adversarial.checking._compare import by_hand
from adversarial.checking._report import Fault
from adversarial.checking._trial import require_function, show, trying
from adversarial.drawing import draw
from adversarial.experiments import random_positions
from adversarial.games import Isolation
from adversarial.heuristics import improved
from adversarial.measuring import Counted
from adversarial.plumbing.numbers import is_number
from adversarial.search import iterative_deepening

KNIGHTS = Isolation(7, 7, piece="knight")
FEWEST_PAIRS, FEWEST_NODES = 100, 200
SECONDS, TRIES = 0.3, 4


def evidence_by_hand(answer: Any) -> str:
    return by_hand(
        answer,
        {
            "score": (0.55, "A won pair scores 1, and a split one 0.5. Their mean is from 0 to 1."),
            "better": (False, "Does the interval leave out 50%?"),
            "pairs": (900, "The margin shrinks with the square root of the number of pairs."),
            "odds": (100, "Each 400 points multiply the odds by 10."),
        },
    )


def by_opening(function: Any) -> str:
    require_function(function)
    seats = ("me", "you"), ("you", "me")

    def pair(number: int, first: int | None, second: int | None) -> list[Any]:
        return [(number, seats[0], first), (number, seats[1], second)]

    mixed = [
        game for n, ends in enumerate(product((0, 1, None), repeat=2)) for game in pair(n, *ends)
    ]
    Random(0).shuffle(mixed)
    cases = [
        (pair(0, 0, 1), "seat", "The winner is a seat. `players[winner]` is the name."),
        (pair(0, 0, 0), "seat", "Each agent won from seat 0, so the pair is split."),
        (pair(0, 1, 0), "seat", "The winner is a seat. `players[winner]` is the name."),
        (pair(0, 0, None), "draw", "A winner of `None` is a draw, and worth half a point."),
        (mixed, "order", "Games finish in any order. Group them by the opening's number."),
        (pair(0, 1, 1) + pair(1, 0, 1)[:1], "half a pair", "Leave out an opening with one game."),
    ]
    for (games, kind, advice), name in product(cases, ("me", "you")):
        points: dict[int, list[float]] = {}
        for number, players, winner in games:
            points.setdefault(number, []).append(0.5 if winner is None else players[winner] == name)
        due = {number: sum(two) / 2 for number, two in sorted(points.items()) if len(two) == 2}
        with trying(about := f"{show(games)} for {name!r}"):
            answer = function(list(games), name)
        if not isinstance(answer, dict):
            raise Fault("shape", f"Return a dict from opening to score, not {show(answer)}.")
        if answer != due:
            if answer == {number: 2 * score for number, score in due.items()}:
                kind, advice = "sum", "A pair's score is the mean of its two games, from 0 to 1."
            note = f"On {about} it returned {show(answer)}, and not {show(due)}."
            raise Fault(kind, "Not right yet.", note, advice)
    return "Right for both agents, with draws, shuffled games and an unfinished pair."


def sign_test(function: Any) -> str:
    require_function(function)

    def tail(tosses: int, heads: int) -> float:
        row = [1.0]
        for _ in range(tosses):  # Pascal's triangle, as probabilities.
            row = [(a + b) / 2 for a, b in zip([0, *row], [*row, 0], strict=True)]
        return sum(row[heads:])

    cases = [(1, 0, 0), (3, 0, 1), (1, 0, 3), (3, 5, 1), (0, 4, 0), (12, 60, 4), (610, 900, 540)]
    for won, split, lost in cases:
        scores = [1.0] * won + [0.5] * split + [0.0] * lost
        Random(0).shuffle(scores)
        with trying(about := f"{won} won, {split} split and {lost} lost pairs"):
            try:
                answer = function(scores)
            except OverflowError:
                note = "Add up the ways as whole numbers, and divide by `2**n` once, at the end."
                raise Fault(
                    "overflow", f"A number was too large for a float, on {about}.", note
                ) from None
        if not is_number(answer):
            raise Fault("shape", f"Return a probability, not {show(answer)}.")
        due = tail(won + lost, won)
        if abs(answer - due) < 1e-9:
            continue
        likely = [
            (tail(won + lost, won + 1), "strict", "Count doing as well, and not only better."),
            (due - tail(won + lost, won + 1), "exact", "Add the chances of doing better, too."),
            (tail(len(scores), won), "splits", "Split pairs say nothing. Leave them out."),
            (min(1, 2 * due), "two sides", "Count only the results that favour us."),
            (answer, "wrong", "Toss a fair coin once for each pair that was not split."),
        ]
        kind, advice = next(fault[1:] for fault in likely if abs(answer - fault[0]) < 1e-9)
        note = f"On {about} it returned {show(answer)}, and not {due:.6g}."
        raise Fault(kind, "Not right yet.", note, advice)
    return f"Right on all {len(cases)} matches."


def budgeted(agent: Any) -> str:
    require_function(agent)

    def ask(state: Any, budget: Budget) -> tuple[int, float]:
        game, start = Counted(KNIGHTS), perf_counter()
        _budget.latest.clear()
        with trying(about := f"7×7 knight Isolation with `{budget}`", "Is the budget passed on?"):
            move = agent(game, state, budget=budget)
        took = perf_counter() - start
        if move not in KNIGHTS.actions(state):
            raise Fault("illegal", f"{show(move)} is not a legal move.", f"It happened on {about}.")
        return game.made, took

    for state in (s for plies in (5, 4) for s in random_positions(KNIGHTS, 3, plies)):
        for nodes in (500, 2000):
            used, _ = ask(state, Budget(nodes=nodes))
            if not nodes / 2 <= used <= nodes:
                kind = "overspends" if used > nodes else "underspends"
                raise Fault(kind, f"With a budget of {nodes:,} nodes, it made {used:,}.")
            if not (_budget.latest and _budget.latest[0].depth):
                raise Fault("silent", "It does not report its depth. Call `annotate(depth=...)`.")
            depth, value, _ = _budget.latest[0]
            if value != iterative_deepening(KNIGHTS, state, depth=depth, evaluate=improved).value:
                note = "Does it search with `evaluate=improved`, and report MAX's value unchanged?"
                raise Fault("value", f"{value} is not the value at depth {depth}.", note)
    forced = next(
        s for s in random_positions(KNIGHTS, 200, plies=8) if len(KNIGHTS.actions(s)) == 1
    )
    if ask(forced, Budget(nodes=2000))[0] > 1:
        headline = "It searches when there is only one legal move."
        raise Fault("forced", headline, figure=draw(KNIGHTS, forced, moves=True))
    # The best of several tries, since a busy machine can make anyone late.
    took = min(ask(state, Budget(seconds=SECONDS))[1] for _ in range(TRIES))
    if took > SECONDS - 0.005:
        note = "A search stops just after its deadline. Keep at least 10 ms in hand."
        raise Fault("late", f"With {1000 * SECONDS:.0f} ms to move, it leaves no margin.", note)
    if took < SECONDS / 2:
        raise Fault("underspends", f"With {1000 * SECONDS:.0f} ms to move, it uses under half.")
    return "It keeps to either kind of budget, reports its depth, and plays a forced move at once."


def fit_to_enter(evaluate: Any) -> str:
    require_function(evaluate)
    seen, lead = set(), 0.0
    for plies in range(2, 32, 3):
        for state in random_positions(KNIGHTS, 20, plies):
            with trying(about := f"a position at ply {plies}"):
                values = [evaluate(state, player) for player in (0, 1)]
            if not all(is_number(value) and value == value for value in values):
                note = f"On {about} it gave {show(values)} for the two players."
                raise Fault("shape", "A heuristic returns a number.", note, figure=draw(state))
            seen.add(values[0])
            lead += values[0] != values[1]
    if len(seen) == 1:
        raise Fault("constant", "It gives every position the same value, as `AB_Null` does.")
    if not lead:
        raise Fault("one seat", "It gives both players the same value. Does it use `player`?")
    return "It gives a number for either player on 200 positions. Now see how it plays."


def capstone(results: Any) -> str:
    if not isinstance(results, arena.Results):
        raise Fault("shape", f"Give the results of `match` or `tournament`, not {show(results)}.")
    settings = results._settings
    agents = settings["agents"]
    theirs = [name for name in agents if agents[name] in ("AB_Improved", "ID_Improved")]
    mine = [name for name in agents if not on_roster(agents[name])]
    if settings["game"] != repr(KNIGHTS) or settings["opening"] != 2:
        raise Fault("game", "Play 7×7 knight Isolation, with the usual openings of two plies.")
    if not theirs or not mine:
        raise Fault("agents", 'The match must be between an agent of your own and "AB_Improved".')
    if len(mine) > 1:
        note = "The best of several is flattered by luck. Confirm your choice with a new seed."
        raise Fault("many", f"These results hold {len(mine)} agents of your own. Enter one.", note)
    (me,), baseline = mine, theirs[0]
    if settings["nodes"] and (settings["nodes"] < FEWEST_NODES or results._limits[me] != "budget"):
        raise Fault("budget", f"Both must keep to one budget, of at least {FEWEST_NODES} nodes.")
    if (pairs := len(results.pair_scores(me, baseline))) < FEWEST_PAIRS:
        raise Fault("few", f"Play at least {FEWEST_PAIRS} pairs. These results have {pairs}.")
    lost = [game for game in results.games(me, baseline) if game.reason != "finished"]
    if len(lost) > pairs / 50:
        raise Fault(
            "forfeits", f"{len(lost)} games were forfeited, so they show nothing.", str(lost[0])
        )
    score = results.score(me, baseline)
    if score.low <= 0.5:
        advice = "That may be an edge, or luck. More pairs, with a new seed, would tell."
        raise Fault(
            "unproven",
            f"{me} scored {score}, which does not show that it is better.",
            advice if score.mean > 0.5 else "Replay some of its losses. What did it not see?",
        )
    return f"{me} scored {score} over {2 * pairs:,} games. It beats the baseline."


EXERCISES = [
    Exercise(
        "Evidence by hand",
        stars=1,
        answers={"answers": Check("evidence by hand", evidence_by_hand)},
    ),
    Exercise(
        "From games to pairs", stars=1, answers={"by_opening": Check("by opening", by_opening)}
    ),
    Exercise("The sign test", stars=2, answers={"sign_test": Check("sign test", sign_test)}),
    Exercise("An agent for any budget", stars=2, answers={"punctual": Check("budgeted", budgeted)}),
    Exercise(
        "Capstone: beat `AB_Improved`",
        stars=3,
        answers={
            "my_heuristic": Check(
                "fit to enter", fit_to_enter, giveaways={"territory", "two_step"}
            ),
            "evidence": Check("capstone", capstone),
        },
    ),
]
