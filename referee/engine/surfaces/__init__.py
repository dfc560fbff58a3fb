"""What games are played on: a table that is measured in inches, or a map of hexes."""
