# %% [markdown]
"""
# 6. Transpositions

Here are two games of Connect Four, each after four plies. They began differently. Spot the
difference.
"""

# %%
from adversarial import MAX, MIN, after, alphabeta, check, draw, quiz, record, stepper
from adversarial.drawing import bar_plot, line_plot, side_by_side, state_graph
from adversarial.experiments import count_nodes, endgame_nodes, ladder
from adversarial.games import ConnectFour, Nim, TicTacToe
from adversarial.search import Static

four = ConnectFour()
games = [(3, 2, 4, 5), (4, 5, 3, 2)]
side_by_side({str(moves): draw(four, after(four, *moves)) for moves in games})

# %% [markdown]
"""
There is none. Two orders of moves that reach one position are a **transposition**. Our searches do
not notice. They solve the position, forget it, and solve it again.

**You will learn** how to give a search a memory, why the obvious way gives wrong answers, and how
to keep that memory small. **You need** [chapter 5](05_move_ordering.ipynb). **It takes** about an
hour.

## The tree folds into a graph

In this game of Nim, each move takes one of three counters. On the left is what a search walks
through. On the right is what is really there.
"""

# %%
nim = Nim(1, 1, 1)
side_by_side({"the tree": draw(nim, depth=3), "the graph": draw(state_graph(nim))})

# %% [markdown]
"""
Sixteen nodes, and eight positions. The gap grows quickly with depth. After six plies of Connect
Four there are 7⁶ sequences. Guess how many different positions they lead to.
"""

# %%
level = {four.initial}
positions = {}
for ply in range(1, 7):
    level = {four.result(state, move) for state in level for move in four.actions(state)}
    positions[ply] = len(level)

line_plot(
    {"sequences of moves": {ply: 7**ply for ply in positions}, "positions": positions},
    title=f"After six plies, {7**6:,} sequences reach only {positions[6]:,} positions",
    x="ply",
    y="count (log scale)",
    log=True,
)

# %% [markdown]
"""
States are hashable, so the cure seems plain: keep each answer in a dict. For minimax that is all it
takes.
"""


# %%
def remembering_minimax(game, state):
    known = {}

    def value(state):
        if game.is_terminal(state):
            return game.utility(state, MAX)
        if state not in known:
            values = [value(game.result(state, move)) for move in game.actions(state)]
            known[state] = max(values) if game.to_move(state) == MAX else min(values)
        return known[state]

    return value(state)


draw(record(remembering_minimax, nim))

# %% [markdown]
"""
A **table hit** is not a cut-off. Nothing has been proved irrelevant: the search has the answer
already. On tic-tac-toe this alone does about as well as alpha-beta.
"""

# %%
ttt = TicTacToe()
count_nodes(remembering_minimax, ttt), count_nodes(alphabeta, ttt)

# %% [markdown]
"""
## A common mistake: the plain cache

So let us have both. Here is alpha-beta with the same dict. It looks innocent.
"""

# %%
from math import inf


