"""Chapter 4. Alpha-beta."""
