# %% [markdown]
"""
# 11. Expectimax

With ordinary queens, the first player loses this game of Isolation. But these queens are
**sloppy**. One time in ten a queen lands a square short of where it aimed, and one time in ten a
square beyond. Your opponent plays perfectly. Play a few games. Can you ever win?
"""

# %%
from adversarial import MAX, after, check, draw, explore, play, practice, quiz, record, stepper
from adversarial.arena import playout, random_agent
from adversarial.drawing import bar_plot, heat_map, line_plot, side_by_side
from adversarial.experiments import count_nodes, random_positions
from adversarial.games import Chance, Isolation, Pig, TreeGame
from adversarial.heuristics import improved, normalised
from adversarial.search import alphabeta, expectimax, minimax


def opponent(game, state):
    _, move = expectimax(game, state)
    return move


sloppy = Isolation(2, 4, piece="queen", start=[(0, 0), (1, 3)], slip=0.1)
play(sloppy, opponent)

# %% [markdown]
"""
Now and then, with luck. And some first moves give luck more room than others. Minimax cannot tell
you which. If it treats the slips as an enemy's doing, every move loses. If it ignores them, every
move loses too.

**You will learn** to search through dice, to exploit an opponent who is not perfect, why an
evaluation's *scale* suddenly matters, and how to prune an average. **You need** chapters
[4](04_alpha_beta.ipynb) and [7](07_heuristics.ipynb). **It takes** about 75 minutes.

## Chance nodes

You may have 5 for sure. Or you may have a ticket that pays 30 one time in ten, and otherwise 2.
Which?

Chance is a third kind of mover, drawn as a circle. At a **chance node**, `to_move` gives `CHANCE`.
One new method, `chances(state)`, lists the `(outcome, probability)` pairs, and `result` applies an
outcome as it would a move.
"""

# %%
ticket = TreeGame({"sure": 5, "ticket": Chance([2, 30], [0.9, 0.1])})
draw(ticket)

# %% [markdown]
"""
Chance is neither for you nor against you, so we take neither the best outcome nor the worst. We
take the **expected value**: each outcome, weighted by its probability. Here that is 0.9 × 2 + 0.1 ×
30 = 4.8, so keep the 5.

Add that one rule to minimax, and you have **expectiminimax**. `odds(game, state)` is just
`game.chances(state)`, with a clear error if the probabilities do not add up to 1. A roll of the
dice is not a move, so it uses up no depth.

The line with `guard.require_average` is not part of the rule. It stops the search with a message
if one outcome is worth ∞ and another −∞, because those two have no average.
"""

# %% tags=["source"]
from adversarial.search import expectiminimax

# %% [markdown]
"""
In this game MAX moves, a coin is tossed or a spinner spun, and then MIN moves. A `Chance` that
is given no probabilities has equal ones.

- Predict the value of each chance node, and then step through.
- The best leaf, 10, is under move 1. Raise it to 100. Why does nothing change?
- To what whole number must you raise the 1, for move 1 to be chosen?
"""

# %%
tossed = TreeGame([Chance([[6, 8], [4, 7]]), Chance([[1, 9], [10, 8]], [0.6, 0.4])])
stepper(expectiminimax, tossed)

# %% [markdown]
"""
No line is bold below a chance node, because nobody can say which way play will go. The answer is a
strategy, not a line. And the value is an average over many games: you may never get exactly that.

Try some by hand. Two decimal places are enough.
"""

# %%
practice("expectimax", seed=2)

# %% [markdown]
"""
### A common mistake: averaging twice

"Take the average" suggests dividing by the number of outcomes. But the probabilities have done that
already.
"""

# %%
from statistics import mean

from adversarial import CHANCE


def timid(game, state):
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    if game.to_move(state) == CHANCE:
        terms = []
        for outcome, probability in game.chances(state):
            value, _ = timid(game, game.result(state, outcome))
            terms.append(probability * value)
        return mean(terms), None
    options = []
    for move in game.actions(state):
        value, _ = timid(game, game.result(state, move))
        options.append((value, move))
    choose = max if game.to_move(state) == MAX else min
    return choose(options, key=lambda option: option[0])


