"""Trying a game against the definition, one state at a time.

A search assumes that a game keeps the rules in `adversarial.game`. When a game breaks one, the
search may give a wrong answer and no error. So the tools call `examine` before they show a state.

`examine_part` tries one of the optional parts that give a game its board and its words.
"""

from collections.abc import Callable, Collection
from typing import Any

from adversarial.game import (
    CHANCE,
    Game,
    GameError,
    Move,
    State,
    illegal,
    options,
    players_of,
    require_hashable,
)
from adversarial.picture import Picture, PictureError, Place
from adversarial.plumbing.numbers import is_number

__all__ = ["examine", "examine_part", "parts_to_examine"]


def examine(game: Game, state: State) -> None:
    """Raise `GameError` if any of the six parts of the game misbehaves in `state`."""
    require_hashable(state, "state")
    before = _contents(state)
    is_over = game.is_terminal(state)
    if is_over is None:
        raise GameError(f"is_terminal({state!r}) gave None. Make it return True or False.")
    if is_over:
        _examine_utilities(game, state)
    else:
        _examine_moves(game, state, before)


def _examine_utilities(game: Game, state: State) -> None:
    for player in range(players_of(game)):
        utility = game.utility(state, player)
        if not is_number(utility):
            raise GameError(
                f"utility({state!r}, {player}) gave {utility!r}. It must return a number for "
                "every finished game, a draw included."
            )


def _examine_moves(game: Game, state: State, before: str) -> None:
    """Play each move. It must give a new state, and `state` must still hold what it did before."""
    _, moves = options(game, state)
    for move in moves:
        require_hashable(move, "move")
        child = game.result(state, move)
        if _contents(state) != before:
            raise GameError(
                f"Playing {move!r} changed the state that was passed in, from {before} to "
                f"{_contents(state)}. A search returns to that state to try other moves, so "
                "result must build a new state and leave the old one alone."
            )
        if child is None:
            raise GameError(f"result({state!r}, {move!r}) gave None. Is a `return` missing?")


def _contents(state: State) -> str:
    """Write out what a state holds. An object's own `repr` may show only its address."""
    attributes = getattr(state, "__dict__", None)
    return repr(attributes) if attributes else repr(state)


def legal_moves(game: Game, state: State) -> list[Move]:
    """Return the moves or the outcomes of chance in `state`. A finished game has none."""
    if game.is_terminal(state):
        return []
    _, moves = options(game, state)
    return moves


def picture_if_any(game: Game, state: State) -> Picture | None:
    """Return the game's own picture of `state`, or None if it has none that suits its rules."""
    if not callable(getattr(game, "picture", None)):
        return None
    try:
        return _examined_picture(game, state)
    except Exception:
        if _has_changed_the_rules(game):
            return None
        raise


def _has_changed_the_rules(game: Game) -> bool:
    """Tell whether a game has a `result` of its own, but gets its `picture` from another game.

    That happens in a subclass, and in a wrapper. Its states may then be of a new kind, which the
    other game's picture was not written for.
    """
    for owner in (game, *type(game).__mro__):
        defined_here = getattr(owner, "__dict__", {})
        if "picture" in defined_here:
            return False
        if "result" in defined_here:
            return True
    return False


def _examined_picture(game: Any, state: State) -> Picture:
    """Return a copy of `game.picture(state)`, or raise `PictureError` if it is wrong."""
    picture = game.picture(state)
    called = f"{type(game).__name__}.picture({state!r:.200})"
    if picture is None:
        raise PictureError(f"{called} gave None. Is a `return` missing?")
    if not isinstance(picture, Picture):
        raise PictureError(
            f"{called} gave {picture!r:.80}. It must return a SquareGrid, a HexGrid or a Graph "
            "from adversarial.picture. To show a state as text, write show(state)."
        )
    moves = legal_moves(game, state)
    # `actions` means nothing after the end or at a chance node, so a picture may list anything.
    player_chooses = _player_chooses(game, state)
    for clicks in picture.moves:
        require_hashable(clicks.move, "move")
        if player_chooses and clicks.move not in moves:
            error = illegal(game, state, clicks.move)
            raise PictureError(f"{called} offers a move that the rules refuse. {error}")
    return picture.with_only(moves)


# The optional parts


def parts_to_examine(game: Game) -> list[str]:
    """Return the names of the game's optional parts that `examine_part` can try."""
    return [part for part in _EXAMINERS if getattr(game, part, None) is not None]


def examine_part(game: Game, state: State, part: str) -> None:
    """Use one optional part in `state`, as the tools would. Raise `GameError` if it is wrong.

    An error that the part itself raises is passed on.
    """
    given = getattr(game, part)
    if part != "sides" and not callable(given):
        raise GameError(
            f"{type(game).__name__}.{part} is {given!r:.80}, but the tools expect a method. "
            "If it means something else in your game, give it another name."
        )
    _EXAMINERS[part](game, state)


def _examine_sides(game: Any, state: State) -> None:
    sides = game.sides
    # A game may use the word `sides` for something that is not text, such as a die's numbers.
    if not isinstance(sides, Collection) or not any(isinstance(name, str) for name in sides):
        return
    players = players_of(game)
    names = {name for name in sides if isinstance(name, str) and name}
    if not isinstance(sides, tuple | list) or len(sides) != players or len(names) != players:
        raise GameError(
            f"{type(game).__name__}.sides is {sides!r:.80}, but it must be a tuple with a "
            f"different name for each of the {players} players. "
            "If it means something else in your game, give it another name."
        )


def _examine_move_name(game: Game, state: State) -> None:
    if _player_chooses(game, state):
        for move in legal_moves(game, state):
            _require_words(game, "move_name", state, move)


def _examine_tell(game: Game, state: State) -> None:
    if not _player_chooses(game, state):
        for outcome in legal_moves(game, state):
            _require_words(game, "tell", state, outcome)


def _examine_ending(game: Game, state: State) -> None:
    if game.is_terminal(state):
        _require_words(game, "ending", state)


def _examine_why_not(game: Game, state: State) -> None:
    """Ask about each place of the board on which no move starts."""
    picture = picture_if_any(game, state)
    if picture is None or not _player_chooses(game, state):
        return
    starts: set[Place] = set()
    for clicks in picture.moves:
        starts.update(clicks.places[:1], clicks.also)
    for place in picture.centres:
        if place not in starts:
            _require_words(game, "why_not", state, place)


def _player_chooses(game: Game, state: State) -> bool:
    return not game.is_terminal(state) and game.to_move(state) != CHANCE


def _require_words(game: Game, method: str, *arguments: Any) -> None:
    """Raise `GameError` unless a method such as `ending` returns a string."""
    words = getattr(game, method)(*arguments)
    if isinstance(words, str):
        return
    listed = ", ".join(f"{argument!r:.200}" for argument in arguments)
    called = f"{type(game).__name__}.{method}({listed})"
    if words is None:
        raise GameError(f'{called} gave None. Is a `return` missing? To say nothing, return "".')
    raise GameError(f"{called} gave {words!r:.80}. It must return a string.")


# `why_not` is asked about the places of the picture, so the picture is examined before it.
_EXAMINERS: dict[str, Callable[[Game, State], object]] = {
    "sides": _examine_sides,
    "picture": picture_if_any,
    "move_name": _examine_move_name,
    "tell": _examine_tell,
    "ending": _examine_ending,
    "why_not": _examine_why_not,
}
