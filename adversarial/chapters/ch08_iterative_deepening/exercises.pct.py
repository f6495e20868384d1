# %% [markdown] tags=["exercise"]
"""
# 8. Iterative deepening: exercises
"""

# %% [markdown] tags=["solution"]
"""
# 8. Iterative deepening: solutions
"""

# %% [markdown]
"""
These go with [the lesson](../notebooks/08_iterative_deepening.ipynb). Replace each `...` or `raise
NotImplementedError` with your answer. Run that cell, and then the `check` under it. Hints open one
at a time, so take only what you need. ★ is a warm-up, and ★★★ is a challenge.

A check judges only what your code does. Calling the package's own answer may pass, and teaches
nothing.
"""

# %%
from itertools import count

from IPython.display import display

from adversarial import MAX, check, draw, record
from adversarial.games import TreeGame

# %% [markdown]
"""
## Exercise: answers

Every node has three moves, and nothing is pruned. How many nodes does one search of depth 3 visit,
root included? How many does deepening visit, through depths 0, 1, 2 and 3? And with a budget of 500
nodes in all, what is the last depth that deepening finishes?
"""

# %%
### BEGIN SOLUTION
answers = {"one search": 40, "deepening": 58, "depth": 4}
### END SOLUTION

# %%
check(answers)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Each tree is three times the one before, plus one.

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** The trees have 1, 4, 13, 40, 121 and 364 nodes. Depth 5 alone would fit in 500, but not
after the 179 that come before it.
"""

# %% [markdown]
"""
## Exercise: tardy

This one looks at the clock, and still loses on time. `time_left()` gives milliseconds. In the
check's pretend clock, each call of `game.result` takes 1 ms, and you may be at most 5 ms late.
Repair it by adding two lines to `value`.
"""


# %% tags=["exercise"]
class TimeIsUp(Exception):
    pass


def tardy(game, state, evaluate, time_left):
    def value(state, depth):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        if depth == 0:
            return evaluate(state, MAX)
        values = [value(game.result(state, move), depth - 1) for move in game.actions(state)]
        return max(values) if game.to_move(state) == MAX else min(values)

    choose = max if game.to_move(state) == MAX else min
    move = game.actions(state)[0]
    depth = 1
    try:
        while time_left() > 0:
            values = {m: value(game.result(state, m), depth - 1) for m in game.actions(state)}
            move = choose(values, key=values.get)
            depth += 1
    except TimeIsUp:
        pass
    return move


# %% tags=["solution"]
class TimeIsUp(Exception):
    pass


def tardy(game, state, evaluate, time_left):
    def value(state, depth):
        if time_left() <= 0:
            raise TimeIsUp
        if game.is_terminal(state):
            return game.utility(state, MAX)
        if depth == 0:
            return evaluate(state, MAX)
        values = [value(game.result(state, move), depth - 1) for move in game.actions(state)]
        return max(values) if game.to_move(state) == MAX else min(values)

    choose = max if game.to_move(state) == MAX else min
    move = game.actions(state)[0]
    depth = 1
    try:
        while time_left() > 0:
            values = {m: value(game.result(state, m), depth - 1) for m in game.actions(state)}
            move = choose(values, key=values.get)
            depth += 1
    except TimeIsUp:
        pass
    return move


# %%
check(tardy)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Each search takes three times as long as the one before. What if one starts with 1 ms left?

</details>
"""

# %% [markdown]
"""
## Exercise: thrifty

Throwing away the unfinished search wastes, on average, a good part of the time. Some of it can be
saved. Search the **last best move first**. Once that move has been searched to the new depth, any
later move that *finishes* with a better value is proved better, and may be played even if time then
runs out.

Write that. It returns just a move, under the same clock as before. `h_alphabeta` may search the
children for you, and you can look at the clock in its `cutoff`, as the lesson did. Either player
may be to move.
"""

# %%
from adversarial.search import h_alphabeta


def thrifty(game, state, evaluate, time_left):
    ### BEGIN SOLUTION
    def cutoff(state, depth):
        if time_left() <= 0:
            raise TimeIsUp
        return depth <= 0

    sign = 1 if game.to_move(state) == MAX else -1
    best_move = game.actions(state)[0]
    try:
        for depth in range(1, 100):
            best = None
            for move in sorted(game.actions(state), key=lambda move: move != best_move):
                child = game.result(state, move)
                value, _ = h_alphabeta(game, child, depth - 1, evaluate, cutoff=cutoff)
                if best is None or sign * value > best:
                    best, best_move = sign * value, move
    except TimeIsUp:
        pass
    return best_move
    ### END SOLUTION


# %%
report = check(thrifty)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

You need a loop over the root's moves of your own, inside the loop over depths.

<details><summary>Hint 2</summary>

Keep one `best_move` for the whole function, and a `best` value that starts afresh at each depth.
Update both as soon as a child's search returns.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** It is safe only because the old best move goes first. Otherwise the first move of the new
depth would replace it without ever having been compared with it.
"""

# %% [markdown]
"""
Here are *your* iterations on the lesson's tree.
"""

# %%
if report.passed:
    tree = TreeGame([[[1, 3], [8, 2]], [[6, 9], [7, 4]]])
    guesses = {(): 0, (0,): 6, (1,): 4, (0, 0): 5, (0, 1): 7, (1, 0): 8, (1, 1): 6}

    def hurried(game, state):
        ticks = count(12, -1)
        return thrifty(game, state, lambda leaf, _: guesses[leaf], lambda: next(ticks))

    print("It plays move", hurried(tree, tree.initial))
    display(draw(record(hurried, tree)))

# %% [markdown]
"""
## Exercise: widening

When its window failed, the lesson's `aspire` gave up and opened it fully. It is often cheaper to
open it a little, and only on the side that failed.

`search(alpha, beta)` runs a search and returns `(value, move)`. Start from `guess - width` to
`guess + width`. Each time that the search fails, **double the distance from `guess`** on that side,
and leave the other alone. Return the exact value and the move.
"""


# %%
def widening(search, guess, width):
    ### BEGIN SOLUTION
    below = above = width
    while True:
        value, move = search(guess - below, guess + above)
        if value <= guess - below:
            below *= 2
        elif value >= guess + above:
            above *= 2
        else:
            return value, move
    ### END SOLUTION


# %%
check(widening)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Keep two distances, one for each side.

<details><summary>Hint 2</summary>

A value that is *equal* to α or β is a failure too.

</details></details>
"""

# %% [markdown]
"""
## Exercise: share

In many matches you start with some seconds, and gain an `increment` *after* each move. You do not
know how long the game will last. Write `share(left, increment)`, the seconds to spend on this move.

The check plays games of 20 to 80 moves, in which each move overruns by 0.005 s. You must never run
out, and you must use at least 40% of all your time, increments included. Games start with 5 to 600
s, and add 0 or 2 s. None of the first 40 moves may get less than a tenth of an even share (of 40
moves, in a shorter game).
"""


# %%
def share(left, increment):
    ### BEGIN SOLUTION
    spare = max(0, left - 0.5)  # a reserve for the overruns
    return min(spare / 20 + increment, spare)
    ### END SOLUTION


# %%
check(share)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Spend a fixed fraction of what is left, and in theory you never run out. The increment can all be
spent, if you have that much.

<details><summary>Hint 2</summary>

Fractions of nearly nothing do not cover the overruns. Keep back a reserve, and never return less
than 0.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** A fixed fraction gives each move a little less than the one before, which suits a game that
may end at any time.
"""
