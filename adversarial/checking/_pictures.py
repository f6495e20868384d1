"""The picture that shows a learner's search next to a right one."""

from adversarial import drawing
from adversarial.checking._trial import trying
from adversarial.drawing import Figure
from adversarial.game import Game, Search, State
from adversarial.tracing import record


def beside(theirs: Search, expected: Search, game: Game, state: State, about: str) -> Figure:
    """Draw what the learner's search does from `state`, and what the expected one does.

    `about` names the case, as it does for `trying`.
    """
    with trying(about):
        their_trace = record(theirs, game, state)
    expected_trace = record(expected, game, state)
    return drawing.side_by_side(
        {"Your search": drawing.draw(their_trace), "Expected": drawing.draw(expected_trace)}
    )
