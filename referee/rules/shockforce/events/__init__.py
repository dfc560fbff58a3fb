"""The event deck, and all that its cards bring."""
