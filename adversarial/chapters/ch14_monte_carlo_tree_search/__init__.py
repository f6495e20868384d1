"""Chapter 14. Monte Carlo tree search."""
