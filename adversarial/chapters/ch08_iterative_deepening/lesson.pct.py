# %% [markdown]
"""
# 8. Iterative deepening

Your opponent will wait two seconds for a move. What `depth` do you give your search?

Let us work it out for queen Isolation on an 8×8 board. First, how fast is this computer?
"""

# %% tags=["nbval-ignore-output"]
from math import inf, log
from statistics import mean
from time import perf_counter

from adversarial import MAX, check, draw, iterative_deepening, play, quiz, record, stepper
from adversarial.arena import engine_agent, playout
from adversarial.drawing import bar_plot, line_plot
from adversarial.experiments import count_nodes, endgame_nodes, ladder, random_positions
from adversarial.games import ConnectFour, Isolation, TreeGame
from adversarial.heuristics import improved, normalised
from adversarial.search import h_alphabeta, h_minimax

queens = Isolation(8, 8, piece="queen", start=[(0, 0), (7, 7)])
evaluate = normalised(improved, 10)

start = perf_counter()
nodes = count_nodes(lambda game, state: h_minimax(game, state, 3, evaluate), queens)
speed = nodes / (perf_counter() - start)
print(f"{speed:,.0f} nodes a second, so {2 * speed:,.0f} in two seconds")

# %% [markdown]
"""
A tree of depth *d* has about *b*<sup>*d*</sup> nodes, so we can afford *d* = log(nodes) / log(*b*).
A queen starts with 20 moves. Late in the game it may have 3.
"""

# %% tags=["nbval-ignore-output"]
for b in (20, 8, 3):
    print(f"b = {b:>2}: minimax reaches depth {log(2 * speed) / log(b):.0f}")
assert log(2 * speed) / log(20) < 6 < log(2 * speed) / log(3)

# %% [markdown]
"""
So there is no right answer. A depth that is safe in the opening is timid in the endgame, and one
that suits the endgame would take years in the opening. Alpha-beta makes it worse, because its cost
depends on the luck of the ordering. And a depth-first search that is stopped half-way has not even
looked at half of its moves.

**You will learn** to search without choosing a depth, why that costs so little, and how to share
out a clock. **You need** chapters [5](05_move_ordering.ipynb) to [7](07_heuristics.ipynb). **It
takes** about an hour.

## Do not choose

Search to depth 1, and keep the move. Then search to depth 2, and keep that move instead. Go on
until time runs out, and play the move of the **last search that finished**. This is **iterative
deepening**.

It is an **anytime** algorithm: stop it whenever you like and it has an answer, and the longer you
wait the better the answer tends to be. To stop in the middle of a deep recursion we raise an
exception. The cut-off test is called at every unfinished node, so it is a good place to look at the
clock.
"""


# %%
class TimeIsUp(Exception):
    pass


def deepen(game, state, evaluate, time_left, deepest=50):
    def cutoff(state, depth):
        if time_left() <= 0:
            raise TimeIsUp
        return depth <= 0

    value = None
    move = game.actions(state)[0]  # something to play, whatever happens
    try:
        for depth in range(1, deepest + 1):
            value, move = h_alphabeta(game, state, depth, evaluate, cutoff=cutoff)
    except TimeIsUp:
        pass
    return value, move


# %% [markdown]
"""
A real clock gives a different answer on every run. So in these lessons we mostly use a pretend one
that ticks once each time it is read, which makes it, roughly, a budget of **nodes**. Here is the
last chapter's tree, with 14 ticks.
"""

# %%
from itertools import count

tree = TreeGame([[[1, 3], [8, 2]], [[6, 9], [7, 4]]])
guesses = {(): 0, (0,): 6, (1,): 4, (0, 0): 5, (0, 1): 7, (1, 0): 8, (1, 1): 6}


def guess(state, player):
    return guesses[state] if player == MAX else -guesses[state]


def hurried(game, state):
    ticks = count(14, -1)  # 14, 13, 12, ...
    return deepen(game, state, guess, time_left=lambda: next(ticks))


print(hurried(tree, tree.initial))
draw(record(hurried, tree))

# %% [markdown]
"""
The third search was broken off. Time ran out as it entered move 1, which is marked "…". It had seen
only move 0, so its best move so far is the wrong one. We throw it away, and play the second
search's.

- In the stepper, watch the tree start again from nothing at each iteration.
- Give `hurried` 1 tick, then 4, and then 20. What does it play each time?
"""

# %%
stepper(hurried, tree)

