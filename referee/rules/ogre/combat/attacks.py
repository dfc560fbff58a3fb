"""An attack before its die is rolled: who may join it, and at what odds. `odds` and `fire` both start here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from referee.common.wording import counted, listed
from referee.engine.rulings import Measurement, Modifier, NoShot
from referee.geometry.hexes import Hex
from referee.rules.ogre.badlands.cliffs import plunges
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.results_table import AttackOdds, odds_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, marked
from referee.rules.ogre.units.pieces import counters, is_in_a_boat, is_infantry, is_ogre, is_post, profile
from referee.rules.ogre.units.positions import apart, terrain_rule
from referee.rules.ogre.units.profiles import Part
from referee.rules.ogre.units.record_sheets import longest_range, parts_left, unfired, weapon_of

Setting = Literal["fire", "overrunning", "overrun", "close"]
"""How the firers stand: at a distance, breaking into a hex, holding one, or in Jump Trooper's close combat."""


class Gun(NamedTuple):
    piece: Piece
    weapon: str = GUN
    number: int = 1

    @property
    def name(self) -> str:
        return self.piece.unit if self.weapon == GUN else f"{self.piece.unit}.{self.weapon}"

    def stats(self, play: OgrePlay) -> Part:
        return weapon_of(play, self.piece, self.weapon)


@dataclass(frozen=True)
class Attack:
    guns: tuple[Gun, ...]
    target: Target
    strength: Fraction
    defence: int
    odds: AttackOdds
    modifiers: tuple[Modifier, ...]


def totalled(guns: Iterable[Gun]) -> list[Gun]:
    """Merges guns of the same kind on the same piece, adding up their numbers."""
    totals: dict[tuple[str, str], Gun] = {}
    for gun in guns:
        earlier = totals.get(key := (gun.piece.name, gun.weapon))
        totals[key] = gun._replace(number=gun.number + earlier.number) if earlier else gun
    return list(totals.values())


def guns_name(play: OgrePlay, guns: Sequence[Gun]) -> str:
    """As it would be said: `h1, m1 and o1's main battery and 2 missiles`."""
    own = [gun.piece for gun in guns if gun.weapon == GUN]
    named = [label(play, own).replace(" and ", ", ")] if own else []
    mounted: dict[str, Counter[str]] = defaultdict(Counter)
    for gun in sorted((gun for gun in guns if gun.weapon != GUN), key=lambda gun: gun.name):
        mounted[gun.piece.unit][play.book.weapons[gun.weapon].title.lower()] += gun.number
    for unit, numbers in mounted.items():
        weapons = (title if number == 1 else counted(number, title) for title, number in numbers.items())
        named.append(f"{unit}'s {listed(weapons)}")
    return listed(named)


def targets_among(play: OgrePlay, pieces: Sequence[Piece]) -> Iterator[Target]:
    for group in counters(play, pieces):
        if not is_ogre(play, group[0]):
            yield Target(group)
            continue
        for part, count in parts_left(play, group[0]).items():
            if count and (part == TREADS or play.book.weapons[part].defence):
                yield Target(group, part)


# Whether a gun can fire


def why_cannot_fire(play: OgrePlay, piece: Piece) -> str:
    """Empty if it can."""
    if not piece.hex or is_in_a_boat(play, piece):
        return "is inside a boat" if piece.hex else "is not on the map"
    if piece.is_disabled or piece.idle:
        return "is disabled" if piece.is_disabled else "can do nothing more this turn"
    return "cannot fire from the water" if is_wading(play, piece) else ""


def is_wading(play: OgrePlay, piece: Piece) -> bool:
    return not piece.carrier and profile(play, piece).mobility in terrain_rule(play, piece.hex).silences


def is_soft(play: OgrePlay, target: Target) -> bool:
    """Whether anti-personnel guns can harm it."""
    kind = profile(play, target.pieces[0])
    return not target.part and (kind.kind == "infantry" or not kind.defence)


def is_submerged(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).mobility in terrain_rule(play, piece.hex).submerges


def _lobs(play: OgrePlay, gun: Gun) -> bool:
    missile = is_ogre(play, gun.piece) and gun.stats(play).is_missile
    return missile or profile(play, gun.piece).lobs


def can_harm(play: OgrePlay, gun: Gun, target: Target) -> bool:
    """Whether it is the right kind of gun, whatever the range."""
    if is_submerged(play, target.pieces[0]):
        return _lobs(play, gun)
    return is_soft(play, target) or not gun.stats(play).anti_personnel


def gun_fault(play: OgrePlay, gun: Gun, target: Target) -> NoShot | None:
    piece, weapon = gun.piece, gun.stats(play)
    name = label(play, [piece]) if gun.weapon == GUN else gun.name
    if reason := why_cannot_fire(play, piece):
        return NoShot(f"{label(play, [piece])} {reason}", ("fire", "disabling"))
    if (ready := unfired(play, piece).get(gun.weapon, 0)) < gun.number:
        return NoShot(f"{name} has only {ready} left to fire" if ready else f"{name} has already fired", ("fire",))
    if weapon.anti_personnel and not is_soft(play, target):
        return NoShot(f"{name} can harm only infantry, and units with no defence", ("anti-personnel",))
    if weapon.anti_personnel and any(victim.name in piece.sprayed for victim in target.pieces):
        return NoShot(f"{name} has already fired on {label(play, target.pieces)}", ("anti-personnel",))
    if is_submerged(play, target.pieces[0]) and not _lobs(play, gun):
        return NoShot(f"{target.pieces[0].unit} is under water, where only howitzers and missiles reach", ("water",))
    return range_fault(play, gun, target.hex)


