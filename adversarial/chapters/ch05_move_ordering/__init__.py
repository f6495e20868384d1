"""Chapter 5. Move ordering."""
