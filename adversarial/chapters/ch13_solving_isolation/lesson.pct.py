# %% [markdown]
"""
# 13. Solving Isolation

This opponent is called `Perfect`. You go first, and may start wherever you like. Play a few games,
and watch where it puts its knight. Is there a pattern?

(The first run takes a few seconds, to compile the solver that we are about to build.)

*This chapter needs the compiler numba, from the extra `fast`. If that is missing, the first cell says
what to do. You can still read the chapter with its saved outputs.*
"""

# %%
from adversarial import MAX, MIN, after, draw, iterative_deepening, play, quiz, replay
from adversarial.arena import interval, match, playout, roster_agent
from adversarial.drawing import bar_plot, heat_map, interval_plot, line_plot, side_by_side
from adversarial.experiments import blunders, critical_positions, random_positions, recorded
from adversarial.fast import Solver, opening_book, solve
from adversarial.games import Isolation
from adversarial.widgets import winner_map

game = Isolation(7, 7, piece="knight")
play(game, roster_agent("Perfect"))

# %% [markdown]
"""
You cannot win. In chapter 12 we played thousands of games to find out which guess was a little
better, and noticed that the opening mattered more than the players. But this game is small enough to
stop guessing.

**You will learn** to make a search a thousand times faster, who wins Isolation and from where, and
how to measure a heuristic against the truth. **You need** chapters [5](05_move_ordering.ipynb),
[6](06_transpositions.ipynb), [11](11_expectimax.ipynb) and [12](12_tournament.ipynb). **It takes** about 75 minutes.

## What "solved" means

| A game is solved | if we know | For example |
|:--|:--|:--|
| **ultra-weakly** | who wins from the start | Hex: the first player, by a proof that names no move |
| **weakly** | that, and a strategy that gets that result from the start | Draughts (checkers): a draw |
| **strongly** | the best move in *any* position, even after mistakes | Tic-tac-toe |

We will build a solver that answers for any position of 7×7 knight Isolation within seconds. We get
there in steps, and measure the first four on the same ten positions.

## Step 1: ask less

Our engine finds the *soonest* win, which takes work. Isolation has no draws, so ask only whether the
player to move wins. They do if some move leaves the other player lost. `any` stops at the first such
move, and that is all that is left of alpha-beta.
"""

# %%
from time import perf_counter

positions = random_positions(game, 10, plies=18, seed=3)
truth = [solve(game, state)[0] > 0 for state in positions]
nodes, seconds = {}, {}


def measure(name, wins):
    nodes[name], start = 0, perf_counter()

    def tick(amount=1):
        nodes[name] += amount

    assert [wins(state, tick) for state in positions] == truth
    seconds[name] = perf_counter() - start
    return nodes[name]


def engine_wins(state, tick):
    answer = iterative_deepening(game, state)
    tick(answer.nodes)
    return answer.value > 0  # MAX is to move in all ten


def plain_wins(state, tick):
    tick()
    return any(not plain_wins(game.result(state, move), tick) for move in game.actions(state))


measure("the engine", engine_wins), measure("win or lose", plain_wins)

# %% [markdown]
"""
That is about a third of the nodes, from three lines with no ordering and no table. It pays to know what
question you are asking.

## Step 2: bitboards

A **bitboard** holds a set of squares as one whole number, with a bit for each square. Python's bit operators then work on whole sets. Here they are on
a board of four squares, with `a = 0b0110` and `b = 0b0011`:

| Write | To get | In binary |
|:--|:--|:--|
| `a & b` | the squares in both | `0010` |
| <code>a &#124; b</code> | the squares in either | `0111` |
| `a & ~b` | those in `a` and not in `b` | `0100` |
| `a ^ 0b0010` | `a`, with that square switched off (or on) | `0100` |
| `a << 1`, `a >> 1` | every square moved one bit up, or down | `1100`, `0011` |
| `a & -a` | the lowest square alone | `0010` |
| `a & (a - 1)` | all but the lowest | `0100` |

So `1 << n` is the set that holds only square *n*. We number the squares row by row:
"""

# %%
squares = game.initial.free_squares()
bit = {(row, col): 1 << (7 * row + col) for row, col in squares}


def picture(bits):
    return heat_map({square: int(bits & bit[square] > 0) for square in squares})


