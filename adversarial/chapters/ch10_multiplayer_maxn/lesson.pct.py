# %% [markdown]
"""
# 10. More than two players

Here is queen Isolation for three. You are ▲, and ▼ and ◆ move after you. A player who cannot move is out,
and the last one left wins. As you play, ask yourself: when you hem one of them in, who gains?
"""

# %%
from adversarial import check, draw, maxn, minimax, play, practice, quiz, record, stepper
from adversarial.arena import playout
from adversarial.drawing import bar_plot, line_plot, side_by_side
from adversarial.experiments import count_nodes, random_positions
from adversarial.games import Isolation, TreeGame
from adversarial.heuristics import move_share
from adversarial.search import alphabeta


def opponent(game, state):
    _, move = maxn(game, state, 3, move_share)
    return move


trio = Isolation(5, 5, piece="queen", players=3, start=[(0, 0), (0, 4), (4, 2)])
play(trio, opponent)

# %% [markdown]
"""
Perhaps you did. Perhaps the third player did, at no cost to herself. With two players, your loss
was always my gain, and one number told the whole story. That is over, and so is much of what we
proved.

**You will learn** how to search when everyone has goals of their own, why hardly anything can be
pruned, and how alliances arise without anyone agreeing to them. **You need** chapters
[4](04_alpha_beta.ipynb) and [7](07_heuristics.ipynb). **It takes** about an hour.

## A number for everyone

The six elements of a game do not change. A game just says how many `players` it has, and they are
numbered 0, 1, 2. We already had `utility(state, player)`. Ask it for each player, and you have a
**utility vector**. In three-player Isolation the winner gets 1 and the others 0, so (0, 1, 0) means
that ▼ won.

In this tree, player 0 (▲) moves, then player 1 (▼), and then player 2 (◆). Each leaf shows their
three utilities, in that order. Each player wants their *own* number to be large, and cares nothing
for the others. Note that ▼ is no longer a minimiser. Work up from the bottom: how does the game end?
(Do not forget `players=3` in your own trees. Without it, a tuple is read as a node with three leaves.)
"""

# %%
tree = TreeGame(
    [
        [[(1, 2, 6), (4, 2, 3)], [(6, 1, 2), (1, 4, 4)]],
        [[(5, 1, 3), (2, 5, 2)], [(7, 2, 0), (3, 3, 3)]],
    ],
    players=3,
)
draw(tree)

# %% [markdown]
"""
At each node the mover looks at one number in each child, and takes the child where it is largest.
That child's **whole vector** comes up. This is **max-n**. (In the code, `players_of(game)` is the
number of players.)

Each search in this chapter also has a few lines for `CHANCE`. They are for games with dice, which
are the subject of the next chapter. No game here reaches them, so you can pass over them.
"""

# %% tags=["source"]
from adversarial import maxn

# %%
draw(record(maxn, tree))

# %% [markdown]
"""
The number in the bold box is the one that decided. Player 0 would love the (7, 2, 0), but it is
player 2 who chooses there.

- Step through. Whose number is compared at each level?
- Change the 0 of (7, 2, 0) to a 4, and press Enter. Player 2 now picks it. What does
  player 0 get?
- Can you change one of player 1's numbers so that player 0 ends up with 5?
"""

# %%
stepper(maxn, tree)

# %% [markdown]
"""
Now do one by hand. Type each value as three numbers with spaces between.
"""

# %%
practice("maxn", seed=1)

# %% [markdown]
"""
Minimax was max-n all along. In a two-player zero-sum game every vector is (*v*, −*v*), and MIN
makes her own number large by making MAX's small. We simply left her half out.
"""

# %%
duels = [TreeGame.random(3, 4, seed=seed) for seed in range(100)]


def agree(game):
    value, move = minimax(game, game.initial)
    return maxn(game, game.initial) == ((value, -value), move)


all(agree(game) for game in duels)

# %% [markdown]
"""
### A common mistake: comparing vectors

Python is happy to take the `max` of some tuples. It compares their first numbers, so everyone ends
up playing for player 0.
"""


