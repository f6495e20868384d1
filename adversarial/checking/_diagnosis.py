"""Naming the likely fault of a search.

A known fault is named only if a search with that fault behaves like the learner's on nearly all
the cases. Otherwise the report points at the first node of their own trace that goes wrong.
"""

from collections.abc import Callable, Iterable

from adversarial.byhand.conventions import CONVENTIONS
from adversarial.checking._cases import Tree, best_moves, move_values, value_of
from adversarial.checking._models import wrong_value
from adversarial.checking._report import Fault
from adversarial.checking._runs import Run, extra_leaves, like_theirs, reads_of, run
from adversarial.checking._trial import show
from adversarial.drawing import draw, side_by_side
from adversarial.game import MAX, name_of
from adversarial.plumbing.text import number
from adversarial.search import alphabeta, minimax
from adversarial.tracing import record
from adversarial.tracing.explain import UNSAFE, place, why_cut

Finding = tuple[str, str]  # The kind of fault, and advice.

ASK = "Ask `game.to_move(state)` at every node, the root included."
FOR_MAX = (
    "If your values are all MAX's, score every leaf with `game.utility(state, MAX)`. In negamax, "
    "score it for the side that the call answers for."
)
AT_ZERO = "The best value so far seems to start at 0. Start it at `-inf` for MAX and `inf` for MIN."
WRONG_VALUES = {
    "mover's value": "You return the value for the player to move, as some books do. In this "
    "course a value is always MAX's: negate it at the root when MIN is to move.",
    "root maximises": f"The root maximises even when MIN is to move. {ASK}",
    "MAX starts": f"Your search assumes that MAX moves first. {ASK}",
    "always maximises": "It takes the largest value at every node. MIN should take the smallest.",
    "always minimises": "It takes the smallest value at every node. MAX should take the largest.",
    "roles swapped": "It minimises for MAX and maximises for MIN. Note that `MAX` is 0, so test "
    "`game.to_move(state) == MAX` in full.",
    "leaf for root": f"Leaves are scored for the wrong side when MIN starts. {FOR_MAX}",
    "leaf for MIN": f"Leaves are scored for the wrong side. {FOR_MAX}",
    "leaf for last": f"Some leaves are scored for the wrong side. {FOR_MAX}",
    "leaf for next": f"Some leaves are scored for the wrong side. {FOR_MAX}",
    "starts at zero": AT_ZERO,
    "inner start at zero": AT_ZERO,
    "first move only": "Only the first move is tried. Is a `return` or a `break` inside the loop "
    "that belongs after it? Is the test for a cut the wrong way round?",
    "last move only": "The last move's value is returned. Keep the best value, not the latest.",
}
TOO_LITTLE = {
    "never cuts": "Your search made no cuts on these trees. A cut takes three things. MAX raises "
    "alpha and MIN lowers beta after each child. Both go down to the next child (in negamax, as "
    "`-beta, -alpha`). And the loop stops when `alpha >= beta`.",
    "root forgets": "Is alpha (or beta, for MIN) passed from one root move to the next?",
    "parent only": "Your bounds come from the parent only. Alpha and beta belong to the whole "
    "path: hand down both, including the one that this node did not change.",
    "MAX never cuts": "You cut at MIN's nodes but never at MAX's. Does MIN lower beta, and does "
    "MAX stop once its value reaches beta?",
    "MIN never cuts": "You cut at MAX's nodes but never at MIN's. Does MAX raise alpha, and does "
    "MIN stop once its value falls to alpha?",
}
BY_THE_BOOK = {
    "extra turns": (
        "alternates",
        "Right by the book, but it assumes that turns alternate.",
        f"The textbook assumes so too. In this course a player may move twice in a row. {ASK}",
    ),
    "infinite": (
        "finite only",
        "Right by the book, but it assumes that utilities are finite.",
        "The textbook assumes so too. When every move is worth `-inf`, none is better than the "
        "starting value, and yet a move must be played. Start with the first move as the best.",
    ),
}


