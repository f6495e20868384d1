"""Monte Carlo tree search, in the form called UCT."""

from dataclasses import dataclass, field
from math import inf, isfinite, log, sqrt
from numbers import Real
from random import Random
from time import perf_counter
from typing import Any

from adversarial.game import (
    CHANCE,
    MAX,
    Game,
    GameError,
    Move,
    Policy,
    State,
    players_of,
    roll,
    turn,
)
from adversarial.plumbing import numbers
from adversarial.search.budget import Budget

USUAL_SIMULATIONS = 1_000
MOST_SIMULATIONS = 2_000_000  # Each keeps a node in memory.


class Node:
    """A position in the tree, and the results of the simulations that have passed through it."""

    def __init__(self, game: Game, state: State) -> None:
        self.state, self.over = state, game.is_terminal(state)
        self.player = MAX if self.over else game.to_move(state)
        self.children: dict[Move, Node] = {}
        self.untried: list[Move] | None = None  # Listed when first needed.
        self.visits = 0
        self.totals = [0.0] * players_of(game)  # One for each player.

    def mean(self, player: int = MAX) -> float:
        return self.totals[player] / self.visits


def ucb1(mean: float, visits: int, parent_visits: int, c: float) -> float:
    """How good a move might still turn out to be."""
    return mean + c * sqrt(log(parent_visits) / visits)


def play_out(game: Game, state: State, rng: Random, policy: Policy | None = None) -> list[float]:
    """Every player's utility after a game from `state`. With no `policy`, moves are random."""
    for _ in range(10_000):
        if game.is_terminal(state):
            return [game.utility(state, player) for player in range(players_of(game))]
        if game.to_move(state) == CHANCE:
            move = roll(game, state, rng)
        elif policy:
            move = policy(game, state, rng)
        else:
            move = rng.choice([*game.actions(state)] or turn(game, state)[1])  # turn says why not.
        state = game.result(state, move)
    raise GameError("A playout did not end in 10,000 moves. Can this game go on for ever?")


def select(game: Game, node: Node, c: float, rng: Random) -> Move:
    """The dice's outcome, or else a move not yet tried, or else the mover's highest UCB1."""
    if node.player == CHANCE:
        return roll(game, node.state, rng)
    if node.untried is None:
        _, node.untried = turn(game, node.state, players_of(game))
    if node.untried:
        return node.untried.pop(rng.randrange(len(node.untried)))
    scores = {
        move: ucb1(child.mean(node.player), child.visits, node.visits, c)
        for move, child in node.children.items()
    }
    return max(scores, key=lambda move: scores[move])


def back_up(path: list[Node], results: list[float]) -> None:
    for node in path:
        node.visits += 1
        for player, result in enumerate(results):
            node.totals[player] += result


def simulate(
    game: Game, root: Node, c: float, rng: Random, policy: Policy | None = None
) -> list[float]:
    """One simulation, which adds at most one node to the tree."""
    node, path = root, [root]
    while not node.over and (node.visits or node is root):
        move = select(game, node, c, rng)  # 1. Selection
        if move not in node.children:
            node.children[move] = Node(game, game.result(node.state, move))  # 2. Expansion
        node = node.children[move]
        path.append(node)
    results = play_out(game, node.state, rng, policy)  # 3. Playout
    back_up(path, results)  # 4. Backing up
    return results


@dataclass(frozen=True)
class Sampled:
    value: float  # For MAX: the mean result of the simulations that began with `move`.
    move: Move
    simulations: int
    root: Node = field(repr=False, compare=False)

    @property
    def visits(self) -> dict[Move, int]:
        return {move: child.visits for move, child in self.root.children.items()}


def mcts(
    game: Game,
    state: State,
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    exploration: float = 0.7,
    policy: Policy | None = None,
) -> Sampled:
    """The move that was tried most, after `simulations` or `seconds`. With neither, 1,000.

    UCB1's `c` is `exploration` times the gap between the best and worst results so far.
    `policy(game, state, rng)` picks the playouts' moves. It defaults to the game's
    `playout_move(state, rng)` if there is one, and otherwise to any move at random.
    """
    most, deadline = allowance(simulations, seconds)
    require_number("exploration", exploration)
    if policy is not None and not callable(policy):
        raise TypeError(f"policy is a function policy(game, state, rng), not {policy!r}.")
    root, rng, policy = Node(game, state), Random(seed), policy or usual_policy(game)
    if root.over:
        return Sampled(game.utility(state, MAX), None, 0, root)
    lows, highs, gap = [inf] * len(root.totals), [-inf] * len(root.totals), 0.0
    while not root.visits or (root.visits < most and perf_counter() < deadline):
        results = simulate(game, root, exploration * (gap or 1), rng, policy)
        for player, result in enumerate(results):
            if not lows[player] <= result <= highs[player]:
                if not isfinite(result):
                    raise GameError(f"mcts takes means, so a utility cannot be {result}.")
                lows[player], highs[player] = min(lows[player], result), max(highs[player], result)
                gap = max(gap, highs[player] - lows[player])
    return decide(root)


def decide(root: Node) -> Sampled:
    if root.player == CHANCE:
        return Sampled(root.mean(), None, root.visits, root)
    tried = {move: (child.visits, child.mean(root.player)) for move, child in root.children.items()}
    move = max(tried, key=lambda move: tried[move])
    return Sampled(root.children[move].mean(), move, root.visits, root)


def usual_policy(game: Any) -> Policy | None:
    if not callable(getattr(game, "playout_move", None)):
        return None
    return lambda _, state, rng: game.playout_move(state, rng)


def simulation_budget(simulations: int | None, seconds: float | None) -> Budget:
    """Check the limits of a Monte Carlo search, and return a budget whose nodes are simulations.

    It allows at least one simulation, so that there is a move to return.
    """
    if seconds is not None:
        numbers.require_number("seconds", seconds)
    if simulations is not None:
        simulations = numbers.whole_number("simulations", simulations, most=MOST_SIMULATIONS)
        return Budget(max(1, simulations), seconds)
    if seconds is None:
        return Budget(USUAL_SIMULATIONS)
    return Budget(MOST_SIMULATIONS, seconds)


def allowance(simulations: int | None, seconds: float | None) -> tuple[int, float]:
    """How many simulations may be run (at least one, so that there is a move), and until when."""
    deadline = inf if seconds is None else perf_counter() + require_number("seconds", seconds)
    if simulations is None:
        return USUAL_SIMULATIONS if seconds is None else MOST_SIMULATIONS, deadline
    if require_number("simulations", simulations) % 1 or simulations > MOST_SIMULATIONS:
        raise ValueError(
            f"simulations is a whole number up to {MOST_SIMULATIONS:,}, not {simulations!r}."
        )
    return max(1, int(simulations)), deadline


def require_number(name: str, amount: Any) -> float:
    if isinstance(amount, bool) or not isinstance(amount, Real) or not 0 <= float(amount) < inf:
        raise ValueError(f"{name} is a finite number from 0, not {amount!r}.")
    return float(amount)
