"""The checks of chapter 14."""

from collections.abc import Callable
from itertools import pairwise, product
from math import inf, log, sqrt
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from adversarial import drawing
from adversarial.chapters.ch03_minimax.giveaways import SEARCHES
from adversarial.checking import (
    Check,
    Exercise,
    Fault,
    KnownFault,
    Position,
    Tree,
    best_moves,
    by_hand,
    late_positions,
    likely_fault,
    random_trees,
    require_function,
    require_pair,
    trying,
    value_of,
)
from adversarial.checking.words import name_of, show
from adversarial.game import MAX, MIN, Game, Move, State, after
from adversarial.games import Max, TicTacToe, TreeGame
from adversarial.search import Node, mcts

SEEDS_FOR_EACH_MOVE = 25  # With this many, a random policy is all but sure to play every move.
VALUE_TOLERANCE = 0.6  # A mean of random results only comes near to the true value.


def simulation_by_hand(answer: Any) -> str:
    """Check one simulation that was worked out on paper."""
    return by_hand(
        answer,
        {
            "stopped": ("a", "Which count is least likely to be luck?"),
            "selected": ("c", "MIN adds the bonus to her own mean, which is MAX's negated."),
            "mean": (0, "The total and the visits both go up by 1."),
        },
    )


# UCB1 from counts

# A bonus is worked out from the pulls of one machine, and the pulls of all the machines together.
Bonus = Callable[[int, int], float]


class Machines(NamedTuple):
    """A row of slot machines, and the weight `c` of the bonus."""

    arms: list[tuple[int, int]]  # The wins and the pulls of each machine.
    c: float

    def choice(self, bonus: Bonus) -> int:
        """Give the index of the first machine with the highest score."""
        all_pulls = sum(pulls for _, pulls in self.arms)
        scores = []
        for wins, pulls in self.arms:
            if pulls == 0:
                scores.append(inf)
            else:
                scores.append(wins / pulls + self.c * bonus(pulls, all_pulls))
        return scores.index(max(scores))


def _right_bonus(pulls: int, all_pulls: int) -> float:
    return sqrt(log(all_pulls) / pulls)


def _forgets_the_bonus(pulls: int, all_pulls: int) -> float:
    return 0


def _takes_log_of_own_pulls(pulls: int, all_pulls: int) -> float:
    return sqrt(log(pulls) / pulls)


BONUS_FAULTS = [
    KnownFault("wrong", _forgets_the_bonus, "It took the best mean. Is the bonus added?"),
    KnownFault("wrong", _takes_log_of_own_pulls, "Is the logarithm of all the pulls together?"),
]


def next_arm(function: Any) -> str:
    """Check a function that chooses a machine by UCB1."""
    require_function(function)
    rows = _rows_of_machines()
    for machines in rows:
        about = f"{machines.arms} with c = {machines.c}"
        with trying(about):
            returned = function(list(machines.arms), machines.c)
        right = machines.choice(_right_bonus)
        if returned != right:
            headline = f"On {about}, it chose {show(returned)}, and not {right}."
            raise Fault("wrong", headline, _advice_on_choice(machines, returned, right))
    return f"Right for all {len(rows)} rows of machines."


def _rows_of_machines() -> list[Machines]:
    rows = [
        Machines([(1, 2), (2, 2)], c=1),
        Machines([(1, 2), (1, 2)], c=1),
        Machines([(5, 5), (0, 0), (0, 0)], c=1),
        Machines([(0, 0), (0, 0)], c=1),
        Machines([(1, 1), (0, 0)], c=0),
    ]
    rng = Random(0)
    for length in [2] * 150 + [4] * 150:
        pull_counts = [rng.randint(1, 40) for _ in range(length)]
        arms = [(rng.randint(0, pulls), pulls) for pulls in pull_counts]
        rows.append(Machines(arms, c=rng.choice([0, 0.7, 1.4, 3])))
    return rows


def _advice_on_choice(machines: Machines, returned: Any, right: int) -> str:
    right_arm = machines.arms[right]
    _, pulls = right_arm
    if pulls == 0 or machines.arms.count(right_arm) > 1:
        return "A machine that was never pulled comes first, and a tie goes to the first."
    if machines.c == 0:
        return "With c = 0, only the means count."

    def agrees(bonus: Bonus, case: Machines) -> bool:
        return bool(case.choice(bonus) == returned)

    known = likely_fault(BONUS_FAULTS, machines, [], agrees)
    if known:
        return known.advice
    return "The bonus is c times the square root of log(all pulls) / pulls."


# Backing up one number


def credit(function: Any) -> str:
    """Check a function that turns MAX's result into a credit for each player who made a move."""
    require_function(function)
    paths = [[MAX], [MIN], [MAX, MIN], [MIN, MAX, MIN], [MAX, MAX], [MAX, MIN, MIN, MAX], []]
    for movers, result in product(paths, (1, -1, 0)):
        _try_credit(function, movers, result)
    return "Right for wins, losses, draws and extra turns."


