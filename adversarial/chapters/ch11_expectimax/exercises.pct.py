# %% [markdown] tags=["exercise"]
"""
# 11. Expectimax: exercises
"""

# %% [markdown] tags=["solution"]
"""
# 11. Expectimax: solutions
"""

# %% [markdown]
"""
These go with [the lesson](../notebooks/11_expectimax.ipynb). Replace each `...` or `raise
NotImplementedError` with your answer. Run that cell, and then the `check` under it. Hints open one
at a time, so take only what you need. ★ is a warm-up, and ★★★ is a challenge.

A check judges only what your code does. Calling the package's own answer may pass, and teaches
nothing.
"""

# %%
from IPython.display import display

from adversarial import CHANCE, MAX, MIN, check, draw, expectimax, play, record
from adversarial.games import Chance, TreeGame

# %% [markdown]
"""
## Exercise: answers

What are the moves `"a"` and `"b"` worth? Then suppose that Star1 is searching, and knows that
leaves lie from 0 to 10. Once it has the value of the *first* outcome of `"b"`, what is the most
that `"b"` can be worth? Does it cut there (`True` or `False`)?
"""

# %%
draw(TreeGame({"a": Chance([[8, 4], [6, 9]]), "b": Chance([[2, 7], [10, 6]], [0.75, 0.25])}))

# %%
### BEGIN SOLUTION
answers = {"a": 5, "b": 3, "most": 4, "cut": True}
### END SOLUTION

# %%
check(answers)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

MIN moves after the chance node. Work out her four nodes first.

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Even if the unseen outcome were worth 10, `"b"` would come to only 4. Star1 never finds out that it is really 3.
"""

# %% [markdown]
"""
## Exercise: fair_only

This search has one bug, which is not the one that the lesson showed. It is right for fair coins and
fair dice.
"""


# %% tags=["exercise"]
def fair_only(game, state):
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    if game.to_move(state) == CHANCE:
        pairs = []
        for outcome, p in game.chances(state):
            value, _ = fair_only(game, game.result(state, outcome))
            pairs.append((value, p))
        return sum(value / len(pairs) for value, p in pairs), None
    values = {}
    for move in game.actions(state):
        values[move], _ = fair_only(game, game.result(state, move))
    choose = max if game.to_move(state) == MAX else min
    best_move = choose(values, key=values.get)
    return values[best_move], best_move


# %% tags=["solution"]
def fair_only(game, state):
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    if game.to_move(state) == CHANCE:
        pairs = []
        for outcome, p in game.chances(state):
            value, _ = fair_only(game, game.result(state, outcome))
            pairs.append((value, p))
        return sum(p * value for value, p in pairs), None
    values = {}
    for move in game.actions(state):
        values[move], _ = fair_only(game, game.result(state, move))
    choose = max if game.to_move(state) == MAX else min
    best_move = choose(values, key=values.get)
    return values[best_move], best_move


# %%
check(fair_only)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Which variable is never used?

</details>
"""

# %% [markdown]
"""
## Exercise: distracted

Real opponents are neither perfect nor random. Write a model of a **distracted** MIN. Three times in
four she plays her best move: the first one with the lowest `expectimax(game, child)` value.
Otherwise she picks any legal move at random. Return a list of `(move, probability)` pairs.
"""


# %%
def distracted(game, state):
    ### BEGIN SOLUTION
    _, best = expectimax(game, state)
    moves = game.actions(state)
    chances = {move: 0.25 / len(moves) for move in moves}
    chances[best] += 0.75
    return list(chances.items())
    ### END SOLUTION


# %%
report = check(distracted)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

`expectimax(game, state)`, with no model, returns her best move.

<details><summary>Hint 2</summary>

Every move gets an equal part of the one quarter. The best move gets the three quarters as well.

</details></details>
"""

# %% [markdown]
"""
Is the lesson's trap still worth setting against her?
"""

# %%
if report.passed:
    trap = TreeGame({"safe": [1, 1], "trap": [9, 9, 0]})
    display(draw(record(lambda game, state: expectimax(game, state, model=distracted), trap)))

# %% [markdown]
"""
## Exercise: Race

Write the game **Race**. Both players start at 0, and MAX goes first. On your turn you choose
`"step"`, which moves you on by 1, or `"roll"`. If the die shows 4, 5 or 6 you move on by 3, and
otherwise you stay. Then it is the other's turn. The first to reach 6 or more wins, and gets 1. The
loser gets −1.

A state here is `(MAX's place, MIN's place, whose turn it is, whether the die is in the air)`. At a
chance node, `result` is given one of the outcomes that your `chances` lists.
"""


# %%
class Race:
    initial = (0, 0, MAX, False)

    def actions(self, state):
        return ["step", "roll"]

    def is_terminal(self, state):
        *places, _, _ = state
        return max(places) >= 6

    def utility(self, state, player):
        *places, _, _ = state
        return 1 if places[player] >= 6 else -1

    def to_move(self, state):
        ### BEGIN SOLUTION
        *_, player, rolling = state
        return CHANCE if rolling else player
        ### END SOLUTION

    def chances(self, state):
        ### BEGIN SOLUTION
        return [(face, 1 / 6) for face in range(1, 7)]
        ### END SOLUTION

    def result(self, state, move):
        ### BEGIN SOLUTION
        *places, player, _ = state
        if move == "roll":
            return *places, player, True
        if move == "step":
            places[player] += 1
        elif move >= 4:  # The move is the face of the die.
            places[player] += 3
        other = MIN if player == MAX else MAX
        return *places, other, False
        ### END SOLUTION


# %%
report = check(Race)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

A roll takes two calls of `result`. The first, with `"roll"`, only puts the die in the air. The
second, with the outcome, moves the piece and passes the turn.

<details><summary>Hint 2</summary>

You need not list six faces. Two outcomes of probability 0.5 make the same game, and a far smaller
tree.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** The state has to remember whose roll it is, because `to_move` says only `CHANCE`.
"""

# %% [markdown]
"""
Play it. When is a step better than a roll?
"""

# %%
if report.passed:
    display(play(Race(), lambda game, state: expectimax(game, state, 4)[1]))

# %% [markdown]
"""
## Exercise: bounded_average

Write the heart of Star1, for a single chance node. `outcomes` is a list of `(outcome, probability)`
pairs, and `value_of(outcome)` gives an exact value from `low` to `high`. It is expensive, so call
it as seldom as you can.

Take the **likeliest outcome first**, since that narrows the interval most. After each one, if the
average cannot be above `alpha`, return the most that it could be. If it cannot be below `beta`,
return the least. Otherwise go on, and in the end return the average.
"""


# %%
def bounded_average(outcomes, value_of, low, high, alpha, beta):
    ### BEGIN SOLUTION
    seen, rest = 0, 1
    for outcome, p in sorted(outcomes, key=lambda pair: pair[1], reverse=True):
        seen += p * value_of(outcome)
        rest -= p
        if seen + rest * high <= alpha:
            return seen + rest * high
        if seen + rest * low >= beta:
            return seen + rest * low
    return seen
    ### END SOLUTION


# %%
check(bounded_average)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Keep two numbers: the weighted sum so far, and the probability that you have not yet seen.

<details><summary>Hint 2</summary>

The interval runs from `seen + rest * low` to `seen + rest * high`. Do not assume that `low` is 0.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Ordering matters at chance nodes too, but by probability and not by merit. An outcome of
probability *p* shrinks the interval by that fraction of its full width, whatever its value.
"""
