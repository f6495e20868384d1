"""The process in which one agent plays. It is loaded afresh for each game."""

import gc
import pickle
import random
import sys
import traceback
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Any, ClassVar

from adversarial.arena import _budget
from adversarial.arena._adapt import Unsuitable, adapt, from_file
from adversarial.arena._moves import follow, written
from adversarial.arena._roster import roster_agent
from adversarial.arena._udacity import Board, PrivateMember
from adversarial.game import Move, State
from adversarial.games.isolation import IsolationState
from adversarial.running.interface import Service
from adversarial.search.budget import Budget

OURS = (str(Path(__file__).parent.parent), "<frozen")
LONGEST_DETAIL = 400


class Illegal(Exception):
    pass


class Player(Service):
    environment: ClassVar[Mapping[str, str]] = {"PYTHONHASHSEED": "0"}
    output_is_measured = True
    state: State = None

    def answer(self, request: str, *details: Any) -> dict[str, Any]:
        sys.dont_write_bytecode = True
        try:
            return self.start(*details) if request == "start" else self.move(*details)
        except BaseException as error:
            return {"fault": self.fault(error)}

    def start(
        self, source: tuple[Any, ...], game: bytes, budget: Budget, seconds: float, seed: int
    ) -> dict[str, Any]:
        self.__dict__.clear()
        self.game = pickle.loads(game)
        _seed(seed)
        kind, *where = source
        if kind == "file":
            thing = from_file(Path(where[0]), where[1])
        else:
            thing = roster_agent(where[0]) if kind == "roster" else pickle.loads(where[0])
        _seed(seed)  # Again, as only the first game finds numpy not yet imported.
        self.agent, limit = adapt(thing, self.game, budget, seconds)
        self.state = self.game.initial
        gc.collect()  # Or the last game's rubbish would be collected on this one's clock.
        return {"limit": limit}

    def move(self, played: list[Any]) -> dict[str, Any]:
        for _, state in follow(self.game, self.state, played):
            self.state = state
        moves = list(self.game.actions(self.state))
        _budget.latest.clear()
        start = perf_counter()
        move = self.agent(self.game, self.state)
        seconds = perf_counter() - start
        if not _among(move, moves):
            raise Illegal(_why_illegal(move, moves))
        thought = list(_budget.latest[0]) if _budget.latest else None
        return {"move": written(moves[moves.index(move)]), "seconds": seconds, "thought": thought}

    def fault(self, error: BaseException) -> tuple[str, str]:
        """A reason, and the cause in words."""
        if isinstance(error, Illegal | Unsuitable):
            return "illegal" if isinstance(error, Illegal) else "error", str(error)
        stack = traceback.extract_tb(error.__traceback__)
        frames = [frame for frame in stack if not frame.filename.startswith(OURS)]
        where = ""
        for frame in frames[-1:]:
            # A notebook cell's file has a name that means nothing, and that varies.
            file = "" if "ipykernel" in frame.filename else f" of {Path(frame.filename).name}"
            where = f" It was in {frame.name}, at line {frame.lineno}{file}."
        if isinstance(error, SystemExit):
            return "exit", f"It called exit({error.code!r:.60}).{where}"
        if isinstance(error, MemoryError):
            return "memory", f"It asked for more memory than there is.{where}"
        name = "AttributeError" if isinstance(error, PrivateMember) else type(error).__name__
        text = ""
        with suppress(Exception):
            text = str(error)[:LONGEST_DETAIL].rstrip(".")
        if isinstance(error, AttributeError) and _meant_a_board(error):
            where += " For Udacity's board, name a heuristic's parameters (game, player)."
        if isinstance(self.state, IsolationState) and None in self.state.squares:
            where += " The board was still empty of one piece or both: can it place a piece?"
        return "error", f"It raised {name}{': ' * bool(text)}{text}.{where}"


def _meant_a_board(error: AttributeError) -> bool:
    return isinstance(error.obj, IsolationState) and hasattr(Board, error.name or "")


def _seed(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def _among(move: Move, moves: list[Move]) -> bool:
    with suppress(Exception):  # An array will not say whether it equals a tuple.
        return move in moves
    return False


def _why_illegal(move: Move, moves: list[Move]) -> str:
    listed = ", ".join(map(repr, moves[:8])) + ", ..." * (len(moves) > 8)
    said = f"It returned {move!r:.100}, and the legal moves were {listed}."
    if _among(move, [None, (-1, -1)]):
        return f"{said} An agent must move even when every move loses, or time is short."
    if isinstance(move, list) and _among(tuple(move), moves):
        return f"{said} A move is a tuple, and not a list."
    if isinstance(move, tuple) and any(_among(part, moves) for part in move):
        return f"{said} An agent returns the move alone, and not a pair that holds it."
    return said
