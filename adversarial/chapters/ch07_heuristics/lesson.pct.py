# %% [markdown]
"""
# 7. Heuristics

Isolation with knights on a 7×7 board is far too large for any search that we have. Yet this
opponent answers at once, and it will probably beat you. It has no idea how the game will end. Try
it.

*The short section on chess needs the package `chess`, from the extra `chess`. If it is missing, that
section's cell says what to do, and you can go on with the cell after it.*
"""

# %%
from adversarial import MAX, MIN, after, check, draw, play, quiz, record, sliders, stepper
from adversarial.arena import engine_agent, playout
from adversarial.drawing import bar_plot, heat_map, line_plot, side_by_side
from adversarial.experiments import count_nodes, random_positions, solved_positions
from adversarial.games import Chess, Isolation, TreeGame
from adversarial.heuristics import Linear, null, two_step

knights = Isolation(7, 7, piece="knight")
play(knights, engine_agent(depth=3, evaluate=two_step), state=after(knights, (2, 3), (4, 3)))

# %% [markdown]
"""
`engine_agent` makes a player out of the package's engine, which the next chapter explains. It does what you do. It looks a few
moves ahead, and judges whether it likes what it sees.

**You will learn** how to stop a search early, how to write that judgement as a function, and how to
find out whether the function is any good. **You need** [chapter 4](04_alpha_beta.ipynb). From chapter 5 we borrow only two helpers: `count_nodes`, which counts the nodes that a search makes, and `random_positions`. **It takes** about 75 minutes.

## Stop, and estimate

Two things change. The test for the end of the game is joined by a **cut-off test**, which here is
just "have we gone `depth` plies?". And where the game is not over there is no utility, so we call
an **evaluation function**, or **heuristic**: `evaluate(state, player)` guesses how good the state
is for `player`. Minimax with these two changes is **H-MINIMAX**.
"""

# %% tags=["source"]
from adversarial.search import h_minimax

# %% [markdown]
"""
Depth 1 evaluates the children, and depth 2 the grandchildren. Here is a tree of three plies, with a
guess for each inner node. Which move will each depth choose?
"""

# %%
tree = TreeGame([[[1, 3], [8, 2]], [[6, 9], [7, 4]]])
guesses = {(0,): 6, (1,): 4, (0, 0): 5, (0, 1): 7, (1, 0): 8, (1, 1): 6}


def guess(state, player):
    return guesses[state] if player == MAX else -guesses[state]


def to_depth(depth):
    return draw(record(lambda game, state: h_minimax(game, state, depth, guess), tree))


side_by_side({f"depth {depth}": to_depth(depth) for depth in (1, 2, 3)})

# %% [markdown]
"""
The green line is the **horizon**: the search can see nothing beyond it. Depth 1 trusts a poor guess
and picks the wrong move. Only depth 3 gives the true value.

This has nothing to do with alpha-beta, although the word "cut-off" is used for both. Pruning skips
what cannot matter, and changes no answer. A depth limit skips what *does* matter, and hopes. The
two combine freely. This version also takes the cut-off test as an argument, which the next chapter
will make use of.
"""

# %% tags=["source"]
from adversarial.search import h_alphabeta

# %% [markdown]
"""
- Step through. Every stop is an estimate, on a green line. Why is nothing pruned?
- In `guesses`, change the 8 to a 6, and run that cell and this one again. Then try 4. When does a
  red × appear?
"""

# %%
stepper(lambda game, state: h_alphabeta(game, state, 2, guess), tree)

# %% [markdown]
"""
## Guessing at Isolation

You lose when you cannot move, so it seems good to have many moves. It seems better still if your
opponent has few. Or perhaps you should just stay near the middle.

An Isolation state has methods for this. `state.moves(player)` lists a player's moves, and
`state.moves_from(square)` those from any square. `state.location(player)` is where a player stands,
and `state.size()` is the rows and columns. The opponent of `player` is `1 - player`.
"""

# %% tags=["source"]
from adversarial.heuristics import centre, improved, open_moves, two_step

# %% [markdown]
"""
There is also `null`, which says 0 to everything. Here is what each heuristic thinks of each of ▲'s
moves in one position. They do not agree.
"""