# %% [markdown]
"""
## Is that not wasteful?

We search the top of the tree again and again. Take *b* = 2 and depth 4, with no pruning. One search
visits 1 + 2 + 4 + 8 + 16 nodes. Deepening visits that tree, and every shallower one as well. (It is
usual to count the bare root as depth 0.)
"""


# %%
def tree_size(b, d):
    return (b ** (d + 1) - 1) // (b - 1)


sizes = [tree_size(2, d) for d in range(5)]
print(f"one search: {sizes[-1]} nodes. Deepening: {' + '.join(map(str, sizes))} = {sum(sizes)}")

# %% [markdown]
"""
Nearly double. Now guess the overhead for *b* = 8. More moves means more to repeat, surely? We
measure it on real trees, beside the formula *b* / (*b* − 1).
"""


# %%
def overhead(b, depth):
    game = TreeGame.random(b, depth)

    def nodes_to(depth):
        return count_nodes(lambda game, state: h_minimax(game, state, depth), game)

    work = [nodes_to(each) for each in range(depth + 1)]
    return sum(work) / work[-1]


line_plot(
    {
        "measured at depth 4": {b: overhead(b, 4) for b in range(2, 11)},
        "b / (b − 1)": {b: b / (b - 1) for b in range(2, 11)},
    },
    title="The wider the tree, the less deepening costs",
    x="branching factor b",
    y="nodes, as a multiple of the last search",
)

# %% [markdown]
"""
It is the other way round. In a wide tree nearly all the nodes are on the bottom level, and that
level is searched only once.

## The early searches pay for themselves

Chapter 5 left us wishing that we knew the best move before searching. Now we nearly do: the last
iteration has just told us. So let a search return its whole best line, chapter 3's principal variation, and let the next one try
that line first.
"""


# %%
def along(game, state, depth, hint, alpha=-inf, beta=inf):
    """Alpha-beta that starts down the moves in `hint`. It returns a value and a best line."""
    if game.is_terminal(state):
        return game.utility(state, MAX), []
    if depth == 0:
        return evaluate(state, MAX), []
    moves = list(game.actions(state))
    if hint:  # New: the hinted move goes first.
        moves.remove(hint[0])
        moves.insert(0, hint[0])

    maximising = game.to_move(state) == MAX
    best, best_line = None, []
    for move in moves:
        value, line = along(game, game.result(state, move), depth - 1, hint[1:], alpha, beta)
        hint = []  # New: the hint was only about the first move.
        if maximising:
            if best is None or value > best:
                best, best_line = value, [move, *line]
            alpha = max(alpha, value)
        else:
            if best is None or value < best:
                best, best_line = value, [move, *line]
            beta = min(beta, value)
        if alpha >= beta:
            break
    return best, best_line


line = []
for depth in range(1, 5):
    value, line = along(queens, queens.initial, depth, line)
    print(f"depth {depth}: {value:+.2f} by {line}")

# %% [markdown]
"""
The line is not always kept, but it is a good start. A transposition table does the same job more
thoroughly, since it keeps a best move for *every* position searched, and not just for one line.

That is what the package's `iterative_deepening` does. It is our **engine**, and it combines
everything so far: ordering, a table, null windows and a budget. Each part can be switched off, so
we can compare. Can five searches cost less than one?
"""

# %%
middle = Isolation(5, 5, piece="queen")
positions = random_positions(middle, 10, plies=4)


def cost(search):
    return mean(count_nodes(search, middle, state) for state in positions)


def engine(**parts):
    def search(game, state):
        return iterative_deepening(game, state, depth=5, evaluate=improved, **parts)

    return cost(search)


def with_line(game, state):
    line = []
    for depth in range(1, 6):
        _, line = along(game, state, depth, line)


# %%
bar_plot(
    {
        "depth 5 alone": cost(lambda game, state: h_alphabeta(game, state, 5, evaluate)),
        "depths 1 to 5": cost(lambda game, state: deepen(game, state, evaluate, lambda: 1, 5)),
        "+ last best line": cost(with_line),
        "a table, instead": engine(orderings=[], null_windows=False),
        "+ killers": engine(null_windows=False),
        "+ null windows": engine(),
    },
    title="With what it learns on the way, deepening is cheaper than one search",
    x="mean nodes to reach depth 5, 5×5 queens",
)

