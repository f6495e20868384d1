# %% [markdown] tags=["exercise"]
"""
# 9. The horizon effect: exercises
"""

# %% [markdown] tags=["solution"]
"""
# 9. The horizon effect: solutions
"""

# %% [markdown]
"""
These go with [the lesson](../notebooks/09_horizon_effect.ipynb). Replace each `...` or `raise
NotImplementedError` with your answer. Run that cell, and then the `check` under it. Hints open one
at a time, so take only what you need. ★ is a warm-up, and ★★★ is a challenge.

A check judges only what your code does. Calling the package's own answer may pass, and teaches
nothing.

*Parts of this notebook need the package `chess`, from the extra `chess`. If it is missing, those
cells say what to do.*
"""

# %%
from IPython.display import display

from adversarial import MAX, MIN, check, draw, record
from adversarial.games import Chess
from adversarial.heuristics import material

# %% [markdown]
"""
## Exercise: values

Material is level. White can start a run of captures on one square, and they are the only noisy
moves. None gives check.

| Capture | By | Takes | Material for White afterwards |
|:--|:--|:--|:--|
| 1 | White | a pawn | +1 |
| 2 | Black | a knight | −2 |
| 3 | White | a rook | +3 |
| 4 | Black | a queen | −6 |

What is the quiescence value, for White, after capture 3? After 2, after 1, and at the start?
"""

# %%
### BEGIN SOLUTION
values = {"after 3": -6, "after 2": -2, "after 1": -2, "start": 0}
### END SOLUTION

# %%
check(values)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Work backwards. At each stage the player to move takes the better of standing pat and capturing.

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** White will not take the rook, as it costs the queen. So Black can safely take the knight,
and so White should leave the pawn alone.
"""

# %% [markdown]
"""
## Exercise: reckless

This version has no pruning, and one bug, which is not the one that the lesson showed.
"""


# %% tags=["exercise"]
def reckless(game, state, evaluate):
    if game.is_terminal(state):
        return game.utility(state, MAX)
    moves = game.actions(state) if game.in_check(state) else game.noisy_moves(state)
    values = [reckless(game, game.result(state, move), evaluate) for move in moves]
    if not values:
        values.append(evaluate(state, MAX))
    return max(values) if game.to_move(state) == MAX else min(values)


# %% tags=["solution"]
def reckless(game, state, evaluate):
    if game.is_terminal(state):
        return game.utility(state, MAX)
    moves = game.actions(state) if game.in_check(state) else game.noisy_moves(state)
    values = [reckless(game, game.result(state, move), evaluate) for move in moves]
    if not game.in_check(state):
        values.append(evaluate(state, MAX))
    return max(values) if game.to_move(state) == MAX else min(values)


# %%
check(reckless)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

What would it say about the start of exercise 1?

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** It stood pat only when there was nothing to capture, so it played a game in which captures
are compulsory.
"""

# %% [markdown]
"""
## Exercise: capped

In a wild position, checks and captures can go on for a long time. Write a quiescence search that
makes at most `limit` more moves. With `limit=0` it returns the estimate, even in check, unless the
game is over. Return MAX's value alone. Pruning is optional.
"""


# %%
def capped(game, state, evaluate, limit):
    ### BEGIN SOLUTION
    if game.is_terminal(state):
        return game.utility(state, MAX)
    if limit == 0:
        return evaluate(state, MAX)
    if game.in_check(state):
        moves = game.actions(state)
        values = []
    else:
        moves = game.noisy_moves(state)
        values = [evaluate(state, MAX)]  # The mover may stand pat.
    for move in moves:
        values.append(capped(game, game.result(state, move), evaluate, limit - 1))
    return max(values) if game.to_move(state) == MAX else min(values)
    ### END SOLUTION


# %%
report = check(capped)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

There are four cases, in this order: the game is over, the limit is reached, the mover is in check,
and the rest.

</details>
"""

# %% [markdown]
"""
A limit is a horizon of its own. Watch the value of this position swing, and then see *your* search
of it.
"""

# %%
if report.passed:
    brawl = Chess("3r2k1/3r4/8/3p4/8/8/3R4/3R2K1 w - - 0 1")
    print([capped(brawl, brawl.initial, material, limit) for limit in range(6)])
    display(draw(record(lambda game, state: capped(game, state, material, 5), brawl)))

# %% [markdown]
"""
## Exercise: walled_apart

Write `walled_apart(state)` for Isolation, with queens or knights. It returns `True` if there is no
free square that both players could get to, given any number of moves in a row, and `False` if there
is one.

`state.moves(player)` lists a player's moves, and `state.moves_from(square)` those of a piece on any
square. Do not use `reachable`.
"""


# %%
def walled_apart(state):
    ### BEGIN SOLUTION
    theirs = set(state.moves(MIN))
    seen = set(state.moves(MAX))
    todo = list(seen)
    while todo:
        square = todo.pop()
        if square in theirs:
            return False
        new = set(state.moves_from(square)) - seen
        seen |= new
        todo += new
    return True
    ### END SOLUTION


# %%
check(walled_apart)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Keep a set of the squares that you have found, and a list of those that you have not yet moved on
from.

<details><summary>Hint 2</summary>

One flood fill is enough. If the regions meet at all, then MAX's includes one of MIN's *next* moves.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Stopping at the first shared square makes the usual case, with no wall, much cheaper than
two full flood fills.
"""

# %% [markdown]
"""
## Exercise: longest_walk

Behind a wall, a queen plays alone, and what counts is how many moves it can make. Write
`longest_walk(square, free)`. The queen is on `square`, and `free` is a frozenset of the `(row,
col)` squares that it may use, which `square` is not among. It slides in eight directions over free
squares. Only the square that it lands on stops being free.
"""


# %%
def longest_walk(square, free):
    ### BEGIN SOLUTION
    best = 0
    for down in (-1, 0, 1):
        for across in (-1, 0, 1):
            row, col = square
            while (row + down, col + across) in free:
                row, col = row + down, col + across
                best = max(best, 1 + longest_walk((row, col), free - {(row, col)}))
                if best == len(free):
                    return best  # every square is used, so nothing can beat it
    return best
    ### END SOLUTION


# %%
check(longest_walk)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

It is a one-player game. Try each move, and add 1 to the longest walk from there.

<details><summary>Hint 2</summary>

`free - {target}` is a new frozenset. With no move at all, the answer is 0.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Two one-player searches are far smaller than one two-player search, which tries every way
of interleaving them. The player to move wins just when their walk is strictly longer.
"""