# %%
queens = Isolation(5, 5, piece="queen")
position = random_positions(queens, 1, plies=8, seed=3)[0]


def opinions(evaluate):
    moves = queens.actions(position)
    scores = {move: evaluate(queens.result(position, move), MAX) for move in moves}
    return heat_map(scores, position)


heuristics = (open_moves, improved, centre, two_step)
side_by_side({heuristic.__name__: opinions(heuristic) for heuristic in heuristics})

# %% [markdown]
"""
What do we want of an evaluation? It should be **quick**, or it would be better to search. It should
rank positions as their **chances of winning** do. And it must stay **within the bounds of the
utility**: no guess may look better than a real win.

### A common mistake: a guess that outranks a win

`improved` breaks that last rule. A win is worth 1, and it hands out 2s and 3s.
"""

# %%
small = Isolation(3, 4, piece="queen")
for tempted in random_positions(small, 200, plies=4):
    without_guesses, _ = h_minimax(small, tempted, 1)
    with_guesses, _ = h_minimax(small, tempted, 1, improved)
    if without_guesses == 1 and with_guesses > 1:
        break  # We have found a position that shows it.
draw(record(lambda game, state: h_minimax(game, state, 1, improved), small, tempted))

# %% [markdown]
"""
It can win on the spot, and prefers a position that merely looks nice. The cure is to **normalise**:
squeeze the estimates into the range from −1 to 1, keeping their order.
"""

# %% tags=["source"]
from adversarial.heuristics import normalised

# %%
h_minimax(small, tempted, 1, normalised(improved))

# %% [markdown]
"""
Minimax only ever *compares* values, so a squeeze that keeps their order changes nothing else.
(The package's engine ranks wins apart from estimates, so it needs no squeezing.)

### Whose guess?

Our searches ask `evaluate(state, MAX)`. For `improved` that is fine, because MIN's score is minus
MAX's. For `open_moves` it is not. A MIN player who minimises *MAX's* moves is using a different
heuristic from one who maximises her own. So an agent evaluates **from its own seat**, and if it is
MIN it negates the answer to make it a value for MAX.
"""


# %%
def agent(evaluate, depth):
    evaluate = normalised(evaluate)

    def choose(game, state):
        me = game.to_move(state)
        sign = 1 if me == MAX else -1
        _, move = h_alphabeta(game, state, depth, lambda leaf, _: sign * evaluate(leaf, me))
        return move

    return choose


# %% [markdown]
"""
Now they can play each other. Each heuristic meets `improved` from a hundred random starts, once
from each side, and everyone searches two plies. Rank them before you look.
"""


# %%
def share_won(one, other):
    wins = 0
    for start in random_positions(knights, 100, plies=2):
        as_max = playout(knights, one, other, state=start)
        if knights.utility(as_max[-1], MAX) > 0:
            wins += 1
        as_min = playout(knights, other, one, state=start)
        if knights.utility(as_min[-1], MIN) > 0:
            wins += 1
    return 100 * wins / 200


rivals = (null, centre, open_moves, two_step)
bar_plot(
    {rival.__name__: share_won(agent(rival, 2), agent(improved, 2)) for rival in rivals},
    title="Only two_step clearly beats improved",
    x="% of 200 games won against improved, 7×7 knights",
)

# %% [markdown]
"""
With 200 games, luck alone can move a result by about 7 percentage points either way. So `open_moves` and
`improved` are too close to call.

### Depths disagree

An estimate is not a fact, and one more ply can overturn it.
"""

# %%
doubt = random_positions(queens, 45, plies=15, seed=2)[44]


def look(depth):
    def search(game, state):
        return h_minimax(game, state, depth, normalised(improved))

    return draw(record(search, queens, doubt))


side_by_side({"depth 2": look(2), "depth 3": look(3)})

# %%
from adversarial import alphabeta

true_values = {}
for move in queens.actions(doubt):
    value, _ = alphabeta(queens, queens.result(doubt, move))
    true_values[move] = value
true_values

