"""The usual ways to return the wrong move, judged against a model that gives the same values."""

from collections.abc import Sequence
from typing import NamedTuple

from adversarial.chapters.ch03_minimax.faults import Cause
from adversarial.chapters.ch03_minimax.matching import Match
from adversarial.chapters.ch03_minimax.model import PLAIN, Imitation
from adversarial.chapters.ch03_minimax.probes import Sighting
from adversarial.chapters.ch03_minimax.window_faults import WRONG_WINDOW
from adversarial.checking import KnownFault
from adversarial.game import Move


class Choice(NamedTuple):
    """A move that a search returned, and what it had to choose from."""

    seen: Sighting
    values: dict[Move, float]  # What came back for each move that it tried, for the chooser.
    worth: dict[Move, float]  # What would have come back with no pruning.

    @property
    def is_right(self) -> bool:
        if self.seen.move not in _best_of(self.values):
            return False
        first_best = _best_of(self.values)[0]
        return self.worth[self.seen.move] >= self.worth[first_best]


def _best_of(values: dict[Move, float]) -> list[Move]:
    best = max(values.values())
    return [move for move, value in values.items() if value == best]


def returns_no_move(choice: Choice) -> bool:
    return choice.seen.move is None


def returns_the_score(choice: Choice) -> bool:
    return choice.seen.move in (choice.seen.value, -choice.seen.value)


def returns_a_state(choice: Choice) -> bool:
    return choice.seen.move in list(choice.seen.game.nodes)


def returns_a_reply(choice: Choice) -> bool:
    is_a_leafs_reply = choice.seen.move is None
    return is_a_leafs_reply or any(choice.seen.move in path[1:] for path in choice.seen.game.nodes)


def returns_an_index(choice: Choice) -> bool:
    moves = choice.seen.game.actions(())
    return choice.seen.move in [moves.index(move) for move in _best_of(choice.values)]


def takes_a_seeming_tie(choice: Choice) -> bool:
    return choice.seen.move in _best_of(choice.values)


def returns_the_last_move(choice: Choice) -> bool:
    return bool(choice.seen.move == list(choice.values)[-1])


def returns_the_first_move(choice: Choice) -> bool:
    return bool(choice.seen.move == next(iter(choice.values)))


def returns_the_worst_move(choice: Choice) -> bool:
    return choice.seen.move in _best_of({move: -value for move, value in choice.values.items()})


KEEP_MOVE_WITH_VALUE = "Change the best move when, and only when, you change the best value."
FAIL_HARD_TIES = (
    "In a fail-hard search, `>=` has the same effect: every worse move comes back as a bound, and "
    "seems to tie. A later move has to be strictly better."
)
NOT_MOVES = ("no move", "score as move", "state as move")
FIXED_MOVES = ("first move", "last move")

# Each of these is named if it explains every wrong move.
WRONG_MOVES = [
    KnownFault(
        "no move",
        returns_no_move,
        "No move is returned. Whenever you keep a better value, keep the move that you tried, not "
        "the one that the child returned: at a leaf that is `None`.",
    ),
    KnownFault(
        "score as move",
        returns_the_score,
        "You return the score in place of the move that earns it.",
    ),
    KnownFault(
        "state as move", returns_a_state, "You return a state. Return the move that leads to it."
    ),
    KnownFault(
        "reply as move",
        returns_a_reply,
        "You return a reply that was found further down. Use a child's value, but pair it with the "
        "move that you tried. If the best move is kept in a global or an attribute, deeper calls "
        "overwrite it.",
    ),
    KnownFault(
        "index as move",
        returns_an_index,
        "You return the best move's place in the list of actions. Return the move itself.",
    ),
    KnownFault(
        "last move",
        returns_the_last_move,
        f"You return the last move whatever it is worth. {KEEP_MOVE_WITH_VALUE}",
    ),
    KnownFault(
        "first move",
        returns_the_first_move,
        f"You return the first move whatever it is worth. {KEEP_MOVE_WITH_VALUE}",
    ),
    KnownFault(
        "pruned tie",
        takes_a_seeming_tie,
        "You take a move that only seems to tie. Its search was cut short, so its number came back "
        "as a bound, and it is really worse. Of moves that come back with the same number, keep "
        "the first: a later one has to be strictly better.",
    ),
    KnownFault(
        "move for the other side",
        returns_the_worst_move,
        "The move is chosen for the wrong player: it is the worst one for the player to move. MAX "
        "takes the move with the largest value, and MIN the one with the smallest.",
    ),
]


def cause_of_wrong_moves(sightings: Sequence[Sighting], matches: Sequence[Match]) -> list[Cause]:
    """Name the fault in the choice of a move, if there is one and it is known."""
    explanations = []
    for match in matches:
        choices = _choices(sightings, match)
        wrong = [choice for choice in choices if not choice.is_right]
        if not wrong:
            return []
        # A move that is always the first or the last must be so when it happens to be right, too.
        movers = {choice.seen.tree.mover for choice in wrong}
        alike = [choice for choice in choices if choice.seen.tree.mover in movers]
        for fault in WRONG_MOVES:
            if _spoils_the_choice(match):
                fits = fault.kind in NOT_MOVES and all(map(fault.model, choices))
            else:
                fits = all(map(fault.model, alike if fault.kind in FIXED_MOVES else wrong))
            if fits:
                explanations.append(fault)
        if explanations and explanations[0].kind not in ("last move", "pruned tie"):
            break  # Only those two depend on the style.
    if not explanations:
        return []
    fault = min(explanations, key=WRONG_MOVES.index)
    prunes = any(seen.skips_leaves for seen in sightings)
    if fault.kind == "last move" and prunes:
        return [Cause(fault.kind, f"{fault.advice} {FAIL_HARD_TIES}")]
    return [Cause(fault.kind, fault.advice)]


def _spoils_the_choice(match: Match) -> bool:
    """Tell whether the mistakes in the values could lead to a wrong move by themselves."""
    in_loop = match.changes("is_better", "returns_latest", "shares_best", "tried")
    return in_loop or any(mistake in WRONG_WINDOW for mistake in match.mistakes)


def _choices(sightings: Sequence[Sighting], match: Match) -> list[Choice]:
    """Give the choices in which the model's own loop keeps a move that earns its value."""
    no_cuts = PLAIN._replace(root_is_max=match.style.root_is_max)
    choices = []
    for seen in sightings:
        model = match.imitate(seen.tree)
        if seen.error or not model.root_has_move:
            continue
        if abs(model.value) == abs(max(model.root_values.values())):
            unpruned = Imitation(seen.tree, no_cuts, match.steps)
            choices.append(Choice(seen, model.root_values, unpruned.root_values))
    return choices
