"""Chapter 13. Solving Isolation."""
