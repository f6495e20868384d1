"""The log of a running search: its calls, and what it asked of the game.

The log holds only facts, and draws no conclusions. Minimax on the tree `[3, 5]` logs:

    Called    minimax at ()
    Made      the child (0,)
    Called    minimax at (0,)
    Returned  (3, None)
    Made      the child (1,)
    Called    minimax at (1,)
    Returned  (5, None)
    Returned  (5, 1)
"""

from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn

from adversarial.game import GameError
from adversarial.tracing._states import MadeNode


class Runaway(GameError):
    """A search is too long or too deep to record."""


@dataclass(eq=False, slots=True)
class Function:
    """A Python function that ran during the search. All its calls share this object."""

    name: str
    arguments: tuple[str, ...] = ()  # The names of the arguments that are read on each call.
    is_anonymous: bool = False  # Whether it is a lambda or a comprehension.
    is_recursive: bool = False  # Whether it calls itself, or could on a deeper tree.
    open_calls: int = 0  # How many of its calls have begun and not yet returned.


class Site(NamedTuple):
    """A place in the search's code. Two calls on one line have different sites."""

    function: Function
    instruction: int


@dataclass(eq=False, slots=True)
class Call:
    """One call of a function during the search."""

    function: Function
    # The call that made this one. The log's first call stands for `record`, and has None.
    caller: "Call | None"
    # Where in the caller's code this call was made.
    site: Site
    # The deepest node whose state is among the arguments. If there is none, the caller's node.
    at: MadeNode
    # Whether the state of `at` is among the arguments.
    has_state: bool
    # Whether `at` is deeper in the tree than the caller's node.
    descends: bool
    # The arguments that are numbers, by name.
    numbers: dict[str, float]
    returned: Any = None
    # Whether an exception reached this call, even if the call then caught it.
    raised: bool = False

    @property
    def failed(self) -> bool:
        """Whether an exception left this call with nothing to return."""
        return self.raised and self.returned is None

    def named(self) -> "Call":
        """Give this call, or for a lambda or a comprehension the named function around it.

        A lambda that takes the search down to a child counts as a function of its own.
        """
        call = self
        while call.function.is_anonymous and not call.descends and call.caller:
            call = call.caller
        return call


@dataclass(slots=True)
class Event:
    """Something that happened while `call` was the innermost running call."""

    call: Call


@dataclass(slots=True)
class Called(Event):
    """The call began."""


@dataclass(slots=True)
class Returned(Event):
    """The call ended, by a `return` or by an exception."""


@dataclass(slots=True)
class ReachedLine(Event):
    """The call is about to run a line of its code."""

    code: CodeType
    number: int
    variables: dict[str, Any]


@dataclass(slots=True)
class Made(Event):
    """The call got a child from `game.result`."""

    child: MadeNode
    site: Site


@dataclass(slots=True)
class Asked(Event):
    """The call asked the game for the moves or the utility of a node other than its own."""

    node: MadeNode
    site: Site


class Log:
    """The events of one search so far, and where in its code the search is at present."""

    def __init__(self, root: MadeNode, most_events: int) -> None:
        self.events: list[Event] = []
        self.frames: list[FrameType] = []  # Of the running calls. The innermost is the last.
        self.in_game = False  # While the game's own code runs, its calls are not logged.
        self.runaway: Runaway | None = None
        self._most_events = most_events

        outside = Function(name="")
        self.call = Call(
            outside, None, Site(outside, 0), root, has_state=True, descends=False, numbers={}
        )

    def site(self) -> Site:
        """Give the place that the innermost call has reached."""
        instruction = self.frames[-1].f_lasti if self.frames else 0
        return Site(self.call.function, instruction)

    def add(self, event: Event) -> None:
        self.events.append(event)
        if len(self.events) > self._most_events:
            self.stop("The search goes on and on without reaching new nodes. Is a loop endless?")

    def stop(self, message: str) -> NoReturn:
        """End the search with an error. The error is kept too, because the search may catch it."""
        self.runaway = Runaway(message)
        raise self.runaway
