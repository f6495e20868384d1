"""Searches done on paper: small trees to set, and the marking of what a learner wrote on them."""
