"""Our own searches with one fault written in, and the name that `check` must give it."""

import inspect
from math import inf

import styles

import adversarial
from adversarial.game import turn


def mutant(function, *changes):
    """`function` with each `old, new` pair replaced, as a function that has no source file."""
    source = inspect.getsource(function)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    scope = {"MAX": 0, "MIN": 1, "inf": inf, "turn": turn, "__name__": "learner", "SEEN": {}}
    scope |= dict.fromkeys(["Game", "State", "Move"], object)
    exec(source, scope)
    return scope[function.__name__]


AB, MM, TWO = adversarial.alphabeta, adversarial.minimax, styles.two_functions
CALL = "alphabeta(game, child, alpha, beta)"

REMEMBER = """    table = {}

    def value(s, alpha, beta):
        if s not in table:
            table[s] = search(s, alpha, beta)
        return table[s]

    def search(s, alpha, beta):
"""

ALPHABETA = [
    ("small infinity", AB, "-inf if player == MAX else inf", "-1000 if player == MAX else 1000"),
    ("pruned tie", AB, "value > best", "value >= best"),
    ("pruned tie", AB, "value < best", "value <= best"),
    ("last move", styles.fail_hard, "value > alpha", "value >= alpha"),
    ("root forgets", AB, CALL, f"{CALL} if state else alphabeta(game, child)"),
    (
        "parent only",
        AB,
        "child, alpha, beta",
        "child, *((best, inf) if player == MAX else (-inf, best))",
    ),
    ("never cuts", AB, "child, alpha, beta", "child"),
    ("never cuts", MM),
    ("beta never lowered", AB, "beta = value", "pass"),
    ("MAX never cuts", TWO, "v >= beta", "False"),
    ("MIN never cuts", TWO, "v <= alpha", "False"),
    ("root maximises", TWO, "return value(state", "return max_value(state"),
    ("leaf for MIN", AB, "utility(state, MAX)", "utility(state, MIN)"),
    ("leaf for root", TWO, "utility(s, MAX)", "utility(s, game.to_move(state))"),
    ("mover's value", styles.negamax_form, "return side * value", "return value"),
    ("no move", AB, "value, _ =", "value, move ="),
    (
        "reply as move",
        AB,
        "value, _ =",
        "value, reply =",
        "= value, move",
        "= value, move if reply is None else reply",
    ),
    ("score as move", AB, "return best, best_move", "return best, best"),
    ("state as move", AB, "= value, move", "= value, child"),
    ("last move", AB, "return best, best_move", "return best, move"),
    ("first move", AB, "return best, best_move", "return best, moves[0]"),
    ("no move", AB, "return best, best_move", "return best, None"),
    (
        "mutates",
        AB,
        "    return best, best_move",
        "    if isinstance(state, list):\n        state[move] = player\n    return best, best_move",
    ),
    ("index as move", AB, "return best, best_move", "return best, moves.index(best_move)"),
    ("cached bound", TWO, "    def value(s, alpha, beta):\n", REMEMBER),
    ("starts at zero", AB, "-inf if player == MAX else inf", "0"),
    ("cuts too much", AB, "alpha >= beta", "alpha + 1 >= beta"),
    ("window swapped", styles.negamax_form, "-beta, -alpha", "-alpha, -beta"),
    ("cut reversed", AB, "alpha >= beta", "alpha <= beta"),
]
MINIMAX = [
    ("always maximises", MM, "min(values)", "max(values)"),
    ("always minimises", MM, "max(values)", "min(values)"),
    ("roles swapped", MM, "player == MAX", "player"),
    ("last move only", MM, "max(values) if player == MAX else min(values)", "value"),
    ("bad back-up", MM, "max(values)", "sorted(values)[len(values) // 2]"),
    (
        "remembers",
        MM,
        "    return best, moves[values.index(best)]",
        "    return SEEN.setdefault(state, (best, moves[values.index(best)]))",
    ),
    ("shape", MM, "value, _ =", "value =", "MAX), None", "MAX)", ", moves[values.index(best)]", ""),
    ("shape", styles.last_best, "key=lambda pair: pair[0])", "key=lambda pair: pair[0])[::-1]"),
    ("exception", MM, "value, _ =", "value =", "max(values)", "max(*values, 0)"),
    ("recursion", MM, "game.result(state, move)", "state"),
]
