"""The rules of each game, a folder apiece."""
