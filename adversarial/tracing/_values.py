"""Reading values and windows out of the search's calls, whatever conventions its code follows."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice, product
from math import inf, isclose
from types import CodeType
from typing import Any

from adversarial.game import CHANCE, MAX, Game
from adversarial.plumbing.numbers import is_number
from adversarial.tracing._watch import Call
from adversarial.tracing.trace import Node, Window

# For whom a function gives its values: always MAX, the player to move (negamax), the player who
# has just moved, or always MIN. The first that fits best is taken.
VIEWPOINTS = ("max", "mover", "last mover", "min")
WINDOW_NAMES = [("alpha", "beta"), ("α", "β"), ("a", "b"), ("lo", "hi"), ("lower", "upper")]
LARGE = 100  # Two arguments that start at -x and +x, from here up, stand for infinities.
SAMPLE = 500


def window_names(calls: Iterable[Call]) -> dict[CodeType | None, tuple[str, str]]:
    """For each function, the two arguments that hold its window, if any do."""
    firsts: dict[CodeType | None, dict[str, float]] = {}
    for call in calls:
        firsts.setdefault(call.code, call.numbers)
    names = {}
    for code, numbers in firsts.items():
        if {"alpha", "beta"} <= set(numbers):  # Another pair may be the utility's bounds.
            names[code] = ("alpha", "beta")
            continue
        for low, high in product(numbers, repeat=2):
            if numbers[high] >= LARGE and -numbers[high] - 1 <= numbers[low] <= -numbers[high]:
                names[code] = (low, high)
    known = [*names.values(), *WINDOW_NAMES]
    for code, numbers in firsts.items():
        for pair in known:
            if set(pair) <= set(numbers):
                names.setdefault(code, pair)
    return names


def sign(node: Node, viewpoint: str) -> int:
    """1 if the search's numbers at `node` are MAX's, and -1 if they are MIN's."""
    if viewpoint == "mover" and node.mover == CHANCE:
        for_max = node.parent is None or sign(node.parent, viewpoint) > 0
    elif viewpoint == "mover":
        for_max = node.mover == MAX
    elif viewpoint == "last mover":
        for_max = node.parent is None or node.parent.mover == MAX
    else:
        for_max = viewpoint == "max"
    return 1 if for_max else -1


def for_max(window: Window, sign: int) -> Window:
    return window if sign > 0 else (-window[1], -window[0])


def value_in(returned: Any, position: int) -> Any:
    if isinstance(returned, tuple | list) and not hasattr(returned, "value"):
        returned = returned[position] if len(returned) > position else None
    returned = getattr(returned, "value", returned)
    return returned if is_number(returned) or isinstance(returned, bool) else None


def read_values(
    game: Game,
    nodes: list[Node],
    returned: Mapping[Node, Any],
    windows: Mapping[Node, Window],
    me: int,
) -> tuple[str, Callable[[Node, Any], Any]]:
    """Fill in each node's value and window.

    Return the viewpoint that the code takes, and how to read MAX's value from what it returns.
    """
    utilities = {node: game.utility(node.state, me) for node in nodes if node.mover is None}

    def echoes(position: int) -> int:
        """How often the item at `position` is, but for its sign, a number from just below."""

        def sizes(some: list[Node]) -> set[float]:
            found = (utilities.get(n, value_in(returned.get(n), position)) for n in some)
            return {abs(number) for number in found if number is not None}

        pairs = ((value_in(returned.get(n), position), n.searched or [n]) for n in nodes[:SAMPLE])
        return sum(raw is not None and abs(raw) in sizes(below) for raw, below in pairs)

    position = max((0, 1), key=echoes)  # (value, move) or (move, value)

    def value(node: Node, viewpoint: str, answer: Any = None) -> Any:
        if node in utilities:
            return utilities[node]
        raw = value_in(returned.get(node) if answer is None else answer, position)
        return raw if raw is None or sign(node, viewpoint) > 0 or isinstance(raw, bool) else -raw

    def fit(viewpoint: str) -> int:
        """How many nodes this viewpoint makes sense of."""
        score = 0
        for node in islice((node for node in nodes if node.searched and not node.odds), SAMPLE):
            below = [value(child, viewpoint) for child in node.searched]
            if node.parent and None not in below:
                score += value(node, viewpoint) == (max if node.mover == MAX else min)(below)
            child, kept = node.searched[-1], int(node.mover == MAX)  # MAX leaves beta alone.
            if node in windows and child in windows and child.mover is not None:
                outer, inner = (for_max(windows[n], sign(n, viewpoint)) for n in (node, child))
                score += outer[kept] == inner[kept]
        return score

    viewpoint = max(VIEWPOINTS, key=fit)
    for node in nodes:
        node.value = value(node, viewpoint)
        if node in windows and node.mover is not None:
            node.window = for_max(windows[node], sign(node, viewpoint))
    return viewpoint, lambda node, answer: value(node, viewpoint, answer or [answer])


def settle_bounds(nodes: list[Node]) -> None:
    """Work out what the visited leaves prove about each node, and so whether its value is exact."""
    earlier: dict[Any, Node] = {}
    for node in nodes:
        if node.value is None and not node.searched and node.state in earlier:
            node.value = earlier[node.state].value  # It came from a cache.
        earlier.setdefault(node.state, node)
    settled: dict[Any, Node] = {}

    def settle(node: Node) -> None:
        for child in node.searched:
            settle(child)
        if node.searched:
            _back_up(node)
            settled[node.state] = node
        elif node.value is not None:
            if node.stop == "table":
                twin = settled.get(node.state)
                same = twin is not None and twin.value == node.value
                node.relation = twin.relation if twin and same else by_window(node)
            node.low = -inf if node.relation == "≤" else node.value
            node.high = inf if node.relation == "≥" else node.value

    settle(nodes[0])


def _back_up(node: Node) -> None:
    if node.odds:
        node.low, node.high = node.interval(node.searched)
        if node.value is None and node.low == node.high:
            node.value = node.low
        if is_number(node.value) and not isclose(node.low, node.high, abs_tol=1e-9):
            nearer_top = node.high - node.value <= node.value - node.low
            node.relation = (
                by_window(node) if by_window(node) != "=" else "≤" if nearer_top else "≥"
            )
        elif is_number(node.value) and isclose(node.low, node.value, abs_tol=1e-9):
            node.low = node.high = node.value  # The same but for rounding.
        return
    best = max if node.mover == MAX else min
    unknown = bool(node.skipped) or node.abandoned
    own = [] if node.stand_pat is None else [node.stand_pat]
    node.low = best([child.low for child in node.searched] + own + [-inf] * unknown)
    node.high = best([child.high for child in node.searched] + own + [inf] * unknown)
    below = [child.value for child in node.searched if child.value is not None]
    if node.value is None and len(below) == len(node.searched) and not node.abandoned:
        node.value = best(below + own)  # A search with its own stack returns nothing to read.
    node.relation = _relation(node)


def by_window(node: Node) -> str:
    """All that the caller can tell from the value and the window."""
    if node.window is None or node.value is None:
        return "="
    return "≤" if node.value <= node.window[0] else "≥" if node.value >= node.window[1] else "="


def _relation(node: Node) -> str:
    value = node.value
    if value is None or isinstance(value, bool):
        return "="
    if node.low == node.high and (value == node.low or value not in (node.window or ())):
        return "="
    return "≥" if value <= node.low + 1e-9 else "≤" if value >= node.high - 1e-9 else "="
