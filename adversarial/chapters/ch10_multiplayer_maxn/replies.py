"""What a learner's search returns on each case, and what those replies show."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from adversarial.checking import Fault, KnownFault, Position, likely_fault, require_pair, trying
from adversarial.game import Game, Move, Search, State


class Cause(NamedTuple):
    """A short name for a fault, and advice."""

    kind: str
    advice: str


NO_MOVE = Cause(
    "no move",
    "The move is always `None`. With the best value, keep your own move, and not the one that came "
    "back from the child.",
)
FIRST_MOVE = Cause("first move", "It always gives the first move. Change it when the best changes.")
LAST_MOVE = Cause("last move", "It always gives the last move. Keep a move only when it is better.")
SCORE_AS_MOVE = Cause("score as move", "It gives the value again, in place of the move.")
STATE_AS_MOVE = Cause("state as move", "It gives the next state. Give the move that leads to it.")
INDEX_AS_MOVE = Cause("index as move", "It gives the move's place in the list, and not the move.")
REPLY_AS_MOVE = Cause(
    "reply as move",
    "It passes up a move from further down. Keep the child's value, but your own move.",
)


class Reply(NamedTuple):
    """What a search returned on one case."""

    case: Position
    value: Any
    move: Move


def ask(search: Search, case: Position) -> Reply:
    """Call the search, which must return a pair."""
    about = str(case)
    with trying(about):
        returned = search(*case.start())
    require_pair(returned, about)
    return Reply(case, *returned)


def ask_all(search: Search, cases: Iterable[Position]) -> list[Reply]:
    """Collect evidence. A case that raises an error must not hide the failure that was found."""
    replies = []
    for case in cases:
        try:
            replies.append(ask(search, case))
        except Fault:
            continue
    return replies


def fitting_fault(
    faults: Iterable[KnownFault],
    failure: Reply,
    replies: Sequence[Reply],
    is_right: Callable[[Reply], bool],
    agrees: Callable[[Any, Reply], bool],
) -> Cause | None:
    """Find a known fault that fits the replies. It must also fit the wrong ones, taken alone."""
    wrong = [reply for reply in replies if not is_right(reply)]
    for fault in faults:
        if all(likely_fault([fault], failure, some, agrees) for some in (wrong, replies)):
            return Cause(fault.kind, fault.advice)
    return None


def cause_of_wrong_move(replies: Sequence[Reply], best: Callable[[Reply], list[Move]]) -> Cause:
    """Say what a search with right values gives as its move. `best(reply)` lists the best."""
    # For each mistake, the things that a search which makes it may give as its move.
    mistakes: dict[Cause, Callable[[Reply], list[Any]]] = {
        NO_MOVE: lambda reply: [None],
        FIRST_MOVE: lambda reply: _legal(reply)[:1],
        LAST_MOVE: lambda reply: _legal(reply)[-1:],
        SCORE_AS_MOVE: lambda reply: [reply.value],
        STATE_AS_MOVE: lambda reply: _children(*reply.case.start()),
        INDEX_AS_MOVE: lambda reply: [_legal(reply).index(move) for move in best(reply)],
    }
    for cause, given in mistakes.items():
        if all(repr(reply.move) in map(repr, given(reply)) for reply in replies):
            return cause
    if any(reply.move not in [None, *_legal(reply)] for reply in replies) and all(
        reply.move in [None, *_moves_below(*reply.case.start())] for reply in replies
    ):
        return REPLY_AS_MOVE
    return Cause("wrong move", "Return the move that led to the best value.")


def _legal(reply: Reply) -> list[Move]:
    game, state = reply.case.start()
    return list(game.actions(state))


def _children(game: Game, state: State) -> list[State]:
    return [game.result(state, move) for move in game.actions(state)]


def _moves_below(game: Game, state: State) -> list[Move]:
    """List the moves of `state`, and of every node below it."""
    if game.is_terminal(state):
        return []
    moves = list(game.actions(state))
    for child in _children(game, state):
        moves += _moves_below(game, child)
    return moves
