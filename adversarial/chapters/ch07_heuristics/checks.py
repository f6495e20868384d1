"""The checks of chapter 07."""

from itertools import product
from typing import Any

from adversarial.chapters.giveaways import SEARCHES
from adversarial.checking import Check, Exercise
from adversarial.checking._cases import Case, Tree, random_trees, shrink
from adversarial.checking._compare import beside, by_hand, require_pair
from adversarial.checking._report import Fault
from adversarial.checking._trial import require_function, show, trying
from adversarial.drawing import draw
from adversarial.experiments import random_positions, solved_positions
from adversarial.game import MAX, MIN, Evaluate, Game, State, after, name_of
from adversarial.games import ConnectFour, Isolation
from adversarial.heuristics import improved, open_moves
from adversarial.measuring import Counted
from adversarial.plumbing.numbers import is_number
from adversarial.plumbing.text import number
from adversarial.search import h_minimax

UTILITIES = (-20, -10, 0, 0, 10, 20)
GOAL = 0.85

FAULTS = {
    "too deep": "It looks one ply too deep. At `depth=1` the children are evaluated, and no "
    "grandchild is made. Stop when the depth left is 0.",
    "too shallow": "It looks one ply too few. At `depth=1` the children are made and evaluated.",
    "no limit": "It never stops to estimate. Does each call pass on `depth - 1`?",
    "ending estimated": "A finished game is scored by the heuristic. Ask `is_terminal` before you "
    "look at the depth, and use the utility: a draw is 0 however good the position looks.",
    "mover's estimate": "The estimate is taken for whoever is to move at the leaf, and used as if "
    "it were MAX's.",
    "MIN's estimate": "The estimate is MIN's, and is used as if it were MAX's. Negate it.",
    "own value": "It returns the value for the player at the root. For MIN, negate it.",
    "utility unturned": "Estimates are for the player at the root, but finished games are scored "
    "for MAX. Use one point of view for both.",
    "MAX's seat": "It asks how good the position is for MAX even when it is playing MIN. Ask for "
    "the player to move at the root, and negate the answer if that is MIN.",
}


def _zero_sum(state: State, player: int) -> float:
    estimate = (3 * sum(state) + 5 * len(state) + 2 * sum(state[-1:])) % 7 + 1
    return estimate if player == MAX else -estimate


def _selfish(state: State, player: int) -> float:
    """Like counting your own moves: one player's score says nothing of the other's."""
    return _zero_sum(state if player == MAX else (*state, 1), MAX)


def _limited(game: Game, root: State, depth: int, evaluate: Evaluate, fault: str = "") -> Any:
    """The value of each move, for a search from its own seat that may have a `fault`."""
    seat = MAX if fault == "MAX's seat" else game.to_move(root)

    def value(state: State, depth: int, moved: int) -> float:
        over = game.is_terminal(state)
        if over and not (fault == "ending estimated" and depth <= 0):
            return game.utility(state, seat if fault == "utility unturned" else MAX)
        if over or depth <= 0:
            if fault in ("mover's estimate", "MIN's estimate"):
                return evaluate(state, 1 - moved if fault == "mover's estimate" else seat)
            return evaluate(state, seat) * (1 if seat == MAX else -1)
        mover = game.to_move(state)
        values = [value(game.result(state, m), depth - 1, mover) for m in game.actions(state)]
        return max(values) if mover == MAX else min(values)

    depth += {"too deep": 1, "too shallow": -1, "no limit": 99}.get(fault, 0)
    if depth <= 0:
        return {None: value(root, 0, 1 - seat)}
    mover = game.to_move(root)
    return {move: value(game.result(root, move), depth - 1, mover) for move in game.actions(root)}


def _check_limited(function: Any, evaluate: Evaluate) -> str:
    """`function(game, state, depth, evaluate) -> (value, move)`."""
    require_function(function)

    def about(case: Case, depth: int) -> str:
        return f"{case} with `depth={depth}`"

    def ask(case: Case, depth: int) -> Any:
        with trying(about(case, depth)):
            answer = function(*case.start(), depth, evaluate)
        require_pair(answer, about(case, depth))
        return answer

    def due(case: Case, depth: int, fault: str = "") -> tuple[float, list[Any]]:
        game, state = case.start()
        values = _limited(game, state, depth, evaluate, fault)
        best = (max if game.to_move(state) == MAX else min)(values.values())
        if fault == "own value" and game.to_move(state) == MIN:
            return -best, []
        return best, [move for move in values if values[move] == best]

    def fails(case: Case, depth: int) -> bool:
        (value, move), (best, moves) = ask(case, depth), due(case, depth)
        return bool(value != best or move not in moves)

    trees = random_trees(40, UTILITIES) + random_trees(30, UTILITIES, root="min")
    for cases in (trees, random_trees(20, UTILITIES, again=0.4)):
        trials = list(product((1, 2, 3), cases))
        for depth, case in trials:
            if not fails(case, depth):
                continue
            case = shrink([case], lambda smaller, d=depth: fails(smaller, d))  # type: ignore[misc]
            (value, move), (best, moves) = ask(case, depth), due(case, depth)
            kind, advice = (
                "wrong",
                (
                    "Compare the two pictures, from the bottom up. Whose point of view does each "
                    "estimate and each utility take?"
                ),
            )
            for fault in FAULTS if value != best else ():
                alike = [ask(c, d)[0] == due(c, d, fault)[0] for d, c in trials]
                if value == due(case, depth, fault)[0] and sum(alike) >= 0.97 * len(alike):
                    kind, advice = fault, FAULTS[fault]
                    break
            game, state = case.start()
            seat = game.to_move(state)
            figure = beside(
                lambda g, s, d=depth: function(g, s, d, evaluate),  # type: ignore[misc]
                lambda g, s, d=depth, p=seat: h_minimax(  # type: ignore[misc]
                    g, s, d, lambda leaf, _: evaluate(leaf, p) * (1 if p == MAX else -1)
                ),
                game,
                state,
                about(case, depth),
            )
            facts = (
                f"On {about(case, depth)} it gave {show((value, move))}. The value is "
                f"{number(best)}, by move {' or '.join(map(show, moves))}. "
                "The estimates are the check's own, and are in the picture."
            )
            raise Fault(kind, "Not right yet.", facts, advice, figure=figure)
    counted = Counted(Tree([[1, 2], [3, 4]]).start()[0])
    with trying("a small tree with `depth=1`"):
        function(counted, (), 1, evaluate)
    if counted.made > 4:  # Each child once for an ordering, and once for the search.
        raise Fault("too deep", "Right values, but it makes too many nodes.", FAULTS["too deep"])
    return f"Right value and a best move at depths 1 to 3 on {len(trees) + 20} trees."


