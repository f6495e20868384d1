"""The picture that shows a learner's search next to a right one."""

from adversarial import drawing
from adversarial.checking._report import Fault
from adversarial.checking._trial import trying
from adversarial.drawing import Figure
from adversarial.game import Game, Search, State
from adversarial.tracing import record


def beside(theirs: Search, expected: Search, game: Game, state: State, about: str) -> Figure:
    """Draw what the learner's search does from `state`, and what the expected one does.

    `about` names the case, as it does for `trying`. If the learner's search cannot be recorded,
    only the expected one is drawn, so that the picture never changes a verdict.
    """
    expected_trace = record(expected, game, state)
    try:
        with trying(about):
            their_trace = record(theirs, game, state)
    except Fault:
        caption = "Expected (your search could not be recorded)"
        return drawing.side_by_side({caption: drawing.draw(expected_trace)})
    return drawing.side_by_side(
        {"Your search": drawing.draw(their_trace), "Expected": drawing.draw(expected_trace)}
    )