# %% [markdown]
"""
With a table, they can. And now that values are many and the first move is usually best, null
windows help at last.

## Aspiration windows

The last iteration also tells us roughly what the *value* will be. So why start with a window from
−∞ to ∞? Guess a narrow one round the old value, and get more cuts. If the result falls outside it,
we have only a bound, and must search again. This is an **aspiration window**.
"""


# %%
def aspire(game, state, depth, evaluate, expected, width):
    alpha, beta = expected - width, expected + width
    value, move = h_alphabeta(game, state, depth, evaluate, alpha, beta)
    if not alpha < value < beta:
        value, move = h_alphabeta(game, state, depth, evaluate)
    return value, move


draw(record(lambda game, state: aspire(game, state, 2, guess, expected=9, width=1), tree))

# %% [markdown]
"""
That was a bad guess, so both of these iterations are of the same depth. The first was small, and
proved only that the value is at most 8. A narrow window saves more when it is right and is right
less often, so there is a best width. Here the value of depth 3 is the guess for depth 5. (Values
swing between odd and even depths, according to who had the last move.)
"""

# %%
expected = {}
for state in positions:
    expected[state], _ = h_alphabeta(middle, state, 3, evaluate)


def cost_with_width(width):
    return cost(lambda game, state: aspire(game, state, 5, evaluate, expected[state], width))


widths = [0.01, 0.1, 0.2, 0.3, 0.5, 0.8]
full_window = cost(lambda game, state: h_alphabeta(game, state, 5, evaluate))
line_plot(
    {
        "aspiration": {width: cost_with_width(width) for width in widths},
        "full window": dict.fromkeys(widths, full_window),
    },
    title="Aspiration pays if the window is neither too narrow nor too wide",
    x="width on each side of the guess",
    y="mean nodes for depth 5",
)

# %%
print(f"the engine: {engine():,.0f} nodes. With aspiration=2: {engine(aspiration=2):,.0f}")

# %% [markdown]
"""
In the engine there is nothing left for it to save: null windows have already narrowed nearly every
window. It is off unless you ask for it.

## The engine at work

The engine takes a limit in `depth`, `nodes` or `seconds`, and its answer says how far it got. It
ranks real wins and losses apart from estimates, so a heuristic needs no normalising. It evaluates
from its own seat, wins as soon as it can, and loses as late as it can.
"""

# %%
iterative_deepening(queens, queens.initial, nodes=5_000, evaluate=improved)

# %% [markdown]
"""
That value of 1 is not a win. It is on the heuristic's own scale: one move ahead. Only a value that
is `proven` is sure to be a utility. Now with a real clock:
"""

# %% tags=["nbval-ignore-output"]
start = perf_counter()
answer = iterative_deepening(queens, queens.initial, seconds=2, evaluate=improved)
took = perf_counter() - start
print(f"depth {answer.depth}, in {took:.4f} seconds")
assert took < 3 and answer.depth >= 3

# %% [markdown]
"""
There is the answer to our opening question, for this computer and this position. Here is a whole
game with the same budget for every move. Nobody chooses a depth, and it rises by itself as the
board fills.
"""

# %%
player = engine_agent(nodes=1_000, evaluate=improved)
states = playout(queens, player, player)[:-1]
answers = [iterative_deepening(queens, state, nodes=1_000, evaluate=improved) for state in states]
line_plot(
    {
        "legal moves": {ply: len(queens.actions(state)) for ply, state in enumerate(states)},
        "depth reached": {ply: answer.depth for ply, answer in enumerate(answers)},
    },
    title="As the choices dwindle, the same 1,000 nodes see further",
    x="ply of the game",
    y="moves, or plies",
)

# %% [markdown]
"""
At the very end the depth falls again. The engine has seen to the end of the game, its answer is
`proven`, and it stops early. With no limit at all, it goes on until that happens. Since no early
answer is needed then, it deepens in longer strides: it doubles the depth while that is cheap, and
then adds two.
"""

# %%
rungs = {
    "engine, a ply at a time": endgame_nodes(
        lambda game, state: iterative_deepening(game, state, depth=42)
    ),
    "engine, in long strides": endgame_nodes(iterative_deepening),
}
ladder(rungs, after=6, title="For solving an endgame, deepening costs more than it saves")

# %% [markdown]
"""
Two rungs that go backwards. These trees are narrow, which is where repeating costs most. With no
heuristic, the shallow searches learn little. And the engine answers a harder question than the
others: not just *a* winning move, but the *soonest* win. What we buy is an answer at any time, in
any position.

See if you can beat it, at a twentieth of a second a move.
"""

