"""Alpha-beta searches that keep their states in unlike places, and say what they find.

Each adds `(state, value for MAX, window for MAX)` to `REPORTED` as it finishes a node. That is the
oracle for what may be drawn. All of them choose, cut and read leaves through `rules`, where a test
can seed a fault.
"""

from collections import namedtuple
from dataclasses import dataclass
from math import inf

from adversarial import MAX

REPORTED = []


class Rules:
    fault = None

    def better(self, new, old, maximizing):
        if self.fault == "always max":
            return new > old or old == inf
        if self.fault == "last child":
            return True
        if self.fault == "swapped" and abs(old) != inf:
            maximizing = not maximizing
        return new > old if maximizing else new < old

    def cuts(self, alpha, beta):
        if self.fault == "hasty":
            return alpha + 2 >= beta
        return alpha >= beta and self.fault != "never cuts"

    def leaf(self, utility):
        return 10 * utility + 7 if self.fault == "scaled leaves" else utility


FAULTS = [None, "always max", "last child", "swapped", "hasty", "never cuts", "scaled leaves"]
rules = Rules()


class Tally:
    """The work at one node, which every style shares."""

    def __init__(self, maximizing, alpha, beta):
        self.up, self.given = maximizing, (alpha, beta)
        self.alpha, self.beta = alpha, beta
        self.best, self.move = -inf if maximizing else inf, None

    def take(self, value, move):
        """Tell whether to stop."""
        if rules.better(value, self.best, self.up):
            self.best, self.move = value, move
        if self.up:
            self.alpha = max(self.alpha, self.best)
        else:
            self.beta = min(self.beta, self.best)
        return rules.cuts(self.alpha, self.beta)


class Spot:
    def __init__(self, game, state):
        self.game, self.state = game, state
        self.value = None

    def over(self):
        return self.game.is_terminal(self.state)

    def score(self):
        return rules.leaf(self.game.utility(self.state, MAX))

    def is_max(self):
        return self.game.to_move(self.state) == MAX

    def children(self):
        for move in self.game.actions(self.state):
            yield move, Spot(self.game, self.game.result(self.state, move))

    def search(self, alpha, beta):
        if self.over():
            return self.score(), None
        tally = Tally(self.is_max(), alpha, beta)
        for move, child in self.children():
            if tally.take(child.search(tally.alpha, tally.beta)[0], move):
                break
        REPORTED.append((self.state, tally.best, tally.given))
        return tally.best, tally.move


def methods_of_a_node(game, state):
    return Spot(game, state).search(-inf, inf)


def move_plies_value(game, state):
    def go(spot, floor, roof):
        if spot.over():
            return None, 0, spot.score()
        tally, deepest = Tally(spot.is_max(), floor, roof), 0
        for move, child in list(spot.children()):
            _, plies, value = go(child, tally.alpha, tally.beta)
            deepest = max(deepest, plies + 1)
            if tally.take(value, move):
                break
        REPORTED.append((spot.state, tally.best, tally.given))
        return tally.move, deepest, tally.best

    move, _, value = go(Spot(game, state), -inf, inf)
    return value, move


def values_left_in_the_nodes(game, state):
    def fill(node, alpha, beta):
        if node.over():
            node.value = node.score()
            return
        tally = Tally(node.is_max(), alpha, beta)
        for move, child in node.children():
            fill(child, tally.alpha, tally.beta)
            if tally.take(child.value, move):
                break
        node.value, node.move = tally.best, tally.move
        REPORTED.append((node.state, tally.best, tally.given))

    root = Spot(game, state)
    fill(root, -inf, inf)
    return root.value, root.move


def dicts(game, state):
    def solve(task):
        s = task["board"]
        if game.is_terminal(s):
            return {"nodes": 1, "score": rules.leaf(game.utility(s, MAX))}
        tally, nodes = Tally(game.to_move(s) == MAX, task["lo"], task["hi"]), 1
        for move in game.actions(s):
            found = solve({"board": game.result(s, move), "lo": tally.alpha, "hi": tally.beta})
            nodes += found["nodes"]
            if tally.take(found["score"], move):
                break
        REPORTED.append((s, tally.best, tally.given))
        return {"nodes": nodes, "choice": tally.move, "score": tally.best}

    found = solve({"board": state, "lo": -inf, "hi": inf})
    return found["score"], found["choice"]


Task = namedtuple("Task", "ply state window")


def tuples(game, state):
    def solve(task):
        if game.is_terminal(task.state):
            return [], rules.leaf(game.utility(task.state, MAX))
        tally, lines = Tally(game.to_move(task.state) == MAX, *task.window), {}
        for move in game.actions(task.state):
            below = Task(task.ply + 1, game.result(task.state, move), (tally.alpha, tally.beta))
            lines[move], value = solve(below)
            if tally.take(value, move):
                break
        REPORTED.append((task.state, tally.best, tally.given))
        return [tally.move, *lines[tally.move]], tally.best

    line, value = solve(Task(0, state, (-inf, inf)))
    return value, line[0]


