"""Declaring commands, and reading what is typed."""