heat_map({(row, col): 7 * row + col for row, col in squares})

# %% [markdown]
"""
One row down and two columns right is 9 bits higher, from anywhere. So `<< 9` makes that jump for a
**whole set of squares at once**.

### A common mistake: falling off the edge

Here are two knights, on (1, 1) and (3, 6). Predict the second picture.
"""

# %%
knights = bit[1, 1] | bit[3, 6]
side_by_side({"knights": picture(knights), "knights << 9": picture(knights << 9)})

# %% [markdown]
"""
The knight on the right has gone off the board, and come back on the left. Each jump needs a **mask**:
the squares from which it stays on the board. Four jumps go to higher bits, and the other four are the
same jumps backwards.
"""


# %%
def mask(down, right):
    return sum(bit[row, col] for row, col in squares if (row + down, col + right) in bit)


jumps = [(1, -2), (1, 2), (2, -1), (2, 1)]
steps = tuple((7 * down + right, mask(down, right)) for down, right in jumps)
rules = (steps, False)  # Knights do not slide

# %% [markdown]
"""
Now the solver's own code. A jump forwards must *leave* from one of the mask's squares, and the same jump
backwards must *land* on one, so `step` masks before one shift and after the other. The `slides` branch is
for queens, which repeat a step until something is in the way. `@compiled` only marks a function for step 4:
called from Python, these run as they are written.
"""

# %%
from numba.extending import register_jitable as compiled  # noqa: F401

# %% tags=["source"]
from adversarial.fast.kernel import count, moves, step  # noqa: F401

# %%
side_by_side({"knights": picture(knights), "one step": picture(step(knights, steps))})

# %% [markdown]
"""
A position is now three numbers: the free squares, my knight and the other knight. To move, clear one
bit, and swap the knights over. We need not even say whose turn it is.

## Step 3: search less

Four ideas cut the tree. Two are old friends: try the most promising move first, and keep a table. The third
is to skip hopeless moves, which leave us no way on, or a single one that she can take. The last is to forget
the squares that neither knight can ever reach. They cannot matter, and without them more positions look alike
to the table. `reachable` here is chapter 9's flood fill, on bits and for both knights at once.
"""

# %% tags=["source"]
from adversarial.fast.kernel import most_promising, reachable, worth_trying

# %% [markdown]
"""
The function below has a switch for each idea. Which do you expect to save most?
"""


# %%
def as_bits(state):
    free = sum(bit[square] for square in state.free_squares())
    return free, bit[state.location(state.to_move())], bit[state.location(1 - state.to_move())]


def bit_search(order=False, skip=False, remember=False, trim=False):
    table = {}

    def wins(free, me, other, tick):
        tick()
        untried = worth_trying(me, free, other, rules) if skip else moves(me, free, rules)
        if trim and untried:
            free = reachable(me | other, free, steps)
        if (free, me, other) in table:
            return table[free, me, other]
        won = False
        while untried and not won:
            move = most_promising(untried, free, other, rules) if order else untried & -untried
            untried ^= move
            won = not wins(free ^ move, other, move, tick)
        if remember:
            table[free, me, other] = won
        return won

    return lambda state, tick: wins(*as_bits(state), tick)


measure("bitboards", bit_search())
measure("+ ordering", bit_search(order=True))
measure("+ skipping", bit_search(order=True, skip=True))
measure("+ table", bit_search(order=True, skip=True, remember=True))
measure("+ reachable", bit_search(order=True, skip=True, remember=True, trim=True))
bar_plot(nodes, title="Ordering saves most", x="nodes, for ten positions", log=True)

# %% [markdown]
"""
Bitboards change nothing here, since the tree is the same. Ordering cuts it to about a seventh, and skipping takes off a good part of the rest. The table
barely helps: a knight's path is written on the board in closed squares, so two lines seldom meet. Forgetting
the unreachable squares is what gives it something to find.

## Step 4: compile

Python spends most of its time finding out what kind of thing each value is. But our search now uses
nothing but 64-bit integers. **Numba** can turn such a function into machine code.

The price is that we must do without two comforts. The dict becomes an array of fixed size, in which
a new entry overwrites an old one. A hash picks the row, but the row holds the *whole* position, so a
collision costs only time, and never gives a wrong answer. And the recursion becomes a loop with a
stack of its own, so that the search can pause, look at the clock or at the ■ button, and carry on.

Each turn of the `for` loop enters one position. If its result is known, we back up until some position
has a move left to try. Then we go down that move.

In `address`, `count(me - 1)` is the number of my square. The two numbers are packed into one, with its lowest bit
left free for the result. The two lines that make `mixed` only scramble the position, to spread positions over the rows,
and you can skip them. The first relies on 64-bit numbers overflowing, so run these two only once they are compiled.
`njit(search)` does that, and takes in every function marked `@compiled` that `search` calls.
"""

