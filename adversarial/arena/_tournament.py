"""Matches and round robins."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from math import comb
from numbers import Real
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from adversarial.arena._budget import USUAL_SECONDS
from adversarial.arena._entries import entries
from adversarial.arena._records import FORMAT, STANDINGS, recording
from adversarial.arena._referee import Rules
from adversarial.arena._report import as_csv
from adversarial.arena._results import Results, load
from adversarial.arena._roster import plays
from adversarial.arena._running import batches, run_here, run_on, with_bar
from adversarial.arena._schedule import fixtures, openings
from adversarial.arena.naming import name_game
from adversarial.game import Game, GameError, players_of, require_game
from adversarial.plumbing.files import write_whole
from adversarial.plumbing.machine import cores
from adversarial.plumbing.numbers import whole_number
from adversarial.running.pack import pack
from adversarial.search.budget import Budget

MOST_GAMES = 10_000_000
MOST_WORKERS = 1_024
LONGEST_MOVE = 3_600


def match(game: Game, first: Any, second: Any, **settings: Any) -> Results:
    """A `tournament` between two agents."""
    return tournament(game, [first, second], **settings)


def tournament(
    game: Game,
    agents: Iterable[Any] | Mapping[str, Any],
    *,
    pairs: int = 10,
    nodes: int | None = None,
    seconds: float = USUAL_SECONDS,
    seed: int = 0,
    opening: int = 2,
    against: str | None = None,
    out: str | PathLike[str] | None = None,
    megabytes: int = 1_024,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Results:
    """Every two agents play `pairs` random openings of `opening` plies, each from both seats.

    An agent is a roster name, a file, an agent function or class, or a heuristic. A dict names
    them. A move may take `seconds`, or `nodes` if that is given. With `against`, the others play
    only that agent. With `out`, the games are kept in that folder, and a second call resumes.
    `workers` games are played at once, by default one a core, unless there is an `executor`.
    """
    require_game(game)
    if players_of(game) != 2:
        raise GameError(f"A tournament needs a game for two players, not {players_of(game)}.")
    pairs, seed = (
        whole_number("pairs", pairs, 1, MOST_GAMES),
        whole_number("seed", seed, -(2**63), 2**63),
    )
    opening, megabytes = (
        whole_number("opening", opening, 0, 100),
        whole_number("megabytes", megabytes, 64, 2**24),
    )
    nodes = None if nodes is None else whole_number("nodes", nodes, 1, 10**12)
    workers = cores() if workers is None else whole_number("workers", workers, 1, MOST_WORKERS)
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, Real)
        or not 0 < seconds <= LONGEST_MOVE
    ):
        raise ValueError(f"seconds is a number above 0, up to {LONGEST_MOVE:,}, not {seconds!r}.")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor is a concurrent.futures.Executor, not {executor!r}.")
    entered = entries(agents)
    if against is not None and against not in entered:
        raise ValueError(
            f"against is one of the agents, {', '.join(entered)}, so enter {against!r} too."
        )
    for name, (source, _) in entered.items():
        if source[0] == "roster" and not plays(source[1], game):
            raise GameError(f"{name} plays only Isolation, and not {type(game).__name__}.")
    if 2 * pairs * (len(entered) - 1 if against else comb(len(entered), 2)) > MOST_GAMES:
        raise ValueError(f"That is over {MOST_GAMES:,} games. Use fewer pairs or fewer agents.")
    next(openings(game, opening, Random(0)))  # A game that cannot be played leaves no folder.

    budget = Budget(nodes, None if nodes else float(seconds))
    sources = {name: entry.source for name, entry in entered.items()}
    rules = Rules(pack(game), sources, budget, float(seconds), seed, megabytes)
    settings = {
        "format": FORMAT,
        "game": name_game(game),
        "agents": {name: entry.identity for name, entry in entered.items()},
        "against": against,
        "pairs": pairs,
        "opening": opening,
        "seed": seed,
        "nodes": nodes,
        "seconds": float(seconds),
        "megabytes": megabytes,
    }
    with ExitStack() as stack:
        if out is None:
            kept: list[dict[str, Any]] = []
            add: Any = kept.append
            results = Results(settings, lambda: kept, game)
        else:
            folder = Path(out).expanduser().absolute()
            add = stack.enter_context(recording(folder, settings))
            results = load(folder, game)
        done, total = results._progress()
        todo = (
            fixture
            for a, b in results._halves
            for fixture in fixtures(game, a, b, pairs, opening, seed)
            if not results._has(fixture.players, fixture.pair)
        )
        work = batches(todo, total - done, workers)
        if executor is None:
            records = run_here(rules, work, min(workers, total - done))
        else:
            records = run_on(executor, rules, work)
        for record in stack.enter_context(closing(with_bar(records, done, total, progress))):
            add(record)
            results._count(record)
        if out is not None:
            write_whole(folder / STANDINGS, as_csv(results))
    return results
