"""Ogre's bot."""
