"""Starship Troopers for Shock Force, after R. C. Heath's conversion."""
