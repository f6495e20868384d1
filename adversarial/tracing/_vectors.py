"""Reading a search of a game in which each player has a utility of their own.

Max-n returns a *vector*, with a number for each player, such as `(1, 7, 1)`. It may come alone, or
before or after a move. The right way to read it is the one that gives each leaf its utilities.

A paranoid search of the same game returns one player's number. That player is the one whose
utilities match what the search returned at the leaves.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from adversarial.game import CHANCE, MAX, MIN, Game, has_vectors, players_of, utilities
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._contents import Numbers, Slot, numbers_in, parts_of, plain
from adversarial.tracing.trace import Node

SAMPLE = 50  # This many leaves are enough to tell what the search returns.


@dataclass
class VectorReader:
    """One way to take a vector out of what a search returns."""

    players: int
    position: Any  # The vector's index, key or attribute, or None if the vector comes alone.

    def read(self, returned: Any) -> tuple[float, ...] | None:
        if self.position is not None:
            returned = dict(parts_of(returned)).get(self.position)
        if isinstance(returned, dict) and set(returned) == set(range(self.players)):
            returned = [returned[player] for player in range(self.players)]
        returned = plain(returned)
        if _has_length(returned, self.players) and all(map(is_number, returned)):
            return tuple(map(plain, returned))
        return None


def _has_length(thing: Any, length: int) -> bool:
    return isinstance(thing, tuple | list) and len(thing) == length


def vectors_among(numbers: Numbers) -> dict[Slot, list[float]]:
    """Gather the numbers that lie side by side in a list, under the slot of that list."""
    lists: dict[Slot, list[float]] = {}
    for slot, number in numbers.items():
        if slot and slot[-1] == len(lists.get(slot[:-1], [])):
            lists.setdefault(slot[:-1], []).append(number)
    return lists


def find_vector_reader(game: Game, returned: Mapping[Node, Any]) -> VectorReader | None:
    """Find how to read the search's vectors. Give None if it does not return vectors."""
    players = players_of(game)
    if players == 1:
        return None
    leaves = [node for node in returned if not node.searched][:SAMPLE]
    endings = [node for node in leaves if node.mover is None]

    example = returned[(endings or leaves or list(returned))[0]]
    names = [name for name, _ in parts_of(example)]
    positions: list[Any]
    if endings or players > 2:
        positions = [*names[:1], None, *names[1:]]
    elif leaves or has_vectors(game):
        # With two players, a square or a `(value, move)` looks like a vector too. There is no
        # ending to test a guess on, so only the usual form is accepted.
        positions = names[:1] if _has_length(example, 2) else []
    else:
        return None

    for position in positions:
        reader = VectorReader(players, position)
        if endings:
            fits = all(reader.read(returned[end]) == utilities(game, end.state) for end in endings)
        else:
            fits = all(reader.read(returned[node]) for node in leaves or returned)
        if fits:
            return reader
    return None


def fill_in_vectors(
    game: Game, nodes: list[Node], returned: Mapping[Node, Any], reader: VectorReader
) -> None:
    """Set the value and the relation of each node."""
    for node in nodes:
        if node.mover is None:
            node.value = utilities(game, node.state)
        else:
            node.value = reader.read(returned.get(node))
        node.relation = "≥" if node.skipped else "="  # This is about the mover's own number.


def take_sides(game: Game, nodes: list[Node], returned: Mapping[Node, Any]) -> int:
    """Find the player whose utility the search returns. Mark that one MAX, and the others MIN."""
    endings = [node for node in nodes if node.mover is None and node in returned][:SAMPLE]
    root = nodes[0]

    def evidence_for(player: int) -> tuple[int, bool]:
        """Count the endings that match. In a tie, prefer the player who moves at the root."""
        matches = [
            ending
            for ending in endings
            if game.utility(ending.state, player) in numbers_in(returned[ending]).values()
        ]
        return len(matches), player == root.mover

    me = max(range(players_of(game)), key=evidence_for)
    for node in nodes:
        if node.mover not in (None, CHANCE):
            node.mover = MAX if node.mover == me else MIN
    return me
