"""Checking a depth-limited search, `function(game, state, depth, evaluate) -> (value, move)`."""

from contextlib import suppress
from itertools import product
from math import inf
from typing import Any, NamedTuple

from adversarial.chapters.ch03_minimax.combining import matching_faults
from adversarial.chapters.ch03_minimax.diagnosis import as_notes, diagnose
from adversarial.chapters.ch03_minimax.experiments import forced_line
from adversarial.chapters.ch03_minimax.faults import Cause
from adversarial.chapters.ch03_minimax.locating import UNKNOWN
from adversarial.chapters.ch03_minimax.stages import HUGE_VALUES
from adversarial.chapters.ch07_heuristics.faults import DEPTH_FAULTS, TOO_DEEP, DepthLimited
from adversarial.checking import (
    Fault,
    Tree,
    beside,
    fresh_answer,
    random_trees,
    require_function,
    require_pair,
    shrink,
    strict_only,
    trying,
)
from adversarial.checking.words import number, show
from adversarial.drawing import Figure
from adversarial.game import MAX, MIN, Evaluate, Game, Search, State
from adversarial.measuring import Counted
from adversarial.search import h_minimax

# No estimate is ever equal to one of these, so a report cannot confuse the two.
UTILITIES = (-20, -10, 0, 0, 10, 20)
DEPTHS = (1, 2, 3)
DEEPER_THAN_ANY_TREE = 99

ADVICE = {fault.kind: fault.advice for fault in DEPTH_FAULTS}
WRONG_PLAYER = ("mover's estimate", "last mover's estimate", "estimate negated", "MIN's estimate")
SIGN_OF_ESTIMATE = (
    "It asks for every estimate as MAX's, but some reach the root with the wrong sign. If a call "
    "answers for one side, its estimate must be for that side too. If your values are all MAX's, "
    "never negate one."
)


def zero_sum_estimate(path: State, player: int) -> float:
    """Give a node of a tree an estimate from 1 to 7. The formula only has to look random."""
    last_move = path[-1] if path else 0
    estimate: int = (3 * sum(path) + 5 * len(path) + 2 * last_move) % 7 + 1
    return estimate if player == MAX else -estimate


def selfish_estimate(path: State, player: int) -> float:
    """Give each player an unrelated estimate, as counting your own moves does."""
    if player == MAX:
        return zero_sum_estimate(path, MAX)
    return zero_sum_estimate((*path, 1), MAX)


class Trial(NamedTuple):
    """The arguments of one call."""

    tree: Tree
    depth: int
    evaluate: Evaluate

    def __str__(self) -> str:
        return f"{self.tree} with `depth={self.depth}`"

    def set_up(self, model: type[DepthLimited] = DepthLimited) -> DepthLimited:
        """Make one of our own searches ready for this trial."""
        game, state = self.tree.start()
        return model(game, state, self.evaluate)


def check_depth_limit(function: Any, evaluate: Evaluate) -> str:
    """Try the function with this heuristic: on the textbook's cases, and then on strict ones."""
    require_function(function)
    trees = random_trees(40, UTILITIES) + random_trees(30, UTILITIES, root="min")
    huge = random_trees(8, HUGE_VALUES) + random_trees(8, HUGE_VALUES, root="min")
    for group in (trees, huge):
        trials = _trials(group, evaluate)
        try:
            failure = _first_failure(function, trials)
        except Fault as accident:
            causes = _faults_of_the_search() if accident.report.fault == "exception" else []
            if causes:
                accident.report.fault = causes[0].kind
                accident.report.notes[1:] = as_notes(causes)
            raise
        if failure:
            causes = _causes(function, [failure, *_trials(trees, evaluate)])
            raise _explain(function, failure, causes[0].kind, as_notes(causes))
    _require_no_grandchildren(function, evaluate)

    with strict_only("extra turns"):
        _require_right(function, _trials(random_trees(20, UTILITIES, again=0.4), evaluate))
    with strict_only("infinite utilities"):
        all_lost = [Tree([[-inf], [-inf]]), Tree([[inf], [inf]], "min")]
        _require_right(function, _trials(all_lost, evaluate))
    tried = len(trees) + len(huge)
    return f"Right value and a best move at depths 1 to {max(DEPTHS)} on {tried} trees."


def _trials(trees: list[Tree], evaluate: Evaluate) -> list[Trial]:
    return [Trial(tree, depth, evaluate) for depth, tree in product(DEPTHS, trees)]


def _first_failure(function: Any, trials: list[Trial]) -> Trial | None:
    for trial in trials:
        if _fails(function, trial):
            return _shrunk(function, trial)
    return None


def _require_right(function: Any, trials: list[Trial]) -> None:
    failure = _first_failure(function, trials)
    if failure:
        raise _explain(function, failure, "wrong", [])


def _ask(function: Any, trial: Trial) -> tuple[Any, Any]:
    game, state = trial.tree.start()
    with trying(str(trial)):
        returned = function(game, state, trial.depth, trial.evaluate)
    require_pair(returned, str(trial))
    value, move = returned
    return value, move


def _fails(function: Any, trial: Trial) -> bool:
    value, move = _ask(function, trial)
    right = trial.set_up()
    return bool(value != right.answer(trial.depth)) or move not in right.best_moves(trial.depth)


def _shrunk(function: Any, trial: Trial) -> Trial:
    def fails_on(tree: Tree) -> bool:
        return _fails(function, Trial(tree, trial.depth, trial.evaluate))

    return Trial(shrink([trial.tree], fails_on), trial.depth, trial.evaluate)


