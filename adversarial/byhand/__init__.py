"""Searches done on paper: small trees to set, and the marking of what a learner wrote on them."""

from adversarial.byhand.marking import pruning_mistake

__all__ = ["pruning_mistake"]
