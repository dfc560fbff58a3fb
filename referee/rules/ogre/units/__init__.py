"""What the units are, and how they hold together."""
