"""Correct searches, written as differently from ours and from each other as possible.

They stand for learners' code, so their short names and packed lines are part of the test.
"""

import copy
import functools
from math import inf

from adversarial import MAX


def two_functions(game, state):
    """One function for each player, as the textbook prints it."""

    def value(s, alpha, beta):
        if game.is_terminal(s):
            return game.utility(s, MAX), None
        return (max_value if game.to_move(s) == MAX else min_value)(s, alpha, beta)

    def max_value(s, alpha, beta):
        v, move = None, None
        for a in game.actions(s):
            v2, _ = value(game.result(s, a), alpha, beta)
            if v is None or v2 > v:
                v, move, alpha = v2, a, max(alpha, v2)
            if v >= beta:
                return v, move
        return v, move

    def min_value(s, alpha, beta):
        v, move = None, None
        for a in game.actions(s):
            v2, _ = value(game.result(s, a), alpha, beta)
            if v is None or v2 < v:
                v, move, beta = v2, a, min(beta, v2)
            if v <= alpha:
                return v, move
        return v, move

    return value(state, -inf, inf)


def odd_names(g, pos):
    """A move-then-value pair, a depth that can equal a state, and the window back to front."""

    def go(ply, roof, node, ground):
        if g.is_terminal(node):
            return None, g.utility(node, MAX)
        up, kept = g.to_move(node) == MAX, None
        for m in g.actions(node):
            score = go(ply + 1, roof, g.result(node, m), ground)[1]
            if kept is None or (score > kept[1] if up else score < kept[1]):
                kept = (m, score)
            ground, roof = (max(ground, score), roof) if up else (ground, min(roof, score))
            if ground >= roof:
                break
        return kept

    return go(0, inf, pos, -inf)[::-1]


def negamax_form(game, state):
    """Holds its values and windows for the player to move."""

    def search(s, side, alpha, beta):
        if game.is_terminal(s):
            return side * game.utility(s, MAX), None
        best = None
        for move in game.actions(s):
            child = game.result(s, move)
            if game.is_terminal(child) or game.to_move(child) != game.to_move(s):
                value = -search(child, -side, -beta, -alpha)[0]
            else:
                value = search(child, side, alpha, beta)[0]
            if best is None or value > best[0]:
                best = (value, move)
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        return best

    side = 1 if game.is_terminal(state) or game.to_move(state) == MAX else -1
    value, move = search(state, side, -inf, inf)
    return side * value, move


class Searcher:
    """A method that makes all the children before it searches any."""

    def __call__(self, game, state):
        self.game = game
        return self.visit(state, -inf, inf)

    def visit(self, state, lo, hi):
        if self.game.is_terminal(state):
            return self.game.utility(state, MAX), None
        maximizing, found = self.game.to_move(state) == MAX, []
        children = [(move, self.game.result(state, move)) for move in self.game.actions(state)]
        for move, child in children:
            value = self.visit(child, lo, hi)[0]
            found.append((value, move))
            lo, hi = (max(lo, value), hi) if maximizing else (lo, min(hi, value))
            if lo >= hi:
                break
        return (max if maximizing else min)(found, key=lambda pair: pair[0])


def inline_leaves(game, state, alpha=-inf, beta=inf):
    """Scores leaves without a call, and copies each state before using it."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    maximizing, found = game.to_move(state) == MAX, []
    for move in game.actions(state):
        child = game.result(copy.deepcopy(state), move)
        if game.is_terminal(child):
            value = game.utility(child, MAX)
        else:
            value = inline_leaves(game, child, alpha, beta)[0]
        found.append((value, move))
        alpha, beta = (max(alpha, value), beta) if maximizing else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return (max if maximizing else min)(found, key=lambda pair: pair[0])


def own_stack(game, state):
    """Uses a loop and a list in place of recursion."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    stack, s, window = [], state, [-inf, inf]
    while True:
        if not game.is_terminal(s):
            stack.append({"s": s, "todo": list(game.actions(s)), "window": window, "best": None})
        else:
            value = game.utility(s, MAX)
            while True:
                top = stack[-1]
                up, move = game.to_move(top["s"]) == MAX, top["todo"].pop(0)
                if not top["best"] or (value > top["best"][0] if up else value < top["best"][0]):
                    top["best"] = (value, move)
                lo, hi = top["window"]
                top["window"] = lo, hi = (max(lo, value), hi) if up else (lo, min(hi, value))
                if top["todo"] and lo < hi:
                    break
                value = stack.pop()["best"][0]
                if not stack:
                    return top["best"]
        s, window = game.result(stack[-1]["s"], stack[-1]["todo"][0]), stack[-1]["window"]


def fail_hard(game, state, alpha=-inf, beta=inf):
    """Never returns a value outside its window."""
    if game.is_terminal(state):
        return min(max(game.utility(state, MAX), alpha), beta), None
    moves = list(game.actions(state))
    best, maximizing = moves[0], game.to_move(state) == MAX
    for move in moves:
        value, _ = fail_hard(game, game.result(state, move), alpha, beta)
        if maximizing and value > alpha:
            alpha, best = value, move
        if not maximizing and value < beta:
            beta, best = value, move
        if alpha >= beta:
            break
    return (alpha if maximizing else beta), best


def strict(game, state, alpha=-inf, beta=inf):
    """Does not cut on a tie, and takes the last best move."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None
    maximizing, found = game.to_move(state) == MAX, []
    for move in game.actions(state):
        value, _ = strict(game, game.result(state, move), alpha, beta)
        found.append((value, move))
        alpha, beta = (max(alpha, value), beta) if maximizing else (alpha, min(beta, value))
        if alpha > beta:
            break
    return (max if maximizing else min)(reversed(found), key=lambda pair: pair[0])


def ordered(game, state, alpha=-inf, beta=inf):
    """Looks at every child, leaves included, to sort them before it searches any."""
    if game.is_terminal(state):
        return game.utility(state, MAX), None

    def promise(child):
        return game.utility(child, MAX) if game.is_terminal(child) else len(game.actions(child))

    maximizing, found = game.to_move(state) == MAX, []
    for move in sorted(game.actions(state), key=lambda m: promise(game.result(state, m))):
        value, _ = ordered(game, game.result(state, move), alpha, beta)
        found.append((value, move))
        alpha, beta = (max(alpha, value), beta) if maximizing else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return (max if maximizing else min)(found, key=lambda pair: pair[0])


def last_best(game, state):
    """A minimax whose helper returns bare values, and which takes the last best move."""

    def value(s):
        if game.is_terminal(s):
            return game.utility(s, MAX)
        choose = max if game.to_move(s) == MAX else min
        return choose(value(game.result(s, a)) for a in game.actions(s))

    choose = max if game.to_move(state) == MAX else min
    pairs = [(value(game.result(state, a)), a) for a in game.actions(state)]
    return choose(reversed(pairs), key=lambda pair: pair[0])


def cached(game, state):
    """A minimax that prints, and that remembers states with `functools.cache`."""

    @functools.cache
    def solve(s):
        print("thinking about", s)
        if game.is_terminal(s):
            return game.utility(s, MAX), None
        pairs = [(solve(game.result(s, a))[0], a) for a in game.actions(s)]
        return (max if game.to_move(s) == MAX else min)(pairs, key=lambda pair: pair[0])

    return solve(state)


# These visit exactly the nodes that the course's own alpha-beta does.
SAME_TREE = [two_functions, odd_names, negamax_form, Searcher(), inline_leaves, own_stack]
ALPHABETAS = [*SAME_TREE, fail_hard, strict, ordered]
MINIMAXES = [last_best, cached]
