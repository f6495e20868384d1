# %% [markdown]
"""
# 5. Move ordering

This is **Connect Four**. The players take turns to drop a piece into a column, and four in a line
wins. The game below is nearly over. You play both sides: can ▲ force a win?
"""

# %%
from adversarial import MAX, alphabeta, draw, minimax, play, quiz, record, stepper
from adversarial.drawing import bar_plot, heat_map, line_plot, side_by_side
from adversarial.experiments import count_nodes, endgame_nodes, endgames, ladder, random_positions
from adversarial.games import ConnectFour, Isolation, TreeGame
from adversarial.search import Ordering  # noqa: F401

four = ConnectFour()
puzzle = endgames()[2]
play(four, state=puzzle)

# %% [markdown]
"""
Alpha-beta can tell us. `count_nodes(search, game, state)` counts the calls of `result`, as `nodes` did in the last chapter.
Then we ask again, with one change that cannot affect the value: the columns are listed from the
middle outwards.
"""


# %%
class CentreFirst(ConnectFour):
    def actions(self, state):
        return sorted(super().actions(state), key=lambda column: abs(column - 3))


for game in (four, CentreFirst()):
    value, _ = alphabeta(game, puzzle)
    print(f"value {value}, after {count_nodes(alphabeta, game, puzzle):,} nodes")

# %% [markdown]
"""
The same search of the same position, for a fraction of the work. In this chapter we find out how
far that can be pushed.

**You will learn** exactly how much the order of moves can save, three ways to guess a good order,
and how to ask the search a cheaper question. **You need** [chapter 4](04_alpha_beta.ipynb). **It
takes** about an hour.

## The best that can happen

Here is alpha-beta on a tree with a branching factor of *b* = 3 and a depth of *d* = 2, in which the
best move comes first at every node.
"""

# %%
draw(record(alphabeta, TreeGame([[5, 6, 9], [4, 7, 11], [2, 8, 12]])))

# %% [markdown]
"""
Five leaves. Could a cleverer search manage with four? To prove that the value is 5, any search must
prove two things.

- **MAX can get at least 5.** That takes *one* move for MAX, and *every* reply to it: the 5, 6 and
  9.
- **MIN can hold MAX to 5.** That takes *every* move for MAX, and *one* reply to each: the 5, 4 and
  2.

Each proof is a strategy, of the kind that we met in chapter 2. A strategy branches only on the
opponent's turns, which are half of the plies. The two strategies share one leaf, where they meet.
So the least number of leaves is

$$b^{⌈d/2⌉} + b^{⌊d/2⌋} - 1,$$

where the brackets round up and down. That is about *b*<sup>*d*/2</sup>, the square root of the
whole tree. Does alpha-beta really get there? Let us grow random trees, sort them, and count.
"""

# %%
from random import Random
from statistics import mean


def grow(depth, rng, order=None, maximising=True):
    """A random tree with four moves a node, and its value."""
    if depth == 0:
        leaf = rng.random()
        return leaf, leaf
    children = [grow(depth - 1, rng, order, not maximising) for _ in range(4)]
    if order == "best":
        children.sort(key=value_of, reverse=maximising)
    elif order == "worst":
        children.sort(key=value_of, reverse=not maximising)
    subtrees = [subtree for subtree, _ in children]
    values = [value for _, value in children]
    best = max(values) if maximising else min(values)
    return subtrees, best


def value_of(child):
    _, value = child
    return value


def random_tree(depth, seed, order=None):
    tree, _ = grow(depth, Random(seed), order)
    return TreeGame(tree)


def leaves_read(depth, order, seed=0):
    return len(record(alphabeta, random_tree(depth, seed, order)).leaves)


# %%
from math import ceil, floor

depths = range(1, 7)
best = {d: leaves_read(d, "best") for d in depths}
print("measured:", list(best.values()))
print("formula: ", [4 ** ceil(d / 2) + 4 ** floor(d / 2) - 1 for d in depths])

