"""Faults that show when one thing about a game is changed, and the search is run again."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import product
from math import inf

from adversarial.chapters.ch03_minimax.faults import WIN, Cause
from adversarial.chapters.ch03_minimax.lattice import Lattice
from adversarial.chapters.ch03_minimax.matching import Match, as_modelled
from adversarial.chapters.ch03_minimax.probes import Node, Sighting, scaled, unfold, watch
from adversarial.chapters.ch03_minimax.runs import Case
from adversarial.checking import Position, Tree, random_trees, value_of
from adversarial.checking.words import count, name_of, number
from adversarial.game import MAX, Search

NewSearch = Callable[[], Search]  # Gives a copy of the search that has never been run.

LONGEST_LINE = 40
HUGE = 10**15
TINY = 2**-10  # Multiplying by a power of 2 makes no rounding error.


def forced_line(plies: int, utility: float, root: str = "max") -> Tree:
    """Make a tree in which nobody has a choice."""
    nested: list[object] = [utility]
    for _ in range(plies - 1):
        nested = [nested]
    return Tree(nested, root)


def _watch_case(new_search: NewSearch, case: Case) -> Sighting:
    return watch(new_search(), unfold(*case.start()))


def missing_terminal_test(new_search: NewSearch) -> list[Cause]:
    """Look for a search that asks a finished game for its moves, and never for its utility.

    The games are lines of forced moves, where there is no reason to skip the leaf.
    """
    last_movers = set()
    for plies, root in product((1, 2, 3), ("max", "min")):
        seen = _watch_case(new_search, forced_line(plies, 0.25, root))
        (leaf,) = seen.tree.leaves()
        if leaf.path in seen.game.listed and not seen.reads:
            last_movers.add(seen.game.to_move(leaf.path[:-1]))
    if not last_movers:
        return []
    when = f" when {name_of(min(last_movers))} had moved last" if len(last_movers) == 1 else ""
    advice = (
        "A test for the end of the game is missing. It asked a finished game for its `actions`"
        f"{when}, and never read its utility. Every function that is called on a child "
        "must first ask `game.is_terminal(state)`, and return the utility if so."
    )
    return [Cause("no terminal test", advice)]


def leaf_faults(new_search: NewSearch) -> list[Cause]:
    """Look for a search that cannot bring a leaf's number up a line of forced moves."""

    def on_line(plies: int, utility: float, root: str = "max") -> Sighting:
        return _watch_case(new_search, forced_line(plies, utility, root))

    short, long = on_line(1, 0.25), on_line(LONGEST_LINE, 0.25)
    if short.reads and not long.reads and not long.error and abs(long.value) < inf:
        reach = next(plies for plies in range(LONGEST_LINE) if not on_line(plies + 1, 0.25).reads)
        advice = (
            f"It has a depth limit: it never looks more than {count(reach, 'ply', 'plies')} ahead. "
            "This search must go on until `game.is_terminal(state)`."
        )
        return [Cause("depth limit", advice)]
    if short.error:
        return []
    if short.value == 0 and [on_line(1, utility).value for utility in (3, 3.25, -3)] == [3, 3, -3]:
        return [Cause("rounds", "It rounds a utility to a whole number. Use the utility as it is.")]
    if len({repr(on_line(plies, 0.25).value) for plies in (1, 3, 5)}) == 3:
        advice = (
            "It changes a leaf's score according to its depth. That can help to choose among best "
            "moves, but the value that you return must be the utility itself."
        )
        return [Cause("depth in score", advice)]
    half = on_line(1, 0.125)
    if not half.error and half.value * 2 == short.value and abs(short.value) not in (0, 0.25, inf):
        advice = f"It multiplies each utility by {number(4 * short.value)}. Use it as it is."
        return [Cause("scaled", advice)]
    return []


@cache
def large_trees() -> list[Node]:
    """Give trees whose utilities are from 1 up to huge. None is 0: a draw is another matter."""
    near_one = [-2, -1, 1, 2]
    trees = random_trees(24, near_one) + random_trees(12, near_one, root="min")
    roots = [unfold(*tree.start()) for tree in trees]
    return roots + [scaled(root, HUGE) for root in roots]


def range_faults(
    look: Callable[[Node], Sighting], matches: Sequence[Match], must_prune: bool
) -> list[Cause] | None:
    """Look for a search that leaves its model, which fits on tiny utilities, on larger ones.

    `look(tree)` watches a new copy of the search. Give None if it does so for no known reason.
    The model cannot then be trusted.
    """
    sightings = [look(root) for root in large_trees()]

    def misfits(match: Match) -> list[Sighting]:
        found = []
        for seen in sightings:
            model = match.imitate(seen.tree)
            is_expected = model.dead_ends if seen.error else seen.value == model.value
            if not is_expected and abs(model.value) not in (WIN, inf):
                found.append(seen)
        return found

    if any(not misfits(match) for match in matches):
        return []
    match = min(matches, key=lambda match: len(misfits(match)))
    odd = misfits(match)
    for seen in odd:  # The size must be the reason: with tiny utilities, the same tree must fit.
        tiny = look(scaled(seen.game.nodes[()], TINY / HUGE))
        if not tiny.error and as_modelled(match.imitate(tiny.tree).value) != as_modelled(
            tiny.value
        ):
            return None

    huge = [seen for seen in odd if abs(seen.tree.leaves()[0].utility) >= HUGE]
    made_up = {abs(seen.value) for seen in huge if not seen.error} - {HUGE, 2 * HUGE, inf}
    if made_up or any(seen.error for seen in odd):
        return [small_infinity(made_up)]
    if any(match.imitate(seen.tree).reads <= seen.reads for seen in odd):
        return None
    advice = (
        "It assumes a range for the utilities, such as −1 to 1. It stops looking at a value that "
        "it takes for the best possible, but a utility can be any size."
    )
    if must_prune:
        advice += " The first window must be `-inf` to `inf`, with no stand-in for infinity."
    return [Cause("assumed range", advice)]


