"""Evaluation functions. `evaluate(state, player)` says how good `state` is for `player`."""

from adversarial.game import null
from adversarial.heuristics.chess import material
from adversarial.heuristics.isolation import (
    centre,
    improved,
    move_share,
    open_moves,
    partition_aware,
    reachable,
    two_step,
)
from adversarial.heuristics.isolation_bitboards import territory
from adversarial.heuristics.linear import Linear, normalised

__all__ = [
    "Linear",
    "centre",
    "improved",
    "material",
    "move_share",
    "normalised",
    "null",
    "open_moves",
    "partition_aware",
    "reachable",
    "territory",
    "two_step",
]
