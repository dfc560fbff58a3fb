"""Dice, scatter, decks and exact odds."""
