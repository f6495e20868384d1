"""The usual slips in negamax, in its own words: it has sides, and no loop for MIN."""

from collections.abc import Sequence
from itertools import combinations
from math import inf
from operator import lt
from typing import Any, NamedTuple

from adversarial.chapters.ch03_minimax.faults import MINIMAX_MISTAKES, Cause, opponent
from adversarial.chapters.ch03_minimax.matching import as_modelled
from adversarial.chapters.ch03_minimax.model import FULL_WINDOW
from adversarial.chapters.ch03_minimax.negamax_model import Layout, Negamax, Steps
from adversarial.chapters.ch03_minimax.probes import Sighting, players_asked
from adversarial.chapters.ch03_minimax.window_faults import ABOUT_CUTS
from adversarial.game import MAX, MIN

PLAIN_LAYOUTS = [Layout(False, True, None), Layout(True, True, None), Layout(True, False, None)]
PRUNING_LAYOUTS = [
    layout._replace(test=test, cuts_on_equality=on_equality, best_is_alpha=best_is_alpha)
    for layout in PLAIN_LAYOUTS
    for test in ("alpha", "best")
    for on_equality, best_is_alpha in ((True, False), (False, False), (True, True))
]


class NegamaxSlip(NamedTuple):
    """Faulty steps, by their names in `Steps`. `negates_child` limits it to such layouts."""

    cause: Cause
    steps: dict[str, Any]
    negates_child: bool | None


def _slip(kind: str, advice: str, negates_child: bool | None = None, **steps: Any) -> NegamaxSlip:
    return NegamaxSlip(Cause(kind, advice), steps, negates_child)


SCORE_FOR_SIDE = "A call answers for `side`, so a leaf is worth `game.utility(state, side)`."
NEGATE = "Negate the value when, and only when, the player to move is not `side`."
SIGN_SLIPS = [
    _slip(
        "leaf for MAX",
        f"Every leaf is scored for MAX, whichever side the call answers for. {SCORE_FOR_SIDE}",
        scored_for=lambda side: MAX,
    ),
    _slip(
        "leaf for MIN",
        f"Every leaf is scored for MIN, whichever side the call answers for. {SCORE_FOR_SIDE}",
        scored_for=lambda side: MIN,
    ),
    _slip(
        "leaf for other side",
        f"A leaf is scored for the other side than the call's own. {SCORE_FOR_SIDE}",
        scored_for=opponent,
    ),
    _slip(
        "not turned back",
        f"The mover's value is returned as it is, even when the other side asked. {NEGATE}",
        negates=lambda mover, side: False,
    ),
    *(
        _slip("turned wrongly", f"The value is negated at the wrong times. {NEGATE}", negates=when)
        for when in (
            lambda mover, side: True,
            lambda mover, side: mover == side,
            lambda mover, side: mover == MIN,
            lambda mover, side: side == MIN,
        )
    ),
    _slip(
        "side moves",
        "It takes `side` for the player to move, which is wrong when MIN starts. Ask "
        "`game.to_move(state)`. If that is not `side`, search for the mover and negate the value.",
        True,
        mover=lambda to_move, side: side,
    ),
    _slip(
        "side never changes",
        "Every node chooses the best for `side`, even when the other player is to move. Ask "
        "`game.to_move(state)`. If that is not `side`, search for the mover and negate the value.",
        False,
        mover=lambda to_move, side: side,
    ),
    _slip(
        "child for side",
        "The children are asked for their value to `side`, or to MAX. The mover chooses among "
        "them, so ask for their value to the mover.",
        False,
        child_side=lambda right, mover, side: side,
    ),
    _slip(
        "not negated",
        "A child answers for the other side, and its value is used as it is. Negate it, or ask the "
        "child for its value to the mover.",
        True,
        child_sign=lambda right: 1,
    ),
    _slip(
        "side not switched",
        "A child's value is negated, though the child already answers for the mover. Either drop "
        "the minus sign, or pass the other side down.",
        True,
        child_side=lambda right, mover, side: mover,
    ),
]
LOOP_SLIPS = [
    _slip("starts at zero", "The best value so far starts at 0. Start it at `-inf`.", start=0),
    _slip(
        "no child is better",
        "No child ever replaces the starting value. Start the best value at `-inf`, and replace it "
        "with each value that is larger.",
        is_better=lambda value, best: False,
    ),
    _slip(
        "starts high",
        "The best value so far starts at `inf`, so no child is ever larger. Start it at `-inf`.",
        start=inf,
    ),
    _slip(
        "takes the smallest",
        "The mover takes the smallest value. In negamax every mover takes the largest.",
        start=inf,
        is_better=lt,
    ),
]

