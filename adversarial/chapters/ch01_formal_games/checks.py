"""The checks of chapter 01, and the check of any game against the definition."""

from collections import deque
from random import Random
from typing import Any

from adversarial.checking import Check, Exercise
from adversarial.checking._compare import compare, require_keys, same_items
from adversarial.checking._report import Fault
from adversarial.checking._trial import show, trying
from adversarial.drawing import draw
from adversarial.examining import examine
from adversarial.game import (
    MAX,
    MIN,
    Game,
    GameError,
    Move,
    State,
    after,
    name_of,
    options,
    players_of,
    require_game,
)
from adversarial.games import Isolation

PLAYOUTS = 30
LONGEST_GAME = 1_000

BREAKS = {
    "backgammon": ("deterministic", "Does a move's outcome depend on anything but the players?"),
    "battleship": ("perfect information", "Can both players see the whole state?"),
    "connect four": ("nothing", "Look for dice, hidden pieces, simultaneous moves, shared wins."),
    "rock paper scissors": (
        "turn-taking",
        "Nothing on the table is hidden. But does one player go first?",
    ),
    "a jigsaw done together": ("zero-sum", "Is one player's gain the other's loss?"),
}


def classify(answer: Any) -> str:
    require_keys(answer, BREAKS)
    for game, (broken, question) in BREAKS.items():
        if str(answer[game]).strip().lower() != broken:
            raise Fault(
                "wrong", f"Think again about {game}.", f"You said {show(answer[game])}. {question}"
            )
    return "All five are right."


def queen_moves(answer: Any) -> str:
    game = Isolation(4, 4, start=[(0, 0), (3, 3)])
    state = after(game, (1, 1), (3, 1), (1, 2), (2, 2))
    if not isinstance(answer, list | set | tuple) or not all(isinstance(m, tuple) for m in answer):
        raise Fault("shape", "Give a list of `(row, col)` pairs.")
    legal = game.actions(state)
    for move in answer:
        if move not in legal:
            why = "Is it in a straight line from ▲, with every square up to it still free?"
            raise Fault(
                "wrong", f"{show(move)} is not a legal move.", why, figure=draw(game, state)
            )
    if missing := len(set(legal) - set(answer)):
        advice = "Go through all eight directions, each as far as it stays free."
        raise Fault("wrong", f"All legal so far, but you have missed {missing}.", advice)
    return f"Those are the {len(legal)} legal moves."


def winning_moves(function: Any) -> str:
    def judge(game: Game, state: State, answer: Any) -> str | None:
        mover = game.to_move(state)
        children = {move: game.result(state, move) for move in game.actions(state)}
        wins = [
            m for m, s in children.items() if game.is_terminal(s) and game.utility(s, mover) > 0
        ]
        if same_items(answer, wins):
            return None
        return f"{name_of(mover)} is to move, and the moves that win at once are {show(wins)}."

    return compare(function, judge)


def _made(answer: Any) -> Game:
    with trying("making the game"):
        game = answer() if isinstance(answer, type) else answer
        try:
            require_game(game)
        except GameError as error:
            raise Fault("malformed", "This is not a game yet.", str(error)) from None
    return game  # type: ignore[no-any-return]


def _examine(game: Game, state: State, about: str) -> None:
    try:
        examine(game, state)
    except GameError as error:
        raise Fault("malformed", f"Your game breaks the definition {about}.", str(error)) from None


def _when(moves: list[Move]) -> str:
    return f"after the moves {', '.join(map(show, moves[:30]))}" if moves else "at the start"


def any_game(answer: Any) -> str:
    game, rng, totals = _made(answer), Random(0), {}
    for _ in range(PLAYOUTS):
        state, moves = game.initial, list[Move]()
        while len(moves) < LONGEST_GAME:
            with trying(f"the position {_when(moves)}"):
                _examine(game, state, _when(moves))
                if game.is_terminal(state):
                    if players_of(game) == 2:
                        totals[round(game.utility(state, MAX) + game.utility(state, MIN), 9)] = (
                            state
                        )
                    break
                moves.append(rng.choice(options(game, state)[1]))
                state = game.result(state, moves[-1])
        else:
            note = "If positions can repeat, add a rule that ends the game, such as a move limit."
            raise Fault("endless game", f"A random game went on for {LONGEST_GAME:,} moves.", note)
        if len(totals) > 1:
            sums = " but to ".join(f"{total} in {show(end)}" for total, end in totals.items())
            note = (
                "The searches assume that what MAX gains, MIN loses. Does `utility` use `player`?"
            )
            raise Fault("not zero-sum", f"The two utilities add up to {sums}.", note)
    return f"Your game kept to the definition through {PLAYOUTS} random games."


