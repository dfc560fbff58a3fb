"""The table as one side sees it: each unit in a few figures, and what it could do to another."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from referee.engine.bot import Choice, best_first
from referee.geometry.points import Point, centre
from referee.rules.dirtside.bot.odds import Gun, Mark, gunnery_of
from referee.rules.dirtside.bot.values import Values
from referee.rules.dirtside.combat.sighting import block, footing, spot
from referee.rules.dirtside.combat.volleys import too_routed_to_fire
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.units.elements import acts_damaged, by_unit, is_exposed, move_factor, profile, with_role

CAUTION = 0.4
"""How much a loss that the enemy might cause counts, against one that the unit can cause itself."""
ROUND_THE_CORNER = 0.35
"""An enemy who has no line of sight is this likely to find one by moving."""
PRESENCE = 0.3
"""While any of a unit is left, it can take a marker. That is worth this share of one, spread over its elements."""
_MOST_WEIGHED = 8
"""Only so many units are weighed at once, the nearest, so that a huge table takes no longer."""


def gainful(choices: Iterable[Choice]) -> list[Choice]:
    """Those that are better than doing nothing, the best first."""
    return [choice for choice in best_first(choices) if choice.gain > 0]


@dataclass(eq=False)
class Group:
    """A unit. One that is half way through a hole counts as being where most of it is."""

    name: str
    elements: list[Element]
    body: list[Element]
    """Those that can move, on the layer where most are. If none can, all that are there."""
    middle: Point
    below: bool
    pace: float
    """The movement factors of its slowest."""
    guns: dict[Gun, float]
    """How many of each it has, or is expected to have."""
    worths: dict[str, float]
    """Of each element, the highest first."""
    mark: Mark
    """Its best target."""
    has_moved: bool
    turns: float
    """The moves that it has left in the game."""

    @cached_property
    def worth(self) -> float:
        return math.fsum(self.worths.values())

    @property
    def has_acted(self) -> bool:
        return any(element.acted for element in self.body)

    @property
    def is_activated(self) -> bool:
        return any(element.activated for element in self.elements)

    def prize(self, attacks: float) -> float:
        """The mean worth of the elements that so many attacks would be spread over."""
        return fmean(list(self.worths.values())[: max(math.ceil(attacks), 1)])


def nearest(groups: Iterable[Group], at: Point) -> list[Group]:
    return sorted(groups, key=lambda group: math.dist(group.middle, at))[:_MOST_WEIGHED]


class Outlook:
    def __init__(self, play: DirtPlay, side: str) -> None:
        self.play, self.side, self.state, self.rules = play, side, play.state, play.book.rules
        self.values = Values(play, side)
        self.gunnery = gunnery_of(play.ruleset, play.state.options["hel-band"])
        self._lines: dict[tuple[Point, Point], bool] = {}
        self._near: dict[tuple[Point, bool], list[Group]] = {}

    # Units

    @cached_property
    def groups(self) -> dict[str, Group]:
        units = self.state.by_unit().items()
        return {name: self._group(name, unit) for name, unit in units if not unit[0].off_table}

    @cached_property
    def friends(self) -> list[Group]:
        return [group for name, group in self.groups.items() if self.state.units[name].side == self.side]

    @cached_property
    def foes(self) -> list[Group]:
        """A Brain that the side has picked up is no longer one."""
        held = {name for friend in self.friends for name in friend.worths}
        others = (group for name, group in self.groups.items() if self.state.units[name].side != self.side)
        return [group for group in others if group.elements[0].carrier not in held]

    def foes_near(self, at: Point, *, below: bool = False) -> list[Group]:
        if (at, below) not in self._near:
            self._near[at, below] = nearest((foe for foe in self.foes if foe.below == below), at)
        return self._near[at, below]

    def _group(self, name: str, unit: list[Element]) -> Group:
        play = self.play
        mobile = [element for element in unit if not element.carrier and move_factor(play, element)] or unit
        below = 2 * sum(element.below for element in mobile) > len(mobile)
        body = [element for element in mobile if element.below == below]
        types, guns, worths = self._types(unit), Counter[Gun](), {}
        value = {kind: self.values.of_profile(kind) for shares in types.values() for kind in shares}
        can_fire = not too_routed_to_fire(play, unit)
        for element in unit:
            shares = types[element.profile]
            worths[element.name] = math.fsum(share * value[kind] for kind, share in shares.items())
            worths[element.name] += PRESENCE * self.values.usual / len(unit)
            if profile(play, element).role == "brain":
                worths[element.name] = self.values.of_brain(element)
            if can_fire and not (element.systems_down or element.carrier):
                guns.update({Gun(kind, acts_damaged(play, element)): share for kind, share in shares.items()})
        worths = dict(sorted(worths.items(), key=lambda pair: -pair[1]))
        has_moved = 2 * sum(element.moved for element in body) > len(body)
        is_done = has_moved or (unit[0].activated and unit[0].name not in self.state.active)
        return Group(
            name,
            unit,
            body,
            middle=centre(element.at for element in body),
            below=below,
            pace=min(0 if element.carrier else move_factor(play, element) for element in body),
            guns={gun: count for gun, count in guns.items() if count and play.book.profiles[gun.profile].weapons},
            worths=worths,
            mark=self.mark_of(self.state.models[next(iter(worths))]),
            has_moved=has_moved,
            turns=self.values.turns_left - is_done,
        )

    def _types(self, unit: list[Element]) -> dict[str, dict[str, float]]:
        """What each profile may really be. The more warriors a unit has shown, the likelier the rest are workers."""
        profiles, counts = self.play.book.profiles, Counter(element.profile for element in unit)
        types = {name: {name: 1.0} for name in counts}
        for name in (name for name in counts if profiles[name].stand_in):
            ever = self._fielded[unit[0].unit]
            usual = 1 - (self.rules.bug_units.least_workers + self.rules.bug_units.most_workers) / 2
            unshown = usual * len(ever) - sum(profile(self.play, element).role == "warrior" for element in ever)
            warrior = min(max(unshown / sum(element.profile == name for element in ever), usual / 4), 1)
            alike = {real: kind.role == "worker" for real, kind in profiles.items() if kind.looks_like == name}
            of_each = Counter(alike.values())
            shares = {real: (1 - warrior if works else warrior) / of_each[works] for real, works in alike.items()}
            types[name] = shares or types[name]
        return types

    @cached_property
    def _fielded(self) -> dict[str, list[Element]]:
        """Each unit's elements, with its dead."""
        return {unit[0].unit: unit for unit in by_unit(self.state.models.values())}

    def mark_of(self, element: Element) -> Mark:
        is_sheltered = profile(self.play, element).infantry and bool(footing(self.play.ground, element.at).cover)
        return Mark(element.profile, element.dug_in or element.hull_down or element.turret_down or is_sheltered)

    def worth(self, element: Element) -> float:
        return self.groups[element.unit].worths[element.name]

    @cached_property
    def exposed(self) -> list[Element]:
        """Those of both sides that can be hit on the surface."""
        return [element for element in self.state.on_table() if is_exposed(self.play, element)]

    @cached_property
    def brains(self) -> list[Element]:
        """Those that are known to be on the table."""
        return [brain for brain in with_role(self.play, self.state.on_table(), "brain") if not brain.off_table]

    # Fire

    def sees(self, eye: Point, target: Point) -> bool:
        if (eye, target) not in self._lines:
            self._lines[eye, target] = not block(self.play, spot(self.play, "", eye), spot(self.play, "", target))
        return self._lines[eye, target]

    def firepower(self, firers: Group, target: Group, mark: Mark, distance: float, *, moving: bool = False) -> float:
        """The worth that one volley is expected to destroy."""
        harms = [(self.gunnery.harm(gun, mark, distance, moving=moving), count) for gun, count in firers.guns.items()]
        shots = math.fsum(count for harm, count in harms if harm)
        return min(math.fsum(harm * count for harm, count in harms) * target.prize(shots), target.worth)

    def fire_from(self, group: Group, at: Point, *, moving: bool = False) -> float:
        """The gain of its best volley, if it stood there."""
        gains = (
            (self.firepower(group, foe, foe.mark, at.distance(foe.middle), moving=moving), foe)
            for foe in self.foes_near(at)
        )
        ranked = sorted(gains, key=lambda pair: -pair[0]) if group.guns else []
        return next((gain for gain, foe in ranked if gain and self.sees(at, foe.middle)), 0)

    def danger_at(self, group: Group, at: Point, *, covered: bool = False) -> float:
        """The loss that it must expect there. The enemy's fire is shared among all the units that shoot back."""
        mark, losses = group.mark._replace(covered=covered), []
        for foe in self.foes_near(at):
            distance = max(at.distance(foe.middle) - foe.pace / 2, 1)
            if loss := self.firepower(foe, group, mark, distance):
                losses.append(loss if self.sees(at, foe.middle) else loss * ROUND_THE_CORNER)
        others = sum(not friend.below and friend is not group for friend in self.friends)
        targets = 1 + others if group.guns else 1
        return CAUTION * min(math.fsum(losses) / targets, group.worth)
