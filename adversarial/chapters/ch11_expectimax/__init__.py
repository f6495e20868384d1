"""Chapter 11. Expectimax."""
