"""The checks of chapter 08. Their clocks are pretend ones, so that reports repeat."""

from contextlib import suppress
from itertools import product
from math import inf
from random import Random
from typing import Any

from adversarial.chapters.giveaways import ENGINES
from adversarial.checking import Check, Exercise
from adversarial.checking._compare import by_hand, require_pair
from adversarial.checking._report import Fault
from adversarial.checking._trial import require_function, show, trying
from adversarial.game import MAX, Move, State, name_of
from adversarial.games import TreeGame
from adversarial.plumbing.numbers import is_number
from adversarial.plumbing.text import number
from adversarial.search import h_alphabeta

GRACE = 5
UNFINISHED = (
    "Does it use the result of a search that ran out of time? Such a search has not seen every "
    "move, or every reply. Throw it away, and keep the last finished one's move."
)
ROOT_LOOP = (
    "Does the best value start afresh at each depth? Does MIN take the smallest? Are the children "
    "searched to `depth - 1`? Does a later move have to be strictly better, as it may be a bound?"
)


def overhead_by_hand(answer: Any) -> str:
    def tree(depth: int) -> int:
        return sum(3**level for level in range(depth + 1))

    return by_hand(
        answer,
        {
            "one search": (tree(3), "Add up the four levels, from the root to the leaves."),
            "deepening": (sum(map(tree, range(4))), "Add up the trees of depths 0, 1, 2 and 3."),
            "depth": (
                max(d for d in range(9) if sum(map(tree, range(d + 1))) <= 500),
                "The shallower searches come out of the budget too. Count only finished ones.",
            ),
        },
    )


class _Clocked:
    """An endless game of three moves a turn, in which making a child takes a millisecond."""

    initial = ()

    def __init__(self, seed: int, allowed: float) -> None:
        self.seed, self.left, self.deepest = seed, allowed, 0
        self.begun: list[Move] = []  # The root's moves that the deepest search has started on.

    def to_move(self, state: State) -> int:
        return (self.seed + len(state)) % 2

    def actions(self, state: State) -> list[str]:
        return ["a", "b", "c"]

    def result(self, state: State, move: Move) -> State:
        self.left -= 1
        if self.left < -50 * GRACE:
            raise _Overdue
        return (*state, move)

    def is_terminal(self, state: State) -> bool:
        return False

    def utility(self, state: State, player: int) -> float:
        raise ValueError("utility was asked about a game that is not over")

    def evaluate(self, state: State, player: int) -> float:
        if len(state) > self.deepest:
            self.deepest, self.begun = len(state), []
        if state and len(state) == self.deepest and state[0] not in self.begun:
            self.begun.append(state[0])
        estimate = Random(f"{self.seed}{state}").uniform(-1, 1)
        estimate = round(estimate * 2) / 2 if self.seed >= 16 else estimate  # For ties.
        return estimate * (1 if player == MAX else -1)


class _Overdue(BaseException):
    """Ends a search that never looks at the clock."""


def _worth(seed: int, depth: int) -> dict[Move, float]:
    """Each move's value for the player to move, in a search of this depth."""
    game = _Clocked(seed, inf)
    side = 1 if game.to_move(()) == MAX else -1
    return {
        m: side * h_alphabeta(game, (m,), depth - 1, game.evaluate)[0] for m in game.actions(())
    }


def _play(function: Any, seed: int, allowed: int) -> tuple[_Clocked, Move, str]:
    """One call, which must give a legal move in time. Also the game, and words for the trial."""
    game, move = _Clocked(seed, allowed), None
    about = f"a game with {name_of(game.to_move(()))} to move and {allowed} ms on the clock"
    with trying(about), suppress(_Overdue):
        move = function(game, (), game.evaluate, lambda: game.left)
    if game.left < -GRACE:
        raise Fault(
            "late",
            "Your search runs past its time.",
            f"On {about} it was still searching {GRACE} ms after the end.",
            "Look at the clock at every node, and raise an exception when time is up. A `return` "
            "is not enough, as the loops above it go on making children.",
        )
    if move not in game.actions(()):
        advice = "Time can run out before depth 1 is done. Have a legal move in hand first."
        advice = "Return just the move." if isinstance(move, tuple) else advice
        facts = f"On {about} it returned {show(move)}."
        raise Fault("no move", "Your search must always return a legal move.", facts, advice)
    return game, move, about


def in_time(function: Any, advice: str = UNFINISHED) -> str:
    """`function(game, state, evaluate, time_left) -> move`."""
    require_function(function)
    trials = list(product((0, 1, 2, 8, 13, 20, 33, 45, 70, 110, 160, 400), range(32)))
    for allowed, seed in trials:
        game, move, about = _play(function, seed, allowed)
        depth = game.deepest
        # Even with no pruning, this depth and those before it fit in half of the time.
        due = sum(3 ** (d + 2) - 6 * d - 9 <= 2 * allowed for d in range(1, 9))
        if depth < due:
            facts = f"On {about} it estimated at depth {depth}, with time for {due} or more."
            advice = "Does it keep deepening, and does it use the `evaluate` that it is given?"
            raise Fault("gives up", "Your search does not get deep enough.", facts, advice)
        if depth < 2:
            continue
        # The move must be the last depth's best, or be as good as that one at the next depth.
        before, now = _worth(seed, depth - 1), _worth(seed, depth)
        safe = min((m for m in before if before[m] == max(before.values())), key=now.__getitem__)
        if now[move] < now[safe]:
            facts = (
                f"On {about} it played {show(move)}. Depth {depth - 1} chooses {show(safe)}, and "
                f"depth {depth} also finds that better than {show(move)}."
            )
            headline = "Your search plays a move that no finished search chose."
            raise Fault("unfinished depth", headline, facts, advice)
    return f"On time, with a move that it can trust, in all {len(trials)} trials."


