"""A sentence for each step of a recorded search, as the stepper shows it."""

from adversarial.game import CHANCE, MAX, name_of, players_of
from adversarial.plumbing.text import brief, count, number
from adversarial.tracing.explain import place, why_cut
from adversarial.tracing.trace import Node, Step, Trace, window_text

RELATION_WORDS = {"=": "", "≤": "at most ", "≥": "at least "}


def narrate(trace: Trace, step: Step) -> str:
    """Say what happens in one step of `trace`."""
    node = step.node
    if step.kind == "line" and step.line:
        function = step.line.code.co_name
        return f"At {place(node.path)}. The lit line of {function} is about to run."
    if step.kind == "cut":
        return f"Cut. {why_cut(step.then)}"
    if node.mover is None:
        return _read_leaf(trace, node)
    if step.kind == "enter":
        return _enter(trace, step)
    return _leave(trace, step)


def _read_leaf(trace: Trace, node: Node) -> str:
    if node.abandoned:
        return f"The search is broken off before it reads {place(node.path)}."
    players = players_of(trace.game)
    text = f"Read the leaf {node.label}"
    if not isinstance(node.value, tuple):
        utility = trace.game.utility(node.state, trace.me)
        if node.value != utility:
            text = f"Read the leaf {brief(utility)}, which the code takes as {node.label}"
    if players > 2 and not isinstance(node.value, tuple):
        text += f" for {name_of(trace.me, players)}"
    return f"{text}. {_effect_on_parent(node)}"


def _enter(trace: Trace, step: Step) -> str:
    node = step.node
    text = f"Enter {place(node.path)}"
    if step.then.window:
        alpha, beta = window_text(step.then.window)
        text += f", with α = {alpha} and β = {beta}"
    text += "."
    if node.quiescent:
        text += " It lies past the depth limit."
    if not node.stop:
        # `node.mover` will not do here: in a paranoid search, it is MIN for every opponent.
        mover = name_of(trace.game.to_move(node.state), players_of(trace.game))
        noun = "outcome" if node.mover == CHANCE else "move"
        text += f" {mover} has {count(len(node.moves), noun)}."
    if node.stand_pat is not None:
        text += f" Standing pat would give {number(node.stand_pat)}."
    return text


def _leave(trace: Trace, step: Step) -> str:
    node = step.node
    where = place(node.path)
    if node.abandoned:
        return f"The search is broken off, and {where} is left unfinished."
    if node.stop == "estimate":
        return f"Stop at {where}, and estimate it: {node.label or '?'}. {_effect_on_parent(node)}"
    if node.stop == "table":
        known = f"{where} is already known" + (f" to be {node.label}" if node.label else "")
        return f"A table hit: {known}. {_effect_on_parent(node)}"
    if node.parent is None:
        return _finish(trace, node)

    if isinstance(node.value, tuple):
        text = f"Leave {where}. It comes to {brief(node.value)}."
        if node.skipped:
            text += " Only the mover's number is a sure bound."
        return f"{text} {_effect_on_parent(node)}"

    if step.then.value is None:
        return f"Leave {where}. The code reports no value that can be tied to it."
    text = f"Leave {where}. It comes to {_value_in_words(step.then)}."
    if step.then is not node:
        return f"{text} It will be searched again."
    return f"{text} {_effect_on_parent(node)}"


def _finish(trace: Trace, root: Node) -> str:
    parts = [f"the answer is {root.label}"] if root.label else []
    if trace.move is not None:
        parts.append(f"the move is {trace.move}")
    answer = " and ".join(parts) or "the search has returned"
    text = f"Done: {answer}, after visiting {count(trace.work, 'node')}"
    if trace.work > len(trace.visited):
        text += f", {trace.work - len(trace.visited):,} of them again"
    return " ".join([f"{text}.", *trace.notes])


def _value_in_words(node: Node) -> str:
    words = RELATION_WORDS[node.relation] + node.value_text
    if node.relation != "=":
        return f"{words}: a bound, not its exact value"
    return words


def _effect_on_parent(node: Node) -> str:
    """Say what the parent does with this node's value."""
    parent = node.parent
    if parent is None or parent.mover is None:
        return ""
    if node.value is None or isinstance(parent.value, bool):
        return ""
    earlier = [sibling.value for sibling in node.earlier_siblings if sibling.value is not None]

    if isinstance(node.value, tuple):  # Each player looks only at their own number.
        player = name_of(parent.mover, len(node.value))
        own_numbers = [vector[parent.mover] for vector in earlier]
        return _compare(player, node.value[parent.mover], own_numbers, maximising=True)
    if node.move in parent.odds:
        probability = parent.odds[node.move]
        share = probability * node.value
        return f"It has probability {brief(probability)}, so it adds {brief(share)} above."
    return _compare(name_of(parent.mover), node.value, earlier, maximising=parent.mover == MAX)


def _compare(player: str, value: float, earlier: list[float], maximising: bool) -> str:
    """Say whether `player` prefers `value` to the values of the `earlier` options."""
    if not earlier:
        return f"That is {player}'s first option above."
    if maximising:
        best = max(earlier)
        is_better = value > best
    else:
        best = min(earlier)
        is_better = value < best
    verb = "beats" if is_better else "does not beat"
    return f"For {player}, that {verb} {brief(best)}."
