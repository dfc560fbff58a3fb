"""The chance of doing harm, from the same dice and chits as the rules use."""

import math
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from referee.engine.play import Play
from referee.engine.ruleset import AnyRuleset
from referee.geometry.points import ORIGIN, Point
from referee.rules.dirtside.combat.attacks import aim, barrels
from referee.rules.dirtside.combat.damage import Draw, Harm, harm_odds
from referee.rules.dirtside.morale.confidence import Nerve
from referee.rules.dirtside.state import DirtPlay, DirtState, Element, Force

CRIPPLED = 0.4
"""Damaging an element, stopping it or putting its systems down counts as this share of a kill."""


class Gun(NamedTuple):
    """All that matters about a firer."""

    profile: str
    damaged: bool = False


class Target(NamedTuple):
    """All that matters about a target."""

    profile: str
    covered: bool = False


def harm_of_draw(play: DirtPlay, draw: Draw | None) -> float:
    """The share of its target that one hit is expected to destroy. With no draw, it is destroyed outright."""
    if not draw:
        return 1
    odds = harm_odds(play.book.rules.chits.pot, draw).items()
    harmless = (Harm(), Harm(firer_down=True))
    return math.fsum(float(chance) * (1 if harm.kill else CRIPPLED) for harm, chance in odds if harm not in harmless)


def chance_to_pass(play: DirtPlay, unit: str, threat: int) -> float:
    """Of a confidence or a reaction test."""
    test = Nerve.of(play, unit, "confidence", {"a guess": threat})
    return max(test.pool.sides - test.target, 0) / test.pool.sides


class Gunnery:
    """The harm of any shot, front to front on bare ground. Each is worked out once, for a whole range band."""

    def __init__(self, ruleset: AnyRuleset, hel_band: str) -> None:
        units = {side: Force(side=side, colour="grey") for side in ruleset.book.sides}
        state = DirtState(width=1, depth=1, units=units, options={"hel-band": hel_band})
        self._play: DirtPlay = Play(ruleset, state)
        weapons = self._play.book.weapons
        self.limits = {
            name: sorted({limit for w in kind.weapons for limit in (*weapons[w].bands, weapons[w].infantry_range)})
            for name, kind in self._play.book.profiles.items()
        }
        """The ranges at which each profile's fire changes."""
        self._known: dict[tuple[Gun, Target, float, bool], float] = {}

    def harm(self, gun: Gun, target: Target, distance: float, *, moving: bool = False) -> float:
        """With the best of the firer's weapons."""
        limits = self.limits[gun.profile]
        if (band := bisect_left(limits, distance)) == len(limits):
            return 0
        if (key := (gun, target, limits[band], moving)) not in self._known:
            self._known[key] = self._work_out(*key)
        return self._known[key]

    def _work_out(self, gun: Gun, target: Target, distance: float, moving: bool) -> float:
        play, firer = self._play, self._dummy(gun.profile, ORIGIN).but(damaged=gun.damaged)
        victim = self._dummy(target.profile, Point(0, distance)).but(facing=180, dug_in=target.covered)
        shots = (aim(play, firer, victim, weapon, moving) for weapon in play.book.profiles[gun.profile].weapons)
        harms = (
            1 - (1 - float(shot.hit_chance) * harm_of_draw(play, shot.draw)) ** len(barrels(play, shot))
            for shot in shots
            if shot and not shot.fault
        )
        return max(harms, default=0)

    def _dummy(self, profile: str, at: Point) -> Element:
        side = self._play.book.profiles[profile].side
        return Element(name=f"{side}.1", unit=side, profile=profile, at=at)


@lru_cache(maxsize=4)
def gunnery_of(ruleset: AnyRuleset, hel_band: str) -> Gunnery:
    return Gunnery(ruleset, hel_band)
