"""How much of each stage of training to do."""

from dataclasses import dataclass, fields
from math import isfinite

from adversarial.games import Go

LIMITS = {"size": (3, 7), "channels": (1, 256), "layers": (1, 20), "seed": (0, 2**32)}
LIMITS |= {"rounds": (2, 1_000), "teacher_simulations": (1, 2_000_000)}


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Every stage runs for `rounds`, and is saved after each. Games and steps are for a round."""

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
        for name in (field.name for field in fields(self) if field.name != "komi"):
            given, (least, most) = getattr(self, name), LIMITS.get(name, (2, 100_000))
            if type(given) is not int or not least <= given <= most:
                raise ValueError(
                    f"{name} is a whole number from {least} to {most:,}, not {given!r}."
                )
        if type(self.komi) not in (int, float) or not isfinite(self.komi):
            raise ValueError(f"komi is a number of points, such as 7.5, not {self.komi!r}.")

    @property
    def game(self) -> Go:
        return Go(self.size, self.komi)
