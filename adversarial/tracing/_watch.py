"""Running a search while logging what it asks of the game and which functions it calls."""

import inspect
import reprlib
import sys
from collections import Counter
from dataclasses import dataclass, field
from operator import itemgetter
from types import CodeType, FrameType
from typing import Any, NamedTuple

from adversarial.examining import examine
from adversarial.game import Game, GameError, Move, Search, State, illegal, legal
from adversarial.tracing._recursion import calls_itself
from adversarial.tracing._states import States
from adversarial.tracing.trace import Node

DEEPEST = 200
EXAMINED_NODES = 50
EVENTS_PER_NODE = 60
UNWATCHED = {__name__, "adversarial.game", "adversarial.search.guard"}

Site = tuple[CodeType | None, int]  # A place in the search's code: a function and an instruction.


class Runaway(GameError):
    """A search too long or too deep to record."""


@dataclass(eq=False, slots=True)
class Call:
    """One call of a Python function during the search."""

    code: CodeType | None
    caller: "Call | None"
    site: Site
    node: Node | None  # The deepest node whose state is among the arguments.
    at: Node  # That node, or failing that the caller's.
    numbers: dict[str, float] = field(default_factory=dict)  # The numeric arguments.
    returned: Any = None
    raised: bool = False  # Whether an exception reached it.


class Event(NamedTuple):
    kind: str  # "call", "return", "line", "make" (a child) or "ask" (for moves or a utility).
    call: Call
    detail: Any = None


