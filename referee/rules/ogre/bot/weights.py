"""The bot's tastes. Gains are in victory points, and every distance and chance comes from the book and the table."""

POST = 50
"""The worth of a command post, which scores no points but decides the game."""
DISABLING = 0.5
"""The share of a unit's worth that is gained by disabling it."""
RAIDER = 3.0
"""How many times its worth is added to an enemy that could fire on the post next turn. It halves with each turn."""

TREAD = 2.5
"""The worth of a tread, on an Ogre that is making for this side's post."""
HARM = 1.2
"""What a point of attack strength destroys in one shot."""
WEAPONS = 0.05
"""Against a raiding Ogre, how much its guns matter beside its treads."""
BEARING = 0.24
"""The treads that the defence shoots off in a turn, for each point of its strength. Not every gun has a shot."""
SLOWING = 0.3
"""The treads that it counts on from each point of strength that has a shot, in judging where an Ogre will get to."""
HORIZON = 5
"""The most turns that it thinks ahead."""
MISSILE = 0.5
"""A missile is kept for a shot that is worth this share of the best that it could have."""

CAUTION = {"attacker": 0.4, "defender": 0.35}
"""How its own losses weigh against the enemy's."""
URGE = 0.5
"""The cost of coming a turn later to the fight, for each point of attack strength."""
HASTE = 0.2
"""The cost of coming a turn later to a command post, as a share of its worth."""
SOONER = 0.85
"""The worth of a shot, against the same shot a turn earlier."""
HIGH_GROUND = 1.0
"""How a defender minds a turn's detour on his way back to the post, against a turn's delay in meeting the enemy."""
NUKE = 1.5
"""A nuke or a cruise missile is kept for a catch that is worth so many average enemy counters."""
CROWD = 0.5
"""The turns by which a post seems further off, for each piece that is already going there."""
LEEWAY = 1.5
"""The hexes by which it doubts where a raider will be."""
LIKELY = 0.8
"""The chance that an enemy does the obvious thing."""
COMPANY = 0.7
"""The share of the friends who could follow it into danger that it counts on."""
DAWDLE = 0.3
"""How much it allows for a raider who stays where he is, against one who comes on at full speed."""
