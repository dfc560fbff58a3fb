"""One element's shot at another: whether it can be taken, its dice, and its chits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from referee.chance.ladder import beats, shifted
from referee.engine.rulings import Measurement, Modifier, NoShot, mark
from referee.geometry.bases import Base
from referee.geometry.notation import inches
from referee.geometry.points import off_axis, within
from referee.mechanics.sighting import no_sight
from referee.rules.dirtside.combat.damage import Draw, chances
from referee.rules.dirtside.combat.sighting import block, blocked, footing, kind_of, posture
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.held_by_workers import is_still_held
from referee.rules.dirtside.units.elements import (
    acts_damaged,
    force,
    has_smoke,
    is_bug,
    is_exposed,
    is_one_of,
    move_factor,
    profile,
    weapons_of,
)
from referee.rules.dirtside.units.profiles import BANDS, Weapon

_FRONT = 45
"""A model's diagonals divide its front from its sides."""


@dataclass(frozen=True, slots=True)
class Shot:
    firer: Element
    target: Element
    weapon: str
    draw: Draw
    reach: float
    die: int | None = None
    """None where no roll to hit is needed."""
    against: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    fault: NoShot | None = None
    band: int = 0
    barrel: int = 0
    """Its place in a multiple mount, from 0."""
    shares_defence: bool = False
    """The target's roll against the barrel before it stands against this one too."""

    @property
    def distance(self) -> float:
        return self.firer.at.distance(self.target.at)

    @property
    def hit_chance(self) -> Fraction:
        return beats(self.die, self.against) if self.die else Fraction(1)

    @property
    def dice(self) -> str:
        return f"d{self.die} v {'+'.join(f'd{sides}' for sides in self.against)}" if self.die else "no roll to hit"

    @property
    def dice_in_words(self) -> str:
        dice = " and ".join(f"a d{sides}" for sides in self.against)
        return f"a d{self.die} to beat {f'the higher of {dice}' if self.against[1:] else dice}"

    @property
    def measurement(self) -> Measurement:
        ends = (self.firer.name, self.target.name)
        return Measurement(what=f"Range, {' to '.join(ends)}", value=self.distance, limit=self.reach, ends=ends)


def range_checks(play: DirtPlay, shots: Iterable[Shot]) -> Iterator[Measurement]:
    """Each shot's range, against every limit that bears on it."""
    for shot in shots:
        bands = () if shot.draw.infantry or shot.draw.soft else play.book.weapons[shot.weapon].bands
        yield from (replace(shot.measurement, limit=limit) for limit in bands or [shot.reach])


def kill_chance(play: DirtPlay, shot: Shot) -> Fraction:
    return shot.hit_chance * chances(play.book.rules.chits.pot, shot.draw)["kill"]


def barrels(play: DirtPlay, shot: Shot) -> list[Shot]:
    """The shot, once for each weapon in its mount."""
    count, is_gun = profile(play, shot.firer).weapons.count(shot.weapon), play.book.weapons[shot.weapon].aimed
    return [shot, *(replace(shot, barrel=n, shares_defence=is_gun and bool(shot.die)) for n in range(1, count))]


def survival(play: DirtPlay, shots: Sequence[Shot]) -> Fraction:
    """The chance that none of these shots kills. A mount's barrels stand or fall by one roll of the target's."""
    chance = Fraction(1)
    for first in (shot for shot in shots if not shot.shares_defence):
        others = sum(shot.shares_defence and shot.firer.name == first.firer.name for shot in shots)
        if not (others and first.die):
            chance *= 1 - kill_chance(play, first)
            continue
        kill = chances(play.book.rules.chits.pot, first.draw)["kill"]
        rolls = [max(faces) for faces in product(*(range(1, sides + 1) for sides in first.against))]
        hits = (Fraction(max(first.die - roll, 0), first.die) for roll in rolls)
        chance *= sum(((1 - hit * kill) ** (1 + others) for hit in hits), Fraction(0)) / len(rolls)
    return chance


def armour_of(play: DirtPlay, target: Element, firer: Element | None, *, plunging: bool = False) -> int:
    """With no firer, the hit comes from above."""
    kind = profile(play, target)
    if kind.open_top and (plunging or not firer) and not kind.infantry:
        return 0
    in_front = firer and within(off_axis(target.at.bearing(firer.at), target.facing), _FRONT)
    return max(kind.armour - (kind.weak_sides and not in_front), 0)


def in_arc(play: DirtPlay, firer: Element, bearing: float) -> bool:
    return within(off_axis(bearing, firer.facing), profile(play, firer).arc / 2)


def _free_to_turn(firer: Element) -> bool:
    """Facing is free at the end of a move, unless one was given."""
    return bool(firer.spent) and not firer.turned


