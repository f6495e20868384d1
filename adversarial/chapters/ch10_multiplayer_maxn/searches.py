"""The checks of max-n, with and without pruning."""

from collections.abc import Iterable
from itertools import pairwise
from random import Random
from typing import Any

from adversarial import drawing, tracing
from adversarial.chapters.ch10_multiplayer_maxn.faults import (
    MAXN_FAULTS,
    Liking,
    Vector,
    possible_vectors,
)
from adversarial.checking import Fault, beside, likely_fault, require_function, require_pair, trying
from adversarial.checking.words import show
from adversarial.game import Game, Move, Search, State
from adversarial.games import TreeGame
from adversarial.measuring import count_nodes
from adversarial.search import maxn, pruned_maxn
from adversarial.trees.growing import Fork, grow

CHANCE_OF_EARLY_LEAF = 0.2
BRANCHINGS = [2, 2, 2, 3]


def smallest_first(trees: Iterable[TreeGame]) -> list[TreeGame]:
    """Sort trees by their number of leaves, and then by how long they are to read."""
    return sorted(trees, key=lambda tree: (len(tree.leaves), len(repr(tree))))


def vector_trees(amount: int, total: int, least: int = 0) -> list[TreeGame]:
    """Make trees of three or four players, whose scores are `least` or more and sum to `total`."""
    rng = Random(total)
    trees = []
    for index in range(amount):
        depth = 1 + index % 4
        players = 4 if index % 5 == 4 else 3
        trees.append(_vector_tree(rng, depth, players, total, least))
    return smallest_first(trees)


def _vector_tree(rng: Random, depth: int, players: int, total: int, least: int) -> TreeGame:
    def random_scores() -> Vector:
        # Cut what there is to share at random places, and give each player one piece.
        to_share = total - least * players
        cuts = sorted(rng.choices(range(to_share + 1), k=players - 1))
        return tuple(least + end - start for start, end in pairwise([0, *cuts, to_share]))

    def node_at(path: State) -> Any:
        if path and (len(path) == depth or rng.random() < CHANCE_OF_EARLY_LEAF):
            return random_scores()
        return Fork(range(rng.choice(BRANCHINGS)))

    return TreeGame(grow(node_at), players=players)


def _ask(search: Search, game: TreeGame) -> tuple[Vector, Move]:
    about = f"`{game!r}`"
    with trying(about):
        returned = search(game, game.initial)
    require_pair(returned, about)
    vector, move = returned
    if not isinstance(vector, tuple | list):
        headline = "The value must be a tuple, with a number for each player."
        raise Fault("shape", headline, f"On {about} it returned {show(returned)}.")
    return tuple(vector), move


def _require_maxn(search: Search, trees: list[TreeGame], advice: str) -> None:
    """Raise a `Fault` unless the search is max-n. `advice` is for a fault that is not known."""
    for game in trees:
        vector, move = _ask(search, game)
        if vector not in possible_vectors(game, game.initial):
            kind, advice = _cause_of_wrong_vector(search, game, vector, trees, advice)
        elif move not in game.actions(game.initial) or vector not in possible_vectors(
            game, (move,)
        ):
            kind, advice = "wrong move", "The vector is right. Return the move that led to it."
        else:
            continue
        right = tuple(maxn(game, game.initial))
        facts = f"On `{game!r}` it gave {show((vector, move))}, and max-n gives {show(right)}."
        figure = beside(search, maxn, game, game.initial, f"`{game!r}`")
        raise Fault(kind, "Not right yet.", facts, advice, figure=figure)


def _cause_of_wrong_vector(
    search: Search, game: TreeGame, vector: Vector, trees: list[TreeGame], usual_advice: str
) -> tuple[str, str]:
    """Give the kind of fault, and advice."""

    def agrees(liking: Liking, tree: TreeGame) -> bool:
        returned, _ = _ask(search, tree)
        return returned in possible_vectors(tree, tree.initial, liking)

    if len(vector) != game.players:
        return "shape", "Take the number of players from `game.players`."
    if vector not in game.leaves.values():
        return (
            "mixes vectors",
            "No leaf has that vector. Take one child's vector whole, and take the first child's "
            "whatever it is worth.",
        )
    known = likely_fault(MAXN_FAULTS, game, trees, agrees)
    if known:
        return known.kind, known.advice
    return "wrong", usual_advice


def max_n(function: Any) -> str:
    """Check `function(game, state)`, which returns a vector and a move."""
    require_function(function)
    trees = vector_trees(150, total=30)
    _require_maxn(function, trees, "Compare the two pictures, from the bottom up.")
    return f"The right vector and move on all {len(trees)} trees, of three players and of four."


class ShiftedGame:
    """`game`, with `least` taken off every score, so that no score is below 0."""

    def __init__(self, game: Game, least: float) -> None:
        self.game = game
        self.least = least

    def __getattr__(self, name: str) -> Any:
        return getattr(self.game, name)

    def utility(self, state: State, player: int) -> float:
        return self.game.utility(state, player) - self.least


def shallow_pruning(function: Any) -> str:
    """Check `function(game, state, total, least)`, where every score is at least `least`."""
    require_function(function)
    _try_pruning(function, total=9, least=0)
    _try_pruning(function, total=0, least=-3)
    _try_pruning(function, total=20, least=4)
    return "Max-n's answer with every cut made, for three different totals and least scores."


def _try_pruning(function: Any, total: int, least: int) -> None:
    def theirs(game: Game, state: State) -> Any:
        return function(game, state, total, least)

    def ours(game: Any, state: State) -> Any:
        return pruned_maxn(ShiftedGame(game, least), state, total - least * game.players)

    trees = vector_trees(120, total, least)
    given = f"Here `total={total}` and `least={least}`."
    _require_maxn(
        theirs,
        trees,
        f"{given} It prunes a move that matters. Compare only with the player just above, and "
        "only with what that player has at that very node. Each of the others takes at least "
        "`least`.",
    )
    for game in trees:
        vector, _ = _ask(theirs, game)
        first_best, _ = maxn(game, game.initial)
        if vector != first_best:
            raise Fault(
                "pruned tie",
                "It breaks a tie differently from `maxn`.",
                f"On `{game!r}` it gave {show(vector)}. {given} Of equal moves, keep the first.",
            )
        with trying(f"`{game!r}`"):
            nodes = count_nodes(theirs, game)
        fewest = count_nodes(ours, game)
        if nodes > fewest:
            raise Fault(
                "prunes too little",
                "Right answers, but it misses a cut.",
                f"On `{game!r}` it visits {nodes} nodes, where {fewest} will do. {given}",
                "Is there an immediate cut, when the mover has all there is to get? For a shallow "
                "one, how many other players take `least`? Cut on equality too.",
                figure=drawing.draw(tracing.record(theirs, game)),
            )
