"""Finding out why a search returns the wrong value or the wrong move.

A known fault is named if the search behaves as that fault would. Otherwise the advice points at
the first node of the learner's own search that goes wrong. A learner may hand in any search as
a minimax, so some of the advice is about cuts and tables.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from adversarial.chapters.ch03_minimax.faults import WRONG_VALUES, Minimax, best_for
from adversarial.chapters.ch03_minimax.runs import Run, move_values, run_search, solve
from adversarial.checking import KnownFault, Position, Tree, likely_fault, value_of
from adversarial.checking.words import name_of, number, place, show
from adversarial.game import MAX, Game, Search, State
from adversarial.games import Max, Min, TreeGame
from adversarial.tracing.explain import cut_is_safe, why_cut

# Running or recording the search again is slow, so only this many failures are looked into.
MOST_RENAMED = 20
MOST_RECORDED = 40


class Cause(NamedTuple):
    """The name of a fault, and what to tell the learner about it."""

    kind: str
    advice: str


class Evidence(NamedTuple):
    """The runs of a search that has failed on a group of cases."""

    smallest: Run  # The run on the shrunk case, which the report shows.
    runs: list[Run]  # One for each case of the group.
    failures: list[Run]  # Those of `runs` that fail in the same way as `smallest`.
    new_search: Callable[[], Search]  # Gives a copy of the search that has never been run.


def cause_of_wrong_value(evidence: Evidence) -> Cause:
    """Name a known fault, or else the first node whose cut or value is not justified."""
    known = likely_fault(WRONG_VALUES, evidence.smallest, evidence.runs, _gives_the_value_of)
    if known:
        return Cause(known.kind, known.advice)
    for step in evidence.smallest.trace.steps:
        if step.kind == "cut" and not cut_is_safe(step.node):
            return _unsafe_cut(step.node)
        if step.kind == "leave":
            cause = _bad_back_up(step.node)
            if cause:
                return cause
    return Cause("unknown", "Copy that game into `stepper(your_search, game)` and go line by line.")


def _gives_the_value_of(model: type[Minimax], run: Run) -> bool:
    game, state = run.problem.case.start()
    return bool(run.value == model(game, state).answer())


def _unsafe_cut(node: Any) -> Cause:
    return Cause(
        "cuts too much",
        f"Look at {place(node.path)}. {why_cut(node)} MAX's nodes raise alpha and stop at beta; "
        "MIN's lower beta and stop at alpha. A child's changes to the two must not reach its "
        "parent, and in negamax the child's window is `-beta, -alpha`.",
    )


def _bad_back_up(node: Any) -> Cause | None:
    """Say so if the value of a recorded node does not follow from those of its children."""
    values = [child.value for child in node.searched if child.value is not None]
    if not values or node.mover is None or node.value is None:
        return None
    best = best_for(node.mover, values)
    # A fail-hard search may rightly return an end of its window.
    is_clamped = node.window is not None and node.value in node.window
    if node.value == best or is_clamped:
        return None
    return Cause(
        "bad back-up",
        f"It first goes wrong at {place(node.path)}. {name_of(node.mover)} is to move and the "
        f"children are worth {', '.join(map(number, values))}, so the node is worth "
        f"{number(best)}. Your code returned {number(node.value)}.",
    )


def stale_entry(run: Run) -> Cause | None:
    """Look for a position that was met again, and given a wrong value without being searched."""
    searched_states = set()
    for node in run.trace.nodes:
        if node.searched:
            searched_states.add(node.state)
        elif node.state in searched_states:
            true_value = value_of(run.game, node.state)
            if node.value != true_value:
                return Cause(
                    "cached bound",
                    f"At {place(node.path)} it reused {node.label} from an earlier visit, but "
                    f"that position is worth {number(true_value)}. Does it keep results in a "
                    "cache? A result at or outside the window is only a bound, and may not do "
                    "for another window.",
                )
    return None


# The model of each fault below tells whether a run's move is what that fault would return.


def returns_no_move(run: Run) -> bool:
    return run.move is None


def returns_the_score(run: Run) -> bool:
    return bool(run.move == run.value)


def returns_the_last_move(run: Run) -> bool:
    game, state = run.problem.case.start()
    return bool(run.move == list(game.actions(state))[-1])


def returns_the_first_move(run: Run) -> bool:
    game, state = run.problem.case.start()
    return bool(run.move == next(iter(game.actions(state))))


def returns_an_index(run: Run) -> bool:
    game, state = run.problem.case.start()
    moves = list(game.actions(state))
    return run.move in [moves.index(move) for move in run.problem.best_moves]


KEEP_MOVE_WITH_VALUE = "Change the best move when, and only when, you change the best value."
NOT_MOVES = [
    KnownFault(
        "no move",
        returns_no_move,
        "No move is returned. Whenever you keep a better value, keep the move that you tried, not "
        "the one that the child returned: at a leaf that is `None`.",
    ),
    KnownFault(
        "score as move",
        returns_the_score,
        "You return the score in place of the move that earns it.",
    ),
]
FIXED_MOVES = [
    KnownFault(
        "last move",
        returns_the_last_move,
        f"You return the last move whatever it is worth. {KEEP_MOVE_WITH_VALUE}",
    ),
    KnownFault(
        "first move",
        returns_the_first_move,
        f"You return the first move whatever it is worth. {KEEP_MOVE_WITH_VALUE}",
    ),
]
INDEX_AS_MOVE = KnownFault(
    "index as move",
    returns_an_index,
    "You return the best move's place in the list of actions. Return the move itself.",
)


def cause_of_wrong_move(evidence: Evidence) -> Cause:
    """Try each explanation in turn, for a search whose values are right."""
    smallest, runs, failures, _ = evidence
    return (
        _known_move_fault(NOT_MOVES, smallest, failures)
        or _returns_something_deeper(failures)
        or _pruned_tie(smallest, failures)
        or _known_move_fault(FIXED_MOVES, smallest, runs)
        or _known_move_fault([INDEX_AS_MOVE], smallest, failures)
        or _worth_of_each_move(smallest)
    )


def _known_move_fault(faults: Sequence[KnownFault], smallest: Run, runs: list[Run]) -> Cause | None:
    def fits(model: Callable[[Run], bool], run: Run) -> bool:
        return model(run)

    known = likely_fault(faults, smallest, runs, fits)
    return Cause(known.kind, known.advice) if known else None


def _returns_something_deeper(failures: list[Run]) -> Cause | None:
    """Tell whether the search returns a state or a reply, in place of its own move.

    The moves of a plain tree are 0, 1 and 2 at every level, so a reply looks like a move. The
    search is run again on trees in which no two moves have the same name.
    """
    returns_a_reply = False
    for failure in failures[:MOST_RENAMED]:
        if not isinstance(failure.problem.case, Tree):
            continue
        game = TreeGame(_with_named_moves(failure.game, ()), failure.problem.case.root)
        move = run_search(failure.search, solve(Position(game))).move
        if isinstance(move, tuple):
            return Cause("state as move", "You return a state. Return the move that leads to it.")
        if any(move in path[1:] for path in game.leaves):
            returns_a_reply = True
    if not returns_a_reply:
        return None
    return Cause(
        "reply as move",
        "You return a reply that was found further down. A child's answer is "
        "`(value, its own move)`: use its value, and pair it with the move that you tried.",
    )


def _with_named_moves(tree: Game, path: State) -> Any:
    """Copy the tree below `path`, and name each move after its whole path, such as "0.2.1"."""
    if tree.is_terminal(path):
        return tree.utility(path, MAX)
    children = {}
    for move in tree.actions(path):
        child = tree.result(path, move)
        children[".".join(map(str, child))] = _with_named_moves(tree, child)
    return Max(children) if tree.to_move(path) == MAX else Min(children)


def _pruned_tie(smallest: Run, failures: list[Run]) -> Cause | None:
    """Tell whether each wrong move came back as a bound that equals the best value."""
    values = move_values(*smallest.problem.case.start())
    if smallest.move not in list(values):
        return None
    found_a_tie = False
    for failure in failures[:MOST_RECORDED]:
        for child in failure.trace.root.searched:
            # A leaf is never a bound, so it is no evidence either way.
            if child.move == failure.move and child.searched:
                if child.value != failure.value or child.relation == "=":
                    return None
                found_a_tie = True
    if not found_a_tie:
        return None
    return Cause(
        "pruned tie",
        f"That move only seems to tie. Its {number(smallest.value)} came back as a bound, and the "
        f"move is really worth {number(values[smallest.move])}. Of moves that come back with the "
        "same number, keep the first: a later one has to be strictly better.",
    )


def _worth_of_each_move(smallest: Run) -> Cause:
    values = move_values(*smallest.problem.case.start())
    worth = ", ".join(f"{show(move)} is worth {number(value)}" for move, value in values.items())
    return Cause(
        "unknown", f"Of the legal moves, {worth}. Is the move kept together with its value?"
    )
