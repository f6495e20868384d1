"""Finding out why a search fails, from what it returns and which leaves it reads.

The search is watched on trees whose utilities are tiny, so that no assumption about their size
can show. A mistake is named only if a model that makes it agrees on every one of those trees.
Further faults are then found by experiments. If nothing fits, the report says so.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf
from typing import Any

from adversarial.chapters.ch03_minimax.experiments import (
    TINY,
    NewSearch,
    disguise_faults,
    forced_line,
    large_trees,
    lattices,
    leaf_faults,
    memory_faults,
    range_faults,
    small_infinity,
)
from adversarial.chapters.ch03_minimax.faults import Cause, Mistake
from adversarial.chapters.ch03_minimax.matching import Match, best_matches, ways_never_to_cut
from adversarial.chapters.ch03_minimax.model import FULL_WINDOW
from adversarial.chapters.ch03_minimax.probes import Node, Sighting, padded, scaled, unfold, watch
from adversarial.chapters.ch03_minimax.runs import Case
from adversarial.chapters.ch03_minimax.tie_breaks import (
    first_windows,
    likeliest,
    with_same_windows,
)
from adversarial.chapters.ch03_minimax.window_faults import TOO_LITTLE_PRUNING
from adversarial.chapters.ch03_minimax.wrong_moves import cause_of_wrong_moves
from adversarial.checking import random_trees
from adversarial.game import Game, Search, State

MOST_ALTERNATIVES = 6
PADDING = 2
ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")


@cache
def probe_trees() -> list[Node]:
    """Give the trees on which a failing search is watched."""
    ties = [-2, -1, 0, 0, 1, 2]
    trees = [
        *(forced_line(plies, -3, root) for plies in (1, 2) for root in ("max", "min")),
        *random_trees(40),
        *random_trees(30, root="min"),
        *random_trees(30, ties),
        *random_trees(20, ties, root="min"),
    ]
    return [scaled(unfold(*tree.start()), TINY) for tree in trees]


def prepare_probes() -> None:
    """Make the trees ahead of time. See `Check.prepare`."""
    probe_trees()
    large_trees()
    lattices()


def diagnose(new_search: NewSearch, must_prune: bool, failure: Case | None = None) -> list[Cause]:
    """Name the faults of a search. There are none if no known fault fits.

    `failure` is a case on which it gives a wrong answer, if there is one.
    """
    causes = leaf_faults(new_search)
    if causes:
        return causes
    look, sightings = _watch_all(new_search)
    if all(seen.error for seen in sightings):
        return []
    windows = first_windows(new_search, probe_trees()[0])
    has_window = must_prune or bool(windows) or _skips_by_value(look, sightings)
    matches = best_matches(sightings, must_prune, has_window, FULL_WINDOW in windows)
    matches = likeliest(matches, new_search, sightings)
    of_range = range_faults(look, matches, must_prune) if matches else None
    if of_range is not None:
        causes += named(matches, must_prune)
        causes += of_range or _stand_ins(sightings, matches[0])
        causes += cause_of_wrong_moves(sightings, matches)
    if not causes and failure is not None:
        causes += disguise_faults(new_search, failure)
    causes += memory_faults(new_search, sightings, is_understood=of_range is not None)
    if must_prune and of_range is not None and not any(seen.skips_leaves for seen in sightings):
        causes += _why_no_cuts(new_search, sightings, matches[0])
    return list(dict.fromkeys(causes))


def _skips_by_value(look: Callable[[Node], Sighting], sightings: Sequence[Sighting]) -> bool:
    """Tell whether the utilities decide which leaves are read, as they do in alpha-beta."""
    skipping = [seen for seen in sightings if seen.skips_leaves]
    return any(
        len(look(scaled(seen.game.nodes[()], -1)).reads) != len(seen.reads) for seen in skipping
    )


def _stand_ins(sightings: Sequence[Sighting], match: Match) -> list[Cause]:
    """Look for a finite starting value that another mistake has brought up to the root."""
    if match.changes("score"):
        return []  # The number may be its score for a win.
    sizes = {abs(seen.value) for seen in sightings if not seen.error}
    stand_ins = [size for size in sizes if 1 <= size < inf]
    return [small_infinity(stand_ins)] if stand_ins else []


def _why_no_cuts(new_search: NewSearch, sightings: Sequence[Sighting], match: Match) -> list[Cause]:
    never_cuts = TOO_LITTLE_PRUNING[0]
    if not all(form.slip.steps.keys() <= {"score", "answer"} for form in match.forms):
        return []  # With a wrong player or comparison, even a right test may never cut.
    ways = with_same_windows(ways_never_to_cut(sightings, match), new_search, sightings)
    if ways and not any(never_cuts in way.mistakes for way in ways):
        return named(ways, must_prune=True)
    return [_cause(never_cuts)]


def diagnose_values(new_search: Callable[[], Callable[[Game, State], Any]]) -> list[Cause]:
    """Do as `diagnose` does, for a search that returns a value and no move."""

    def with_no_move() -> Search:
        search = new_search()
        return lambda game, state: (search(game, state), None)

    causes = diagnose(with_no_move, must_prune=False)
    return [cause for cause in causes if cause.kind != "no move"]


def _watch_all(new_search: NewSearch) -> tuple[Callable[[Node], Sighting], list[Sighting]]:
    """Choose how to watch the search, and watch it on each of the trees."""

    def plainly(root: Node) -> Sighting:
        return watch(new_search(), root)

    def with_padding(root: Node) -> Sighting:
        has_a_choice = len(root.leaves()) > 1
        return plainly(padded(root, root.height() + PADDING) if has_a_choice else root)

    sightings = list(map(plainly, probe_trees()))
    if all(len(seen.game.reads) == len(seen.reads) for seen in sightings):
        return plainly, sightings
    # It reads some leaves twice, perhaps to sort the moves, and that hides its real order.
    return with_padding, list(map(with_padding, probe_trees()))


def _cause(mistake: Mistake) -> Cause:
    return Cause(mistake.kind, f"{mistake.claim} {mistake.remedy}")


def named(matches: Sequence[Match], must_prune: bool) -> list[Cause]:
    """Name the mistakes of the first match. If other mistakes behave just the same, say so."""
    explanations: list[list[Mistake]] = []
    for match in matches:
        shows_waste = must_prune and match.reads_alike and not match.changes("is_better")
        mistakes = [one for one in match.mistakes if shows_waste or one not in TOO_LITTLE_PRUNING]
        if mistakes not in explanations:
            explanations.append(mistakes)
    if [] in explanations:
        return []
    first, *others = explanations
    certain = [mistake for mistake in first if all(mistake in other for other in others)]
    causes = [_cause(mistake) for mistake in certain]
    if len(certain) == len(first):
        return causes

    doubtful = [[one for one in option if one not in certain] for option in explanations]
    return [*causes, Cause(doubtful[0][0].kind, _either_of(doubtful))]


def _either_of(options: list[list[Mistake]]) -> str:
    """List explanations that all fit. Only the first has its remedy, to keep the list short."""
    first, *others = options
    text = " Also: ".join(_cause(mistake).advice for mistake in first)
    claims = [" Also: ".join(mistake.claim for mistake in option) for option in others]
    listed = " ".join(f"({nth}) {claim}" for nth, claim in enumerate(claims[:MOST_ALTERNATIVES], 2))
    return f"These mistakes behave alike, so look for each. (1) {text} {listed}"


def as_notes(causes: Sequence[Cause]) -> list[str]:
    """Write the causes as the paragraphs of a report."""
    if len(causes) == 1:
        return [causes[0].advice]
    numbered = [f"{nth}: {cause.advice}" for nth, cause in zip(ORDINALS, causes, strict=False)]
    return [f"It seems to have {len(causes)} separate faults.", *numbered]