def _same_rules(answer: Any, rules: Game) -> str:
    """Play both games side by side through every position, shortest lines first."""
    game = _made(answer)
    todo = deque([(game.initial, rules.initial, list[Move]())])
    seen = set()
    while todo:
        theirs, ours, moves = todo.popleft()
        with trying(f"the position {_when(moves)}"):
            _examine(game, theirs, _when(moves))
            if (theirs, ours) in seen:
                continue
            seen.add((theirs, ours))
            if wrong := _difference(game, theirs, rules, ours):
                raise Fault(
                    "rules",
                    f"The rules differ {_when(moves)}.",
                    wrong,
                    f"Your state is {show(theirs)}. If that is wrong, look at `result`.",
                )
            for move in [] if rules.is_terminal(ours) else rules.actions(ours):
                todo.append((game.result(theirs, move), rules.result(ours, move), [*moves, move]))
    return "Your game follows the rules in every position that can be reached."


def _difference(game: Game, theirs: State, rules: Game, ours: State) -> str | None:
    over = rules.is_terminal(ours)
    if bool(game.is_terminal(theirs)) != over:
        return f"`is_terminal` should give {over}."
    if over:
        for player in (MAX, MIN):
            got, due = game.utility(theirs, player), rules.utility(ours, player)
            if got != due:
                return f"`utility` for {name_of(player)} gives {show(got)}, and should give {due}."
    elif game.to_move(theirs) != rules.to_move(ours):
        return f"`to_move` should give {name_of(rules.to_move(ours))}."
    elif not same_items(moves := list(game.actions(theirs)), legal := list(rules.actions(ours))):
        return f"`actions` gives {show(moves)}, and should give {show(legal)}, in any order."
    return None


class _Fives:
    """A state is the counters left and the player to move, or at the end the winner."""

    initial = (12, MAX)

    def to_move(self, state: State) -> int:
        return int(state[1])

    def actions(self, state: State) -> list[int]:
        return list(range(1, min(3, state[0]) + 1))

    def result(self, state: State, move: int) -> State:
        left = state[0] - move
        return left, 1 - state[1] if left % 5 else state[1]

    def is_terminal(self, state: State) -> bool:
        return not state[0]

    def utility(self, state: State, player: int) -> int:
        return 1 if player == state[1] else -1


class _Hexapawn:
    """A state is the mover's squares, the other side's, and the mover."""

    initial = (frozenset({6, 7, 8}), frozenset({0, 1, 2}), MAX)

    def to_move(self, state: State) -> int:
        return int(state[2])

    def actions(self, state: State) -> list[tuple[int, int]]:
        mine, theirs, mover = state
        return [
            (origin, target)
            for origin in sorted(mine)
            for target in range(9)
            if target // 3 - origin // 3 == (-1 if mover == MAX else 1)
            and abs(target % 3 - origin % 3) == (target in theirs)
            and target not in mine
        ]

    def result(self, state: State, move: tuple[int, int]) -> State:
        mine, theirs, mover = state
        return theirs - {move[1]}, mine - {move[0]} | {move[1]}, 1 - mover

    def is_terminal(self, state: State) -> bool:
        home_row = 2 if state[2] == MAX else 0
        return any(square // 3 == home_row for square in state[1]) or not self.actions(state)

    def utility(self, state: State, player: int) -> int:
        return -1 if player == state[2] else 1


def fives(answer: Any) -> str:
    return _same_rules(answer, _Fives())


def hexapawn(answer: Any) -> str:
    return _same_rules(answer, _Hexapawn())


LESSON_CHECKS = [Check("game", any_game)]

EXERCISES = [
    Exercise("What kind of game?", stars=1, answers={"lacks": Check("classify", classify)}),
    Exercise("Be the rules", stars=1, answers={"legal": Check("queen moves", queen_moves)}),
    Exercise(
        "Winning at once", stars=1, answers={"winning_moves": Check("winning moves", winning_moves)}
    ),
    Exercise("A game with an extra turn", stars=2, answers={"Fives()": Check("fives", fives)}),
    Exercise("Hexapawn", stars=3, answers={"Hexapawn()": Check("hexapawn", hexapawn)}),
]
