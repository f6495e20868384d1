# %% [markdown] tags=["exercise"]
"""
# 13. Solving Isolation: exercises
"""

# %% [markdown] tags=["solution"]
"""
# 13. Solving Isolation: solutions
"""

# %% [markdown]
"""
These go with [the lesson](../notebooks/13_solving_isolation.ipynb). Replace each `...` or `raise
NotImplementedError` with your answer. Run that cell, and then the `check` under it. Hints open one
at a time, so take only what you need. ★ is a warm-up, and ★★★ is a challenge.

A check judges only what your code does. Calling the package's own answer may pass, and teaches
nothing. A check hides what your code prints, so to debug, call it yourself.

*This notebook needs the compiler numba, from the extra `fast`. If it is missing, the first cell says
what to do.*
"""

# %%
from IPython.display import display

from adversarial import MIN, after, check, draw, play
from adversarial.drawing import side_by_side
from adversarial.fast import solve
from adversarial.games import Isolation

game = Isolation(7, 7, piece="knight")

# %% [markdown]
"""
## Exercise: answers

Without a search, say who wins each of these with perfect play: `"MAX"` (▲, who is to move) or `"MIN"`.

Then `"kind"`: a program always wins a game as the second player, from a book of the positions that it can
meet. It knows no others. Is that solution `"ultra-weak"`, `"weak"` or `"strong"`? Give the most that is true.
"""

# %%
starts = {
    "a": [(0, 0), (4, 2)],
    "b": [(2, 2), (6, 1)],
    "c": [(3, 3), (4, 1)],
    "d": [(4, 1), (3, 3)],
}
side_by_side({name: draw(game, after(game, *start)) for name, start in starts.items()})

# %%
### BEGIN SOLUTION
answers = {"a": "MAX", "b": "MIN", "c": "MAX", "d": "MIN", "kind": "weak"}
### END SOLUTION

# %%
check(answers)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Add each knight's row and column. Are both sums even, or both odd? Then think of the exception.

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Only in a are the colours alike. In c, ▲ jumps to (2, 5) and mirrors. In d it is ▼ who has the centre,
and the colour rule holds.
"""

# %% [markdown]
"""
## Exercise: king_step

A king moves one square in any of eight directions. Given a bitboard of squares on the 7×7 board, return the
bitboard of all the squares that are one king's step from any of them. Bit `7 * row + col` is `(row, col)`.
Use shifts and masks, with no loop over the squares.
"""

# %%
BOARD = (1 << 49) - 1
LEFT_EDGE = sum(1 << 7 * row for row in range(7))
RIGHT_EDGE = LEFT_EDGE << 6


def king_step(squares):
    ### BEGIN SOLUTION
    sideways = (squares & ~LEFT_EDGE) >> 1 | (squares & ~RIGHT_EDGE) << 1
    row = squares | sideways
    return (sideways | row << 7 | row >> 7) & BOARD
    ### END SOLUTION


# %%
check(king_step)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

Right is `<< 1`, and down is `<< 7`. Which squares cannot step right?

<details><summary>Hint 2</summary>

Step sideways first. Then one shift down moves the squares and their two neighbours together.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** Four shifts cover eight directions. The solver uses this very step to find the squares that a *queen*
can still reach, since any slide is a run of king's steps.
"""

# %% [markdown]
"""
## Exercise: centre_and_mirror

Write an agent that plays first, on any board whose sides are both odd, with either piece. It opens in the
centre, and mirrors when it can. When it cannot, it plays any legal move. The board's size is `game.rows` by
`game.cols`, and `state.location(MIN)` is `None` until she has moved.
"""


# %%
def centre_and_mirror(game, state):
    ### BEGIN SOLUTION
    if state.location(MIN) is None:
        return game.rows // 2, game.cols // 2
    row, col = state.location(MIN)
    image = (game.rows - 1 - row, game.cols - 1 - col)
    legal = game.actions(state)
    return image if image in legal else legal[0]
    ### END SOLUTION


# %%
report = check(centre_and_mirror)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

The lesson's `mirror` assumes that the other piece is already on the board.

