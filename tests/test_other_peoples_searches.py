"""Expectimax, max-n and Monte Carlo search as others write them, right and with usual faults."""

import pytest

from adversarial import check

IMPORTS = """
import random
from math import inf, log, sqrt
from adversarial import CHANCE, MAX, MIN
"""

SOURCES = {
    "expectimax": """
def search(game, state):
    return visit(game, state, game.to_move(state) == MAX)

def visit(game, state, maximising):
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    if game.to_move(state) == CHANCE:
        total = 0
        for outcome, p in game.chances(state):
            total += p * visit(game, game.result(state, outcome), maximising)[0]
        return total, None
    best, choice = (-inf if maximising else inf), None
    values = []
    for index, move in enumerate(game.actions(state)):
        value, _ = visit(game, game.result(state, move), not maximising)
        values.append(value)
        if value > best if maximising else value < best:
            best, choice = value, move
    return best, choice
""",
    "maxn": """
def search(game, state):
    return visit(game, state, game.to_move(state))

def visit(game, state, player):
    if game.is_terminal(state):
        return [game.utility(state, each) for each in range(game.players)], None
    best, choice = [-inf] * game.players, None
    for move in game.actions(state):
        vector, _ = visit(game, game.result(state, move), (player + 1) % game.players)
        if vector[player] > best[player]:
            best, choice = vector, move
    return best, choice
""",
    "mcts": """
def search(game, root):
    visits, totals, children = {}, {}, {}
    me = game.to_move(root)

    def ucb1(parent, child):
        if child not in visits:
            return inf
        return totals[child] / visits[child] + 1.4 * sqrt(log(visits[parent]) / visits[child])

    for _ in range(300):
        path, state = [()], root
        while path[-1] in children:
            path.append(max(children[path[-1]], key=lambda child: ucb1(path[-1], child)))
            state = game.result(state, path[-1][-1])
        if not game.is_terminal(state):
            children[path[-1]] = [(*path[-1], move) for move in game.actions(state)]
        while not game.is_terminal(state):
            state = game.result(state, random.choice(game.actions(state)))
        result = game.utility(state, me if len(path) % 2 == 0 else 1 - me)
        for node in reversed(path):
            visits[node] = visits.get(node, 0) + 1
            totals[node] = totals.get(node, 0) + result
            result = -result
    best = max(children[()], key=visits.get)
    return totals[best] / visits[best] * (1 if me == MAX else -1), best[0]
""",
}


def answer(name, *changes):
    source = SOURCES[name]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    scope = {"__name__": "learner"}
    exec(IMPORTS + source, scope)
    return scope["search"]


@pytest.mark.parametrize("name", SOURCES)
def test_the_textbooks_form_passes_unless_the_check_is_strict(name):
    report = check(name, answer(name))
    assert report.passed
    assert "turns alternate" in str(report)
    assert check(name, answer(name), strict=True).fault == "alternates"


PLAIN_AVERAGES = (
    *("+= p *", "+= 1 / len(game.chances(state)) *"),
    *("return best,", "return (best if maximising else sum(values) / len(values)),"),
)
KEEPS_ITS_TREE = (
    "def search(game, root):\n    visits, totals, children = {}, {}, {}",
    "def search(game, root, visits={}, totals={}, children={}):",
)


@pytest.mark.parametrize(
    ("name", "fault", "changes"),
    [
        ("expectimax", "not weighted and MIN averages", PLAIN_AVERAGES),
        ("expectimax", "starts at 0", ("(-inf if", "(0 if")),
        ("expectimax", "index as move", ("= value, move", "= value, index")),
        ("maxn", "starting value", ("[-inf]", "[-1]")),
        ("maxn", "player 0 starts", ("state, game.to_move(state))", "state, 0)")),
        ("mcts", "no exploration", ("1.4", "0")),
        ("mcts", "fixed playouts", ("random.choice", "min")),
        ("mcts", "final choice", ("best = max", "best = min")),
        ("mcts", "remembers", KEEPS_ITS_TREE),
    ],
)
def test_a_fault_is_named(name, fault, changes):
    report = check(name, answer(name, *changes))
    assert report.fault == fault, report
