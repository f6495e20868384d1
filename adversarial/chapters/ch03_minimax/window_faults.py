"""The usual ways to get alpha-beta's window wrong.

They are in this chapter because any search may be handed in as a minimax. In each step, `alpha`
is the bound of the player who chooses, so a slip at MIN's nodes reads as its mirror image.
"""

from math import inf

from adversarial.chapters.ch03_minimax.faults import Mistake, slip
from adversarial.chapters.ch03_minimax.model import (
    AT_MAX,
    AT_MIN,
    AT_ROOT,
    BELOW_ROOT,
    EVERYWHERE,
    FULL_WINDOW,
    Place,
    Slip,
)

EACH_PART = (EVERYWHERE, AT_MAX, AT_MIN, BELOW_ROOT & AT_MAX, BELOW_ROOT & AT_MIN)
ROOT_OR_NOT = (EVERYWHERE, AT_ROOT, BELOW_ROOT)


def _moves_other_bound(side: frozenset[Place]) -> list[Slip]:
    """Give the ways to write an update of the opponent's bound in place of one's own."""
    updates = [
        lambda alpha, beta, best, value: (alpha, min(beta, best)),
        lambda alpha, beta, best, value: (alpha, min(beta, value)),
        lambda alpha, beta, best, value: (alpha, max(beta, best)),
        lambda alpha, beta, best, value: (alpha, max(alpha, best)),
    ]
    places = (side, side & BELOW_ROOT)
    return [slip(where, narrow=update) for where in places for update in updates]


def _never_narrows(where: frozenset[Place]) -> Slip:
    return slip(where, narrow=lambda alpha, beta, best, value: (alpha, beta))


def _never_tests(where: frozenset[Place]) -> Slip:
    return slip(where, compared=lambda found, alpha, beta: FULL_WINDOW)


OWN_BOUND = "MAX raises alpha, and MIN lowers beta. Neither changes the other's bound."
TEST = "MAX stops when its value is at least beta, and MIN when its value is at most alpha."
PASS_ON = "A child gets `alpha, beta`, in that order. In negamax it gets `-beta, -alpha`."

WRONG_WINDOW = [
    Mistake(
        "cut reversed",
        "The test for a cut is reversed: it is the wrong way round.",
        f"{TEST} That is, cut when `alpha >= beta`.",
        [
            slip(where, compared=lambda found, alpha, beta: (beta, found))
            for where in (*EACH_PART, BELOW_ROOT)
        ],
    ),
    Mistake(
        "window swapped",
        "Alpha and beta are swapped in the recursive call.",
        PASS_ON,
        [
            slip(where, hand_down=lambda alpha, beta, best: (beta, alpha))
            for where in (*EACH_PART, AT_ROOT, BELOW_ROOT)
        ],
    ),
    Mistake(
        "MIN updates alpha",
        "MIN updates alpha in place of beta.",
        OWN_BOUND,
        _moves_other_bound(AT_MIN),
    ),
    Mistake(
        "MAX updates beta",
        "MAX updates beta in place of alpha.",
        OWN_BOUND,
        _moves_other_bound(AT_MAX),
    ),
    Mistake(
        "updates swapped",
        "MAX updates beta and MIN updates alpha.",
        OWN_BOUND,
        _moves_other_bound(EVERYWHERE),
        is_rare=True,
    ),
    Mistake(
        "updates both",
        "A node updates both alpha and beta.",
        OWN_BOUND,
        [
            slip(where, narrow=lambda alpha, beta, best, value: (max(alpha, best), min(beta, best)))
            for where in (EVERYWHERE, AT_MAX, AT_MIN)
        ],
        is_rare=True,
    ),
    Mistake(
        "bound from the other",
        "One bound is worked out from the other, as in `beta = min(alpha, value)`.",
        "Write `alpha = max(alpha, value)` for MAX, and `beta = min(beta, value)` for MIN.",
        [
            slip(where, narrow=lambda alpha, beta, best, value: (max(beta, best), beta))
            for where in (*EACH_PART, AT_ROOT)
        ],
        is_rare=True,
    ),
    Mistake(
        "one bound twice",
        "The recursive call passes the same bound twice.",
        PASS_ON,
        [
            slip(where, hand_down=hand_down)
            for where in EACH_PART
            for hand_down in (
                lambda alpha, beta, best: (alpha, alpha),
                lambda alpha, beta, best: (beta, beta),
            )
        ],
        is_rare=True,
    ),
    Mistake(
        "window not negated",
        "The child's window has the wrong signs.",
        PASS_ON,
        [
            slip(where, hand_down=hand_down)
            for where in ROOT_OR_NOT
            for hand_down in (
                lambda alpha, beta, best: (-beta, -alpha),
                lambda alpha, beta, best: (-alpha, -beta),
                lambda alpha, beta, best: (-alpha, beta),
                lambda alpha, beta, best: (alpha, -beta),
            )
        ],
    ),
    Mistake(
        "first window",
        "The search starts with the wrong window.",
        "Start with `alpha = -inf` and `beta = inf`.",
        [
            slip(first_window=window)
            for window in ((inf, -inf), (0, 0), (0, inf), (-inf, 0), (-inf, -inf), (inf, inf))
        ],
        is_rare=True,
    ),
    Mistake(
        "cuts on own bound",
        "The test for a cut uses the wrong bound: MAX's looks at alpha, or MIN's at beta.",
        TEST,
        [slip(where, compared=lambda found, alpha, beta: (found, alpha)) for where in EACH_PART]
        + [
            slip(where, compared=lambda found, alpha, beta: (alpha, found))
            for where in (EVERYWHERE, AT_MAX, AT_MIN)
        ],
    ),
    Mistake(
        "shared window",
        "All the calls share one alpha and one beta, so a child's changes reach its parent.",
        "Bounds belong to a path. Pass them as arguments, and not in a global, an attribute or a "
        "shared list or dict.",
        [slip(shares_window=True)],
    ),
    Mistake(
        "cut loses value",
        "A cut leaves the loop before the value that caused it is kept.",
        "Update the best value first, and test for a cut second.",
        [slip(where, cuts_before_keeping=True) for where in (EVERYWHERE, AT_MAX, AT_MIN)],
        is_rare=True,
    ),
    Mistake(
        "cut returns wrong bound",
        "A cut returns the wrong bound.",
        "At a cut, return the value that caused it. Or let MAX return beta, and MIN alpha.",
        [slip(where, cut_returns_alpha=True) for where in (EVERYWHERE, AT_MAX, AT_MIN)],
        is_rare=True,
    ),
]