def closures(game, state):
    def searcher(s):
        def run(alpha, beta):
            if game.is_terminal(s):
                return rules.leaf(game.utility(s, MAX)), None
            tally = Tally(game.to_move(s) == MAX, alpha, beta)
            for move in game.actions(s):
                if tally.take(searcher(game.result(s, move))(tally.alpha, tally.beta)[0], move):
                    break
            REPORTED.append((s, tally.best, tally.given))
            return tally.best, tally.move

        return run

    return searcher(state)(-inf, inf)


class Board:
    def __init__(self, game, state):
        self.game, self.history = game, [state]

    def push(self, move):
        self.history.append(self.game.result(self.history[-1], move))

    def pop(self):
        self.history.pop()


def changed_and_restored(game, state):
    board = Board(game, state)

    def go(alpha, beta):
        s = board.history[-1]
        if game.is_terminal(s):
            return rules.leaf(game.utility(s, MAX)), None
        tally = Tally(game.to_move(s) == MAX, alpha, beta)
        for move in game.actions(s):
            board.push(move)
            value, _ = go(tally.alpha, tally.beta)
            board.pop()
            if tally.take(value, move):
                break
        REPORTED.append((s, tally.best, tally.given))
        return tally.best, tally.move

    return go(-inf, inf)


def replayed_from_the_root(game, state):
    def state_after(moves):
        s = state
        for move in moves:
            s = game.result(s, move)
        return s

    def go(moves, alpha, beta):
        s = state_after(moves)
        if game.is_terminal(s):
            return rules.leaf(game.utility(s, MAX)), None
        tally = Tally(game.to_move(s) == MAX, alpha, beta)
        for move in game.actions(s):
            if tally.take(go([*moves, move], tally.alpha, tally.beta)[0], move):
                break
        REPORTED.append((s, tally.best, tally.given))
        return tally.best, tally.move

    return go([], -inf, inf)


def generators(game, state):
    def visit(s, alpha, beta):
        if game.is_terminal(s):
            return rules.leaf(game.utility(s, MAX)), None
        tally = Tally(game.to_move(s) == MAX, alpha, beta)
        for move in game.actions(s):
            value, _ = yield visit(game.result(s, move), tally.alpha, tally.beta)
            if tally.take(value, move):
                break
        REPORTED.append((s, tally.best, tally.given))
        return tally.best, tally.move

    return run_generators(visit(state, -inf, inf))


def run_generators(first):
    """Run a generator that yields the generators of its recursive calls."""
    stack, answer = [first], None
    while stack:
        try:
            stack.append(stack[-1].send(answer))
            answer = None
        except StopIteration as done:
            stack.pop()
            answer = done.value
    return answer


@dataclass
class Twig:
    label: object
    up: bool
    worth: float | None
    twigs: dict


def built_first(game, state):
    def build(s):
        if game.is_terminal(s):
            return Twig(repr(s), False, rules.leaf(game.utility(s, MAX)), {})
        twigs = {move: build(game.result(s, move)) for move in game.actions(s)}
        names[repr(s)] = [s]
        return Twig(repr(s), game.to_move(s) == MAX, None, twigs)

    def go(twig, alpha, beta):
        if not twig.twigs:
            return twig.worth, None
        tally = Tally(twig.up, alpha, beta)
        for move, child in twig.twigs.items():
            if tally.take(go(child, tally.alpha, tally.beta)[0], move):
                break
        REPORTED.append((names[twig.label][0], tally.best, tally.given))
        return tally.best, tally.move

    names = {}
    return go(build(state), -inf, inf)


def negamax_over_an_object(game, state):
    def go(spot, side, a, b):
        if spot.over():
            return side * spot.score(), None
        tally = Tally(side == 1, *((a, b) if side == 1 else (-b, -a)))
        for move, child in spot.children():
            window = (-tally.beta, -tally.alpha) if side == 1 else (tally.alpha, tally.beta)
            if tally.take(-side * go(child, -side, *window)[0], move):
                break
        REPORTED.append((spot.state, tally.best, tally.given))
        return side * tally.best, tally.move

    root = Spot(game, state)
    side = 1 if root.is_max() else -1
    value, move = go(root, side, -inf, inf)
    return side * value, move


class Frame:
    def __init__(self, game, s, alpha, beta):
        self.s, self.todo = s, list(game.actions(s))
        self.tally = Tally(game.to_move(s) == MAX, alpha, beta)


def frames(game, state):
    stack, value = [Frame(game, state, -inf, inf)], None
    while True:
        top = stack[-1]
        if value is not None and top.tally.take(value, top.todo.pop(0)):
            top.todo = []
        value = None
        if top.todo:
            child = game.result(top.s, top.todo[0])
            if game.is_terminal(child):
                value = rules.leaf(game.utility(child, MAX))
            else:
                stack.append(Frame(game, child, top.tally.alpha, top.tally.beta))
            continue
        REPORTED.append((top.s, top.tally.best, top.tally.given))
        value = stack.pop().tally.best
        if not stack:
            return value, top.tally.move


# Every value and window of these is returned or passed, so none may be unknown.
IN_PLAIN_SIGHT = [
    methods_of_a_node,
    move_plies_value,
    dicts,
    tuples,
    closures,
    changed_and_restored,
    replayed_from_the_root,
    generators,
    built_first,
    negamax_over_an_object,
]
STYLES = [*IN_PLAIN_SIGHT, values_left_in_the_nodes, frames]
