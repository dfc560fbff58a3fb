"""Ogre, with Jump Trooper, Exercise T and Badlands."""