# %% [markdown]
"""
Exactly. With perfect ordering, alpha-beta reads as few leaves as any proof can.

Now the other two cases. With the best move *last* at every node, there is very little to prune.
And if we do not sort at all? Guess where that line will lie, between the other two.
"""

# %%
shuffled = {d: mean(leaves_read(d, None, seed) for seed in range(4)) for d in depths}
line_plot(
    {
        "best move last": {d: leaves_read(d, "worst") for d in depths},
        "random order": shuffled,
        "best move first": best,
        "4 to the power 3d/4": {d: 4 ** (3 * d / 4) for d in depths},
    },
    title="The order of the moves changes how fast the work grows",
    x="depth d",
    y="leaves read (log scale)",
    log=True,
)

# %%
growth = (shuffled[6] / shuffled[2]) ** (1 / 4)
print(f"In random order each ply costs {growth:.1f} times more. 4^(3/4) is {4**0.75:.1f}.")

# %% [markdown]
"""
On a log scale the slope is what matters. The random line runs nearly parallel to
*b*<sup>3*d*/4</sup>, which is the usual rule of thumb for a moderate *b*.

| Order | Leaves, about | Depth for the work of an 8-ply minimax |
|:--|:--|:--|
| Worst | *b*<sup>*d*</sup> | 8 |
| Random | *b*<sup>3*d*/4</sup> | 10 or 11 |
| Best | *b*<sup>*d*/2</sup> | 16 |

There is a catch. To sort those trees we used the values, and if we knew the values we would not be
searching. We have to **guess** which move is best. A wrong guess costs only time: the value is the
same in any order.

## Static ordering

The simplest guess looks at a position and a move, and gives the move a **priority**. It is called
*static* because it does not change as the search goes on. We will make each way of guessing an
object with two methods. `sort` puts the moves in order, and `cut` is told of each cut-off.
"""

# %% tags=["source"]
from adversarial.search import Static

# %% [markdown]
"""
Here is alpha-beta with a list of such objects. Two things are new, and comments mark them: the moves are sorted before the
loop, and a cut is reported before the `break`. `ply` counts the moves down from the root. The first
ordering in the list matters most, and the others break its ties. To get that, we sort by the
*least* important first: Python's sort leaves ties as it found them.
"""

# %% tags=["source"]
from adversarial.search import ordered_alphabeta

# %% [markdown]
"""
One position can be a fluke, so we will measure everything on the same **hundred endgames**.
`endgame_nodes` runs a search on them all, makes sure that each answer is right, and gives the mean
number of nodes. Each technique adds a rung to a **ladder**, which later chapters will extend. This
cell takes a few seconds.
"""

# %%
centre = Static(lambda state, column: -abs(column - 3))

rungs = {
    "plain alpha-beta": endgame_nodes(alphabeta),
    "centre first": endgame_nodes(lambda game, state: ordered_alphabeta(game, state, [centre])),
}
ladder(rungs, title="Trying the centre first halves the work")

# %% [markdown]
"""
## Killer moves

Suppose that you have overlooked a threat. You try one move, and your opponent's reply demolishes
it. You try another, and the *same* reply demolishes that. By the third, you should be looking at
that reply first.

A move that has caused a cut-off is called a **killer**, and it is tried first at other nodes *on
the same ply*. It is not "the best move": it was merely good enough, somewhere nearby. This needs no
knowledge of the game.
"""

# %% tags=["source"]
from adversarial.search import Killers

# %% [markdown]
"""
In this tree, MAX has 5 after move `a`, and MIN's `z` refutes both of the others. Which leaves will
a search with killers skip?
"""

# %%
threat = TreeGame({"a": 5, "b": {"x": 8, "y": 7, "z": 1}, "c": {"x": 9, "y": 6, "z": 2}})


def with_killers(game, state):
    return ordered_alphabeta(game, state, [Killers()])


side_by_side(
    {"plain": draw(record(alphabeta, threat)), "killers": draw(record(with_killers, threat))}
)