# %%
play(ConnectFour(), engine_agent(seconds=0.05))

# %% [markdown]
"""
## Sharing out a clock

In a real match you get one budget for the whole game. An even share for each move is a fair start.
But a forced move needs no thought, and a wide position needs more nodes to reach the same depth.
"""

# %% tags=["source"]
from adversarial.search import allocate

# %% [markdown]
"""
Here is an agent with 600 nodes for a whole game of 7×7 knights. A `plan` says how many to spend
on each move, and the agent notes how deep it got. A knight usually has 3 or 4 moves. The third
plan spends less than an even share while over five turns remain, and more after that.
"""

# %%
from collections import defaultdict

knights = Isolation(7, 7, piece="knight")
plans = {
    "even shares": lambda left, turns, moves: left / max(turns, 2),
    "by branching": lambda left, turns, moves: allocate(left, turns, moves, usual=3.5),
    "saving for later": lambda left, turns, moves: left / max(turns**2 / 5, 2),
}
reached = {name: defaultdict(list) for name in plans}


def on_a_clock(plan, left=600):
    def agent(game, state):
        nonlocal left
        turns = len(state.free_squares()) / 4  # a guess at how many we have left
        moves = len(game.actions(state))
        share = plans[plan](left, turns, moves)
        answer = iterative_deepening(game, state, nodes=share, evaluate=improved)
        left -= answer.nodes
        reached[plan][moves].append(answer.depth)
        return answer.move

    return agent


# %%
def against_even_shares(plan):
    wins = 0
    for state in random_positions(knights, 100, plies=2):
        as_max = playout(knights, on_a_clock(plan), on_a_clock("even shares"), state=state)
        if knights.utility(as_max[-1], MAX) > 0:
            wins += 1
        as_min = playout(knights, on_a_clock("even shares"), on_a_clock(plan), state=state)
        if knights.utility(as_min[-1], MAX) < 0:
            wins += 1
    return wins / 2


def mean_depths(plan):
    return {moves: mean(reached[plan][moves]) for moves in range(2, 8)}


results = {plan: against_even_shares(plan) for plan in ("by branching", "saving for later")}
line_plot(
    {plan: mean_depths(plan) for plan in ("even shares", "by branching")},
    title="Spending by branching evens out the depth",
    x="legal moves",
    y="mean depth reached",
)

# %% [markdown]
"""
The depth is now even. But look at the price: wide positions have gained a fraction of a ply, and
narrow ones have lost a whole one.
Does it win games?
"""

# %%
bar_plot(
    results,
    title="In Isolation, spending by branching loses",
    x="% of 200 games won against even shares",
)

# %% [markdown]
"""
No. It does clearly worse than even shares, while hoarding nodes for later does at least as well.
(Luck can move these figures by about 7 points.) In Isolation the wide positions come early, when no
search can see anything decisive. The game is settled later, in narrow positions, where one more ply
may find a forced win. Branching is a sensible guide when you know nothing else. What you really
want is to spend where thinking can change the result.

## A common mistake: trusting the unfinished search

It is tempting to return quietly when time is up, with an estimate, and not to raise an exception.
The search then seems to finish. But part of its tree was cut short, so it compares deep values with
shallow ones.
"""


# %%
def quiet_exit(game, state, evaluate, time_left):
    def cutoff(state, depth):
        return depth <= 0 or time_left() <= 0

    move = game.actions(state)[0]
    depth = 1
    while time_left() > 3:
        _, move = h_alphabeta(game, state, depth, evaluate, cutoff=cutoff)
        depth += 1
    return move


check("in time", quiet_exit)

# %% [markdown]
"""
## Summary

- **Iterative deepening** searches to depth 1, 2, 3, …, and plays the last *finished* search's move.
  Always have a legal move in hand.
- The repeated work is a factor of about *b* / (*b* − 1), and better ordering often repays it.
- An **aspiration window** guesses the value. Outside the window, search again.
- Spending more where there are more moves evens out the depth. It is better still to spend where
  thinking can change the result.
"""

# %%
quiz("iterative_deepening")

# %% [markdown]
"""
**Now do** [the exercises](../exercises/08_iterative_deepening.ipynb), where you write a search that
always answers in time. **Next:** [9. The horizon effect](09_horizon_effect.ipynb).

**Further reading.** Tony Marsland's survey "Computer chess and search" (1992) covers iterative
deepening, aspiration windows and the control of time.
"""
