"""The checks of chapter 12."""

from collections.abc import Callable
from itertools import product
from math import comb
from random import Random
from typing import Any, NamedTuple

from adversarial import arena, drawing
from adversarial.arena import Budget
from adversarial.chapters.ch12_tournament import timing
from adversarial.checking import (
    Check,
    Exercise,
    Fault,
    KnownFault,
    by_hand,
    is_number,
    likely_fault,
    require_function,
    trying,
)
from adversarial.checking.words import show
from adversarial.game import MAX, MIN, Game, State
from adversarial.games import Isolation
from adversarial.heuristics import improved
from adversarial.measuring import Counted, random_positions
from adversarial.search import iterative_deepening

KNIGHTS = Isolation(7, 7, piece="knight")
ROUNDING = 1e-9

# What the capstone's match must have.
BASELINES = ("AB_Improved", "ID_Improved")  # Two names for one agent.
OPENING_PLIES = 2
FEWEST_PAIRS = 100
FEWEST_NODES = 200
PAIRS_FOR_EACH_FORFEIT = 50


def evidence_by_hand(answer: Any) -> str:
    """Check four sums about scores, intervals and ratings."""
    return by_hand(
        answer,
        {
            "score": (0.55, "A won pair scores 1, and a split one 0.5. Their mean is from 0 to 1."),
            "better": (False, "Does the interval leave out 50%?"),
            "pairs": (900, "The margin shrinks with the square root of the number of pairs."),
            "odds": (100, "Each 400 points multiply the odds by 10."),
        },
    )


# From games to pairs

# A game as the exercise gives it: the opening's number, the two names, and the winner's seat.
Played = tuple[int, tuple[str, str], int | None]


class Games(NamedTuple):
    """Some games to score, and the fault to name if they are scored wrongly."""

    games: list[Played]
    kind: str
    advice: str


def by_opening(function: Any) -> str:
    """Check a function that turns a list of games into one score for each opening."""
    require_function(function)
    for case, name in product(_lists_of_games(), ("me", "you")):
        about = f"{show(case.games)} for {name!r}"
        with trying(about):
            returned = function(list(case.games), name)
        if not isinstance(returned, dict):
            raise Fault("shape", f"Return a dict from opening to score, not {show(returned)}.")
        right = _pair_scores(case.games, name)
        if returned == right:
            continue
        facts = f"On {about} it returned {show(returned)}, and not {show(right)}."
        if returned == {opening: 2 * score for opening, score in right.items()}:
            advice = "A pair's score is the mean of its two games, from 0 to 1."
            raise Fault("sum", "Not right yet.", facts, advice)
        raise Fault(case.kind, "Not right yet.", facts, case.advice)
    return "Right for both agents, with draws, shuffled games and an unfinished pair."


def _pair(opening: int, first_winner: int | None, second_winner: int | None) -> list[Played]:
    return [(opening, ("me", "you"), first_winner), (opening, ("you", "me"), second_winner)]


def _lists_of_games() -> list[Games]:
    """Make lists that each bring in one more difficulty."""
    every_ending = []
    for opening, winners in enumerate(product((0, 1, None), repeat=2)):
        every_ending += _pair(opening, *winners)
    Random(0).shuffle(every_ending)
    unfinished = _pair(0, 1, 1) + _pair(1, 0, 1)[:1]
    winner_is_a_seat = "The winner is a seat. `players[winner]` is the name."
    return [
        Games(_pair(0, 0, 1), "seat", winner_is_a_seat),
        Games(_pair(0, 0, 0), "seat", "Each agent won from seat 0, so the pair is split."),
        Games(_pair(0, 1, 0), "seat", winner_is_a_seat),
        Games(_pair(0, 0, None), "draw", "A winner of `None` is a draw, and worth half a point."),
        Games(
            every_ending, "order", "Games finish in any order. Group them by the opening's number."
        ),
        Games(unfinished, "half a pair", "Leave out an opening with one game."),
    ]


def _pair_scores(games: list[Played], name: str) -> dict[int, float]:
    points: dict[int, list[float]] = {}
    for opening, players, winner in games:
        if winner is None:
            point = 0.5
        elif players[winner] == name:
            point = 1
        else:
            point = 0
        points.setdefault(opening, []).append(point)
    return {opening: sum(both) / 2 for opening, both in sorted(points.items()) if len(both) == 2}


# The sign test


class Match(NamedTuple):
    """How many pairs of games were won, split and lost."""

    won: int
    split: int
    lost: int


MATCHES = [
    Match(1, 0, 0),
    Match(3, 0, 1),
    Match(1, 0, 3),
    Match(3, 5, 1),
    Match(0, 4, 0),
    Match(12, 60, 4),
    Match(610, 900, 540),
]