def diagnose(
    smallest: Run, stage: str, symptom: str, runs: list[Run], failures: list[Run], prunes: bool
) -> Fault:
    game, state = smallest.case.start()
    if smallest.fault:
        fault = smallest.fault
        fault.report.figure = draw(game, state)
    else:
        if symptom == "value":
            headline = "Your search returns the wrong value."
            facts = f"gave {show(smallest.value)}, and the value is {number(value_of(game, state))}"
            kind, advice = _wrong_value(smallest, runs)
        elif symptom == "move":
            headline = "Right value, but the wrong move."
            right = " or ".join(map(show, best_moves(game, state)))
            facts = f"chose {show(smallest.move)}, and the best move is {right}"
            kind, advice = _wrong_move(smallest, runs, failures)
        else:
            headline = "Right value, but your search read a leaf that it could have skipped."
            facts = _needless_leaf(smallest)
            kind, advice = _too_little(failures)
        kind, advice = _stale_entry(smallest) or (kind, advice)
        expected = record(alphabeta if prunes else minimax, game, state)
        if symptom == "leaves":
            expected = record(like_theirs(smallest), game, state)
        figure = side_by_side({"Your search": draw(smallest.trace), "Expected": draw(expected)})
        fault = Fault(kind, headline, f"On {smallest.case} it {facts}.", advice, figure=figure)
    if stage == "infinite" and symptom == "value":
        advice = (
            "Does a large number stand in for infinity? Use `math.inf`: a utility can be any size."
        )
        report = fault.report
        return Fault(
            "small infinity", report.headline, report.notes[0], advice, figure=report.figure
        )
    if stage in BY_THE_BOOK:
        report, (kind, headline, advice) = fault.report, BY_THE_BOOK[stage]
        raised = [report.headline] if smallest.fault else []
        return Fault(kind, headline, *raised, report.notes[0], advice, figure=report.figure)
    return fault


def _nearly_all(runs: Iterable[Run], holds: Callable[[Run], bool]) -> bool:
    results = list(map(holds, runs))
    return sum(results) >= 0.9 * len(results)


def _wrong_value(smallest: Run, runs: list[Run]) -> Finding:
    for kind, advice in WRONG_VALUES.items():

        def agrees(outcome: Run, kind: str = kind) -> bool:
            return bool(outcome.value == wrong_value(kind, *outcome.case.start()))

        if agrees(smallest) and _nearly_all(runs, agrees):
            return kind, advice
    for kind, node, *_ in smallest.trace.steps:
        if kind == "cut" and why_cut(node).endswith(UNSAFE):
            return "cuts too much", (
                f"Look at {place(node.path)}. {why_cut(node)} MAX's nodes raise alpha and stop at "
                "beta; MIN's lower beta and stop at alpha. A child's changes to the two must not "
                "reach its parent, and in negamax the child's window is `-beta, -alpha`."
            )
        below = [child.value for child in node.searched if child.value is not None]
        if kind == "leave" and below and node.mover is not None and node.value is not None:
            best = (max if node.mover == MAX else min)(below)
            if node.value != best and node.value not in (node.window or ()):
                return "bad back-up", (
                    f"It first goes wrong at {place(node.path)}. {name_of(node.mover)} is to move "
                    f"and the children are worth {', '.join(map(number, below))}, so the node is "
                    f"worth {number(best)}. Your code returned {number(node.value)}."
                )
    return "unknown", "Copy that game into `stepper(your_search, game)` and go line by line."


