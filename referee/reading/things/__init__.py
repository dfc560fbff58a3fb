"""Filling a line's chart with all that its words could mean."""
