# %% [markdown]
"""
# 9. The horizon effect

White is to move. Material is level, but Black's pawn on a2 is about to become a queen, and nothing
can stop it. Our engine looks three plies ahead. What do you think it plays?

You need only know how the pieces move. White plays up the board. A pawn that reaches the far side
becomes a queen, and a king that is attacked is **in check** and must get out of it at once.

*This chapter needs the package `chess`, from the extra `chess`. If that is missing, the first cell says
what to do. You can still read the chapter with its saved outputs.*
"""

# %%
from adversarial import MAX, MIN, after, check, draw, play, quiz, record, stepper
from adversarial.arena import engine_agent, playout
from adversarial.drawing import bar_plot, heat_map, line_plot, side_by_side
from adversarial.experiments import endgame_nodes, ladder, random_positions
from adversarial.games import Chess, Isolation
from adversarial.heuristics import improved, material, normalised, reachable
from adversarial.search import h_alphabeta, iterative_deepening

doomed = Chess("B7/8/8/6kn/1p6/1P5K/p4P2/8 w - - 0 1")
draw(doomed)

# %%
answer = iterative_deepening(doomed, doomed.initial, depth=3, evaluate=material)
answer.move, answer.value

# %% [markdown]
"""
It gives a pawn away, for nothing. And it believes that this leaves it just one pawn down, when it
is about to be nine down. There is no bug. This is what the best three-ply search does.

**You will learn** why a fixed depth makes a search deceive itself, and three remedies. **You need**
chapters [7](07_heuristics.ipynb) and [8](08_iterative_deepening.ipynb).
**It takes** about an hour.

## Out of sight

After any move that is not check, Black makes a queen on ply 2, and the search sees it. But f2f4 is *check*.
Black has to answer it, and that uses up ply 2. (The `q` in `a2a1q` says that the pawn becomes a queen.)
"""

# %%
line = ["f2f4", "g5f4", "a8b7", "a2a1q"]
boards = {}
for ply in (1, 3, 4):
    state = after(doomed, *line[:ply])
    boards[f"ply {ply}: material {material(state, MAX)}"] = draw(doomed, state)

side_by_side(boards)

# %% [markdown]
"""
The queen arrives on ply 4, and the search stops at ply 3. As far as it can tell, it has *prevented*
the queen at the cost of a pawn: a bargain. This is the **horizon effect**. A search will pay to
push an unavoidable loss beyond its horizon, and then it suffers both.

We should not take that on trust. A deeper search can compare the sacrifice with a move of the bishop.
"""

# %%
for move in ("f2f4", "a8f3"):
    deeper = iterative_deepening(doomed, after(doomed, move), depth=5, evaluate=material)
    print(f"{move}, seen six plies deep: {deeper.value}")

# %% [markdown]
"""
Would a deeper search be the cure? For this position, yes. But every depth has a horizon, and some
position in which a check or two will push trouble over it.

The horizon can also hide the *price* of something good. Here a pawn is there for the taking, and it
is defended. Predict the value at depths 1, 2, 3 and 4. Each point is marked with the move chosen.
"""

# %%
bait = Chess("k7/8/2p5/3p4/8/8/8/K2R4 w - - 0 1")
draw(bait)


# %%
def by_depth(game, state, depths, title, y="material", **searches):
    """Plot the value and the move of each `search(game, state, depth)`."""
    values = {name: {} for name in searches}
    moves = {name: {} for name in searches}
    for name, search in searches.items():
        for depth in depths:
            value, move = search(game, state, depth)
            values[name][depth] = value
            moves[name][depth] = move
    return line_plot(values, labels=moves, title=title, x="depth", y=y)


def engine(evaluate, **settings):
    def search(game, state, depth):
        answer = iterative_deepening(game, state, depth=depth, evaluate=evaluate, **settings)
        return answer.value, answer.move

    return search


by_depth(bait, bait.initial, range(1, 7), "The value never settles", plain=engine(material))

