"""A sentence for each step of a search."""

from adversarial.game import CHANCE, MAX, name_of, players_of
from adversarial.plumbing.text import brief, count, number
from adversarial.tracing.explain import place, why_cut
from adversarial.tracing.trace import Node, Step, Trace, window_text


def narrate(trace: Trace, step: Step) -> str:
    kind, node, line, then = step
    where, players = place(node.path), players_of(trace.game)
    if kind == "line" and line:
        return f"At {where}. The lit line of {line.code.co_name} is about to run."
    if kind == "cut":
        return f"Cut. {why_cut(node)}"
    if node.mover is None:
        whose = f" for {name_of(trace.me, players)}" * (
            players > 2 and type(node.value) is not tuple
        )
        return f"Read the leaf {node.label}{whose}. " + _hand_up(node)
    if kind == "enter":
        window = ", with α = {} and β = {}".format(*window_text(then.window)) if then.window else ""
        past = " It lies past the depth limit." * node.quiescent
        options = count(len(node.moves), "outcome" if node.mover == CHANCE else "move")
        mover = name_of(trace.game.to_move(node.state), players)
        moves = f" {mover} has {options}." * (not node.stop)
        if node.stand_pat is not None:
            moves += f" Standing pat would give {number(node.stand_pat)}."
        return f"Enter {where}{window}.{past}{moves}"
    if node.abandoned:
        return f"The search is broken off, and {where} is left unfinished."
    if node.stop == "estimate":
        return f"Stop at {where}, and estimate it: {node.label}. " + _hand_up(node)
    if node.stop == "table":
        return f"A table hit: {where} is already known to be {node.label}. " + _hand_up(node)
    if node.parent is None:
        move = "" if trace.move is None else f" and the move is {trace.move}"
        visited = count(len(trace.visited), "node")
        return f"Done: the answer is {node.label}{move}, after visiting {visited}."
    if isinstance(node.value, tuple):
        unsure = " Only the mover's number is a sure bound." * bool(node.skipped)
        return f"Leave {where}. It comes to {brief(node.value)}.{unsure} {_hand_up(node)}"
    worth = {"=": "", "≤": "at most ", "≥": "at least "}[then.relation] + then.label.lstrip("≤≥ ")
    bound = ": a bound, not its exact value" * (then.relation != "=")
    after = _hand_up(node) if then is node else "It will be searched again."
    return f"Leave {where}. It comes to {worth or 'no value'}{bound}. {after}"


def _hand_up(node: Node) -> str:
    """What the parent makes of this node's value."""
    parent = node.parent
    if not parent or parent.mover is None or node.value is None or isinstance(parent.value, bool):
        return ""
    if node.path[-1] in parent.odds and not isinstance(node.value, tuple):
        chance = parent.odds[node.path[-1]]
        return f"It has probability {brief(chance)}, so it adds {brief(chance * node.value)} above."
    before = parent.searched[: parent.searched.index(node)]
    earlier = [sibling.value for sibling in before if sibling.value is not None]
    player, value, up = name_of(parent.mover), node.value, parent.mover == MAX
    if isinstance(value, tuple):
        player, value, up = name_of(parent.mover, len(value)), value[parent.mover], True
        earlier = [vector[parent.mover] for vector in earlier]
    if not earlier:
        return f"That is {player}'s first option above."
    best = (max if up else min)(earlier)
    if value > best if up else value < best:
        return f"For {player}, that beats {brief(best)}."
    return f"For {player}, that does not beat {brief(best)}."
