"""Chapter 7. Heuristics."""
