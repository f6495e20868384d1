"""What a tournament found."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from adversarial.arena import _report
from adversarial.arena._budget import Thought
from adversarial.arena._moves import follow
from adversarial.arena._records import read_games, read_settings
from adversarial.arena._schedule import pairings
from adversarial.arena._statistics import Interval, interval, ratings
from adversarial.arena.naming import game_named
from adversarial.game import Game, Move, State

UNPLAYED = 255


@dataclass(frozen=True, repr=False)
class GameRecord:
    """One game. Two records are equal if the same agents played and thought the same."""

    players: tuple[str, str]  # In seat order.
    pair: int  # Which of these two agents' openings it was, from 0.
    winner: int | None  # A seat.
    reason: str
    detail: str
    opening: int  # How many of the moves were the random opening's.
    _moves: list[Any]
    _thoughts: list[Any]
    _results: "Results" = field(compare=False)

    @property
    def game(self) -> Game:
        return self._results.game

    @cached_property
    def _line(self) -> list[tuple[Move, State]]:
        return list(follow(self.game, self.game.initial, self._moves))

    @property
    def moves(self) -> list[Move]:
        return [move for move, _ in self._line]

    @property
    def states(self) -> list[State]:
        """The first state, and the state after each move."""
        return [self.game.initial, *(state for _, state in self._line)]

    @property
    def thoughts(self) -> list[Thought]:
        """For each move, the `.depth`, `.value` and `.proven` that its agent reported."""
        return [Thought(*thought or ()) for thought in self._thoughts]

    def __repr__(self) -> str:
        first, second = self.players
        end = "a draw" if self.winner is None else f"{self.players[self.winner]} won"
        why = f" Reason: {self.reason}. {self.detail}" * (self.reason != "finished")
        who = f"{first} against {second}, opening {self.pair}"
        return f"{who}: {end} after {len(self._moves)} plies.{why}"


class Standing(NamedTuple):
    name: str
    score: Interval
    elo: float
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int


class Results:
    """Shows as standings. It holds a byte a game, and reads the games only when asked for them."""

    def __init__(
        self,
        settings: dict[str, Any],
        records: Callable[[], Iterable[dict[str, Any]]],
        game: Game | None,
    ) -> None:
        self._settings, self._records, self._game = settings, records, game
        self.names: list[str] = list(settings["agents"])
        # For each pairing and opening, the first name's half points from each seat.
        self._halves = {
            pairing: bytearray([UNPLAYED]) * (2 * settings["pairs"])
            for pairing in pairings(self.names, settings["against"])
        }
        self._limits: dict[str, str] = {}
        self._forfeits = Counter[tuple[str, str]]()
        self._examples: dict[tuple[str, str], tuple[Any, str]] = {}
        for record in records():
            self._count(record)

    def _slot(self, players: Iterable[str], pair: int) -> tuple[bytearray, int]:
        a, b = players
        swapped = (a, b) not in self._halves
        return self._halves[(b, a) if swapped else (a, b)], 2 * pair + swapped

    def _has(self, players: Iterable[str], pair: int) -> bool:
        halves, slot = self._slot(players, pair)
        return halves[slot] != UNPLAYED

    def _count(self, record: dict[str, Any]) -> None:
        players, winner, pair = record["players"], record["winner"], record["pair"]
        try:
            stray = self._has(players, pair) or pair < 0 or winner not in (0, 1, None)
        except (LookupError, TypeError, ValueError):
            stray = True
        if stray:
            raise ValueError(
                f"The game of {players} on opening {pair} is recorded twice, is damaged, or "
                "belongs to another tournament."
            )
        halves, slot = self._slot(players, pair)
        halves[slot] = 1 if winner is None else 2 * (winner == slot % 2)
        for seat, name in enumerate(players):
            self._limits[name] = record["limits"][seat] or self._limits.get(name, "")
            if record["reason"] not in ("finished", "too long") and winner != seat:
                kind, example = (name, record["reason"]), ((pair, players), record["detail"])
                self._forfeits[kind] += 1
                self._examples[kind] = min(self._examples.get(kind, example), example)

    @cached_property
    def game(self) -> Game:
        if self._game is not None:
            return self._game
        if "#" in (name := self._settings["game"]):
            raise ValueError(f"To read moves of {name.split()[0]}, use load(folder, game=...).")
        return game_named(name)

    def games(self, name: str | None = None, opponent: str | None = None) -> list[GameRecord]:
        """Every game, or those of one agent or two, pair by pair with `name` in seat 0 first."""
        wanted = set(map(self._known, {name, opponent} - {None}))
        order = {frozenset(pairing): place for place, pairing in enumerate(self._halves)}
        found = [record for record in self._records() if wanted <= set(record["players"])]

        def place(record: dict[str, Any]) -> tuple[int, int, bool]:
            players = tuple(record["players"])
            second = players[0] != name if name else players not in self._halves
            return order[frozenset(players)], record["pair"], second

        found.sort(key=place)
        keys = ("pair", "winner", "reason", "detail", "opening", "moves", "thoughts")
        return [GameRecord(tuple(r["players"]), *(r[key] for key in keys), self) for r in found]  # type: ignore[call-arg]

    def _known(self, name: str | None) -> str:
        if name not in self.names:
            raise ValueError(f"{name!r:.60} is not a name here. They are {', '.join(self.names)}.")
        return str(name)

    def _points(self, name: str, opponent: str | None) -> list[float | None]:
        """`name`'s points in each game, two to an opening."""
        self._known(name)
        points: list[float | None] = []
        for other in self.names if opponent is None else [self._known(opponent)]:
            mine = self._halves.get((name, other), b"")
            points += [None if half == UNPLAYED else half / 2 for half in mine]
            theirs = self._halves.get((other, name), b"")
            points += [None if half == UNPLAYED else 1 - half / 2 for half in theirs]
        return points

    def pair_scores(self, name: str, opponent: str | None = None) -> list[float]:
        """`name`'s share of the points, for each opening that was played from both seats."""
        points = self._points(name, opponent)
        pairs = zip(points[::2], points[1::2], strict=True)
        return [(a + b) / 2 for a, b in pairs if a is not None and b is not None]

    def score(self, name: str, opponent: str | None = None) -> Interval:
        """`name`'s share of the points against one opponent or all, with its 95% interval."""
        if not (scores := self.pair_scores(name, opponent)):
            raise ValueError(f"{name} has played no pair of games against {opponent or 'anyone'}.")
        return interval(scores)

    def elo(self) -> dict[str, float]:
        """Ratings with a mean of 1500."""
        points = {}
        for pairing, halves in self._halves.items():
            played = [half for half in halves if half != UNPLAYED]
            points[pairing] = sum(played) / 2, len(played)
        return ratings(self.names, points)

    def standings(self) -> list[Standing]:
        """A row for each agent that has finished a pair of games, the best score first."""
        rows, elo = [], self.elo()
        for name in filter(self.pair_scores, self.names):
            points = Counter(self._points(name, None))
            results = points[1], points[0.5], points[0]
            forfeits = sum(count for (who, _), count in self._forfeits.items() if who == name)
            rows.append(
                Standing(name, self.score(name), elo[name], sum(results), *results, forfeits)
            )
        return sorted(rows, key=lambda row: (-row.score.mean, -row.elo, row.name))

    def _progress(self) -> tuple[int, int]:
        """How many games are played, and how many there are to be."""
        total = 2 * self._settings["pairs"] * len(self._halves)
        return total - sum(halves.count(UNPLAYED) for halves in self._halves.values()), total

    def __repr__(self) -> str:
        return _report.as_text(self)

    def _repr_html_(self) -> str:
        return _report.as_html(self)


def load(folder: str | PathLike[str], game: Game | None = None) -> Results:
    """The results in a tournament's folder. A `game` of your own is needed to read its moves."""
    path = Path(folder).expanduser().absolute()
    return Results(read_settings(path), lambda: read_games(path), game)