def _chance_of_at_least(heads: int, tosses: int) -> float:
    ways = sum(comb(tosses, count) for count in range(heads, tosses + 1))
    return float(ways / 2**tosses)


def _right_sign_test(match: Match) -> float:
    return _chance_of_at_least(match.won, tosses=match.won + match.lost)


def _counts_only_better_results(match: Match) -> float:
    return _chance_of_at_least(match.won + 1, tosses=match.won + match.lost)


def _counts_only_this_result(match: Match) -> float:
    return _right_sign_test(match) - _counts_only_better_results(match)


def _counts_split_pairs(match: Match) -> float:
    return _chance_of_at_least(match.won, tosses=match.won + match.split + match.lost)


def _counts_both_sides(match: Match) -> float:
    return min(1, 2 * _right_sign_test(match))


SIGN_TEST_FAULTS = [
    KnownFault("strict", _counts_only_better_results, "Count doing as well, and not only better."),
    KnownFault("exact", _counts_only_this_result, "Add the chances of doing better, too."),
    KnownFault("splits", _counts_split_pairs, "Split pairs say nothing. Leave them out."),
    KnownFault("two sides", _counts_both_sides, "Count only the results that favour us."),
]


def sign_test(function: Any) -> str:
    """Check a function that gives the chance of doing so well in a match by luck alone."""
    require_function(function)
    for match in MATCHES:
        _try_sign_test(function, match)
    return f"Right on all {len(MATCHES)} matches."


def _try_sign_test(function: Any, match: Match) -> None:
    scores = [1.0] * match.won + [0.5] * match.split + [0.0] * match.lost
    Random(0).shuffle(scores)
    about = f"{match.won} won, {match.split} split and {match.lost} lost pairs"
    with trying(about):
        try:
            returned = function(scores)
        except OverflowError:
            raise Fault(
                "overflow",
                f"A number was too large for a float, on {about}.",
                "Add up the ways as whole numbers, and divide by `2**n` once, at the end.",
            ) from None
    if not is_number(returned):
        raise Fault("shape", f"Return a probability, not {show(returned)}.")

    def agrees(model: Callable[[Match], float], case: Match) -> bool:
        return bool(abs(returned - model(case)) < ROUNDING)

    if agrees(_right_sign_test, match):
        return
    facts = f"On {about} it returned {show(returned)}, and not {_right_sign_test(match):.6g}."
    known = likely_fault(SIGN_TEST_FAULTS, match, [], agrees)
    if known:
        raise Fault(known.kind, "Not right yet.", facts, known.advice)
    advice = "Toss a fair coin once for each pair that was not split."
    raise Fault("wrong", "Not right yet.", facts, advice)


# An agent for any budget


def budgeted(agent: Any) -> str:
    """Check an agent that must keep to a budget of nodes or of seconds."""
    require_function(agent)
    states = [*random_positions(KNIGHTS, 3, plies=5), *random_positions(KNIGHTS, 3, plies=4)]
    for state, nodes in product(states, (500, 2000)):
        _try_node_budget(agent, state, nodes)
    _try_forced_move(agent)
    _try_time_budget(agent, states[-1])
    return "It keeps to either kind of budget, reports its depth, and plays a forced move at once."


def _ask(agent: Any, game: Game, state: State, budget: Budget) -> Any:
    """Ask the agent for a legal move. Give what it told `annotate`, or None."""
    about = f"7×7 knight Isolation with `{budget}`"
    with trying(about, if_slow="Is the budget passed on?"):
        move, thought = arena.think(agent, game, state, budget=budget)
    if move not in KNIGHTS.actions(state):
        raise Fault("illegal", f"{show(move)} is not a legal move.", f"It happened on {about}.")
    return thought


def _try_node_budget(agent: Any, state: State, nodes: int) -> None:
    game = Counted(KNIGHTS)
    thought = _ask(agent, game, state, Budget(nodes=nodes))
    spent = f"With a budget of {nodes:,} nodes, it made {game.made:,}."
    if game.made > nodes:
        raise Fault("overspends", spent)
    if game.made < nodes / 2:
        raise Fault("underspends", spent)
    if thought is None or not thought.depth:
        raise Fault("silent", "It does not report its depth. Call `annotate(depth=...)`.")
    right = iterative_deepening(KNIGHTS, state, depth=thought.depth, evaluate=improved)
    if thought.value != right.value:
        raise Fault(
            "value",
            f"{thought.value} is not the value at depth {thought.depth}.",
            "Does it search with `evaluate=improved`, and report MAX's value unchanged?",
        )


def _try_forced_move(agent: Any) -> None:
    states = random_positions(KNIGHTS, 200, plies=8)
    forced = next(state for state in states if len(KNIGHTS.actions(state)) == 1)
    game = Counted(KNIGHTS)
    _ask(agent, game, forced, Budget(nodes=2000))
    if game.made > 1:
        figure = drawing.draw(KNIGHTS, forced, moves=True)
        raise Fault("forced", "It searches when there is only one legal move.", figure=figure)


