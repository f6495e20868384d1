"""Finding out why a search fails, from what it returns and which leaves it reads.

The search is watched on trees whose utilities are tiny, so that no assumption about their size
can show. A mistake is named only if a model that makes it agrees on every one of those trees.
Further faults are then found by experiments. If nothing fits, the report says so.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from adversarial.chapters.ch03_minimax.experiments import (
    TINY,
    NewSearch,
    disguise_faults,
    forced_line,
    leaf_faults,
    memory_faults,
    range_faults,
)
from adversarial.chapters.ch03_minimax.faults import Cause, Mistake
from adversarial.chapters.ch03_minimax.matching import Match, best_matches
from adversarial.chapters.ch03_minimax.probes import Node, Sighting, padded, scaled, unfold, watch
from adversarial.chapters.ch03_minimax.runs import Case
from adversarial.chapters.ch03_minimax.tie_breaks import likeliest
from adversarial.chapters.ch03_minimax.window_faults import TOO_LITTLE_PRUNING
from adversarial.chapters.ch03_minimax.wrong_moves import cause_of_wrong_moves
from adversarial.checking import random_trees
from adversarial.game import Game, Search, State

MOST_ALTERNATIVES = 3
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


def diagnose(new_search: NewSearch, must_prune: bool, failure: Case | None = None) -> list[Cause]:
    """Name the faults of a search. There are none if no known fault fits.

    `failure` is a case on which it gives a wrong answer, if there is one.
    """
    causes = leaf_faults(new_search)
    if causes:
        return causes
    sightings = _watch_all(new_search)
    if not _can_be_modelled(sightings):
        return []
    matches = likeliest(best_matches(sightings, must_prune), new_search, sightings)
    of_range = range_faults(new_search, matches, must_prune) if matches else None
    if of_range is not None:
        causes = named(matches, must_prune) + of_range + cause_of_wrong_moves(sightings, matches)
    if not causes and failure is not None:
        causes += disguise_faults(new_search, failure)
    causes += memory_faults(new_search, sightings)
    # With a wrong value or comparison, there may be no cut even though the test is right.
    has_right_values = of_range is not None and not matches[0].mistakes
    if must_prune and has_right_values and not any(seen.skips_leaves for seen in sightings):
        causes.append(_cause(TOO_LITTLE_PRUNING[0]))
    return list(dict.fromkeys(causes))


def diagnose_values(new_search: Callable[[], Callable[[Game, State], Any]]) -> list[Cause]:
    """Do as `diagnose` does, for a search that returns a value and no move."""

    def with_no_move() -> Search:
        search = new_search()
        return lambda game, state: (search(game, state), None)

    causes = diagnose(with_no_move, must_prune=False)
    return [cause for cause in causes if cause.kind != "no move"]


def _watch_all(new_search: NewSearch) -> list[Sighting]:
    sightings = [watch(new_search(), root) for root in probe_trees()]
    if all(len(seen.game.reads) == len(seen.reads) for seen in sightings):
        return sightings
    # It reads some leaves twice, perhaps to sort the moves, and that hides its real order.
    return [watch(new_search(), padded(root, root.height() + PADDING)) for root in probe_trees()]


def _can_be_modelled(sightings: Sequence[Sighting]) -> bool:
    """The only error that a model explains is a best move that is never set."""
    failed = [seen for seen in sightings if seen.error]
    return len(failed) < len(sightings) and all(seen.held for seen in failed)


def _cause(mistake: Mistake) -> Cause:
    return Cause(mistake.kind, f"{mistake.claim} {mistake.remedy}")


def named(matches: Sequence[Match], must_prune: bool) -> list[Cause]:
    """Name the mistakes of the first match. If other mistakes behave just the same, say so."""
    explanations: list[list[Mistake]] = []
    for match in matches:
        shows_waste = must_prune and match.reads_alike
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

    options = []
    for explanation in explanations[:MOST_ALTERNATIVES]:
        doubtful = [_cause(mistake) for mistake in explanation if mistake not in certain]
        options.append(" Also: ".join(cause.advice for cause in doubtful))
    kind = next(mistake.kind for mistake in first if mistake not in certain)
    listed = " ".join(f"({letter}) {text}" for letter, text in zip("abc", options, strict=False))
    return [*causes, Cause(kind, f"These mistakes behave alike, so look for each. {listed}")]


def as_notes(causes: Sequence[Cause]) -> list[str]:
    """Write the causes as the paragraphs of a report."""
    if len(causes) == 1:
        return [causes[0].advice]
    numbered = [f"{nth}: {cause.advice}" for nth, cause in zip(ORDINALS, causes, strict=False)]
    return [f"It seems to have {len(causes)} separate faults.", *numbered]
