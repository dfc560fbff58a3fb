"""What a stack stands to gain by its fire from a hex, and to lose there in the enemy's turn."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from referee.geometry.hexes import Hex
from referee.rules.ogre.badlands.cliffs import plunges
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.bot import weights
from referee.rules.ogre.bot.gunnery import price_of_a_missile
from referee.rules.ogre.bot.outlook import Outlook, armament, first_move, plain_worth
from referee.rules.ogre.bot.targets import Prey, chances, share_lost_to_a_d
from referee.rules.ogre.bot.ways import Distances
from referee.rules.ogre.combat.attacks import defence_of, is_soft
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.state import Piece
from referee.rules.ogre.units.pieces import is_ogre, profile
from referee.rules.ogre.units.positions import terrain_rule
from referee.rules.ogre.units.profiles import Part


class _Shot(NamedTuple):
    prey: Prey
    number: int
    """Its place in the list of prey."""
    ranges: Distances
    loss: float


class _Weapon(NamedTuple):
    strength: int
    reach: int
    price: float
    shots: list[_Shot]


def _least_gap(outlook: Outlook, hexes: Sequence[Hex]) -> Callable[[Hex], int]:
    """No hex is nearer than this to any of these. It rules out far enemies without a table of ranges for each."""
    ranges = outlook.ranges(hexes[0])
    spread = max(map(ranges.__getitem__, hexes))
    return lambda hex: ranges[hex] - spread


class Firepower:
    """The gain from this turn's fire. Each weapon takes its best target, allowing for the weapons before it."""

    def __init__(self, outlook: Outlook, stack: Sequence[Piece], hexes: Sequence[Hex]) -> None:
        self._outlook, self._stack = outlook, stack
        self._weapons = [self._aimed(weapon, strength, hexes) for weapon, strength in self._volleys()]

    def _volleys(self) -> Iterator[tuple[Part, int]]:
        """Squads fire together, and so do anti-personnel guns. The shortest ranges have first choice."""
        play, lead = self._outlook.play, self._stack[0]
        arms = [each for piece in self._stack if not (piece.second or piece.fired) for each in armament(play, piece)]
        joined: list[Part] = []
        for weapon, number in sorted(arms, key=lambda each: each[0].range):
            if is_ogre(play, lead) and not weapon.anti_personnel:
                yield from [(weapon, weapon.attack)] * number
            elif weapon not in joined:
                joined.append(weapon)
                yield weapon, sum(weapon.attack * count for other, count in arms if other == weapon)

    def _aimed(self, weapon: Part, strength: int, hexes: Sequence[Hex]) -> _Weapon:
        outlook, least_gap = self._outlook, _least_gap(self._outlook, hexes)
        shots = [
            _Shot(prey, number, ranges, prey.loss_in_company(strength))
            for number, prey in enumerate(outlook.prey)
            if (prey.is_soft or not weapon.anti_personnel) and least_gap(prey.target.hex) <= weapon.range
            if min(map((ranges := outlook.ranges(prey.target.hex)).__getitem__, hexes)) <= weapon.range
        ]
        price = price_of_a_missile(outlook, self._stack[0], weapon) if weapon.is_missile and shots else 0
        return _Weapon(strength, weapon.range, price, shots)

    def at(self, hex: Hex, rammed: Piece | None = None) -> float:
        play, total, left = self._outlook.play, 0.0, dict[int, float]()
        if profile(play, self._stack[0]).mobility in terrain_rule(play, hex).silences:
            return 0
        for weapon in self._weapons:
            best, choice, lost = weapon.price, None, 0.0
            for shot in weapon.shots:
                if shot.ranges[hex] > weapon.reach or shot.prey.target.pieces[0] is rammed:
                    continue
                loss = shot.loss
                if play.board.heights and plunges(play, hex, shot.prey.target.hex):
                    loss = shot.prey.loss_in_company(weapon.strength, play.book.rules.plunging_fire.bonus)
                remains = left.get(shot.number, shot.prey.number)
                loss = min(loss, remains) if shot.prey.target.part == TREADS else loss * min(remains, 1)
                if (gain := loss * shot.prey.worth) > best:
                    best, choice, lost = gain, shot, loss
            if choice:
                left[choice.number] = left.get(choice.number, choice.prey.number) - lost
                total += best - weapon.price
        return total


