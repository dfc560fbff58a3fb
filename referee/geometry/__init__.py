"""Geometry only: measures, shapes, terrain, sight, templates and paths."""
