"""Chapter 6. Transpositions."""