check("expectimax", timid)

# %% [markdown]
"""
## Sloppy Isolation

Back to our queens. A slip that would not be a legal move cannot happen, and its share goes to the
target. The game's `slip` is the probability of each of the two slips. At 0.1, a queen lands where it aims with probability 0.8, 0.9 or 1. The ring marks the aim.
"""

# %%
draw(sloppy, after(sloppy, (0, 2)), depth=1)

# %% [markdown]
"""
A win is worth 1 and a loss −1, so a value *v* means winning with probability (*v* + 1) / 2. Here is
that probability for each of ▲'s first moves, in per cent. Slide `slip` up from 0.

- Which move is best at 0.1? What is special about it?
- Does more sloppiness always help the underdog?
- At 0.5, why is aiming at (0, 2) hopeless? Where can it land?
"""


# %%
def win_chances(slip):
    game = Isolation(2, 4, piece="queen", start=[(0, 0), (1, 3)], slip=slip)
    chances = {}
    for move in game.actions(game.initial):
        value, _ = expectiminimax(game, after(game, move))
        chances[move] = round(100 * (value + 1) / 2)
    return chances


table = {slip / 20: win_chances(slip / 20) for slip in range(11)}
explore(lambda slip: heat_map(table[slip], sloppy.initial), "slip", table)

# %%
line_plot(
    {f"aim at {move}": {slip: table[slip][move] for slip in table} for move in [(0, 2), (0, 3)]},
    title="The best move depends on how sloppy the queens are",
    x="slip",
    y="% of games won by the first player",
)

# %% [markdown]
"""
At `slip=0.1`, the game that you played, perfect play wins 16% of the time.

Chance is expensive. With *n* outcomes after each of *b* moves, a tree of depth *d* has
(*bn*)<sup>*d*</sup> leaves. Backgammon has 21 different rolls and about 20 moves for each, so three
plies is already a large search.

## An opponent who is not perfect

Chapter 3 complained that minimax never sets a trap. It assumes the best reply, even from a child.
If we know *how* an opponent plays, her moves are just another kind of chance. A **model** of her
gives each move a probability. The simplest says that she picks at random.

**Expectimax** averages at her nodes instead of minimising. With no model it is expectiminimax.
"""

# %% tags=["source"]
from adversarial.search import expectimax, uniform

# %%
trap = TreeGame({"safe": [1, 1], "trap": [9, 9, 0]})


def against_random(game, state):
    return expectimax(game, state, model=uniform)


side_by_side(
    {"minimax": draw(record(minimax, trap)), "expectimax": draw(record(against_random, trap))}
)

# %% [markdown]
"""
Expectimax sets the trap, and expects 6. But what if the model is wrong? Let both searches play both
kinds of opponent, on 300 random trees whose leaves run from 1 to 81. Guess the order of the four
results.
"""

# %%
trees = [TreeGame.random(3, 4, seed=seed) for seed in range(300)]


def careful(game, state):
    _, move = alphabeta(game, state)
    return move


def hopeful(game, state):
    _, move = against_random(game, state)
    return move


def score(me, her):
    return mean(tree.utility(playout(tree, me, her)[-1], MAX) for tree in trees)


bar_plot(
    {
        "expectimax, against random": score(hopeful, random_agent()),
        "minimax, against random": score(careful, random_agent()),
        "minimax, against perfect": score(careful, careful),
        "expectimax, against perfect": score(hopeful, careful),
    },
    title="Each search does best against the opponent that it assumes",
    x="mean score",
)

