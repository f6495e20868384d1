"""Working out what the visited leaves prove about each node, and so which values are exact.

On `[[3, 5], [2, 9]]`, alpha-beta reads the 2 and skips the 9. For all that the search knows, the
skipped leaf could be worth anything. So MIN's node lies from -∞ to 2. The search returned 2, which
is the top of that range, so the node is labelled "≤ 2". The root lies from 3 to 3, and is exact.
"""

from math import inf, isclose

from adversarial.game import MAX, State
from adversarial.plumbing.numbers import is_number
from adversarial.tracing.trace import ROUNDING, Node


def settle_bounds(top: Node) -> None:
    """Set `low`, `high` and `relation` for `top` and each node under it."""
    _settle(top, expanded={})


def relation_to_window(node: Node) -> str:
    """Give the relation that a caller would infer, from only the value and the window."""
    if node.window is None or node.value is None:
        return "="
    alpha, beta = node.window
    if node.value <= alpha:
        return "≤"
    if node.value >= beta:
        return "≥"
    return "="


def _is_inside_its_window(node: Node) -> bool:
    """Tell whether the search took a value as exact. A plain cache does, even if it is a bound."""
    return node.window is not None and relation_to_window(node) == "="


def _settle(node: Node, expanded: dict[State, Node]) -> None:
    """Settle the children of `node`, and then `node`. `expanded` collects the inner nodes."""
    if not node.searched:
        _settle_leaf(node, expanded)
        return
    for child in node.searched:
        _settle(child, expanded)
    if node.odds:
        _settle_average(node)
    else:
        _settle_choice(node)
    expanded[node.state] = node


def _settle_leaf(node: Node, expanded: dict[State, Node]) -> None:
    if node.value is None:
        return
    node.relation = "="
    if node.stop == "table":  # What a table remembers may be only a bound.
        original = expanded.get(node.state)
        if original and original.value == node.value and not _is_inside_its_window(node):
            node.relation = original.relation
        else:
            node.relation = relation_to_window(node)
    node.low = -inf if node.relation == "≤" else node.value
    node.high = inf if node.relation == "≥" else node.value


def _settle_average(node: Node) -> None:
    node.low, node.high = node.interval(node.searched)
    if not is_number(node.value):
        return
    if isclose(node.low, node.high, abs_tol=ROUNDING):
        if isclose(node.low, node.value, abs_tol=ROUNDING):
            node.low = node.high = node.value
        return
    node.relation = relation_to_window(node)
    is_unknown_below = any(child.value is None for child in node.searched)
    if node.relation == "=" and not is_unknown_below:  # Then take the end that is nearer.
        is_nearer_the_top = node.high - node.value <= node.value - node.low
        node.relation = "≤" if is_nearer_the_top else "≥"


def _settle_choice(node: Node) -> None:
    lows = [child.low for child in node.searched]
    highs = [child.high for child in node.searched]
    if node.stand_pat is not None:
        lows.append(node.stand_pat)
        highs.append(node.stand_pat)
    may_have_cut = node.has_unknown_moves and relation_to_window(node) != "="
    if node.abandoned or node.skipped or may_have_cut:  # An untried move could be worth anything.
        lows.append(-inf)
        highs.append(inf)

    best_of = max if node.mover == MAX else min
    node.low = best_of(lows)
    node.high = best_of(highs)
    node.relation = _relation_to_proof(node)


def _relation_to_proof(node: Node) -> str:
    """Compare the value that the search returned with the range that its leaves prove."""
    value = node.value
    if value is None or isinstance(value, bool) or _is_inside_its_window(node):
        return "="
    if node.low == node.high:
        # A fail-hard search returns an end of its window even when it has seen the true value.
        was_clamped = value != node.low and node.window is not None and value in node.window
        if not was_clamped:
            return "="
    if any(child.value is None for child in node.searched):  # Then the leaves prove too little.
        if node.window or not node.skipped:
            return relation_to_window(node)
        return "≥" if node.mover == MAX else "≤"
    if value <= node.low + ROUNDING:
        return "≥"
    if value >= node.high - ROUNDING:
        return "≤"
    return "="
