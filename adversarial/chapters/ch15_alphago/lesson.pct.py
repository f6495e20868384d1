# %% [markdown]
"""
# 15. AlphaGo

Your last Go opponent ran 20,000 simulations a move. This one runs 200, which take about as long, and it plays better. Try it. You are Black, and it will pass when you do only if it has won, so first capture any of its stones that are *dead*, meaning that they cannot escape.

*This chapter needs JAX, optax and numba, from the extra `alphago`. If that is missing, the first cell says
what to do. You can still read the chapter with its saved outputs.*
"""

# %%
from statistics import mean

import numpy as np

from adversarial import MAX, MIN, after, draw, mcts, play, quiz, replay
from adversarial.alphago import (
    PLANES,
    accuracy,
    board_for,
    duel,
    load,
    teacher_games,
    value_error,
    value_games,
)
from adversarial.arena import interval, mcts_agent, playout
from adversarial.drawing import bar_plot, heat_map, interval_plot, line_plot, side_by_side
from adversarial.experiments import recorded
from adversarial.fast import playouts, uct
from adversarial.games import Go
from adversarial.search import Node

networks = load()
go = networks.game
play(go, mcts_agent(networks.search, simulations=200))

# %% [markdown]
"""
It is a miniature of **AlphaGo**, which in October 2015 became the first program to beat a professional on the full board on equal terms. AlphaGo answers each of Go's two difficulties with a neural network.
A **policy network** says which moves are worth a look, and so cuts the width. A **value network** says who is winning, and so cuts the depth.

| Stage | What is learned | From what |
|:--|:--|:--|
| 1 | a policy that copies a teacher | the teacher's games |
| 2 | a policy that wins | games against its earlier selves |
| 3 | a value | that policy's games against itself |
| 4 | nothing: the networks guide a tree search | |

We will run the three kinds of training on 5×5, in seconds. After each we look at the same stage of the 7×7 player above, which the command `adversarial train` makes in under an hour.

**You will learn** how each stage works, and how much each one helps. **You need** chapters [7](07_heuristics.ipynb) and [14](14_monte_carlo_tree_search.ipynb), and no neural networks.
**It takes** about 90 minutes. Training varies a little from machine to machine, so your numbers may not quite match the saved ones.

## A heuristic that finds its own features

In chapter 7 we chose features, and fitted a weight to each. Now we choose only very plain ones. Each is a yes or a no for every point, and is called a **plane**. Here are two of the sixteen.
"""

# %%
state = after(go, (3, 3), (2, 3), (2, 2), (3, 2), (3, 4), (4, 3), (2, 4), (2, 1), (4, 2))
board = board_for(go, state)  # For each point, a number whose 16 bits are the planes


def plane(name):
    bits = (board >> PLANES.index(name)) & 1
    return heat_map({at: int(bit) for at, bit in np.ndenumerate(bits)})


shown = ["mine, 1 liberty", "theirs, 2 liberties"]
side_by_side({"White to move": draw(go, state)} | {name: plane(name) for name in shown})

# %% [markdown]
"""
A **filter** is a small weighted sum, just like chapter 7's, over all the planes in a 3×3 square. Slide it over the board, turn any negative sum into 0 (that is `relu`), and you have a new plane. It might light up wherever a
move rescues a stone. One **layer** has many filters, whose planes are called **channels**, and the next layer reads those. Each layer sees one point further. This is a **convolutional network**.

`jnp` is JAX's copy of NumPy. You can take the long call on trust: it does the sliding. A *bias* is a constant that is added to a filter's sum. The weights start as small random numbers, scaled so that the sums neither grow nor fade from layer to layer.
"""

# %%
import jax
import jax.numpy as jnp  # noqa: F401
import optax

Weights = dict  # From names to arrays

# %% tags=["source"]
from adversarial.alphago.network import convolve, new_weights, policy  # noqa: F401

# %% [markdown]
"""
The policy gives each point a score. **Softmax** turns scores into probabilities: raise *e* to each, and divide by the sum. A move is *sensible* if it is legal and does not fill one's own eye, and all the others are shut out by a score of −10,000.

## Stage 1: copy a teacher

Copying a teacher is called **supervised learning**. AlphaGo learned from about 30 million positions of strong people's games. We have no such games for these boards. **Our teacher is our own UCT**, from the last chapter, playing itself.
"""

