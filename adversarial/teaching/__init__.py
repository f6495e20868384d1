"""What the commands `grade`, `worksheet` and `flashcards` do."""

__all__: list[str] = []