# %%
def servile(game, state):
    if game.is_terminal(state):
        return tuple(game.utility(state, player) for player in range(game.players)), None
    options = []
    for move in game.actions(state):
        vector, _ = servile(game, game.result(state, move))
        options.append((vector, move))
    return max(options)


check("maxn", servile)

# %% [markdown]
"""
## Ties matter now

In minimax it made no difference which of two equal moves you took: equal for me was equal for you.
Here player 1 gets 2 whatever she does. These two trees differ only in the order of her moves.
"""

# %%
kind = TreeGame([(4, 3, 3), [(8, 2, 0), (0, 2, 8)]], players=3)
unkind = TreeGame([(4, 3, 3), [(0, 2, 8), (8, 2, 0)]], players=3)
side_by_side({"one order": draw(record(maxn, kind)), "the other": draw(record(maxn, unkind))})

# %% [markdown]
"""
A choice that means nothing to her decides whether player 0 gets 8 or 0, and so what player 0 should
do at the root. A player who cannot win, but can choose who does, is called a **kingmaker**.

So a game with three players has no single value. And max-n's answer is **not a guarantee**, as
minimax's was. It is a prediction, which holds if everyone is selfish *and* breaks ties as we
assumed. If someone does otherwise, you may get less.

## Can we prune?

Alpha-beta worked because a good result for you was a bad one for me. With arbitrary vectors, your
number tells me nothing about mine, and nothing can be pruned at all.

It is different if the players are sharing out a fixed cake. We need two facts: **no score is below
0**, and **the scores add up to at most some total**. Then what you take, I cannot have. In this
tree the total is 9. Which leaves need not be read?
"""

# %%
cake = TreeGame(
    [
        [(3, 3, 3), (4, 2, 3)],
        [(1, 7, 1), (6, 1, 2), (2, 4, 3)],
        [(4, 4, 1), [(0, 0, 9), (5, 2, 2)]],
    ],
    players=3,
)
draw(cake)

# %% [markdown]
"""
- **Immediate pruning.** At the bottom right, player 2 finds a 9. That is the whole cake, so she
  need look no further.
- **Shallow pruning.** Player 0 has 3 from the first move. Under the second, player 1 finds a 7. She
  will settle for no less, which leaves at most 9 − 7 = 2 for player 0. So player 0 will not come
  here.

Both facts are needed. Without the lower bound, player 2 might score −10, and leave plenty for player 0.

In the code, each call is told who moved just above it (`parent`), and what that player has in hand there
(`parent_has`). If the same player moves twice running, her gain is not her parent's loss, so there is no
shallow cut. In the picture, a node that was cut has a bound for its mover, and a ? for everyone else.
"""

# %% tags=["source"]
from adversarial.search import pruned_maxn

# %% [markdown]
"""
- Press **Next cut** for each kind of cut, and read the reason.
- Change the (1, 7, 1) to (1, 5, 1). Why is there no cut now? What about (1, 6, 1)?
- Make a leaf add up to more than 9. What does the search say?
"""

# %%
stepper(lambda game, state: pruned_maxn(game, state, total=9), cake)

# %% [markdown]
"""
### Why deep pruning fails

Alpha-beta's great strength was the deep cut-off, where a bound is used far below the node that set
it. Let us try that here, with a total of 10. We hand down what *every* player has in hand, and cut
when what is left could not tempt one of them.
"""


# %%
def deep_maxn(game, state, has=(-1, -1, -1), total=10):
    if game.is_terminal(state):
        return maxn(game, state)
    player = game.to_move(state)
    has = list(has)  # what each player has in hand, anywhere on the path
    best, best_move = None, None
    for move in game.actions(state):
        vector, _ = deep_maxn(game, game.result(state, move), tuple(has))
        if best is None or vector[player] > best[player]:
            best, best_move = vector, move
        has[player] = max(has[player], vector[player])
        left_over = total - best[player]
        if any(left_over <= has[other] for other in range(3) if other != player):
            break  # the deep cut
    return best, best_move


trap = TreeGame([(5, 3, 2), [[(3, 2, 5), (0, 4, 6)], (6, 3, 1)]], players=3)
side_by_side({"max-n": draw(record(maxn, trap)), "deep pruning": draw(record(deep_maxn, trap))})

