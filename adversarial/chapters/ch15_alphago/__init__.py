"""Chapter 15. AlphaGo."""
