"""The checks of chapter 10."""

from collections.abc import Callable
from itertools import product
from random import Random
from typing import Any

from adversarial.chapters.giveaways import SEARCHES
from adversarial.checking import Check, Exercise
from adversarial.checking._compare import beside, by_hand, require_pair, smallest_first
from adversarial.checking._report import Fault
from adversarial.checking._trial import require_function, show, trying
from adversarial.drawing import draw
from adversarial.experiments import count_nodes
from adversarial.game import Game, GameError, State, name_of
from adversarial.games import TreeGame
from adversarial.plumbing.text import brief, number
from adversarial.search import maxn, minimax, pruned_maxn
from adversarial.tracing import record

Vector = tuple[float, ...]
Rank = Callable[[Vector, int], Any]  # How much a player likes a vector.

RANKS: dict[str, tuple[Rank, str]] = {
    "all for one": (
        lambda vector, player: vector[0],
        "Everyone chooses by player 0's number. Does it compare whole tuples, or ask `to_move` "
        "only at the root? At each node, the mover looks only at their own number.",
    ),
    "two sides": (
        lambda vector, player: vector[0] * (1 if player == 0 else -1),
        "Everyone but player 0 is minimising player 0's number. That is paranoid search. In "
        "max-n each player maximises their own.",
    ),
    "minimises": (
        lambda vector, player: vector[player] * (-1 if player == 1 else 1),
        "Player 1 takes the smallest. In max-n nobody minimises.",
    ),
    "wrong player": (
        lambda vector, player: vector[(player + 1) % len(vector)],
        "It chooses by the next player's number. Ask `to_move` of the node, and not of its child.",
    ),
}


def _trees(amount: int, total: int, least: int = 0) -> list[TreeGame]:
    """Trees of three or four players, whose scores are `least` or more and add up to `total`."""
    rng = Random(total)

    def grow(levels: int, players: int, top: bool = False) -> Any:
        if not top and (not levels or rng.random() < 0.2):
            spare = total - least * players
            marks = [0, *sorted(rng.choices(range(spare + 1), k=players - 1)), spare]
            return tuple(least + marks[i + 1] - marks[i] for i in range(players))
        return [grow(levels - 1, players) for _ in range(rng.choice([2, 2, 2, 3]))]

    sizes = ((1 + index % 4, 3 + (index % 5 == 4)) for index in range(amount))
    return smallest_first(TreeGame(grow(d, n, top=True), players=n) for d, n in sizes)


def _possible(game: Game, state: State, rank: Rank = lambda v, player: v[player]) -> set[Vector]:
    """The vectors that max-n can give, with ties broken in every way."""
    if game.is_terminal(state):
        return {maxn(game, state)[0]}
    player = game.to_move(state)
    below = [_possible(game, game.result(state, move), rank) for move in game.actions(state)]
    floor = max(min(rank(vector, player) for vector in vectors) for vectors in below)
    return {vector for vectors in below for vector in vectors if rank(vector, player) >= floor}


def _check_maxn(search: Any, trees: list[TreeGame], expected: Any, advice: str) -> None:
    def ask(game: TreeGame) -> tuple[Any, Any]:
        with trying(f"`{game!r}`"):
            answer = search(game, ())
        require_pair(answer, f"`{game!r}`")
        if not isinstance(answer[0], tuple | list):
            headline = "The value must be a tuple, with a number for each player."
            raise Fault("shape", headline, f"On `{game!r}` it returned {show(answer)}.")
        return tuple(answer[0]), answer[1]

    for game in trees:
        vector, move = ask(game)
        fits = move in game.actions(()) and vector in _possible(game, (move,))
        if fits and vector in _possible(game, ()):
            continue
        kind = "wrong"
        if vector in _possible(game, ()):
            kind, advice = "wrong move", "The vector is right. Return the move that led to it."
        elif len(vector) != game.players:
            kind, advice = "shape", "Take the number of players from `game.players`."
        elif all(vector != leaf for leaf in game.leaves.values()):
            kind, advice = (
                "mixes vectors",
                (
                    "No leaf has that vector. Take one child's vector whole, and take the first "
                    "child's whatever it is worth."
                ),
            )
        for fault, (rank, text) in RANKS.items() if kind == "wrong" else ():
            if all(ask(tree)[0] in _possible(tree, (), rank) for tree in trees[::3]):
                kind, advice = fault, text
                break
        value, best = maxn(game, ())
        facts = (
            f"On `{game!r}` it gave {show((vector, move))}, and max-n gives {show((value, best))}."
        )
        figure = beside(search, expected, game, (), f"`{game!r}`")
        raise Fault(kind, "Not right yet.", facts, advice, figure=figure)