# %% [markdown]
"""
At depth 1 it takes the pawn and loses its rook. At depths 3 and 5 it is hardly wiser: it plans to
take the pawn on the very last ply, where no reply can be seen.

You might hope to deepen until the value stops changing. Values often do settle with depth, and a swing is a
useful warning. Here is our first position again.
"""

# %%
by_depth(
    doomed,
    doomed.initial,
    range(1, 7),
    "From depth 4, the queen is always in sight",
    plain=engine(material),
)

# %% [markdown]
"""
It settles at about a queen down. But depths 2 and 3 also agree with each other, and are both wrong. And the rook's
position never settled at all.

## Quiescence

The trouble is not the depth. It is *where* we evaluate. Counting material in the middle of an
exchange is meaningless. We should evaluate only **quiet** positions, in which nothing drastic is
about to happen.

So at the horizon we go on, with **noisy** moves only: in chess, captures and promotions. They soon
run out. This is **quiescence search**, and it has two rules.

- Nobody is forced to capture. So the player to move may **stand pat**: accept the estimate as it
  is. That stands in for all the quiet moves that we are not going to try.
- A player **in check** cannot do nothing, so may not stand pat. *Every* reply is searched.

The game says what is noisy, with two more methods: `noisy_moves(state)` and `in_check(state)`.
"""

# %% tags=["source"]
from adversarial.search import quiescence

# %% [markdown]
"""
It returns a value for a position, so it can stand wherever an evaluation does. Here is a one-ply
search of a smaller position, with and without it. The nodes tagged **q** lie past the depth limit.
"""

# %%
pawns = Chess("k7/8/2p5/3p4/4P3/8/8/K7 w - - 0 1")


def plain(game, state):
    return h_alphabeta(game, state, 1, material)


def patient(game, state):
    return h_alphabeta(game, state, 1, lambda leaf, _: quiescence(game, leaf, material))


side_by_side(
    {
        "White to move": draw(pawns),
        "plain": draw(record(plain, pawns)),
        "with quiescence": draw(record(patient, pawns)),
    }
)

# %% [markdown]
"""
White starts a pawn down, at −1. The plain search thinks that e4d5 wins a pawn, and that the king's moves are safe. With quiescence
it sees that e4d5 is only a swap, and that a king's move loses the pawn. (No checkmate is near, so
we have not troubled to normalise.)

- Step to the first node where MIN could stand pat. Why does she not?
- After which of White's moves is standing pat her only option?
- Nothing is pruned here, because `patient` hands `quiescence` no window. If it did, which captures
  could be skipped?
"""

# %%
stepper(patient, pawns)

# %% [markdown]
"""
The engine does the same with `quiescence=True`. Here are our two positions again.
"""

# %%
both = {"plain": engine(material), "quiescence": engine(material, quiescence=True)}
by_depth(bait, bait.initial, range(1, 7), "With quiescence the value is steady", **both)

# %%
by_depth(doomed, doomed.initial, range(1, 6), "With quiescence the queen is seen at once", **both)

# %% [markdown]
"""
One ply with quiescence sees what took four without. It is not free: in a crowded position the
captures can outnumber the main search. But compare it with the plies that it replaces.
"""


# %%
def nodes(**settings):
    return iterative_deepening(doomed, doomed.initial, evaluate=material, **settings).nodes


bar_plot(
    {"depth 4": nodes(depth=4), "depth 1, with quiescence": nodes(depth=1, quiescence=True)},
    title="Two ways to see the queen coming",
    x="nodes",
)

# %% [markdown]
"""
Play White against it. Click a piece, and then a square. Try leaving a piece where it can be taken,
and try tempting it with a defended pawn. It knows nothing but material, so its quiet moves are
aimless.
"""

# %%
play(Chess(), engine_agent(depth=2, evaluate=material, quiescence=True))

# %% [markdown]
"""
### A common mistake: standing pat in check

Leave out the second rule, and a player in check can "accept" a position that they are not allowed
to keep. A knight that attacks king and queen together then seems to win nothing.
"""


