"""Working out what a click on a board means.

A move may take several clicks. The places that have been clicked so far are the `picked` places.
A further click may finish a move, go on with one, start another, or mean nothing.
"""

from typing import NamedTuple

from adversarial.picture import Clicks, Picture, Place

Picked = tuple[Place, ...]


class Meaning(NamedTuple):
    """What a click on one place would do."""

    picked: Picked  # The clicks that count, ending with this one.
    moves: list[Clicks]  # The moves that start with those clicks. There is at least one.

    def finished_move(self) -> Clicks | None:
        """Return the move that this click makes, or None if the player has more to choose."""
        first = self.moves[0]
        # A picture may list one move twice, so compare the moves and do not just count them.
        is_settled = all(clicks.move == first.move for clicks in self.moves)
        if is_settled and any(clicks.places == self.picked for clicks in self.moves):
            return first
        return None

    def is_last_click(self) -> bool:
        """Tell whether every move that is left needs no more clicks on the board."""
        return all(clicks.places == self.picked for clicks in self.moves)


def meanings(picture: Picture, picked: Picked) -> dict[Place, Meaning]:
    """Return the meaning of a click on each place where a click means something."""
    found: dict[Place, Meaning] = {}
    # A click goes on from as many of the earlier clicks as it can. So longer starts come later
    # here, and replace the shorter ones.
    for length in range(len(picked) + 1):
        start = picked[:length]
        moves_by_place: dict[Place, list[Clicks]] = {}
        for clicks in picture.moves:
            if len(clicks.places) > length and clicks.places[:length] == start:
                moves_by_place.setdefault(clicks.places[length], []).append(clicks)
        for place, moves in moves_by_place.items():
            found[place] = Meaning((*start, place), moves)
    return found


def shortcuts(picture: Picture) -> dict[Place, Clicks]:
    """Return the move of each place that the picture lists under `also`."""
    found = {}
    for clicks in picture.moves:
        for place in clicks.also:
            found[place] = clicks
    return found


def choices(picture: Picture, picked: Picked) -> list[Clicks]:
    """Return the moves whose clicks are exactly `picked`. The player chooses one with a button."""
    return [clicks for clicks in picture.moves if clicks.places == picked]