def max_n(function: Any) -> str:
    require_function(function)
    trees = _trees(150, 30)
    _check_maxn(function, trees, maxn, "Compare the two pictures, from the bottom up.")
    return f"The right vector and move on all {len(trees)} trees, of three players and of four."


def shallow_pruning(function: Any) -> str:
    """`function(game, state, total, least)`, where every score is at least `least`."""
    require_function(function)
    advice = (
        "It prunes a move that matters. Compare only with the player just above, and only with "
        "what that player has at that very node. Each of the others takes at least `least`."
    )
    for total, least in ((9, 0), (0, -3), (20, 4)):
        trees = _trees(120, total, least)

        def theirs(game: Game, state: State, total: int = total, least: int = least) -> Any:
            return function(game, state, total, least)

        def ours(game: Any, state: State, total: int = total, least: int = least) -> Any:
            return pruned_maxn(_Shifted(game, least), state, total - least * game.players)

        given = f"Here `total={total}` and `least={least}`."
        _check_maxn(theirs, trees, maxn, f"{given} {advice}")
        for game in trees:
            with trying(f"`{game!r}`"):
                nodes, value = count_nodes(theirs, game), tuple(theirs(game, ())[0])
            if value != maxn(game, ())[0]:
                note = (
                    f"On `{game!r}` it gave {show(value)}. {given} Of equal moves, keep the first."
                )
                raise Fault("pruned tie", "It breaks a tie differently from `maxn`.", note)
            if nodes > (fewest := count_nodes(ours, game)):
                raise Fault(
                    "prunes too little",
                    "Right answers, but it misses a cut.",
                    f"On `{game!r}` it visits {nodes} nodes, where {fewest} will do. {given}",
                    "Is there an immediate cut, when the mover has all there is to get? For a "
                    "shallow one, how many other players take `least`? Cut on equality too.",
                    figure=draw(record(theirs, game)),
                )
    return "Max-n's answer with every cut made, for three different totals and least scores."


class _Shifted:
    """`game`, with `least` taken off every score."""

    def __init__(self, game: Any, least: float) -> None:
        self.game, self.least = game, least

    def __getattr__(self, name: str) -> Any:
        return getattr(self.game, name)

    def utility(self, state: State, player: int) -> Any:
        return self.game.utility(state, player) - self.least


def _guarantee(game: Game, state: State, me: int) -> float:
    if game.is_terminal(state):
        return game.utility(state, me)
    values = [_guarantee(game, game.result(state, move), me) for move in game.actions(state)]
    return max(values) if game.to_move(state) == me else min(values)


def paranoid_game(kind: Any) -> str:
    """`kind(game, me)` is a two-player game, in which `me` is MAX and all the others are MIN."""
    require_function(kind)
    trees = _trees(60, 30)
    for game, me in product(trees, range(3)):
        about = f"`{game!r}` with `me={me}`"
        with trying(about):
            sides = kind(game, me)
            value, _ = minimax(sides, sides.initial)
            leaf = next(iter(game.leaves))
            zero_sum = sides.utility(leaf, 0) == -sides.utility(leaf, 1)
        if value != (true := _guarantee(game, (), me)):
            facts = (
                f"On {about}, minimax gives {show(value)} for your game, but {name_of(me, 3)} can "
                f"be sure of {number(true)}."
            )
            advice = "MAX is to move just when `me` is, and MAX's utility is `me`'s."
            raise Fault("wrong", "Not right yet.", facts, advice, figure=draw(game))
        if not zero_sum:
            raise Fault("wrong", "MAX's side is right, but MIN's utility must be minus MAX's.")
    return f"Minimax on your game gives each player's guarantee, on all {len(trees)} trees."


