"""Chapter 9. The horizon effect."""