def small_infinity(stand_ins: Collection[float]) -> Cause:
    """Word the fault of a search that writes a number for infinity. The number may be unknown."""
    stand_in = f"The number {number(max(stand_ins))}" if stand_ins else "A finite number"
    advice = (
        f"{stand_in} seems to stand in for infinity. Use `math.inf` and `-math.inf`, as a utility "
        "can be any size."
    )
    return Cause("small infinity", advice)


CACHED_BOUND = Cause(
    "cached bound",
    "It goes wrong only where two lines reach the same position, so its cache is at fault. A "
    "search that was cut short gives only a bound. That must not be reused as the exact value.",
)
CACHE = Cause(
    "cache",
    "It goes wrong only where two lines reach the same position. If it keeps a cache, look at the "
    "key and at what is stored. A position that was seen before still counts, with its value.",
)
REMEMBERS = Cause(
    "remembers",
    "It remembers something between searches. Is a best value or a cache kept in a global "
    "variable, an attribute or a default argument? Make it anew for each search.",
)
LATTICES = 24
SAMPLE_STEP = 5  # A memory shows at once, so only every fifth tree is tried again.


@cache
def lattices() -> list[tuple[Node, Node]]:
    """Give each of some games twice: as a tree, and with a shared node wherever lines meet."""
    pairs = []
    for seed in range(LATTICES):
        game = Lattice(seed, plies=5, branching=2)
        apart = unfold(game, game.initial)
        merged = unfold(game, game.initial, merges=True)
        pairs.append((scaled(apart, TINY), scaled(merged, TINY)))
    return pairs


def memory_faults(
    new_search: NewSearch, sightings: Sequence[Sighting], is_understood: bool
) -> list[Cause]:
    """Look for answers that depend on earlier searches, or on meeting a position twice.

    The second test is fair only if a model explains what the search does on trees.
    """
    roots = [seen.game.nodes[()] for seen in sightings[::SAMPLE_STEP]]
    values = [seen.value for seen in sightings[::SAMPLE_STEP]]
    if [watch(new_search(), root).value for root in roots] != values:
        return []  # It chooses at random, so a difference would prove nothing.
    causes = []
    one_copy = new_search()
    if [watch(one_copy, root).value for root in roots] != values:
        causes.append(REMEMBERS)
    if not is_understood:
        return causes
    for tree, merged in lattices():
        apart = watch(new_search(), tree)
        if watch(new_search(), merged).value != apart.value:
            return [*causes, _cache_fault(apart)]
    return causes


def _cache_fault(apart: Sighting) -> Cause:
    return CACHED_BOUND if apart.skips_leaves else CACHE


def disguise_faults(new_search: NewSearch, failure: Case) -> list[Cause]:
    """Look for a search that fails on a case, but solves the same tree in a plainer form."""
    game, state = failure.start()

    def is_right(seen: Sighting) -> bool:
        value = value_of(game, state)
        best = [child.move for child in seen.tree.children if _value(child) == value]
        return bool(seen.value == value) and seen.move in best

    apart = watch(new_search(), unfold(game, state))
    if not is_right(apart):
        return []
    if isinstance(failure, Tree):
        if is_right(watch(new_search(), unfold(game, state, renames=False))):
            return []
        advice = (
            "It is right once the moves have other names than 0, 1 and 2. Is move 0 taken for no "
            "move? `if move:` is false for 0, so test `move is None`. Is a move used as a key for "
            "a position? Many positions have a move 0."
        )
        return [Cause("move 0", advice)]

    if apart.game.was_asked_for_initial:
        advice = "It uses `game.initial`. Search from the `state` that you are given."
        return [Cause("starts over", advice)]
    if not is_right(watch(new_search(), unfold(game, state, merges=True))):
        return [_cache_fault(apart)]
    if _overlooks_endings(new_search, failure):
        advice = (
            "It plays on after the game is over. A finished game may still list moves, so ask "
            "`game.is_terminal(state)`."
        )
        return [Cause("plays on", advice)]
    return []


def _value(node: Node) -> float:
    values = [_value(child) for child in node.children]
    if not values:
        return node.utility
    return max(values) if node.mover == MAX else min(values)


def _overlooks_endings(new_search: NewSearch, failure: Position) -> bool:
    """Tell whether the search makes a move in a finished game that still lists one."""
    return watch(new_search(), unfold(*failure.start()), lists_moves_at_end=True).game.played_on