def vectors_by_hand(answer: Any) -> str:
    game = TreeGame(
        {
            "a": [[(4, 1, 4), (7, 0, 2)], [(1, 5, 3), (6, 2, 1)]],
            "b": [[(2, 2, 5), (3, 6, 0)], [(8, 0, 1), (3, 3, 3)]],
        },
        players=3,
    )
    steps = "Player 2 chooses by the last number, and then player 1 by the middle one."
    return by_hand(
        answer,
        {
            "a": (maxn(game, ("a",))[0], steps),
            "b": (maxn(game, ("b",))[0], steps),
            "move": (maxn(game, ())[1], 'Give "a" or "b". Player 0 looks at the first number.'),
            "paranoid": (_guarantee(game, (), 0), "Both of the others minimise the first number."),
        },
    )


def _is_tie(game: TreeGame, leaf: State) -> bool:
    """Whether player 2 chooses between this leaf and something just as good for her."""
    if not leaf or game.to_move(parent := leaf[:-1]) != 2:
        return False
    hers = [maxn(game, (*parent, move))[0][2] for move in game.actions(parent)]
    return hers.count(max(hers)) > 1


def kingmaker(answer: Any) -> str:
    if not isinstance(answer, list):
        raise Fault("shape", "Give just the nested lists, without `TreeGame(...)`.")
    try:
        game = TreeGame(answer, players=3)
    except GameError as error:
        raise Fault("shape", "That is not a tree for three players.", str(error)) from None
    if len(game.leaves) > 4:
        raise Fault("shape", f"Your tree has {len(game.leaves)} leaves. Use at most 4.")

    def mirror(node: Any) -> Any:
        leaf = all(isinstance(part, int | float) for part in node)
        return node if leaf else [mirror(child) for child in reversed(node)]

    if "{" in repr(game):
        raise Fault("shape", "Use plain lists, with no names.")
    first, last = maxn(game, ())[0], maxn(TreeGame(mirror(answer), players=3), ())[0]
    results = f"Taking the first of equal moves gives {brief(first)}, and the last {brief(last)}."
    for holds, advice in (
        (first[0] > last[0], "Player 0 must do better in the first."),
        (first[1] < last[1], "Player 1 must do better in the second."),
        (any(_is_tie(game, path) for path in game.leaves), "Player 2 must face a tie."),
    ):
        if not holds:
            raise Fault("wrong", "Not right yet.", results, advice, figure=draw(game))
    if maxn(game, ())[1] == len(answer) - 1 - maxn(TreeGame(mirror(answer), players=3), ())[1]:
        advice = "But the root makes the same move both times. Give player 0 a safe alternative."
        raise Fault("wrong", "Nearly.", results, advice, figure=draw(game))
    return results


EXERCISES = [
    Exercise(
        "Vectors by hand", stars=1, answers={"answers": Check("vectors by hand", vectors_by_hand)}
    ),
    Exercise(
        "Repair a max-n", stars=1, answers={"my_maxn": Check("maxn", max_n, giveaways=SEARCHES)}
    ),
    Exercise("Build a kingmaker", stars=2, answers={"crown": Check("kingmaker", kingmaker)}),
    Exercise(
        "Paranoia as a game", stars=2, answers={"AgainstMe": Check("paranoid game", paranoid_game)}
    ),
    Exercise(
        "Shallow pruning with other bounds",
        stars=3,
        answers={"shallow": Check("shallow pruning", shallow_pruning, giveaways=SEARCHES)},
    ),
]
