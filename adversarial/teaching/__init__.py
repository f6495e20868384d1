"""What the commands `grade`, `worksheet` and `flashcards` do, and the function `progress`."""

__all__: list[str] = []