def range_fault(play: OgrePlay, gun: Gun, hex: Hex) -> NoShot | None:
    reach, distance = gun.stats(play).range, apart(play, gun.piece.hex, hex)
    if distance <= reach:
        return None
    return NoShot(
        f"{hex} is {counted(distance, 'hex', 'hexes')} from {gun.name}, whose range is {reach}",
        ("fire",),
        (marked(play, "blocked", gun.piece.hex, hex),),
        (Measurement(what=f"Range in hexes from {gun.name}", value=distance, limit=reach, unit=""),),
    )


def guns_that_bear(play: OgrePlay, piece: Piece, target: Target) -> list[Gun]:
    guns = (Gun(piece, weapon, number) for weapon, number in unfired(play, piece).items())
    return [gun for gun in guns if not gun_fault(play, gun, target)]


def has_a_shot(play: OgrePlay, piece: Piece, foes: Sequence[Piece]) -> bool:
    if why_cannot_fire(play, piece) or not (ready := unfired(play, piece)):
        return False
    reach = longest_range(play, piece, ready)
    near = [foe for foe in foes if apart(play, piece.hex, foe.hex) <= reach]
    return any(guns_that_bear(play, piece, target) for target in targets_among(play, near))


# The odds


def _strength(play: OgrePlay, gun: Gun, target: Target, setting: Setting, notes: list[Modifier]) -> Fraction:
    piece, rule = gun.piece, play.book.rules.overruns
    strength = Fraction(weapon_of(play, piece, gun.weapon).attack * gun.number)
    if setting in ("overrunning", "overrun"):
        if gun.weapon != GUN or is_infantry(play, piece):
            strength *= rule.times
            notes.append(Modifier(who=piece.unit, effect=f"strength x{rule.times}", rule="overruns"))
        elif is_post(play, piece):
            strength = Fraction(rule.post_attack)
        if piece.is_disabled:
            strength /= 2
            notes.append(Modifier(who=piece.unit, effect="half strength, as it is disabled", rule="overruns"))
    if is_submerged(play, target.pieces[0]):
        strength /= 2
        notes.append(Modifier(who=piece.unit, effect="half strength, at a target under water", rule="water"))
    return strength


def cover_of(play: OgrePlay, piece: Piece) -> int:
    terrain, kind = terrain_rule(play, piece.hex), profile(play, piece)
    if kind.mobility == "marine":
        return max(terrain.infantry_cover, terrain.marine_cover)
    return terrain.infantry_cover if kind.kind == "infantry" else terrain.cover


def defence_of(play: OgrePlay, target: Target, *, cover: bool = True) -> int:
    times = [cover_of(play, piece) if cover else 1 for piece in target.pieces]
    if target.part:
        return play.book.weapons[target.part].defence * times[0]
    total = sum(profile(play, piece).defence * each for piece, each in zip(target.pieces, times, strict=True))
    # In a town, even a unit with no defence has some.
    return total or int(times[0] > 1)


def _one_attack(play: OgrePlay, guns: Sequence[Gun], target: Target, setting: Setting) -> Attack:
    rules, notes, cover = play.book.rules, list[Modifier](), setting in ("fire", "overrunning")
    strength = sum((_strength(play, gun, target, setting, notes) for gun in guns), Fraction())
    above = [gun.piece for gun in guns if setting == "fire" and plunges(play, gun.piece.hex, target.hex)]
    bonus = rules.plunging_fire.bonus if above else 0
    if above:
        notes.append(Modifier(who=above[0].unit, effect=f"+{bonus} to the die, firing down", rule="plunging-fire"))
    defence, terrain = defence_of(play, target, cover=cover), play.board.terrain.get(target.hex, "")
    if target.part == TREADS:
        shielded = cover and terrain_rule(play, target.hex).shields_treads
        odds = AttackOdds("treads", rules.tread_attacks.shielded if shielded else rules.tread_attacks.hits, bonus)
        if shielded:
            notes.append(Modifier(who=target.pieces[0].unit, effect="treads are harder to hit", rule=terrain))
    else:
        odds = odds_of(play.book, strength, defence, bonus)
        if defence != (bare := defence_of(play, target, cover=False)):
            notes.append(Modifier(who=target.pieces[0].unit, effect=f"defence {bare} becomes {defence}", rule=terrain))
    return Attack(tuple(guns), target, strength, defence, odds, tuple(dict.fromkeys(notes)))


def plan(play: OgrePlay, guns: Sequence[Gun], target: Target, setting: Setting = "fire") -> list[Attack]:
    """Guns combine into one attack. On treads, each counter, group of squads or Ogre weapon attacks alone."""
    if target.part != TREADS:
        return [_one_attack(play, guns, target, setting)]
    own = {gun.piece.name: gun for gun in guns if gun.weapon == GUN}
    groups = [[own[piece.name] for piece in group] for group in counters(play, (gun.piece for gun in own.values()))]
    groups += [[gun._replace(number=1)] for gun in guns if gun.weapon != GUN for _ in range(gun.number)]
    return [_one_attack(play, group, target, setting) for group in groups]