def layer_fault(play: DirtPlay, firer: Element, target: Element) -> NoShot | None:
    """What keeps the two apart, wherever they stand."""
    if firer.layer == "surface" and is_exposed(play, target):
        return None
    if firer.below and target.below:
        return NoShot("all fighting in a tunnel is close assault", ("tunnel-fights",))
    if firer.below or target.below:
        return NoShot("no attack goes through a hole", ("holes",))
    sheltered = target if firer.layer == "surface" else firer
    where = f"aboard {sheltered.carrier}" if sheltered.carrier else "off the table"
    return NoShot(f"{sheltered.name} is {where}", ("passengers",))


def line_fault(play: DirtPlay, firer: Element, target: Element) -> NoShot | None:
    """What stops any weapon from being fired at it."""
    if fault := layer_fault(play, firer, target):
        return fault
    return sight_fault(play, firer, play.base(target))


def sight_fault(play: DirtPlay, firer: Element, target: Base) -> NoShot | None:
    """For a firer on the surface."""
    eye, mobility = play.base(firer), profile(play, firer).mobility
    for feature in play.ground.everything.at(firer.at):
        if mobility in kind_of(feature).no_fire_from and feature.shape.contains(firer.at):
            return NoShot(f"{firer.name} is wading in {feature.name}", (feature.piece.kind,))
    if by := block(play, eye, target):
        return no_sight(eye, target, by, blocked(by))
    if not (in_arc(play, firer, firer.at.bearing(target.at)) or _free_to_turn(firer)):
        return NoShot(
            f"{target.name} is outside {firer.name}'s arc", ("arcs",), (mark("blocked", firer.at, target.at),)
        )
    return None


def best_shot(play: DirtPlay, firer: Element, target: Element, called: str | None, *, moving: bool) -> Shot | None:
    """With the weapon that is likeliest to kill. None if it has none that could harm such a target."""
    options = [shot for name in weapons_of(play, firer, called) if (shot := aim(play, firer, target, name, moving))]
    if not options:
        return None
    best = max(options, key=lambda shot: merit(play, shot))
    return best if best.fault or not (fault := line_fault(play, firer, target)) else replace(best, fault=fault)


def merit(play: DirtPlay, shot: Shot) -> tuple[bool, float | Fraction]:
    """Legal shots come first, by their chance of a kill, and then the rest by their reach."""
    return not shot.fault, shot.reach if shot.fault else 1 - survival(play, barrels(play, shot))


def aim(play: DirtPlay, firer: Element, target: Element, name: str, moving: bool) -> Shot | None:
    """Sight and arc are left to `line_fault`."""
    weapon, kind = play.book.weapons[name], profile(play, target)
    if kind.infantry or (kind.is_soft and weapon.small_arm and not weapon.bands):
        if not weapon.infantry_range:
            return None
        return checked(play, Shot(firer, target, name, _small_draw(play, weapon, target), weapon.infantry_range))
    if not weapon.bands:
        return None
    shot = Shot(firer, target, name, draw_on(play, firer, target, weapon, 0), weapon.bands[-1])
    if weapon.guidance:
        shot = replace(shot, die=weapon.guidance, against=(kind.ecm, *filter(None, [kind.pds])))
    elif weapon.aimed:
        shot = _aimed(play, shot, weapon, moving=moving)
    else:
        shot = replace(shot, draw=shot.draw._replace(valid=weapon.colours(_band_of(shot, weapon), kind)))
    if _is_screened(play, shot) and is_one_of(play, name, play.book.rules.smoke_dischargers.defeats):
        reason = f"{target.name} is behind smoke, which stops {firer.name}'s {name}"
        shot = replace(shot, fault=NoShot(reason, ("smoke-dischargers",)))
    return checked(play, shot)


def _small_draw(play: DirtPlay, weapon: Weapon, target: Element) -> Draw:
    """On infantry, or on a vehicle with no armour."""
    kind, rules = profile(play, target), play.book.rules
    valid = weapon.infantry_valid or getattr(rules.firefights, posture(play, target))
    if kind.infantry:
        return Draw(weapon.infantry_chits, valid, kind.armour, infantry=True)
    return Draw(weapon.infantry_chits, valid, rules.vehicles.soft_kill, soft=True)


def draw_on(play: DirtPlay, firer: Element, target: Element, weapon: Weapon, band: int) -> Draw:
    kind = profile(play, target)
    if kind.infantry:
        return _small_draw(play, weapon, target)
    armour = armour_of(play, target, firer, plunging=weapon.plunges)
    return Draw(weapon.chits, weapon.colours(band, kind), armour, weapon.scales[band] if weapon.aimed else 1)


def _band_of(shot: Shot, weapon: Weapon) -> int:
    return sum(not within(shot.distance, limit) for limit in weapon.bands[:-1])


