"""The check of a learner's own game with a die.

It is a race to 6. A player may step, which moves 1. Or the player may roll: 4 or more moves 3,
and less stays put. The learner chooses the states, so the game is judged by its values.
"""

from functools import cache
from itertools import product
from typing import Any

from adversarial.chapters.ch01_formal_games.definition import any_game
from adversarial.chapters.ch11_expectimax.chance_trees import is_close
from adversarial.checking import Fault, trying
from adversarial.checking.words import number, show
from adversarial.game import CHANCE, MIN, Game, State, odds
from adversarial.search import expectimax

GOAL = 6
GAINS = {"step": [1], "roll": [3, 0]}  # How far each move may go. The gains are equally likely.
DEEPEST = 7


@cache
def _value_of_move(move: str, mine: int, theirs: int, depth: int) -> float:
    """Give a move's value for its player, who stands on `mine`, looking `depth` moves ahead."""
    values = [-_value(theirs, mine + gain, depth - 1) for gain in GAINS[move]]
    return sum(values) / len(values)


def _value(mine: int, theirs: int, depth: int) -> float:
    """Give the value for the player to move."""
    if theirs >= GOAL:
        return -1
    if depth == 0:
        return 0
    return max(_value_of_move(move, mine, theirs, depth) for move in GAINS)


def _after_first_move(game: Game, move: str) -> State:
    """Play MAX's first move, and make sure that the moves and the turns are as asked."""
    if sorted(game.actions(game.initial)) != ["roll", "step"]:
        raise Fault("wrong", 'The moves at the start must be "step" and "roll".')
    child = game.result(game.initial, move)
    if move == "roll":
        if game.to_move(child) != CHANCE:
            raise Fault("wrong", 'After "roll", `to_move` must give `CHANCE`.')
        for outcome, _ in odds(game, child):
            if game.to_move(game.result(child, outcome)) != MIN:
                raise Fault("wrong", "Once MAX's die has landed, `to_move` must give `MIN`.")
    return child


def dice_game(answer: Any) -> str:
    """Check the game, or its class, by the values of its first moves at each depth."""
    with trying("making the game"):
        game = answer() if isinstance(answer, type) else answer
    any_game(game)
    for depth, move in product(range(1, DEEPEST + 1), GAINS):
        with trying(f"a search of depth {depth} after {move!r}"):
            value, _ = expectimax(game, _after_first_move(game, move), depth - 1)
        by_the_rules = _value_of_move(move, 0, 0, depth)
        if not is_close(value, by_the_rules):
            raise Fault(
                "wrong",
                "That is a game, but not quite this one.",
                f"Looking {depth} moves ahead, {move!r} is worth {show(value)} in your game, and "
                f"{number(by_the_rules)} by the rules.",
                "Do 4, 5 and 6 all move you on by 3? Does the turn pass after every step and roll? "
                "Is a win 1 for the winner and -1 for the loser?",
            )
    return "Your game has the right values, to a depth of seven moves."
