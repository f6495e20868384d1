"""Chapter 2. Game trees."""
