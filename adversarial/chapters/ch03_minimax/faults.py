"""The usual ways to get minimax's value wrong. Each replaces a step of the search in `model`."""

from math import copysign, inf
from operator import lt
from typing import Any, NamedTuple

from adversarial.chapters.ch03_minimax.model import (
    AT_MAX,
    AT_MIN,
    AT_ROOT,
    BELOW_ROOT,
    EVERYWHERE,
    Place,
    Slip,
)
from adversarial.game import MAX, MIN

WIN = 1.5  # A made-up score for a win. It is above every utility that a model is matched on.


class Cause(NamedTuple):
    """The name of a fault, and what to tell the learner about it."""

    kind: str
    advice: str
    other_kinds: tuple[str, ...] = ()  # The rest of them, if the advice lists alternatives.

    def is_among(self, kinds: set[str]) -> bool:
        """Tell whether the advice speaks of any of these kinds of fault."""
        return not kinds.isdisjoint((self.kind, *self.other_kinds))


class Mistake(NamedTuple):
    """A fault that the model can imitate. `forms` are the ways in which it may be written."""

    kind: str
    claim: str  # One sentence that says what is wrong.
    remedy: str
    forms: list[Slip]
    is_rare: bool = False  # There are too many pairs to try them all, so it is not paired.


def slip(where: frozenset[Place] = EVERYWHERE, **steps: Any) -> Slip:
    return Slip(steps, where)


def opponent(player: int) -> int:
    return MIN if player == MAX else MAX


def best_for(player: int, values: list[float]) -> float:
    """Give the value that `player` likes best."""
    return max(values) if player == MAX else min(values)


def _for(player: int, value: float) -> float:
    """Turn MAX's value into that of `player`."""
    return value if player == MAX else -value


def _in_turn(starter: int, plies: int) -> int:
    """Say who moves after some plies, if turns alternate."""
    return starter if plies % 2 == 0 else opponent(starter)


def _below_root(chooser: Any) -> Slip:
    """Make a slip that has the right player at the root, and asks `chooser` elsewhere."""
    return slip(chooser=lambda mover, depth, first: chooser(depth, first) if depth else mover)


def _takes_the_worst(where: frozenset[Place]) -> list[Slip]:
    """Give the ways to choose for the wrong player, while the window is kept for the right one."""
    return [
        slip(where, start=inf, is_better=lt),
        slip(
            where,
            start=inf,
            is_better=lt,
            narrow=lambda alpha, beta, best, value: (max(alpha, value), beta),
        ),
    ]


ASK_WHO_MOVES = "Ask `game.to_move(state)` at every node, the root included."
CALL_THE_OTHER = (
    "A child belongs to the other player. Look at which function is called for it, or at the "
    "flag that is passed. Or ask `game.to_move(state)` at every node."
)
WRONG_PLAYER = [
    Mistake(
        "root maximises",
        "The root maximises even when MIN is to move.",
        ASK_WHO_MOVES,
        [
            slip(chooser=lambda mover, depth, first: mover if depth else MAX),
            *_takes_the_worst(AT_ROOT & AT_MIN),
        ],
    ),
    Mistake(
        "root minimises",
        "The root minimises even when MAX is to move.",
        ASK_WHO_MOVES,
        [
            slip(chooser=lambda mover, depth, first: mover if depth else MIN),
            *_takes_the_worst(AT_ROOT & AT_MAX),
        ],
        is_rare=True,
    ),
    Mistake(
        "MAX starts",
        "Your search assumes that MAX moves first: the root maximises even for MIN.",
        ASK_WHO_MOVES,
        [slip(chooser=lambda mover, depth, first: _in_turn(MAX, depth))],
    ),
    Mistake(
        "always maximises",
        "It takes the largest value at every node.",
        "MIN should take the smallest.",
        [slip(chooser=lambda mover, depth, first: MAX), *_takes_the_worst(AT_MIN)],
    ),
    Mistake(
        "always minimises",
        "It takes the smallest value at every node.",
        "MAX should take the largest.",
        [slip(chooser=lambda mover, depth, first: MIN), *_takes_the_worst(AT_MAX)],
    ),
    Mistake(
        "roles swapped",
        "The roles are swapped: it minimises for MAX and maximises for MIN.",
        "Note that `MAX` is 0, so test `game.to_move(state) == MAX` in full.",
        [slip(chooser=lambda mover, depth, first: opponent(mover)), *_takes_the_worst(EVERYWHERE)],
    ),
    Mistake(
        "swapped below the root",
        "The root is right, but the roles are swapped below it: MAX minimises and MIN maximises.",
        f"The root's own move is a turn too. {CALL_THE_OTHER}",
        [_below_root(lambda depth, first: _in_turn(first, depth - 1))],
    ),
    Mistake(
        "swapped at the root",
        "The root takes the worst move for the player to move, and not the best.",
        "MAX takes the largest value, and MIN the smallest.",
        [slip(chooser=lambda mover, depth, first: mover if depth else opponent(mover))],
    ),
    Mistake(
        "turn never passes",
        "The player at the root chooses at every node: the turn never passes to the other.",
        CALL_THE_OTHER,
        [slip(chooser=lambda mover, depth, first: first)],
    ),
    Mistake(
        "turn never returns",
        "The root is right, but the opponent then chooses at every node below it.",
        CALL_THE_OTHER,
        [_below_root(lambda depth, first: opponent(first))],
    ),
    Mistake(
        "MAX keeps the turn",
        "Below the root, a node that maximises hands the turn to another that maximises.",
        f"Does MAX's function call itself, or does MIN's use `max`? {CALL_THE_OTHER}",
        [
            _below_root(lambda depth, first: MAX),
            _below_root(lambda depth, first: opponent(first) if depth == 1 else MAX),
            _below_root(lambda depth, first: opponent(first) if depth == 1 else first),
        ],
    ),
    Mistake(
        "MIN keeps the turn",
        "Below the root, a node that minimises hands the turn to another that minimises.",
        f"Does MIN's function call itself, or does MAX's use `min`? {CALL_THE_OTHER}",
        [
            _below_root(lambda depth, first: MIN),
            _below_root(lambda depth, first: opponent(first) if depth == 1 else MIN),
        ],
    ),
    Mistake(
        "fixed second player",
        "The root's children always go to the same player, whoever moves first.",
        CALL_THE_OTHER,
        [
            _below_root(lambda depth, first: _in_turn(MAX, depth)),
            _below_root(lambda depth, first: _in_turn(MIN, depth)),
        ],
        is_rare=True,
    ),
    Mistake(
        "MIN starts",
        "Your search assumes that MIN moves first.",
        ASK_WHO_MOVES,
        [slip(chooser=lambda mover, depth, first: _in_turn(MIN, depth))],
        is_rare=True,
    ),
]

