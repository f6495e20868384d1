"""A game that is nothing but a tree, written as nested lists."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Real
from random import Random
from typing import Any

from adversarial.game import CHANCE, MAX, MIN, MOST_PLAYERS, GameError, Move, bad_odds, illegal
from adversarial.trees.nodes import DEEPEST, MOST_NODES, Chance, Max, Min

Path = tuple[Move, ...]


def _where(path: Path) -> str:
    return f"The node at {path}" if path else "The tree"


def _is_number(thing: Any) -> bool:
    return isinstance(thing, Real) and not isinstance(thing, bool) and thing == thing


class TreeGame:
    """A list is a choice and a number is a leaf, worth that much to MAX and minus that to MIN.

    A dict is a choice with named moves. Turns alternate from `root`, except where `Max` or `Min`
    says otherwise. A state is the tuple of moves played so far.

    If `players` is given they take turns, and a leaf is a tuple with a utility for each.
    """

    initial: Path = ()

    def __init__(self, tree: Any, root: str = "max", *, players: int | None = None) -> None:
        if root not in ("max", "min"):
            raise GameError(f"root is 'max' or 'min', not {root!r}.")
        if players is not None and players not in range(2, MOST_PLAYERS + 1):
            raise GameError(f"players is a whole number from 2 to {MOST_PLAYERS}, not {players!r}.")
        self._root, self._vectors, self.players = root, players, players or 2
        self._leaves: dict[Path, Any] = {}
        self._odds: dict[Path, Sequence[float] | None] = {}
        self._choices: dict[Path, tuple[int, tuple[Move, ...]]] = {}
        self._add(tree, (), MAX if root == "max" else MIN)

    def _add(self, node: Any, path: Path, mover: int) -> None:
        if len(path) > DEEPEST:
            raise GameError(f"The tree is over {DEEPEST} levels deep. Does a list contain itself?")
        if len(self._leaves) + len(self._choices) >= MOST_NODES:
            raise GameError(f"The tree has more than {MOST_NODES:,} nodes, which is the limit.")
        flat = isinstance(node, list | tuple) and node and all(map(_is_number, node))
        if _is_number(node) or (self._vectors and flat):
            if self._vectors and (not flat or len(node) != self.players):
                raise GameError(
                    f"{_where(path)} is {node!r}. With players={self.players}, a leaf is a "
                    f"tuple of {self.players} numbers: a utility for each player."
                )
            self._leaves[path] = tuple(node) if flat else node
            return
        due = mover
        if isinstance(node, Chance):
            mover, self._odds[path], node = CHANCE, node.probabilities, node.children
        elif isinstance(node, Max | Min):
            mover, node = (MAX if isinstance(node, Max) else MIN), node.children
        if not isinstance(node, list | tuple | dict) or not node:
            raise GameError(
                f"{_where(path)} is {node!r}. Each node must be a number (a leaf), "
                "or a list or dict with at least one child."
            )
        children = node if isinstance(node, dict) else dict(enumerate(node))
        self._choices[path] = (mover, tuple(children))
        if (odds := self._odds.get(path)) is not None:
            listed = isinstance(odds, list | tuple) and all(map(_is_number, odds))
            if not listed or len(odds) != len(children):
                raise GameError(
                    f"{_where(path)} needs a list of {len(children)} probabilities, not {odds!r}."
                )
            if problem := bad_odds(list(odds)):
                raise GameError(f"{_where(path)} is a chance node, and {problem}.")
            self._odds[path] = list(odds)
        for move, child in children.items():
            self._add(child, (*path, move), self._next(mover, due))

    def _next(self, mover: int, due: int) -> int:
        return due if mover == CHANCE else (mover + 1) % self.players

    @classmethod
    def parse(
        cls, text: str | bytes, root: str = "max", branching: int | None = None
    ) -> "TreeGame":
        """A tree as a person might type it. With `branching`, it may be bare leaves."""
        from adversarial.trees.reading import read

        tree, root, players = read(text, root, branching)
        return cls(tree, root, players=players)

    @classmethod
    def random(cls, branching: int, depth: int, *, seed: int = 0, root: str = "max") -> "TreeGame":
        """A uniform tree with whole-number leaves. The same seed gives the same tree."""
        if not (isinstance(branching, int) and isinstance(depth, int) and branching > 0 <= depth):
            raise GameError("branching is a whole number from 1, and depth a whole number from 0.")
        if depth > DEEPEST or sum(branching**level for level in range(depth + 1)) > MOST_NODES:
            raise GameError(f"A tree has at most {MOST_NODES:,} nodes and {DEEPEST} levels.")
        rng = Random(seed)
        highest = max(20, branching**depth)  # Wide enough that ties stay rare as trees grow.

        def grow(levels: int) -> Any:
            if levels == 0:
                return rng.randint(1, highest)
            return [grow(levels - 1) for _ in range(branching)]

        return cls(grow(depth), root)

    @property
    def vector_leaves(self) -> bool:
        """Whether each leaf is a tuple, with a utility for each player."""
        return bool(self._vectors)

    @property
    def leaves(self) -> dict[Path, Any]:
        """Each leaf's path and value, from left to right."""
        return dict(self._leaves)

    def with_leaves(self, changes: Mapping[Path, Any]) -> "TreeGame":
        """A copy in which the leaves at the given paths have new values."""
        for path in changes:
            if path not in self._leaves:
                raise GameError(f"{path!r} is not the path of a leaf. See the tree's .leaves.")
        return TreeGame(self._nested(changes), self._root, players=self._vectors)

    def _nested(self, changes: Mapping[Path, Any]) -> Any:
        def nested(path: Path, due: int) -> Any:
            if path in self._leaves:
                return changes.get(path, self._leaves[path])
            mover, moves = self._choices[path]
            nodes = [nested((*path, move), self._next(mover, due)) for move in moves]
            unnamed = moves == tuple(range(len(moves)))
            node = nodes if unnamed else dict(zip(moves, nodes, strict=True))
            if mover == CHANCE:
                return Chance(node, self._odds[path])
            return node if mover == due else Max(node) if mover == MAX else Min(node)

        return nested((), MAX if self._root == "max" else MIN)

    def to_move(self, state: Path) -> int:
        if state not in self._choices:
            self.is_terminal(state)  # It has the better message if this is no node at all.
            raise GameError(
                f"to_move was asked about {state!r}, where the game is over and it is nobody's "
                "turn. Ask it only of an unfinished state, such as the one before the last move."
            )
        return self._choices[state][0]

    def actions(self, state: Path) -> list[Move]:
        return list(self._choices[state][1]) if state in self._choices else []

    def chances(self, state: Path) -> list[tuple[Move, float]]:
        if state not in self._odds:
            raise self._not_a("chance node", state, "Ask to_move(state) first.")
        outcomes = self._choices[state][1]
        even = [1 / len(outcomes)] * len(outcomes)
        return list(zip(outcomes, self._odds[state] or even, strict=True))

    def result(self, state: Path, move: Move) -> Path:
        with suppress(TypeError):  # A list is no move, and cannot be looked up.
            if (child := (*state, move)) in self._leaves or child in self._choices:
                return child
        raise illegal(self, state, move)

    def is_terminal(self, state: Path) -> bool:
        if not isinstance(state, tuple) or not (state in self._leaves or state in self._choices):
            raise self._not_a("node", state, "A state is a tuple of moves, such as game.initial.")
        return state in self._leaves

    def utility(self, state: Path, player: int) -> float:
        if state not in self._leaves:
            raise self._not_a("leaf", state, "Only a finished game has a utility.")
        if self._vectors:
            return self._leaves[state][player]  # type: ignore[no-any-return]
        return self._leaves[state] if player == MAX else -self._leaves[state]  # type: ignore[no-any-return]

    def _not_a(self, kind: str, state: Any, advice: str) -> GameError:
        return GameError(f"{state!r} is not a {kind} of this tree. {advice}")

    def __repr__(self) -> str:
        if len(self._leaves) > 100:
            return f"<TreeGame with {len(self._leaves):,} leaves>"
        root = ", root='min'" if self._root == "min" else ""
        players = f", players={self.players}" if self._vectors else ""
        return f"TreeGame({self._nested({})!r}{root}{players})"
