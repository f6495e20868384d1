"""The checks of chapter 15. None of them needs JAX."""

from itertools import product
from math import exp, fsum, log, sqrt
from numbers import Real
from random import Random
from typing import Any

import numpy as np

from adversarial.checking import Check, Exercise
from adversarial.checking._compare import by_hand
from adversarial.checking._report import Fault
from adversarial.checking._trial import require_function, show, trying


def _close(answer: Any, due: Any) -> bool:
    try:
        return np.shape(answer) == np.shape(due) and bool(np.allclose(answer, due, atol=1e-5))
    except (TypeError, ValueError):
        return False


def puct_by_hand(answer: Any) -> str:
    if isinstance(answer, dict) and isinstance(answer.get("leaf"), Real):
        answer = answer | {"leaf": round(answer["leaf"], 6)}
    return by_hand(
        answer,
        {
            "selected": ("b", "Add to each mean c × prior × √16, divided by 1 + its visits."),
            "leaf": (0.2, "The network speaks for White there, so to Black it says −0.6."),
        },
    )


def search_policy(function: Any) -> str:
    require_function(function)
    counts = [{"a": 3, "b": 1}, {"a": 0, "b": 5, "c": 5}, {"a": 1_600, "b": 1_599, "c": 2}]
    for temperature, visits in product((1, 0.5, 2, 0, 0.001), counts):
        with trying(about := f"{visits} at a temperature of {temperature}"):
            try:
                answer = function(dict(visits), temperature)
            except OverflowError:
                note = "Only the ratios matter. Divide by the largest count before taking powers."
                raise Fault("overflow", f"On {about}, a number grew too large.", note) from None
        if not isinstance(answer, dict) or answer.keys() != visits.keys():
            raise Fault("shape", f"Return a dict with every move in it, not {show(answer)}.")
        most = max(visits.values())
        weights = [
            exp(log(n / most) / temperature) if n and temperature else float(n == most)
            for n in visits.values()
        ]
        due = [weight / fsum(weights) for weight in weights]
        if not _close([answer[move] for move in visits], due):
            advice = "Take the powers first, and then divide by their sum."
            raise Fault(
                "wrong",
                f"On {about}, it returned {show(answer)}.",
                f"The probabilities are {[round(p, 4) for p in due]}.",
                advice if temperature else "Moves that tie for the most visits share equally.",
            )
    return "Right when hot, cold and frozen."


def _visits(priors: list[float], values: list[float], total: int, c: float, slip: str) -> list[int]:
    counts = [0] * len(priors)
    for done in range(total):
        root = sqrt(done + (slip != "root"))
        known = [n > 0 or slip == "peeks" for n in counts]
        counts[
            max(
                range(len(priors)),
                key=lambda i: values[i] * known[i] + c * priors[i] * root / (1 + counts[i]),
            )
        ] += 1
    return counts