TURN = "Where the side changes, negate and swap: the window becomes `-beta, -alpha`."
NOT_SWAPPED = f"The window is negated but not swapped, as in `-alpha, -beta`. {TURN}"
CUT = "Raise alpha to the best value, and then stop if `alpha >= beta`."
RAISE = "After each child, write `alpha = max(alpha, value)`."
WINDOW_SLIPS = [
    _slip("window swapped", NOT_SWAPPED, turn_window=lambda alpha, beta: (-alpha, -beta)),
    _slip(
        "window swapped",
        NOT_SWAPPED,
        True,
        child_window=lambda right, alpha, beta: (-alpha, -beta),
    ),
    # With the next step, this makes the slip only where the same state is searched again.
    _slip(
        "window swapped",
        NOT_SWAPPED,
        True,
        turn_window=lambda alpha, beta: (-alpha, -beta),
        child_window=lambda right, alpha, beta: (-beta, -alpha),
    ),
    _slip(
        "window not negated",
        f"The window is swapped but not negated, as in `beta, alpha`. {TURN}",
        turn_window=lambda alpha, beta: (beta, alpha),
    ),
    _slip(
        "window not turned",
        f"The window is passed to the other side as it is. {TURN}",
        turn_window=lambda alpha, beta: (alpha, beta),
    ),
    _slip(
        "window turned twice",
        "A child gets `-beta, -alpha`, though it answers for the same side. Turn the window only "
        "where the side changes.",
        False,
        child_window=lambda right, alpha, beta: (-beta, -alpha),
    ),
    _slip(
        "cut reversed",
        f"The test for a cut is the wrong way round. {CUT}",
        compared=lambda found, alpha, beta: (beta, found),
    ),
    _slip(
        "cuts on own bound",
        f"The test for a cut compares the value with alpha. {CUT}",
        compared=lambda found, alpha, beta: (found, alpha),
    ),
    _slip(
        "late cut",
        f"The cut comes one child late. {CUT}",
        compared=lambda found, alpha, beta: (alpha, beta),
    ),
    _slip(
        "cuts only on equality",
        f"It cuts only when alpha and beta are equal. {CUT}",
        compared=lambda found, alpha, beta: (0, 0) if found == beta else FULL_WINDOW,
    ),
    _slip(
        "bound overwritten",
        f"Alpha is overwritten, even by a value that is below it. {RAISE}",
        raised=lambda alpha, best: best,
    ),
]
NEGAMAX_CUTS = {slip.cause.kind for slip in WINDOW_SLIPS}
NEVER_CUTS = Cause(
    "never cuts",
    "Your search made no cuts on these trees. A cut takes three things. Alpha is raised after each "
    "child. The window goes down to the next child, as `-beta, -alpha` where the side changes, "
    "and as it is elsewhere. And the loop stops when `alpha >= beta`.",
)

# Of minimax's mistakes, these mean the same in negamax. The others speak of MAX's loop and MIN's.
SAME_IN_NEGAMAX = {
    *("draw as loss", "draw as win", "no sign", "sign only", "zero as nothing"),
    *("first move only", "misses a move", "last move only", "shared best"),
    *("shared window", "first window", "cut loses value"),
}
MINIMAX_ONLY = ({mistake.kind for mistake in MINIMAX_MISTAKES} | ABOUT_CUTS) - SAME_IN_NEGAMAX


def negamax_explanations(sightings: Sequence[Sighting]) -> list[list[Cause]]:
    """Give each slip, or else each pair, with which negamax does just what the search did."""
    if any(seen.error for seen in sightings):
        return []
    slips, layouts = [*SIGN_SLIPS, *LOOP_SLIPS], PLAIN_LAYOUTS
    if any(seen.skips_leaves for seen in sightings):
        slips, layouts = [*slips, *WINDOW_SLIPS], PRUNING_LAYOUTS
    names_the_side = players_asked(sightings) != {MAX}  # If not, it may multiply by a sign.
    if not names_the_side:
        slips = [slip for slip in slips if slip.cause.kind != "leaf for MIN"]
    trials = list(sightings)

    def fits(group: Sequence[NegamaxSlip], layout: Layout) -> bool:
        changes = [change for slip in group for change in slip.steps.items()]
        if len(dict(changes)) < len(changes):
            return False
        if any(slip.negates_child not in (None, layout.negates_child) for slip in group):
            return False
        steps = Steps(**dict(changes))
        for index, seen in enumerate(trials):
            if not _agrees(Negamax(seen.tree, layout, steps), seen, names_the_side):
                trials.insert(0, trials.pop(index))  # It is likely to refute the next one too.
                return False
        return True

    for size in (0, 1, 2):
        found = [
            tuple(dict.fromkeys(slip.cause for slip in group))
            for group in combinations(slips, size)
            if any(fits(group, layout) for layout in layouts)
        ]
        if found:
            return [list(causes) for causes in dict.fromkeys(found) if causes]
    return []


def _agrees(model: Negamax, seen: Sighting, names_the_side: bool) -> bool:
    if as_modelled(model.value) != as_modelled(seen.value):
        return False
    if names_the_side:
        return model.asked == seen.game.asked
    return {leaf for leaf, _ in model.asked} == seen.reads


def fit_for_negamax(causes: list[Cause], sightings: Sequence[Sighting]) -> list[Cause]:
    """Keep a diagnosis that took the search for a minimax, if it is true of a negamax too."""
    if not any(seen.skips_leaves for seen in sightings):
        causes = [NEVER_CUTS if cause.kind in ABOUT_CUTS else cause for cause in causes]
    is_foreign = any(cause.is_among(MINIMAX_ONLY) and cause != NEVER_CUTS for cause in causes)
    return [] if is_foreign else list(dict.fromkeys(causes))
