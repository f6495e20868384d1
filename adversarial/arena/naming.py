"""Naming a game in text, for a tournament's settings and for the command."""

import ast
from contextlib import suppress

from adversarial.arena._fingerprint import fingerprint
from adversarial.game import Game
from adversarial.games import Chess, ConnectFour, Go, Isolation, Nim, Pig, TicTacToe

GAMES = (Isolation, TicTacToe, ConnectFour, Nim, Pig, Chess, Go)
BUILT_IN = {game.__name__: game for game in GAMES}


def game_named(text: str) -> Game:
    """The built-in game that `text` writes out, as in `Nim(3, 4)`. It is parsed, not run."""
    try:
        call = ast.parse(text.strip() + "()" * ("(" not in text), mode="eval").body
        assert isinstance(call, ast.Call) and isinstance(call.func, ast.Name)
        make = BUILT_IN[call.func.id]
        named = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
        values = [ast.literal_eval(value) for value in call.args]
    except (SyntaxError, ValueError, KeyError, AssertionError, RecursionError):
        raise ValueError(
            f"{text!r:.80} is not one of the games {', '.join(BUILT_IN)}, written with plain "
            "values, as in \"Isolation(5, 5, piece='queen')\"."
        ) from None
    try:
        game: Game = make(*values, **named)
    except TypeError as error:
        raise ValueError(f"Cannot make the game {text}: {error}.") from None
    return game


def name_game(game: Game) -> str:
    if type(game) in BUILT_IN.values():
        with suppress(ValueError):
            if game_named(repr(game)).initial == game.initial:
                return repr(game)
    return f"{type(game).__name__} #{fingerprint(game)}"