# %%
import numpy
from numba import njit

LOST, WON, UNKNOWN = 0, 1, 2  # For the player to move
FREE, ME, OTHER, UNTRIED = range(4)  # The columns of the stack, which has a row for each ply
SQUARES, PIECES = range(2)  # The columns of the table

# %% tags=["source"]
from adversarial.fast.kernel import address, search  # noqa: F401

# %%
compiled_search = njit(search)
stack, table = numpy.zeros((50, 4), "int64"), numpy.zeros((2**16, 2), "int64")
compiled_search(stack, 0, table, rules, 0)  # The first call compiles it


def compiled_wins(state, tick):
    stack[0, [FREE, ME, OTHER]] = as_bits(state)
    result, _, used = compiled_search(stack, 0, table, rules, 10**9)
    tick(used)
    return result == WON


measure("+ compiled", compiled_wins)

# %% tags=["nbval-ignore-output"]
assert seconds["the engine"] > 20 * seconds["+ compiled"]
bar_plot(
    {name: 1000 * time for name, time in seconds.items()},
    title="The same answers, over a thousand times sooner",
    x="milliseconds on this machine, for ten positions",
    log=True,
)

# %% [markdown]
"""
Look at the Python bars first. Bitboards make each node cheaper. But the four clever ideas win back far less time than
nodes, since each node now does more work, and some of them even lose time. Then the compiler runs that same search
a hundred times as fast, or more. (It needs a few more nodes, because its table forgets.)

## Step 5: symmetry

A square board can be turned and flipped in eight ways. Once play is under way, a position's images
hardly ever come up, so we do not look for them there. At the start they matter a great deal. How many
of the ways to place two knights are really different?
"""


# %%
def images(row, col):
    flips = [(row, col), (row, 6 - col), (6 - row, col), (6 - row, 6 - col)]
    return flips + [(c, r) for r, c in flips]  # Each can also be flipped over the diagonal


placements = [(a, b) for a in squares for b in squares if a != b]
different = sorted({min(zip(images(*a), images(*b), strict=True)) for a, b in placements})
len(placements), len(different)

# %% [markdown]
"""
## Who wins?

`adversarial.fast.solve(game, state)` is the search above, with symmetry for the first moves, and one shortcut
that we meet below. It returns
`(value, move)` like any other, so the value is MAX's, whoever is to move. Guess first: is it better to place your piece first, or second?
"""

# %%
for board in (Isolation(3, 3, "queen"), Isolation(5, 5, "queen"), Isolation(6, 6, "knight"), game):
    solver = Solver(board)  # The same as solve, but it counts its nodes
    value, _ = solver.solve(board.initial)
    print(f"{board}: the {'first' if value > 0 else 'second'} player wins, {solver.nodes:,} nodes")

# %% [markdown]
"""
The second player wins both of our big games. (Take care with larger ones. For 8×8 queens, give `solve` a
limit such as `seconds=10`, and it will raise `OutOfBudget`.)

But the tournament's knights are placed at random. Solving all 315 placements takes about half a minute,
so the answers ship in an **opening book**: a table of solved positions, each stored once for all its
images. It also has the positions just before and just after those. `book[state]` is a winning move, turned to fit your board, or `None` if there is none. We check a
sample here. Change `[::40]` to `[::1]` to check it all.
"""

# %%
book, sample = opening_book(), [after(game, a, b) for a, b in different[::40]]
book, all((book[state] is not None) == (solve(game, state)[0] > 0) for state in sample)

# %% [markdown]
"""
Now for the map. ▲ starts on the star. Every other square shows who wins if ▼ starts there.

- Click a few squares to move the star. State a rule, before you read on.
- Your rule fails for just one position of the star. Find it. Which squares break the rule?
"""