def cached(game, state, known, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    if state in known:  # New: use the answer from last time.
        return known[state]
    maximising = game.to_move(state) == MAX
    best, best_move = None, None
    for move in game.actions(state):
        value, _ = cached(game, game.result(state, move), known, alpha, beta)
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
    known[state] = best, best_move  # New: remember the answer.
    return best, best_move


# %% [markdown]
"""
To test it we need a small game with a transposition. In a `Maze`, a state is a letter, a move names
the next state, and a number ends the game. Position X can be reached through A or through B. Work
out MAX's best move.
"""


# %%
class Maze:
    initial = "R"

    def __init__(self, **rooms):
        self.rooms = rooms

    def to_move(self, state):
        player, _ = self.rooms[state]
        return player

    def actions(self, state):
        _, moves = self.rooms[state]
        return moves

    def result(self, state, move):
        return move

    def is_terminal(self, state):
        return state not in self.rooms

    def utility(self, state, player):
        return state if player == MAX else -state


maze = Maze(R=(MAX, ["A", "B", 7]), A=(MIN, [3, "X"]), B=(MIN, ["X", 20]), X=(MAX, [5, 9]))
draw(state_graph(maze))

# %% [markdown]
"""
X is worth 9, so B is worth 9, and B is best. Now the two searches:
"""

# %%
side_by_side(
    {
        "alpha-beta": draw(record(alphabeta, maze)),
        "with a plain cache": draw(record(lambda game, state: cached(game, state, {}), maze)),
    }
)

# %% [markdown]
"""
Under A, MIN had 3 in hand, so the search left X as soon as it saw the 5. It had learned that X is
worth **at least** 5, and it wrote down "5". Under B, where the exact value mattered, it read that
back and believed it. That is the plain 5 marked "table hit" on the right.

This is no contrived danger. Here are the tic-tac-toe positions in which the plain cache picks a
move that is not a best one.
"""


# %%
def true_value(state):
    value, _ = alphabeta(ttt, state)
    return value


unfinished = [state for state in state_graph(ttt) if not ttt.is_terminal(state)]
blunders = {}
for state in unfinished:
    _, move = cached(ttt, state, {})
    if true_value(ttt.result(state, move)) != true_value(state):
        blunders[state] = move
print(f"{len(blunders)} of {len(unfinished):,} positions, such as:")
side_by_side({f"it plays {blunders[state]}": draw(ttt, state) for state in list(blunders)[-3:]})

# %% [markdown]
"""
That is rare enough to get past a few games of testing, and common enough to lose you one later.

## What an entry must hold

A **transposition table** is a cache whose entries say what *kind* of number they hold. Chapter 4
told us how to know: compare the result with the window that the call was given.

| The search returned *v*, and | Store | A later search may use it if |
|:--|:--|:--|
| *v* ≤ α | ≤ *v* | *v* ≤ its own α |
| α < *v* < β | = *v* | always |
| *v* ≥ β | ≥ *v* | *v* ≥ its own β |

An entry also keeps the best **move**. When the bound does not settle the matter, that move is still
an excellent one to try first. We will come to the **depth** shortly.
"""

# %% tags=["source"]
from adversarial.search import Entry

# %% [markdown]
"""
A search makes new positions for as long as it runs, and memory is finite. So a table has a fixed
size, and when it is full something has to go. Ours drops the oldest entry. (`key` is for later.
The call to `guard` only gives a clear error for a bad size. You can skip such calls wherever you see them.)
"""

# %% tags=["source"]
from adversarial.search import Table

# %% [markdown]
"""
Here is the last chapter's search, with a look at the table before the loop and a note in it
afterwards. The bound is judged by `given_alpha` and `given_beta`, because the loop changes `alpha`
and `beta`.
"""

# %% tags=["source"]
from adversarial.search import table_alphabeta

# %% [markdown]
"""
- Step **By line** to the first `table.put`. Which bound does X get?
- Go on until X is entered again. Why is that entry not enough this time?
- In `maze`, give B the moves `[4, "X"]`, and run that cell and this one again. Now the entry is
  enough. Why?
"""


# %%
def with_table(game, state):
    return table_alphabeta(game, state, Table())


stepper(with_table, maze)

# %% [markdown]
"""
Now the hard test: every tic-tac-toe position, with *one* table throughout, so that each search
inherits the bounds left by all the others. `check` does the same to your own code in the exercises.
"""

# %%
table = Table()
right = 0
for state in unfinished:
    value, _ = table_alphabeta(ttt, state, table)
    if value == true_value(state):
        right += 1
print(f"Right on {right:,} of {len(unfinished):,} positions.")

# %% [markdown]
"""
And here is what it says about the plain cache, which we wrote earlier.
"""

# %%
check("table", cached)

# %% [markdown]
"""
## How big a table?

Losing an entry costs time, and never correctness: the position is simply searched again. So how
much do we lose with a small table?
"""


# %%
def nodes_with_table(size):
    return count_nodes(lambda game, state: table_alphabeta(game, state, Table(size)), ttt)


bar_plot(
    {f"{size:,} entries": nodes_with_table(size) for size in [0, 10, 100, 1_000, 10_000]},
    title="A small table gives much of the gain",
    x="nodes to solve tic-tac-toe",
)

# %% [markdown]
"""
Most transpositions are between near neighbours in the tree, so recent entries are the useful ones.
Strong programs also protect the entries that took the most work to find.

### Zobrist hashing

Our states are a few integers, and Python hashes them quickly. For a large board, reading every
square at every node would be slow. **Zobrist hashing** gives each possible fact, such as "X is on
square 4", a random 64-bit number. A position's key is the exclusive or (`^`) of the facts that are
true.
"""

# %%
from random import Random

rng = Random(0)
code = {(square, mark): rng.getrandbits(64) for square in range(9) for mark in "XO"}


def key_after(*moves):
    key = 0
    for ply, square in enumerate(moves):
        mark = "X" if ply % 2 == 0 else "O"
        key ^= code[square, mark]  # one operation a move
    return key


for moves in [(0, 4, 8), (8, 4, 0), (4, 0, 8)]:
    print(moves, f"{key_after(*moves):016x}")

# %% [markdown]
"""
The order of the moves does not matter, so the first two keys agree. And since `k ^ c ^ c == k`, the
same operation takes a fact away again, when a piece leaves a square or a move is undone.

A program that stores only the key takes a risk: two positions may share one. That is a
**collision**, and it hands one position the other's value. Let us cut the keys short, and count.
"""


# %%
def zobrist(state):
    key = 0
    for fact in enumerate(ttt.board(state)):
        key ^= code.get(fact, 0)
    return key


for bits in (12, 16, 32, 64):
    keys = {zobrist(state) % 2**bits for state in unfinished}
    print(f"{bits} bits: {len(unfinished) - len(keys):>5,} positions have lost their own key")

# %% [markdown]
"""
Collisions begin at around the square root of the number of possible keys: some billions of
positions, for 64 bits. Chess programs accept that. Our `Table` compares whole states, so it has no
collisions.

## Symmetry

These positions are different states. For the players they are one position, turned and flipped.
"""


# %%
def images(board):
    for _ in range(4):
        board = "".join(board[square] for square in (6, 3, 0, 7, 4, 1, 8, 5, 2))  # a quarter turn
        yield board
        yield "".join(board[square] for square in (2, 1, 0, 5, 4, 3, 8, 7, 6))  # its mirror image


side_by_side({n: draw(board) for n, board in enumerate(images("XO......."), 1)})

# %% [markdown]
"""
Let one of the eight stand for them all: say the first in alphabetical order. That is the position's
**canonical form**, and we use it as the table's `key`.
"""


# %%
def canonical(state):
    return min(images(ttt.board(state)))


def with_symmetry(game, state):
    return table_alphabeta(game, state, Table(key=canonical))


print(len({canonical(state) for state in state_graph(ttt)}), "positions that really differ")
bar_plot(
    {
        "alpha-beta": count_nodes(alphabeta, ttt),
        "+ table": count_nodes(with_table, ttt),
        "+ symmetry": count_nodes(with_symmetry, ttt),
    },
    title="From the empty board, symmetry saves as much again",
    x="nodes to solve tic-tac-toe",
)

# %% [markdown]
"""
Take care with the move. An entry's *value* holds for all eight images, but its *move* belongs to
the one that was searched. Our search uses that move only as a guess at what to try first, and never
takes the root's move from the table, so it is safe.

Now the ladder. The grey rungs are the last chapter's. We go on from its best search, leaving out
the null windows, which gained nothing. Connect Four has one symmetry, left to right.
"""

# %%
threats = Static(four.priority)


def mirror_key(state):
    rows = four.board(state)
    return min(rows, tuple(row[::-1] for row in rows))


def solve(game, state, key=None):
    return table_alphabeta(game, state, Table(key=key), [threats], alpha=-1, beta=1)


rungs = {
    "+ table": endgame_nodes(solve),
    "+ symmetry": endgame_nodes(lambda game, state: solve(game, state, mirror_key)),
}
ladder(rungs, after=5, title="The table helps. In an endgame, symmetry does nothing")

# %% [markdown]
"""
Not one node saved, and every node is slower. By ply 28 the board is lopsided, and no line of play
can lead to the mirror image of another. Symmetry is a tool for the opening.

## Why an entry needs a depth

From the next chapter on, searches will stop after a fixed number of plies. Here is the crudest
form: when `depth` runs out, call the position 0, for "no idea". (As an argument, `depth` counts *down*: it is the
plies still to search. `ply` counts up from the root.) The same position can now have
different values at different depths, so an entry must say how deep it looked. A *shallower* entry
is no use: it may have missed what we would find.

What about a *deeper* one? `usable` decides.
"""


# %%
def lookahead(game, state, depth, table, usable):
    if game.is_terminal(state):
        return game.utility(state, MAX)
    entry = table.get(state)
    if entry and usable(entry.depth, depth):
        return entry.value
    if depth == 0:
        return 0
    children = [game.result(state, move) for move in game.actions(state)]
    values = [lookahead(game, child, depth - 1, table, usable) for child in children]
    best = max(values) if game.to_move(state) == MAX else min(values)
    table.put(state, Entry("=", best, None, depth))
    return best


# %%
from operator import eq, ge

detour = Maze(R=(MAX, ["A", "B"]), A=(MIN, ["X", -5]), B=(MIN, ["C"]), C=(MAX, ["X"]), X=(MAX, [9]))


def three_plies(usable):
    return draw(record(lambda game, state: lookahead(game, state, 3, Table(), usable), detour))


side_by_side({"equal depth only": three_plies(eq), "deeper will do": three_plies(ge)})

# %% [markdown]
"""
By the long way round, X lies at the depth limit. On the left the search stops there, just as it
would with no table. On the right it remembers that it has seen below X, and the root's value
changes from 0 to 9.

The 9 is *better* information, and most programs take it. But it is no longer the value of a
three-ply search. It now depends on the order of the moves, and on what the table happens to hold.
Search B before A and it is gone. The package's full search, or **engine**, which we meet in chapter 8, takes the left-hand road,
so that it can be tested: its table never changes a value.

## Summary

- Many paths lead to one position. A **transposition table** searches it once.
- An entry holds a **bound**, a value, a **move** and a **depth**. A plain cache gives wrong moves.
- A table has a fixed size. Forgetting costs time, and never correctness.
- A **Zobrist key** is updated with one `^` for each fact that changes.
- A **canonical form** merges symmetric positions. It pays early in the game.
"""

# %%
quiz("transpositions")

# %% [markdown]
"""
**Now do** [the exercises](../exercises/06_transpositions.ipynb), where you build a table of your
own. **Next:** [7. Heuristics](07_heuristics.ipynb).

**Further reading.** Tony Marsland's survey "Computer chess and search" (1992) covers tables, and
Albert Zobrist's hashing of 1970. Aske Plaat and others measure how near the best case programs come
in "Exploiting graph properties of game trees" (1996).
"""
