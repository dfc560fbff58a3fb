"""Starship Troopers for Dirtside II."""
