"""The table as one side reads it: who is making for its post, and what each enemy is worth."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from referee.engine.parties import side_of
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.bot import weights
from referee.rules.ogre.bot.targets import Prey
from referee.rules.ogre.bot.ways import Distances, ranges_from, track, way_to
from referee.rules.ogre.combat.attacks import targets_among
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.movement.pathfinding import Pathfinder, StepCosts
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import Loss, OgrePlay, Piece
from referee.rules.ogre.units.pieces import attack_of, cargo, counters, enemies, is_ogre, is_post, profile
from referee.rules.ogre.units.profiles import Part
from referee.rules.ogre.units.record_sheets import parts_left, speed, value, weapon_of, weapons

_POINTS_FOR_STRENGTH = 2
"""The victory points that a point of attack strength costs, for the counters that have no points of their own."""
_POINTS_UNDER_A_COVER = 6


class Raid(NamedTuple):
    """An enemy's quickest way to a shot at this side's command post."""

    turns: float
    track: Sequence[Hex]
    """Where it would stand after each of its turns."""


def armament(play: OgrePlay, piece: Piece) -> list[tuple[Part, int]]:
    """Each kind of weapon that it could fire in a turn, and how many."""
    return [(weapon_of(play, piece, name), number) for name, number in weapons(play, piece).items()]


def first_move(play: OgrePlay, piece: Piece) -> int:
    """Its movement points before it fires, in a turn that is still to come."""
    if piece.stuck:
        return 0
    return speed(play, piece) if is_ogre(play, piece) else profile(play, piece).move


def whole_move(play: OgrePlay, piece: Piece) -> int:
    return first_move(play, piece) and first_move(play, piece) + profile(play, piece).second_move


def plain_worth(play: OgrePlay, piece: Piece) -> float:
    """With all that it carries."""
    kind = profile(play, piece)
    if kind.kind == "post":
        return weights.POST
    if kind.stand_in:
        return _POINTS_UNDER_A_COVER
    own = value(play, piece) or _POINTS_FOR_STRENGTH * max(kind.worth, kind.attack, 1)
    return own + math.fsum(plain_worth(play, rider) for rider in cargo(play, piece))


class Outlook:
    """Made afresh for each order, and worked out only as far as it is asked."""

    def __init__(self, play: OgrePlay, side: str) -> None:
        self.play, self.side, self.army, self.grid = play, side, army_of(play, side), play.board.grid
        self.own, self.foes = side_of(play, side), enemies(play, side)
        self.posts = tuple(piece.hex for piece in self.own if piece.hex and is_post(play, piece))
        self.enemy_posts = [foe for foe in self.foes if is_post(play, foe)]
        self._costs: dict[tuple[str, str], StepCosts] = {}
        self._raids: dict[str, Raid | None] = {}

    def ranges(self, hex: Hex) -> Distances:
        return ranges_from(self.grid, hex)

    def costs(self, piece: Piece) -> StepCosts:
        if (key := (self.play.side(piece), piece.profile)) not in self._costs:
            self._costs[key] = Pathfinder(self.play, [piece]).costs
        return self._costs[key]

    @cached_property
    def enemy_counters(self) -> list[tuple[Piece, ...]]:
        return counters(self.play, self.foes)

    @cached_property
    def prey(self) -> list[Prey]:
        return self.prey_among(self.foes)

    def prey_among(self, foes: Sequence[Piece]) -> list[Prey]:
        return [Prey.of(self.play, target, self.worth(target)) for target in targets_among(self.play, foes)]

    def raid(self, foe: Piece) -> Raid | None:
        """None if this side has no post, or that enemy could never harm it."""
        if foe.name not in self._raids:
            self._raids[foe.name] = self._raid(foe) if self.posts else None
        return self._raids[foe.name]

    def _raid(self, foe: Piece) -> Raid | None:
        play, costs = self.play, self.costs(foe)
        ranges = [weapon.range for weapon, _ in armament(play, foe)]
        if not (ranges or is_ogre(play, foe)):
            return None
        reach, pace = max(ranges, default=0), whole_move(play, foe)
        to_go = way_to(costs, self.posts, reach).get(foe.hex)
        if to_go is None or (to_go and not pace):
            return None
        # A GEV's last move before it fires is only its first.
        later = max(to_go - first_move(play, foe), 0) / (pace or 1)
        return Raid(1 + later, track(costs, foe.hex, self.posts, reach, self._paces(foe)))

    def _paces(self, foe: Piece) -> tuple[int, ...]:
        """Its move in each coming turn. An Ogre is slowed by the fire that it will take."""
        play = self.play
        if not is_ogre(play, foe):
            return (whole_move(play, foe),)
        ranges = self.ranges(foe.hex)
        ready = (piece for piece in self.own if piece.hex and not (piece.fired or piece.second or piece.is_disabled))
        now = sum(
            gun.attack * number
            for piece in ready
            for gun, number in armament(play, piece)
            if ranges[piece.hex] <= gun.range + (0 if piece.spent else first_move(play, piece))
        )
        later, most = attack_of(play, self.own), parts_left(play, foe)[TREADS] - 1
        lost = (round(weights.SLOWING * (now + turn * later)) for turn in range(weights.HORIZON))
        return tuple(speed(play, foe.but(losses=(*foe.losses, Loss(part=TREADS, count=min(n, most))))) for n in lost)

    def worth(self, target: Target) -> float:
        """Of destroying it, or one of an Ogre's parts."""
        raid = self.raid(target.pieces[0])
        if target.part:
            return self._part_of_a_raider(target, raid) if raid else self._part(target)
        urgency = weights.RAIDER * 0.5 ** (raid.turns - 1) if raid else 0
        return math.fsum(plain_worth(self.play, piece) for piece in target.pieces) * (1 + urgency)

    def _part(self, target: Target) -> float:
        """Its points, and the harm that it will not do."""
        part = self.play.book.weapons[target.part]
        return part.points + _harm_in_a_turn(part) * (1 if part.single_use else 2)

    def _part_of_a_raider(self, target: Target, raid: Raid) -> float:
        """It is a race to stop the Ogre, so each weapon is priced in the treads that its loss will let us shoot off.

        A gun kills in each turn that is left, and each of its victims would have fired in every turn after that. So
        guns matter by the square of the time, and treads come first once the Ogre is near. To lose its longest range
        also makes it come further under fire.
        """
        if target.part == TREADS:
            return weights.TREAD
        play, ogre = self.play, target.pieces[0]
        part, left = play.book.weapons[target.part], parts_left(play, ogre)
        treads_in_a_turn = weights.BEARING * max(attack_of(play, self.own), 1)
        turns = min(raid.turns, left[TREADS] / treads_in_a_turn, weights.HORIZON)
        shots = 2 if part.single_use else turns
        spared = weights.WEAPONS * _harm_in_a_turn(part) * shots * turns
        others = (weapon_of(play, ogre, name).range for name in weapons(play, ogre) if name != target.part)
        shorter = max(others, default=0)
        further = max(part.range - shorter, 0) * treads_in_a_turn / max(first_move(play, ogre), 1)
        reprieve = max(further, self._treads_to_deny_a_shot(ogre, part.range, shorter)) / left[target.part]
        # Once it has stopped, its weapons still have to go.
        return max(weights.TREAD * (spared + reprieve), _harm_in_a_turn(part) / 2)

    def _treads_to_deny_a_shot(self, ogre: Piece, reach: int, shorter: int) -> int:
        """If only the longer range could have the post next turn, the treads that would have to go to stop that."""
        play, costs, move = self.play, self.costs(ogre), first_move(self.play, ogre)
        to_go, without = (way_to(costs, self.posts, each).get(ogre.hex, move + 1) for each in (reach, shorter))
        if not to_go <= move < without:
            return 0
        kind = profile(play, ogre)
        return parts_left(play, ogre)[TREADS] - kind.parts[TREADS] * (to_go - 1) // max(kind.move, 1)


def _harm_in_a_turn(weapon: Part) -> float:
    """A gun with a short range often has no target. A missile can wait for one."""
    in_range = 1 if weapon.is_missile else weapon.range / (weapon.range + 2)
    return weights.HARM * weapon.attack * in_range
