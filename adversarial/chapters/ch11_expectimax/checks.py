"""The checks of chapter 11."""

from collections.abc import Iterable
from itertools import product
from math import isclose
from random import Random
from typing import Any

from adversarial.chapters.ch01_formal_games.checks import any_game
from adversarial.chapters.giveaways import SEARCHES
from adversarial.checking import Check, Exercise
from adversarial.checking._compare import beside, by_hand, require_pair, smallest_first
from adversarial.checking._report import Fault
from adversarial.checking._trial import require_function, show, trying
from adversarial.experiments import count_nodes
from adversarial.game import CHANCE, MAX, MIN, Game, Move, State, null, odds, options
from adversarial.games import Chance, TreeGame
from adversarial.plumbing.numbers import is_number
from adversarial.plumbing.text import number
from adversarial.search import expectimax, star1

ODDS = [[0.5, 0.5], [0.9, 0.1], [0.2, 0.8], [0.25, 0.25, 0.5], [0.1, 0.6, 0.3]]
FAULTS = {
    "not weighted": "It takes the plain average of the outcomes. Multiply each by its probability.",
    "averaged twice": "It weights the outcomes, and then divides by their number as well. The "
    "probabilities already add up to 1, so the weighted sum is the average.",
    "just added": "It adds the outcomes up. Multiply each by its probability first.",
    "likeliest": "It looks only at the likeliest outcome. Every one counts.",
    "chance minimises": "It treats chance as MIN. Test for `CHANCE` first: it is not MAX either.",
    "chance maximises": "It treats chance as MAX. Test `game.to_move(state) == CHANCE` first.",
    "MIN averages": "It averages at MIN's nodes too. With no model of MIN, she minimises.",
    "MIN maximises": "It maximises at MIN's nodes too.",
}


def _trees(amount: int, seed: int = 0) -> list[TreeGame]:
    """Trees with leaves from 0 to 10, and chance nodes anywhere."""
    rng = Random(seed)

    def grow(levels: int, top: bool = False) -> Any:
        if not top and (not levels or rng.random() < 0.25):
            return rng.randint(0, 10)
        if rng.random() < (0.1 if top else 0.55):
            chances = rng.choice(ODDS)
            return Chance([grow(levels - 1) for _ in chances], chances)
        return [grow(levels - 1) for _ in range(rng.choice([2, 2, 3]))]

    roots = ("max", "max", "max", "min", "max")
    trees = smallest_first(TreeGame(grow(2 + i % 3, True), roots[i % 5]) for i in range(amount))
    return sorted(trees, key=lambda tree: tree.to_move(()) == CHANCE)


def _value(game: Game, state: State, fault: str = "") -> float:
    if game.is_terminal(state):
        return game.utility(state, MAX)
    player, moves = options(game, state)
    values = [_value(game, game.result(state, move), fault) for move in moves]
    mean = sum(values) / len(values)
    if player != CHANCE:
        least = {"MIN averages": mean, "MIN maximises": max(values)}.get(fault, min(values))
        return max(values) if player == MAX else least
    chances = [p for _, p in odds(game, state)]
    weighted = sum(p * value for p, value in zip(chances, values, strict=True))
    return {
        "not weighted": mean,
        "averaged twice": weighted / len(values),
        "just added": sum(values),
        "likeliest": values[chances.index(max(chances))],
        "chance minimises": min(values),
        "chance maximises": max(values),
    }.get(fault, weighted)


def _same(answer: Any, value: float) -> bool:
    return is_number(answer) and isclose(answer, value, abs_tol=1e-7)


