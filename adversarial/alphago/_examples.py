"""Games to learn from: the teacher's, and the networks' own."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from adversarial.alphago._planes import advance_all, describe, describe_all, turned
from adversarial.alphago.network import Weights, policy, run
from adversarial.fast import go_kernel as kernel
from adversarial.fast import uct
from adversarial.fast.go import pack
from adversarial.game import MAX
from adversarial.games import Go
from adversarial.games.go import PASS, GoState

DECIDED = 0.9  # Beyond this value, all moves look alike to the teacher, and it stops.
MOST_RANDOM = 3  # Moves at the start of a game, so that no two are alike.
KEPT = 4  # Positions from each game for the value network. More would mostly repeat the result.


class Examples(NamedTuple):
    """Four arrays, with one entry for each position."""

    boards: Any
    moves: Any  # The point that was played, numbered row after row.
    results: Any  # Of the game, for the player to move.
    games: Any  # The number of the game.

    def take(self, which: Any) -> "Examples":
        return Examples(*(array[which] for array in self))

    def batch(self, rng: np.random.Generator, count: int) -> "Examples":
        """`count` examples at random, each turned or reflected at random."""
        boards, moves, results, games = self.take(rng.integers(len(self.boards), size=count))
        size = boards.shape[-1]
        sources = np.array([turned(np.arange(size**2).reshape(size, size), s) for s in range(8)])
        sources = sources.reshape(8, -1)[rng.integers(8, size=count)]
        boards = np.take_along_axis(boards.reshape(count, -1), sources, 1).reshape(boards.shape)
        return Examples(boards, (sources == moves[:, None]).argmax(1), results, games)


def joined(parts: Iterable[Examples]) -> Examples:
    """All of `parts`, with their games numbered afresh."""
    numbered, first = [], 0
    for part in parts:
        numbered.append(part._replace(games=part.games + first))
        first += int(part.games.max(initial=-1)) + 1
    return Examples(*map(np.concatenate, zip(*numbered, strict=True)))


def board_for(game: Go, state: GoState) -> Any:
    """A state as the networks see it."""
    packed = pack(game, state)
    board = np.empty((game.size, game.size), np.uint16)
    describe(packed, board)
    return board


def teacher_games(game: Go, count: int, *, simulations: int, seed: int = 0) -> Examples:
    """The moves that plain UCT makes against itself, until it is sure who has won."""
    rng, boards, moves, results, games = Random(seed), [], [], [], []
    for index in range(count):
        state, lead, movers = game.initial, 0.0, []
        for _ in range(rng.randint(0, MOST_RANDOM)):
            if not game.is_terminal(state):
                state = game.result(state, game.playout_move(state, rng))
        while not game.is_terminal(state) and abs(lead) < DECIDED:
            verdict = uct(game, state, simulations=simulations, seed=rng.getrandbits(32))
            board, move, lead = board_for(game, state), verdict.move, verdict.value
            if move != PASS and board[move] & 1:
                boards.append(board)
                moves.append(move[0] * game.size + move[1])
                movers.append(1 if state.mover == MAX else -1)
            state = game.result(state, move)
        results += [sign * np.sign(lead) for sign in movers]
        games += [index] * len(movers)
    return Examples(
        np.array(boards, np.uint16).reshape(-1, game.size, game.size),
        np.array(moves, np.int32),
        np.array(results, np.float32),
        np.array(games, np.int32),
    )


class Played(NamedTuple):
    examples: Examples
    plies: Any  # For each example, how many moves came before it.
    outcomes: Any  # For each game, Black's result.


def play_all(game: Go, players: Sequence[Weights | None], who: Any, rng: Any) -> Played:
    """Many games in step. `players[who(ply)[g]]` moves in game g, and None moves at random.

    A player draws each move from its policy, and passes only when no move is sensible.
    """
    games = np.tile(pack(game, game.initial), (len(who(0)), 1))
    records, ply = [], 0
    while len(live := np.flatnonzero(games[:, kernel.PASSES] < 2)):
        boards = np.empty((len(live), game.size, game.size), np.uint16)
        describe_all(games, live, boards)
        sensible = (boards & 1).reshape(len(live), -1) > 0
        can_move, turn, scores = sensible.any(1), who(ply)[live], np.zeros(sensible.shape)
        for index, weights in enumerate(players):
            if weights is not None and (mine := can_move & (turn == index)).any():
                scores[mine] = run(policy, weights, boards[mine])
        # The highest after adding Gumbel noise is a draw from the policy.
        moves = np.where(sensible, scores + rng.gumbel(size=scores.shape), -np.inf).argmax(1)
        advance_all(games, live, np.where(can_move, moves, -1), game.size)
        records.append([a[can_move] for a in (boards, moves, live, np.full(len(live), ply))])
        ply += 1
    fields = (kernel.MOVER, kernel.MINE, kernel.THEIRS)
    outcomes = np.array([kernel.outcome(row, *row[[*fields]]) for row in games], np.float32)
    boards, moves, numbers, plies = map(np.concatenate, zip(*records, strict=True))
    results = np.where(plies % 2, -outcomes[numbers], outcomes[numbers])
    return Played(Examples(boards, moves, results, numbers), plies, outcomes)


def duel(
    game: Go, one: Weights, other: Weights, seat: int, count: int, rng: Any
) -> tuple[Examples, Any]:
    """The moves that `one` makes from `seat` in `count` games, and its result in each."""
    opening = rng.integers(MOST_RANDOM + 1, size=count)
    examples, plies, outcomes = play_all(
        game, [one, other, None], lambda ply: np.where(ply < opening, 2, ply % 2 != seat), rng
    )
    own = (plies % 2 == seat) & (plies >= opening[examples.games])
    return examples.take(own), outcomes if seat == MAX else -outcomes


def value_games(game: Go, supervised: Weights, improved: Weights, count: int, rng: Any) -> Examples:
    """The first policy opens, one move is random, and the second policy plays to the end.

    The position after the random move is kept, with a few later ones.
    """
    random_ply = rng.integers(game.size**2, size=(2, count)).min(0)  # More often early than late.
    examples, plies, _ = play_all(
        game, [supervised, None, improved], lambda ply: 1 + np.sign(ply - random_ply), rng
    )
    later = plies - random_ply[examples.games]
    order = np.lexsort((rng.random(len(later)) * (later > 1), examples.games))
    examples = examples.take(order[later[order] > 0])
    rank = np.arange(len(examples.games)) - np.searchsorted(examples.games, examples.games)
    return examples.take(rank < KEPT)