# %% [markdown]
"""
Those are the true values, and it is MIN's move. Depth 2 chooses (1, 0), which loses. Depth 3
chooses (0, 0), which wins. Deeper is not better in every position, but it usually is.

## What does an estimate mean?

A position in Isolation is won or it is lost. There is no chance in it. So what could it mean to be
"two moves up"?

`improved` is a **feature**: one number that describes a position. It sorts all positions into
**categories**, such as those where the mover is two up. Some of them are won and some lost, and the
heuristic cannot tell which. The honest estimate is the category's **expected value**. If 80% are
won, that is 0.8 × 1 + 0.2 × (−1) = 0.6.

Late in a 5×5 game we can solve positions, and see. Each example is a state, the player to move, and
the true value for that player.
"""

# %%
from collections import defaultdict
from statistics import mean

examples = []
for plies in (13, 14, 15):
    examples += solved_positions(queens, 200, plies)

categories = defaultdict(list)
for state, player, value in examples:
    lead = improved(state, player)
    lead = max(-4, min(lead, 4))  # A larger lead counts as 4.
    categories[lead].append(value)

line_plot(
    {
        "mean true value": {lead: mean(categories[lead]) for lead in range(-4, 5)},
        "normalised(improved, 2)": {lead: lead / (abs(lead) + 2) for lead in range(-4, 5)},
    },
    title="The more moves you lead by, the more often you are winning",
    x="own moves minus the opponent's (the ends include all beyond)",
    y="value for the player to move",
)

# %% [markdown]
"""
The heuristic does know something. (The true line lies mostly above ours, because it is an advantage
to be the one to move.) But a table of categories does not scale. With ten features there would be
millions of them, and no examples for most.

## Weighted linear functions

Instead, give each feature a **weight**, and add them up:

*evaluate*(*s*) = *w*₁ *f*₁(*s*) + *w*₂ *f*₂(*s*) + … + *wₙ* *fₙ*(*s*)

`improved` is such a sum, with weights of 1 and −1. Are those the best? In the widget, the board
shows the score of each move, and the line underneath counts how often the *sign* of the sum names
the true winner of our 600 examples.

- Raise "my turn". Every example is for the player to move, so this just adds a constant: the worth
  of having the move. How much helps?
- Keep that, and change the weight of "their moves". Do they matter more than mine, or less?
- Do your best by hand, and then press **Fit**.
"""

# %%
features = {
    "my moves": open_moves,
    "their moves": lambda state, player: open_moves(state, 1 - player),
    "my turn": lambda state, player: 1 if state.to_move() == player else -1,
}
by_hand = Linear(features, {"my moves": 1, "their moves": -1, "my turn": 0})
sliders(by_hand, queens, position, examples=examples)

# %% [markdown]
"""
**Fit** finds the weights that bring the sum closest to the true values, by **least squares**: the smallest sum of squared errors. To judge
the result fairly, we must test it on positions that it was not fitted to.
"""

# %%
fitted = by_hand.fit(examples)
richer = Linear(features | {"two steps": two_step}).fit(examples)
print(fitted, richer, sep="\n")

# %% [markdown]
"""
Do not read too much into one weight. `two_step` rises and falls with both players' moves, so once
it is there, it takes over their job and their own weights become small and erratic.
"""

# %%
unseen = []
for plies in (13, 14, 15):
    unseen += solved_positions(queens, 200, plies, seed=1)


def named(evaluate):
    right = 0
    for state, player, value in unseen:
        says_win = evaluate(state, player) > 0
        if says_win == (value > 0):
            right += 1
    return 100 * right / len(unseen)


candidates = {
    "always a win": lambda state, player: 1,
    "improved": improved,
    "fitted": fitted,
    "fitted, with two_step": richer,
}
bar_plot(
    {name: named(evaluate) for name, evaluate in candidates.items()},
    title="Fitted weights help, and so does a better feature",
    x="% of 600 unseen positions whose winner is named",
)

# %% [markdown]
"""
A linear function assumes that each feature's worth does not depend on the others, and that is
seldom quite true. Your eighth move matters much less than your second. And the sum has no bounds,
so it too must be normalised before a search can use it.

### Chess

The oldest weighted sum is the chess player's count of **material**. A move in `Chess` names two
squares, by columns a to h and rows 1 to 8, as in `g5g6`. A king under attack is *in check*. A position is written in the standard notation called FEN. White is MAX.
"""

# %% tags=["source"]
from adversarial.heuristics import material

