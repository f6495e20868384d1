"""Playing games between processes, and writing down what happened."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from threading import Event
from typing import Any

from adversarial.arena._bench import Bench, Forfeit
from adversarial.arena._moves import follow, read, written
from adversarial.arena._records import FORMAT
from adversarial.arena._schedule import Fixture, outcome, seed_of
from adversarial.arena.playing import LONGEST_GAME
from adversarial.game import CHANCE, GameError
from adversarial.search.budget import Budget

SECONDS_TO_START = 30
GRACE = 1.0  # How long a late agent is waited for, to learn why it is late.
PATIENCE = 5.0  # With a node budget, a move may take this many seconds, and 1 ms a node.


@dataclass(frozen=True)
class Rules:
    """All that a referee needs, in a form that can travel to another machine."""

    game: bytes
    sources: dict[str, tuple[Any, ...]]
    budget: Budget
    seconds: float  # For the agents that know only a clock.
    seed: int
    megabytes: int


def play_batch(rules: Rules, fixtures: list[Fixture]) -> list[dict[str, Any]]:
    """One task for an executor."""
    return list(play(rules, fixtures, Event()))


def play(rules: Rules, fixtures: Iterable[Fixture], stop: Event) -> Iterator[dict[str, Any]]:
    """The record of each game, one game at a time."""
    with closing(Bench(rules.megabytes, stop)) as bench:
        referee = Referee(rules, bench)
        for fixture in fixtures:
            yield referee.play(fixture)


class Referee:
    def __init__(self, rules: Rules, bench: Bench) -> None:
        self.rules, self.bench, self.game = rules, bench, pickle.loads(rules.game)
        self.never_start: dict[str, str] = {}  # Those that hung at start-up, and are not retried.

    def play(self, fixture: Fixture) -> dict[str, Any]:
        moves, thoughts = list(fixture.opening), [None] * len(fixture.opening)
        limits, failures = zip(*(self._start(fixture, seat) for seat in (0, 1)), strict=True)
        if any(failures):
            winner = None if all(failures) else failures.index("")
            reason, detail = "start-up", " ".join(filter(None, failures))
        else:
            winner, reason, detail = self._contest(fixture, limits, moves, thoughts)
        for name in fixture.players:
            self.bench.rest(name)
        return {
            "format": FORMAT,
            "players": list(fixture.players),
            "pair": fixture.pair,
            "winner": winner,
            "reason": reason,
            "detail": detail,
            "limits": list(limits),
            "opening": len(fixture.opening),
            "moves": moves,
            "thoughts": thoughts,
        }

    def _start(self, fixture: Fixture, seat: int) -> tuple[str | None, str]:
        """What limits the agent, or why it cannot play."""
        rules, name = self.rules, fixture.players[seat]
        source = rules.sources[name]
        if name in self.never_start:
            return None, self.never_start[name]
        if source[0] == "file" and not Path(source[1]).is_file():
            raise ValueError(f"There is no file {source[1]} on a machine that is playing games.")
        seed = seed_of(rules.seed, fixture.players, fixture.pair, seat)
        request = ("start", source, rules.game, rules.budget, rules.seconds, seed)
        slow = f"It was still loading after {SECONDS_TO_START} s."
        self.bench.ready(name)
        try:
            return self.bench.ask(name, request, SECONDS_TO_START, slow)["limit"], ""
        except Forfeit as forfeit:
            reason, detail = forfeit.args
            detail = f"{name} could not start. {detail}"
            if reason == "timeout":
                self.never_start[name] = detail
            return None, detail

    def _contest(
        self, fixture: Fixture, limits: tuple[Any, ...], moves: list[Any], thoughts: list[Any]
    ) -> tuple[int | None, str, str]:
        """Play on, adding to `moves` and `thoughts`. Give the winner, the reason and a detail."""
        game, told = self.game, [0, 0]
        state = [game.initial, *(state for _, state in follow(game, game.initial, moves))][-1]
        dice = Random(seed_of(self.rules.seed, sorted(fixture.players), fixture.pair))
        while not game.is_terminal(state):
            if len(moves) >= LONGEST_GAME:
                return None, "too long", f"It was called a draw after {LONGEST_GAME:,} moves."
            seat, thought = game.to_move(state), None
            if seat == CHANCE:
                move = outcome(game, state, dice)
            elif seat not in (0, 1):
                raise GameError(f"to_move({state!r}) gave {seat!r}, and not MAX, MIN or CHANCE.")
            else:
                try:
                    reply = self._ask(fixture.players[seat], limits[seat], moves[told[seat] :])
                    move, thought = read(game, state, reply["move"]), reply["thought"]
                except Forfeit as forfeit:
                    return 1 - seat, *forfeit.args
                except GameError:
                    detail = f"It played {reply['move']}. Has it changed its game or its state?"
                    return 1 - seat, "illegal", detail
                told[seat] = len(moves)
            moves.append(written(move))
            thoughts.append(thought)
            state = game.result(state, move)
        first, second = game.utility(state, 0), game.utility(state, 1)
        return None if first == second else int(second > first), "finished", ""

    def _ask(self, name: str, limit: str, played: list[Any]) -> Any:
        nodes, allowed = self.rules.budget.nodes, self.rules.seconds
        if nodes is not None and limit != "clock":
            allowed = PATIENCE + nodes / 1000
        had = f"{1000 * allowed:,.10g} ms"
        hung = f"It had {had}, and was stopped {GRACE:g} s later with no move."
        reply = self.bench.ask(name, ("move", played), allowed + GRACE, hung)
        if reply["seconds"] > allowed:  # By its own process's clock, so that pipes cost it nothing.
            raise Forfeit("timeout", f"It took {1000 * reply['seconds']:,.1f} ms, and had {had}.")
        return reply
