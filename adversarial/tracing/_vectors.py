"""Reading the values of a search in a game where each player has a utility of their own."""

from collections.abc import Callable, Mapping
from typing import Any

from adversarial.game import MAX, MIN, Game, has_vectors, players_of, utilities
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._values import value_in
from adversarial.tracing.trace import Node

Reader = Callable[[Any], Any]


def vector_reader(game: Game, returned: Mapping[Node, Any]) -> Reader | None:
    """How to get the vector out of what the search returns, if it does return vectors."""
    players = players_of(game)

    def vector(thing: Any) -> tuple[float, ...] | None:
        fits = isinstance(thing, tuple | list) and len(thing) == players > 1
        return tuple(thing) if fits and all(map(is_number, thing)) else None

    def at(position: int) -> Reader:
        return lambda pair: (
            vector(pair[position]) if isinstance(pair, tuple | list) and len(pair) == 2 else None
        )

    # With two players a move, or a (value, move), looks like a vector too. So ask the leaves.
    leaves = [node for node in returned if not node.searched][:50]
    ends = [node for node in leaves if node.mover is None]

    def fits(read: Reader) -> bool:
        if ends:
            return all(read(returned[node]) == utilities(game, node.state) for node in ends)
        return all(read(returned[node]) for node in leaves or returned)

    readers = (
        [at(0), vector, at(1)]
        if ends or players > 2
        else [at(0)] * bool(leaves or has_vectors(game))
    )
    return next(filter(fits, readers), None)


def read_vectors(game: Game, nodes: list[Node], returned: Mapping[Node, Any], read: Reader) -> None:
    for node in nodes:
        node.value = read(returned.get(node))
        if node.mover is None:
            node.value = utilities(game, node.state)
        node.relation = "≥" if node.skipped else "="  # For the mover's own number.


def take_sides(game: Game, nodes: list[Node], returned: Mapping[Node, Any]) -> int:
    """Find whose utility a search of many players returns, and make the others a single MIN."""
    leaves = [node for node in nodes if node.mover is None and node in returned][:50]

    def fit(player: int) -> tuple[int, bool]:
        echoes = (value_in(returned[n], 0) == game.utility(n.state, player) for n in leaves)
        return sum(echoes), player == nodes[0].mover

    me = max(range(players_of(game)), key=fit)
    for node in nodes:
        if node.mover is not None and node.mover >= 0:
            node.mover = MAX if node.mover == me else MIN
    return me
