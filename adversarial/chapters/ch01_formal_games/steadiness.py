"""Making sure that a game gives the same answer each time that it is asked the same question.

A search asks about a state many times, and in any order. Two things spoil that: dice that are
hidden in a method, and a part of the position that is kept in the game and not in the state.
"""

import random
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from adversarial.checking import Fault
from adversarial.checking.words import show
from adversarial.game import CHANCE, Game, Move, State, odds, options, players_of

STARTS_COMPARED = 50
PLAIN_DATA = (bool, int, float, str, tuple, list, set, frozenset, dict, type(None))

USE_A_CHANCE_NODE = (
    "A search cannot weigh a roll that it does not see, so use a chance node. Let `to_move` give "
    "`CHANCE`, list the outcomes and their probabilities in `chances(state)`, and let `result` "
    "apply the outcome that it is given."
)


class Answers(NamedTuple):
    """All that the rules say about one state."""

    is_over: bool
    mover: int | None = None
    moves: tuple[Move, ...] = ()  # At a chance node, these are the outcomes.
    chances: tuple[tuple[Move, float], ...] = ()
    utilities: tuple[float, ...] = ()


def answers_in(game: Game, state: State) -> Answers:
    """Ask the rules about `state`."""
    if game.is_terminal(state):
        players = range(players_of(game))
        return Answers(True, utilities=tuple(game.utility(state, player) for player in players))
    mover, moves = options(game, state)
    chances = odds(game, state) if mover == CHANCE else []
    return Answers(False, mover, tuple(moves), tuple(chances))


def difference(first: Answers, second: Answers) -> str:
    """Say which method gave two different answers, or "" if none did. Moves may change order."""
    comparisons: list[tuple[str, Any, Any, Callable[[Any, Any], bool]]] = [
        ("is_terminal", first.is_over, second.is_over, _alike),
        ("to_move", first.mover, second.mover, _alike),
        ("chances", list(first.chances), list(second.chances), _same_members),
        ("actions", list(first.moves), list(second.moves), _same_members),
    ]
    for utility, other_utility in zip(first.utilities, second.utilities, strict=False):
        comparisons.append(("utility", utility, other_utility, _alike))
    for method, one, other, same in comparisons:
        if not same(one, other):
            return f"`{method}` gave {show(one)} and then {show(other)}"
    return ""


def require_steady_start(game: Game) -> None:
    """Raise a `Fault` if `initial` is a property that deals a new state each time."""
    attributes = attributes_of(game)
    for _ in range(STARTS_COMPARED):
        first, second = game.initial, game.initial
        if not _alike(first, second):
            facts = f"`initial` gave {show(first)} and then {show(second)}."
            raise _unsteady(game, facts, lambda: game.initial, attributes)


def require_steady_answers(
    game: Game, state: State, earlier: Answers, attributes: dict[str, str]
) -> None:
    """Raise a `Fault` unless the rules still say about `state` what they said `earlier`."""
    differs = difference(earlier, answers_in(game, state))
    if differs:
        facts = f"In the state {show(state)}, {differs}."
        raise _unsteady(game, facts, partial(answers_in, game, state), attributes)


def require_steady_results(
    game: Game, state: State, moves: Iterable[Move], attributes: dict[str, str]
) -> None:
    """Raise a `Fault` if a move gives two different states when it is played twice."""
    for move in moves:
        first, second = game.result(state, move), game.result(state, move)
        if not _alike(first, second):
            facts = (
                f"One state and move gave two results. From {show(state)}, `result` with "
                f"{show(move)} gave {show(_fields(first) or first)} and then "
                f"{show(_fields(second) or second)}."
            )
            raise _unsteady(game, facts, partial(game.result, state, move), attributes)


def _unsteady(game: Game, facts: str, ask: Callable[[], Any], attributes: dict[str, str]) -> Fault:
    """Make the report, with the cause if there is evidence of one. `ask` repeats the question."""
    before = _generators(game)
    ask()
    if _generators(game) != before:
        return Fault(
            "hidden randomness", "Your game has hidden randomness.", facts, USE_A_CHANCE_NODE
        )

    now = attributes_of(game)
    changed = [f"`self.{name}`" for name in now if now[name] != attributes.get(name)]
    if changed:
        return Fault(
            "state in the game",
            "Your game's answers depend on what it was asked before.",
            facts,
            f"It changes {' and '.join(changed)} as it is played. A search jumps from one "
            "position to another, so keep all that a move changes in the state.",
        )
    return Fault(
        "unsteady",
        "Your game gave two answers to the same question.",
        facts,
        "Does it read a variable that changes? Keep all that a move changes in the state.",
        f"Or does it choose at random? {USE_A_CHANCE_NODE}",
    )


def attributes_of(game: Game) -> dict[str, str]:
    """Write down the plain data that the game itself holds, to see later what has changed."""
    held = {**vars(type(game)), **_fields(game)}
    return {
        name: repr(value)
        for name, value in held.items()
        if isinstance(value, PLAIN_DATA) and not name.startswith("__")
    }


def _generators(game: Game) -> list[Any]:
    """Give the states of Python's and NumPy's generators of random numbers, and the game's own."""
    states: list[Any] = [random.getstate()]
    if "numpy.random" in sys.modules:
        states.append(repr(sys.modules["numpy.random"].get_state()))
    for value in {**vars(type(game)), **_fields(game)}.values():
        if type(value) is random.Random:
            states.append(value.getstate())
        elif hasattr(value, "bit_generator"):
            states.append(repr(value.bit_generator.state))
    return states


def _fields(thing: Any) -> dict[str, Any]:
    """Give an object's attributes, whether it keeps them in a dict or in slots."""
    fields = dict(getattr(thing, "__dict__", {}))
    for owner in type(thing).__mro__:
        for name in vars(owner).get("__slots__", ()):
            if hasattr(thing, name):
                fields[name] = getattr(thing, name)
    return fields


def _alike(one: Any, other: Any, comparing: frozenset[int] = frozenset()) -> bool:
    """Tell whether two things are equal, or hold the same. A learner's class may have no `==`."""
    if one is other or id(one) in comparing:
        return True
    if hasattr(one, "tolist") and hasattr(other, "tolist"):  # NumPy's `==` gives an array.
        return bool(one.tolist() == other.tolist())
    if one == other or (one != one and other != other):  # Only NaN differs from itself.
        return True
    if type(one) is not type(other):
        return False

    comparing |= {id(one)}
    if isinstance(one, tuple | list):
        pairs = zip(one, other, strict=False)
        return len(one) == len(other) and all(_alike(*pair, comparing) for pair in pairs)
    if isinstance(one, set | frozenset):
        return _same_members(list(one), list(other), comparing)
    if isinstance(one, dict):
        return _same_members(list(one.items()), list(other.items()), comparing)
    fields, other_fields = _fields(one), _fields(other)
    if not fields or fields.keys() != other_fields.keys():
        return False
    return all(_alike(fields[name], other_fields[name], comparing) for name in fields)


def _same_members(
    some: list[Any], others: list[Any], comparing: frozenset[int] = frozenset()
) -> bool:
    """Tell whether two lists hold the same things, in any order."""
    if len(some) != len(others):
        return False
    if all(_alike(*pair, comparing) for pair in zip(some, others, strict=True)):
        return True
    return all(any(_alike(one, other, comparing) for other in others) for one in some)
