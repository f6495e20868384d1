"""Which games are played. A game depends only on the seed, the two names and its number."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from adversarial.arena._moves import written
from adversarial.game import CHANCE, Game, GameError, odds, options
from adversarial.search.monte_carlo import usual_policy

BLOCK = 4  # So many agents meet all the others before the next do, and their processes stay up.
MOST_REPEATS = 50
MOST_FAILURES = 1_000


class Fixture(NamedTuple):
    players: tuple[str, str]
    pair: int
    opening: list[Any]  # Written moves.


def seed_of(*parts: Any) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(parts).encode()).digest()[:4])


def pairings(names: Sequence[str], against: str | None) -> Iterator[tuple[str, str]]:
    if against is not None:
        yield from ((name, against) for name in names if name != against)
        return
    for start in range(0, len(names), BLOCK):
        for j in range(start + 1, len(names)):
            yield from ((name, names[j]) for name in names[start : min(start + BLOCK, j)])


def outcome(game: Game, state: Any, rng: Random) -> Any:
    """A random move, or a roll of the dice. The order in which a game lists them does not count."""
    player, moves = options(game, state)
    pairs = odds(game, state) if player == CHANCE else [(move, 1) for move in moves]
    pairs.sort(key=lambda pair: repr(written(pair[0])))
    return rng.choices(*zip(*pairs, strict=True))[0]


def openings(game: Game, plies: int, rng: Random) -> Iterator[list[Any]]:
    """Random starts of games that are not over. None repeats until new ones are hard to find."""
    seen, repeats, failures = set[str](), 0, 0
    policy = usual_policy(game) or outcome  # In Go, a random pass would give the game away.
    while failures < MOST_FAILURES:
        state, moves, left = game.initial, [], plies
        while left and not game.is_terminal(state):
            left -= (chosen := game.to_move(state) != CHANCE)
            moves.append(policy(game, state, rng) if chosen else outcome(game, state, rng))
            state = game.result(state, moves[-1])
        if game.is_terminal(state):
            failures += 1
        elif (text := repr(written(moves))) in seen and repeats < MOST_REPEATS:
            repeats += 1
        else:
            seen = {text} if text in seen else seen
            seen.add(text)
            repeats = failures = 0
            yield written(moves)
    raise GameError(f"This game is nearly always over within an opening of {plies} plies.")


def fixtures(game: Game, a: str, b: str, pairs: int, plies: int, seed: int) -> Iterator[Fixture]:
    starts = openings(game, plies, Random(seed_of(seed, *sorted((a, b)))))
    for pair, opening in enumerate(islice(starts, pairs)):
        yield Fixture((a, b), pair, opening)
        yield Fixture((b, a), pair, opening)
