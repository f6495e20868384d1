# %% [markdown] tags=["exercise"]
"""
# 6. Transpositions: exercises
"""

# %% [markdown] tags=["solution"]
"""
# 6. Transpositions: solutions
"""

# %% [markdown]
"""
These go with [the lesson](../notebooks/06_transpositions.ipynb). Replace each `...` or `raise
NotImplementedError` with your answer. Run that cell, and then the `check` under it. Hints open one
at a time, so take only what you need. ★ is a warm-up, and ★★★ is a challenge.

A check judges only what your code does. Calling the package's own answer may pass, and teaches
nothing.
"""

# %%
from math import inf

from IPython.display import display

from adversarial import MAX, after, check, draw, record
from adversarial.games import Isolation, Nim

# %% [markdown]
"""
## Exercise: usable

A search needs to look **4** plies deep, with the window from α = **3** to β = **8**. For each
entry, say `True` if it settles the matter, so that the search can return at once, or `False` if
not. Accept deeper entries, as most programs do.

| Entry | Bound | Value | Depth |
|:--|:--|:--|:--|
| a | = | 5 | 4 |
| b | ≥ | 5 | 4 |
| c | ≥ | 9 | 6 |
| d | ≤ | 9 | 4 |
| e | ≤ | 3 | 4 |
| f | = | 5 | 2 |
"""

# %%
### BEGIN SOLUTION
usable = {"a": True, "b": False, "c": True, "d": False, "e": True, "f": False}
### END SOLUTION

# %%
check(usable)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Look at the depth first. Then ask whether the true value could still be strictly inside the window,
and unknown.

</details>
"""

# %% [markdown]
"""
## Exercise: with_intervals

The lesson's table keeps one bound a position, and a new entry wipes out the old. Keep **both**
bounds instead. In the dict `table`, store for each state a pair `(low, high)` between which its
true value lies. A state that you have never seen lies between −∞ and ∞.

The root is written for you. Write `bounded`, which is alpha-beta with that table, and returns just
a value. The check solves all of tic-tac-toe with one table.
"""


# %%
def with_intervals(game, state, table):
    value = bounded(game, state, table, -inf, inf)
    best_move = None
    for move in game.actions(state):
        if bounded(game, game.result(state, move), table, -inf, inf) == value:
            best_move = move
            break
    return value, best_move


def bounded(game, state, table, alpha, beta):
    ### BEGIN SOLUTION
    if game.is_terminal(state):
        return game.utility(state, MAX)
    low, high = table.get(state, (-inf, inf))
    if low >= beta or low == high:
        return low
    if high <= alpha:
        return high
    maximising = game.to_move(state) == MAX
    best = -inf if maximising else inf
    first_alpha, first_beta = alpha, beta
    for move in game.actions(state):
        value = bounded(game, game.result(state, move), table, alpha, beta)
        if maximising:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    if best > first_alpha:  # It did not fail low, so the value is at least this.
        low = best
    if best < first_beta:  # It did not fail high, so the value is at most this.
        high = best
    table[state] = low, high
    return best
    ### END SOLUTION


# %%
report = check(with_intervals)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

There are three ways for an interval to settle the matter: it is a single point, or it lies wholly
at or above β, or wholly at or below α.

<details><summary>Hint 2</summary>

After the loop, a result above the *original* α is a lower bound. A result below the *original* β is
an upper bound. An exact value is both.

<details><summary>Hint 3</summary>

Narrow copies of `alpha` and `beta` in the loop, so that you still have the originals at the end.

</details></details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** An exact value needs no flag of its own: it is an interval with both ends equal. And two
searches that fail in opposite directions can pin a value down between them.
"""

# %% [markdown]
"""
Here are the table hits in *your* search.
"""

# %%
if report.passed:
    display(draw(record(lambda g, s: bounded(g, s, {}, -inf, inf), Nim(1, 1, 2))))

# %% [markdown]
"""
## Exercise: deeper

This is a depth-limited minimax with a table, like the lesson's `lookahead`. It is right the first
time that it is called. Then it is called again, deeper, with the same table. Run the check, and
repair it.
"""