# %% [markdown]
"""
Under `b` it finds `z` the hard way. Under `c` it tries `z` first, and never reads the other two.

## History

Killers remember one move a ply. The **history heuristic** keeps a score for every move, wherever
in the tree it was played: how many cut-offs has it caused?
"""

# %% tags=["source"]
from adversarial.search import History

# %% [markdown]
"""
In Isolation a move is a square, so we can see what it learns. Here is a 5×5 queen position, and the
cut-offs that each of ▲'s moves caused while it was being solved. (`random_positions` gives as many positions as
you ask for, each reached by some `plies` of random play.)
"""

# %%
queens = Isolation(5, 5, piece="queen")
positions = random_positions(queens, 30, plies=12, seed=1)

history = History()
ordered_alphabeta(queens, positions[0], [history])
heat_map({sq: history.cuts[MAX, sq] for sq in positions[0].free_squares()}, positions[0])

# %% [markdown]
"""
Nobody told it which squares matter. Now measure both ideas, on thirty such positions and on the
ladder. Each search gets a *new* `Killers()` or `History()`, so that it starts with nothing learned.
"""


# %%
def isolation_nodes(*kinds):
    def search(game, state):
        return ordered_alphabeta(game, state, [kind() for kind in kinds])

    return mean(count_nodes(search, queens, state) for state in positions)


bar_plot(
    {
        "plain alpha-beta": isolation_nodes(),
        "killers": isolation_nodes(Killers),
        "history": isolation_nodes(History),
        "killers, then history": isolation_nodes(Killers, History),
    },
    title="In Isolation, killers and history each help a little",
    x="mean nodes for a 5×5 queen position",
)

# %%
rungs["+ killers"] = endgame_nodes(
    lambda game, state: ordered_alphabeta(game, state, [Killers(), centre])
)
rungs["+ history"] = endgame_nodes(
    lambda game, state: ordered_alphabeta(game, state, [Killers(), History(), centre])
)
ladder(rungs, title="In Connect Four killers help, and adding history does harm")

# %% [markdown]
"""
History makes things *worse* here. In Connect Four a move is a column, and "column 2" means a
different square every time a piece lands there. A score gathered all over the tree says little
about this node, and it overrules the centre, which said something. No technique helps everywhere.
Measure.

## Knowledge beats statistics

Any child knows better than all this: win if you can, and block if you must. `ConnectFour` has a
method `priority(state, move)` that does so, and otherwise prefers the moves that make the most
**threats**: empty squares that would complete a line of four.
"""

# %%
{column: four.priority(puzzle, column) for column in four.actions(puzzle)}

# %% [markdown]
"""
Column 5 makes the most threats, and it does win our opening puzzle. So does every other column
but the centre.

We know something else, too. Nothing is better than a win, and yet alpha-beta, having found one,
goes on looking for something better. We need only start it with the window from −1 to 1, and the first win will
cut. A result on the edge of a window is normally just a bound. But "at least 1" means exactly 1,
when there is nothing higher, and likewise for −1.
"""

# %%
threats = Static(four.priority)

rungs["threats first, instead"] = endgame_nodes(
    lambda game, state: ordered_alphabeta(game, state, [threats])
)
rungs["+ window −1 to 1"] = endgame_nodes(
    lambda game, state: ordered_alphabeta(game, state, [threats], alpha=-1, beta=1)
)
ladder(rungs, title="Knowing the game is worth more than learning during the search")

# %% [markdown]
"""
## Null windows

A narrower window gave more cuts. What about the narrowest of all? With whole-number values, nothing
fits between α = 5 and β = 6. A search with such a **null window** can only fail low or fail high,
so it never finds a value. It answers a yes-or-no question: *is this position worth more than 5?*

That is much cheaper than asking what it is worth. For values that are not whole numbers,
`nextafter(5, inf)` is the very next number above 5 that Python has.
"""

# %%
from math import inf, nextafter

trees = [random_tree(6, seed) for seed in range(8)]


def test_nodes(x):
    def is_more_than_x(game, state):
        return alphabeta(game, state, x, nextafter(x, inf))

    return mean(count_nodes(is_more_than_x, tree) for tree in trees)


