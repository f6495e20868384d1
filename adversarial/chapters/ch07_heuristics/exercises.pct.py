# %% [markdown] tags=["exercise"]
"""
# 7. Heuristics: exercises
"""

# %% [markdown] tags=["solution"]
"""
# 7. Heuristics: solutions
"""

# %% [markdown]
"""
These go with [the lesson](../notebooks/07_heuristics.ipynb). Replace each `...` or `raise
NotImplementedError` with your answer. Run that cell, and then the `check` under it. Hints open one
at a time, so take only what you need. ★ is a warm-up, and ★★★ is a challenge.

A check judges only what your code does. Calling the package's own answer may pass, and teaches
nothing.
"""

# %%
from IPython.display import display

from adversarial import MAX, MIN, after, check, draw, play, sliders, stepper
from adversarial.arena import engine_agent
from adversarial.experiments import solved_positions
from adversarial.games import ConnectFour, Isolation, TreeGame
from adversarial.heuristics import Linear, improved, open_moves, two_step

# %% [markdown]
"""
## Exercise: answers

These pieces are knights, and ▲ is to move. What are `open_moves` and `improved` for MAX? Then
search one ply with `improved`, without normalising. Which `(row, col)` is chosen, and what is the
value?
"""

# %%
knights = Isolation(5, 5, piece="knight")
draw(knights, after(knights, (2, 0), (0, 0), (0, 1), (1, 2)))

# %%
### BEGIN SOLUTION
answers = {"open_moves": 2, "improved": -2, "move": (2, 2), "value": 3}
### END SOLUTION

# %%
check(answers)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

A knight goes two squares one way and one the other. It cannot land on a dark square or on the other
knight.

<details><summary>Hint 2</summary>

After each of ▲'s moves, count both players' moves again. Landing on a square can take it away from
▼.

</details></details>
"""

# %% [markdown]
"""
## Exercise: limited

This search has one bug. Try to spot it before you run the check.
"""


# %% tags=["exercise"]
def limited(game, state, depth, evaluate):
    def value(state, depth):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        if depth == 0:
            return evaluate(state, MAX)
        values = [value(game.result(state, move), depth - 1) for move in game.actions(state)]
        return max(values) if game.to_move(state) == MAX else min(values)

    options = {move: value(game.result(state, move), depth) for move in game.actions(state)}
    choose = max if game.to_move(state) == MAX else min
    move = choose(options, key=options.get)
    return options[move], move


# %% tags=["solution"]
def limited(game, state, depth, evaluate):
    def value(state, depth):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        if depth == 0:
            return evaluate(state, MAX)
        values = [value(game.result(state, move), depth - 1) for move in game.actions(state)]
        return max(values) if game.to_move(state) == MAX else min(values)

    options = {move: value(game.result(state, move), depth - 1) for move in game.actions(state)}
    choose = max if game.to_move(state) == MAX else min
    move = choose(options, key=options.get)
    return options[move], move


# %%
check(limited)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

With `depth=1`, which nodes should be evaluated, and which are?

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** The root's own loop is a ply too. This bug makes an agent stronger and several times
slower, so it tends to show up as a loss on time.
"""

# %% [markdown]
"""
## Exercise: own_seat

Write a depth-limited search that handles the seat itself. The player to move **at the root** is
`me`. Every estimate is `evaluate(state, me)`, whoever is to move at the leaf. Return `(value,
move)`, where the value is for MAX as always. Pruning is optional.
Write your own recursion, without `h_minimax` or `h_alphabeta`.
"""


# %%
def own_seat(game, state, depth, evaluate):
    ### BEGIN SOLUTION
    me = game.to_move(state)

    def search(state, depth):  # values for me
        if game.is_terminal(state):
            return game.utility(state, me), None
        if depth == 0:
            return evaluate(state, me), None
        values = {}
        for move in game.actions(state):
            values[move], _ = search(game.result(state, move), depth - 1)
        choose = max if game.to_move(state) == me else min
        best_move = choose(values, key=values.get)
        return values[best_move], best_move

    value, move = search(state, depth)
    if me != MAX:
        value = -value
    return value, move
    ### END SOLUTION