def depth_limited(function: Any) -> str:
    return _check_limited(function, _zero_sum)


def own_seat(function: Any) -> str:
    _check_limited(function, _zero_sum)
    return _check_limited(function, _selfish)


def estimates_by_hand(answer: Any) -> str:
    game = Isolation(5, 5, "knight")
    state = after(game, (2, 0), (0, 0), (0, 1), (1, 2))
    value, move = h_minimax(game, state, 1, improved)
    return by_hand(
        answer,
        {
            "open_moves": (
                open_moves(state, MAX),
                "Count the free squares a knight's move from ▲.",
            ),
            "improved": (improved(state, MAX), "Subtract the moves that ▼ would have."),
            "move": (move, "Play each of ▲'s moves, and work out `improved` for MAX there."),
            "value": (value, "It is `improved` for MAX after the best move."),
        },
    )


def open_lines(function: Any) -> str:
    require_function(function)
    game = ConnectFour()
    lines = [
        [(row + i * down, col + i * across) for i in range(4)]
        for row, col, (down, across) in product(
            range(6), range(7), [(0, 1), (1, 0), (1, 1), (-1, 1)]
        )
        if 0 <= row + 3 * down < 6 and col + 3 * across < 7
    ]
    states = [state for plies in range(16) for state in random_positions(game, 5, plies)]
    for state, player in product(states, (MAX, MIN)):
        rows, about = game.board(state), f"a position, for {name_of(player)}"
        with trying(about):
            answer = function(state, player)
        mine, theirs = (
            sum(all(rows[r][c] != blocker for r, c in line) for line in lines)
            for blocker in ("OX" if player == MAX else "XO")
        )
        if answer != mine - theirs:
            note = (
                f"For {name_of(player)} it gave {show(answer)}. Of the {len(lines)} lines, {mine} "
                f"are open to {name_of(player)} and {theirs} to the other: {mine - theirs}."
            )
            raise Fault("wrong", "Not right yet.", note, figure=draw(game, state))
    return f"Right for both players in {len(states)} positions."


def evaluation(function: Any) -> str:
    require_function(function)
    game, right, tried = Isolation(5, 5), 0, 0
    for plies in (13, 14, 15):
        with trying("solving the test positions"):
            examples = solved_positions(game, 150, plies, seed=7007)
        for state, player, value in examples:
            with trying("a 5×5 queen position", "An evaluation must be quick. Does yours search?"):
                score = function(state, player)
            if not is_number(score):
                raise Fault("shape", f"An evaluation returns a number, not {show(score)}.")
            right, tried = right + ((score > 0) == (value > 0)), tried + 1
    found = f"the winner of {right / tried:.1%} of {tried} new positions"
    if right < GOAL * tried:
        advice = (
            "A score above 0 is read as a win for the player to move, and anything else as a loss. "
            "Look at some positions that it gets wrong. What do you see there that it does not?"
        )
        raise Fault("wrong", f"It names {found}. The goal is {GOAL:.0%}.", advice)
    return f"It names {found}."


EXERCISES = [
    Exercise(
        "Estimates by hand",
        stars=1,
        answers={"answers": Check("estimates by hand", estimates_by_hand)},
    ),
    Exercise(
        "Repair a depth limit",
        stars=1,
        answers={"limited": Check("depth limited", depth_limited, giveaways=SEARCHES)},
    ),
    Exercise(
        "From your own seat",
        stars=2,
        answers={"own_seat": Check("own seat", own_seat, giveaways=SEARCHES)},
    ),
    Exercise(
        "A heuristic for Connect Four",
        stars=2,
        answers={"open_lines": Check("open lines", open_lines)},
    ),
    Exercise(
        "Design and fit an evaluation", stars=3, answers={"mine": Check("evaluation", evaluation)}
    ),
]
