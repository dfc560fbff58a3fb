"""Dirtside II's bots. Every gain is counted in marker points, as a change in the side's lead."""
