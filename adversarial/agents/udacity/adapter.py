"""Turning a Udacity player into one of our agents, and a Udacity score into one of our heuristics.

A player is an object with a method `get_move`. A score is a function `score(board, player)`.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from adversarial.agents.udacity import board, sample_players
from adversarial.agents.udacity.board import Board, PrivateMember, asker, start_clock
from adversarial.game import Agent, Evaluate, Game, Move, State
from adversarial.games.isolation import Isolation, IsolationState

# What that project's files call their players and their score, with the most wanted first.
USUAL_NAMES = ("CustomPlayer", "AlphaBetaPlayer", "MinimaxPlayer", "custom_score")

Score = Callable[[Board, Any], float]


class Unsuitable(Exception):
    """What was entered in a tournament cannot play its game."""


def provide_modules(folder: Path) -> None:
    """Let the files in `folder` import `isolation` and `sample_players`."""
    sys.modules["isolation"] = board
    sys.modules["isolation.isolation"] = board
    if not (folder / "sample_players.py").exists():
        sys.modules["sample_players"] = sample_players


def is_player(thing: Any) -> bool:
    """Tell whether `thing` is a Udacity player, or a class of them."""
    return hasattr(thing, "get_move")


def is_named_like_a_score(first: str, second: str, game: Game) -> bool:
    """Tell whether the names of a function's first two parameters show that it is a score."""
    return first in ("game", "board") and second == "player" and isinstance(game, Isolation)


def require_a_board_fits(game: Game) -> None:
    """Raise `Unsuitable` unless a `Board` can show the positions of `game`."""
    if not isinstance(game, Isolation) or game.slip:
        raise Unsuitable("Code for Udacity's Board can play only Isolation, with no slip.")


class _StandIn:
    """Takes the place on a board of a player who is not in this process."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"this player is a stand-in for an agent, and has no {name!r}")


def as_agent(player: Any, seconds: float) -> Agent:
    """Return an agent that asks `player` for each move, with `seconds` on its clock."""
    ask = asker(player)
    opponent = _StandIn()

    def agent(game: Game, state: State) -> Move:
        time_left = start_clock(seconds)
        players = (player, opponent) if state.mover == 0 else (opponent, player)
        return ask(Board.from_state(state, *players), time_left)

    return agent


def as_heuristic(score: Score) -> Evaluate:
    """Return a heuristic that shows each state to `score` as a board."""
    players = (_StandIn(), _StandIn())

    def evaluate(state: State, player: int) -> float:
        value = score(Board.from_state(state, *players), players[player])
        if not hasattr(value, "real") or value != value:  # Only NaN differs from itself.
            raise ValueError(f"the heuristic returned {value!r:.60}, and not a number")
        return value

    return evaluate


def name_of(error: BaseException) -> str:
    """Name the class of an error as the agent's author knows it."""
    return "AttributeError" if isinstance(error, PrivateMember) else type(error).__name__


def advice_on(error: BaseException, state: State) -> str:
    """Suggest why an agent raised `error` in `state`. Each sentence starts with a space."""
    advice = ""
    if _took_a_state_for_a_board(error):
        advice += " For Udacity's board, name a heuristic's parameters (game, player)."
    if isinstance(state, IsolationState) and None in state.squares:
        advice += " The board was still empty of one piece or both: can it place a piece?"
    return advice


def _took_a_state_for_a_board(error: BaseException) -> bool:
    if not isinstance(error, AttributeError) or error.name is None:
        return False
    return isinstance(error.obj, IsolationState) and hasattr(Board, error.name)
