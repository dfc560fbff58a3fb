"""Commands that work on the game's record, and not on its table."""