# %%
def complacent(game, state, evaluate):
    if game.is_terminal(state):
        return game.utility(state, MAX)
    values = [evaluate(state, MAX)]  # It may always stand pat.
    for move in game.noisy_moves(state):
        values.append(complacent(game, game.result(state, move), evaluate))
    return max(values) if game.to_move(state) == MAX else min(values)


fork = Chess("q3k3/2N5/8/8/8/8/P7/4K3 b - - 0 1")
print("complacent:", complacent(fork, fork.initial, material))
print("quiescence:", quiescence(fork, fork.initial, material))
draw(fork)

# %%
check("quiescence", complacent)

# %% [markdown]
"""
## Extensions

Quiescence plays out the noise *after* the horizon. An **extension** moves the horizon itself, along
lines that deserve it. The commonest is the check extension: a ply spent on getting out of check is
forced, and tells us little, so do not count it. Then a check can no longer push anything out of
sight.
"""

# %%
from math import inf

score = normalised(material)  # so that checkmate outranks any material


def extended(game, state, depth, alpha=-inf, beta=inf):
    if not game.is_terminal(state) and game.in_check(state):
        depth += 1  # the only new idea
    if game.is_terminal(state) or depth == 0:
        return h_alphabeta(game, state, 0, score)
    maximising = game.to_move(state) == MAX
    best, best_move = None, None
    for move in game.actions(state):
        value, _ = extended(game, game.result(state, move), depth - 1, alpha, beta)
        if maximising:
            if best is None or value > best:
                best, best_move = value, move
            alpha = max(alpha, value)
        else:
            if best is None or value < best:
                best, best_move = value, move
            beta = min(beta, value)
        if alpha >= beta:
            break
    return best, best_move


by_depth(
    doomed,
    doomed.initial,
    range(1, 5),
    "With a check extension, the sacrifice is never tempting",
    y="normalised material",
    plain=lambda game, state, depth: h_alphabeta(game, state, depth, score),
    extended=extended,
)

# %% [markdown]
"""
Extensions are only a partial cure, since a threat that is not check can cause a delay too. And each
one makes the tree bigger. Programs also extend when there is only one legal move, or when one move
looks far better than the rest (a *singular* extension).

In Connect Four, a threat to win at once is a kind of check. Here is the last rung of our ladder.
"""


# %%
def with_quiescence(game, state):
    return iterative_deepening(game, state, quiescence=True)


rungs = {"+ quiescence": endgame_nodes(with_quiescence)}
ladder(rungs, after=8, title="Quiescence hardly matters when the search reaches the end")

# %% [markdown]
"""
## A win beyond the horizon

Isolation has no captures, but it has a horizon of its own. Here ▲ is to move, and exactly one move
wins. Can you see it?
"""

# %%
queens = Isolation(5, 5, piece="queen")
moves = [(0, 2), (1, 1), (1, 3), (1, 2), (0, 4), (2, 2), (1, 4), (3, 1), (3, 2), (4, 2)]
walled = after(queens, *moves)
play(queens, engine_agent(nodes=20_000), state=walled)


# %%
def true_values(state):
    return {
        move: iterative_deepening(queens, queens.result(state, move)).value
        for move in queens.actions(state)
    }


def regions(state):
    sizes = {}
    for player in (MAX, MIN):
        region = reachable(state, player)
        for square in region:
            sizes[square] = len(region)
    return heat_map(sizes, state)


side_by_side(
    {
        "each move's true value": heat_map(true_values(walled), walled),
        "after (4, 1): the two regions": regions(queens.result(walled, (4, 1))),
    }
)

# %% [markdown]
"""
The move (4, 1) completes a wall. The board is now **partitioned**: the queens can never meet again.
▲ has 7 squares and ▼ has 6, and you can see at a glance who runs out first.

A search cannot glance. It has to play out all those moves, one ply at a time, and ▼ is not stuck
until ply 13. Quiescence is no help, since nothing noisy ever happens. The remedy is an evaluation
that knows about walls. `reachable` spreads out from a piece until it finds no new square, which is
called a *flood fill*. You will write one in the exercises. The bonus of 20 just has to outweigh any
usual lead in moves.
"""