class _Battery(NamedTuple):
    """Enemy fire that can fall anywhere within its reach."""

    ranges: Distances
    reach: int
    strength: float
    is_anti_personnel: bool


def _batteries(outlook: Outlook, stack: Sequence[Piece], hexes: Sequence[Hex]) -> Iterator[_Battery]:
    """The enemy's guns that could reach any of these hexes in its next turn."""
    play = outlook.play
    others = (piece for piece in outlook.own if piece.layer == "surface" and piece.unit != stack[0].unit)
    friends = {piece.hex: 0 if piece.spent else first_move(play, piece) for piece in others}
    least_gap = _least_gap(outlook, hexes)
    for group in (group for group in outlook.enemy_counters if group[0].disabled < 2):
        lead, move = group[0], first_move(play, group[0])
        if all(least_gap(lead.hex) > weapon.range + move for weapon, _ in armament(play, lead)):
            continue
        ranges = outlook.ranges(lead.hex)
        gap = min(map(ranges.__getitem__, hexes))
        for weapon, number in (each for each in armament(play, lead) if gap <= each[0].range + move):
            # It may go anywhere, but is likelier to go on toward the post, or else to stay about where it is.
            raid = outlook.raid(lead)
            likely = (outlook.ranges(raid.track[0]), weapon.range) if raid else (ranges, weapon.range + move // 2)
            for (centre, reach), chance in (
                ((ranges, weapon.range + move), 1 - weights.LIKELY),
                (likely, weights.LIKELY),
            ):
                # Its fire is shared with the friends who are there, and with some of those who could follow.
                there = sum(centre[hex] <= reach for hex in friends)
                coming = sum(reach < centre[hex] <= reach + its_move for hex, its_move in friends.items())
                strength = chance * weapon.attack * number * len(group) / (1 + there + weights.COMPANY * coming)
                yield _Battery(centre, reach, strength, weapon.anti_personnel)


class Danger:
    """The loss that is expected in the enemy's turn."""

    def __init__(self, outlook: Outlook, stack: Sequence[Piece], hexes: Sequence[Hex]) -> None:
        play, lead = outlook.play, stack[0]
        self._play, self._stack, target = play, stack, Target(tuple(stack))
        self._slip = 0 if lead.second else profile(play, lead).second_move
        """How far it can get away after firing."""
        soft = not is_ogre(play, lead) and is_soft(play, target)
        self._guns = [gun for gun in _batteries(outlook, stack, hexes) if soft or not gun.is_anti_personnel]
        self._worth = math.fsum(plain_worth(play, piece) for piece in stack)
        destroyed, disabled = chances(play.book, 1, 1)
        self._spared_at_even_odds = 1 - destroyed - disabled * share_lost_to_a_d(play, target)
        self._defences: dict[str | None, int] = {}

    def at(self, hex: Hex) -> float:
        strength = math.fsum(gun.strength for gun in self._guns if gun.ranges[hex] + self._slip <= gun.reach)
        if not strength:
            return 0
        if is_ogre(self._play, self._stack[0]):
            return strength * weights.HARM / 2
        defence = self._defence(hex)
        return self._worth * (1 - self._spared_at_even_odds ** (strength / defence)) if defence else self._worth

    def _defence(self, hex: Hex) -> int:
        if (ground := self._play.board.terrain.get(hex)) not in self._defences:
            self._defences[ground] = defence_of(self._play, Target(tuple(p.but(hex=hex) for p in self._stack)))
        return self._defences[ground]
