# %% [markdown] tags=["exercise"]
"""
# 10. More than two players: exercises
"""

# %% [markdown] tags=["solution"]
"""
# 10. More than two players: solutions
"""

# %% [markdown]
"""
These go with [the lesson](../notebooks/10_multiplayer_maxn.ipynb). Replace each `...` or `raise
NotImplementedError` with your answer. Run that cell, and then the `check` under it. Hints open one
at a time, so take only what you need. ★ is a warm-up, and ★★★ is a challenge.

A check judges only what your code does. Calling the package's own answer may pass, and teaches
nothing.
"""

# %%
from math import inf

from adversarial import MAX, MIN, check, draw, iterative_deepening, stepper
from adversarial.games import Isolation, TreeGame

# %% [markdown]
"""
## Exercise: answers

Give max-n's vector for the node after `"a"`, and for the node after `"b"`, as tuples. Which move
does player 0 make? And what is the paranoid value for player 0, as a single number?
"""

# %%
draw(
    TreeGame(
        {
            "a": [[(4, 1, 4), (7, 0, 2)], [(1, 5, 3), (6, 2, 1)]],
            "b": [[(2, 2, 5), (3, 6, 0)], [(8, 0, 1), (3, 3, 3)]],
        },
        players=3,
    )
)

# %%
### BEGIN SOLUTION
answers = {"a": (1, 5, 3), "b": (3, 3, 3), "move": "b", "paranoid": 2}
### END SOLUTION

# %%
check(answers)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Player 2 chooses at the bottom, by the last number. Player 1 chooses above that, by the middle one.

<details><summary>Hint 2</summary>

For the paranoid value, cover up all but the first numbers. Both lower levels minimise.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Max-n predicts 3 for player 0. Only 2 is guaranteed, since the others could steer to (2, 2,
5).
"""

# %% [markdown]
"""
## Exercise: my_maxn

This search has one bug. It is right whenever the root's children are leaves.
"""


# %% tags=["exercise"]
def my_maxn(game, state):
    me = game.to_move(state)

    def search(state):
        if game.is_terminal(state):
            return tuple(game.utility(state, player) for player in range(game.players)), None
        vectors = {}
        for move in game.actions(state):
            vectors[move], _ = search(game.result(state, move))
        best_move = max(vectors, key=lambda move: vectors[move][me])
        return vectors[best_move], best_move

    return search(state)


# %% tags=["solution"]
def my_maxn(game, state):
    def search(state):
        if game.is_terminal(state):
            return tuple(game.utility(state, player) for player in range(game.players)), None
        me = game.to_move(state)
        vectors = {}
        for move in game.actions(state):
            vectors[move], _ = search(game.result(state, move))
        best_move = max(vectors, key=lambda move: vectors[move][me])
        return vectors[best_move], best_move

    return search(state)


# %%
check(my_maxn)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Whose number is compared at player 1's nodes?

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** It assumed that everyone would help the player at the root: the very opposite of paranoia.
"""

# %% [markdown]
"""
## Exercise: crown

In the lesson, player 1 chose between the other two. Now make **player 2** the kingmaker. Write a
tree for three players, as nested lists with at most four leaves, in which:

- player 2 faces a tie;
- player 0 ends up with more if everyone takes the *first* of equal moves than if they take the *last*;
- player 1 ends up with more if they take the last;
- player 0's move at the root depends on which they take.

Player 2 moves on the third level. A node may have just one child.
"""

# %%
### BEGIN SOLUTION
crown = [(3, 6, 1), [[(8, 1, 1), (0, 9, 1)]]]
### END SOLUTION

# %%
check(crown)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Start from player 2's node: two leaves with the same last number, one good for player 0 and one good
for player 1.

<details><summary>Hint 2</summary>

Wrap that node in one more list, so that it falls on player 2's level. Then give the root a safe
leaf that is worth something in between to player 0.

</details></details>
"""

# %% [markdown]
"""
## Exercise: AgainstMe

The lesson wrote a new search for paranoia. There is a neater way: change the *game*, and use any
search that we already have. Complete this wrapper. It is a two-player zero-sum game in which MAX is
the player `me` of the real game, and MIN is all the others. MAX's utility is `me`'s own, and MIN's is minus that.
`me` need not be the first to move.
"""


# %%
class AgainstMe:
    def __init__(self, game, me):
        self.game, self.me = game, me
        self.initial = game.initial
        self.actions, self.result, self.is_terminal = game.actions, game.result, game.is_terminal

    def to_move(self, state):
        ### BEGIN SOLUTION
        return MAX if self.game.to_move(state) == self.me else MIN
        ### END SOLUTION

    def utility(self, state, player):
        ### BEGIN SOLUTION
        mine = self.game.utility(state, self.me)
        return mine if player == MAX else -mine
        ### END SOLUTION


# %%
report = check(AgainstMe)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

MIN will often move twice in a row. Our searches have never minded that.

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** This is the reward for always asking `to_move`. Tables, orderings and deepening all come
for free.
"""

# %% [markdown]
"""
Now the whole engine works for three players. Can any of them force a win on this board against both
the others? A 1 means yes.
"""

# %%
if report.passed:
    trio = Isolation(3, 4, piece="queen", players=3, start=[(0, 0), (0, 3), (2, 1)])
    print([iterative_deepening(AgainstMe(trio, me), trio.initial).value for me in range(3)])

# %% [markdown]
"""
## Exercise: shallow

The lesson took the lowest score to be 0. In many games it is not: the losers may get −1. Write
max-n with immediate and shallow pruning for any `game.players`, where **every score is at least
`least`** and **the scores add up to at most `total`**. Return `(vector, move)`. Of equal moves keep
the first, and cut on equality. The players move in rotation. `parent_has` is for
your recursive calls: it is what the player just above has in hand.
"""


# %%
def shallow(game, state, total, least, parent_has=-inf):
    ### BEGIN SOLUTION
    n = game.players
    if game.is_terminal(state):
        return tuple(game.utility(state, player) for player in range(n)), None
    player = game.to_move(state)
    best, best_move = None, None
    for move in game.actions(state):
        mine = best[player] if best else -inf
        vector, _ = shallow(game, game.result(state, move), total, least, mine)
        if vector[player] > mine:
            best, best_move = vector, move
        left_for_parent = total - best[player] - (n - 2) * least
        if left_for_parent <= max(parent_has, least):
            break
    return best, best_move
    ### END SOLUTION


# %%
check(shallow)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

The mover will take at least `best[player]`. There are `n - 2` players besides the mover and the
parent. What is the most that can be left for the parent?

<details><summary>Hint 2</summary>

Cut if that is no more than the parent has in hand. And the parent always has `least`, even before
its first move: that case is immediate pruning.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Immediate pruning is just shallow pruning against the worst that the parent could possibly
get.
"""

# %% [markdown]
"""
Watch *your* search on a tree where the scores add up to 0, and none is below −3.
"""

# %%
debts = TreeGame([[(1, 0, -1), (2, -1, -1)], [(-2, 3, -1), (5, -3, -2)]], players=3)
stepper(lambda game, state: shallow(game, state, 0, -3), debts)
