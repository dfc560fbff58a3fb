"""The umpire's page for photographs. Taps become the lines of `photos/commands.py`."""
