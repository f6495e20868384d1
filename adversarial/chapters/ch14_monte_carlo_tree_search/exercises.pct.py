# %% [markdown] tags=["exercise"]
"""
# 14. Monte Carlo tree search: exercises
"""

# %% [markdown] tags=["solution"]
"""
# 14. Monte Carlo tree search: solutions
"""

# %% [markdown]
"""
These go with [the lesson](../notebooks/14_monte_carlo_tree_search.ipynb). Replace each `...` or `raise
NotImplementedError` with your answer. Run that cell, and then the `check` under it. Hints open one
at a time, so take only what you need. ★ is a warm-up, and ★★★ is a challenge.

A check judges only what your code does. Calling the package's own answer may pass, and teaches
nothing. A check hides what your code prints, so to debug, call it yourself.
"""

# %%
from math import log, sqrt
from random import Random

from adversarial import MAX, after, check, mcts
from adversarial.games import ConnectFour, TicTacToe

# %% [markdown]
"""
## Exercise: answers

**MIN** is to move at the root, which has had 20 visits. Results are from −1 to 1, and `c` is 1. Take log(20) to be 3.

| Move | Visits | MAX's total |
|:--|--:|--:|
| `"a"` | 12 | −3 |
| `"b"` | 5 | 3 |
| `"c"` | 3 | −1 |

Which move would she play if the search `"stopped"` now? Which is `"selected"` if it goes on? MAX wins that
simulation's playout. What is MAX's `"mean"` for the selected move then?
"""

# %%
### BEGIN SOLUTION
answers = {"stopped": "a", "selected": "c", "mean": 0}
### END SOLUTION

# %%
check(answers)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Her mean for `"a"` is +3/12, and its bonus is √(3/12).

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Her scores are 0.25 + 0.5, −0.6 + 0.77 and 0.33 + 1. So `"c"` is tried next, and one playout wipes out its lead. That is
why the move that is *played* is the most visited.
"""

# %% [markdown]
"""
## Exercise: next_arm

`arms` is a list of `(wins, pulls)`, one for each slot machine. Return the index of the one to pull next. A machine that has never been
pulled comes before all others. On a tie, take the first.
"""


# %%
def next_arm(arms, c):
    ### BEGIN SOLUTION
    total = sum(pulls for _, pulls in arms)
    scores = []
    for wins, pulls in arms:
        if pulls == 0:
            scores.append(float("inf"))
        else:
            scores.append(wins / pulls + c * sqrt(log(total) / pulls))
    return scores.index(max(scores))
    ### END SOLUTION


# %%
check(next_arm)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

The logarithm is of the pulls of all the machines together. What score would put a new machine first?

</details>
"""

# %% [markdown]
"""
## Exercise: credit

Many programs keep a single count in each node: the **wins of the player who moved into it**, with a draw as half a win. Then selection can always take the highest mean.

`movers` lists who made each move on the path, from the root down, and `result` is MAX's utility: 1, 0 or −1. Return a list of what
to add to each of the nodes that those moves led to. A player may move twice in a row.
"""


# %%
def credit(movers, result):
    ### BEGIN SOLUTION
    return [(1 + (result if mover == MAX else -result)) / 2 for mover in movers]
    ### END SOLUTION


# %%
check(credit)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Treat each move alone. What was the game worth to the one who made it? Then turn −1, 0 and 1 into 0, ½ and 1.

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** The usual slips are to credit the player who is *to move* in the node, to flip sides at every level, and to count a draw as a loss
for both. With the last, a program cannot tell saving a game from throwing it away.
"""

# %% [markdown]
"""
## Exercise: decisive

Random playouts overlook wins that are staring at them. Write a policy for any two-player game without chance. If a move wins at once (it ends the game, with a utility above 0), play it. If not,
avoid any move that loses at once, or that lets the other player win with her next move, unless there is no other. Choose among equals with `rng.choice`. A player may move twice in a row.
"""


# %%
def decisive(game, state, rng):
    ### BEGIN SOLUTION
    def won(state, player):
        return game.is_terminal(state) and game.utility(state, player) > 0

    def gift(child):
        if game.is_terminal(child) or game.to_move(child) == me:
            return won(child, 1 - me)
        return any(won(game.result(child, reply), 1 - me) for reply in game.actions(child))

    me = game.to_move(state)
    children = {move: game.result(state, move) for move in game.actions(state)}
    wins = [move for move, child in children.items() if won(child, me)]
    if wins:
        return rng.choice(wins)
    safe = [move for move, child in children.items() if not gift(child)]
    if safe:
        return rng.choice(safe)
    return rng.choice(list(children))
    ### END SOLUTION


# %%
report = check(decisive)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Make three lists: the wins, the safe moves, and all the moves. Choose from the first that is not empty.

<details><summary>Hint 2</summary>

After your move the game may be over, or it may be your turn again. Look at replies only if it is hers.

</details></details>
"""

