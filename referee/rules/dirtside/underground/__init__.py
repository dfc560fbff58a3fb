"""The Bugs' holes and tunnels, and who knows of them."""
