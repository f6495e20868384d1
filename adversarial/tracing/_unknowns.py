"""The sentences that say what a trace could not read from the search's code, and why."""

from collections.abc import Mapping

from adversarial.tracing._walk import Visit
from adversarial.tracing.explain import cut_is_safe
from adversarial.tracing.trace import Node, Trace

NO_VALUES = "?: the code returned no number for that node, and kept none that could be tied to it."
UNCLEAR_VALUES = "?: the code returned several numbers there, and none is clearly the value."
NO_ROOT_VALUE = "?: the search returned a move, and no value for the root."
NO_WINDOWS = "No α and β are shown: no two numbers that the code passes down are clearly them."
NO_COUNTS = (
    "This search plays random games, but its counts of visits could not be tied to the nodes."
)
LEAVES_READ_IN_ADVANCE = "The code read all the leaves in advance, so none is shown as pruned."
OWN_LEAF_VALUES = "A leaf shows its utility. Under it is the number that the code made of that."
TURNED_SIGNS = "Where the code holds a value for MIN, its sign is turned. All shown are MAX's."


def notes_on(
    trace: Trace, visits: Mapping[Node, Visit], utilities: Mapping[Node, float]
) -> list[str]:
    """List what the reader of a trace must know, so as not to take more from it than it shows."""
    notes = []
    unknown = [node for node in trace.nodes if node.value is None and not node.abandoned]
    if unknown == [trace.root] and trace.move is not None:
        notes.append(NO_ROOT_VALUE)
    elif unknown:
        workers = [visits[node].worker for node in unknown]
        is_unclear = any(worker and len(worker.results) > 1 for worker in workers)
        notes.append(UNCLEAR_VALUES if is_unclear else NO_VALUES)
    if trace.viewpoint not in ("max", "vector"):
        notes.append(TURNED_SIGNS)
    if any(node.value not in (utility, None) for node, utility in utilities.items()):
        notes.append(OWN_LEAF_VALUES)
    if _prunes_without_windows(trace):
        notes.append(NO_WINDOWS)
    return notes


def _prunes_without_windows(trace: Trace) -> bool:
    if trace.viewpoint == "vector" or any(node.window for node in trace.nodes):
        return False
    cut = next((node for node in trace.nodes if node.skipped), None)
    return cut is not None and not isinstance(cut.value, bool) and cut_is_safe(cut)
