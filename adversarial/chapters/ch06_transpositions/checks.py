"""The checks of chapter 06."""

from functools import reduce
from itertools import product
from operator import xor
from random import Random
from typing import Any

from adversarial.chapters.giveaways import SEARCHES
from adversarial.checking import Check, Exercise
from adversarial.checking._cases import Position, best_moves, value_of
from adversarial.checking._compare import by_hand, require_pair
from adversarial.checking._report import Fault
from adversarial.checking._trial import require_function, show, trying
from adversarial.drawing import draw, side_by_side, state_graph
from adversarial.experiments import count_nodes
from adversarial.game import MAX, MIN, Game, Move, State, after
from adversarial.games import Isolation, TicTacToe
from adversarial.plumbing.numbers import is_number
from adversarial.plumbing.text import number
from adversarial.search import Entry, alphabeta, h_minimax
from adversarial.tracing import record
from adversarial.tracing.explain import place


def entries_by_hand(answer: Any) -> str:
    entries = {
        "a": (Entry("=", 5, None, 4), "An exact value will do for any window, if deep enough."),
        "b": (Entry("≥", 5, None, 4), "At least 5 could be 6, inside the window, or 60."),
        "c": (Entry("≥", 9, None, 6), "At least 9 is at least β, and deeper is deep enough."),
        "d": (Entry("≤", 9, None, 4), "At most 9 could be anywhere in the window."),
        "e": (Entry("≤", 3, None, 4), "At most 3 is at most α: a fail low."),
        "f": (Entry("=", 5, None, 2), "Look at how deep it was searched."),
    }
    return by_hand(
        answer, {key: (e.depth >= 4 and e.settles(3, 8), why) for key, (e, why) in entries.items()}
    )


def table(function: Any) -> str:
    """`function(game, state, table)`, with one dict for all of tic-tac-toe."""
    require_function(function)
    game = TicTacToe()
    states = [state for state in state_graph(game) if not game.is_terminal(state)]
    # Late positions first, with a table each, show the faults that have nothing to do with reuse.
    for shared, some in ((False, states[:-400:-1]), (True, states)):
        memory: dict[Any, Any] = {}
        for state in some:
            memory = memory if shared else {}
            about = f"the tic-tac-toe position `{game.board(state)}`"
            with trying(about):
                answer = function(game, state, memory)
            require_pair(answer, about)
            if answer[0] != value_of(game, state) or answer[1] not in best_moves(game, state):
                raise _bad_entry(function, game, state, answer, memory if shared else None)
    memory = {}
    with trying("the empty board"):
        first, again = (count_nodes(lambda g, s: function(g, s, memory), game) for _ in range(2))
    plain = count_nodes(alphabeta, game)
    if again > first / 2 or first > plain / 2:
        raise Fault(
            "table unused",
            "Right answers, but the table saves too little.",
            f"The empty board took {first:,} nodes, and then {again:,} with the table full. "
            f"Plain alpha-beta takes {plain:,}.",
            "Store bounds as well as exact values, in the dict that you are given. Look each "
            "position up before searching it, and prune as usual. Judge each result by the window "
            "that the call was given: against the narrowed one, nothing is ever exact.",
        )
    return (
        f"Right on all {len(states):,} positions with one table. The empty board: {first:,} nodes."
    )


class _Intervals(dict[Any, Any]):
    """A table that takes only pairs, and notices when one is made wider."""

    def __setitem__(self, state: State, pair: Any) -> None:
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and all(map(is_number, pair))):
            raise Fault("shape", f"Store a pair of numbers `(low, high)`, not {show(pair)}.")
        low, high = self.get(state, pair)
        if pair[0] < low or pair[1] > high:
            note = f"It replaced {show((low, high))} with {show(pair)}. Keep the old bound too."
            raise Fault("forgets", "Right answers, but your table forgets a bound.", note)
        super().__setitem__(state, pair)