def thrifty(function: Any) -> str:
    """As `in_time`, but a move that an unfinished search has proved better must be played."""
    require_function(function)
    for allowed, seed in product(range(8, 60, 3), range(16)):
        game, move, about = _play(function, seed, allowed)
        if (depth := game.deepest) < 2:
            continue
        before, now = _worth(seed, depth - 1), _worth(seed, depth)
        if game.begun[0] != (safe := max(before, key=before.__getitem__)):
            facts = (
                f"On {about}, the best move at depth {depth - 1} is {show(safe)}, but depth "
                f"{depth} began with {show(game.begun[0])}."
            )
            advice = f"If you do sort the moves, then the wrong one was chosen. {ROOT_LOOP}"
            raise Fault("wasteful", "The last best move is not searched first.", facts, advice)
        if better := [other for other in game.begun[:-1] if now[other] > now[move]]:
            facts = (
                f"On {about} it played {show(move)}, after depth {depth} had found "
                f"{show(better[0])} better."
            )
            raise Fault("wasteful", "It does not play what it has proved.", facts, ROOT_LOOP)
    return f"{in_time(function, ROOT_LOOP)} Nothing that it has proved is wasted."


def aspiration(function: Any) -> str:
    """`function(search, guess, width)`, where `search(alpha, beta)` gives `(value, move)`."""
    require_function(function)
    trials = list(product((10, 11, 12, 8, 13, 5, 30, -40), (2, 1)))
    for true, width in trials:
        game, asked = TreeGame({"worse": true - 1, "best": true}), list[tuple[float, float]]()

        def search(alpha: float, beta: float, game: TreeGame = game, asked: Any = asked) -> Any:
            asked.append((alpha, beta))
            if len(asked) > 100:
                raise Fault("endless", "It keeps on searching.", f"It began {show(asked[:4])}.")
            value, move = h_alphabeta(game, (), 1, alpha=alpha, beta=beta)
            return min(max(value, alpha), beta), move if alpha < value < beta else "worse"

        about = f"`guess=10` and `width={width}`, where the value is {number(true)}"
        with trying(about):
            answer = function(search, 10, width)
        require_pair(answer, about)
        due = [(10 - width, 10 + width)]
        while not due[-1][0] < true < due[-1][1]:
            low, high = due[-1]
            due.append((2 * low - 10, high) if true <= low else (low, 2 * high - 10))
        if tuple(answer) != (true, "best"):
            advice = "A value equal to alpha or beta is only a bound, and its move means nothing."
            facts = f"With {about}, it returned {show(answer)} after the windows {show(asked)}."
            raise Fault("trusts a bound", "That is not the value and the best move.", facts, advice)
        if asked != due:
            facts = f"With {about}, it tried {show(asked)}. They should be {show(due)}."
            raise Fault("wrong", "Right answer, but not by the windows that were asked for.", facts)
    return f"The right windows and the right answer in all {len(trials)} trials."


def clock_share(function: Any) -> str:
    """`function(left, increment) -> seconds`, over games of unknown length."""
    require_function(function)
    trials = list(product((60, 5, 600), (0, 2), (20, 40, 80)))
    for start, increment, length in trials:
        left, spent = float(start), []
        about = f"a game of {length} moves, with {start} s at first and {increment} s added a move"
        for move in range(1, length + 1):
            with trying(about):
                seconds = function(left, increment)
            if not is_number(seconds) or seconds < 0:
                raise Fault(
                    "shape",
                    "Return a number of seconds, and never less than 0.",
                    f"With `left={left:.3g}` and `increment={increment}` it gave {show(seconds)}.",
                )
            if seconds + 0.005 > left:
                facts = f"In {about}, move {move} asked for {seconds:.3g} s with {left:.3g} s left."
                advice = "The increment comes after the move, and each move overruns by 0.005 s."
                raise Fault("late", "You lose on time.", facts, advice)
            left += increment - seconds - 0.005
            spent.append(seconds)
        total = start + increment * (length - 1)
        if sum(spent) < 0.4 * total:
            facts = f"In {about}, it used {sum(spent):.3g} s of {total} s."
            raise Fault("wrong", "Too much time goes unused.", facts)
        if min(spent[:40]) < 0.1 * total / max(length, 40):
            facts = f"In {about}, one of the first moves got only {min(spent[:40]):.2g} s."
            raise Fault("wrong", "It spends too fast, and starves the later moves.", facts)
    return f"Never late, never starved and never stingy, in all {len(trials)} games."


EXERCISES = [
    Exercise(
        "The overhead, by hand",
        stars=1,
        answers={"answers": Check("overhead by hand", overhead_by_hand)},
    ),
    Exercise(
        "Repair a late search",
        stars=1,
        answers={"tardy": Check("in time", in_time, giveaways=ENGINES)},
    ),
    Exercise(
        "Always in time, and nothing wasted",
        stars=3,
        answers={"thrifty": Check("thrifty", thrifty, giveaways=ENGINES)},
    ),
    Exercise(
        "Widen by stages",
        stars=2,
        answers={"widening": Check("aspiration", aspiration, giveaways=ENGINES)},
    ),
    Exercise(
        "A clock with an increment", stars=2, answers={"share": Check("clock share", clock_share)}
    ),
]
