"""Automatic sides and simulation. A bot sends commands like anyone else."""
