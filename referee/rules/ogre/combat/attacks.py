"""An attack before its die is rolled: who may join it, and at what odds. `odds` and `fire` both start here."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from referee.common.wording import counted, listed
from referee.engine.rulings import Measurement, Modifier, NoShot
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.results_table import AttackOdds, odds_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import (
    apart,
    counters,
    ground,
    is_in_a_boat,
    is_infantry,
    is_ogre,
    label,
    marked,
    parts_left,
    profile,
    unfired,
    weapon_of,
)

Setting = Literal["fire", "overrunning", "overrun", "close"]
"""How the firers stand: at a distance, breaking into a hex, holding one, or in Jump Trooper's close combat."""


class Gun(NamedTuple):
    piece: Piece
    weapon: str = GUN
    number: int = 1


@dataclass(frozen=True)
class Attack:
    guns: tuple[Gun, ...]
    target: Target
    strength: Fraction
    defence: int
    odds: AttackOdds
    modifiers: tuple[Modifier, ...]


def _gun_name(gun: Gun) -> str:
    return gun.piece.unit if gun.weapon == GUN else f"{gun.piece.unit}.{gun.weapon}"


def totalled(guns: Iterable[Gun]) -> list[Gun]:
    """With those of one kind on one piece added together."""
    totals: dict[tuple[str, str], Gun] = {}
    for gun in guns:
        earlier = totals.get(key := (gun.piece.name, gun.weapon))
        totals[key] = gun._replace(number=gun.number + earlier.number) if earlier else gun
    return list(totals.values())


def guns_name(play: OgrePlay, guns: Sequence[Gun]) -> str:
    own = [gun.piece for gun in guns if gun.weapon == GUN]
    named = (_gun_name(gun) + f" x{gun.number}" * (gun.number > 1) for gun in guns if gun.weapon != GUN)
    return listed([*([label(play, own).replace(" and ", ", ")] if own else []), *named])


def targets_among(play: OgrePlay, pieces: Sequence[Piece]) -> Iterator[Target]:
    for group in counters(play, pieces):
        if not is_ogre(play, group[0]):
            yield Target(group)
            continue
        for part, count in parts_left(play, group[0]).items():
            if count and (part == TREADS or play.book.weapons[part].defence):
                yield Target(group, part)


# Whether a gun can fire


def silence(play: OgrePlay, piece: Piece) -> str:
    """Why it cannot fire at all, if it cannot."""
    if not piece.hex or is_in_a_boat(play, piece):
        return "is inside a boat" if piece.hex else "is not on the map"
    if piece.is_disabled or piece.idle:
        return "is disabled" if piece.is_disabled else "can do nothing more this turn"
    return "cannot fire from the water" * is_wading(play, piece)


def is_wading(play: OgrePlay, piece: Piece) -> bool:
    return not piece.carrier and profile(play, piece).mobility in ground(play, piece.hex).silences


def is_soft(play: OgrePlay, target: Target) -> bool:
    """Whether anti-personnel guns can harm it."""
    kind = profile(play, target.pieces[0])
    return not target.part and (kind.kind == "infantry" or not kind.defence)


def is_submerged(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).mobility in ground(play, piece.hex).submerges


def _lobs(play: OgrePlay, gun: Gun) -> bool:
    missile = is_ogre(play, gun.piece) and weapon_of(play, gun.piece, gun.weapon).is_missile
    return missile or profile(play, gun.piece).lobs


def can_harm(play: OgrePlay, gun: Gun, target: Target) -> bool:
    """Whether it is the right kind of gun, whatever the range."""
    if is_submerged(play, target.pieces[0]):
        return _lobs(play, gun)
    return is_soft(play, target) or not weapon_of(play, gun.piece, gun.weapon).anti_personnel


