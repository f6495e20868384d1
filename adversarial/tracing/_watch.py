"""Running a search, and logging every call of a function that it makes.

Python tells a function given to `sys.settrace` about each call, line and return. At each call, the
watcher reads the arguments. In `alphabeta(game, child, 3, inf)`, it knows `child` as the state of
the node (1,), and it keeps the numbers under their names: alpha = 3 and beta = inf.
"""

import inspect
import reprlib
import sys
from types import CodeType, FrameType
from typing import Any

from adversarial.game import Game, Search, State
from adversarial.tracing._log import Call, Called, Function, Log, ReachedLine, Returned
from adversarial.tracing._recursion import calls_itself
from adversarial.tracing._spy import GameWatcher, Spy
from adversarial.tracing._states import States

# A loop that makes no nodes is taken to be endless once the log has this many events for each
# node that the search may make. A small limit on nodes still allows `LEAST_EVENTS`.
EVENTS_PER_NODE = 60
LEAST_EVENTS = 120_000

# These modules help a search and are no part of it. The standard library is not watched either.
UNWATCHED = {Spy.__module__, "adversarial.game", "adversarial.search.guard"}


class Watcher:
    """Runs one search. Afterwards `log` holds its events, and `states` the nodes that it made."""

    def __init__(self, game: Game, state: State, most_nodes: int, lines: bool) -> None:
        self.states = States(state)
        self.log = Log(self.states.root, max(EVENTS_PER_NODE * most_nodes, LEAST_EVENTS))
        self.used_real_game = False  # Whether the search called `result` without the spy.
        self._game = game
        self._spy = Spy(GameWatcher(game, self.states, self.log, most_nodes))
        self._lines = lines  # Whether to log each line too.
        self._functions: dict[CodeType, Function | None] = {}  # None if it is not watched.

    def run(self, search: Search) -> Any:
        """Run `search` on the stand-in for the game, and return its answer."""
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return search(self._spy, self.states.root.handed)
        finally:
            sys.settrace(previous)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Log a call. Python sends the call's later events to the function that this returns."""
        log = self.log
        if log.in_game:
            return None
        try:
            function = self._functions[frame.f_code]
        except KeyError:
            function = self._functions[frame.f_code] = self._describe(frame)
        if function is None:
            return None

        if function.open_calls:
            function.is_recursive = True
        function.open_calls += 1
        log.call = self._read_call(function, frame)
        log.frames.append(frame)
        log.add(Called(log.call))
        frame.f_trace_lines = self._lines
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Log a line, an exception or the return of the innermost call."""
        log = self.log
        call = log.call
        if event == "return":
            call.returned = argument
            log.add(Returned(call))
            call.function.open_calls -= 1
            log.frames.pop()
            log.call = call.caller or call
        elif event == "line":
            log.add(ReachedLine(call, frame.f_code, frame.f_lineno, _variables(frame)))
        elif event == "exception":
            kind, _, _ = argument
            if kind is not StopIteration:  # That one only ends a loop.
                call.raised = True
        return self._on_event

    def _describe(self, frame: FrameType) -> Function | None:
        """Describe a function on its first call. Return None if it is not to be watched."""
        code = frame.f_code
        if code is getattr(self._game.result, "__code__", None):
            self.used_real_game = True
        module = str(frame.f_globals.get("__name__"))
        package, _, _ = module.partition(".")
        if module in UNWATCHED or package in sys.stdlib_module_names:
            return None
        return Function(
            code.co_name,
            _argument_names(code),
            is_anonymous=code.co_name.startswith("<"),  # Such as <lambda> and <listcomp>.
            is_recursive=calls_itself(frame),
        )

    def _read_call(self, function: Function, frame: FrameType) -> Call:
        """Find the state and the numbers among the arguments of a call that is beginning."""
        caller = self.log.call
        given = frame.f_locals
        deepest = None
        numbers: dict[str, float] = {}
        for name in function.arguments:
            argument = given.get(name)
            node = self.states.node_of_argument(argument, caller.at)
            if node:
                if deepest is None or node.depth > deepest.depth:
                    deepest = node
            elif isinstance(argument, (int, float)) and not isinstance(argument, bool):
                numbers[name] = argument
        at = deepest or caller.at
        has_state = deepest is not None
        descends = at.depth > caller.at.depth
        return Call(function, caller, self.log.site(), at, has_state, descends, numbers)


def _argument_names(code: CodeType) -> tuple[str, ...]:
    # A generator is "called" each time that it resumes, so its call cannot stand for a visit.
    if code.co_flags & inspect.CO_GENERATOR:
        return ()
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def _variables(frame: FrameType) -> dict[str, Any]:
    """Copy the local variables that are worth showing."""
    variables: dict[str, Any] = {}
    for name, value in frame.f_locals.items():
        if isinstance(value, int | float):
            variables[name] = value
        elif isinstance(value, str | tuple | list | None):
            variables[name] = reprlib.repr(value)  # As text, because a list may change later.
    return variables