# These give right answers, and only waste work. They are no fault in a minimax.
TOO_LITTLE_PRUNING = [
    Mistake(
        "never cuts",
        "Your search made no cuts on these trees.",
        "A cut takes three things. MAX raises alpha and MIN lowers beta after each child. Both go "
        "down to the next child (in negamax, as `-beta, -alpha`). And the loop stops when "
        "`alpha >= beta`.",
        [_never_tests(EVERYWHERE)],
    ),
    Mistake(
        "root forgets",
        "The root searches each move with the full window.",
        "Is alpha (or beta, for MIN) passed from one root move to the next?",
        [_never_narrows(AT_ROOT & where) for where in (EVERYWHERE, AT_MAX, AT_MIN)],
    ),
    Mistake(
        "parent only",
        "Your bounds come from the parent only.",
        "Alpha and beta belong to the whole path: hand down both, including the one that this "
        "node did not change.",
        [
            slip(where, hand_down=lambda alpha, beta, best: (best, inf))
            for where in (EVERYWHERE, AT_MAX, AT_MIN)
        ]
        + [slip(hand_down=lambda alpha, beta, best: (alpha, inf))],
    ),
    Mistake(
        "MAX never cuts",
        "You cut at MIN's nodes but never at MAX's.",
        "Does MAX stop once its value reaches beta, and is it given the latest beta?",
        [_never_tests(AT_MAX)],
    ),
    Mistake(
        "MIN never cuts",
        "You cut at MAX's nodes but never at MIN's.",
        "Does MIN stop once its value falls to alpha, and is it given the latest alpha?",
        [_never_tests(AT_MIN)],
    ),
    Mistake(
        "only the root narrows",
        "Below the root, the bounds are never updated.",
        "Every MAX node raises alpha after each child, and every MIN node lowers beta.",
        [_never_narrows(BELOW_ROOT)],
    ),
    Mistake(
        "beta never lowered",
        "MIN never lowers beta.",
        "After each child, write `beta = min(beta, value)`. Does MIN update alpha in its place?",
        [_never_narrows(AT_MIN), _never_narrows(BELOW_ROOT & AT_MIN)],
    ),
    Mistake(
        "alpha never raised",
        "MAX never raises alpha.",
        "After each child, write `alpha = max(alpha, value)`. Does MAX update beta in its place?",
        [_never_narrows(AT_MAX), _never_narrows(BELOW_ROOT & AT_MAX)],
    ),
    Mistake(
        "bound widened",
        "A bound moves the wrong way: alpha is updated with `min`, or beta with `max`.",
        "Write `alpha = max(alpha, value)` for MAX, and `beta = min(beta, value)` for MIN.",
        [
            slip(where, narrow=lambda alpha, beta, best, value: (min(alpha, best), beta))
            for where in EACH_PART
        ],
    ),
    Mistake(
        "bound overwritten",
        "A bound is overwritten, even by a value that is worse than it.",
        "Write `alpha = max(alpha, value)` for MAX, and `beta = min(beta, value)` for MIN.",
        [
            slip(where, narrow=update)
            for where in (EVERYWHERE, AT_MAX, AT_MIN)
            for update in (
                lambda alpha, beta, best, value: (best, beta),
                lambda alpha, beta, best, value: (value, beta),
            )
        ],
    ),
    Mistake(
        "cuts only on equality",
        "It cuts only when alpha and beta are equal.",
        "Cut when `alpha >= beta`.",
        [slip(compared=lambda found, alpha, beta: (0, 0) if found == beta else FULL_WINDOW)],
    ),
    Mistake(
        "late cut",
        "The cut comes one child late.",
        "After each child, update alpha or beta first, and test for a cut second.",
        [
            slip(where, compared=lambda found, alpha, beta: (alpha, beta))
            for where in (EVERYWHERE, AT_MAX, AT_MIN)
        ],
    ),
]

ABOUT_CUTS = {mistake.kind for mistake in (*WRONG_WINDOW, *TOO_LITTLE_PRUNING)}