# %% tags=["exercise"]
def deeper(game, state, depth, table):
    if game.is_terminal(state):
        return game.utility(state, MAX)
    if depth == 0:
        return 0
    key = state
    if key not in table:
        values = [
            deeper(game, game.result(state, m), depth - 1, table) for m in game.actions(state)
        ]
        table[key] = max(values) if game.to_move(state) == MAX else min(values)
    return table[key]


# %% tags=["solution"]
def deeper(game, state, depth, table):
    if game.is_terminal(state):
        return game.utility(state, MAX)
    if depth == 0:
        return 0
    key = state, depth
    if key not in table:
        values = [
            deeper(game, game.result(state, m), depth - 1, table) for m in game.actions(state)
        ]
        table[key] = max(values) if game.to_move(state) == MAX else min(values)
    return table[key]


# %%
check(deeper)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

What does the second call find in the table for the root?

<details><summary>Hint 2</summary>

The shortest repair changes one line.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** With the depth in the key, only an entry of equal depth is ever found. Storing the depth in
the entry, and comparing, would also allow deeper ones.
"""

# %% [markdown]
"""
## Exercise: next_key

An Isolation position is made of these facts, and `codes` has a random number for each.

| Fact | Its code |
|:--|:--|
| A player stands on a square | `codes[square, player]` |
| A square has been left, and is closed | `codes[square, "closed"]` |
| It is MIN's turn | `codes["MIN to move"]` |

`key` is the key of `state`. Return the key of the position after `move`, with at most four `^`.
`state.to_move()` is the mover, and `state.location(player)` is a square, or `None` before that
player's first move.
"""


# %%
def next_key(key, state, move, codes):
    ### BEGIN SOLUTION
    player = state.to_move()
    old = state.location(player)
    if old is not None:
        key ^= codes[old, player] ^ codes[old, "closed"]
    return key ^ codes[move, player] ^ codes["MIN to move"]
    ### END SOLUTION


# %%
check(next_key)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

List the facts that become true, and those that become false. Both kinds get the same treatment.

<details><summary>Hint 2</summary>

The turn changes at every move, whoever makes it.

</details></details>
"""

# %% [markdown]
"""
## Exercise: canonical

Write `canonical(state)`. It returns something hashable, which is equal for two positions just when
one is a reflection or rotation of the other. Any board has four such images. If it has as many rows
as columns, it has eight.

`state.size()` is `(rows, cols)`, `state.free_squares()` lists the free squares, and
`state.location(player)` may be `None`. The number of free squares tells you whose turn it is.
"""


# %%
def canonical(state):
    ### BEGIN SOLUTION
    def as_text(grid):
        return "".join("".join(row) for row in grid)

    rows, cols = state.size()
    marks = dict.fromkeys(state.free_squares(), ".")
    for player in (0, 1):
        marks[state.location(player)] = str(player)
    board = []
    for row in range(rows):
        board.append([marks.get((row, col), "#") for col in range(cols)])

    images = [board, board[::-1]]  # As it is, and upside down.
    for image in images.copy():
        images.append([row[::-1] for row in image])  # Left and right swapped.
    if rows == cols:
        for image in images.copy():
            images.append(list(zip(*image, strict=True)))  # Rows and columns swapped.
    return min(as_text(image) for image in images)
    ### END SOLUTION


# %%
report = check(canonical)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Turn the state into a grid of characters first. Then it is the lesson's problem again.

<details><summary>Hint 2</summary>

`grid[::-1]` flips it from top to bottom. Reversing each row flips it from side to side.
`zip(*grid)` swaps rows with columns.

<details><summary>Hint 3</summary>

Make each image into one string, and return the least.

</details></details></details>
"""

# %% [markdown]
"""
How many of the 2,352 ways to place two knights on a 7×7 board really differ?
"""

# %%
if report.passed:
    game = Isolation(7, 7, piece="knight")
    squares = game.actions(game.initial)
    print(len({canonical(after(game, a, b)) for a in squares for b in squares if a != b}))