def _causes(function: Any, trials: list[Trial]) -> list[Cause]:
    """Name the faults of a function that fails the first of the trials."""
    of_the_search = _faults_of_the_search()
    if any(cause.kind == "no terminal test" for cause in of_the_search):
        return of_the_search  # That is also why it estimates a finished game at the limit.
    try:
        values = [_ask(function, trial)[0] for trial in trials]
    except Fault:  # An error on some other case must not hide the failure that was found.
        values = []

    def agrees(model: type[DepthLimited], index: int) -> bool:
        return bool(values[index] == trials[index].set_up(model).answer(trials[index].depth))

    indexes = range(len(values))
    if not all(agrees(DepthLimited, index) for index in indexes):
        known = matching_faults(DEPTH_FAULTS, indexes, agrees)
        if known:
            known = [_as_asked(function, cause) for cause in known]
            return known + [cause for cause in of_the_search if cause.kind not in SAME_FAULTS]
    causes = _faults_of_the_limit(function) + _faults_of_the_player(function) + of_the_search
    return causes or [Cause("wrong", f"{UNKNOWN} Compare the two pictures, from the bottom up.")]


# What chapter 3 calls those of this chapter's faults that show with no depth limit too.
SAME_FAULTS = ("mover's value", "leaf for root", "value negated")


def _faults_of_the_search() -> list[Cause]:
    """Name the faults that the answer has even when it never reaches its limit."""

    def with_no_limit() -> Search:
        function = fresh_answer()
        return lambda game, state: function(game, state, DEEPER_THAN_ANY_TREE, lambda *_: 0)

    return diagnose(with_no_limit, must_prune=False)


def _faults_of_the_limit(function: Any) -> list[Cause]:
    """Name the faults that show in which positions are estimated, whatever the values are."""
    depth = 3

    def deepest_estimate(plies: int) -> int | None:
        estimated = []

        def evaluate(path: State, player: int) -> float:
            estimated.append(len(path))
            return 0

        with suppress(Fault):
            _ask(function, Trial(forced_line(plies, 0), depth, evaluate))
        return max(estimated, default=None)

    reach = deepest_estimate(3 * depth)
    kinds = []
    if reach == depth + 1:
        kinds.append("too deep")
    if reach == depth - 1:
        kinds.append("too shallow")
    if reach and deepest_estimate(reach) == reach:
        kinds.append("ending estimated")
    return [Cause(kind, ADVICE[kind]) for kind in kinds]


class Estimate(NamedTuple):
    """The estimate that a search asked for on a line of forced moves, and what became of it."""

    player: int
    to_move: int
    is_unturned: bool  # It came back from the root with the sign that `evaluate` gave it.


def _estimate_on_line(function: Any, depth: int, root: str) -> Estimate | None:
    line = forced_line(3 * max(DEPTHS), 0, root)
    game, _ = line.start()
    asked = []

    def evaluate(path: State, player: int) -> float:
        asked.append((player, game.to_move(path)))
        return 1

    with suppress(Fault):
        value, _ = _ask(function, Trial(line, depth, evaluate))
        if len(set(asked)) == 1:
            return Estimate(*asked[0], is_unturned=bool(value == 1))
    return None


def _estimates(function: Any) -> list[Estimate]:
    found = [_estimate_on_line(function, *pair) for pair in product(DEPTHS, ("max", "min"))]
    return [estimate for estimate in found if estimate]


def _faults_of_the_player(function: Any) -> list[Cause]:
    """Name a fault that shows in the player whom the search passes to `evaluate`."""
    estimates = _estimates(function)
    if {one.to_move for one in estimates} != {MAX, MIN}:
        return []
    if not all(one.is_unturned for one in estimates):
        return []
    if all(one.player == one.to_move for one in estimates):
        kind = "mover's estimate"
    elif all(one.player != one.to_move for one in estimates):
        kind = "last mover's estimate"
    elif all(one.player == MIN for one in estimates):
        kind = "estimate negated"
    else:
        return []
    return [Cause(kind, ADVICE[kind])]


def _as_asked(function: Any, cause: Cause) -> Cause:
    """Do not tell a search that asks only for MAX's estimates that it asks for another player's."""
    if cause.kind in WRONG_PLAYER and {one.player for one in _estimates(function)} == {MAX}:
        return Cause(cause.kind, SIGN_OF_ESTIMATE)
    return cause


def _explain(function: Any, failure: Trial, kind: str, notes: list[str]) -> Fault:
    value, move = _ask(function, failure)
    right = failure.set_up()
    true_value = right.answer(failure.depth)
    best_moves = " or ".join(map(show, right.best_moves(failure.depth)))
    facts = (
        f"On {failure} it gave {show((value, move))}. The value is {number(true_value)}, by move "
        f"{best_moves}. The estimates are the check's own, and are in the picture."
    )
    return Fault(kind, "Not right yet.", facts, *notes, figure=_pictures(function, failure))


def _pictures(function: Any, trial: Trial) -> Figure:
    game, root = trial.tree.start()
    seat = game.to_move(root)

    def from_own_seat(state: State, player: int) -> float:
        score = trial.evaluate(state, seat)
        return score if seat == MAX else -score

    def theirs(game: Game, state: State) -> Any:
        return function(game, state, trial.depth, trial.evaluate)

    def expected(game: Game, state: State) -> Any:
        return h_minimax(game, state, trial.depth, from_own_seat)

    return beside(theirs, expected, game, root, str(trial))


def _require_no_grandchildren(function: Any, evaluate: Evaluate) -> None:
    game, root = Tree([[1, 2], [3, 4]]).start()
    counted = Counted(game)
    with trying("a small tree with `depth=1`"):
        function(counted, root, 1, evaluate)
    # It may make each child once for an ordering, and once for the search.
    if counted.made > 2 * len(game.actions(root)):
        raise Fault(TOO_DEEP.kind, "Right values, but it makes too many nodes.", TOO_DEEP.advice)