def interval_table(function: Any) -> str:
    praise, game, memory = table(function), TicTacToe(), _Intervals()
    for state in list(state_graph(game))[:300]:
        with trying(f"the tic-tac-toe position `{game.board(state)}`"):
            function(game, state, memory)
    if not memory:
        raise Fault("shape", "Store each pair `(low, high)` with `table[state] = ...`.")
    return praise


def _bad_entry(function: Any, game: TicTacToe, state: State, answer: Any, memory: Any) -> Fault:
    true = value_of(game, state)
    facts = (
        f"In the position below it gave {show(answer)}. The value is {number(true)}, by "
        f"{' or '.join(map(show, best_moves(game, state)))}."
    )
    figure = draw(game, state)
    with trying("the same position again"):
        trace = record(lambda g, s: function(g, s, _Forgetful()), game, state)
    if memory is None and (trace.value, trace.move) == tuple(answer):
        advice = 'It is wrong even with nothing remembered. Try it with `check("alphabeta", ...)`.'
        return Fault("wrong", "The search itself is not right yet.", facts, advice, figure=figure)
    if answer[0] == true:
        advice = (
            "The move of an entry that is only a bound need not be a best move. Return an entry's "
            "move only if it is exact, or always search the root. And if you narrow the window "
            "with an entry, every move may fail, and none of them be known to be best."
        )
        return Fault(
            "cached move", "Right value, but the wrong move.", facts, advice, figure=figure
        )
    with trying("the same position again"):
        trace = record(lambda g, s: function(g, s, {}), game, state)
    stale = [n for n in trace.nodes if n.stop == "table" and n.value != value_of(game, n.state)]
    where = "".join(
        f"At {place(node.path)} it reused {show(node.value)}, and that position is worth "
        f"{number(value_of(game, node.state))}. "
        for node in stale[:1] * (trace.value != true)
    )
    advice = (
        f"{where}A result at or below alpha means at most, and one at or above beta means at "
        "least. Judge it by the window that the call was given, before the loop narrowed it, and "
        "reuse ≤ v only if v is at most the new alpha, and ≥ v if it is at least the new beta."
    )
    return Fault(
        "cached bound", "Your table takes a bound for a value.", facts, advice, figure=figure
    )


class _Forgetful(dict[Any, Any]):
    """A table that never finds anything."""

    def __contains__(self, key: object) -> bool:
        return False

    def get(self, key: Any, default: Any = None) -> Any:
        return default


def depth_table(function: Any) -> str:
    """`function(game, state, depth, table)`, ever deeper with one dict."""
    require_function(function)
    game = TicTacToe()
    for case in (Position(game, moves) for moves in [(0, 1, 4), (0, 1, 2, 4), (4, 1), (0, 2)]):
        state, memory = case.start()[1], dict[Any, Any]()
        for depth in range(1, 7):
            about = f"{case} with `depth={depth}`"
            with trying(about):
                answer, alone = (
                    function(game, state, depth, memory),
                    function(game, state, depth, {}),
                )
            true = h_minimax(game, state, depth)[0]
            if answer != true:
                facts = f"On {about} it gave {show(answer)}, and the value is {number(true)}."
                figure = draw(game, state)
                if alone != true:
                    advice = "It is wrong with an empty table too. Return only MAX's value."
                    raise Fault("wrong", "Not right yet.", facts, advice, figure=figure)
                advice = (
                    "It is right with an empty table, and wrong after shallower searches have "
                    "filled it. An entry must have a depth, and a shallower one is no use."
                )
                raise Fault(
                    "ignores depth", "Your table ignores depth.", facts, advice, figure=figure
                )
    with trying("the empty board with `depth=5`"):
        nodes = count_nodes(lambda g, s: function(g, s, 5, {}), game)
    if nodes > count_nodes(lambda g, s: h_minimax(g, s, 5), game) / 2:
        raise Fault("table unused", f"Right values, but {nodes:,} nodes: the table is not helping.")
    return "Right at every depth, with one table for them all."


