"""The save file: writing it, reading it back, and the history that it holds."""