def _wrong_move(smallest: Run, runs: list[Run], failures: list[Run]) -> Finding:
    game, state = smallest.case.start()
    values = move_values(game, state)
    named = [run(r.search, r.case, named=True) for r in failures[:20] if isinstance(r.case, Tree)]
    if _nearly_all(failures, lambda r: r.move is None):
        return "no move", (
            "No move is returned. Whenever you keep a better value, keep the move that you tried, "
            "not the one that the child returned: at a leaf that is `None`."
        )
    if _nearly_all(failures, lambda r: bool(r.move == r.value)):
        return "score as move", "You return the score in place of the move that earns it."
    if any(isinstance(r.move, tuple) for r in named):
        return "state as move", "You return a state. Return the move that leads to it."
    if any(isinstance(r.move, str) and "." in r.move for r in named):
        return "reply as move", (
            "You return a reply that was found further down. A child's answer is "
            "`(value, its own move)`: use its value, and pair it with the move that you tried."
        )
    if smallest.move in list(values) and _trusts_bounds(failures):
        return "pruned tie", (
            f"That move only seems to tie. Its {number(smallest.value)} came back as a bound, and "
            f"the move is really worth {number(values[smallest.move])}. Of moves that come back "
            "with the same number, keep the first: a later one has to be strictly better."
        )
    for index, which in ((-1, "last"), (0, "first")):

        def picks(outcome: Run, index: int = index) -> bool:
            return bool(outcome.move == list(move_values(*outcome.case.start()))[index])

        if _nearly_all(runs, picks):
            return f"{which} move", (
                f"You return the {which} move whatever it is worth. Change the best move when, "
                "and only when, you change the best value."
            )
    if _nearly_all(failures, lambda r: r.move in _places_of_best(r)):
        return "index as move", (
            "You return the best move's place in the list of actions. Return the move itself."
        )
    worth = ", ".join(f"{show(move)} is worth {number(value)}" for move, value in values.items())
    return "unknown", f"Of the legal moves, {worth}. Is the move kept together with its value?"


def _places_of_best(outcome: Run) -> list[int]:
    values = move_values(*outcome.case.start()).values()
    return [index for index, value in enumerate(values) if value == outcome.value]


def _stale_entry(outcome: Run) -> Finding | None:
    """An unfinished position that was given a wrong value without being searched."""
    game, _ = outcome.case.start()
    searched = set()
    for node in outcome.trace.nodes:
        if node.searched:
            searched.add(node.state)
        elif node.state in searched and node.value != (true := value_of(game, node.state)):
            return "cached bound", (
                f"At {place(node.path)} it reused {node.label} from an earlier visit, but that "
                f"position is worth {number(true)}. Does it keep results in a cache? A result at "
                "or outside the window is only a bound, and may not do for another window."
            )
    return None


def _trusts_bounds(failures: list[Run]) -> bool:
    """Whether each wrong move that is not a leaf came back as a bound equal to the best value."""
    chosen = [
        child.value == outcome.value and child.relation != "="
        for outcome in failures[:40]
        for child in outcome.trace.nodes[0].searched
        if child.path[-1] == outcome.move and child.searched
    ]
    return bool(chosen) and all(chosen)


def _needless_leaf(smallest: Run) -> str:
    game, state = smallest.case.start()
    leaf = extra_leaves(smallest)[0]
    steps = record(like_theirs(smallest), game, state).steps
    cuts = [
        node for kind, node, *_ in steps if kind == "cut" and leaf[: len(node.path)] == node.path
    ]
    reason = f". At {place(cuts[-1].path)}: {why_cut(cuts[-1]).rstrip('.')}"
    return f"read the {number(game.leaves[leaf])}{reason}"


def _too_little(failures: list[Run]) -> Finding:
    for kind, advice in TOO_LITTLE.items():
        for strict, hard in CONVENTIONS:

            def agrees(r: Run, model: tuple[bool, bool, str] = (strict, hard, kind)) -> bool:
                leaves = {node.path for node in r.trace.nodes if node.mover is None}
                return leaves == reads_of(like_theirs(r, *model), r.case)

            if _nearly_all(failures, agrees):
                return kind, advice
    return "prunes too little", (
        "Compare the windows in the two pictures. If they agree, the cut comes late: after each "
        "child, update alpha or beta first, and test for a cut second."
    )