def _check_search(search: Any, trees: list[TreeGame], expected: Any, advice: str) -> None:
    def ask(game: TreeGame) -> Any:
        with trying(f"`{game!r}`"):
            answer = search(game, ())
        require_pair(answer, f"`{game!r}`")
        return answer

    for game in trees:
        (value, move), true, kind = ask(game), _value(game, ()), "wrong"
        if _same(value, true):
            best = [m for m in game.actions(()) if _same(_value(game, (m,)), true)]
            if game.to_move(()) == CHANCE or move in best:
                continue
            facts = f"chose {show(move)}, and the best move is {' or '.join(map(show, best))}"
            kind, advice = "wrong move", "Keep the first move that earns the best value."
        else:
            facts = f"gave {show(value)}, and the value is {number(true)}"
            sample = [tree for tree in trees[::2] if tree.to_move(()) != CHANCE]
            for fault, text in FAULTS.items():
                if all(_same(ask(tree)[0], _value(tree, (), fault)) for tree in [game, *sample]):
                    kind, advice = fault, text
                    break
            if kind == "wrong" and game.to_move(()) == CHANCE:
                kind, advice = "chance root", "The root may be a chance node too."
        figure = beside(search, expected, game, (), f"`{game!r}`")
        raise Fault(kind, "Not right yet.", f"On `{game!r}` it {facts}.", advice, figure=figure)


def expecti_max(function: Any) -> str:
    require_function(function)
    trees = _trees(200)
    advice = "Compare the two pictures, from the bottom up."
    _check_search(function, trees, expectimax, advice)
    return f"The right value and a best move on all {len(trees)} trees."


class _LikeliestFirst:
    def __init__(self, game: Any) -> None:
        self.game = game

    def __getattr__(self, name: str) -> Any:
        return getattr(self.game, name)

    def chances(self, state: State) -> list[tuple[Move, float]]:
        return sorted(self.game.chances(state), key=lambda pair: -pair[1])


def bounded_average(function: Any) -> str:
    """`function(outcomes, value_of, low, high, alpha, beta)`: one Star1 node, likeliest first."""
    require_function(function)
    rng = Random(0)
    for trial in range(400):
        chances = rng.choice(
            [[0.25, 0.75], [0.625, 0.375], [0.125, 0.5, 0.375]][: 2 + (trial > 50)]
        )
        low, high = rng.choice([(0, 8), (-8, 8)])
        values = {name: rng.randint(low, high) for name in "abc"[: len(chances)]}
        outcomes, asked = list(zip(values, chances, strict=True)), list[str]()
        alpha, beta = sorted(rng.sample(range(low - 1, high + 2), 2))
        about = f"`outcomes={outcomes}, low={low}, high={high}, alpha={alpha}, beta={beta}`"

        def value_of(name: str, asked: list[str] = asked, values: Any = values) -> Any:
            asked.append(name)
            return values[name]

        with trying(about):
            answer = function(list(outcomes), value_of, low, high, alpha, beta)
        game = TreeGame(Chance(values, chances))

        def ours(game: Any, state: State, given: Any = (low, high, 9, null, alpha, beta)) -> Any:
            return star1(_LikeliestFirst(game), state, *given)

        order = [name for name, _ in _LikeliestFirst(game).chances(())]
        due, needed = ours(game, ())[0], order[: count_nodes(ours, game) - 1]
        true, facts = _value(game, ()), f"With {about} and the values {show(values)}"
        # Another order gives another bound. That is reported below, as needless work.
        sound = (
            asked != needed
            and is_number(answer)
            and (true <= answer <= alpha or beta <= answer <= true)
        )
        if not (_same(answer, due) or _same(answer, true) or sound):
            advice = (
                "After each outcome the average is at most the sum so far plus `high` times the "
                "probability that is left, and at least the same with `low`."
            )
            facts += (
                f", it gave {show(answer)}. The average is {number(true)}: return {number(due)}."
            )
            raise Fault("wrong", "Not right yet.", facts, advice)
        if asked != needed[: len(asked)] or len(asked) > len(needed):
            facts += f", it asked about {show(asked)}, and only {show(needed)} are needed."
            advice = "Take the likeliest first, ask once for each, and stop on equality too."
            raise Fault("prunes too little", "Right value, but needless work.", facts, advice)
    return "A true value or bound, with no needless question, in all 400 trials."


def chance_by_hand(answer: Any) -> str:
    a, b = Chance([[8, 4], [6, 9]]), Chance([[2, 7], [10, 6]], [0.75, 0.25])
    game = TreeGame({"a": a, "b": b})
    most = 0.75 * _value(game, ("b", 0)) + 0.25 * 10
    steps = "MIN takes the smaller of each pair. Then weight those by their probabilities."
    return by_hand(
        answer,
        {
            "a": (_value(game, ("a",)), steps),
            "b": (_value(game, ("b",)), steps),
            "most": (most, "Suppose that the outcome not yet seen is worth 10."),
            "cut": (most <= _value(game, ("a",)), "Can b still beat a? Give `True` or `False`."),
        },
    )