def _try_credit(function: Any, movers: list[int], result: int) -> None:
    about = f"movers [{', '.join(map(name_of, movers))}] and result {result}"
    with trying(about):
        returned = function(list(movers), result)
    if not isinstance(returned, list | tuple) or len(returned) != len(movers):
        raise Fault("shape", f"Return one number for each mover, not {show(returned)}.")
    right = [_credit_for(mover, result) for mover in movers]
    if list(returned) == right:
        return

    headline = f"For {about}, it gave {show(returned)}, and not {right}."
    if result == 0:
        raise Fault("draw as loss", headline, "A draw is half a win, for both.")
    if list(returned) == [1 - share for share in right]:
        raise Fault("wrong side", headline, "That is the view of the other player.")
    if any(mover == next_mover for mover, next_mover in pairwise(movers)):
        raise Fault("alternates", headline, "Turns need not alternate. Ask who made each move.")
    raise Fault("wrong", headline, "A win counts 1 and a loss 0, for the player who made the move.")


def _credit_for(mover: int, result: int) -> float:
    if result == 0:
        return 0.5
    winner = MAX if result > 0 else MIN
    return 1 if mover == winner else 0


# A playout policy


def _small_games() -> list[Tree | Position]:
    """Make unfinished games that end in a win, a draw or a loss. The simplest come first."""
    return [
        Tree([0, 1]),
        Tree([0, -1]),
        Tree([[1, 0], 0]),
        Tree([[1, -1], [0, 1]]),
        Position(TicTacToe(), (0, 3, 1, 4)),
        Position(TicTacToe(), (0, 4, 1)),
        Position(TicTacToe(), (4,)),
        *late_positions(20),
        Position(TreeGame([-1, Max([-1, 1])])),
        *random_trees(25, (-1, 0, 1), root="max", again=0.3),
        *random_trees(25, (-1, 0, 1), root="min", again=0.3),
    ]


def playout_policy(function: Any) -> str:
    """Check a policy that takes a win, gives none away, and otherwise plays at random."""
    require_function(function)
    cases = _small_games()
    for case in cases:
        _try_policy(function, case)
    return f"It takes wins, avoids gifts and stays random, in all {len(cases)} positions."


def _try_policy(function: Any, case: Tree | Position) -> None:
    game, state = case.start()
    mover = game.to_move(state)
    legal = list(game.actions(state))
    wins = [move for move in legal if _has_won(game, game.result(state, move), mover)]
    safe = [move for move in legal if not _gives_a_win_away(game, state, move)]
    allowed = wins or safe or legal  # The first of the three that has any moves.
    with trying(str(case)):
        seeds = range(SEEDS_FOR_EACH_MOVE * len(allowed))
        played = [function(game, state, Random(seed)) for seed in seeds]

    for move in played:
        if move not in legal:
            raise Fault("shape", f"On {case}, it returned {show(move)}, which is not a move.")
        if move in allowed:
            continue
        if wins:
            kind = "misses a win"
            advice = f"{wins[0]} wins at once for {name_of(mover)}."
        else:
            kind = "gift"
            advice = "That gives a win away. Whose turn is it after each move?"
        raise Fault(kind, f"On {case}, it played {move}.", advice, figure=drawing.draw(game, state))

    never_played = [move for move in allowed if move not in played]
    if never_played and not wins:  # One winning move is as good as another.
        raise Fault(
            "narrow",
            f"On {case}, it never plays {never_played[0]}.",
            "Choose at random among all the safe moves. Only the other player's reply counts.",
            figure=drawing.draw(game, state),
        )


def _has_won(game: Game, state: State, player: int) -> bool:
    return game.is_terminal(state) and game.utility(state, player) > 0


def _gives_a_win_away(game: Game, state: State, move: Move) -> bool:
    """Tell whether `move` loses at once, or lets the other player win with their reply."""
    other = 1 - game.to_move(state)
    child = game.result(state, move)
    if game.is_terminal(child) or game.to_move(child) != other:
        return _has_won(game, child, other)
    return any(_has_won(game, game.result(child, reply), other) for reply in game.actions(child))


# A tree that proves things


def proven_value(function: Any) -> str:
    """Check a function that finds what a Monte Carlo tree proves about its root."""
    require_function(function)
    trials = list(product((1, 2, 3, 5, 8, 20, 100), _small_games()))
    for simulations, case in trials:
        _try_proof(function, case, simulations)
    return f"Right on all {len(trials)} trees."


def _try_proof(function: Any, case: Tree | Position, simulations: int) -> None:
    game, state = case.start()
    root = mcts(game, state, simulations=simulations).root
    right = _proven(game, root)
    about = f"{case}, after simulations={simulations}"
    with trying(about):
        returned = function(game, root)
    if returned == right:
        return

    if right is None:
        kind = "too sure"
        advice = "Some move has no child yet, or a child is not proven."
    elif returned is None:
        kind = "too shy"
        advice = "One proven win is enough. And a draw, 0, is proven too."
    else:
        kind = "wrong"
        advice = "MAX takes the highest of the children, and MIN the lowest."
    headline = f"On {about}, it returned {show(returned)}, and not {right}."
    raise Fault(kind, headline, advice, figure=drawing.draw(root))