# %%
small = Go(5, komi=4.5)
lessons = teacher_games(small, 200, simulations=300, seed=0)
exam = teacher_games(small, 50, simulations=300, seed=1)
len(lessons.boards), len(exam.boards)

# %% [markdown]
"""
The games in `exam` are **held out**. We never train on them, so they show whether the network has learned Go, or only its lessons.

To train, we need one number that says how badly the network is doing, called the **loss**. Ours is small when the teacher's moves get high probabilities. The `rewards` say how much to copy each move. For now they are all 1.
"""

# %% tags=["source"]
from adversarial.alphago.network import policy_loss

# %% [markdown]
"""
`jax.grad` works out which way each weight should move to lower the loss, and we move them all a little. That is **gradient descent**. Adam, from `optax`, chooses the size of each step, and `jax.jit` compiles it all.
"""


# %%
def trainer(loss, weights, rate):
    adam = optax.adam(rate)
    memory = adam.init(weights)

    @jax.jit
    def update(weights, memory, batch):
        changes, memory = adam.update(jax.grad(loss)(weights, *batch), memory)
        return optax.apply_updates(weights, changes), memory

    def step(*batch):
        nonlocal weights, memory
        weights, memory = update(weights, memory, batch)
        return weights

    return step


# %% [markdown]
"""
Each step uses a **batch** of 64 positions, each turned or flipped at random, which gives us eight times the examples for nothing. How often do you expect it to name the move of a teacher who is half guessing?
"""

# %% tags=["nbval-ignore-output"]
rng, copier = np.random.default_rng(0), new_weights(channels=16, layers=3)
step, curve = trainer(policy_loss, copier, rate=0.003), {}
for done in range(401):
    if done % 50 == 0:
        curve[done] = 100 * accuracy(copier, exam)[0]
    batch = lessons.batch(rng, 64)
    copier = step(batch.boards, batch.moves, np.ones(64))

assert curve[400] > 2 * curve[0]
line_plot(
    {"held out": curve}, title="It learns to guess the teacher", x="steps", y="% of moves named"
)

# %% [markdown]
"""
Nearly one move in three. The 7×7 network has five layers of 32 channels, and a teacher with 2,000 simulations. Here is its figure from the training log, and then a check on a few games played just now.
"""


# %% tags=["nbval-ignore-output"]
def logged(stage, figure):
    return {entry["round"]: entry[figure] for entry in networks.log if entry["stage"] == stage}


supervised, improved, judge = (networks.weights[k] for k in ("supervised", "improved", "value"))
then, then_margin = logged("supervised", "held_out")[30], logged("supervised", "margin")[30]
now, now_margin = accuracy(supervised, teacher_games(go, 10, simulations=2_000, seed=1))
assert abs(now - then) < 0.15
print(f"In training: {then:.1%} ± {then_margin:.1%}. Just now: {now:.1%} ± {now_margin:.1%}.")

# %% [markdown]
"""
AlphaGo reached 57%. But no student can predict dice. Ask our teacher about one position twice, with different seeds, and see how often it agrees with *itself*.
"""

# %%
records = recorded("go").games()
sample = [state for played in records[:20] for state in played.states[2:30:3] if not state.passes]
moves = [{uct(go, state, simulations=2_000, seed=seed).move for seed in (1, 2)} for state in sample]
print(f"{mean(len(pair) == 1 for pair in moves):.0%} of {len(sample)} positions")

# %% [markdown]
"""
So the network guesses the teacher's move at least as often as the teacher does. It has averaged away some of the noise.

## Stage 2: play to win

Predicting moves is not the aim. So let the policy play, drawing each move by its probabilities. After a win, make all its moves likelier. After a loss, make them rarer. That is `policy_loss` again, with the
game's result as the reward, and it is called **policy gradient**. It praises the bad moves of a won game too. But over many games, good moves are in more wins than bad ones are.

Two details matter. We subtract the usual result for that colour, so that an expected win teaches little. And the opponent is drawn from a pool of **earlier versions**, or the policy would learn only to beat its latest self.
"""


