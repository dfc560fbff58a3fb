"""The map of a measured table with its close-up, and the map of hexes."""