# %% [markdown]
"""
Pessimism costs something against a weak player, and optimism costs something against a strong one.
Only minimax's figure against perfect play is a guarantee.

## The scale now matters

In chapter 7 we squeezed our estimates into the range from −1 to 1, and said that it changed
nothing, because minimax only *compares* values. Expectimax *adds* them.

Below, every leaf is raised to a power. That keeps their order. Slide the power up, and watch each
search's bold move.
"""


# %%
def rescaled(power):
    a, b, c, d = (round(leaf**power, 1) for leaf in (2, 3, 1, 4))
    minimum = TreeGame([[a, b], [c, d]])
    average = TreeGame([Chance([a, b], [0.8, 0.2]), Chance([c, d], [0.8, 0.2])])
    return side_by_side(
        {"minimax": draw(record(minimax, minimum)), "expectimax": draw(record(expectimax, average))}
    )


explore(rescaled, "power", [1, 1.5, 2, 2.5, 3, 3.5, 4])

# %%
rescaled(4)

# %% [markdown]
"""
Minimax never wavers. Expectimax flips to the gamble, because the rare best leaf has grown out of
all proportion.

So with chance it is not enough for an evaluation to put positions in the right order. It must
be a fair estimate of the **expected utility**, on the same scale as the finished games. In a game of wins
and losses, it must rise in a straight line with the probability of winning. The only rescalings that
are sure to change no decision are adding a constant and multiplying by a positive one, done to
estimates and utilities alike. The fitted evaluations of chapter 7 aimed at just this.

## Pruning an average

It looks as if nothing can be pruned under a chance node. The last outcome might be worth a million,
and swing any average. That is true, unless the values are **bounded**.

Say that every leaf lies between 0 and 10. MAX has 5 in hand. The first outcome of move 1 has
probability 0.7, and is worth 2. Do the other two matter?
"""

# %%
bounded = TreeGame([5, Chance([2, 9, 8], [0.7, 0.2, 0.1]), Chance([4, [3, 9, 8]])])
draw(bounded)

# %% [markdown]
"""
No. The average is at least 0.7 × 2 + 0.3 × 0 = 1.4, and at most 0.7 × 2 + 0.3 × 10 = 4.4. Each
outcome that we see narrows this **interval**, and once it lies outside the window, we cut. That is
the algorithm **Star1**.

It has one more trick. Under move 2, the first outcome is worth 4, so the second must be over 6 for
the average to beat 5. We can hand the second outcome α = 6, and then ordinary alpha-beta cuts
*inside* it. In general, to find a child's α, suppose that all the later outcomes are as good as
they can be, and ask what this one still has to bring.

Let `seen` be the weighted sum so far, `p` this outcome's probability, and `rest` that of the later ones.
The average can beat α only if `seen + p * value + rest * high > alpha`. Solve that for `value`, and you
have the child's α: here (5 − 2 − 0) / 0.5 = 6. For its β, suppose that the rest are all `low`.
In the code, `most` stands for `rest * high`, and `least` for `rest * low`.
"""

# %% tags=["source"]
from adversarial.search import star1

# %% [markdown]
"""
While you step, the yellow label under a chance node is its interval so far.

- Step through move 1, and watch the interval shrink from the full 0 to 10.
- What window does MIN's node get, and why does it cut after one leaf?
- Change the 2 to a 3. How many outcomes must be read now?
"""

# %%
stepper(lambda game, state: star1(game, state, low=0, high=10), bounded)

# %% [markdown]
"""
Your turn. Leaves lie from 0 to 10. For a node that is cut, type its bound, such as `<=4.4`.
"""

# %%
practice("star1", branching=3, depth=2, seed=1)

# %% [markdown]
"""
How much does it save? Here is sloppy Isolation on a 5×5 board, three plies deep. The true bounds
are −1 and 1. Looser ones are safe too, and we can see what they cost.
"""

# %%
big = Isolation(5, 5, piece="queen", slip=0.1)
positions = random_positions(big, 8, plies=8)
evaluate = normalised(improved)


def nodes(search, **bounds):
    def three_plies(game, state):
        return search(game, state, depth=3, evaluate=evaluate, **bounds)

    return mean(count_nodes(three_plies, big, state) for state in positions)


