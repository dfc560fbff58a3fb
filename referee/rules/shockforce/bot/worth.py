"""What a figure is worth to the two sides, in the scenario's own points."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from referee.chance.dice import Pool
from referee.chance.odds import opposed
from referee.common.memo import by_identity
from referee.engine.parties import enemy_of
from referee.engine.ruleset import AnyRuleset
from referee.geometry.points import ORIGIN
from referee.rules.shockforce.book import MI, Weapon
from referee.rules.shockforce.combat.attacks import attack_dice
from referee.rules.shockforce.combat.shooting import usable_weapons
from referee.rules.shockforce.scenario import Scoring
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.figures import defence_of, move_of

PROSPECTS = 0.5
"""The share that is counted of points that depend on how the game goes, such as those for flying a trooper out."""
_CLOSE_ATTACKS, _RANGED_ATTACKS = 0.5, 1.5
"""How many more attacks a figure is taken to live to make. One that must charge is often shot first."""
_SPLASH = 0.5
"""The share of a template's other victims that are usually under it."""
_LEAST = 1
"""A kill that the scenario does not score is still worth making."""
_RARE = 0.01
"""Stands in for a chance of none, which cannot be divided by."""


@cache
def chance(attack: Pool, defence: Pool) -> float:
    return float(opposed(attack, defence).win)


@cache
def _chance_to_halt(attack: Pool, defence: Pool) -> float:
    """A tie stops a moving bug, which for that charge is as good as a kill."""
    odds = opposed(attack, defence)
    return float(odds.win + odds.tie)


class Rating(NamedTuple):
    """A figure's numbers. Attacks are those of one turn, against the enemy's commonest figure."""

    points: float
    """How far its death moves the score."""
    promise: float
    """What its future attacks should earn."""
    move: float
    weapon: str
    """The best that it uses without being told to, if it has one."""
    range: float
    """0 for a close assault."""
    kills: float
    halts: tuple[float, float]
    """The chance that one shot kills or stops a charger: after moving, and after standing still."""
    attacks: int
    toughness: float
    """How many attacks it takes to kill, if its side's commonest figure takes one. 0 if it cannot be attacked."""


class Worth:
    """It reads only the rules, the scenario and the options, so one serves for a whole game."""

    def __init__(self, play: ShockPlay) -> None:
        self._play = play
        self._commonest = {side: self._commonest_of(side) for side in play.book.sides}
        self._ratings: dict[tuple[object, ...], Rating] = {}

    def _commonest_of(self, side: str) -> str:
        """The profile that fills most places in the side's ready-made squads."""
        book = self._play.book
        places = Counter(kind for squad in book.squads.values() for kind in squad.models)
        kinds = [name for name, kind in book.profiles.items() if kind.side == side and kind.defence]
        return max(kinds, key=places.__getitem__, default="")

    def _scoring(self, side: str) -> Scoring:
        return self._play.scenario.scoring.get(side) or Scoring()

    def scored(self, side: str, how: str, kind: str) -> int:
        """A side's points when this befalls a figure of this profile."""
        points: dict[str, int] = getattr(self._scoring(side), how)
        return points.get(kind, points.get(self._play.book.profiles[kind].counts_as or "", 0))

    def base_points(self, side: str) -> int:
        return self._scoring(side).base

    def _points(self, side: str, kind: str) -> float:
        enemy = enemy_of(self._play, side)
        uncertain = self.scored(side, "evacuated", kind) + self.scored(enemy, "captured", kind)
        return max(self.scored(enemy, "killed", kind) + PROSPECTS * uncertain, _LEAST)

    def usual_victim(self, side: str) -> tuple[Rating, Pool] | None:
        """The rating and defence of the commonest figure among this side's enemies."""
        enemy = enemy_of(self._play, side)
        kind = self._commonest[enemy]
        defence = self._play.book.profiles[kind].defence if kind else None
        return (self.of_profile(enemy, kind), defence) if defence else None

    def of_profile(self, side: str, kind: str) -> Rating:
        if (side, kind) not in self._ratings:
            self._ratings[side, kind] = self._rate(side, Figure(name="", unit="", profile=kind, at=ORIGIN))
        return self._ratings[side, kind]

    def of(self, side: str, figure: Figure, captive: Figure | None = None) -> Rating:
        key = (side, figure.profile, figure.items, figure.spent, captive and captive.profile)
        if key not in self._ratings:
            rating = self._rate(side, figure)
            prize = self.scored(side, "captured", captive.profile) if captive else 0
            self._ratings[key] = rating._replace(points=rating.points + prize)
        return self._ratings[key]

    def _rate(self, side: str, figure: Figure) -> Rating:
        play, foe = self._play, self._commonest[enemy_of(self._play, side)]
        points, move, toughness = (
            self._points(side, figure.profile),
            move_of(play, figure),
            self._toughness(side, figure),
        )
        defence = play.book.profiles[foe].defence if foe else None
        if not defence or not (weapons := usable_weapons(play, figure, None)):
            return Rating(points, 0, move, "", 0, 0, (0, 0), 0, toughness)

        def kills_with(name: str) -> float:
            weapon = play.book.weapons[name]
            return (
                weapon.attacks * _struck(weapon) * chance(attack_dice(play, figure.profile, name, still=True), defence)
            )

        name = max(weapons, key=kills_with)
        weapon, kills = play.book.weapons[name], kills_with(name)
        lifetime = _RANGED_ATTACKS if weapon.range else _CLOSE_ATTACKS
        promise = lifetime * kills * self._points(enemy_of(play, side), foe)
        odds = _chance_to_halt if side == MI else chance
        moved, still = (odds(attack_dice(play, figure.profile, name, still=still), defence) for still in (False, True))
        halts = (moved * _struck(weapon), still * _struck(weapon))
        return Rating(points, promise, move, name, weapon.range or 0, kills, halts, weapon.attacks, toughness)

    def _toughness(self, side: str, figure: Figure) -> float:
        play, own, foe = self._play, self._commonest[side], self._commonest[enemy_of(self._play, side)]
        if not (defence := defence_of(play, figure)):
            return 0
        usual, weapons = own and play.book.profiles[own].defence, foe and play.book.profiles[foe].weapons
        if not (usual and weapons):
            return 1
        attack = attack_dice(play, foe, weapons[0], still=True)
        return max(chance(attack, usual), _RARE) / max(chance(attack, defence), _RARE)


def _struck(weapon: Weapon) -> float:
    return 1 + _SPLASH * (weapon.victims - 1)


def worth_in(play: ShockPlay) -> Worth:
    kept = _kept_for(play.ruleset)
    option = play.state.options["stand-still"]
    return kept.get(option) or kept.setdefault(option, Worth(play))


@by_identity(4)
def _kept_for(ruleset: AnyRuleset) -> dict[str, Worth]:
    """By the one option that changes the dice."""
    return {}