# %% [markdown]
"""
Once it passes, see how often it walks into the lesson's trap. Then time both. Is it still better for each *second* that it takes?
"""

# %%
if report.passed:
    four = ConnectFour()
    trap = after(four, 6, 5, 0, 2, 1, 6, 1, 5, 5, 1, 1, 5)
    for name, policy in (("random", None), ("decisive", decisive)):
        moves = [mcts(four, trap, simulations=200, policy=policy, seed=s).move for s in range(10)]
        print(f"{name}: {sum(move != 4 for move in moves)} losing moves in 10")

# %% [markdown] tags=["solution"]
"""
**Why.** Each playout is far better informed, and costs tens of times as much. Whether that pays depends on the game, so measure it on a clock. And keep some chance in a policy.
If every playout from a node is the same game, a hundred of them tell you no more than one.
"""

# %% [markdown]
"""
## Exercise: proven_value

A mean never becomes certain, but parts of the tree are. Given a `node` that `mcts` has grown, return its exact value for MAX if the nodes in the tree prove it, and otherwise `None`.

Utilities are 1, 0 or −1. A node's value is proven if its game is over, or the mover has a child that is a proven win, or *every* legal move has a child that is proven. Use `node.state`, `node.over`, `node.player`
and `node.children`, and make no new states.
"""


# %%
def proven_value(game, node):
    ### BEGIN SOLUTION
    if node.over:
        return game.utility(node.state, MAX)
    values = [proven_value(game, child) for child in node.children.values()]
    win = 1 if node.player == MAX else -1
    if win in values:
        return win
    if None in values or len(values) < len(game.actions(node.state)):
        return None
    return max(values) if node.player == MAX else min(values)
    ### END SOLUTION


# %%
report = check(proven_value)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

It is minimax, with `None` for "not known". A move that has no child yet is not known either.

<details><summary>Hint 2</summary>

A proven draw is 0, and `if not value` would mistake it for `None`.

</details></details>
"""

# %%
if report.passed:
    ttt = TicTacToe()
    for simulations in (30, 300, 3_000):
        root = mcts(ttt, after(ttt, 4, 1), simulations=simulations).root
        print(f"{simulations:,}: mean {root.mean():.2f}, proven {proven_value(ttt, root)}")

# %% [markdown] tags=["solution"]
"""
**Why.** One good child proves a win, but a loss needs them all, just as in AND-OR search. A search that keeps these proofs as it goes, and never selects a proven loss, is
called MCTS-Solver. It falls into far fewer traps.
"""

# %% [markdown]
"""
## Exercise: shared_uct

Write the whole search, with no `Node`. Keep the visits and totals in dicts whose keys are **states**, so that two paths to one position share what is known, as in chapter 6. Run 1,000 simulations with `c` at 1.4, and return
`(value, move)`: MAX's mean result, and the most visited move. The games have two players and no chance, no position can repeat, and utilities are 1, 0 or −1.
"""


# %%
def shared_uct(game, state):
    ### BEGIN SOLUTION
    rng = Random(0)
    visits = {state: 0}
    totals = {state: 0}

    def choose(parent):
        children = [game.result(parent, move) for move in game.actions(parent)]
        new = [child for child in children if child not in visits]
        if new:
            return rng.choice(new)
        sign = 1 if game.to_move(parent) == MAX else -1
        spread = 1.4 * sqrt(log(sum(visits[child] for child in children)))

        def ucb1(child):
            return sign * totals[child] / visits[child] + spread / sqrt(visits[child])

        return max(children, key=ucb1)

    for _ in range(1_000):
        path = [state]
        while path[-1] in visits and not game.is_terminal(path[-1]):
            path.append(choose(path[-1]))
        end = path[-1]
        while not game.is_terminal(end):
            end = game.result(end, rng.choice(game.actions(end)))
        for seen in path:
            visits[seen] = visits.get(seen, 0) + 1
            totals[seen] = totals.get(seen, 0) + game.utility(end, MAX)
    move = max(game.actions(state), key=lambda move: visits.get(game.result(state, move), 0))
    child = game.result(state, move)
    return totals[child] / visits[child], move
    ### END SOLUTION


# %%
check(shared_uct)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

A state is "in the tree" if it is a key of `visits`. Go down until you reach one that is not, or the game ends.

<details><summary>Hint 2</summary>

A child may have been visited by another path, more often than this parent has. For the logarithm, add up the children's visits.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Sharing helps in tic-tac-toe and Connect Four, where move orders meet all the time. It does nothing for our Go, whose states carry their whole history for the sake of the ko rule.
"""