bar_plot(
    {
        "expectiminimax": nodes(expectiminimax),
        "Star1, from −10 to 10": nodes(star1, low=-10, high=10),
        "Star1, from −1 to 1": nodes(star1, low=-1, high=1),
    },
    title="The tighter the bounds, the more Star1 prunes",
    x="mean nodes",
)

# %% [markdown]
"""
It does well here because one outcome carries most of the probability, and is searched first. With a
fair die it saves much less. Bounds that are too *tight* would give wrong answers, so our version
passes each leaf that it reads to `guard.require_between`, which can object:
"""

# %%
from adversarial import GameError

try:
    star1(ticket, ticket.initial, low=3, high=30)
except GameError as error:
    print(error)

# %% [markdown]
"""
It can only object to a leaf that it *reads*. Below, it prunes the 30 unseen, and takes a sure 3 in place of
4.8. The bounds are your promise.
"""

# %%
small_prize = TreeGame({"sure": 3, "ticket": Chance([2, 30], [0.9, 0.1])})
star1(small_prize, (), low=0, high=10), expectiminimax(small_prize, ())

# %% [markdown]
"""
## Pig

In the dice game **Pig**, you roll a die as often as you dare, and add the rolls to a pot. If you
**hold**, you bank the pot. If you roll a 1, you lose it. Either way the turn passes. The first to
100 wins. When should you hold?

The game can go on for ever, if both keep rolling 1s, so we must stop at a depth. We will estimate
by the lead in points, divided by 100 so that no estimate outranks a win, which is worth 1.
"""

# %%
pig = Pig(goal=100)


def lead(state, player):
    points = list(state.scores)
    points[state.player] += state.pot
    return (points[player] - points[1 - player]) / 100


def worth(pot, move):
    moves = ["roll", 2] * (pot // 2)  # roll 2s until the pot is that big
    state = after(pig, *moves)
    value, _ = expectimax(pig, pig.result(state, move), 0, lead)
    return 100 * value


pots = range(2, 41, 2)
line_plot(
    {move: {pot: worth(pot, move) for pot in pots} for move in ("roll", "hold")},
    title="Roll while the pot is under 20",
    x="points in the pot",
    y="expected points after one move",
)

# %% [markdown]
"""
The lines cross at 20. Five rolls in six add 4 on average, and the sixth loses the pot, so the bet
is fair when the pot is 5 × 4. The search has rediscovered the old rule of thumb, "hold at 20".

It is not perfect play, because points are not what we want. Far behind, you should gamble more, and
well ahead less. That is the scale problem again: a lead in points does not rise in step with the probability of winning. The opponent below looks two moves ahead with that estimate. So it
undervalues a good lead, and near the goal it will risk a large pot for a chance to finish. See if you can
use that against it.
"""


# %%
def two_moves_ahead(game, state):
    _, move = expectimax(game, state, 2, lead)
    return move


play(Pig(goal=50), two_moves_ahead, seed=3)

# %% [markdown]
"""
## Summary

- At a **chance node**, take the **expected value**: weight each outcome once, by its probability.
- **Expectiminimax** has MAX, MIN and chance. **Expectimax** also treats a modelled opponent as
  chance, and is only as good as its model.
- Averages depend on **scale**. An evaluation should estimate the expected utility itself.
- **Star1** prunes under chance nodes, but only if the values are **bounded**.
"""

# %%
quiz("expectimax")

# %% [markdown]
"""
**Now do** [the exercises](../exercises/11_expectimax.ipynb), where you write a game with dice and
prune an average. **Next:** [12. The tournament](12_tournament.ipynb).

**Further reading.** Star1 is from Bruce Ballard, "The &ast;-minimax search procedure for trees
containing chance nodes" (1983). Todd Neller and Clifton Presser solve Pig in "Optimal play of the
dice game Pig" (2004).
"""
