"""See ch03_minimax/giveaways.py."""

from adversarial.chapters.ch03_minimax.giveaways import ENGINES, SEARCHES

__all__ = ["ENGINES", "SEARCHES"]
