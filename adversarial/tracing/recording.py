"""`record`, which runs a search and returns a trace of what it did."""

from adversarial.examining import examine
from adversarial.game import Game, GameError, Search, State, require_game
from adversarial.search.budget import collector_paused
from adversarial.tracing._assemble import assemble
from adversarial.tracing._watch import Watcher
from adversarial.tracing.trace import Trace

MOST_NODES = 100_000


def record(search: Search, game: Game, state: State = None, *, limit: int = MOST_NODES) -> Trace:
    """Run `search(game, state)` and return what it did. `state` defaults to `game.initial`.

    A search that makes more than `limit` nodes, or goes 200 moves deep, ends in a `GameError`.
    """
    trace = attempt(search, game, state, limit=limit)
    if trace.error:
        raise trace.error
    return trace


def attempt(search: Search, game: Game, state: State, limit: int, lines: bool = False) -> Trace:
    """Record a search that may fail. The trace then runs up to the failure, and holds the error.

    With `lines`, the trace also has a step for each line of the search's code.
    """
    if not callable(search):
        raise TypeError(
            f"The search comes first, and must be a function, not {search!r}. "
            "Pass it by name without calling it, as in record(minimax, game)."
        )
    require_game(game)
    if state is None:
        state = game.initial
    examine(game, state)

    watcher = Watcher(game, state, limit, lines)
    answer = None
    error = None
    try:
        answer = watcher.run(search)
    except Exception as raised:
        error = raised

    root = watcher.states.root
    if watcher.log.runaway:
        raise watcher.log.runaway from None
    if watcher.used_real_game and not root.children:
        raise GameError(
            "The search did not use the game that it was given, so there was nothing to record. "
            "Does it use a global variable in place of its first argument?"
        )
    with collector_paused():  # Nearly every new object is kept, so collecting would waste time.
        trace = assemble(game, root, watcher.log.events, answer, finished=error is None)
    trace.error = error
    return trace
