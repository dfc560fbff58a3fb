"""Finding a scenario or a save, and opening it as a game."""
