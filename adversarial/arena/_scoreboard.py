"""The running count of a tournament: who won each game, and who forfeited.

It keeps one byte for a game, so that ten million games fit in memory. The moves stay on disk.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from adversarial.arena._overruns import Overruns
from adversarial.arena._records import Limit, Record, Settings
from adversarial.arena._schedule import Pairing, pairings
from adversarial.arena._statistics import Interval, Tally, interval, ratings

# A game's byte holds the half points that the first name of its pairing got.
LOST, DRAWN, WON = 0, 1, 2
UNPLAYED = 255

NOT_FORFEITS = ("finished", "too long")


class Standing(NamedTuple):
    """One agent's row in the standings."""

    name: str
    score: Interval
    elo: float
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int


class Offence(NamedTuple):
    """An agent, and a reason for which it has forfeited."""

    name: str
    reason: str


class Example(NamedTuple):
    """One forfeited game. The earliest in the schedule sorts first, whichever ended first."""

    pair: int
    players: list[str]
    detail: str


class Scoreboard:
    """The result of each game of a tournament, whether or not all have been played."""

    def __init__(self, settings: Settings, records: Iterable[Record]) -> None:
        self.names = list(settings.agents)
        self.pairings = list(pairings(self.names, settings.against))
        self.played = 0
        self.total = 2 * settings.pairs * len(self.pairings)
        self.limits: dict[str, Limit] = {}
        self.forfeits = Counter[Offence]()
        self.examples: dict[Offence, Example] = {}
        self.excused = Counter[str]()  # Moves that were late by a jump of the clock.
        self.overruns = Overruns(settings.nodes)
        # Each opening has two bytes. In the first game, the pairing's first name is in seat 0.
        self._half_points = {
            pairing: bytearray([UNPLAYED]) * (2 * settings.pairs) for pairing in self.pairings
        }
        for record in records:
            self.add(record)

    @property
    def finished(self) -> bool:
        """Whether every game has been played."""
        return self.played == self.total

    def pairing_of(self, players: Sequence[str]) -> Pairing:
        """Return two players' names in the order in which the schedule has them."""
        first, second = players
        if (first, second) in self._half_points:
            return Pairing(first, second)
        return Pairing(second, first)

    def has(self, players: Sequence[str], pair: int) -> bool:
        """Tell whether these players have played that opening from these seats."""
        pairing = self.pairing_of(players)
        seat = players.index(pairing.one)
        return self._half_points[pairing][2 * pair + seat] != UNPLAYED

    def add(self, record: Record) -> None:
        """Count one game."""
        self._require_awaited(record)
        pairing = self.pairing_of(record["players"])
        seat = record["players"].index(pairing.one)
        if record["winner"] is None:
            half_points = DRAWN
        elif record["winner"] == seat:
            half_points = WON
        else:
            half_points = LOST
        self._half_points[pairing][2 * record["pair"] + seat] = half_points
        self.played += 1
        self._note_conduct(record)

    def _require_awaited(self, record: Record) -> None:
        """Raise an error unless this is a game of the schedule that has not been counted."""
        players, pair = record["players"], record["pair"]
        try:
            awaited = pair >= 0 and not self.has(players, pair)
        except (AttributeError, LookupError, TypeError, ValueError):
            awaited = False
        if not awaited or record["winner"] not in (0, 1, None):
            raise ValueError(
                f"The game of {players} on opening {pair} is recorded twice, is damaged, or "
                "belongs to another tournament."
            )

    def _note_conduct(self, record: Record) -> None:
        """Note what limited each player of a game, and whether it forfeited."""
        self.overruns.add(record)
        for name, moves in zip(record["players"], record.get("excused", ()), strict=False):
            if moves:
                self.excused[name] += moves
        for seat, name in enumerate(record["players"]):
            limit = record["limits"][seat]
            if limit is not None:
                self.limits[name] = limit
            if record["reason"] not in NOT_FORFEITS and record["winner"] != seat:
                offence = Offence(name, record["reason"])
                example = Example(record["pair"], record["players"], record["detail"])
                self.forfeits[offence] += 1
                self.examples[offence] = min(example, self.examples.get(offence, example))

    def _points(self, name: str, opponents: Iterable[str]) -> list[float | None]:
        """List `name`'s points in each game, two to an opening. A game not yet played is None."""
        points: list[float | None] = []
        for opponent in opponents:
            for mine in self._half_points.get(Pairing(name, opponent), b""):
                points.append(None if mine == UNPLAYED else mine / 2)
            for theirs in self._half_points.get(Pairing(opponent, name), b""):
                points.append(None if theirs == UNPLAYED else 1 - theirs / 2)
        return points

    def pair_scores(self, name: str, opponents: Iterable[str]) -> list[float]:
        """List `name`'s share of the points, for each opening that was played from both seats."""
        points = self._points(name, opponents)
        scores = []
        for first_game, second_game in zip(points[0::2], points[1::2], strict=True):
            if first_game is not None and second_game is not None:
                scores.append((first_game + second_game) / 2)
        return scores

    def elo(self) -> dict[str, float]:
        """Rate every agent from the games so far."""
        tallies: dict[tuple[str, str], Tally] = {}
        for pairing, half_points in self._half_points.items():
            played = [half for half in half_points if half != UNPLAYED]
            tallies[pairing] = Tally(points=sum(played) / 2, games=len(played))
        return ratings(self.names, tallies)

    def standings(self) -> list[Standing]:
        """List each agent that has finished a pair of games, with the best score first."""
        elo = self.elo()
        forfeits = Counter[str]()
        for offence, times in self.forfeits.items():
            forfeits[offence.name] += times

        rows = []
        for name in self.names:
            scores = self.pair_scores(name, self.names)
            if not scores:
                continue
            points = self._points(name, self.names)
            wins, draws, losses = points.count(1), points.count(0.5), points.count(0)
            games = wins + draws + losses
            score = interval(scores)
            rows.append(
                Standing(name, score, elo[name], games, wins, draws, losses, forfeits[name])
            )
        return sorted(rows, key=lambda row: (-row.score.mean, -row.elo, row.name))