SCORE_FOR_MAX = (
    "If your values are all MAX's, score every leaf with `game.utility(state, MAX)`. If a call "
    "answers for one side, score the leaf for that side."
)
DRAW_IS_ZERO = "A draw is worth 0. Use the utility as it is, and note that `if` treats 0 as false."
WRONG_SCORE = [
    Mistake(
        "mover's value",
        "You return the value for the player to move, as some books do.",
        "In this course a value is always MAX's: negate it at the root when MIN is to move.",
        [slip(answer=lambda value, first: _for(first, value))],
    ),
    Mistake(
        "value negated",
        "The value that you return has the wrong sign, though the search behind it is right.",
        "Return MAX's value, whoever is to move.",
        [
            slip(answer=lambda value, first: -value),
            slip(answer=lambda value, first: -_for(first, value)),
        ],
    ),
    Mistake(
        "leaf for root",
        "Leaves are scored for the wrong side when MIN starts.",
        SCORE_FOR_MAX,
        [slip(score=lambda utility, last, first: _for(first, utility))],
    ),
    Mistake(
        "leaf for MIN",
        "Leaves are scored for the wrong side.",
        SCORE_FOR_MAX,
        [
            slip(score=lambda utility, last, first: -utility),
            slip(score=lambda utility, last, first: -_for(first, utility)),
        ],
    ),
    Mistake(
        "leaf for last",
        "Leaves are scored for the wrong side when MIN has moved last.",
        SCORE_FOR_MAX,
        [slip(score=lambda utility, last, first: _for(last, utility))],
    ),
    Mistake(
        "leaf for next",
        "Leaves are scored for the wrong side when MAX has moved last: for the player to move.",
        SCORE_FOR_MAX,
        [slip(score=lambda utility, last, first: -_for(last, utility))],
    ),
    Mistake(
        "not negated",
        "A child's value is used with the wrong sign.",
        "In negamax a child answers for the other side, so negate its value, and only once. If "
        "your values are all MAX's, never negate one.",
        [slip(where, receive=lambda value: -value) for where in (EVERYWHERE, AT_ROOT, BELOW_ROOT)],
    ),
    Mistake(
        "side not switched",
        "A child's value is negated, but the child answers for the same side as its parent.",
        "In negamax, pass the other side down: `-color`, or the opponent.",
        [
            slip(
                chooser=lambda mover, depth, first: first,
                hand_down=lambda alpha, beta, best: (-beta, -alpha),
                receive=lambda value: -value,
            )
        ],
    ),
    Mistake(
        "draw as loss",
        "A draw is scored as a loss.",
        DRAW_IS_ZERO,
        [
            slip(score=lambda utility, last, first: utility or -WIN),
            slip(score=lambda utility, last, first: utility or _for(first, -WIN)),
            slip(score=lambda utility, last, first: utility or _for(last, WIN)),
        ],
    ),
    Mistake(
        "draw as win",
        "A draw is scored as a win.",
        DRAW_IS_ZERO,
        [
            slip(score=lambda utility, last, first: utility or WIN),
            slip(score=lambda utility, last, first: utility or _for(first, WIN)),
            slip(score=lambda utility, last, first: utility or _for(last, -WIN)),
        ],
    ),
    Mistake(
        "no sign",
        "The sign of a utility is dropped.",
        "A loss is less than 0. Use the utility as it is.",
        [slip(score=lambda utility, last, first: abs(utility))],
        is_rare=True,
    ),
    Mistake(
        "sign only",
        "Every win gets the same score, and so does every loss.",
        "A utility can be any number, and a larger win is better. Use it as it is.",
        [slip(score=lambda utility, last, first: utility and copysign(WIN, utility))],
    ),
    Mistake(
        "draw as loss",
        "A leaf is scored only as a win or a loss, so a draw is scored as a loss.",
        "Use the utility as it is.",
        [slip(score=lambda utility, last, first: WIN if utility > 0 else -WIN)],
    ),
]