def _is_screened(play: DirtPlay, shot: Shot) -> bool:
    """A puff lies ahead of its owner. One that has no facing is screened all round."""
    target = shot.target
    if not has_smoke(play, target):
        return False
    return not profile(play, target).faces or within(off_axis(target.at.bearing(shot.firer.at), target.facing), 90)


def checked(play: DirtPlay, shot: Shot) -> Shot:
    """With a fault if the weapon is out of sight behind its cover, or out of range."""
    if shot.firer.turret_down and not play.book.weapons[shot.weapon].small_arm:
        return replace(shot, fault=NoShot(f"{shot.firer.name} is turret down", ("postures",)))
    if within(shot.distance, shot.reach):
        return shot
    reason = (
        f"{shot.target.name} is {inches(shot.distance, shot.reach)} from {shot.firer.name}, "
        f"and its {shot.weapon} reaches {inches(shot.reach)}"
    )
    marks = (mark("ring", shot.firer.at, radius=shot.reach), mark("blocked", shot.firer.at, shot.target.at))
    return replace(shot, fault=NoShot(reason, (shot.weapon,), marks, (shot.measurement,)))


def _fire_control(play: DirtPlay, firer: Element, target: Element | None) -> tuple[str, str, str]:
    """The grade of fire control, the reason for it, and the rule that gives it."""
    if is_bug(play, firer):
        if target and is_still_held(play, target):
            return "superior", f", as a worker holds {target.name}", "worker-contact"
        if force(play, firer).directed:
            return "superior", ", directed by a Brain", "directed-fire"
        if play.state.leaderless:
            return "basic", ", with no Brain left", "no-brains"
    return profile(play, firer).fire_control, "", "fire-control"


def with_firers_die(play: DirtPlay, shot: Shot, band: int, *, moving: bool) -> Shot:
    """For a gun, at this band before damage and smoke are counted."""
    firer, target = shot.firer, None if shot.draw.structure else shot.target
    grade, why, rule = _fire_control(play, firer, target)
    notes = [(f"{grade} fire control{why}, at {BANDS[band]} range", rule)]
    spoilt = "a damaged element cannot fire at long range"
    if acts_damaged(play, firer):
        band += 1
        notes.append(("as if damaged: one band worse", "damage" if firer.damaged else "no-brains"))
    if target and band < len(BANDS) and _is_screened(play, shot):
        band, spoilt = band + 1, "the smoke puts its target beyond long range"
        notes.append(("through smoke: one band worse", "smoke-dischargers"))
    if hurried := moving or not within(firer.spent, move_factor(play, firer) / 2):
        notes.append(("moving more than half: one die lower", "direct-fire"))
    die = shifted(getattr(play.book.rules.fire_control, grade), -band - hurried)
    reason = f"{firer.name} has no shot: {spoilt if band >= len(BANDS) else 'its die would fall below d4'}"
    return replace(
        shot,
        die=die or 4,
        band=min(band, len(BANDS) - 1),
        modifiers=tuple(Modifier(who=firer.name, effect=effect, rule=topic) for effect, topic in notes),
        fault=None if die and band < len(BANDS) else NoShot(reason, ("direct-fire",)),
    )


def _aimed(play: DirtPlay, shot: Shot, weapon: Weapon, *, moving: bool) -> Shot:
    target, rules, band = shot.target, play.book.rules, _band_of(shot, weapon)
    if len(weapon.bands) == 1 and play.state.options["hel-band"] == "medium":
        band += 1
    shot = with_firers_die(play, shot, band, moving=moving)
    covers = {
        "turret down": target.turret_down and rules.signature.turret_down,
        "hull down": target.hull_down and rules.signature.hull_down,
        "dug in": target.dug_in and rules.signature.dug_in,
        "evading": target.evading and rules.signature.evading,
        "in soft cover": bool(footing(play.ground, target.at).cover) and rules.signature.soft_cover,
    }
    cover, second = max(covers.items(), key=lambda item: item[1])
    notes = [Modifier(who=target.name, effect=f"{cover}: a second die, d{second}", rule="signature")] if second else []
    signature = min(profile(play, target).net_signature, len(rules.signature.dice))
    return replace(
        shot,
        draw=draw_on(play, shot.firer, target, weapon, shot.band),
        against=(rules.signature.dice[signature - 1], *filter(None, [second])),
        modifiers=(*shot.modifiers, *notes),
    )


def blast_draw(play: DirtPlay, element: Element, chits: int, valid: tuple[str, ...]) -> Draw:
    """For a nuke or a shell, which strikes from above and has no firer."""
    no_firer = play.state.options["firer-chit"] == "ignored"
    armour = armour_of(play, element, None)
    return Draw(chits, valid, armour, infantry=profile(play, element).infantry, ignores_firer=no_firer)
