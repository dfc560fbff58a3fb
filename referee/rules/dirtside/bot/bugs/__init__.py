"""What only the Bugs' bot does."""
