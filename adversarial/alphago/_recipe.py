"""How much of each stage of training to do."""

from dataclasses import dataclass, fields
from math import inf

from adversarial.games import Go
from adversarial.plumbing.numbers import require_number, whole_number
from adversarial.search.monte_carlo import MOST_SIMULATIONS

# The least and the most of each whole number.
LIMITS = {
    "size": (3, 7),
    "channels": (1, 256),
    "layers": (1, 20),
    "seed": (0, 2**32),
    "rounds": (2, 1_000),  # The games of the first round are held out, so one is not enough.
    "teacher_simulations": (1, MOST_SIMULATIONS),
}
OTHER_LIMITS = (2, 100_000)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The settings of a training run.

    Every stage runs for `rounds`, and is saved after each round. The numbers of games and of steps
    are for one round.
    """

    size: int = 7
    komi: float = 7.5
    channels: int = 32
    layers: int = 5
    seed: int = 0
    rounds: int = 30
    teacher_simulations: int = 2_000
    teacher_games: int = 100
    supervised_steps: int = 400
    reinforce_steps: int = 45
    value_games: int = 4_096
    value_steps: int = 500

    def __post_init__(self) -> None:
        # A recipe is stored as JSON, so each number becomes a plain int or float. The class is
        # frozen, and only `object.__setattr__` can change a field.
        require_number("komi", self.komi, least=-inf)
        if not isinstance(self.komi, int):
            object.__setattr__(self, "komi", float(self.komi))
        for field in fields(self):
            if field.name != "komi":
                least, most = LIMITS.get(field.name, OTHER_LIMITS)
                number = whole_number(field.name, getattr(self, field.name), least, most)
                object.__setattr__(self, field.name, number)

    @property
    def game(self) -> Go:
        """The game that is learned."""
        return Go(self.size, self.komi)
