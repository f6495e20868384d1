"""The textbook's code passes, and a failure names its causes and no others."""

import re
from math import inf

import pytest
from mutants import MM, mutant
from reporting_styles import run_generators
from textbook import classic_negamax, fourth_edition, third_edition

from adversarial import MAX, check
from adversarial.chapters.ch03_minimax import checks
from adversarial.checking import Fault, _pictures, _trial
from adversarial.running.pack import pack
from adversarial.teaching.submissions import tasks


@pytest.mark.parametrize(
    ("name", "search"),
    [("minimax", third_edition), ("alphabeta", fourth_edition), ("depth limited", fourth_edition)],
)
def test_the_textbook_passes_with_a_note(name, search):
    report = check(name, search)
    assert report.passed, report
    assert "turns alternate and that utilities are finite" in str(report)


def test_asking_whose_turn_it_is_at_the_end_fails_only_a_strict_check():
    for strict in (False, True):
        report = check("negamax", classic_negamax, strict=strict)
        assert report.passed != strict
        assert "a finished game still has a player to move" in str(report)


def test_only_the_negamax_exercise_is_graded_strictly():
    strict = [
        task for name in ("03_minimax", "04_alpha_beta") for task in tasks(name) if task.strict
    ]
    assert [task.exercise for task in strict] == ["4. Negamax"]


DRAW_LOSES = ("utility(s, MAX)", "utility(s, MAX) or -1")
STOPS_AT_ONE = (
    "values.append(value)",
    "values.append(value)\n        if value == 1:\n            break",
)


@pytest.mark.parametrize(
    ("name", "recipe", "faults"),
    [
        ("alphabeta", (fourth_edition, "v = -inf", "v = -5", "+inf", "5"), ["for infinity"]),
        ("alphabeta", (fourth_edition, "+inf", "-inf"), ["starts at `-inf`, so"]),
        ("alphabeta", (fourth_edition, "v2 < v", "v2 > v"), ["still has MAX's `>`"]),
        ("alphabeta", (third_edition, "beta = min(beta", "alpha = max(alpha"), ["updates alpha"]),
        ("alphabeta", (third_edition, "a), alpha, beta", "a), beta, alpha"), ["swapped in the"]),
        ("alphabeta", (third_edition, "v <= alpha", "v >= alpha"), ["is reversed"]),
        ("minimax", (third_edition, "value = min_", "value = max_"), ["swapped below"]),
        ("minimax", (MM, "(state, MAX)", "(state, game.to_move(state))"), ["player to move"]),
        ("minimax", (MM, *STOPS_AT_ONE), ["assumes a range"]),
        ("minimax", (fourth_edition, *DRAW_LOSES, "v2 > v", "v2 >= v"), ["draw", "seems to tie"]),
        (
            "depth limited",
            (fourth_edition, "state, depth, -", "state, depth + 1, -", "v <= alpha", "v >= alpha"),
            ["too deep", "is reversed"],
        ),
    ],
)
def test_each_fault_is_named_and_no_other(name, recipe, faults):
    report = check(name, mutant(*recipe))
    text = str(report)
    assert not report.passed
    assert all(fault in text for fault in faults), text
    assert ("2 separate faults" in text) == (len(faults) == 2), text
    if name == "minimax":
        assert not re.search("alpha|beta|negamax", text), text


def hinted_negamax(game, state, side=0, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state, side), None
    if game.to_move(state) != side:
        value, move = hinted_negamax(game, state, 1 - side, -beta, -alpha)
        return -value, move
    best, best_move = -inf, None
    for move in game.actions(state):
        value, _ = hinted_negamax(game, game.result(state, move), side, alpha, beta)
        if value > best:
            best, best_move = value, move
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best, best_move


def estimates_too_soon_and_for_the_mover(game, state, depth, evaluate):
    def search(s, depth):
        if depth == 0:
            return evaluate(s, MAX if game.is_terminal(s) else game.to_move(s)), None
        if game.is_terminal(s):
            return game.utility(s, MAX), None
        options = [(search(game.result(s, a), depth - 1)[0], a) for a in game.actions(s)]
        return max(options) if game.to_move(s) == MAX else min(options)

    return search(state, depth)


NO_END = ("game.is_terminal(state)", "False")
FOR_MAX = ("state, side)", "state, MAX)")


@pytest.mark.parametrize(
    ("name", "recipe", "said", "unsaid"),
    [
        ("alphabeta", (hinted_negamax, *NO_END), "end of the game is missing", "cut|bound"),
        ("alphabeta", (MM, "append(value)", "append(value); break"), "first move", "cut|bound"),
        ("minimax", (MM, *NO_END), "end of the game is missing", "cut|bound"),
        (
            "negamax alphabeta",
            (hinted_negamax, "-beta, -alpha", "-alpha, -beta"),
            r"\n\(1\) The window is negated but not swapped.*\n\(2\) [^\n]*$",
            "MIN|separate",
        ),
        ("negamax", (hinted_negamax, "return -", "return "), "returned as it is", "MIN|separate"),
        ("negamax", (hinted_negamax, *FOR_MAX), "scored for MAX", "for MIN|alike"),
        ("negamax", (hinted_negamax, "alpha >= beta", "alpha <= beta"), "skips", "cut|bound"),
        ("minimax", (hinted_negamax, *FOR_MAX), "every utility as MAX's", r"state, MAX"),
        (
            "depth limited",
            (estimates_too_soon_and_for_the_mover,),
            "2 separate.*finished game.*whoever is to move",
            "unknown",
        ),
    ],
)
def test_advice_fits_what_the_code_asked_and_the_exercise(name, recipe, said, unsaid):
    advice = "\n".join(check(name, mutant(*recipe)).notes[1:])
    assert re.search(said, advice, re.S), advice
    assert not re.search(unsaid, advice), advice


def test_a_cause_that_is_not_known_is_not_guessed():
    averages = mutant(MM, "min(values)", "sum(values) / len(values)", "values.index(best)", "0")
    assert "The cause is unknown" in str(check("minimax", averages))


def test_a_report_does_not_need_the_recording(monkeypatch):
    search = mutant(MM, "min(values)", "max(values)")
    record = _pictures.record

    def records_only_ours(function, game, state):
        if function.__module__ == "learner":
            raise RuntimeError("cannot be recorded")
        return record(function, game, state)

    monkeypatch.setattr(_pictures, "record", records_only_ours)
    monkeypatch.setattr(_trial, "_packed_answer", pack(search))
    with pytest.raises(Fault) as raised:
        checks.minimax(search)
    assert raised.value.report.fault == "always maximises"


def test_a_negamax_of_generators_is_a_negamax():
    def search(game, state):
        def task(state, side):
            if game.is_terminal(state):
                return side * game.utility(state, 0), None
            found = []
            for move in game.actions(state):
                value, _ = yield task(game.result(state, move), -side)
                found.append((-value, move))
            return max(found, key=lambda pair: pair[0])

        side = -1 if game.to_move(state) else 1
        value, move = run_generators(task(state, side))
        return side * value, move

    assert check("negamax", search).passed
