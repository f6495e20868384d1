# %% [markdown] tags=["exercise"]
"""
# 5. Move ordering: exercises
"""

# %% [markdown] tags=["solution"]
"""
# 5. Move ordering: solutions
"""

# %% [markdown]
"""
These go with [the lesson](../notebooks/05_move_ordering.ipynb). Replace each `...` or `raise
NotImplementedError` with your answer. Run that cell, and then the `check` under it. Hints open one
at a time, so take only what you need. ★ is a warm-up, and ★★★ is a challenge.

A check judges only what your code does. Calling the package's own answer may pass, and teaches
nothing.
"""

# %%
from IPython.display import display

from adversarial import MAX, alphabeta, check, draw, minimax, record
from adversarial.experiments import endgame_nodes
from adversarial.games import Isolation, TreeGame
from adversarial.search import Killers, Static, ordered_alphabeta

# %% [markdown]
"""
## Exercise: answers

With perfect ordering, how many leaves does alpha-beta read when *b* = 3 and *d* = 4? And when *b* =
2 and *d* = 5? Last, with *b* = 10 and time to read a million leaves, what is the greatest depth
that it can finish?
"""

# %%
### BEGIN SOLUTION
answers = {"b=3, d=4": 17, "b=2, d=5": 11, "depth": 10}
### END SOLUTION

# %%
check(answers)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Count the leaves of MAX's strategy and of MIN's, and take off the one that they share.

<details><summary>Hint 2</summary>

Half of depth 12 is 6, and 10⁶ is a million. But that is only one of the two terms. Keep going down
until the sum fits.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** 9 + 9 − 1, and 8 + 4 − 1. Depth 11 needs 10⁶ + 10⁵ − 1 leaves, which is just too many, so
the answer is 10. Minimax would reach 6.
"""

# %% [markdown]
"""
## Exercise: best_first

Write `best_first(tree, maximising=True)`. It takes nested lists, and returns new nested lists for
the same game, with a best move first at every node. Turns alternate, and leaves may lie at any
depth.
"""


# %%
def best_first(tree, maximising=True):
    ### BEGIN SOLUTION
    if not isinstance(tree, list):
        return tree

    def value(child):
        game = TreeGame(child, root="min" if maximising else "max")
        worth, _ = minimax(game, game.initial)
        return worth

    children = [best_first(child, not maximising) for child in tree]
    return sorted(children, key=value, reverse=maximising)
    ### END SOLUTION


# %%
report = check(best_first)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

A leaf is already in order. For a list, put each child in order, and then sort the children by
value.

<details><summary>Hint 2</summary>

`minimax(TreeGame(child, root="min"), ())[0]` is the value of a child at which MIN moves. It works
for a bare number too.

</details></details>
"""

# %%
if report.passed:
    messy = [[[3, 4], [1, 2]], [[7, 8], [5, 6]]]
    display(draw(record(alphabeta, TreeGame(best_first(messy)))))

# %% [markdown]
"""
## Exercise: TwoKillers

With one killer a ply, a single odd position makes the search forget a move that has worked a
hundred times. Most programs keep two. Write an ordering that remembers, for each ply, the **two
latest different** moves that caused a cut. `sort` puts the latest first, then the other, and then
the rest in their old order. A killer may not be among the legal `moves`.
"""


# %%
class TwoKillers:
    def __init__(self):
        self.killers = {}  # for each ply, a list with the latest killer first

    def sort(self, state, player, moves, ply):
        ### BEGIN SOLUTION
        first = [move for move in self.killers.get(ply, []) if move in moves]
        return first + [move for move in moves if move not in first]
        ### END SOLUTION

    def cut(self, player, move, ply):
        ### BEGIN SOLUTION
        others = [old for old in self.killers.get(ply, []) if old != move]
        self.killers[ply] = [move, *others][:2]
        ### END SOLUTION


# %%
report = check(TwoKillers)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

If the same move cuts twice running, it must not fill both places.

<details><summary>Hint 2</summary>

In `cut`, take the move out of the list if it is there, put it at the front, and keep two.

</details></details>
"""

# %% [markdown]
"""
Does it beat one killer on the ladder? Do not be alarmed if not. With at most seven moves, a second
killer only pushes the centre further back. It pays in games with many moves.
"""

# %%
if report.passed:
    centre = Static(lambda state, column: -abs(column - 3))
    for kind in (Killers, TwoKillers):
        nodes = endgame_nodes(lambda g, s, kind=kind: ordered_alphabeta(g, s, [kind(), centre]))
        print(f"{kind.__name__}: {nodes:,.0f} nodes")

# %% [markdown]
"""
## Exercise: at_least

A null-window search answers yes or no, so it can be written with no α or β at all. Write
`at_least(game, state, target)`, which returns `True` if the value for MAX is `target` or more, and
`False` if not. It must read no leaf that cannot matter. Do not call `alphabeta`. Turns need not
alternate.
"""


# %%
def at_least(game, state, target):
    ### BEGIN SOLUTION
    if game.is_terminal(state):
        return game.utility(state, MAX) >= target
    answers = (at_least(game, game.result(state, move), target) for move in game.actions(state))
    return any(answers) if game.to_move(state) == MAX else all(answers)
    ### END SOLUTION


# %%
check(at_least)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Call a leaf a win if it is worth `target` or more. Which search from chapter 2 is this?

<details><summary>Hint 2</summary>

MAX needs one child that says yes. At MIN's nodes, every child must say yes. Stop as soon as you
know.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** A null-window search *is* AND-OR search, on a game that has been turned into wins and
losses. That is why it is so cheap.
"""

# %% [markdown]
"""
## Exercise: priority

Design a static ordering for 5×5 queen Isolation. `priority(state, move)` returns a number, and
higher goes first. The check solves 40 late positions with the window from −1 to 1. With no ordering
that takes 163 nodes a position. Get it down to **60**.

You can use `game.result(state, move)`, which is not counted here. `state.to_move()` is the player
to move, and `state.moves(player)` lists either player's moves.
"""

# %%
game = Isolation(5, 5, piece="queen")


def priority(state, move):
    ### BEGIN SOLUTION
    child = game.result(state, move)
    return -len(child.moves(child.to_move()))
    ### END SOLUTION


# %%
check(priority)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Try the centre first, and see how far that gets you. Then think about what a move does to the number
of moves that each player has.

<details><summary>Hint 2</summary>

One of those two numbers matters far more than the other. A move that leaves few replies is likely
to win. And even if it does not, its subtree is small.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Leaving the opponent few replies pays twice: such a move often wins, and it is cheap to
search. An ordering need not find the *best* move, only one that cuts with little work.
"""