def _try_time_budget(agent: Any, state: State) -> None:
    def choose_move(game: Game) -> None:
        _ask(agent, game, state, Budget(seconds=timing.SECONDS))

    def time_next_move() -> timing.Duration:
        return timing.time_a_move(KNIGHTS, choose_move)

    timing.require_good_timing(time_next_move)


# The capstone


def fit_to_enter(evaluate: Any) -> str:
    """Check that a heuristic gives numbers, and that they depend on the position and the player."""
    require_function(evaluate)
    values_for_max = set()
    tells_players_apart = False
    for plies in range(2, 32, 3):
        about = f"a position at ply {plies}"
        for state in random_positions(KNIGHTS, 20, plies):
            with trying(about):
                for_max = evaluate(state, MAX)
                for_min = evaluate(state, MIN)
            if not (is_number(for_max) and is_number(for_min)):
                raise Fault(
                    "shape",
                    "A heuristic returns a number.",
                    f"On {about} it gave {show([for_max, for_min])} for the two players.",
                    figure=drawing.draw(state),
                )
            values_for_max.add(for_max)
            if for_max != for_min:
                tells_players_apart = True
    if len(values_for_max) == 1:
        raise Fault("constant", "It gives every position the same value, as `AB_Null` does.")
    if not tells_players_apart:
        raise Fault("one seat", "It gives both players the same value. Does it use `player`?")
    return "It gives a number for either player on 200 positions. Now see how it plays."


def capstone(results: Any) -> str:
    """Check that a match was fair and long enough, and that it shows the learner to be better."""
    if not isinstance(results, arena.Results):
        raise Fault("shape", f"Give the results of `match` or `tournament`, not {show(results)}.")
    settings = results.settings
    if settings.game != repr(KNIGHTS) or settings.opening != OPENING_PLIES:
        raise Fault("game", "Play 7×7 knight Isolation, with the usual openings of two plies.")
    entry, baseline = _entry_and_baseline(results)
    if not results.finished:
        advice = "Run its cell again to finish it. Stopping when the score looks good is unfair."
        raise Fault("unfinished", "The match was stopped before its end.", advice)
    keeps_to_budget = results.limits.get(entry) == "budget"
    if settings.nodes and (settings.nodes < FEWEST_NODES or not keeps_to_budget):
        raise Fault("budget", f"Both must keep to one budget, of at least {FEWEST_NODES} nodes.")

    if settings.nodes:
        _require_no_overrun(results, entry, settings.nodes)

    pairs = len(results.pair_scores(entry, baseline))
    if pairs < FEWEST_PAIRS:
        raise Fault("few", f"Play at least {FEWEST_PAIRS} pairs. These results have {pairs}.")
    forfeits = [game for game in results.games(entry, baseline) if game.reason != "finished"]
    if len(forfeits) > pairs / PAIRS_FOR_EACH_FORFEIT:
        headline = f"{len(forfeits)} games were forfeited, so they show nothing."
        raise Fault("forfeits", headline, str(forfeits[0]))

    score = results.score(entry, baseline)
    if score.low > 0.5:
        return f"{entry} scored {score} over {2 * pairs:,} games. It beats the baseline."
    if score.mean > 0.5:
        advice = "That may be an edge, or luck. More pairs, with a new seed, would tell."
    else:
        advice = "Replay some of its losses. What did it not see?"
    headline = f"{entry} scored {score}, which does not show that it is better."
    raise Fault("unproven", headline, advice)


def _require_no_overrun(results: "arena.Results", entry: str, budget: int) -> None:
    for game in results.games(entry):
        most = max(game.nodes[game.players.index(entry)] or [0])
        if most > budget:
            headline = f"With a budget of {budget:,} nodes, {entry} made {most:,} for one move."
            raise Fault("budget", headline, "Both must keep to one budget.")


def _entry_and_baseline(results: "arena.Results") -> tuple[str, str]:
    """Give the names under which the learner's one agent and the baseline played."""
    entries = []
    baselines = []
    # The identity of a roster agent is its name on the roster, perhaps with a depth: "AB_Open@3".
    for name, identity in results.settings.agents.items():
        roster_name, _, _depth = identity.partition("@")
        if identity in BASELINES:
            baselines.append(name)
        elif roster_name not in arena.ROSTER:
            entries.append(name)
    if not entries or not baselines:
        raise Fault("agents", 'The match must be between an agent of your own and "AB_Improved".')
    if len(entries) > 1:
        raise Fault(
            "many",
            f"These results hold {len(entries)} agents of your own. Enter one.",
            "The best of several is flattered by luck. Confirm your choice with a new seed.",
        )
    return entries[0], baselines[0]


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