class Watcher:
    """Runs one search, and keeps `events` and the tree of nodes under `root`."""

    def __init__(self, game: Game, state: State, limit: int, lines: bool) -> None:
        self.game, self.limit, self.lines = game, limit, lines
        self.root = Node((), state, None)
        self.states = States(self.root)
        self.events: list[Event] = []
        self.recursive: set[CodeType] = set()
        self.call = Call(None, None, (None, 0), self.root, self.root)
        self.in_game = False
        self.runaway: Runaway | None = None
        self.went_around = False  # Whether the search used the game by some other name.
        self._frames: list[FrameType] = []
        self._open: Counter[CodeType] = Counter()
        self._arguments: dict[CodeType, tuple[str, ...] | None] = {}

    def run(self, search: Search) -> Any:
        spy, state = Spy(self), self.states.handed[self.root]
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return search(spy, state)
        finally:
            sys.settrace(previous)

    def site(self) -> Site:
        return self.call.code, self._frames[-1].f_lasti if self._frames else 0

    def log(self, kind: str, detail: Any = None) -> None:
        self.events.append(Event(kind, self.call, detail))
        if len(self.events) > EVENTS_PER_NODE * max(self.limit, 2_000):
            self.stop("The search goes on and on without reaching new nodes. Is a loop endless?")

    def stop(self, message: str) -> None:
        self.runaway = Runaway(message)  # Kept, in case the search swallows the exception.
        raise self.runaway

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if self.in_game:
            return None
        code = frame.f_code
        if code not in self._arguments:
            self._meet(frame)
        names = self._arguments[code]
        if names is None:
            return None
        call = Call(code, self.call, self.site(), None, self.call.at)
        given = frame.f_locals
        for name in names:
            value = given.get(name)
            node = self.states.held(value, self.call.at, entering=True)
            if node is None:
                if isinstance(value, int | float) and not isinstance(value, bool):
                    call.numbers[name] = value
            elif call.node is None or len(node.path) > len(call.node.path):
                call.node = call.at = node
        if self._open[code]:
            self.recursive.add(code)
        self._open[code] += 1
        self._frames.append(frame)
        self.call = call
        self.log("call")
        frame.f_trace_lines = self.lines
        return self._in_frame

    def _meet(self, frame: FrameType) -> None:
        """Decide, on its first call, whether and how to watch a function."""
        code, module = frame.f_code, str(frame.f_globals.get("__name__"))
        if code is getattr(self.game.result, "__code__", None):
            self.went_around = True
        if module in UNWATCHED or module.partition(".")[0] in sys.stdlib_module_names:
            self._arguments[code] = None
            return
        # A generator is "called" each time it resumes, so it cannot stand for a visit.
        count = code.co_argcount + code.co_kwonlyargcount
        self._arguments[code] = code.co_varnames[
            : 0 if code.co_flags & inspect.CO_GENERATOR else count
        ]
        if calls_itself(frame):
            self.recursive.add(code)

    def _in_frame(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "line":
            self.log("line", (frame.f_lineno, _variables(frame)))
        elif event == "exception" and arg[0] is not StopIteration:
            self.call.raised = True
        elif event == "return":
            self.call.returned = arg
            self.log("return")
            self._open[self._frames.pop().f_code] -= 1
            self.call = self.call.caller or self.call
        return self._in_frame


def _variables(frame: FrameType) -> dict[str, Any]:
    """Numbers as they are, and other plain data as short text, since it may yet change."""
    return {
        name: value if isinstance(value, int | float) else reprlib.repr(value)
        for name, value in frame.f_locals.items()
        if isinstance(value, int | float | str | tuple | list | None)
    }


class Spy:
    """The game that the search is handed. It answers as the real one does, and takes notes."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        if watcher.game.initial is watcher.root.state:
            self.initial = watcher.states.handed[watcher.root]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._watcher.game, name)

    def __deepcopy__(self, memo: Any = None) -> "Spy":
        return self

    __copy__ = __deepcopy__

    def __reduce__(self) -> Any:
        """A searcher that kept this game may be pickled later, by `check`. Send the real one."""
        return itemgetter(0), ([self._watcher.game],)

    def _ask(self, question: str, state: State, *more: Any, note: bool = False) -> Any:
        watcher = self._watcher
        watcher.in_game = True
        try:
            node = watcher.states.find(state, watcher.call.at)
            if node and note and node is not watcher.call.at:
                watcher.log("ask", (node, watcher.site()))
            return getattr(watcher.game, question)(node.state if node else state, *more)
        finally:
            watcher.in_game = False

    def to_move(self, state: State) -> Any:
        return self._ask("to_move", state)

    def is_terminal(self, state: State) -> Any:
        return self._ask("is_terminal", state)

    def actions(self, state: State) -> Any:
        return self._ask("actions", state, note=True)

    def utility(self, state: State, player: int) -> Any:
        return self._ask("utility", state, player, note=True)

    def result(self, state: State, move: Move) -> State:
        watcher = self._watcher
        watcher.in_game = True
        try:
            parent = watcher.states.find(state, watcher.call.at)
            if parent is None:  # A state of the search's own making: no part of the tree.
                return watcher.game.result(state, move)
            try:
                child = parent.made[move]
            except (KeyError, TypeError):
                child = None
            child = child or self._make(parent, move)
            watcher.log("make", (child, watcher.site()))
            return watcher.states.handed[child]
        finally:
            watcher.in_game = False

    def _make(self, parent: Node, move: Move) -> Node:
        watcher, game = self._watcher, self._watcher.game
        count = len(watcher.states.handed)
        if count >= watcher.limit:
            watcher.stop(
                f"The search made more than {watcher.limit:,} nodes, which is the limit here. "
                "Start from a later position, or stop the search at a depth."
            )
        if len(parent.path) >= DEEPEST:
            watcher.stop(
                f"The search went {DEEPEST} moves deep without ending. If a position can repeat, "
                "the game tree is infinite: stop the search at a depth."
            )
        if not legal(game, parent.state, move):
            raise illegal(game, parent.state, move)
        child = Node((*parent.path, move), game.result(parent.state, move), parent)
        if count < EXAMINED_NODES:
            examine(game, child.state)
        parent.made[move] = child
        watcher.states.add(child)
        return child
