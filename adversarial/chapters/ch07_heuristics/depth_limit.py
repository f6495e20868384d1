"""Checking a depth-limited search, `function(game, state, depth, evaluate) -> (value, move)`."""

from itertools import product
from typing import Any, NamedTuple

from adversarial.chapters.ch07_heuristics.faults import DEPTH_FAULTS, TOO_DEEP, DepthLimited
from adversarial.checking import (
    Fault,
    Tree,
    beside,
    likely_fault,
    random_trees,
    require_function,
    require_pair,
    shrink,
    trying,
)
from adversarial.checking.words import number, show
from adversarial.drawing import Figure
from adversarial.game import MAX, Evaluate, Game, State
from adversarial.measuring import Counted
from adversarial.search import h_minimax

# No estimate is ever equal to one of these, so a report cannot confuse the two.
UTILITIES = (-20, -10, 0, 0, 10, 20)
DEPTHS = (1, 2, 3)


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
    """Try the function with this heuristic, first where turns alternate and then where not."""
    require_function(function)
    alternating = random_trees(40, UTILITIES) + random_trees(30, UTILITIES, root="min")
    with_extra_turns = random_trees(20, UTILITIES, again=0.4)
    for trees in (alternating, with_extra_turns):
        trials = [Trial(tree, depth, evaluate) for depth, tree in product(DEPTHS, trees)]
        for trial in trials:
            if _fails(function, trial):
                raise _explain(function, _shrunk(function, trial), trials)
    _require_no_grandchildren(function, evaluate)
    tried = len(alternating) + len(with_extra_turns)
    return f"Right value and a best move at depths 1 to {max(DEPTHS)} on {tried} trees."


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


def _explain(function: Any, failure: Trial, trials: list[Trial]) -> Fault:
    def agrees(model: type[DepthLimited], trial: Trial) -> bool:
        value, _ = _ask(function, trial)
        return bool(value == trial.set_up(model).answer(trial.depth))

    value, move = _ask(function, failure)
    right = failure.set_up()
    true_value = right.answer(failure.depth)
    best_moves = " or ".join(map(show, right.best_moves(failure.depth)))
    facts = (
        f"On {failure} it gave {show((value, move))}. The value is {number(true_value)}, by move "
        f"{best_moves}. The estimates are the check's own, and are in the picture."
    )
    kind = "wrong"
    advice = (
        "Compare the two pictures, from the bottom up. Whose point of view does each estimate and "
        "each utility take?"
    )
    if value != true_value:
        known = likely_fault(DEPTH_FAULTS, failure, trials, agrees)
        if known:
            kind, advice = known.kind, known.advice
    return Fault(kind, "Not right yet.", facts, advice, figure=_pictures(function, failure))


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
