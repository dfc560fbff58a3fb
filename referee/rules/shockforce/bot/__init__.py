"""Shock Force's bots. Each lists the orders that a unit could be given, and plays the one that should gain most."""
