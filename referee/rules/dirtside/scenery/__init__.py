"""What gunfire does to the table: ruins, fires and smoke."""
