# %% [markdown]
"""
# 14. Monte Carlo tree search

This is Go. You are Black. Put stones on the crossings, surround more of the board than White does, and press
**Pass** when there is nothing left to gain. (The rules come next, but try it first.)

Your opponent has no heuristic. Nobody has told it that the centre is good, or that captures matter. So how does it choose?

*This chapter needs the compiler numba, from the extra `fast`. If that is missing, the first cell says
what to do. You can still read the chapter with its saved outputs.*
"""

# %%
from random import Random
from statistics import mean

from adversarial import MAX, MIN, after, draw, iterative_deepening, mcts, minimax, play, quiz
from adversarial.arena import mcts_agent
from adversarial.drawing import bar_plot, heat_map, interval_plot, line_plot, side_by_side
from adversarial.experiments import recorded
from adversarial.fast import playouts, uct
from adversarial.game import Policy  # noqa: F401
from adversarial.games import ConnectFour, Go, Isolation, TicTacToe, TreeGame
from adversarial.widgets import growth

go = Go(7, komi=7.5)
play(go, mcts_agent(uct, simulations=20_000))

# %% [markdown]
"""
It plays twenty thousand games against itself before each move, almost entirely **at random**, and sees which first move
does best. It is hard to believe that this could work. From 2006 it was how every strong Go program played.

**You will learn** why alpha-beta fails at Go, how to judge a position by sampling, and how to spend the samples where they matter.
**You need** chapters [3](03_minimax.ipynb), [7](07_heuristics.ipynb), [11](11_expectimax.ipynb) and [12](12_tournament.ipynb). **It takes** about 75 minutes.

## Go in five rules

1. Black (MAX) and White (MIN) take turns to put a stone on an empty point, or to pass.
2. Stones of one colour that are joined along the lines form a **group**. The empty points next to it are its **liberties**.
   Take a group's last liberty, and it is **captured** and removed.
3. After any captures, your own group must have a liberty. There is no **suicide**.
4. No move may bring back a board that has been seen before. This is the **ko** rule, in its strict form, *positional superko*.
5. Two passes in a row end the game. You score your stones, and your **territory**: the empty areas that only your stones touch. White adds
   **komi**, here 7.5, to make up for going second.

The green dots are legal moves. Why can White not take back at once? And why can she not play at (0, 0)?
"""

# %%
small = Go(5)
fight = small.position(".X... / X.... / .XO.. / XO.O. / .XO..")
side_by_side(
    {
        "One liberty left": draw(small, fight),
        "Black captures": draw(small, small.result(fight, (3, 2)), moves=True),
        "Two eyes": draw(
            small, small.position(".X.XO / XXXXO / OOOOO / ..... / .....", MIN), moves=True
        ),
    }
)

# %% [markdown]
"""
Taking back would repeat the first board, and (0, 0) would be suicide. A point such as that, walled in by one group, is an **eye**.
White can fill an eye only as the group's *last* liberty, so a group with **two eyes** can never be captured. Unless, that is, its owner
is fool enough to fill one. Remember that.

## Why Go defeats alpha-beta

The first reason is width. Let us give our engine the obvious heuristic, the score as it stands, and see how deep it gets on 10,000 nodes.
"""


# %%
def depth_reached(game):
    def score(state, player):
        return game.score(state) if player == MAX else -game.score(state)

    return iterative_deepening(game, game.initial, nodes=10_000, evaluate=score).depth


{size: depth_reached(Go(size)) for size in (5, 7, 9, 19)}

# %% [markdown]
"""
On the full 19×19 board it sees two plies of a game that lasts about 150. But chess programs do not see to the end either. They
stop early and count material, and that is where Go has a second defence, which is worse. **There is little to count.** Stones are all alike, a
group may be doomed fifty moves before it is taken, and territory is only a promise until the end.

Here are 200 recorded games between two copies of a weaker version of your opponent. We stop each at several points, and ask three judges who will win.
One counts the score as it stands. One counts stones, as in chess. The third knows nothing, and just finishes the game at random 100 times.
"""


# %%
def lead_in_stones(state):
    lead = state.board.count("X") - state.board.count("O")
    # Black starts, and so has played one stone more when White is to move.
    expected = 0.5 if state.mover == MAX else 1.5
    return lead - expected