# %%
winner_map(game)

# %% [markdown]
"""
## The colour rule

Colour the board like a chessboard. **The first player wins if both knights start on the same colour,
and loses if they do not.** Let us test that on every placement, and list the failures.
"""


# %%
def same_colour(a, b):
    return sum(a) % 2 == sum(b) % 2


[(a, b) for a, b in placements if same_colour(a, b) != (book[after(game, a, b)] is not None)]

# %% [markdown]
"""
Why should colour matter? A knight changes colour with every jump. If both stand on white and it is my
turn, we both want a black square next, and I choose first. I may take the very one that you needed. When
you have moved, we both want white, and again I choose first. **I can block your next move, and you can never
block mine.** If we start on different colours, then after my first jump we are on the same one, and the
advantage is yours.

That is a reason, and not a proof. The proof is the search. And it has one exception: ▲ in the centre, with
▼ a knight's move away. That one we *can* prove by hand.

## The mirror strategy

Turn the board half-way round, and each square lands on its **mirror image**. (That is the usual name, though this is a half turn, and not chapter 6's flip.) Only the centre is its own.
In the exception, ▲ can jump from the centre to the image of ▼'s square. Now the position is symmetric, and
the centre is closed. Wherever ▼ jumps, the image of that square is free, and is a jump away from ▲. So ▲
always has a move, and ▼ must run out first. No search is needed at all. This is the solver's shortcut, and a valuable one: by search alone, that placement takes
many times longer than any other.
"""


# %%
def mirror(game, state):
    row, col = state.location(1 - state.to_move())
    image, legal = (game.rows - 1 - row, game.cols - 1 - col), game.actions(state)
    return image if image in legal else legal[0]


line = playout(game, mirror, roster_agent("AB_Improved@5"), state=after(game, (3, 3), (1, 2)))
side_by_side(
    {
        "the exception": draw(game, line[0]),
        "▲ mirrors": draw(game, line[7]),
        "the end": draw(game, line[-1]),
    }
)

# %% [markdown]
"""
On a board with an even side there is no centre square, so the *second* knight can mirror from the start.
That is why it won on 6×6.

It is tempting to conclude "take the centre, and mirror". Here are the three ways in which that advice fails.
"""

# %%
queens = Isolation(4, 4, piece="queen")
side_by_side(
    {
        "1. ▲ cannot reach (4, 3)": draw(game, after(game, (3, 3), (2, 3)), moves=True),
        "2. ▼ cannot copy the centre": draw(game, after(game, (1, 2), (5, 4), (3, 3)), moves=True),
        "3. ▼ cannot reach (1, 1)": draw(queens, after(queens, (0, 0), (3, 3), (2, 2)), moves=True),
    }
)

# %% [markdown]
"""
1. The centre opening works only if ▼ is obliging. From any other square her image is out of ▲'s reach, and
   if she picks the other colour, she wins.
2. While the centre is open, the other player can step on to it, and that move has no image.
3. Queens slide, so on an even board one can get in the way of its own image.

### What this means for "fair" openings

Chapter 12's random openings are not fair at all. Every one is already won for somebody, and a glance at
the colours says who. How often does that side go on to win, between imperfect players?
"""


# %%
def favourite(played):
    placed = played.states[2]  # Both knights are on the board, and MAX is to move
    return MAX if book[placed] else MIN


def share(records):
    return 100 * sum(played.winner == favourite(played) for played in records) / len(records)


everyone = recorded("roster")
bar_plot(
    {
        "Random against MM_Null": share(everyone.games("Random", "MM_Null")),
        "AB agents, 1,000 nodes": share(recorded("nodes").games("AB_Territory")),
        "AB agents, 150 ms": share(recorded("clock").games()),
    },
    title="The better the players, the more the opening decides",
    x="% of games won by the side that should win",
)

# %% [markdown]
"""
At 150 ms, the opening decides over nine games in ten. An unpaired match would mostly measure who was dealt
the better colours. And even in pairs, you can gain only where your opponent throws away a won game. That
is why `AB_Territory`'s edge shrank on the clock.

## Heuristics against the truth

With a solver we need no games to judge a heuristic. Take positions that the mover wins, but in which
some move loses. Ask the agent for its move, and see whether it **throws the win away**. Everyone gets the same
positions, and there is no opponent to be lucky against.
"""

