"""What would come of it if the bugs attacked. Both sides judge by this, for many placings of the M.I. at once.

Arrays run over the placings first, then the human groups, and then the bug groups or the guns.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.geometry.points import Point
from referee.rules.shockforce.bot.groups import Group

Array = NDArray[np.float64]
Stance = Literal["as it is", "moved", "still", "spent"]
"""Whether a group's fire is what it holds now, a new reserve after moving or standing still, or used up."""

_CLEAR_SHOTS = 0.85
"""The share of reserve fire that finds a line of sight."""
_FADE = 0.25
"""A gun's help to a neighbour fades over this share of its range, on either side of that range."""
_SHARPNESS = 3
"""How closely `lesser` follows the true minimum."""
_TINY = 1e-9


class Swarm(NamedTuple):
    """Bugs that attack together."""

    at: Point
    reach: float
    """How far from its middle it can attack this turn."""
    lead_in: float
    """Beyond its reach, the inches over which its threat fades to nothing."""
    toughness: float
    kills: float
    worth: float


def swarm_of(group: Group, lead_in: float, worth: float) -> Swarm:
    return Swarm(group.middle, group.move + group.range, lead_in, group.toughness, group.kills, worth)


class Outcome(NamedTuple):
    """Of an attack that centres on each human group."""

    attackers: Array
    """The toughness of the bugs that come."""
    halted: Array
    """The share of them that is killed or stopped."""
    casualties: Array
    human_loss: Array
    bug_loss: Array
    share: Array
    """The group's part of all the humans there, so that a cluster of groups adds up to one."""


def fade(distance: Array, full_at: Array | float, none_at: Array | float) -> Array:
    return np.minimum(np.maximum((none_at - distance) / (none_at - full_at + _TINY), 0), 1)


def lesser(one: Array, other: Array) -> Array:
    """The mean of the lesser of two numbers that turn on dice. It is a little under the lesser of their means."""
    return np.asarray(one * other / ((one**_SHARPNESS + other**_SHARPNESS) ** (1 / _SHARPNESS) + _TINY))


def distances(spots: Array, others: Array) -> Array:
    """From each spot to each other. As complex numbers, this takes one subtraction."""
    return np.asarray(abs(spots.view(complex) - others.view(complex).swapaxes(-1, -2)))


class Clash:
    def __init__(self, humans: Sequence[Group], swarms: Sequence[Swarm]) -> None:
        self.humans = humans
        self.ranges = sorted({guns.range for group in humans for guns in group.guns})
        self._spreads, self._toughness, self._worth = (
            np.array([(group.spread, group.toughness, group.worth) for group in humans]).reshape(-1, 3).T
        )
        self._places = np.array([tuple(swarm.at) for swarm in swarms], dtype=float).reshape(-1, 2)
        self._swarms = np.array([swarm[1:] for swarm in swarms]).reshape(-1, 5)
        self._neighbourhood = max((swarm.reach for swarm in swarms), default=0)

    def fire(self, group: Group, stance: Stance) -> list[float]:
        """How many chargers it should halt, with its guns of each range."""
        halts = dict.fromkeys(self.ranges, 0.0)
        if stance == "as it is":
            for inches, each in group.reserves():
                halts[inches] += each
        elif stance != "spent":
            halts |= {guns.range: guns.still if stance == "still" else guns.moved for guns in group.guns}
        return list(halts.values())

    def outcome(self, places: Array, fire: Array, exposed: Array, strength: Array | None = None) -> Outcome:
        """`exposed` is the share of each human group that is in the open, and `strength` what is left of each swarm."""
        reach, lead_in, ranges = self._swarms[:, 0], self._swarms[:, 1], np.array(self.ranges)
        joining = fade(distances(places, self._places) - self._spreads[:, None], reach, reach + lead_in)
        joining = joining if strength is None else joining * strength[:, None, :]
        attackers, kills, worth = (joining @ self._swarms[:, 2:]).transpose(2, 0, 1)
        apart = distances(places, places)
        covering = fade(apart[..., None], ranges * (1 - _FADE), ranges * (1 + _FADE))
        halts = _CLEAR_SHOTS * (covering * (fire * exposed[..., None])[:, None]).sum(axis=(2, 3))
        halted = lesser(attackers, halts) / (attackers + _TINY)
        # Bugs that find their first victims dead go on to the neighbours, and prefer those that are worth most.
        near = fade(apart, self._neighbourhood / 3, self._neighbourhood) * exposed[:, None]
        bodies, at_stake = near @ self._toughness, near @ self._worth
        each = near @ (self._worth**2 / (self._toughness + _TINY)) / (at_stake + _TINY)
        casualties = lesser(bodies, kills * (1 - halted))
        share = self._toughness * exposed / (bodies + _TINY)
        return Outcome(attackers, halted, casualties, np.minimum(casualties * each, at_stake), worth * halted, share)

    def as_they_stand(self, fire: Sequence[Sequence[float]], strength: Array | None = None) -> Outcome:
        """For the placing that is on the table. Each row of `strength` gives an outcome of its own."""
        places = np.array([[tuple(group.middle) for group in self.humans]], dtype=float)
        exposed = np.array([[len(group.exposed) / len(group.figures) for group in self.humans]])
        return self.outcome(places, np.array([fire]).reshape(1, len(self.humans), len(self.ranges)), exposed, strength)