whole = mean(count_nodes(alphabeta, tree) for tree in trees)
tests = {x / 20: test_nodes(x / 20) for x in range(1, 13)}
line_plot(
    {"what is the value?": dict.fromkeys(tests, whole), "is it more than x?": tests},
    title="A test is cheap, and cheapest when the answer is not close",
    x="x (these trees are worth about 0.3)",
    y="mean nodes",
)

# %% [markdown]
"""
If our ordering is good, the first move is usually best, and of each later move we want to know only
that it is *no better*. So test it with a null window. If the test says that it is better after all,
search it again to find out by how much. (The test has given a bound, so the
second search can start its window there.) This is **null-window search**, also known as principal
variation search.
"""

# %% tags=["source"]
from adversarial.search import null_window_search

# %% [markdown]
"""
In the stepper, 5⁺ is the number just above 5.

- Step until move 1 is tested. How many leaves does the test read?
- Move 2 is better than 5. Watch it being searched twice, and compare its two windows. Why
  can the second search skip the 12?
- Change the 8 to a 3. Is anything searched twice now?
"""

# %%
stepper(null_window_search, TreeGame([[5, 6], [4, 7], [8, 12]]))

# %%
rungs["+ null windows"] = endgame_nodes(
    lambda game, state: null_window_search(game, state, [threats], alpha=-1, beta=1)
)
ladder(rungs, title="With only three possible values, null windows gain nothing")

# %% [markdown]
"""
No gain to speak of. When the only values are −1, 0 and 1, the window is almost null already, so
there is little for a test to save. Null windows earn their keep when there are many possible values
and the first move is nearly always best. We will have both in [chapter
8](08_iterative_deepening.ipynb), and will measure them again there.

## A common mistake: best for whom?

A priority must say how good a move is **for the player who makes it**. It is easy to score every
move from MAX's side, and the answers will still be right, so nothing warns you. Below, both
orderings cheat by knowing the true values. One forgets whose turn it is.
"""

# %%
tree = trees[0]


def for_max(state, move):
    value, _ = alphabeta(tree, tree.result(state, move))
    return value


def for_mover(state, move):
    value = for_max(state, move)
    return value if tree.to_move(state) == MAX else -value


def nodes_with(priority):
    return count_nodes(lambda game, state: ordered_alphabeta(game, state, [Static(priority)]), tree)


bar_plot(
    {
        "minimax": count_nodes(minimax, tree),
        "no ordering": count_nodes(alphabeta, tree),
        "best for MAX first": nodes_with(for_max),
        "best for the mover first": nodes_with(for_mover),
    },
    title="Perfect knowledge, used from the wrong side, is worse than none",
    x="nodes",
)

# %% [markdown]
"""
MAX gets the best order and MIN the worst. And notice what the chart leaves out: the searches hidden
inside those priorities. An ordering has to cost less than it saves.

## Summary

- With the best move first, alpha-beta reads about *b*<sup>*d*/2</sup> leaves, and no search can
  read fewer. In random order it reads about *b*<sup>3*d*/4</sup>, and at worst *b*<sup>*d*</sup>.
- Ordering changes the work, and which of several best moves is found. It never changes the value.
- A **static** ordering uses knowledge of the game. **Killers** and **history** learn from cut-offs.
- A **null window** asks only "better or not?". A yes has to be searched again.
- Measure each technique on your own game.
"""

# %%
quiz("move_ordering")

# %% [markdown]
"""
**Now do** [the exercises](../exercises/05_move_ordering.ipynb), where you design an ordering to
meet a budget. **Next:** [6. Transpositions](06_transpositions.ipynb).

**Further reading.** The exact best case is in Donald Knuth and Ronald Moore, "An analysis of
alpha-beta pruning" (1975). Judea Pearl treats random order in "The solution for the branching
factor of the alpha-beta pruning algorithm and its optimality" (1982). The endgames were scored with
Pascal Pons's Connect Four solver.
"""
