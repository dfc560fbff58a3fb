"""What the screen, the looks and the printed sheets say of the game."""
