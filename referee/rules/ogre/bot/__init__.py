"""Ogre's bot, which plays any side by what each order is expected to gain."""