# %% [markdown]
"""
The reasoning seemed sound. Player 2 had found a 5, so player 0 could get at most 5 from that node,
and had 5 already. So the pruned leaf could never come up to the root. And in max-n's own tree, it does not!

But it *changes* the result. Player 1 stands in between. With (0, 4, 6) on offer she takes it, and
player 0 must stay away. Without it she takes (6, 3, 1), and player 0 is lured in, expecting 6 and
getting 0. A leaf that cannot be chosen can still decide which other leaf is.

### How little is left

So we have only shallow pruning. Here is what it saves on random trees with three moves a node,
beside what alpha-beta saves on two-player trees of the same shape.
"""

# %%
from random import Random
from statistics import mean


def shares(depth, rng):
    if depth == 0:
        first_cut, second_cut = sorted([rng.randint(0, 100), rng.randint(0, 100)])
        return first_cut, second_cut - first_cut, 100 - second_cut
    return [shares(depth - 1, rng) for _ in range(3)]


def visited(search, games):
    return 100 * mean(count_nodes(search, game) / count_nodes(maxn, game) for game in games)


shallow, pruned = {}, {}
for depth in range(1, 8):
    games = [TreeGame(shares(depth, Random(seed)), players=3) for seed in range(8)]
    shallow[depth] = visited(lambda game, state: pruned_maxn(game, state, 100), games)
    duels = [TreeGame.random(3, depth, seed=seed) for seed in range(8)]
    pruned[depth] = visited(alphabeta, duels)

line_plot(
    {"shallow pruning, three players": shallow, "alpha-beta, two players": pruned},
    title="Shallow pruning saves much less than alpha-beta",
    x="depth",
    y="% of the tree visited",
)

# %% [markdown]
"""
A cut needs two players' numbers to use up the whole cake between them, and the third usually has a
slice. With a real heuristic it is worse still, as we are about to see, because shares are seldom
lopsided.

## Paranoid search

There is a way to get alpha-beta back. Assume that all the others have one aim: to hurt you. Then
they are a single MIN who happens to move twice in a row, and only *your* number matters.
"""

# %% tags=["source"]
from adversarial.search import paranoid

# %%
side_by_side({"max-n": draw(record(maxn, cake)), "paranoid": draw(record(paranoid, cake))})

# %% [markdown]
"""
Paranoid player 0 will not risk move 2, where player 1 *could* hand the game to player 2. The
paranoid value is a **guarantee** again: whatever the others do, you get at least that. It is
also too gloomy, because real opponents have to worry about each other. But it prunes, and pruning
buys depth.

To play Isolation we need an estimate for each player. `move_share` is a player's fraction of all
the moves on the board. The shares add up to 1, as the utilities do, so shallow pruning applies.
"""

# %%
game = Isolation(5, 5, piece="queen", players=3)
starts = random_positions(game, 40, plies=9)


def nodes(search):
    return mean(count_nodes(search, game, state) for state in starts[:10])


bar_plot(
    {
        "max-n": nodes(lambda game, state: maxn(game, state, 4, move_share)),
        "with shallow pruning": nodes(
            lambda game, state: pruned_maxn(game, state, 1, 4, move_share)
        ),
        "paranoid": nodes(lambda game, state: paranoid(game, state, 4, move_share)),
    },
    title="In Isolation, only paranoid search prunes much",
    x="mean nodes for four plies",
)

# %% [markdown]
"""
Which plays better? One agent meets two copies of another, from 40 random starts and in each of the
three seats. An even match would give it a third of the games.
"""


# %%
def agent(search, depth):
    def choose(game, state):
        _, move = search(game, state, depth, move_share)
        return move

    return choose


def share_won(lone, others, starts=starts):
    """`others(seat)` makes the agent that plays against someone in that seat."""
    wins = []
    for state in starts:
        for seat in range(3):
            agents = [lone if player == seat else others(seat) for player in range(3)]
            states = playout(game, *agents, state=state)
            wins.append(game.utility(states[-1], seat))
    return 100 * mean(wins)


