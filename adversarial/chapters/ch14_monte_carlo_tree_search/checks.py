"""The checks of chapter 14."""

from collections.abc import Callable, Iterator
from itertools import pairwise, product
from math import inf, log, sqrt
from numbers import Real
from random import Random
from typing import Any

from adversarial.chapters.giveaways import SEARCHES
from adversarial.checking import Check, Exercise
from adversarial.checking._cases import Again, Case, Position, Tree, random_positions, random_trees
from adversarial.checking._compare import by_hand, require_pair
from adversarial.checking._report import Fault
from adversarial.checking._trial import require_function, show, trying
from adversarial.drawing import draw
from adversarial.game import MAX, MIN, Game, Move, State, after, name_of
from adversarial.games import Max, TicTacToe, TreeGame
from adversarial.search import Node, mcts, minimax

Arms = list[tuple[int, int]]


def simulation_by_hand(answer: Any) -> str:
    return by_hand(
        answer,
        {
            "stopped": ("a", "Which count is least likely to be luck?"),
            "selected": ("c", "MIN adds the bonus to her own mean, which is MAX's negated."),
            "mean": (0, "The total and the visits both go up by 1."),
        },
    )


def _pulled(arms: Arms, c: float, bonus: Callable[[int, int], float]) -> int:
    total = sum(pulls for _, pulls in arms)
    scores = [wins / n + c * bonus(n, total) if n else inf for wins, n in arms]
    return scores.index(max(scores))


def next_arm(function: Any) -> str:
    require_function(function)
    rng = Random(0)
    cases: list[tuple[Arms, float]] = [([(1, 2), (2, 2)], 1), ([(1, 2), (1, 2)], 1)]
    cases += [([(5, 5), (0, 0), (0, 0)], 1), ([(0, 0), (0, 0)], 1), ([(1, 1), (0, 0)], 0)]
    for size in [2] * 150 + [4] * 150:
        pulls = [rng.randint(1, 40) for _ in range(size)]
        cases.append(([(rng.randint(0, n), n) for n in pulls], rng.choice([0, 0.7, 1.4, 3])))
    slips: dict[str, Callable[[int, int], float]] = {
        "It took the best mean. Is the bonus added?": lambda n, total: 0,
        "Is the logarithm of all the pulls together?": lambda n, total: sqrt(log(n) / n),
    }
    for arms, c in cases:
        with trying(about := f"{arms} with c = {c}"):
            answer = function(list(arms), c)
        if answer != (due := _pulled(arms, c, lambda n, total: sqrt(log(total) / n))):
            fits = [advice for advice, slip in slips.items() if _pulled(arms, c, slip) == answer]
            fits = fits if c else ["With c = 0, only the means count."]
            advice = [*fits, "The bonus is c times the square root of log(all pulls) / pulls."][0]
            if not arms[due][1] or any(arm == arms[due] for arm in arms[due + 1 :]):
                advice = "A machine that was never pulled comes first, and a tie goes to the first."
            raise Fault("wrong", f"On {about}, it chose {show(answer)}, and not {due}.", advice)
    return f"Right for all {len(cases)} rows of machines."


def credit(function: Any) -> str:
    require_function(function)
    paths = [[MAX], [MIN], [MAX, MIN], [MIN, MAX, MIN], [MAX, MAX], [MAX, MIN, MIN, MAX], []]
    for movers, result in product(paths, (1, -1, 0)):
        with trying(about := f"movers [{', '.join(map(name_of, movers))}] and result {result}"):
            answer = function(list(movers), result)
        due = [0.5 if not result else int((result > 0) == (mover == MAX)) for mover in movers]
        if not isinstance(answer, list | tuple) or len(answer) != len(due):
            raise Fault("shape", f"Return one number for each mover, not {show(answer)}.")
        if list(answer) != due:
            kind, advice = "wrong", "A win counts 1 and a loss 0, for the player who made the move."
            if not result:
                kind, advice = "draw as loss", "A draw is half a win, for both."
            elif list(answer) == [1 - share for share in due]:
                kind, advice = "wrong side", "That is the view of the other player."
            elif any(a == b for a, b in pairwise(movers)):
                kind, advice = "alternates", "Turns need not alternate. Ask who made each move."
            raise Fault(kind, f"For {about}, it gave {show(answer)}, and not {due}.", advice)
    return "Right for wins, losses, draws and extra turns."


def _small_games() -> Iterator[Case]:
    yield from (Tree([0, 1]), Tree([0, -1]), Tree([[1, 0], 0]), Tree([[1, -1], [0, 1]]))
    yield from (Position(TicTacToe(), moves) for moves in [(0, 3, 1, 4), (0, 4, 1), (4,)])
    yield from random_positions(20)
    yield Tree([-1, Again([-1, 1])])
    for root in ("max", "min"):
        yield from random_trees(25, (-1, 0, 1), root=root, again=0.3)


