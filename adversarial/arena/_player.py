"""The part of a game that runs in an agent's worker, together with the agent's code."""

import gc
import pickle
import random
import sys
from collections.abc import Mapping
from time import perf_counter, process_time
from typing import ClassVar, NamedTuple

from adversarial.agents.thoughts import Thought, think
from adversarial.arena._adapt import adapt
from adversarial.arena._forfeits import Forfeit, for_error, for_illegal, is_among
from adversarial.arena._moves import WrittenMove, follow, written
from adversarial.arena._records import Limit
from adversarial.arena._sources import Source
from adversarial.game import Agent, Game, State
from adversarial.running.interface import Service
from adversarial.search.budget import Budget


class Invitation(NamedTuple):
    """All that a player needs to begin a game."""

    source: Source
    packed_game: bytes
    budget: Budget
    seconds: float  # The time for a move, for an agent that knows only a clock.
    seed: int


class Turn(NamedTuple):
    """An agent's move. It is timed in the agent's own process, so messages cost it nothing."""

    move: WrittenMove
    thought: Thought | None
    clock_seconds: float
    cpu_seconds: float


class Seated(NamedTuple):
    """An agent, and its own copy of the game that it is playing."""

    agent: Agent
    game: Game


class Player(Service):
    """Plays one agent's games, one after another. The agent is loaded anew for each game.

    Each method returns a `Forfeit` if the agent goes wrong.
    """

    # With this, the order of a set of strings is the same in every run.
    environment: ClassVar[Mapping[str, str]] = {"PYTHONHASHSEED": "0"}
    output_is_measured = True

    def __init__(self) -> None:
        sys.dont_write_bytecode = True  # Nothing is left in a learner's folder.
        self._seated: Seated | None = None
        self._state: State = None

    def start(self, invitation: Invitation) -> Limit | Forfeit:
        """Load the agent for a new game, and say what limits its thinking."""
        self._seated = None
        self._state = None
        try:
            game = pickle.loads(invitation.packed_game)
            _seed(invitation.seed)
            entered = invitation.source.load()
            _seed(invitation.seed)  # Again, because loading may have imported NumPy.
            agent, limit, game = adapt(entered, game, invitation.budget, invitation.seconds)
            self._seated = Seated(agent, game)
            self._state = game.initial
            gc.collect()  # Otherwise the last game's garbage is collected on this game's clock.
        except BaseException as error:
            return for_error(error, self._state)
        return limit

    def move(self, played: list[WrittenMove]) -> Turn | Forfeit:
        """Follow the moves that were `played` since the last call, and let the agent choose."""
        try:
            return self._move(played)
        except BaseException as error:
            return for_error(error, self._state)

    def _move(self, played: list[WrittenMove]) -> Turn | Forfeit:
        assert self._seated is not None
        agent, game = self._seated
        for _, state in follow(game, self._state, played):
            self._state = state
        legal = list(game.actions(self._state))

        cpu_before = process_time()
        clock_before = perf_counter()
        move, thought = think(agent, game, self._state)
        clock_seconds = perf_counter() - clock_before
        cpu_seconds = process_time() - cpu_before

        if not is_among(move, legal):
            return for_illegal(move, legal)
        # The agent may return 1.0 for the move 1. The record holds the game's own form.
        move = legal[legal.index(move)]
        return Turn(written(move), thought, clock_seconds, cpu_seconds)


def _seed(seed: int) -> None:
    """Make the agent's random choices the same in every run."""
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
