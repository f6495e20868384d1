"""The check of a whole expectiminimax."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from adversarial.chapters.ch02_game_trees.memory import watching_memory
from adversarial.chapters.ch10_multiplayer_maxn.replies import (
    Cause,
    Reply,
    ask,
    ask_all,
    cause_of_wrong_move,
    fitting_fault,
)
from adversarial.chapters.ch11_expectimax.chance_trees import (
    best_first_moves,
    chance_trees,
    huge_trees,
    infinite_trees,
    is_close,
    layered_trees,
    starts_with_chance,
    trees_with_extra_turns,
    true_value,
    varied_trees,
)
from adversarial.chapters.ch11_expectimax.faults import Expectiminimax, chance_faults
from adversarial.checking import Fault, Position, beside, is_number, strict_only, trying
from adversarial.checking.words import number, show
from adversarial.game import CHANCE, MAX, MIN, Game, Move, Search
from adversarial.games import TreeGame
from adversarial.measuring import count_nodes
from adversarial.search import expectimax

CHANCE_ROOT = Cause("chance root", "The root may be a chance node too.")
SMALL_INFINITY = Cause(
    "small infinity",
    "Does a large number stand in for infinity? Use `math.inf`: a utility can be any size.",
)
UNSTEADY = Cause(
    "unsteady",
    "It gives different values for the same tree. Does it roll the dice? Search every outcome, "
    "and weight it by its probability. Keep the total in a local variable.",
)
SKIPS_NODES = Cause(
    "skips nodes",
    "It leaves out a part of the tree that matters. Does it stop at a depth, or prune? Alpha and "
    "beta cannot pass unchanged through a chance node: an average needs exact values.",
)
AT_CHANCE = Cause(
    "wrong",
    "It is right on every tree that has no chance node. A chance node is worth the sum of each "
    "outcome's value times its probability. Compare the two pictures, from the bottom up.",
)
FIXED_LAYERS = (
    "It is right on trees where a roll follows every move, as in backgammon. Here a chance node "
    "can be anywhere, so ask `game.to_move(state)` at every node."
)


def expecti_max(function: Any) -> str:
    """Check `function(game, state)`, which returns a value and a move, on trees with chance."""
    return watching_memory(_expecti_max, function)


def _expecti_max(search: Search) -> str:
    trees = chance_trees(200) + varied_trees(60)
    usual = _cases(tree for tree in trees if not starts_with_chance(tree))
    try:
        _require_right(search, usual, partial(_cause_of_wrong_value, search, usual))
    except Fault as fault:
        if fault.report.fault in ("exception", "wrong") and _assumes_layers(search):
            fault.report.notes.append(FIXED_LAYERS)
        raise

    # After a roll at the root, a search that counts the turns cannot know who moves first.
    rolls = _cases(filter(starts_with_chance, trees))
    guesses_the_mover = any(_alternates_from(first, search, rolls) for first in (MAX, MIN))
    if not guesses_the_mover:
        _require_right(search, rolls, lambda _: CHANCE_ROOT)
    _require_right(search, _cases(huge_trees()), lambda _: SMALL_INFINITY)

    with strict_only("extra turns"):
        _require_right(
            search, _cases(trees_with_extra_turns()) + (rolls if guesses_the_mover else [])
        )
    with strict_only("infinite utilities"):
        _require_right(search, _cases(infinite_trees()))
    return f"The right value and a best move on all {len(trees)} trees."


def _cases(games: Iterable[Game]) -> list[Position]:
    return [Position(game) for game in games]


def _has_right_value(reply: Reply) -> bool:
    return is_close(reply.value, true_value(*reply.case.start()))


def _agrees(model: Expectiminimax, reply: Reply) -> bool:
    return is_close(reply.value, model.value(*reply.case.start()))


def _require_right(
    search: Search, cases: list[Position], explain: Callable[[Reply], Cause] | None = None
) -> None:
    """Raise a `Fault` at the first wrong reply. With no `explain`, it gives only the facts."""
    wrong_move = None
    for case in cases:
        reply = ask(search, case)
        if not _has_right_value(reply):
            right = number(true_value(*case.start()))
            facts = f"On {case} it gave {show(reply.value)}, and the value is {right}."
            raise _report(search, case, facts, explain(reply) if explain else None)
        has_moves = not starts_with_chance(case.game)
        if wrong_move is None and has_moves and reply.move not in _right_moves(reply):
            wrong_move = reply
    # A fault in the values may spoil a move too, so they come first.
    if wrong_move:
        best = " or ".join(map(show, _right_moves(wrong_move)))
        facts = (
            f"On {wrong_move.case} it chose {show(wrong_move.move)}, and the best move is {best}."
        )
        cause = cause_of_wrong_move(ask_all(search, cases), _right_moves) if explain else None
        raise _report(search, wrong_move.case, facts, cause)


def _right_moves(reply: Reply) -> list[Move]:
    return best_first_moves(reply.case.game)


def _report(search: Search, case: Position, facts: str, cause: Cause | None) -> Fault:
    if cause is None:
        return Fault("wrong", facts)
    figure = beside(search, expectimax, *case.start(), str(case))
    return Fault(cause.kind, "Not right yet.", facts, cause.advice, figure=figure)


def _cause_of_wrong_value(search: Search, cases: list[Position], failure: Reply) -> Cause:
    replies = ask_all(search, cases)
    if all(is_close(reply.move, true_value(*reply.case.start())) for reply in replies):
        return Cause("shape", "It returns `(move, value)`. Put the value first.")
    if not is_number(failure.value) and not isinstance(failure.value, float):
        return Cause("shape", "The value must be a number. Does every `return` give a pair?")
    if _values_in(replies) != _values_in(ask_all(search, cases)):
        return UNSTEADY

    if all(_is_the_movers_value(reply) for reply in replies):
        advice = "That is the value for the player to move. Return MAX's, whoever moves first."
        return Cause("wrong side", advice)
    known = fitting_fault(chance_faults(), failure, replies, _has_right_value, _agrees)
    if known:
        return known
    game = failure.case.game
    with trying(str(failure.case)):
        nodes = count_nodes(search, game)
    if nodes < count_nodes(expectimax, game):
        return SKIPS_NODES
    if all(_has_right_value(reply) for reply in replies if not _has_chance(reply.case.game)):
        return AT_CHANCE
    return Cause("wrong", "Compare the two pictures, from the bottom up.")


def _has_chance(tree: Any) -> bool:
    inner_nodes = {leaf[:plies] for leaf in tree.leaves for plies in range(len(leaf))}
    return any(tree.to_move(node) == CHANCE for node in inner_nodes)


def _values_in(replies: list[Reply]) -> list[str]:
    return [repr(reply.value) for reply in replies]  # As text, NaN equals NaN.


def _is_the_movers_value(reply: Reply) -> bool:
    game, state = reply.case.start()
    sign = 1 if game.to_move(state) == MAX else -1
    return is_close(reply.value, sign * true_value(game, state))


def _assumes_layers(search: Search) -> bool:
    """Tell whether the search is right if a roll follows each move, but not if there is none."""

    def is_right_on(games: list[Any]) -> bool:
        replies = ask_all(search, _cases(games))
        return len(replies) == len(games) and all(map(_has_right_value, replies))

    return is_right_on(layered_trees()) and not is_right_on([TreeGame([[3, 5], [2, 9]])])


def _alternates_from(first: int, search: Search, cases: list[Position]) -> bool:
    """Tell whether the search does just what one does that takes `first` to be the next mover."""
    model = Expectiminimax(alternates=True)
    replies = ask_all(search, cases)
    values = [model.value(*reply.case.start(), first) for reply in replies]
    return len(replies) == len(cases) and all(
        is_close(reply.value, value) for reply, value in zip(replies, values, strict=True)
    )