def _sensible(game: Game, state: State) -> tuple[list[Move], str, str]:
    """The moves that a decisive policy may play, and what is wrong with any other."""
    me, wins, safe = game.to_move(state), [], []
    for move in (moves := list(game.actions(state))):
        ends = [child := game.result(state, move)]
        if not game.is_terminal(child) and game.to_move(child) != me:
            ends = [game.result(child, reply) for reply in game.actions(child)]
        if game.is_terminal(child) and game.utility(child, me) > 0:
            wins.append(move)
        if not any(game.is_terminal(end) and game.utility(end, 1 - me) > 0 for end in ends):
            safe.append(move)
    if wins:
        return wins, "misses a win", f"{wins[0]} wins at once for {name_of(me)}."
    return (
        safe or moves,
        "gift",
        "That gives a win away. Whose turn is it after each move?",
    )


def playout_policy(function: Any) -> str:
    require_function(function)
    cases = [case for case in _small_games() if not case.start()[0].is_terminal(case.start()[1])]
    for case in cases:
        game, state = case.start()
        allowed, kind, why = _sensible(game, state)
        with trying(str(case)):
            played = [function(game, state, Random(seed)) for seed in range(25 * len(allowed))]
        figure = draw(game, state)
        for move in played:
            if move not in list(game.actions(state)):
                raise Fault("shape", f"On {case}, it returned {show(move)}, which is not a move.")
            if move not in allowed:
                raise Fault(kind, f"On {case}, it played {move}.", why, figure=figure)
        if never := [move for move in allowed if move not in played and kind == "gift"]:
            why = "Choose at random among all the safe moves. Only the other player's reply counts."
            raise Fault("narrow", f"On {case}, it never plays {never[0]}.", why, figure=figure)
    return f"It takes wins, avoids gifts and stays random, in all {len(cases)} positions."


def _proven(game: Game, node: Node) -> float | None:
    if node.over:
        return game.utility(node.state, MAX)
    sign = 1 if node.player == MAX else -1
    children = [node.children.get(move) for move in game.actions(node.state)]
    values = [_proven(game, child) if child else None for child in children]
    best = max((sign * value for value in values if value is not None), default=-1)
    return sign * best if best == 1 or None not in values else None


def proven_value(function: Any) -> str:
    require_function(function)
    tried = 0
    for simulations, case in product((1, 2, 3, 5, 8, 20, 100), list(_small_games())):
        game, state = case.start()
        root, tried = mcts(game, state, simulations=simulations).root, tried + 1
        due = _proven(game, root)
        with trying(about := f"{case}, after simulations={simulations}"):
            answer = function(game, root)
        if answer != due:
            kind, advice = "wrong", "MAX takes the highest of the children, and MIN the lowest."
            if due is None:
                kind, advice = "too sure", "Some move has no child yet, or a child is not proven."
            elif answer is None:
                kind, advice = "too shy", "One proven win is enough. And a draw, 0, is proven too."
            headline = f"On {about}, it returned {show(answer)}, and not {due}."
            raise Fault(kind, headline, advice, figure=draw(root))
    return f"Right on all {tried} trees."


def whole_search(function: Any) -> str:
    require_function(function)
    tic, own = TicTacToe(), "Each player must select by their own mean."
    side = f"{own} Is the result backed up for the wrong side?"
    grows = f"{own} Flat playouts would fall for this, so does the tree grow below the root?"
    cases: list[tuple[Any, tuple[Move, ...], str, str]] = [
        (TreeGame([-1, 1, -1]), (), "wrong side", side),
        (TreeGame([1, -1, 1], root="min"), (), "wrong side", side),
        (TreeGame([-1, -1, 0, -1, -1]), (), "draw as loss", "A draw is better than a loss."),
        (TreeGame([1, 0, 1, 1], root="min"), (), "draw as loss", "A draw is better than a loss."),
        (TreeGame([0, 0, 1, 0]), (), "draw as win", "A win is better than a draw."),
        (TreeGame([[1, 1, 1, -1], [0, 0]]), (), "flat", grows),
        (TreeGame([[-1, -1, -1, 1], [0, 0]], root="min"), (), "flat", grows),
        (TreeGame([0, Max([-1, -1, 1])]), (), "alternates", "Ask `to_move` at every node."),
        (tic, (0, 4, 1), "wrong", f"{own} Does it explore, and run enough simulations?"),
        (tic, (0, 4, 1, 2), "wrong", f"{own} Does it explore, and run enough simulations?"),
        (tic, (0, 4, 8), "wrong", "Does it explore, and run enough simulations?"),
    ]
    for game, moves, kind, advice in cases:
        state = after(game, *moves)
        with trying(about := f"tic-tac-toe after {moves}" if moves else repr(game)):
            answer = function(game, state)
        answer = (answer.value, answer.move) if hasattr(answer, "move") else answer
        require_pair(answer, about)
        (value, move), (due, best), figure = answer, minimax(game, state), draw(game, state)
        if move not in game.actions(state) or minimax(game, game.result(state, move))[0] != due:
            headline = f"On {about}, it played {show(move)}, and {best} is better."
            raise Fault(kind, headline, advice, figure=figure)
        if not isinstance(value, Real) or not abs(float(value) - due) < 0.6:
            headline = f"On {about}, its value is {show(value)}, and should be near {due}."
            raise Fault("value", headline, "The value is MAX's mean result.", figure=figure)
    return f"It found a best move in all {len(cases)} tests, from both seats."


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