def canonical(function: Any) -> str:
    require_function(function)
    rng, tried = Random(0), 0
    for rows, cols in ((2, 3), (3, 3), (3, 4), (4, 4)):
        game, owners = Isolation(rows, cols), dict[Any, State]()
        for plies in [1, 2, 3, 4] * 60:
            moves: list[Move] = []
            while len(moves) < plies and not game.is_terminal(state := after(game, *moves)):
                moves.append(rng.choice(game.actions(state)))
            images = [after(game, *line) for line in _images(moves, rows, cols)]
            with trying(f"`{game!r}` after {', '.join(map(str, moves))}"):
                keys = [function(image) for image in images]
                owner = owners.setdefault(keys[0], images[0])
            for image, key in zip(images, keys, strict=True):
                if key != keys[0]:
                    headline = (
                        "Two positions that are the same but for symmetry get different keys."
                    )
                    advice = (
                        "Flip the rows, the columns and both, and on a square board transpose too."
                    )
                    raise _two(game, headline, advice, images[0], image, function)
            if owner not in images:
                headline = "Two positions that really differ get the same key."
                advice = (
                    "The key needs the closed squares, and which player stands where. And a board "
                    "that is not square must not be given a quarter turn."
                )
                raise _two(game, headline, advice, images[0], owner, function)
            tried += 1
    return f"Equal keys for symmetric positions, and for no others, in {tried} trials."


def _images(moves: list[Move], rows: int, cols: int) -> list[list[Move]]:
    flips = [
        [(rows - 1 - r if down else r, cols - 1 - c if across else c) for r, c in moves]
        for down, across in product((False, True), repeat=2)
    ]
    return flips + [[(c, r) for r, c in line] for line in flips if rows == cols]


def _two(game: Game, headline: str, advice: str, a: State, b: State, function: Any) -> Fault:
    keys = f"The keys are {show(function(a))} and {show(function(b))}."
    figure = side_by_side({"one": draw(game, a), "the other": draw(game, b)})
    return Fault("wrong", headline, keys, advice, figure=figure)


def zobrist(function: Any) -> str:
    require_function(function)
    rng, game = Random(0), Isolation(3, 4)
    squares = game.initial.free_squares()
    codes: dict[Any, int] = {
        fact: rng.getrandbits(64)
        for fact in [*product(squares, ("closed", MAX, MIN)), "MIN to move"]
    }

    def facts(state: State) -> set[Any]:
        pieces = {state.location(player): player for player in (MAX, MIN)}
        used = [square for square in squares if square not in state.free_squares()]
        mover = ["MIN to move"] * (state.to_move() == MIN)
        return {(square, pieces.get(square, "closed")) for square in used} | {*mover}

    def key(state: State) -> int:
        return reduce(xor, (codes[fact] for fact in facts(state)), 0)

    for _ in range(20):
        state = game.initial
        while not game.is_terminal(state):
            move = rng.choice(game.actions(state))
            child, about = game.result(state, move), f"the move to {move}"
            with trying(about):
                answer = function(key(state), state, move, dict(codes))
            if answer != key(child):
                changed = ", ".join(sorted(map(show, facts(state) ^ facts(child))))
                note = f"The facts that {about} makes true or false are {changed}."
                figure = side_by_side({"before": draw(game, state), "after": draw(game, child)})
                raise Fault("wrong", "That is not the new key.", note, figure=figure)
            state = child
    return "After every move of 20 games, your key is the one that a full recount gives."


LESSON_CHECKS = [Check("table", table)]

EXERCISES = [
    Exercise(
        "Which entries will do?",
        stars=1,
        answers={"usable": Check("entries by hand", entries_by_hand)},
    ),
    Exercise(
        "A table of intervals",
        stars=2,
        answers={"with_intervals": Check("interval table", interval_table, giveaways=SEARCHES)},
    ),
    Exercise(
        "Repair a table",
        stars=1,
        answers={"deeper": Check("depth table", depth_table, giveaways=SEARCHES)},
    ),
    Exercise(
        "Zobrist keys for Isolation", stars=2, answers={"next_key": Check("zobrist", zobrist)}
    ),
    Exercise(
        "Canonical forms for Isolation",
        stars=3,
        answers={"canonical": Check("canonical", canonical)},
    ),
]
