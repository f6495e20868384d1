"""Sentences about a recorded search."""

from functools import partial
from itertools import pairwise, takewhile
from math import inf

from adversarial.game import MAX, MIN, name_of
from adversarial.plumbing.text import brief, count, number
from adversarial.tracing.trace import Node, Path

UNSAFE = "this cut may change the answer."


def place(path: Path) -> str:
    """A node's name in a sentence."""
    return (
        f"the node after move{'s' * (len(path) > 1)} {', '.join(map(str, path))}"
        if path
        else "the root"
    )


def guarantee(node: Node, mover: int | None = None) -> tuple[float, Node] | None:
    """The best that `mover`'s opponent had in hand above `node`, and the node where they had it.

    Nothing that lies above a chance node is in hand below it.
    """
    up = (node.mover if mover is None else mover) == MAX
    options = []
    for below, above in takewhile(lambda pair: not pair[1].odds, pairwise(node.lineage())):
        if (above.mover == MAX) != up:
            earlier = above.searched[: above.searched.index(below)]
            options += [(sibling.high if up else sibling.low, above) for sibling in earlier]
            options += [] if above.stand_pat is None else [(above.stand_pat, above)]
    return (min if up else max)(options, key=lambda option: option[0], default=None)


def _is_test(node: Node) -> bool:
    """Whether the node has a null window that was made on purpose, for a later move."""
    return any(
        below.window == node.window and above.window and above.window != node.window
        and node.window and node.window[1] - node.window[0] <= 1
        and below is not above.searched[0]
        for below, above in pairwise(node.lineage())
    )  # fmt: skip


def _why_chance_cut(node: Node, skipped: str) -> str:
    least, most = map(brief, node.limits)
    claim = (
        f"Even with the {skipped} anywhere from {least} to {most}, the average lies between "
        f"{brief(node.low)} and {brief(node.high)}"
    )
    # With no window to read, work one out as a player in this node's place would.
    alpha, beta = node.window or (
        (guarantee(node, MIN) or (-inf,))[0],
        (guarantee(node, MAX) or (inf,))[0],
    )
    if node.high <= alpha + 1e-9:
        return f"{claim}. It cannot beat α = {brief(alpha)}, so the rest cannot matter."
    if node.low >= beta - 1e-9:
        return f"{claim}. It cannot fall below β = {brief(beta)}, so the rest cannot matter."
    return f"{claim}. That does not put it outside the window: {UNSAFE}"


def _why_vector_cut(node: Node, mover: int, skipped: str) -> str:
    """The total is taken to be the greatest that the search has met."""
    *_, root = node.lineage()
    total, parent, todo = -inf, node.parent, [root]
    while todo:
        todo += (other := todo.pop()).searched
        total = max(total, sum(other.value or [-inf]))
    mine, name = node.value[mover], partial(name_of, players=len(node.value))
    claim = f"{name(mover)} can get {brief(mine)} of the {brief(total)} that there is to share"
    if mine >= total - 1e-9:
        return f"{claim}. Nothing beats that, so the {skipped} cannot matter: immediate pruning."
    if parent and parent.mover is not None and parent.mover != mover:
        before = parent.searched[: parent.searched.index(node)]
        has = max((other.value[parent.mover] for other in before if other.value), default=-inf)
        if total - mine <= has + 1e-9:
            return (
                f"{claim}. That leaves at most {brief(total - mine)} for {name(parent.mover)}, who "
                f"already has {brief(has)}. So the {skipped} cannot matter: shallow pruning."
            )
    return f"{claim}. The player just above may still want to come here: {UNSAFE}"


def why_cut(node: Node) -> str:
    """Why the rest of the moves at `node` cannot matter, or a warning that they can."""
    assert node.mover is not None
    noun = "remaining outcome" if node.odds else "remaining move"
    skipped = count(len(node.skipped), noun).removeprefix("1 ")
    if isinstance(node.value, tuple):
        return _why_vector_cut(node, node.mover, skipped)
    if node.odds:
        return _why_chance_cut(node, skipped)
    mover, other = name_of(node.mover), name_of(1 - node.mover)
    if isinstance(node.value, bool):
        return f"That answer settles this node for {mover}, so the search skips the {skipped}."
    own = [] if node.stand_pat is None else [node.stand_pat]
    if node.mover == MAX:
        found, letter = max([child.low for child in node.searched] + own), "β"
        claim = f"MAX can get {number(found)} or more here"
    else:
        found, letter = min([child.high for child in node.searched] + own), "α"
        claim = f"MIN can hold this node to {number(found)} or less"

    def settles(bound: float) -> bool:
        return found >= bound if node.mover == MAX else found <= bound

    rival = guarantee(node)
    if rival and settles(rival[0]):
        has = "already has" if other == "MAX" else "can already hold MAX to"
        deep = "" if rival[1] is node.parent else " This is a deep cut-off."
        return (
            f"{claim}, and {other} {has} {number(rival[0])} at {place(rival[1].path)} ({letter}). "
            f"{other} gains nothing by coming here, so the {skipped} cannot matter.{deep}"
        )
    if abs(found) == float("inf") and settles(found) and (found > 0) == (node.mover == MAX):
        return f"{claim}, and nothing beats that, so the {skipped} cannot matter."
    *_, root = node.lineage()
    if node.window and _is_test(node) and settles(node.window[node.mover == MAX]):
        return (
            f"{claim}. This is a null-window test, which asks only on which side of the window "
            f"the value lies. That is settled, so the {skipped} cannot matter."
        )
    if (
        node.window
        and any(n.odds for n in node.lineage())
        and settles(edge := node.window[node.mover == MAX])
    ):
        return (
            f"{claim}, and {letter} = {brief(edge)} here. That is enough to settle the chance "
            f"node above, so the {skipped} cannot matter."
        )
    if root.window and settles(edge := root.window[node.mover == MAX]):
        return (
            f"{claim}, and the search was started with {letter} = {number(edge)}. "
            f"The {skipped} cannot bring the value back inside that window."
        )
    return (
        f"The search skips the {skipped}. {claim}, but nothing that it has seen so far shows "
        f"that {other} would avoid this node: {UNSAFE}"
    )
