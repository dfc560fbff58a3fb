"""Choosing the targets of a unit's direct fire."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from referee.engine.bot import Choice
from referee.geometry.points import centre
from referee.rules.dirtside.bot.odds import Gun, Target
from referee.rules.dirtside.bot.outlook import Group, Outlook
from referee.rules.dirtside.combat.attacks import in_arc, kill_chance, sight_fault
from referee.rules.dirtside.combat.volleys import plan_volley
from referee.rules.dirtside.state import Element
from referee.rules.dirtside.units.brains import brain_units
from referee.rules.dirtside.units.elements import acts_damaged, is_exposed, profile

_MOST_LOOKS = 40
"""Sight is tried to only so many targets, the best, so that a huge table takes no longer."""


class Volley(NamedTuple):
    targets: list[Element]
    gain: float

    @property
    def names(self) -> str:
        return ",".join(target.name for target in self.targets)


def firers_of(outlook: Outlook, group: Group) -> list[Element]:
    """Those that can still fire."""
    able = (e for e in group.elements if e.layer == "surface" and not (e.acted or e.systems_down or e.travelling))
    return [element for element in able if profile(outlook.play, element).weapons] if group.guns else []


def best_volley(outlook: Outlook, firers: Sequence[Element], among: Sequence[Element], *, turning: bool) -> Volley:
    """The firers share the targets evenly, so it pays to name only the best few. `turning` ignores their arcs."""
    play, middle = outlook.play, centre(firer.at for firer in firers)
    guns = [Gun(firer.profile, acts_damaged(play, firer)) for firer in firers]
    harms: dict[tuple[Target, int], list[float]] = {}

    def harms_to(target: Element) -> list[float]:
        """Of each shot that could hurt it."""
        if (key := (outlook.as_target(target), math.ceil(middle.distance(target.at)))) not in harms:
            harms[key] = [harm for gun in guns if (harm := outlook.gunnery.harm(gun, *key))]
        return harms[key]

    def can_be_shot(target: Element) -> bool:
        ends = (firers[0], firers[-1])
        eyes = (firer.but(facing=firer.at.bearing(target.at)) for firer in ends) if turning else ends
        return any(not sight_fault(play, eye, play.base(target)) for eye in eyes)

    def gain(targets: Sequence[Element]) -> float:
        spared = (math.prod(1 - harm for harm in harms_to(target)) ** (1 / len(targets)) for target in targets)
        return math.fsum(outlook.worth(target) * (1 - chance) for target, chance in zip(targets, spared, strict=True))

    ranked = sorted(filter(harms_to, among), key=lambda target: (-round(gain([target]), 6), middle.distance(target.at)))
    seen: list[Element] = []
    for target in _units_in_sight_first(outlook, firers, ranked)[:_MOST_LOOKS]:
        # There is no use in more targets than shots.
        if len(seen) < len(harms_to(target)) and can_be_shot(target):
            seen.append(target)
    volleys = (Volley(seen[:count], gain(seen[:count])) for count in range(1, len(seen) + 1))
    return max(volleys, key=lambda volley: round(volley.gain, 6), default=Volley([], 0))


def _units_in_sight_first(outlook: Outlook, firers: Sequence[Element], targets: Sequence[Element]) -> list[Element]:
    """When there are too many to look at them all, the looks are not wasted on a crowd behind a hill."""
    if len(targets) <= _MOST_LOOKS:
        return list(targets)
    return sorted(targets, key=lambda target: not outlook.sees(firers[0].at, outlook.groups[target.unit].middle))


def targets_near(outlook: Outlook, group: Group) -> list[Element]:
    foes = [*outlook.foes_near(group.middle), *outlook.foes_near(group.middle, below=True)]
    return [element for foe in foes for element in foe.elements if is_exposed(outlook.play, element)]


def fire_orders(outlook: Outlook, group: Group, *, turning: bool, moving: bool = False) -> list[Choice]:
    """Its best volley from where it stands. `turning` lets it face about first, which uses up its move."""
    play, firers = outlook.play, firers_of(outlook, group)
    turning = turning and not any(e.moved and e.acted and (e.spent or e.turned) for e in group.elements)
    if not firers or not (volley := best_volley(outlook, firers, targets_near(outlook, group), turning=turning)).gain:
        return []
    line = f"fire {group.name} {volley.names}{' moving' if moving else ''}"
    line += " directed" if _deserves_direction(outlook, group) else ""
    if turning and any(_must_turn(outlook, firer, target) for firer in firers for target in volley.targets):
        firers = [firer.but(facing=firer.at.bearing(volley.targets[0].at)) for firer in firers]
        line = f"face {group.name} {volley.targets[0].name}; {line}"
    if not (shots := plan_volley(play, firers, volley.targets, None, moving=moving).shots):
        return []
    kills = float(sum(kill_chance(play, shot) for shot in shots))
    reason = f"this is its best shot, and it expects to kill {kills:.1f} of the enemy"
    return [Choice(line, f"{reason} before it moves" if moving else reason, volley.gain)]


def _must_turn(outlook: Outlook, firer: Element, target: Element) -> bool:
    """One that has just moved, and was given no facing, is taken to have turned to its target."""
    has_free_turn = firer.spent and not firer.turned
    return not (has_free_turn or in_arc(outlook.play, firer, firer.at.bearing(target.at)))


def _deserves_direction(outlook: Outlook, group: Group) -> bool:
    """Its Brain directs one unit a turn: the one on the surface that has most guns to aim."""
    play, units = outlook.play, outlook.state.units
    brain = units[group.name].brain
    if not brain or units[brain].directed or brain not in brain_units(play):
        return False

    def aimed_guns(group: Group) -> int:
        weapons = (profile(play, firer).weapons for firer in firers_of(outlook, group))
        return sum(any(play.book.weapons[name].aimed for name in names) for names in weapons)

    rivals = (other for other in outlook.friends if units[other.name].brain == brain and not other.is_activated)
    return aimed_guns(group) >= max([1, *map(aimed_guns, rivals)])