# %% tags=["source"]
from adversarial.heuristics import partition_aware

# %%
by_depth(
    queens,
    walled,
    range(1, 14),
    "Counting moves takes 13 plies to see the win. Counting regions takes one",
    y="value (1 is a proven win)",
    partition_aware=engine(normalised(partition_aware, 5)),
    improved=engine(normalised(improved, 5)),
)

# %% [markdown]
"""
For its first four depths `improved` plays a losing move. After that it has the right one, but
thinks that the game is nearly level until the end comes into view.

### What it costs

A flood fill at every leaf is far slower than counting moves, and most leaves have no wall.
"""

# %% tags=["nbval-ignore-output"]
from timeit import timeit

sample = random_positions(queens, 200, plies=8)


def seconds(evaluate):
    def evaluate_all():
        for state in sample:
            evaluate(state, MAX)

    return min(timeit(evaluate_all, number=1) for _ in range(5))


ratio = seconds(partition_aware) / seconds(improved)
print(f"partition_aware takes {ratio:.0f} times as long as improved")
assert ratio > 3

# %% [markdown]
"""
Time spent on judging is time not spent on looking. So we play two matches: one with equal nodes,
and one in which `improved` gets five times as many, to make up for some of the difference in time.
"""


# %%
def share_won(their_nodes):
    aware = engine_agent(nodes=60, evaluate=partition_aware)
    other = engine_agent(nodes=their_nodes, evaluate=improved)
    wins = 0
    for start in random_positions(queens, 100, plies=6):
        as_max = playout(queens, aware, other, state=start)
        if queens.utility(as_max[-1], MAX) > 0:
            wins += 1
        as_min = playout(queens, other, aware, state=start)
        if queens.utility(as_min[-1], MIN) > 0:
            wins += 1
    return wins / 2


bar_plot(
    {"equal nodes": share_won(60), "a fifth of the nodes": share_won(300)},
    title="Knowing about walls helps, but not enough to pay for itself",
    x="% of 200 games that partition_aware wins against improved",
)

# %% [markdown]
"""
A practical program looks for walls only late in the game, or only when a move could have made one.

And a region's size is still an estimate. A queen may not be able to visit all of it, if it has two
dead ends. In this position, too, ▲ can build a wall with 7 squares against 6.
"""

# %%
moves = [(4, 3), (3, 2), (3, 3), (0, 2), (2, 2), (0, 1), (2, 0), (3, 4), (1, 1), (1, 2)]
mirage = after(queens, *moves)
side_by_side(
    {
        "each move's true value": heat_map(true_values(mirage), mirage),
        "after (2, 1): the two regions": regions(queens.result(mirage, (2, 1))),
    }
)

# %% [markdown]
"""
It loses. What counts is the longest *walk* in each region, and finding that is a search of its own.

The chess position that opened this chapter was not composed, and nor were these two. A program
tried seeded random positions until it found ones where a shallow search and a deep one disagree in
these ways.

## Summary

- A fixed depth has a **horizon**. A search will pay to delay a loss past it, will grab what is paid
  for beyond it, and cannot see a slow win.
- **Quiescence** goes on with noisy moves until the position is quiet. A player may **stand pat**,
  unless in check. It is not the same as deepening until the value settles.
- An **extension** searches forcing lines deeper.
- An evaluation can see what a search cannot, such as a **partition**. It has to be worth its cost.
"""

# %%
quiz("horizon_effect")

# %% [markdown]
"""
**Now do** [the exercises](../exercises/09_horizon_effect.ipynb), where you detect walls and write a
quiescence search. **Next:** [10. More than two players](10_multiplayer_maxn.ipynb).

**Further reading.** Claude Shannon already warned against evaluating in the middle of an exchange,
in "Programming a computer for playing chess" (1950). Tony Marsland's survey "Computer chess and
search" (1992) covers quiescence, extensions and the horizon effect, which Hans Berliner named.
"""
