# %% [markdown] tags=["exercise"]
"""
# 15. AlphaGo: exercises
"""

# %% [markdown] tags=["solution"]
"""
# 15. AlphaGo: solutions
"""

# %% [markdown]
"""
These go with [the lesson](../notebooks/15_alphago.ipynb). Replace each `...` or `raise
NotImplementedError` with your answer. Run that cell, and then the `check` under it. Hints open one
at a time, so take only what you need. ★ is a warm-up, and ★★★ is a challenge.

A check judges only what your code does. Calling the package's own answer may pass, and teaches
nothing. A check hides what your code prints, so to debug, call it yourself.

*One cell that shows the real network needs JAX, from the extra `alphago`. If it is missing, that cell
says what to do. The exercises and their checks work without it.*
"""

# %%
from math import exp, sqrt

import numpy as np
from IPython.display import display

from adversarial import check
from adversarial.drawing import heat_map, side_by_side

# %% [markdown]
"""
## Exercise: answers

Black is to move at a node with 16 visits, and `c` is 2. All the means are Black's.

| Move | Prior | Visits | Mean |
|:--|--:|--:|--:|
| `"a"` | 0.6 | 11 | 0.2 |
| `"b"` | 0.3 | 3 | 0.1 |
| `"c"` | 0.1 | 1 | 0.25 |

Which move is `"selected"` by PUCT? That simulation ends at a leaf where **White** is to move. The value network gives the mover 0.6 there, and Black wins the rollout.
With a mix of one half, what is the `"leaf"` worth to Black?
"""

# %%
### BEGIN SOLUTION
answers = {"selected": "b", "leaf": 0.2}
### END SOLUTION

# %%
check(answers)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

The bonus for `"a"` is 2 × 0.6 × 4 / 12. For the leaf, first put both numbers in Black's terms.

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** The scores are 0.6, 0.7 and 0.65. The winner has neither the best prior nor the best mean. The leaf is half of −0.6 and half of +1.
"""

# %% [markdown]
"""
## Exercise: search_policy

AlphaZero's teacher is its own search. Given `visits`, a dict from moves to counts, return a dict of probabilities in proportion to
each count raised to the power `1 / temperature`. A high temperature gives varied games, and a low one strong ones. Yours must work for one as low as 0.001. At 0, the most visited moves share everything equally.
"""


# %%
def search_policy(visits, temperature):
    ### BEGIN SOLUTION
    most = max(visits.values())
    weights = {}
    for move, count in visits.items():
        if temperature == 0:
            weights[move] = 1 if count == most else 0
        else:
            weights[move] = (count / most) ** (1 / temperature)
    return {move: weight / sum(weights.values()) for move, weight in weights.items()}
    ### END SOLUTION


# %%
check(search_policy)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

1,600 to the power of 1,000 is too large for a float. Divide every count by the largest first.

</details>
"""

# %% [markdown]
"""
## Exercise: share_visits

Run PUCT at a single node. Move `i` has the prior `priors[i]`, and every visit to it is worth exactly `values[i]` to the mover. Return the list of visits after `simulations` selections.

Follow the paper where it differs from the lesson: a move that has not been tried has a mean of **0**. The node itself starts with one visit, and gains one with each selection. On a tie, take the first.
"""


# %%
def share_visits(priors, values, simulations, c):
    ### BEGIN SOLUTION
    counts = [0] * len(priors)
    for parent in range(1, simulations + 1):
        scores = []
        for prior, value, count in zip(priors, values, counts, strict=True):
            mean = value if count > 0 else 0
            scores.append(mean + c * prior * sqrt(parent) / (1 + count))
        counts[scores.index(max(scores))] += 1
    return counts
    ### END SOLUTION


# %%
report = check(share_visits)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

The search does not know `values[i]` until it has tried move `i`. After that, the mean of its visits is just that value.

</details>
"""

# %% [markdown]
"""
Once it passes, see what a bad prior costs. The second move is the better one, but the network gives it 1%. When does the search first try it? When would it play it?
"""

# %%
if report.passed:
    for simulations in (100, 300, 1_000, 3_000):
        print(simulations, share_visits([0.99, 0.01], [0.3, 0.6], simulations, c=2))

# %% [markdown] tags=["solution"]
"""
**Why.** UCB1 tries every move once before it repeats any. PUCT may never look at a move that the policy dislikes, which is both its strength and its blind spot. A policy that is too sure of
itself makes a poor guide.
"""

# %% [markdown]
"""
## Exercise: reinforced

Here is the smallest possible policy: a list of `scores`, one for each move, whose softmax gives the probabilities. Return the new scores after one step, in which `move` was played and earned `reward`.