def gun_fault(play: OgrePlay, gun: Gun, target: Target) -> NoShot | None:
    piece, weapon = gun.piece, weapon_of(play, gun.piece, gun.weapon)
    name = label(play, [piece]) if gun.weapon == GUN else _gun_name(gun)
    if reason := silence(play, piece):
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
    reach, distance = weapon_of(play, gun.piece, gun.weapon).range, apart(play, gun.piece.hex, hex)
    if distance <= reach:
        return None
    name = _gun_name(gun)
    return NoShot(
        f"{hex} is {counted(distance, 'hex', 'hexes')} from {name}, whose range is {reach}",
        ("fire",),
        (marked(play, "blocked", gun.piece.hex, hex),),
        (Measurement(what=f"Range from {name}", value=distance, limit=reach, unit=" hexes"),),
    )


def guns_that_bear(play: OgrePlay, piece: Piece, target: Target) -> list[Gun]:
    guns = (Gun(piece, weapon, number) for weapon, number in unfired(play, piece).items())
    return [gun for gun in guns if not gun_fault(play, gun, target)]


def has_a_shot(play: OgrePlay, piece: Piece, foes: Sequence[Piece]) -> bool:
    if silence(play, piece) or not (ready := unfired(play, piece)):
        return False
    reach = max(weapon_of(play, piece, weapon).range for weapon in ready)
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
        elif profile(play, piece).kind == "post":
            strength = Fraction(rule.post_attack)
        if piece.is_disabled:
            strength /= 2
            notes.append(Modifier(who=piece.unit, effect="half strength, as it is disabled", rule="overruns"))
    if is_submerged(play, target.pieces[0]):
        strength /= 2
        notes.append(Modifier(who=piece.unit, effect="half strength, at a target under water", rule="water"))
    return strength


def cover_of(play: OgrePlay, piece: Piece) -> int:
    terrain, kind = ground(play, piece.hex), profile(play, piece)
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


def plunges(play: OgrePlay, start: Hex, end: Hex) -> bool:
    board = play.board
    return (
        board.height(end) < board.height(start)
        and apart(play, start, end) <= play.book.rules.plunging_fire.reach
        and any(board.cliff(start, near) < 0 for near in board.grid.neighbours[start])
    )


def _one_attack(play: OgrePlay, guns: Sequence[Gun], target: Target, setting: Setting) -> Attack:
    rules, notes, cover = play.book.rules, list[Modifier](), setting in ("fire", "overrunning")
    strength = sum((_strength(play, gun, target, setting, notes) for gun in guns), Fraction())
    above = [gun.piece for gun in guns if setting == "fire" and plunges(play, gun.piece.hex, target.hex)]
    bonus = rules.plunging_fire.bonus * bool(above)
    if above:
        notes.append(Modifier(who=above[0].unit, effect=f"+{bonus} to the die, firing down", rule="plunging-fire"))
    defence, terrain = defence_of(play, target, cover=cover), play.board.terrain.get(target.hex, "")
    if target.part == TREADS:
        shielded = cover and ground(play, target.hex).shields_treads
        odds = AttackOdds("treads", rules.tread_attacks.shielded if shielded else rules.tread_attacks.hits, bonus)
        notes += [Modifier(who=target.pieces[0].unit, effect="treads are harder to hit", rule=terrain)] * shielded
    else:
        odds = odds_of(play.book, strength, defence, bonus)
        if defence != (bare := defence_of(play, target, cover=False)):
            notes.append(Modifier(who=target.pieces[0].unit, effect=f"defence {bare} becomes {defence}", rule=terrain))
    return Attack(tuple(guns), target, strength, defence, odds, tuple(dict.fromkeys(notes)))


def plan(play: OgrePlay, guns: Sequence[Gun], target: Target, setting: Setting = "fire") -> list[Attack]:
    """One attack, unless it is on treads: those take one from each unit, group of squads or Ogre weapon."""
    if target.part != TREADS:
        return [_one_attack(play, guns, target, setting)]
    own = {gun.piece.name: gun for gun in guns if gun.weapon == GUN}
    groups = [[own[piece.name] for piece in group] for group in counters(play, (gun.piece for gun in own.values()))]
    groups += [[gun._replace(number=1)] for gun in guns if gun.weapon != GUN for _ in range(gun.number)]
    return [_one_attack(play, group, target, setting) for group in groups]
