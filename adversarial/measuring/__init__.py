"""Measuring a search or an agent on any game: its nodes, and its mistakes."""

from adversarial.measuring._counting import Counted, count_nodes
from adversarial.measuring._positions import random_positions, solved_positions
from adversarial.measuring._truth import blunders

__all__ = ["Counted", "blunders", "count_nodes", "random_positions", "solved_positions"]