Each score gains `rate * reward` times the slope of log(probability of `move`) with respect to that score. The logarithm is `scores[move] - log(sum(exp(s) for s in scores))`. Work out its slope, or take it from the hints.
"""


# %%
def reinforced(scores, move, reward, rate):
    ### BEGIN SOLUTION
    weights = [exp(score - max(scores)) for score in scores]
    slopes = [-weight / sum(weights) for weight in weights]
    slopes[move] += 1
    return [score + rate * reward * slope for score, slope in zip(scores, slopes, strict=True)]
    ### END SOLUTION


# %%
check(reinforced)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

The first term depends only on the move that was played. The second depends on every score, so every score changes.

<details><summary>Hint 2</summary>

The slope for move `i` is 1 if it was played and otherwise 0, minus its probability.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** A move that was almost certain has a slope of almost 0, so the policy learns most from its surprises. It also means that a policy which has become sure of itself nearly stops learning.
"""

# %% [markdown]
"""
## Exercise: eight_ways

A network does not know that the board is symmetric, so it may answer differently when the board is turned. `predict(board)` takes a square NumPy array, and returns another of the same shape, with a
number for each point. Return the mean of its answers for all eight images of `board`, each turned back to fit the real one.

`np.rot90(a, k)` makes `k` quarter turns, and `a.T` flips along the diagonal.
"""


# %%
def eight_ways(predict, board):
    ### BEGIN SOLUTION
    def four_ways(board):
        return sum(np.rot90(predict(np.rot90(board, k)), -k) for k in range(4))

    return (four_ways(board) + four_ways(board.T).T) / 8
    ### END SOLUTION


# %%
report = check(eight_ways)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Undo the steps in the opposite order. If you flip and then turn, turn back and then flip.

</details>
"""

# %% [markdown]
"""
Once it passes, here it is on the real network, in per cent. This cell needs the extra `alphago`.
"""

# %% tags=["nbval-ignore-output"]
if report.passed:
    from adversarial import after
    from adversarial.alphago import load

    networks = load()

    def predict(stones):
        priors = networks.priors(networks.game.position("".join(stones.flat), mover=1))
        return np.array([[priors.get((row, col), 0) for col in range(7)] for row in range(7)])

    def picture(chances):
        return heat_map(
            {at: round(100 * p) for at, p in np.ndenumerate(chances) if p > 0.01}, state
        )

    state = after(networks.game, (3, 3))
    stones = np.array([list(row) for row in state.rows()])
    display(
        side_by_side(
            {"one": picture(predict(stones)), "eight": picture(eight_ways(predict, stones))}
        )
    )

# %% [markdown]
"""
## Exercise: facts

Read Silver and others, "Mastering the game of Go with deep neural networks and tree search", *Nature* 529 (2016). The six pages before *Methods* are enough. First get the facts straight. If you cannot get
the paper, the lesson has these.

- Which policy gave the search its `"priors"`, and which played out the `"value games"`: `"supervised"` or `"improved"`?
- How many `"positions a game"` trained the value network?
- Which was the `"best leaf"` evaluation: `"value"`, `"rollouts"` or `"mix"`?
- Against what was the `"99.8%"` scored: `"programs"` or `"professionals"`?
"""

# %%
### BEGIN SOLUTION
facts = {
    "priors": "supervised",
    "value games": "improved",
    "positions a game": 1,
    "best leaf": "mix",
    "99.8%": "programs",
}
### END SOLUTION

# %%
check(facts)

# %% [markdown]
"""
Now write a review of about a page, for a reader who has done chapter 4 and no more. No check can mark it, so use this guide.

| Part | A good review |
|:--|:--|
| Goal | says what made Go hard, in terms of width and evaluation |
| Method | names each network, what it learned from, and which of the two problems it attacks |
| Evidence | gives each headline result with its opponent and its number of games |
| Ablation | says what was removed to show that each part matters, and what happened |
| Doubt | names one claim that the evidence supports less well, with chapter 12's intervals in mind |
| Replication | compares one finding with the lesson's, and offers a reason for any difference |

*Your review goes here.*
"""

# %% [markdown] tags=["solution"]
"""
**Points to look for.** The policy network narrows the search, and the value network shortens it. The 99.8% is 494 of 495 games against other programs, which is ample. The 5–0 is five games against one
player: a fair coin does that once in 32 tries, and a good review notices that the authors also report, further in, five faster, informal games, which went 3–2. The ablation varies the mix, and finds that one half beats either end.
It had more hardware than its rivals, so equal time was not equal computation. For the replication, any of the lesson's last plots will do, so long as the review allows for a 7×7 board, random rollouts and a teacher that is a program.
"""
