"""Chapter 8. Iterative deepening."""
