"""Chapter 3. Minimax."""
