"""Chapter 1. Formal games."""