# %%
check(own_seat)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Find `me` once, and do the recursion in an inner function.

<details><summary>Hint 2</summary>

It is simplest to work with values for `me` throughout. Maximise when it is `me` to move, and negate
once at the very end if `me` is MIN.

</details></details>
"""

# %% [markdown]
"""
Watch it play MIN.
"""

# %%
tree = TreeGame([[[1, 3], [8, 2]], [[6, 9], [7, 4]]], root="min")
stepper(lambda game, state: own_seat(game, state, 2, lambda leaf, player: sum(leaf) + 1), tree)

# %% [markdown]
"""
## Exercise: open_lines

A Connect Four board has 69 lines of four squares: across, down, and along both diagonals. A line is
**open** to a player if the opponent has no piece in it. Write `open_lines(state, player)`: the
lines open to `player`, minus those open to the opponent.

`four.board(state)` is six strings, the top row first, with `X` for MAX, `O` for MIN and `.` for
empty.
"""

# %%
four = ConnectFour()


def open_lines(state, player):
    ### BEGIN SOLUTION
    board = four.board(state)
    score = 0
    mine, theirs = "XO" if player == MAX else "OX"
    for row in range(6):
        for col in range(7):
            for down, across in [(0, 1), (1, 0), (1, 1), (-1, 1)]:
                if 0 <= row + 3 * down < 6 and col + 3 * across < 7:
                    line = [board[row + i * down][col + i * across] for i in range(4)]
                    if theirs not in line:
                        score += 1
                    if mine not in line:
                        score -= 1
    return score
    ### END SOLUTION


# %%
report = check(open_lines)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

A line is a starting square and one of four directions. Keep it if its fourth square is on the
board.

<details><summary>Hint 2</summary>

Beware of negative rows: Python will quietly count them from the end.

</details></details>
"""

# %% [markdown]
"""
Play against your heuristic. Nobody told it about the centre. Where does it start?
"""

# %%
if report.passed:
    display(play(four, engine_agent(depth=4, evaluate=open_lines), seat=MIN))

# %% [markdown]
"""
## Exercise: mine

Build a `Linear` evaluation for 5×5 queen Isolation whose sign names the winner of **85%** of late
positions that it has not seen. It is always asked about the player to move. The features below get
to about 82% of the check's positions, so you will need an idea of your own. Add your features to
the dict. A feature may call `queens.result` on the position itself, but not on its children.
"""

# %%
queens = Isolation(5, 5, piece="queen")
examples = [e for plies in (13, 14, 15) for e in solved_positions(queens, 100, plies)]

# %% tags=["exercise"]
features = {
    "my moves": open_moves,
    "their moves": lambda state, player: open_moves(state, 1 - player),
    "two steps": two_step,
    "constant": lambda state, player: 1,  # the worth of having the move
    # Add yours here.
}
mine = Linear(features).fit(examples)
mine


# %% tags=["solution"]
def best_next(state, player):
    children = [queens.result(state, move) for move in queens.actions(state)]
    choose = max if state.to_move() == player else min
    return choose((improved(child, player) for child in children), default=0)


features = {
    "my moves": open_moves,
    "their moves": lambda state, player: open_moves(state, 1 - player),
    "two steps": two_step,
    "constant": lambda state, player: 1,
    "best next": best_next,
}
mine = Linear(features).fit(examples)
mine

# %%
check(mine)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Each example is `(state, player, value)`. Use `draw(queens, state)` on a few that `mine` gets wrong.

<details><summary>Hint 2</summary>

It is your move. Is the position as it stands what matters, or the position that you can make of it?

<details><summary>Hint 3</summary>

Try the best `improved` that you can have after one move. Another good feature is territory: the
squares that you can reach in fewer moves than your opponent.

</details></details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** One move can halve the opponent's room, so the count before it says little. That feature is
a one-ply search in disguise: knowledge and search can stand in for each other.
"""

# %% [markdown]
"""
What happens to the count if you turn off each of your features in turn?
"""

# %%
sliders(mine, queens, examples[0][0], examples=examples)
