"""Finding the visits that leave no call and no question in the log.

    for move in game.actions(state):
        child = game.result(state, move)
        value = known[child] if child in known else search(child)

A known child is made here, and then nothing more is seen of it. But it was not pruned: the search
used it. The evidence is that this site makes each child just when it is needed. A site that makes
children *in advance*, as a list or to sort them, is different. A child that is made there and never
seen again was pruned.
"""

from adversarial.tracing._log import Asked, Event, Made, Site
from adversarial.tracing._states import MadeNode
from adversarial.tracing._visits import Entered, Exited, SearchProper, Touched


def with_unseen_visits(events: list[Event], proper: SearchProper) -> list[Event]:
    """Add a `Touched` event after each child that was made, used, and not seen again."""
    sites = _Sites(events, proper)
    kept: list[Event] = []
    for event in events:
        kept.append(event)
        if isinstance(event, Made) and sites.is_an_unseen_visit(event):
            kept.append(Touched(event.call, event.child))
    return kept


class _Sites:
    """Knows which sites make children in advance, and which just when they are needed."""

    def __init__(self, events: list[Event], proper: SearchProper) -> None:
        self._proper = proper
        self._in_advance: set[Site] = set()
        self._when_needed: set[Site] = set()
        self._seen_again: set[int] = set()  # The `id` of each `Made` event that led to a visit.

        waiting: dict[MadeNode, Made] = {}  # The children that are made and not yet visited.
        newest: dict[tuple[MadeNode | None, Site], MadeNode] = {}  # By the parent and the site.
        for event in events:
            if isinstance(event, Made):
                if _is_a_replay(event):
                    continue
                site = self._site_of(event)
                earlier = waiting.get(event.child)
                if earlier and self._site_of(earlier) != site:
                    self._in_advance.add(self._site_of(earlier))
                waiting[event.child] = event
                newest[event.child.parent, site] = event.child
            elif isinstance(event, (Entered, Touched)):
                child = event.node if isinstance(event, Touched) else event.call.at
                made = waiting.pop(child, None)
                if made:
                    self._seen_again.add(id(made))
                    site = self._site_of(made)
                    is_newest = newest[child.parent, site] is child
                    (self._when_needed if is_newest else self._in_advance).add(site)

    def is_an_unseen_visit(self, made: Made) -> bool:
        if id(made) in self._seen_again or _is_a_replay(made):
            return False
        site = self._site_of(made)
        if site in self._in_advance:
            return False
        # A helper whose children are never visited is looking ahead, as an evaluation may.
        return site in self._when_needed or (self._proper.recurses and self._proper.owns(made.call))

    def _site_of(self, made: Made) -> Site:
        """Give the place in the search proper that made a child, perhaps through a helper."""
        call, site = made.call, made.site
        while call.caller and not self._proper.owns(call):
            call, site = call.caller, call.site
        return site


def _is_a_replay(made: Made) -> bool:
    """Tell whether a call made its own state again, by playing the moves that lead to it."""
    return made.call.at.lies_in(made.child)


def with_leaves_read_in_advance(
    events: list[Event], log: list[Event], root: MadeNode
) -> list[Event] | None:
    """Add visits to the leaves, if the search read them all in advance and is never seen at one.

    Such a search has `child.utility` at hand, and nothing shows whether it uses that. Give None if
    the search is not of this kind.
    """
    read = {one.node for one in log if isinstance(one, Asked) and one.question == "utility"}
    for event in events:
        if isinstance(event, Touched) and event.node in read:
            return None
        if isinstance(event, Entered) and event.call.at in read:
            return None

    def visits_under(event: Event, node: MadeNode) -> list[Event]:
        return [Touched(event.call, child) for child in node.children.values() if child in read]

    kept: list[Event] = []
    expanding = {one.call for one in events if isinstance(one, Exited) and one.call.at.was_expanded}
    for event in events:
        if isinstance(event, Exited) and event.call in expanding:
            kept += visits_under(event, event.call.at)
        kept.append(event)
    if events:
        kept += visits_under(events[0], root)
    return kept if len(kept) > len(events) else None
