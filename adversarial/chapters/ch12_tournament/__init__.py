"""Chapter 12. The tournament."""