# %%
chess = Chess("7k/5K2/8/6Q1/8/8/8/8 w - - 0 1")
side_by_side(
    {
        f"{name}: material {material(state, MAX)}": draw(chess, state)
        for name, state in {"now": chess.initial, "after g5g6": after(chess, "g5g6")}.items()
    }
)

# %% [markdown]
"""
White is a queen up in both. But on the right Black has no move and is not in check. That is
stalemate, a draw, and it is worth 0. This is why our searches ask `is_terminal` *before* they look
at the depth. With those two tests swapped, a finished game at the horizon is scored by the
heuristic:
"""


# %%
def careless(game, state, depth, evaluate):
    if depth == 0:
        return evaluate(state, MAX), None
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    options = []
    for move in game.actions(state):
        value, _ = careless(game, game.result(state, move), depth - 1, evaluate)
        options.append((value, move))
    choose = max if game.to_move(state) == MAX else min
    return choose(options, key=lambda option: option[0])


check("depth limited", careless)

# %% [markdown]
"""
## Wide and shallow, or narrow and deep?

Claude Shannon named two strategies in 1950. **Type A** tries every move to a fixed depth, as we
have done. **Type B** follows only the moves that look promising, and follows them further, as
people do. **Beam search** is the simplest type B: keep the best few moves at each node.
"""

# %% tags=["source"]
from adversarial.search import beam_search

# %%
draw(record(lambda game, state: beam_search(game, state, 2, guess, width=1), tree))

# %% [markdown]
"""
This is **forward pruning**, and these crosses are not like alpha-beta's. Nothing has proved them
safe. Here the beam has thrown away the best move, because it looked bad at first sight.

Which strategy makes better use of its nodes? We take won positions, and count how often each search
finds a move that keeps the win.
"""

# %%
from functools import cache

from adversarial import iterative_deepening  # with no limit, the engine solves a position

won = [state for state, player, value in solved_positions(queens, 150, plies=12) if value > 0]


@cache
def keeps_win(state, move):
    return iterative_deepening(queens, queens.result(state, move)).value > 0


def measure(search, depth):
    def run(game, state):
        return search(game, state, depth, normalised(improved))

    nodes = mean(count_nodes(run, queens, state) for state in won)
    kept = 0
    for state in won:
        _, move = run(queens, state)
        if keeps_win(state, move):
            kept += 1
    return nodes, 100 * kept / len(won)


# %%
searches = {"type A: alpha-beta": h_alphabeta, "type B: beam of 2": beam_search}
lines = {name: {} for name in searches}
labels = {name: {} for name in searches}
for name, search in searches.items():
    for depth in range(1, 7):
        nodes, kept = measure(search, depth)
        lines[name][nodes] = kept
        labels[name][nodes] = depth

line_plot(
    lines,
    labels=labels,
    title="Depth helps both, but the beam buys no advantage",
    x="mean nodes (each point is marked with its depth)",
    y="% of wins kept",
)

# %% [markdown]
"""
For the same nodes there is little to choose between them: one point on this scale is one position.
The difference is in where they are heading. Alpha-beta must reach 100% in the end, while no depth
can bring back a move that the beam dropped at the root. Type A won the early history of computer
chess, and type B came back only when programs learned to judge moves well.

Nothing in this chapter goes on chapter 5's Connect Four ladder, which admits only searches that are always
right.

## Summary

- **H-MINIMAX** stops at a cut-off test and calls an **evaluation function**.
- Test for the end of the game first, keep estimates **within the utility's bounds**, and evaluate
  from your own seat.
- An estimate is the **expected value** of the positions that share its **features**.
- A **weighted linear function** can be fitted to solved positions. Test it on others.
- **Beam search** buys depth by dropping moves, and may drop the best.
"""

# %%
quiz("heuristics")

# %% [markdown]
"""
**Now do** [the exercises](../exercises/07_heuristics.ipynb), where you design and fit an evaluation
of your own. **Next:** [8. Iterative deepening](08_iterative_deepening.ipynb).

**Further reading.** Claude Shannon, "Programming a computer for playing chess" (1950), has
evaluation functions and the two types of strategy. Russell and Norvig treat features and categories
under heuristic alpha-beta search.
"""
