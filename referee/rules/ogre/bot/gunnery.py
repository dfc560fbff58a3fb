"""Choosing attacks: the one that gains most for each point of strength goes first, and the rest wait for its result."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.engine.bot import Choice
from referee.rules.ogre.badlands.cliffs import plunges
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.bot import weights
from referee.rules.ogre.bot.outlook import Outlook, armament, first_move
from referee.rules.ogre.bot.targets import Prey
from referee.rules.ogre.bot.wording import named
from referee.rules.ogre.combat.attacks import Gun, gun_fault, is_submerged, plan, totalled, why_cannot_fire
from referee.rules.ogre.combat.results_table import X
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import described
from referee.rules.ogre.units.pieces import is_infantry
from referee.rules.ogre.units.profiles import Part
from referee.rules.ogre.units.record_sheets import longest_range, unfired


class _Shot(NamedTuple):
    """One gun that bears on one target."""

    gun: Gun
    strength: float
    bonus: int


class _Team(NamedTuple):
    price: float
    """What its guns could have gained elsewhere."""
    shots: tuple[_Shot, ...]


def price_of_a_missile(outlook: Outlook, piece: Piece, missile: Part) -> float:
    """What it is worth unfired. That is less if it may be shot off its mount, and nothing if only posts are left."""
    play, strength = outlook.play, 0
    for foe in outlook.foes if piece.hex else ():
        gap = outlook.ranges(piece.hex)[foe.hex] - first_move(play, foe)
        strength += sum(gun.attack * number for gun, number in armament(play, foe) if gap <= gun.range)
    survives: float = 0.5 ** (strength / (2 * max(missile.defence, 1)))
    units = (prey for prey in outlook.prey if prey.target.pieces[0] not in outlook.enemy_posts)
    return weights.MISSILE * survives * max((prey.worth * prey.loss(missile.attack) for prey in units), default=0)


class Gunnery:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._play = outlook, outlook.play
        play = self._play
        self._ready = [
            (piece, arms)
            for piece in outlook.own
            if not why_cannot_fire(play, piece) and (arms := unfired(play, piece))
        ]
        reach = [(outlook.ranges(piece.hex), longest_range(play, piece, arms)) for piece, arms in self._ready]
        near = [foe for foe in outlook.foes if any(ranges[foe.hex] <= most for ranges, most in reach)]
        bearing = ((prey, list(self._shots_at(prey))) for prey in outlook.prey_among(near))
        rated = ((_best_rate(prey, shots), prey, shots) for prey, shots in bearing)
        self._rated = sorted((each for each in rated if each[0]), key=lambda each: -round(each[0], 6))

    def attacks(self) -> Iterator[Choice]:
        """The best first."""
        for rate, prey, shots in self._rated:
            team: Sequence[_Shot] = shots
            # Attacks on treads are rolled one by one, so no gun is wasted there.
            if prey.target.part != TREADS:
                team = _best_team(prey, [(self._price(shot, prey, rate), shot) for shot in shots])
            yield self._order([shot.gun for shot in team], prey)

    def _shots_at(self, prey: Prey) -> Iterator[_Shot]:
        play, target = self._play, prey.target
        ranges, share = self._outlook.ranges(target.hex), 0.5 if is_submerged(play, target.pieces[0]) else 1
        for piece, arms in self._ready:
            # A counter fires as a whole, and an Ogre's weapons one by one.
            guns = [Gun(piece, name, number if name == GUN else 1) for name, number in arms.items()]
            guns = [gun for gun in guns if ranges[piece.hex] <= gun.stats(play).range and self._will_fire(gun, prey)]
            bonus = play.book.rules.plunging_fire.bonus if guns and plunges(play, piece.hex, target.hex) else 0
            for gun in guns[:1] if is_infantry(play, piece) else guns:
                shot = _Shot(gun, gun.stats(play).attack * gun.number * share, bonus)
                yield from [shot] * (arms[gun.weapon] // gun.number)

    def _will_fire(self, gun: Gun, prey: Prey) -> bool:
        weapon = gun.stats(self._play)
        if (weapon.anti_personnel and not prey.is_soft) or gun_fault(self._play, gun, prey.target):
            return False
        gain = prey.worth * prey.loss(weapon.attack)
        return not weapon.is_missile or gain >= price_of_a_missile(self._outlook, gun.piece, weapon)

    def _price(self, shot: _Shot, prey: Prey, rate: float) -> float:
        """What the gun would gain if it were held back: at another target, or at this one if it survives."""
        weapon = shot.gun.stats(self._play)
        again = rate if prey.number > 1 else rate * (1 - prey.loss(max(prey.defence, 1)))
        # Anti-personnel guns have only one attack on each target.
        rates = [0 if weapon.anti_personnel else again]
        rates += [
            other_rate
            for other_rate, other, shots in self._rated
            if other is not prey and any(_is_the_same(shot.gun, each.gun) for each in shots)
        ]
        kept = price_of_a_missile(self._outlook, shot.gun.piece, weapon) if weapon.is_missile else 0
        return max(rates) * shot.strength + kept

    def _order(self, guns: Sequence[Gun], prey: Prey) -> Choice:
        play, target = self._play, prey.target
        crews = named(play, [gun.piece for gun in guns if gun.weapon == GUN])
        arms = Counter(gun.name for gun in guns if gun.weapon != GUN)
        who = ",".join(filter(None, [crews, *(f"{name}*{number}" for name, number in arms.items())]))
        aim = f"{target.pieces[0].unit}.{target.part}" if target.part else named(play, target.pieces).split(",")[0]
        return Choice(f"fire {who} {aim}", _reason(play, guns, prey))


def _is_the_same(one: Gun, other: Gun) -> bool:
    return one.piece is other.piece and one.weapon == other.weapon


def _best_rate(prey: Prey, shots: Sequence[_Shot]) -> float:
    """The most that any team of these guns gains for each point of its strength."""
    if prey.target.part == TREADS:
        return max((prey.worth * prey.loss(1, shot.bonus) for shot in shots), default=0)
    teams = _teams(prey, [(0, shot) for shot in shots])
    return max((prey.worth * prey.loss(strength, bonus) / strength for strength, bonus in teams), default=0)


def _teams(prey: Prey, priced: Sequence[tuple[float, _Shot]]) -> dict[tuple[float, int], _Team]:
    """The cheapest team for each strength and bonus to the die. None grows once it is sure to destroy the target."""
    teams: dict[tuple[float, int], _Team] = {(0, 0): _Team(0, ())}
    for price, shot in priced:
        for (strength, bonus), team in list(teams.items()):
            key, total = (strength + shot.strength, max(bonus, shot.bonus)), round(team.price + price, 6)
            if (key not in teams or total < teams[key].price) and prey.loss(strength, bonus) < 1:
                teams[key] = _Team(total, (*team.shots, shot))
    return {key: team for key, team in teams.items() if key[0]}


def _best_team(prey: Prey, priced: Sequence[tuple[float, _Shot]]) -> Sequence[_Shot]:
    """Between teams that are worth the same, the surer one saves the table some dice."""
    teams = _teams(prey, priced)

    def merit(key: tuple[float, int]) -> tuple[float, ...]:
        loss = prey.loss(*key)
        return loss > 0, round(prey.worth * loss - teams[key].price, 4), loss, -key[0]

    return teams[max(teams, key=merit)].shots


def _reason(play: OgrePlay, guns: Sequence[Gun], prey: Prey) -> str:
    target = prey.target
    attacks = plan(play, totalled(guns), target)
    if target.part == TREADS:
        treads = math.fsum(float(attack.odds.chance(X) * attack.strength) for attack in attacks)
        return f"it expects to take off {min(treads, prey.number):.1f} treads"
    if target.pieces[0].covered:
        return "it is the best target in range, whatever is under the cover"
    what = f"a {play.book.weapons[target.part].title.lower()}" if target.part else described(play, target.pieces)
    odds = attacks[0].odds
    return f"at {odds}, it has a {float(odds.chance(X)):.0%} chance to destroy {what}"