games = [(played.states, played.winner) for played in recorded("go").games()]
judges = {
    "the score now": go.score,
    "stones on the board": lead_in_stones,
    "100 random games": lambda state: playouts(go, state, 100),
}


def right(judge, ply):
    marks = []
    for states, winner in games:
        if ply < len(states):
            names_max = judge(states[ply]) > 0
            marks.append(1 if names_max == (winner == MAX) else 0)
    return 100 * mean(marks)


line_plot(
    {name: {ply: right(judge, ply) for ply in range(4, 33, 4)} for name, judge in judges.items()},
    title="Random games see the winner sooner than counting does",
    x="moves played",
    y="% of winners named",
)

# %% [markdown]
"""
White wins more than half of these games, so any judge can start above 50% by always naming her. The score never does better than that: until the walls are closed, nearly all the
empty points touch both colours, and only komi counts. Stones tell us something once captures begin, and by then it is late. The judge that knows nothing is the best of the three.

## Playouts

One game played to the end at random is a **playout**. (Chapter 1's `playout` did that for any agents.) Each is nonsense. But the nonsense is fair to both sides, so the side that is
better placed wins more of them. And a playout needs nothing except the rules.
"""

# %% tags=["source"]
from adversarial.search.monte_carlo import play_out  # noqa: F401

# %% [markdown]
"""
A **playout policy** may choose the moves in place of pure chance. Go needs one scrap of knowledge, or no group would ever be safe: *never fill
your own eye*. That is `go.playout_move`. The function `playouts` that we used above is the same thing compiled, as in chapter 13, and gives MAX's mean result.

So here is a player already: try each move, and take the one whose playouts go best. Where do you expect Black's best first move to be?
"""

# %%
points = go.actions(go.initial)[:-1]  # All but the pass
heat_map({at: round(50 + 50 * playouts(go, after(go, at), 10_000)) for at in points}, go.initial)

# %% [markdown]
"""
Those are percentages of wins. From the rules alone, it has found what beginners are taught: stay away from the edge.

This is **flat Monte Carlo**, and it has two faults. One is waste. It spent as much on each corner as on the centre, long after the corners were clearly bad.

## Where to spend the next playout

Forget games for a moment. You face five slot machines, each of which pays 1 or 0 with odds of its own. You do not know the odds, and have 2,000
pulls. Should you **exploit** the machine that has paid best so far, or **explore** one that may only have been unlucky?

**UCB1** does both with one rule. Give each machine a bonus for how little you know of it, and pull the one whose mean plus bonus is highest.
"""

# %% tags=["source"]
from adversarial.search.monte_carlo import ucb1

# %% [markdown]
"""
The error in a mean of *n* samples shrinks as 1/√*n*, and so does the bonus. The logarithm of *all* the pulls keeps growing, very slowly, so a neglected
machine always gets another try in the end. The constant `c` sets the balance.

We measure **regret**: how much less we can expect to win than if we had known the best machine from the start. With `c=0` the rule only exploits. Which of the three will do worst?
"""


# %%
ODDS = [0.3, 0.4, 0.5, 0.6, 0.7]


def pull(machine, rng):
    return 1 if rng.random() < ODDS[machine] else 0


def regret(c, rng):
    machines = range(len(ODDS))
    pulls = [1 for _ in machines]  # Try each machine once.
    wins = [pull(machine, rng) for machine in machines]
    lost = [0]  # the regret after each further pull
    for _ in range(2_000):
        total = sum(pulls)
        scores = [ucb1(wins[each] / pulls[each], pulls[each], total, c) for each in machines]
        machine = scores.index(max(scores))
        pulls[machine] += 1
        wins[machine] += pull(machine, rng)
        lost.append(lost[-1] + max(ODDS) - ODDS[machine])
    return lost


def average_regret(c):
    runs = [regret(c, Random(seed)) for seed in range(40)]
    return {n: mean(run[n] for run in runs) for n in range(0, 2_001, 200)}


curves = {f"c = {c}": average_regret(c) for c in (20, 0, 0.7)}
line_plot(curves, title="With some exploring, regret levels off", x="pulls", y="regret")

# %% [markdown]
"""
Too much exploring pulls every machine alike. None at all often settles on the wrong one, and pays for that for ever. Both lines are straight. In between, mistakes
become rarer and rarer.

## Growing a tree

Flat Monte Carlo's second fault is deeper. It takes the opponent for a random player. Which move does it prefer here, and which does minimax?
"""