# %%
def score(game, one, other, games):
    """The share of games that `one` wins, half of them from each seat."""
    results = [duel(game, one, other, seat, games // 2, rng)[1] for seat in (MAX, MIN)]
    return interval((np.concatenate(results) > 0).tolist())


# %% tags=["nbval-ignore-output"]
player, pool = copier, [copier]
step, curve = trainer(policy_loss, player, rate=0.001), {}
for done in range(81):
    if done % 20 == 0:
        curve[done] = 100 * score(small, player, copier, 300).mean
        pool.append(player)
    opponent = pool[rng.integers(len(pool))]
    own, results = duel(small, player, opponent, done % 2, 32, rng)  # Its moves in 32 games
    batch = own.batch(rng, 256)
    player = step(batch.boards, batch.moves, batch.results - results.mean())

assert curve[80] > 60
line_plot({"": curve}, title="With no teacher, it learns to beat the copier", x="steps", y="% won")

# %% [markdown]
"""
The first point is the copier against itself, so its distance from 50% shows how much luck there is in 300 games. On 7×7 the gain is larger still. (AlphaGo's improved policy won over 80% against its supervised one.)
"""

# %% tags=["nbval-ignore-output"]
live = score(go, improved, supervised, 400)
assert live.low > 0.8
line_plot(
    {"": {n: 100 * s for n, s in logged("reinforce", "against_supervised").items()}},
    title=f"Improved beats supervised. Just now: {live.mean:.0%} ({live.low:.0%} to {live.high:.0%})",
    x="rounds of 2,880 games",
    y="% won",
)

# %% [markdown]
"""
But look at what else has changed. These are the two policies' probabilities in per cent, for White's first move and for the position that we saw above.
"""


# %%
def beliefs(state, name):
    priors = networks.priors(state, name)
    return heat_map({at: round(100 * p) for at, p in priors.items() if p >= 0.01}, state)


side_by_side({name: beliefs(after(go, (3, 3)), name) for name in ("supervised", "improved")})

# %%
side_by_side({name: beliefs(state, name) for name in ("supervised", "improved")})

# %% [markdown]
"""
The improved policy has made up its mind. That is right for a player, but perhaps not for a guide, whose job is to offer the search several good ideas. AlphaGo's authors found the *supervised* policy the better guide, and we follow them. We will test that below.

## Stage 3: who is winning?

The value network has the same layers. Then it averages each channel over the board, takes two more rounds of weighted sums, and squeezes the last into the range from −1 to 1 with `tanh`. That is the result that the player to move should expect. Its loss is the **mean squared error**, as in chapter 7's fitting. Always saying 0 would score 1.
"""

# %% tags=["source"]
from adversarial.alphago.network import for_value, value, value_loss  # noqa: F401

# %% [markdown]
"""
### A common mistake: counting positions, and not games

We need positions with known results. A game has dozens, so why not use them all? Below, two networks get 600 of Black's positions each. One has all those of
a few games. The other has one from each of 600 games. Which will have the lower error on its own examples? And on new games?
"""

# %% tags=["nbval-ignore-output"]
played, _ = duel(small, player, player, MAX, 600, rng)
held_out, _ = duel(small, player, player, MAX, 150, rng)
shuffled = played.take(rng.permutation(len(played.games)))
data = {
    "few games": played.take(np.argsort(played.games)[:600]),
    "many games": shuffled.take(np.unique(shuffled.games, return_index=True)[1]),
}
errors = {}
for name, training in data.items():
    step = trainer(value_loss, for_value(player), rate=0.003)
    for _ in range(800):
        batch = training.batch(rng, 64)
        weights = step(batch.boards, batch.results)
    errors[f"{name}, on its own examples"] = value_error(weights, training)[0]
    errors[f"{name}, on new games"] = value_error(weights, held_out)[0]

assert errors["few games, on new games"] > errors["few games, on its own examples"]
bar_plot(errors, title="With few games, it learns the games", x="mean squared error")

# %% [markdown]
"""
All the positions of a game look alike, and share one result. So the first network learns to recognise *games*, which is no help with a new one. That is **overfitting**. The second network does some too, with so few examples, but less, and only held-out games reveal it. AlphaGo's authors
fell into this, and got out by playing 30 million games and keeping one position from each.

`value_games` follows their recipe. The supervised policy opens, one move is random for the sake of variety, and the improved policy plays to the end. The 7×7 network had about 120,000 such games, and kept four positions from each.
"""

# %% tags=["nbval-ignore-output"]
then, then_margin = logged("value", "held_out")[30], logged("value", "margin")[30]
now, now_margin = value_error(judge, value_games(go, supervised, improved, 500, rng))
assert abs(now - then) < 0.15
print(f"On its own training games: {logged('value', 'training')[30]:.3f}")
print(f"Held out: {then:.3f} ± {then_margin:.3f}. Just now: {now:.3f} ± {now_margin:.3f}.")

# %% [markdown]
"""
Is it a better judge than chapter 14's playouts? We try both on the games from that chapter, which are between quite different players.
"""


# %% tags=["nbval-ignore-output"]
def error(estimate, ply):
    errors = []
    for played in records:
        if ply < len(played.states):
            result = 1 if played.winner == MAX else -1
            errors.append((estimate(played.states[ply]) - result) ** 2)
    return mean(errors)


judges = {
    "100 playouts": lambda state: playouts(go, state, 100),
    "value network": networks.estimate,
}
line_plot(
    {name: {ply: error(one, ply) for ply in range(4, 41, 6)} for name, one in judges.items()},
    title="One look by the network is as good as 100 playouts",
    x="moves played",
    y="mean squared error",
)

# %% [markdown]
"""
It is a little better through the middle of the game, and no better at either end. Early on, nobody can say who will win. Late on, anybody can.
But the search can afford only *one* playout for each position, and one is far worse than a hundred.

## Stage 4: search

UCB1 tries every move once before it tries any twice, and then treats them all alike. **PUCT** shares out the bonus by the policy's probability, now called the move's **prior**. As visits mount up, the bonus fades and the mean takes
over, so the search can overrule the network.
"""

# %% tags=["source"]
from adversarial.alphago.guided_search import guided_select, guided_simulate, puct  # noqa: F401

# %% [markdown]
"""
That leaves `estimate`. AlphaGo asked both its judges, the value network and one playout (the paper says *rollout*), and took a weighted **mix**. Here are 200 simulations of the guided search, and then of plain UCT, in the same position.
"""

# %% tags=["nbval-ignore-output"]
mix = 0.5


def estimate(state):
    rollout = playouts(go, state, seed=int(rng.integers(2**32)))
    return (1 - mix) * networks.estimate(state) + mix * rollout


root = Node(go, state)
for _ in range(200):
    guided_simulate(go, root, 2, networks.priors, estimate)
draw(root)

# %%
draw(mcts(go, state, simulations=200))

# %% [markdown]
"""
The first tree follows a few lines deep. The second has spent everything on a few looks at every move. `networks.search` is the guided search, with a pass added to the moves.

## What does each part buy?

Take the parts away, one at a time. Each player below met the teacher, UCT with 2,000 simulations, in 200 games from paired random openings. Those that search had a tenth as many simulations as the teacher. A policy alone just plays its first choice.
"""

# %%
ladder = recorded("alphago_ladder")
rungs = [
    "UCT",
    "supervised policy",
    "improved policy",
    "policy + rollouts",
    "policy + value",
    "whole",
]
interval_plot(
    {name: ladder.score(name) for name in rungs},
    title="With a value network, a tenth of the simulations is plenty",
    x="% won against UCT with 2,000 simulations",
)

# %% [markdown]
"""
There are two surprises. The supervised policy, with **no search at all**, beats the teacher that it copied. Probably the teacher's mistakes are mostly random, and so were not learned.
And searching with rollouts alone is **no better** than not searching. Two hundred random games seem to add nothing to what the policy knows. The value network is what lifts the search.

At the top, this opponent is too weak to tell the players apart. So the **whole** player, with both networks and rollouts, also met plain UCT on other terms, and three of its own relations.
"""

# %%
parts = recorded("alphago_parts")
interval_plot(
    {
        "UCT, equal simulations": recorded("alphago_equal").score("whole"),
        "UCT, equal time": recorded("alphago_clock").score("whole"),
        "the improved policy alone": parts.score("whole", "improved policy"),
        "itself, with improved priors": parts.score("whole", "whole, improved priors"),
        "itself, with no rollouts": parts.score("whole", "policy + value"),
    },
    title="Search and supervised priors help. Our rollouts do not",
    x="% won by the whole",
)

# %% [markdown]
"""
At equal simulations it won all 200 games. But a simulation that asks two networks costs about 80 compiled ones. With 100 ms a move each, it still wins, though only about two games in three. (The last three matches had 100 games.)

The search does add to the policy, and the supervised policy is the better guide, just as the paper found. But **our rollouts do harm**. The player that trusts the value network alone wins three games in four against the whole. In the paper the mix
was best by far, and its rollouts followed a trained policy. Ours are random, so they may add little but noise. For a harder game, use `mcts_agent(networks.search, simulations=200, mix=0)` in the first cell.

Those are recorded games, so let us play four more against the teacher now, two with each colour.
"""

# %% tags=["nbval-ignore-output"]
whole = mcts_agent(networks.search, simulations=200)
teacher = mcts_agent(uct, simulations=2_000)
results = []
for _ in range(2):
    results.append(go.utility(playout(go, whole, teacher)[-1], MAX))
    results.append(go.utility(playout(go, teacher, whole)[-1], MIN))
wins = results.count(1)
assert wins >= 2
print(f"The whole won {wins} of 4.")

# %% [markdown]
"""
- Step through a game on the clock. Which side knows first who will win?
- Does the winner try to win by much? What is it that the search makes as large as it can?
"""

# %%
replay(recorded("alphago_clock"))

# %% [markdown]
"""
## The real one, and what came after

| | AlphaGo, 2016 | Ours |
|:--|:--|:--|
| Board | 19×19 | 7×7 |
| Policy network | 13 layers of 192 channels, 48 planes | 5 layers of 32, 16 planes |
| Teacher | strong human players | UCT |
| Rollouts | a small, fast policy that was trained too | random, but for eyes |
| Training | weeks, on 50 graphics processors | under an hour, on 2 cores |
| Results | 494 of 495 games (**99.8%**) against other programs, and **5–0** against Fan Hui, the European champion | as above |

In March 2016 a stronger version beat Lee Sedol, one of the best players in the world, by 4–1. Then its makers began to take things *out*. **AlphaGo Zero**, and **AlphaZero** after it, dropped:

- the human games, and started from random weights;
- the rollouts;
- the planes made by hand, such as liberties;
- the separate networks, for one that gives both a policy and a value;
- the separate stages. A search is stronger than the policy that guides it, so *the search is the teacher*. Train the policy on its visit counts and the value on its results, and repeat.

With so little left that is about Go, AlphaZero learned chess and shogi too. What it kept is what this course began with: the six parts of a game, a tree, and values backed up from its leaves.

## Summary

- A **policy network** narrows the search, and a **value network** shortens it.
- **Supervised learning** copies a teacher. **Policy gradient** makes the moves of won games likelier.
- Judge a network on **held-out games**, and count games, not positions.
- **PUCT** shares out exploration by the **prior**. A leaf is a **mix** of the value network and a rollout.
- Test each part by taking it away, and compare at equal time as well as at equal simulations.
"""

# %%
quiz("alphago")

# %% [markdown]
"""
**Now do** [the exercises](../exercises/15_alphago.ipynb), where you write PUCT and review the paper. To train a player of your own, run `adversarial train mine --seed 1` in a terminal, and change the first cell's `load()` to `load("mine")`.

**Further reading.** David Silver and others: "Mastering the game of Go with deep neural networks and tree search" (2016), from which the figures for AlphaGo above are taken; "Mastering the game of Go without human knowledge" (2017); and "A
general reinforcement learning algorithm that masters chess, shogi, and Go through self-play" (2018).
"""