def _rounded(pairs: Iterable[tuple[Move, float]]) -> list[tuple[Move, float]]:
    return [(move, round(p, 3)) for move, p in pairs]


def distracted(function: Any) -> str:
    """`function(game, state)` is a model: best with probability 3/4, and otherwise at random."""
    require_function(function)
    trees = [TreeGame([5, 1], "min"), TreeGame([3], "min"), TreeGame([2, 7, 2], "min")]
    for game in trees + [tree for tree in _trees(150, 1) if tree.to_move(()) == MIN]:
        with trying(f"`{game!r}`"):
            pairs = odds(game, (), function)
        moves = game.actions(())
        best = next(move for move in moves if _same(_value(game, (move,)), _value(game, ())))
        due = {move: 0.25 / len(moves) + 0.75 * (move == best) for move in moves}
        if not all(_same(sum(p for m, p in pairs if m == move), due[move]) for move in moves):
            facts = (
                f"On `{game!r}` it gave {show(_rounded(pairs))}, not {show(_rounded(due.items()))}."
            )
            advice = "When she moves at random, she may still happen to pick the best move."
            if max(pairs, key=lambda pair: pair[1])[0] != best:
                advice = f"Her best move is {show(best)}: the first with the lowest value."
            raise Fault("wrong", "Not right yet.", facts, advice)
    return "The right probabilities on every tree."


def dice_game(answer: Any) -> str:
    """Race to 6, by a sure step of 1 or by a die: 4 or more moves 3, and less stays put."""
    with trying("making the game"):
        game = answer() if isinstance(answer, type) else answer

    def due(mine: int, theirs: int, depth: int) -> float:
        if theirs >= 6:
            return -1
        if not depth:
            return 0
        step, jump, stay = (-due(theirs, mine + gain, depth - 1) for gain in (1, 3, 0))
        return max(step, (jump + stay) / 2)

    for depth, move in product(range(1, 8), ("step", "roll")):
        with trying(f"a search of depth {depth} after {move!r}"):
            if sorted(game.actions(game.initial)) != ["roll", "step"]:
                raise Fault("wrong", 'The moves at the start must be "step" and "roll".')
            child = game.result(game.initial, move)
            if move == "roll" and game.to_move(child) != CHANCE:
                raise Fault("wrong", 'After "roll", `to_move` must give `CHANCE`.')
            landed = [game.result(child, o) for o, _ in odds(game, child)] if move == "roll" else []
            if any(game.to_move(state) != MIN for state in landed):
                raise Fault("wrong", "Once MAX's die has landed, `to_move` must give `MIN`.")
            value, _ = expectimax(game, child, depth - 1)
        gains = (1,) if move == "step" else (3, 0)
        true = sum(-due(0, gain, depth - 1) for gain in gains) / len(gains)
        if not _same(value, true):
            facts = (
                f"Looking {depth} moves ahead, {move!r} is worth {show(value)} in your game, and "
                f"{number(true)} by the rules."
            )
            advice = (
                "Do 4, 5 and 6 all move you on by 3? Does the turn pass after every step and roll? "
                "Is a win 1 for the winner and -1 for the loser?"
            )
            raise Fault("wrong", "That is a game, but not quite this one.", facts, advice)
    any_game(answer)
    return "Your game has the right values, to a depth of seven moves."


EXERCISES = [
    Exercise(
        "Chance by hand", stars=1, answers={"answers": Check("chance by hand", chance_by_hand)}
    ),
    Exercise(
        "Repair an expectiminimax",
        stars=1,
        answers={"fair_only": Check("expectimax", expecti_max, giveaways=SEARCHES)},
    ),
    Exercise("A better model", stars=2, answers={"distracted": Check("distracted", distracted)}),
    Exercise("A game with a die", stars=2, answers={"Race": Check("dice game", dice_game)}),
    Exercise(
        "Prune an average, likeliest first",
        stars=3,
        answers={"bounded_average": Check("bounded average", bounded_average)},
    ),
]
