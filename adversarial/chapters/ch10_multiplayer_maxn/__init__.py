"""Chapter 10. More than two players."""
