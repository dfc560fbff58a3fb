"""Turning taps and drags into ordinary lines. It works from the commands' declarations, on what the sender knows."""
