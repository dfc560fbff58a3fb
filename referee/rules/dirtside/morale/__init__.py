"""Morale."""
