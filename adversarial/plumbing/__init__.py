"""What any program needs, and what knows nothing of games. It imports only the standard library."""
