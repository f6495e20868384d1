"""The positions that checks try, and how a failing one is made smaller."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from math import isinf
from random import Random
from typing import Any, cast

from adversarial.game import MAX, Game, Move, State, after
from adversarial.games import Isolation, Max, Min, Nim, TicTacToe, TreeGame
from adversarial.tracing.trace import Path


class Again(list[Any]):
    """A node where the player who has just moved moves again."""


class ReadTree(TreeGame):
    """A tree that notes which leaves are read."""

    def __init__(self, tree: Any, root: str) -> None:
        super().__init__(tree, root)
        self.reads: set[Path] = set()

    def utility(self, state: Path, player: int) -> float:
        self.reads.add(state)
        return super().utility(state, player)


class MyTicTacToe(TicTacToe):
    """Like the first lesson's game, it lists the empty squares even after someone has won."""

    def actions(self, state: State) -> list[int]:
        return [square for square, mark in enumerate(self.board(state)) if mark == "."]

    def __repr__(self) -> str:
        return "MyTicTacToe()"


@dataclass
class Tree:
    nested: list[Any]
    root: str = "max"

    def start(self, named: bool = False) -> tuple[Any, State]:
        """A new game and its first state. If `named`, each move is called by its whole path."""

        def build(node: Any, path: Path, maximizing: bool) -> Any:
            if not isinstance(node, list):
                return node
            maximizing ^= isinstance(node, Again) and bool(path)
            nodes = [build(child, (*path, i), not maximizing) for i, child in enumerate(node)]
            names = (".".join(map(str, (*path, i))) for i in range(len(node)))
            made = dict(zip(names, nodes, strict=True)) if named else nodes
            return (Max if maximizing else Min)(made)

        return ReadTree(build(self.nested, (), self.root == "max"), self.root), ()

    def __str__(self) -> str:
        return f"`{self.start()[0]!r}`"

    def size(self) -> tuple[float, ...]:
        text, leaves = repr(self.nested), _leaves(self.nested)
        return len(leaves) + text.count("["), str(self).count("M"), len(text), sum(map(abs, leaves))

    def smaller(self) -> Iterator["Tree"]:
        other = "min" if self.root == "max" else "max"
        for nested in _simpler(self.nested):
            if isinstance(nested, list):
                yield Tree(nested, self.root)
                if other == "max":
                    yield Tree(nested, other)
        values = sorted({leaf for leaf in _leaves(self.nested) if not isinf(leaf)})
        for lowest in (1, -len(values), -(len(values) // 2)):
            ranks = {value: lowest + rank for rank, value in enumerate(values)}
            yield Tree(_relabel(self.nested, ranks), self.root)


@dataclass
class Position:
    game: Game
    moves: tuple[Move, ...] = ()

    def start(self, named: bool = False) -> tuple[Any, State]:
        return self.game, after(self.game, *self.moves)

    def __str__(self) -> str:
        played = f" after {', '.join(map(str, self.moves))}" if self.moves else ""
        return f"`{self.game!r}`{played}"

    def size(self) -> tuple[float, ...]:
        return (-len(self.moves),)

    def smaller(self) -> Iterator["Position"]:
        game, state = self.start()
        for move in game.actions(state):
            if not game.is_terminal(game.result(state, move)):
                yield Position(game, (*self.moves, move))


Case = Tree | Position


def _leaves(node: Any) -> list[float]:
    return [leaf for child in node for leaf in _leaves(child)] if isinstance(node, list) else [node]


def _relabel(node: Any, new: dict[float, int]) -> Any:
    if isinstance(node, list):
        return type(node)(_relabel(child, new) for child in node)
    return new.get(node, node)


def _simpler(node: Any) -> Iterator[Any]:
    """Every tree that differs from `node` by one simplification."""
    if not isinstance(node, list):
        return
    yield from node
    yield from (grandchild for child in node if isinstance(child, list) for grandchild in child)
    yield from _leaves(node)
    if isinstance(node, Again):
        yield list(node)
    for index, child in enumerate(node):
        if len(node) > 1:
            yield type(node)(node[:index] + node[index + 1 :])
        for simpler in _simpler(child):
            yield type(node)([*node[:index], simpler, *node[index + 1 :]])


def shrink(failures: list[Case], fails: Callable[[Case], bool]) -> Case:
    """A case that still fails, and that no single simplification would leave failing."""

    def descend(case: Case) -> Case:
        while step := next(
            (c for c in case.smaller() if c.size() < case.size() and fails(c)), None
        ):
            case = step
        return case

    starts = sorted(failures, key=lambda case: case.size())[:5]
    return min(map(descend, starts), key=lambda case: case.size())


def random_trees(
    amount: int, values: Sequence[float] | None = None, root: str = "max", again: float = 0
) -> list[Case]:
    """Seeded trees, small ones first. Leaves are drawn from `values`, or else all differ."""
    rng = Random(f"{amount} {values} {root} {again}")
    distinct: list[float] = []

    def grow(depth: int, top: bool = False) -> Any:
        if not top and (depth == 0 or rng.random() < 0.15):
            return rng.choice(values) if values else distinct.pop()
        kind = Again if not top and rng.random() < again else list
        return kind(grow(depth - 1) for _ in range(rng.choice([1, 2, 2, 2, 3, 3])))

    trees: list[Case] = []
    for index in range(amount):
        distinct[:] = rng.sample(range(-150, 150), 243)
        trees.append(Tree(grow(2 + 4 * index // amount, top=True), root))
    return sorted(trees, key=lambda tree: tree.size())


def random_positions(amount: int) -> list[Case]:
    """Seeded unfinished positions of each board game, near enough to the end to search."""
    rng = Random(amount)
    games: list[tuple[Game, int]] = [
        (Nim(2, 3), 0),
        (TicTacToe(), 4),
        (MyTicTacToe(), 4),
        (Isolation(3, 3), 3),
        (Isolation(4, 4, "knight"), 4),
    ]
    positions: list[Case] = []
    while len(positions) < amount:
        game, least = games[len(positions) * len(games) // amount]
        moves: list[Move] = []
        plies = least + rng.randrange(2)
        while len(moves) < plies and not game.is_terminal(state := after(game, *moves)):
            moves.append(rng.choice(list(game.actions(state))))
        if not game.is_terminal(after(game, *moves)):
            positions.append(Position(game, tuple(moves)))
    return positions


def openings() -> list[Case]:
    """Tic-tac-toe after three plies, from where a search meets many positions twice."""
    game = TicTacToe()
    return [Position(game, moves) for moves in permutations(range(9), 3) if moves[0] < moves[2]]


def value_of(game: Game, state: State) -> float:
    """The oracle: minimax with nothing pruned."""
    return _remembered(cast(Hashable, game), state)


@lru_cache(maxsize=20_000)
def _remembered(game: Game, state: State) -> float:
    if game.is_terminal(state):
        return game.utility(state, MAX)
    values = move_values(game, state).values()
    return max(values) if game.to_move(state) == MAX else min(values)


def move_values(game: Game, state: State) -> dict[Move, float]:
    return {move: value_of(game, game.result(state, move)) for move in game.actions(state)}


def best_moves(game: Game, state: State) -> list[Move]:
    values = move_values(game, state)
    best = (max if game.to_move(state) == MAX else min)(values.values())
    return [move for move, value in values.items() if value == best]