# %%
tests = critical_positions(game, 400, plies=20)


def thrown_away(name):
    agents = {depth: roster_agent(f"AB_{name}@{depth}") for depth in (1, 2, 3, 4, 6)}
    return {depth: len(blunders(agent, game, tests)) / 4 for depth, agent in agents.items()}


grades = {name: thrown_away(name) for name in ("Improved", "Territory", "Open", "Null", "Center")}
axes = {"x": "depth", "y": "% of won positions thrown away"}
line_plot(grades, title="Territory at depth 1 does about as well as Improved at depth 6", **axes)

# %%
students = {name: thrown_away(name) for name in ("StudentA", "StudentB", "StudentC")}
line_plot(
    {"Improved": grades["Improved"]} | students,
    title="The students' three stay close to it",
    **axes,
)

# %% [markdown]
"""
In a few seconds we have much the same ranking that took thousands of games. We also see things that games hide.
Depth helps slowly: at depth 6, `Improved` still spoils one of these positions in eight. And `Center` is worse than having no
opinion at all, until the search is deep enough to overrule it.

These are still 400 positions out of very many, all from one stage of the game, so do not read much into a gap of two or
three points.

The replay can use the solver too. With `solve=True` it marks each move that threw away a win.

- Press **Losing move**. What did the agent think of its position just then?
- How many plies pass before either agent *proves* the result?
- Try other games. Is there one in which nobody made a mistake?
"""

# %%
replay(match(game, "AB_Improved", "AB_Territory", pairs=5, nodes=300), solve=True)

# %% [markdown]
"""
## Playing a lost position

To a solver, all the moves of a lost position are equal. A player should not think so. `Perfect` plays
from the book, and then from the solver, and when it is lost it sets **traps**. It runs chapter 11's
expectimax against a model of an opponent who searches as `AB_Improved` does, and the solver tells it which of
her likely replies would be blunders. Here are 400 games at 150 ms a move, beside those of chapter 12's best.
"""


# %%
def score_from(records, name, favoured):
    wins = []
    for played in records:
        seat = played.players.index(name)
        if favoured == (seat == favourite(played)):
            wins.append(played.winner == seat)
    return interval(wins)


perfect, guessing = recorded("perfect").games(), recorded("clock").games()
interval_plot(
    {
        "Perfect, from won starts": score_from(perfect, "Perfect", True),
        "AB_Territory, from won starts": score_from(guessing, "AB_Territory", True),
        "Perfect, from lost starts": score_from(perfect, "Perfect", False),
        "AB_Territory, from lost starts": score_from(guessing, "AB_Territory", False),
    },
    title="Against AB_Improved, traps save many lost games",
    x="% of games won",
)

# %% [markdown]
"""
It is all but certain from a won start. And it saves several times as many lost ones as our best heuristic
does. Those traps are made for this one opponent, though. Against another solver they would
save nothing.

On a board that is too large to solve in time, `Perfect` falls back on the engine and `territory`.

Press **Swap sides** on the board at the top, and you can have the winning side yourself. You know where to
start. See if you can keep it.

## Summary

- A **weak** solution gets the game's value from the start, and a **strong** one gets any position's.
- Search less, and then search faster: ordering, a table and symmetry, then **bitboards** and **compilation**.
- The second player wins 5×5 queen and 7×7 knight Isolation. Once both knights are placed, the **colour rule**
  names the winner, but for one case that a **mirror strategy** explains.
- An **opening book** stores the slowest answers, once for all their images.
- With the truth in hand, count a heuristic's **blunders** in place of its wins.
"""

# %%
quiz("solving_isolation")

# %% [markdown]
"""
**Now do** [the exercises](../exercises/13_solving_isolation.ipynb), where you write a mirror player and an
opening book. **Next:** [14. Monte Carlo tree search](14_monte_carlo_tree_search.ipynb).

**Further reading.** The three kinds of solution are set out in Victor Allis, *Searching for Solutions in
Games and Artificial Intelligence* (1994). Jonathan Schaeffer and others report the result for draughts in
"Checkers is solved" (2007).
"""
