"""Telling a Monte Carlo search from the others, and reading its counts.

Such a search goes down from the root again and again, one line at a time. It counts its visits to
each node, under a name of its own. The count gives itself away: a node has been visited as often as
all its children together, or once more.
"""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import groupby

from adversarial.tracing._contents import Numbers, Slot, numbers_in, slot_text
from adversarial.tracing._log import Asked, Call, Event, Log, Made
from adversarial.tracing._placing import recursive_caller
from adversarial.tracing._states import MadeNode
from adversarial.tracing._stores import BY_INDEX
from adversarial.tracing._visits import Entered
from adversarial.tracing.trace import Sample, Samples

Stored = Mapping[MadeNode, Numbers]

# The share of the nodes at which the counts must add up. They may not where a table keeps one
# count for a state that can be reached in several ways.
LEAST_SHARE = 0.7
LEAST_WITHOUT_RANDOM = 8  # Fewer simulations could be the passes of iterative deepening.

# The names of variables only choose among numbers that the code kept at a node.
VISITS_NAME = re.compile(r"visit|plays|count|sims|(^|\.)_?n\w{0,2}($|\[)", re.IGNORECASE)
SCORE_NAME = re.compile(r"win|reward|total|value|score|(^|\.)_?[qw]\w{0,2}($|\[)", re.IGNORECASE)


def goes_down_one_line_at_a_time(events: list[Event]) -> bool:
    """Tell whether no recursive call ever searches two of its node's children."""
    child_of: dict[Call, MadeNode] = {}
    for event in events:
        call = event.call
        if isinstance(event, Entered) and call.function.is_recursive and call.questions:
            caller = recursive_caller(call.caller or call)
            if caller and child_of.setdefault(caller, call.at) is not call.at:
                return False
    return True


def plays_at_random(log: Log) -> bool:
    """Tell whether a search uses `random` as a Monte Carlo search does, and not just to shuffle."""
    return log.used_random and _repeats_itself(log)


def _repeats_itself(log: Log) -> bool:
    """Tell whether a search made one node, or asked one question at one site, again and again."""
    made = Counter(event.child for event in log.events if isinstance(event, Made))
    read = Counter(
        (event.node, event.site)
        for event in log.events
        if isinstance(event, Asked) and (event.question == "utility" or not log.used_random)
    )
    return any(times > 2 for times in [*made.values(), *read.values()])


def find_samples(log: Log, root: MadeNode, stored: Stored) -> Samples | None:
    """Read the search's counts of visits. Give None if it keeps no such thing."""
    slots = dict.fromkeys(
        slot for child in root.children.values() for slot in stored.get(child, {})
    )
    counters = {}
    for slot in slots:
        counts = {node: numbers[slot] for node, numbers in stored.items() if slot in numbers}
        if not all(map(_is_a_count, counts.values())):
            continue
        total = sum(counts.get(child, 0) for child in root.children.values())
        adds_up = total >= 2 and any(_adds_up(counts, root, start) for start in (0, 1))
        is_named = bool(VISITS_NAME.search(_name(slot)))
        if not is_named and _is_part_of_the_move(counts):
            continue
        is_trusted = is_named and BY_INDEX not in slot and plays_at_random(log)
        # Counts that a faulty search keeps may not add up. They are shown under their name.
        if (adds_up and _is_sampled(counts, total, log)) or is_trusted:
            counters[slot] = (is_named, adds_up, total)
    if not counters:
        return None
    visits = max(counters, key=lambda slot: counters[slot])  # Wins may add up too, but are fewer.
    score = _score_slot(visits, list(slots), stored)

    nodes = {root.path: Sample(None, None)}
    todo = [root]
    while todo:
        node = todo.pop()
        numbers = stored.get(node, {})
        if numbers.get(visits) or node is root:
            nodes[node.path] = Sample(
                int(numbers[visits]) if visits in numbers else None,
                numbers.get(score) if score else None,
            )
            todo += node.children.values()
    return Samples(nodes, _name(visits), _name(score) if score else "")


def _is_a_count(number: float) -> bool:
    return not isinstance(number, bool) and number >= 0 and number % 1 == 0


def _adds_up(counts: Mapping[MadeNode, float], root: MadeNode, start: int) -> bool:
    """Tell whether these could be counts of visits, each of which began at `start`."""
    fits = []
    for node, count in counts.items():
        below = [counts[child] - start for child in node.children.values() if counts.get(child)]
        if below and (node is not root or count > start):  # Some code never counts the root.
            fits.append(0 <= count - start - sum(below) <= 2)
    if not fits:  # Only the root's moves are counted. None that was played can have a count of 0.
        return all(counts.get(child) for child in root.children.values() if child.children)
    return sum(fits) >= LEAST_SHARE * len(fits)


def _is_sampled(counts: Mapping[MadeNode, float], total: float, log: Log) -> bool:
    """Tell counts of visits from the values or the sizes of subtrees, which can add up too."""
    inner = [node for node in counts if any(child in counts for child in node.children.values())]
    if inner and all(counts[node] in map(counts.get, node.children.values()) for node in inner):
        return False
    if log.used_random:
        return bool(inner) or plays_at_random(log)
    return total >= LEAST_WITHOUT_RANDOM and _goes_back_and_forth(log) and _repeats_itself(log)


def _goes_back_and_forth(log: Log) -> bool:
    """Tell whether the search went back more than once to a move of the root that it had left."""
    first_moves = []
    for event in log.events:
        if isinstance(event, Made) and event.child.depth > 1:
            first_moves.append(event.child.path[0])
        elif isinstance(event, Asked) and event.question == "utility":
            first_moves += event.node.path[:1]
    turns = [move for move, _ in groupby(first_moves)]
    times_back = len(turns) - len(set(turns))
    return times_back > 1


def _score_slot(visits: Slot, slots: list[Slot], stored: Stored) -> Slot | None:
    """Find the number that is kept beside the visits, such as the wins."""
    counted = {node: numbers for node, numbers in stored.items() if numbers.get(visits)}
    for slot in sorted(slots, key=lambda slot: (not SCORE_NAME.search(_name(slot)), len(slot))):
        kept = {node: numbers[slot] for node, numbers in counted.items() if slot in numbers}
        is_everywhere = len(kept) >= len(counted) - 1
        is_a_score = SCORE_NAME.search(_name(slot)) or not _describes_the_node(kept)
        if slot != visits and is_everywhere and is_a_score:
            return slot
    return None


def _describes_the_node(kept: Mapping[MadeNode, float]) -> bool:
    """Tell whether some numbers are no score, but such things as the move or the player."""
    if any(isinstance(number, bool) for number in kept.values()):
        return True
    below_the_root = {node: number for node, number in kept.items() if node.parent}
    if _is_part_of_the_move(kept):
        return True
    # A number that is the same across a level, or for all of one parent's children, is no score.
    by_level = {(node.depth, number) for node, number in below_the_root.items()}
    by_parent = {(node.parent, number) for node, number in below_the_root.items()}
    levels = {node.depth for node in below_the_root}
    parents = {node.parent for node in below_the_root}
    return len(by_level) == len(levels) or len(by_parent) == len(parents)


def _is_part_of_the_move(kept: Mapping[MadeNode, float]) -> bool:
    return all(kept[node] in numbers_in(node.path[-1]).values() for node in kept if node.parent)


def _name(slot: Slot) -> str:
    return slot_text(slot).replace(".[", "[")
