"""Turning a Udacity player into one of our agents, and a Udacity score into one of our heuristics.

A player is an object with a method `get_move`. A score is a function `score(board, player)`.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from adversarial.agents.udacity import isolation, sample_players
from adversarial.agents.udacity.asking import asker, generation_of, start_clock
from adversarial.agents.udacity.board import Board
from adversarial.agents.udacity.trails import WithTrails
from adversarial.game import Agent, Evaluate, Game, Move, State
from adversarial.games.isolation import Isolation

# What that project's files call their players and their score, with the most wanted first.
USUAL_NAMES = ("CustomPlayer", "AlphaBetaPlayer", "MinimaxPlayer", "custom_score")

Score = Callable[[Board, Any], float]


class Unsuitable(Exception):
    """What was entered in a tournament cannot play its game."""


def provide_modules(folder: Path) -> None:
    """Let the files in `folder` import `isolation` and `sample_players`."""
    sys.modules["isolation"] = isolation
    sys.modules["isolation.isolation"] = isolation
    if not (folder / "sample_players.py").exists():
        sys.modules["sample_players"] = sample_players


def is_player(thing: Any) -> bool:
    """Tell whether `thing` is a Udacity player, or a class of them."""
    return hasattr(thing, "get_move")


def is_named_like_a_score(first: str, second: str, game: Game) -> bool:
    """Tell whether the names of a function's first two parameters show that it is a score."""
    return first in ("game", "board") and second == "player" and isinstance(game, Isolation)


def for_boards(game: Game) -> Game:
    """Return `game` with the states that `as_agent` and `as_heuristic` need, if it is Isolation."""
    if not isinstance(game, Isolation) or game.slip:
        raise Unsuitable("Code for Udacity's Board can play only Isolation, with no slip.")
    return WithTrails(game)


class _StandIn:
    """Takes the place on a board of a player who is not in this process."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(
            f"this player is a stand-in for an agent, and has no {name!r}. An opponent is always "
            "one, and so is the player of a heuristic that is entered without its class"
        )


def as_agent(player: Any, seconds: float) -> Agent:
    """Return an agent that asks `player` for each move, with `seconds` on its clock."""
    ask = asker(player)
    generation = generation_of(player)
    opponent = _StandIn()

    def agent(game: Game, state: State) -> Move:
        time_left = start_clock(seconds)
        first, second = (player, opponent) if state.mover == 0 else (opponent, player)
        return ask(Board.from_state(state, first, second, generation), time_left)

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
