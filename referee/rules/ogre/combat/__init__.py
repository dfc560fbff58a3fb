"""Fire, close combat and casualties."""