# %%
lure = TreeGame([[9, 9, 9, 0], [4, 5, 6]])
draw(lure)

# %% [markdown]
"""
The first move averages 6.75 and the second 5, however many playouts we take. But MIN will find the 0.

The cure is to give *her* a row of slot machines too, and then to do the same at every position that comes up often. That makes a tree, in
which each node counts its visits and adds up their results.
"""

# %% tags=["source"]
from adversarial.search.monte_carlo import Node

# %% [markdown]
"""
The tree starts as the root alone. Each **simulation** has four phases:

1. **Selection.** From the root, each player picks by UCB1, using *their own* mean, until we come to a move that has never been tried.
2. **Expansion.** Add one node for that move.
3. **Playout.** Finish the game from there.
4. **Backing up.** Add the result to every node on the path.
"""

# %% tags=["source"]
from adversarial.search.monte_carlo import back_up, select, simulate  # noqa: F401

# %% [markdown]
"""
That is **Monte Carlo tree search**, or MCTS. With UCB1 as its rule it is called **UCT**, for *upper confidence bounds applied to trees*.

Watch it work. O is to move, and must block at square 2. The widget runs the `simulate` above, so your edits will show.

- Step through the first six simulations. Why is there no selection to speak of?
- From the seventh on, work out O's choice before you read it. Her means are the *negatives* of those shown.
- Run the cell again with `c=0`, and with `c=10`. How does the tree's shape change?
"""

# %%
ttt = TicTacToe()
threat = after(ttt, 0, 4, 1)
growth(ttt, threat, simulate=simulate, c=1.4, simulations=24)

# %% [markdown]
"""
Two dozen simulations prove little. Here is the top of the tree after 500. We play the **most visited** move, and not the one with the best mean, since a high mean
may rest on two lucky playouts.
"""


# %%
def grow(game, state, simulations, c=1.4, seed=0):
    root = Node(game, state)
    rng = Random(seed)
    for _ in range(simulations):
        simulate(game, root, c, rng)
    return root


draw(grow(ttt, threat, 500))

# %% [markdown]
"""
The tree is lopsided: deep where play is good, and barely there where it is bad. Alpha-beta drops a move when it has a *proof*. MCTS neglects one when it has *evidence*, and may change its mind.

### A common mistake: choosing for the wrong side

Our values are MAX's, and it is easy to write `child.mean()` and forget whose turn it is. Then MIN helps MAX. Many programs keep one total and flip its sign on the way up, and
get the same bug by flipping once too often. We can imitate it by giving everyone MAX's result.
"""


# %%
class Generous(TicTacToe):
    def utility(self, state, player):
        return super().utility(state, MAX)


def visits(root):
    return {move: child.visits for move, child in sorted(root.children.items())}


print("right:", visits(grow(ttt, threat, 500)))
print("wrong:", visits(grow(Generous(), threat, 500)))

# %% [markdown]
"""
Nothing crashes. The block just becomes one of the moves that it likes *least*. Test any MCTS on a forced move, from both seats.

## Means that turn into minimax

There is no `max` or `min` in `back_up`. Yet the best move takes an ever larger share of a node's visits, so the node's mean drifts towards that move's value. Given long
enough, UCT agrees with minimax.

The package's `mcts` is our `grow` with a budget in `simulations` or `seconds`. It also fits `c` to the game: 0.7 times the gap between the best and worst results, which
makes 1.4 for results of ±1. We try it on three first moves of tic-tac-toe. All are draws.
"""


# %%
def means(state):
    return {power: mcts(ttt, state, simulations=2**power).root.mean() for power in range(6, 17, 2)}


starts = {"centre": after(ttt, 4), "corner": after(ttt, 0), "edge": after(ttt, 1)}
line_plot(
    {name: means(state) for name, state in starts.items()},
    title="Random play favours X, but the means sink to minimax's 0",
    x="simulations, as a power of 2",
    y="MAX's mean result",
)

# %% [markdown]
"""
And it is no longer taken in by the lure:
"""

# %%
minimax(lure, lure.initial), mcts(lure, lure.initial, simulations=1_000)

# %% [markdown]
"""
## Any game at all

Look back at what the code assumes. It asks whose turn it is, so extra turns are no trouble. A draw is just a result of 0. Every player has a total, so there can be three, as in max-n. At a chance node
it rolls the dice, so the mean is weighted by the odds, as in expectimax. No other search in this course does all of that at once. Here are three players on a slippery board.
"""