def puct(function: Any) -> str:
    require_function(function)
    rng = Random(0)
    slips = {
        "peeks": "A move that has not been tried has a mean of 0, whatever its value.",
        "root": "The node starts with one visit, so the first selection uses `sqrt(1)`.",
    }
    cases = [([0.2, 0.8], values, 1, 0.5) for values in ([0.1, 0.9], [0.9, 0.1])]
    cases.append(([0.5, 0.5], [0.1, 0.1], 3, 1.0))
    for total, moves in product((2, 3, 5, 10, 50, 300), [2, 3, 4] * 8):
        priors = [share / 1_000 for share in rng.sample(range(1, 1_000 // moves), moves - 1)]
        values = [rng.randint(-999, 999) / 1_000 for _ in range(moves)]
        cases.append(([*priors, round(1 - fsum(priors), 3)], values, total, rng.choice([1.1, 4.9])))
    for priors, values, total, c in cases:
        with trying(about := f"priors {priors}, values {values}, simulations={total} and c={c}"):
            answer = function(list(priors), list(values), total, c)
        if not _close(answer, due := _visits(priors, values, total, c, "")):
            fits = [s for s in slips if _close(answer, _visits(priors, values, total, c, s))]
            formula = "The score is mean + c × prior × √(node's visits) / (1 + move's visits)."
            headline = f"With {about}, it returned {show(answer)}, and not {due}."
            raise Fault([*fits, "wrong"][0], headline, slips[fits[0]] if fits else formula)
    return f"Right at all {len(cases)} nodes."


def policy_gradient(function: Any) -> str:
    """The slopes are found by nudging each score, with no calculus."""
    require_function(function)
    lists = [[0.0, 0.0], [1.0, -1.0, 0.5], [3.0, 0.0, 0.0, -2.0]]
    for scores, move, (reward, rate) in product(lists, (0, 1), [(1, 1), (0.5, 2), (-1, 0.1)]):
        given = list(scores)
        with trying(about := f"scores {scores}, move {move}, reward {reward} and rate {rate}"):
            answer = function(given, move, reward, rate)
        nudged = np.array(scores) + np.array([1e-4, -1e-4])[:, None, None] * np.eye(len(scores))
        up, down = nudged[..., move] - np.log(np.exp(nudged).sum(-1))
        change = rate * reward * (up - down) / 2e-4
        if _close(answer, scores + change):
            continue
        slips = {
            "downhill": (-change, "That is the wrong way. A reward makes the move likelier."),
            "one score": (
                change * (np.arange(len(scores)) == move),
                "The other scores change too, since the probabilities must add up to 1.",
            ),
            "no reward": (change / reward, "Is the step multiplied by the reward?"),
        }
        kind = next((k for k, (slip, _) in slips.items() if _close(answer, scores + slip)), "wrong")
        raise Fault(
            kind,
            f"With {about}, it returned {show(answer)}.",
            f"The new scores are {np.round(scores + change, 4).tolist()}.",
            slips[kind][1] if kind in slips else "",
        )
    return "Each step agrees with slopes that were measured by nudging the scores."


def eight_ways(function: Any) -> str:
    require_function(function)
    for size in (3, 4, 7):
        rng, asked = np.random.default_rng(size), set[bytes]()
        board, bias = rng.permutation(size**2).reshape(size, size), rng.random((size, size))

        def predict(image: Any, bias: Any = bias, asked: set[bytes] = asked) -> Any:
            asked.add(np.asarray(image).tobytes())
            return image + bias

        with trying(about := f"a {size}×{size} board"):
            answer = function(predict, board.copy())
        flips = [
            a[::down, ::across] for a in (bias, bias.T) for down in (1, -1) for across in (1, -1)
        ]
        if np.shape(answer) != board.shape:
            raise Fault("shape", f"Return an array of the board's shape, not {show(answer)}.")
        if len(asked) != 8:
            note = "There are four turns of the board, and four of its flip."
            raise Fault("images", f"On {about}, it tried {len(asked)} different images.", note)
        if not _close(answer, due := board + np.mean(flips, 0)):
            if _close(answer, 8 * due):
                raise Fault("sum", "That is the sum of the eight answers. Take their mean.")
            note = "Undo each step, in the opposite order. A quarter turn does not undo itself."
            raise Fault("not undone", f"On {about}, answers landed on the wrong points.", note)
    return "It asks about all eight images, and turns each answer back."


def paper_facts(answer: Any) -> str:
    return by_hand(
        answer,
        {
            "priors": ("supervised", "The stronger player did not make the better guide."),
            "value games": ("improved", "Whose results is the value network meant to predict?"),
            "positions a game": (1, "What did they do when whole games led to overfitting?"),
            "best leaf": ("mix", "Look at the part of figure 4 that compares the variants."),
            "99.8%": ("programs", "That figure is 494 games of 495."),
        },
    )


EXERCISES = [
    Exercise(
        "One simulation by hand", stars=1, answers={"answers": Check("puct by hand", puct_by_hand)}
    ),
    Exercise(
        "From visits to a policy",
        stars=1,
        answers={"search_policy": Check("search policy", search_policy)},
    ),
    Exercise("PUCT, as published", stars=2, answers={"share_visits": Check("puct", puct)}),
    Exercise(
        "Policy gradient with no JAX",
        stars=2,
        answers={"reinforced": Check("policy gradient", policy_gradient)},
    ),
    Exercise("Eight opinions", stars=2, answers={"eight_ways": Check("eight ways", eight_ways)}),
    Exercise("Review the paper", stars=3, answers={"facts": Check("paper facts", paper_facts)}),
]