START_AT_INFINITY = "Start it at `-inf` for MAX and at `inf` for MIN."
COMPARE = (
    "MAX keeps a value that is larger, with `>`. MIN keeps one that is smaller, with `<`. If you "
    "have that already, is it compared with the best value so far, and then stored?"
)
WRONG_LOOP = [
    Mistake(
        "starts at zero",
        "The best value so far starts at 0.",
        START_AT_INFINITY,
        [slip(where, start=0) for where in (EVERYWHERE, AT_MAX, AT_MIN)]
        + [slip(AT_ROOT & where, start=0) for where in (EVERYWHERE, AT_MAX, AT_MIN)],
    ),
    Mistake(
        "inner start at zero",
        "Below the root, the best value so far starts at 0.",
        START_AT_INFINITY,
        [slip(BELOW_ROOT & where, start=0) for where in (EVERYWHERE, AT_MAX, AT_MIN)],
    ),
    Mistake(
        "MIN starts low",
        "MIN's best value starts at `-inf`, so no child is ever smaller.",
        START_AT_INFINITY,
        [slip(AT_MIN & where, start=inf) for where in (EVERYWHERE, BELOW_ROOT, AT_ROOT)],
    ),
    Mistake(
        "MAX starts high",
        "MAX's best value starts at `inf`, so no child is ever larger.",
        START_AT_INFINITY,
        [slip(AT_MAX & where, start=inf) for where in (EVERYWHERE, BELOW_ROOT, AT_ROOT)],
    ),
    Mistake(
        "starts swapped",
        "The best value starts at the wrong infinity for both players, so no child is ever better.",
        START_AT_INFINITY,
        [slip(start=inf), slip(BELOW_ROOT, start=inf)],
    ),
    Mistake(
        "MIN compares as MAX",
        "MIN never keeps a better value. Perhaps its comparison still has MAX's `>` or `max`.",
        COMPARE,
        [slip(AT_MIN & where, is_better=lt) for where in (EVERYWHERE, BELOW_ROOT, AT_ROOT)],
    ),
    Mistake(
        "MAX compares as MIN",
        "MAX never keeps a better value. Perhaps its comparison has MIN's `<` or `min`.",
        COMPARE,
        [slip(AT_MAX & where, is_better=lt) for where in (EVERYWHERE, BELOW_ROOT, AT_ROOT)],
    ),
    Mistake(
        "comparisons swapped",
        "The comparisons are the wrong way round, so no child ever beats the starting value.",
        COMPARE,
        [slip(is_better=lt), slip(BELOW_ROOT, is_better=lt)],
    ),
    Mistake(
        "zero as nothing",
        "A best value of 0 is taken to mean that there is none yet.",
        "`not best` is true for 0 as well as for `None`. Test `best is None`.",
        [
            slip(where, is_better=lambda value, best: best == 0 or value > best)
            for where in (EVERYWHERE, BELOW_ROOT)
        ],
    ),
    Mistake(
        "first move only",
        "Only the first move is tried.",
        "Is a `return` or a `break` inside the loop that belongs after it?",
        [slip(where, tried=slice(1)) for where in (EVERYWHERE, AT_MAX, AT_MIN, AT_ROOT, BELOW_ROOT)]
        + [slip(BELOW_ROOT & where, tried=slice(1)) for where in (AT_MAX, AT_MIN)],
    ),
    Mistake(
        "misses a move",
        "The first move of each list, or the last, is never tried.",
        "Look at where the loop starts and ends. `for move in game.actions(state)` tries them all.",
        [
            slip(where, tried=tried)
            for where in (EVERYWHERE, BELOW_ROOT)
            for tried in (slice(1, None), slice(-1))
        ],
        is_rare=True,
    ),
    Mistake(
        "last move only",
        "The last move's value is returned.",
        "Keep the best value, not the latest. Is the comparison inside the loop, and the starting "
        "value before it?",
        [
            slip(where, returns_latest=True)
            for where in (EVERYWHERE, AT_MAX, AT_MIN, AT_ROOT, BELOW_ROOT)
        ]
        + [slip(BELOW_ROOT & where, returns_latest=True) for where in (AT_MAX, AT_MIN)],
    ),
    Mistake(
        "shared best",
        "All the calls share one best value, so a child overwrites its parent's.",
        "Keep it in a local variable, and not in a global or an attribute.",
        [slip(shares_best=True), slip(BELOW_ROOT, shares_best=True)],
    ),
]

MINIMAX_MISTAKES = [*WRONG_PLAYER, *WRONG_SCORE, *WRONG_LOOP]