# %%
crowd = Isolation(4, 4, start=[(0, 0), (3, 3), (0, 3)], players=3, slip=0.1)
answer = mcts(crowd, crowd.initial, simulations=2_000)
draw(answer)

# %% [markdown]
"""
## Against alpha-beta

So should we forget the last ten chapters? These games were played at 100 ms a move, both sides in Python. In Isolation the opponent is chapter 12's `AB_Improved`. In Connect Four it is
our engine with no heuristic at all, though it does try moves that make threats first. Make a guess.
"""

# %%
interval_plot(
    {
        "Connect Four": recorded("mcts_connect_four").score("MCTS"),
        "7×7 knight Isolation": recorded("mcts_isolation").score("MCTS"),
    },
    title="MCTS is level at Connect Four, and loses at Isolation",
    x="% of the points that MCTS took in 200 games",
)

# %% [markdown]
"""
With no knowledge at all, MCTS holds its own against the Connect Four engine. Against a fair heuristic, in a narrow game that is
settled by exact play, it loses about two games in three.

## Traps

You can see the weakness in a single position. ▲ is to move. Only one column does not lose by force. Can you find it?
"""

# %%
four = ConnectFour()
trap = after(four, 6, 5, 0, 2, 1, 6, 1, 5, 5, 1, 1, 5)
draw(four, trap)

# %%
losing = [
    move
    for move in four.actions(trap)
    if iterative_deepening(four, four.result(trap, move), depth=5).value < 0
]
losing, iterative_deepening(four, trap, depth=6)

# %% [markdown]
"""
Alpha-beta settles that with under two thousand nodes. Here is how often MCTS walks in, over 20 seeds.
"""


# %%
def trapped(simulations):
    chosen = [mcts(four, trap, simulations=simulations, seed=seed).move for seed in range(20)]
    return len([move for move in chosen if move in losing])


bar_plot(
    {f"{n:,} simulations": trapped(n) for n in (100, 300, 1_000, 3_000)},
    title="It takes thousands of simulations to see six plies",
    x="losing moves, out of 20",
)

# %% [markdown]
"""
A blind guess would lose 17 times in 20, so up to 1,000 simulations it knows nothing. At 3,000 it still falls in a third of the time.

This is a **shallow trap**. The refutation is one narrow line, and at every step of it the other moves do not work. Random play hardly ever follows it, so the mean stays rosy until the
*tree* has grown all the way down. It is our lure again, hidden deeper. Chess is full of such traps, and plain MCTS plays it badly. In Go a slip tends to cost a little, and averages can be trusted further.

| Choose alpha-beta when | Choose MCTS when |
|:--|:--|
| there are few moves, and a good heuristic | there are many moves, or no good heuristic |
| one exact line decides the game | many lines lead to much the same result |
| you want a proof | there is chance, or there are more players |

Both can be stopped at any time. And MCTS has two places where knowledge could go in: which moves to try first, and how to judge a new node. The next chapter fills both.

## Summary

- Go defeats alpha-beta by its **width**, and because its positions are **hard to evaluate**.
- A **playout** finishes the game at random. The mean of many is a heuristic that needs only the rules.
- **UCB1** adds to each mean a bonus that shrinks with its visits, and so balances exploring against exploiting.
- **MCTS** repeats selection, expansion, playout and backing up. Each player selects by their own mean, and the most visited move is played.
- It tends to minimax in the end, but is slow to see **traps** that a shallow exact search finds at once.
"""

# %%
quiz("monte_carlo_tree_search")

# %% [markdown]
"""
**Now do** [the exercises](../exercises/14_monte_carlo_tree_search.ipynb), where you write a playout policy, and teach the tree to prove things.
**Next:** [15. AlphaGo](15_alphago.ipynb).

**Further reading.** UCB1 is from Peter Auer, Nicolò Cesa-Bianchi and Paul Fischer, "Finite-time Analysis of the Multiarmed Bandit Problem" (2002), and UCT from Levente Kocsis and Csaba Szepesvári,
"Bandit Based Monte-Carlo Planning" (2006). Traps are studied by Raghuram Ramanujan, Ashish Sabharwal and Bart Selman in "On Adversarial Search Spaces and Sampling-Based Planning" (2010).
"""
