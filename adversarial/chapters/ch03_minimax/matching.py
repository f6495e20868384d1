"""Finding the one or two known mistakes with which the model does just what a search did."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import copysign, inf
from typing import NamedTuple

from adversarial.chapters.ch03_minimax.faults import MINIMAX_MISTAKES, Mistake
from adversarial.chapters.ch03_minimax.model import (
    PLAIN,
    Imitation,
    Place,
    Slip,
    Steps,
    Style,
    steps_with,
)
from adversarial.chapters.ch03_minimax.probes import Node, Sighting
from adversarial.chapters.ch03_minimax.window_faults import TOO_LITTLE_PRUNING, WRONG_WINDOW

# There are many pairs of mistakes, so they are tried only in these styles.
USUAL_STYLES = [
    Style("window"),
    Style("before"),
    Style("inside"),
    Style("window", root_cuts=False),
    Style("before", root_cuts=False),
    Style("before", fails="hard"),
    Style("window", fails="alpha"),
]
OTHER_STYLES = [
    Style("after"),
    Style("inside", root_cuts=False),
    Style("after", root_cuts=False),
    Style("before", fails="hard", root_cuts=False),
    Style("window", fails="alpha", root_cuts=False),
    Style("window", fails="hard"),
]
STRICT_STYLES = [style._replace(cuts_on_equality=False) for style in USUAL_STYLES]
PRUNING_STYLES = [*USUAL_STYLES, *OTHER_STYLES, *STRICT_STYLES]


class Form(NamedTuple):
    """One way to write one mistake."""

    mistake: Mistake
    slip: Slip

    def clashes_with(self, other: "Form") -> bool:
        """Tell whether the two cannot be separate faults of one search."""
        same_step = self.slip.steps.keys() & other.slip.steps.keys()
        same_nodes = self.slip.where & other.slip.where
        return self.mistake is other.mistake or bool(same_step and same_nodes)


class Match(NamedTuple):
    """A model that returns the same values as the search."""

    forms: tuple[Form, ...]
    style: Style
    steps: dict[Place, Steps]
    reads_alike: bool  # It reads the same leaves too.

    @property
    def mistakes(self) -> list[Mistake]:
        return [form.mistake for form in self.forms]

    def imitate(self, tree: Node) -> Imitation:
        return Imitation(tree, self.style, self.steps)


def _forms(mistakes: Iterable[Mistake]) -> list[Form]:
    return [Form(mistake, slip) for mistake in mistakes for slip in mistake.forms]


PLAIN_FORMS = _forms(MINIMAX_MISTAKES)
ALL_FORMS = _forms([*MINIMAX_MISTAKES, *TOO_LITTLE_PRUNING, *WRONG_WINDOW])


def best_matches(sightings: Sequence[Sighting], must_prune: bool) -> list[Match]:
    """Give the simplest models that agree with every sighting. There may be none.

    Every utility must lie between -1 and 1. A model that also reads the same leaves is preferred.
    """
    matcher = _Matcher(sightings)
    skips_leaves = any(seen.skips_leaves for seen in sightings)
    as_minimax: list[Match] = []
    if not must_prune or not skips_leaves:
        as_minimax = matcher.simplest(PLAIN_FORMS, [PLAIN], [PLAIN])
        if not skips_leaves or (as_minimax and as_minimax[0].reads_alike):
            return as_minimax
    as_alphabeta = matcher.simplest(ALL_FORMS, PRUNING_STYLES, USUAL_STYLES)
    # Only its reads can show that a minimax has a window at all.
    if must_prune or (as_alphabeta and as_alphabeta[0].reads_alike):
        return as_alphabeta
    return as_minimax


class _Matcher:
    def __init__(self, sightings: Sequence[Sighting]) -> None:
        self.sightings = list(sightings)

    def simplest(
        self, forms: list[Form], styles: list[Style], pair_styles: list[Style]
    ) -> list[Match]:
        """Try no mistake, then one, then two, until a model agrees on values and on reads."""
        singles = [(form,) for form in forms]
        for groups in ([()], singles):
            if exact := self._matches(groups, styles, on_reads=True):
                return exact

        # If one mistake or none explains the values, a second can only explain the reads.
        loose = self._matches([()], styles) or self._matches(singles, styles)
        if loose:
            known = [mistake for match in loose for mistake in match.mistakes]
            pairs = _pairs(forms, including=known or TOO_LITTLE_PRUNING)
            return self._matches(pairs, pair_styles, on_reads=True) or loose

        loose = self._matches(_pairs(forms), pair_styles)
        groups = [match.forms for match in loose]
        return self._matches(groups, styles, on_reads=True) or loose

    def _matches(
        self, groups: Iterable[tuple[Form, ...]], styles: list[Style], on_reads: bool = False
    ) -> list[Match]:
        matches = []
        for group in groups:
            steps = steps_with(form.slip for form in group)
            for style in styles:
                if self._agrees(style, steps, on_reads):
                    matches.append(Match(group, style, steps, on_reads))
                    if not on_reads:  # Most styles give the same values, and one is enough.
                        break
        return matches

    def _agrees(self, style: Style, steps: dict[Place, Steps], on_reads: bool) -> bool:
        for index, seen in enumerate(self.sightings):
            model = Imitation(seen.tree, style, steps)
            if seen.error:
                agrees = explains_error(model, seen)
            else:
                agrees = model.value == as_modelled(seen.value)
                if on_reads and model.reads != seen.reads:
                    agrees = False
            if not agrees:
                # A tree that refutes one model is likely to refute the next.
                self.sightings.insert(0, self.sightings.pop(index))
                return False
        return True


def _pairs(forms: list[Form], including: Sequence[Mistake] = ()) -> Iterator[tuple[Form, Form]]:
    """Give the pairs of mistakes that one search can have, with one of `including` if given."""
    kinds = {mistake.kind for mistake in including}
    for one, other in combinations(forms, 2):
        is_wanted = not kinds or one.mistake.kind in kinds or other.mistake.kind in kinds
        if is_wanted and not one.clashes_with(other):
            yield one, other


def explains_error(model: Imitation, seen: Sighting) -> bool:
    """Tell whether the search failed just where the model is left with no best move."""
    return any((as_modelled(value), len(seen.reads)) in model.dead_ends for value in seen.held)


def as_modelled(value: float) -> float:
    """Read a number that is beyond every utility as infinity, for which it may stand."""
    return value if abs(value) < 1 else copysign(inf, value)