</details>
"""

# %% [markdown]
"""
Once it passes, play it with queens. Sixteen of your 24 first moves lose by force. Which are the other eight?
"""

# %%
if report.passed:
    display(play(Isolation(5, 5), centre_and_mirror, seat=MIN))

# %% [markdown] tags=["solution"]
"""
**Why.** The eight squares a knight's move from the centre. A queen in the centre can reach the image of any
other. On 3×3 there are no such squares, which is why the first player wins there.
"""

# %% [markdown]
"""
## Exercise: build_book

For a small game that the second player wins, return her opening book: a dict from the first player's square
to a winning reply. Keep just **one** first square from each group of images. The board need not be square.
`solve(game, state)` gives MAX's value and a best move, and `after(game, square)` is the state after one move.
"""


# %%
def build_book(game):
    ### BEGIN SOLUTION
    book = {}
    for row, col in game.actions(game.initial):
        far_row = game.rows - 1 - row
        far_col = game.cols - 1 - col
        images = [(row, col), (row, far_col), (far_row, col), (far_row, far_col)]
        if game.rows == game.cols:
            images += [(c, r) for r, c in images]
        if (row, col) == min(images):
            _, reply = solve(game, after(game, (row, col)))
            book[row, col] = reply
    return book
    ### END SOLUTION


# %%
report = check(build_book)
report

# %% [markdown]
"""
<details><summary>Hint 1</summary>

List a square's images, and keep the square only if it is the least of them.

<details><summary>Hint 2</summary>

Any board can be flipped from top to bottom, and from left to right. Only a square one can swap rows with columns.

</details></details>
"""

# %%
if report.passed:
    display(build_book(Isolation(5, 5, piece="knight")))

# %% [markdown]
"""
## Exercise: read_book

Now use one, on the 7×7 board. `book` has one entry for each group of images, under any one of them. Return the reply to
`square`, which may not be a key itself. Take care: the reply in the book belongs to the book's square, and not
to yours.
"""


# %%
def read_book(book, square):
    ### BEGIN SOLUTION
    def images(row, col):
        mirrored = [(row, col), (row, 6 - col), (6 - row, col), (6 - row, 6 - col)]
        return mirrored + [(c, r) for r, c in mirrored]

    for first, reply in book.items():
        if square in images(*first):
            symmetry = images(*first).index(square)
            return images(*reply)[symmetry]
    raise KeyError(square)
    ### END SOLUTION


# %%
check(read_book)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

The lesson's `images` lists the eight in the same order for every square.

<details><summary>Hint 2</summary>

Find the turn that takes the *book's* square to *yours*, and give the reply that same turn.

</details></details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** It is natural to turn your square into the book's, and then to give the reply the same turn. That works
for flips, which undo themselves, and so it passes most tests. It fails for a quarter turn.
"""

# %% [markdown]
"""
## Exercise: sharper

Write a `heuristic(state, player)` for 7×7 knights that throws away 30% fewer won positions than `improved`
does. The check searches 1,000 solved positions to depth 2, and gives the same grade every time. Try your
capstone's heuristic first. Then see how low you can go, without `territory` or a search of your own.
"""


# %%
def sharper(state, player):
    ### BEGIN SOLUTION
    def room(player):
        # A square with no way on is worth little. Follow only the others, for four jumps.
        seen = set()
        front = {state.location(player)}
        for _ in range(4):
            reached = set()
            for square in front:
                reached.update(state.moves_from(square))
            front = {square for square in reached - seen if state.moves_from(square)}
            seen |= front
        return len(seen)

    return room(player) - room(1 - player)
    ### END SOLUTION


# %%
check(sharper)

# %% [markdown]
"""
<details><summary>Hint 1</summary>

These positions are 20 plies in, and the board is breaking into pieces. What matters is how long a knight can
keep going, and not how many moves it has now.

</details>
"""

# %% [markdown] tags=["solution"]
"""
**Why.** The grade has no luck of play in it, but it is still a sample of positions, all from one stage of the game.
Tune against it for long enough and you will fit those thousand. A match, on new openings, has the last word.
"""
