"""One element's shot at another: whether it can be taken, its dice, and its chits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from referee.chance.ladder import beats, shifted
from referee.engine.rulings import Measurement, Modifier, NoShot, mark
from referee.geometry.notation import inches
from referee.geometry.points import off_axis, within
from referee.mechanics.sighting import no_sight
from referee.rules.dirtside.combat.damage import Draw, chances
from referee.rules.dirtside.combat.sighting import block, blocked, footing, posture
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.held_by_workers import is_still_held
from referee.rules.dirtside.units.elements import (
    acts_damaged,
    force,
    is_bug,
    is_exposed,
    move_factor,
    profile,
    weapons_of,
)
from referee.rules.dirtside.units.profiles import Weapon

BANDS = ("close", "medium", "long")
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
        bands = () if shot.draw.infantry else play.book.weapons[shot.weapon].bands
        yield from (replace(shot.measurement, limit=limit) for limit in bands or [shot.reach])


def kill_chance(play: DirtPlay, shot: Shot) -> Fraction:
    return shot.hit_chance * chances(play.book.rules.chits.pot, shot.draw)["kill"]


def armour_of(play: DirtPlay, target: Element, firer: Element | None) -> int:
    """With no firer, the hit comes from above."""
    kind = profile(play, target)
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
    eye, base = play.base(firer), play.base(target)
    if by := block(play, eye, base):
        return no_sight(eye, base, by, blocked(by))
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
    best = max(options, key=lambda shot: (not shot.fault, shot.reach if shot.fault else kill_chance(play, shot)))
    return best if best.fault or not (fault := line_fault(play, firer, target)) else replace(best, fault=fault)


def aim(play: DirtPlay, firer: Element, target: Element, name: str, moving: bool) -> Shot | None:
    """Sight and arc are left to `line_fault`."""
    weapon, kind = play.book.weapons[name], profile(play, target)
    if kind.infantry:
        if not weapon.infantry_range:
            return None
        valid = weapon.infantry_valid or getattr(play.book.rules.firefights, posture(play, target))
        draw = Draw(weapon.infantry_chits, valid, kind.armour, infantry=True)
        return _ranged(Shot(firer, target, name, draw, weapon.infantry_range))
    if not weapon.bands:
        return None
    valid = weapon.valid_on_apfc if kind.apfc and weapon.valid_on_apfc is not None else weapon.valid
    shot = Shot(firer, target, name, Draw(weapon.chits, valid, armour_of(play, target, firer)), weapon.bands[-1])
    if weapon.guidance:
        shot = replace(shot, die=weapon.guidance, against=(kind.ecm, *filter(None, [kind.pds])))
    elif weapon.aimed:
        shot = _aimed(play, shot, weapon, moving=moving)
    return _ranged(shot)


def _ranged(shot: Shot) -> Shot:
    if within(shot.distance, shot.reach):
        return shot
    reason = (
        f"{shot.target.name} is {inches(shot.distance, shot.reach)} from {shot.firer.name}, "
        f"and its {shot.weapon} reaches {inches(shot.reach)}"
    )
    marks = (mark("ring", shot.firer.at, radius=shot.reach), mark("blocked", shot.firer.at, shot.target.at))
    return replace(shot, fault=NoShot(reason, (shot.weapon,), marks, (shot.measurement,)))


def _fire_control(play: DirtPlay, firer: Element, target: Element) -> tuple[str, str, str]:
    """The grade of fire control, the reason for it, and the rule that gives it."""
    if is_bug(play, firer):
        if is_still_held(play, target):
            return "superior", f", as a worker holds {target.name}", "worker-contact"
        if force(play, firer).directed:
            return "superior", ", directed by a Brain", "directed-fire"
        if play.state.leaderless:
            return "basic", ", with no Brain left", "no-brains"
    return profile(play, firer).fire_control, "", "fire-control"


def _aimed(play: DirtPlay, shot: Shot, weapon: Weapon, *, moving: bool) -> Shot:
    firer, target, rules = shot.firer, shot.target, play.book.rules
    band = sum(not within(shot.distance, limit) for limit in weapon.bands[:-1])
    if len(weapon.bands) == 1 and play.state.options["hel-band"] == "medium":
        band += 1
    grade, why, rule = _fire_control(play, firer, target)
    notes = [(firer, f"{grade} fire control{why}, at {BANDS[band]} range", rule)]
    if acts_damaged(play, firer):
        band += 1
        notes.append((firer, "as if damaged: one band worse", "damage" if firer.damaged else "no-brains"))
    if hurried := moving or not within(firer.spent, move_factor(play, firer) / 2):
        notes.append((firer, "moving more than half: one die lower", "direct-fire"))
    die = shifted(getattr(rules.fire_control, grade), -band - hurried)
    covers = {
        "turret down": target.turret_down and rules.signature.turret_down,
        "hull down": target.hull_down and rules.signature.hull_down,
        "dug in": target.dug_in and rules.signature.dug_in,
        "evading": target.evading and rules.signature.evading,
        "in soft cover": bool(footing(play.ground, target.at).cover) and rules.signature.soft_cover,
    }
    cover, second = max(covers.items(), key=lambda item: item[1])
    if second:
        notes.append((target, f"{cover}: a second die, d{second}", "signature"))
    spoilt = "a damaged element cannot fire at long range" if band >= len(BANDS) else "its die would fall below d4"
    return replace(
        shot,
        draw=shot.draw._replace(scale=weapon.scales[min(band, len(BANDS) - 1)]),
        die=die or 4,
        against=(rules.signature.dice[profile(play, target).signature - 1], *filter(None, [second])),
        modifiers=tuple(Modifier(who=who.name, effect=effect, rule=topic) for who, effect, topic in notes),
        fault=None if die and band < len(BANDS) else NoShot(f"{firer.name} has no shot: {spoilt}", ("direct-fire",)),
    )


def blast_draw(play: DirtPlay, element: Element, chits: int, valid: tuple[str, ...]) -> Draw:
    """For a nuke or a shell, which strikes from above and has no firer."""
    no_firer = play.state.options["firer-chit"] == "ignored"
    armour = armour_of(play, element, None)
    return Draw(chits, valid, armour, infantry=profile(play, element).infantry, ignores_firer=no_firer)
