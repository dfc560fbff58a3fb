"""The table as one side sees it: each unit in a few figures, and what it could do to another."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from referee.engine.bot import Choice, best_first
from referee.geometry.points import Point, centre
from referee.rules.dirtside.bot.odds import Gun, Target, gunnery_of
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
SURPRISE = 0.25
"""However many warriors a unit has shown, another of its bugs keeps this share of the usual chance of being one."""
_MOST_WEIGHED = 8
"""Only so many units are weighed at once, the nearest, so that a huge table takes no longer."""

_Types = dict[str, dict[str, float]]
"""For each profile that is seen in a unit, the chance of each that it may really be."""


def gainful(choices: Iterable[Choice]) -> list[Choice]:
    """Those that are better than doing nothing, the best first."""
    return [choice for choice in best_first(choices) if choice.gain > 0]


def most(facts: Sequence[bool]) -> bool:
    """Whether over half of them are true."""
    return 2 * sum(facts) > len(facts)


@dataclass(eq=False)
class Group:
    """A unit in a few figures. One that is half way through a hole counts as being where most of it is."""

    name: str
    title: str
    """What a hint calls it."""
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
    best_target: Target
    """Its most valuable element, as the enemy's guns see it."""
    has_moved: bool
    moves_left: float
    """In the whole game."""

    @cached_property
    def worth(self) -> float:
        return math.fsum(self.worths.values())

    @property
    def has_acted(self) -> bool:
        return any(element.acted for element in self.body)

    @property
    def is_activated(self) -> bool:
        return any(element.activated for element in self.elements)

    def mean_worth(self, attacks: float) -> float:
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
        below = most([element.below for element in mobile])
        body = [element for element in mobile if element.below == below]
        types = {kind: self._real_types(kind, name) for kind in dict.fromkeys(element.profile for element in unit)}
        worths = self._worths(unit, types)
        has_moved = most([element.moved for element in body])
        is_done = has_moved or (unit[0].activated and unit[0].name not in self.state.active)
        return Group(
            name,
            self.state.units[name].title or name,
            unit,
            body,
            middle=centre(element.at for element in body),
            below=below,
            pace=min(0 if element.carrier else move_factor(play, element) for element in body),
            guns=self._guns(unit, types),
            worths=worths,
            best_target=self.as_target(self.state.models[next(iter(worths))]),
            has_moved=has_moved,
            moves_left=self.values.turns_left - is_done,
        )

    def _worths(self, unit: list[Element], types: _Types) -> dict[str, float]:
        values, worths = self.values, {}
        presence = PRESENCE * values.usual_marker / len(unit)
        by_profile = {
            seen_as: math.fsum(chance * values.of_profile(real) for real, chance in chances.items())
            for seen_as, chances in types.items()
        }
        for element in unit:
            is_brain = profile(self.play, element).role == "brain"
            worths[element.name] = values.of_brain(element) if is_brain else by_profile[element.profile] + presence
        return dict(sorted(worths.items(), key=lambda pair: -pair[1]))

    def _guns(self, unit: list[Element], types: _Types) -> dict[Gun, float]:
        if too_routed_to_fire(self.play, unit):
            return {}
        guns = defaultdict[Gun, float](float)
        for firer in (element for element in unit if not (element.systems_down or element.carrier)):
            for real, chance in types[firer.profile].items():
                if chance and self.play.book.profiles[real].weapons:
                    guns[Gun(real, acts_damaged(self.play, firer))] += chance
        return dict(guns)

    def _real_types(self, seen_as: str, unit: str) -> dict[str, float]:
        """The chance of each profile that an element may really have. A bug's type is hidden until it shows itself."""
        profiles = self.play.book.profiles
        alike = [name for name, kind in profiles.items() if kind.looks_like == seen_as]
        if not (profiles[seen_as].stand_in and alike):
            return {seen_as: 1}
        workers = [name for name in alike if profiles[name].role == "worker"]
        warriors = [name for name in alike if name not in workers]
        chance = self._chance_of_a_warrior(seen_as, unit)
        return {name: chance / len(warriors) if name in warriors else (1 - chance) / len(workers) for name in alike}

    def _chance_of_a_warrior(self, seen_as: str, unit: str) -> float:
        """The more warriors a unit has shown, the likelier the rest are workers."""
        rule, fielded = self.rules.bug_units, self._fielded[unit]
        usual_share = 1 - (rule.least_workers + rule.most_workers) / 2
        shown = len(with_role(self.play, fielded, "warrior"))
        unknown = sum(element.profile == seen_as for element in fielded)
        chance = (usual_share * len(fielded) - shown) / unknown
        return min(max(chance, SURPRISE * usual_share), 1)

    @cached_property
    def _fielded(self) -> dict[str, list[Element]]:
        """Each unit's elements, with its dead."""
        return {unit[0].unit: unit for unit in by_unit(self.state.models.values())}

    def as_target(self, element: Element) -> Target:
        is_sheltered = profile(self.play, element).infantry and bool(footing(self.play.ground, element.at).cover)
        return Target(element.profile, element.dug_in or element.hull_down or element.turret_down or is_sheltered)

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

    def firepower(
        self, firers: Group, victims: Group, target: Target, distance: float, *, moving: bool = False
    ) -> float:
        """The worth that one volley is expected to destroy."""
        harms = [(self.gunnery.harm(gun, target, distance, moving=moving), count) for gun, count in firers.guns.items()]
        shots = math.fsum(count for harm, count in harms if harm)
        return min(math.fsum(harm * count for harm, count in harms) * victims.mean_worth(shots), victims.worth)

    def fire_from(self, group: Group, at: Point, *, moving: bool = False) -> float:
        """The gain of its best volley, if it stood there."""
        gains = (
            (self.firepower(group, foe, foe.best_target, at.distance(foe.middle), moving=moving), foe)
            for foe in self.foes_near(at)
        )
        ranked = sorted(gains, key=lambda pair: -pair[0]) if group.guns else []
        return next((gain for gain, foe in ranked if gain and self.sees(at, foe.middle)), 0)

    def danger_at(self, group: Group, at: Point, *, covered: bool = False) -> float:
        """The loss that it must expect there. If it is armed, its friends on the surface share the enemy's fire."""
        target, losses = group.best_target._replace(covered=covered), []
        for foe in self.foes_near(at):
            distance = max(at.distance(foe.middle) - foe.pace / 2, 1)
            if loss := self.firepower(foe, group, target, distance):
                losses.append(loss if self.sees(at, foe.middle) else loss * ROUND_THE_CORNER)
        others = sum(not friend.below and friend is not group for friend in self.friends)
        sharing = 1 + others if group.guns else 1
        return CAUTION * min(math.fsum(losses) / sharing, group.worth)