def _proven(game: Game, node: Node) -> float | None:
    """Give MAX's value of `node` if its tree proves that value, and None if it does not."""
    if node.over:
        return game.utility(node.state, MAX)
    results = [_proven(game, child) for child in node.children.values()]
    values = [value for value in results if value is not None]
    win = 1 if node.player == MAX else -1
    if win in values:
        return win
    if len(values) < len(list(game.actions(node.state))):
        return None
    return max(values) if node.player == MAX else min(values)


# UCT without a tree


class Puzzle(NamedTuple):
    """A position, and the fault to name if a search plays a worse move there."""

    game: Game
    kind: str
    advice: str
    moves: tuple[Move, ...] = ()  # They lead to the position. Only tic-tac-toe has any.


def _puzzles() -> list[Puzzle]:
    """Make positions that each catch one more fault than those before them."""
    own_mean = "Each player must select by their own mean."
    wrong_side = f"{own_mean} Is the result backed up for the wrong side?"
    flat = f"{own_mean} Flat playouts would fall for this, so does the tree grow below the root?"
    draw_beats_loss = "A draw is better than a loss."
    explore = "Does it explore, and run enough simulations?"
    return [
        Puzzle(TreeGame([-1, 1, -1]), "wrong side", wrong_side),
        Puzzle(TreeGame([1, -1, 1], root="min"), "wrong side", wrong_side),
        Puzzle(TreeGame([-1, -1, 0, -1, -1]), "draw as loss", draw_beats_loss),
        Puzzle(TreeGame([1, 0, 1, 1], root="min"), "draw as loss", draw_beats_loss),
        Puzzle(TreeGame([0, 0, 1, 0]), "draw as win", "A win is better than a draw."),
        Puzzle(TreeGame([[1, 1, 1, -1], [0, 0]]), "flat", flat),
        Puzzle(TreeGame([[-1, -1, -1, 1], [0, 0]], root="min"), "flat", flat),
        Puzzle(TreeGame([0, Max([-1, -1, 1])]), "alternates", "Ask `to_move` at every node."),
        Puzzle(TicTacToe(), "wrong", f"{own_mean} {explore}", moves=(0, 4, 1)),
        Puzzle(TicTacToe(), "wrong", f"{own_mean} {explore}", moves=(0, 4, 1, 2)),
        Puzzle(TicTacToe(), "wrong", explore, moves=(0, 4, 8)),
    ]


def whole_search(function: Any) -> str:
    """Check a whole Monte Carlo tree search, on positions where one fault spoils its move."""
    require_function(function)
    puzzles = _puzzles()
    for puzzle in puzzles:
        _try_puzzle(function, puzzle)
    return f"It found a best move in all {len(puzzles)} tests, from both seats."


def _try_puzzle(function: Any, puzzle: Puzzle) -> None:
    game = puzzle.game
    state = after(game, *puzzle.moves)
    about = f"tic-tac-toe after {puzzle.moves}" if puzzle.moves else repr(game)
    with trying(about):
        returned = function(game, state)
    if hasattr(returned, "move"):  # The course's own `mcts` returns such an object.
        returned = (returned.value, returned.move)
    require_pair(returned, about)
    value, move = returned

    best = best_moves(game, state)
    if move not in best:
        headline = f"On {about}, it played {show(move)}, and {best[0]} is better."
        raise Fault(puzzle.kind, headline, puzzle.advice, figure=drawing.draw(game, state))
    right = value_of(game, state)
    is_near = isinstance(value, Real) and abs(float(value) - right) < VALUE_TOLERANCE
    if not is_near:
        raise Fault(
            "value",
            f"On {about}, its value is {show(value)}, and should be near {right}.",
            "The value is MAX's mean result.",
            figure=drawing.draw(game, state),
        )


EXERCISES = [
    Exercise(
        "One simulation by hand",
        stars=1,
        answers={"answers": Check("simulation by hand", simulation_by_hand)},
    ),
    Exercise("UCB1 from counts", stars=1, answers={"next_arm": Check("next arm", next_arm)}),
    Exercise("Backing up one number", stars=2, answers={"credit": Check("credit", credit)}),
    Exercise(
        "A playout policy", stars=2, answers={"decisive": Check("playout policy", playout_policy)}
    ),
    Exercise(
        "A tree that proves things",
        stars=2,
        answers={"proven_value": Check("proven value", proven_value)},
    ),
    Exercise(
        "UCT without a tree",
        stars=3,
        answers={"shared_uct": Check("mcts", whole_search, giveaways=SEARCHES)},
    ),
]
