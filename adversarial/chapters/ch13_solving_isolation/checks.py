"""The checks of chapter 13."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from adversarial.arena import engine_agent
from adversarial.checking import Check, Exercise
from adversarial.checking._compare import by_hand
from adversarial.checking._report import Fault
from adversarial.checking._trial import require_function, show, trying
from adversarial.drawing import draw, heat_map, side_by_side
from adversarial.experiments import blunders, critical_positions
from adversarial.game import MAX, MIN, Evaluate, State, after
from adversarial.games import Isolation
from adversarial.games.isolation import Square
from adversarial.heuristics import improved
from adversarial.search import iterative_deepening

KNIGHTS = Isolation(7, 7, piece="knight")
POSITIONS, PLIES, DEPTH, SEED, GOAL = 1_000, 20, 2, 13, 0.7


def _images(rows: int, cols: int, *squares: Square) -> Iterator[tuple[Square, ...]]:
    for down, across, swap in product((0, 1), (0, 1), range(1 + (rows == cols))):
        flipped = [(rows - 1 - r if down else r, cols - 1 - c if across else c) for r, c in squares]
        yield tuple((c, r) if swap else (r, c) for r, c in flipped)


def solved_by_hand(answer: Any) -> str:
    colours = "A square's colour is whether row + column is even. Are the two alike?"
    if isinstance(answer, dict):
        same = {MAX: "MAX", MIN: "MIN", "weakly": "weak"}
        answer = {k: same.get(v, v) if isinstance(v, int | str) else v for k, v in answer.items()}
    return by_hand(
        answer,
        {
            "a": ("MAX", colours),
            "b": ("MIN", colours),
            "c": ("MAX", "Look again at the map with ▲ in the centre."),
            "d": ("MIN", "The exception needs the first player to be the one in the centre."),
            "kind": ("weak", "Could that program help in a position that it would never reach?"),
        },
    )


def king_step(function: Any) -> str:
    require_function(function)
    board, rng = KNIGHTS.initial.free_squares(), Random(0)
    groups: list[list[Square]] = [
        [(3, 3)],
        *([square] for square in board),
        *(rng.sample(board, 4) for _ in range(30)),
    ]
    groups += [[(3, 3), (3, 4)], []]
    for group in groups:
        with trying(about := f"the squares {group}"):
            answer = function(sum(1 << 7 * r + c for r, c in group))
        if not isinstance(answer, int):
            raise Fault("shape", f"Return one whole number, not {show(answer)}.")
        due = {(r, c) for r, c in board for a, b in group if max(abs(r - a), abs(c - b)) == 1}
        given = {(r, c) for r, c in board if answer >> 7 * r + c & 1}
        if answer >> 49:
            note = f"It happened on {about}. Bits from 49 up are not squares: mask them off."
            raise Fault("off the board", "A step went off the bottom of the board.", note)
        if given != due:
            wraps = any((b, c) in ((0, 6), (6, 0)) for _, b in group for _, c in given - due)
            differences = f"Extra: {sorted(given - due)[:8]}. Missing: {sorted(due - given)[:8]}."
            advice = "A step off one side has come back on the other. Mask before you shift."
            pictures = {
                name: heat_map({square: int(square in squares) for square in board})
                for name, squares in (("Yours", given), ("Expected", due))
            }
            raise Fault(
                "wraps" if wraps else "wrong",
                f"Not right for {about}.",
                differences,
                advice if wraps else "A square of the set counts only if it is next to another.",
                figure=side_by_side(pictures),
            )
    return "Right for every square, and for sets of them."


def mirror_player(agent: Any) -> str:
    require_function(agent)
    rng, games = Random(0), 0
    boards = [
        (3, 3, "queen"),
        (5, 5, "knight"),
        (5, 7, "knight"),
        (5, 3, "queen"),
        (7, 7, "knight"),
    ]
    for game in (Isolation(*board) for board in boards):
        centre = game.rows // 2, game.cols // 2
        for reply in after(game, centre).free_squares() * 2:
            state, promised = game.initial, reply in game.initial.moves_from(centre)
            while not game.is_terminal(state):
                moves, her = game.actions(state), state.location(1)
                if state.to_move() != MAX:
                    state = game.result(state, rng.choice(moves) if her else reply)
                    continue
                with trying(about := f"{game}, " + (f"with ▼ on {her}" if her else "at the start")):
                    move = agent(game, state)
                due = (game.rows - 1 - her[0], game.cols - 1 - her[1]) if her else centre
                if move not in moves or (move != due and (promised or not her)):
                    kind, advice = "wrong", f"The move is {due}."
                    if due not in moves:
                        kind, advice = "no fallback", "The mirror image is out of reach here."
                    headline = f"On {about}, it played {show(move)}."
                    raise Fault(kind, headline, advice, figure=draw(game, state, moves=True))
                state = game.result(state, move)
            games += 1
    return f"It mirrored where that was sure to work, and moved legally in all {games} games."


def build_book(function: Any) -> str:
    from adversarial.fast import Solver

    require_function(function)
    Solver(KNIGHTS)  # Compile it now, and not in the learner's time.
    for game in (
        Isolation(2, 3),
        Isolation(4, 4, "knight"),
        Isolation(3, 5, "knight"),
        Isolation(5, 5, "knight"),
    ):
        with trying(about := repr(game)):
            book = function(game)
        squares = game.initial.free_squares()
        if book == {}:
            raise Fault("missing", f"On {about}, the book is empty.")
        if not isinstance(book, dict) or not all(at in squares for at in [*book, *book.values()]):
            raise Fault("shape", f"Return a dict from squares to squares, not {show(book)}.")
        for square in squares:
            alike = {at for (at,) in _images(game.rows, game.cols, square)} & book.keys()
            if not alike:
                note = "Only a square board can be flipped along a diagonal."
                raise Fault("missing", f"On {about}, no entry stands for {square}.", note)
            if len(alike) > 1:
                headline = f"On {about}, {sorted(alike)} are images of each other. Keep one."
                raise Fault("not reduced", headline)
        for first, reply in book.items():
            if first == reply or iterative_deepening(game, after(game, first, reply)).value > 0:
                note = "Is each reply solved for the very square that it is stored under?"
                raise Fault(
                    "loses", f"On {about}, the reply {reply} to {first} does not win.", note
                )
    return "On four boards, it has one winning reply for each kind of first square."


def read_book(function: Any) -> str:
    require_function(function)
    board = KNIGHTS.initial.free_squares()
    for seed in range(4):
        rng = Random(seed)
        groups = [sorted(_images(7, 7, (r, c))) for r, c in board if r <= c <= 3]
        kept = [rng.choice(group)[0] if seed else group[0][0] for group in groups]
        book = {first: rng.choice([at for at in board if at != first]) for first in kept}
        pairs = {image for pair in book.items() for image in _images(7, 7, *pair)}
        for square in [*kept, *board]:
            (stored,) = {at for (at,) in _images(7, 7, square)} & book.keys()
            with trying(about := f"{square}, where the book answers {stored} with {book[stored]}"):
                answer = function(dict(book), square)
            due = sorted(reply for first, reply in pairs if first == square)
            if answer in due:
                continue
            kind, advice = "wrong", ""
            if answer == book[stored]:
                kind, advice = "not turned", "The reply must be turned back to fit the real board."
            elif (stored, answer) in _images(7, 7, square, book[stored]):
                kind, advice = "turned twice", "Undo the turn, and do not make it again."
            headline = f"For {about}, it returned {show(answer)}, and not {due[0]}."
            raise Fault(kind, headline, advice)
    return "Right for all 49 squares, in four books."


def against_the_truth(function: Any) -> str:
    require_function(function)
    positions = critical_positions(KNIGHTS, POSITIONS, PLIES, seed=SEED)

    def thrown(evaluate: Evaluate) -> dict[State, Square]:
        agent, found = engine_agent(evaluate=evaluate, depth=DEPTH), dict[State, Square]()
        for state, winning in positions.items():
            with trying("a position of 7×7 knight Isolation"):
                found |= blunders(agent, KNIGHTS, {state: winning})
        return found

    usual, theirs = len(thrown(improved)), thrown(function)
    grade = (
        f"At depth {DEPTH} it throws away {len(theirs)} of {POSITIONS:,} won positions, and "
        f"`improved` throws away {usual}."
    )
    if len(theirs) <= GOAL * usual:
        return grade
    state = min(theirs, key=lambda state: len(KNIGHTS.actions(state)))
    raise Fault(
        "blunders",
        f"{grade} The goal is {int(GOAL * usual)} or fewer.",
        f"Here it plays {theirs[state]}, and {positions[state][0]} wins. What does it not see?",
        figure=draw(KNIGHTS, state, moves=True),
    )


EXERCISES = [
    Exercise("At a glance", stars=1, answers={"answers": Check("solved by hand", solved_by_hand)}),
    Exercise("A king's step", stars=1, answers={"king_step": Check("king step", king_step)}),
    Exercise(
        "The centre and the mirror",
        stars=2,
        answers={"centre_and_mirror": Check("mirror player", mirror_player)},
    ),
    Exercise("Build a book", stars=2, answers={"build_book": Check("build a book", build_book)}),
    Exercise("Read a book", stars=2, answers={"read_book": Check("read a book", read_book)}),
    Exercise(
        "Against the truth",
        stars=3,
        answers={
            "sharper": Check(
                "against the truth", against_the_truth, giveaways={"territory", "solve"}
            )
        },
    ),
]