bar_plot(
    {
        "paranoid, depth 3": share_won(agent(paranoid, 3), lambda seat: agent(maxn, 3)),
        "max-n, depth 4": share_won(agent(maxn, 4), lambda seat: agent(maxn, 3)),
        "paranoid, depth 4": share_won(agent(paranoid, 4), lambda seat: agent(maxn, 3)),
    },
    title="At equal depth the two are equally strong",
    x="% of 120 games won against two max-n agents of depth 3",
)

# %% [markdown]
"""
Luck can move these figures by about 9 points. Here the gloomy assumption does no harm. What matters is the fourth
ply, which is the agent's own second move, and paranoid search gets it for under half of the nodes. Which search is better depends on the
game, and above all on how much more depth the pruning buys.

## Alliances

Is paranoia ever justified? In this tree player 0 is far ahead, and has nothing to decide. Each of
the others can attack the leader, or squabble with the other.
"""

# %%
leader = TreeGame(
    {
        "wait": {
            "attack": {"attack": (2, 4, 4), "squabble": (7, 0, 3)},
            "squabble": {"attack": (7, 3, 0), "squabble": (8, 1, 1)},
        }
    },
    players=3,
)
draw(record(maxn, leader))

# %% [markdown]
"""
Both attack. That is an **alliance**, and yet max-n knows nothing of alliances. Nobody promised
anything: each is purely selfish, and it pays. For the same reason it will end as soon as the leader
is no longer a threat.

How much can two weak players do against a strong one? Below, a three-ply max-n meets two one-ply
agents. First they play for themselves. Then each just takes away as many of the strong player's
moves as it can.
"""


# %%
def attacker(target):
    def choose(game, state):
        def damage(move):
            child = game.result(state, move)
            their_moves = len(child.moves(target))
            my_moves = len(child.moves(game.to_move(state)))
            return -their_moves, my_moves  # The second number only breaks ties.

        return max(game.actions(state), key=damage)

    return choose


more = random_positions(game, 120, plies=9)
bar_plot(
    {
        "each for themselves": share_won(agent(maxn, 3), lambda seat: agent(maxn, 1), more),
        "ganging up": share_won(agent(maxn, 3), attacker, more),
    },
    title="Two weak players can bring down a strong one",
    x="% of 360 games won by the strong player",
)

# %% [markdown]
"""
Against selfish opponents, the extra depth wins more than a third of the games. Against an alliance
that advantage is gone. Against *that*, paranoia would have been the right model.

## Two players who are not enemies

Vectors are useful with two players too, when the game is not zero-sum. Here I can share a task with
you or work alone. If I share, you can do your part or take the lot. Only one number differs between
the two trees.
"""


# %%
def venture(loot):
    game = TreeGame({"alone": (2, 2), "share": {"help": (5, 5), "take": (0, loot)}}, players=2)
    return draw(record(maxn, game))


side_by_side({"taking pays 4": venture(4), "taking pays 6": venture(6)})

# %% [markdown]
"""
On the left, two selfish players **cooperate**, because the best outcome for one is also the best
for the other. Minimax would have feared the 0 and stayed at home.

On the right, both can see that (5, 5) beats (2, 2), and they cannot get there. You would be better
off if you could *promise* to help. Promises, and reputations that make them worth keeping, are
where search ends and the rest of game theory begins.

## Summary

- With more players, a value is a **vector**. In **max-n** each player maximises their own part of
  it.
- **Ties change the result**, so max-n gives a prediction and no guarantee.
- With a bound on the *sum* and a lower bound on *each* score, **immediate** and **shallow** pruning
  are safe. Deep pruning is not.
- **Paranoid search** assumes that everyone is against you. It gives a guarantee, and all of
  alpha-beta's pruning.
- **Alliances** and **cooperation** can arise from pure self-interest.
"""

# %%
quiz("multiplayer_maxn")

# %% [markdown]
"""
**Now do** [the exercises](../exercises/10_multiplayer_maxn.ipynb), where you build a kingmaker and
prune with other bounds. **Next:** [11. Expectimax](11_expectimax.ipynb).

**Further reading.** Richard Korf shows what can and cannot be pruned in "Multi-player alpha-beta
pruning" (1991). Nathan Sturtevant compares max-n with paranoid search in "A comparison of
algorithms for multi-player games" (2002).
"""
