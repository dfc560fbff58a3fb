"""One element's shot at another: whether it can be taken, its dice, and its chits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from referee.chance.ladder import beats, shifted
from referee.engine.rulings import Fault, Measurement, Modifier, mark
from referee.engine.sighting import sight_marks
from referee.rules.dirtside.contact import is_still_held
from referee.rules.dirtside.damage import Draw, chances
from referee.rules.dirtside.elements import acts_damaged, force, is_bug, is_exposed, move_factor, profile, weapons_of
from referee.rules.dirtside.profiles import Weapon
from referee.rules.dirtside.sighting import block, blocked, footing, posture
from referee.rules.dirtside.state import Battle, Element
from referee.table.geometry import off_axis, within
from referee.table.notation import inches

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
    fault: Fault | None = None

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
    def measurement(self) -> Measurement:
        ends = (self.firer.name, self.target.name)
        return Measurement(what=f"Range, {' to '.join(ends)}", value=self.distance, limit=self.reach, ends=ends)


def range_checks(battle: Battle, shots: Iterable[Shot]) -> Iterator[Measurement]:
    """Each shot's range, against every limit that bears on it."""
    for shot in shots:
        bands = () if shot.draw.infantry else battle.book.weapons[shot.weapon].bands
        yield from (shot.measurement.but(limit=limit) for limit in bands or [shot.reach])


def kill_chance(battle: Battle, shot: Shot) -> Fraction:
    return shot.hit_chance * chances(battle.book.rules.chits.pot, shot.draw)["kill"]


def armour_of(battle: Battle, target: Element, firer: Element | None) -> int:
    """With no firer, from above."""
    kind = profile(battle, target)
    in_front = firer and within(off_axis(target.at.bearing(firer.at), target.facing), _FRONT)
    return max(kind.armour - (kind.weak_sides and not in_front), 0)


def in_arc(battle: Battle, firer: Element, bearing: float) -> bool:
    return within(off_axis(bearing, firer.facing), profile(battle, firer).arc / 2)


def _free_to_turn(firer: Element) -> bool:
    """Facing is free at the end of a move, unless one was given."""
    return bool(firer.spent) and not firer.turned


def layer_fault(battle: Battle, firer: Element, target: Element) -> Fault | None:
    """What keeps the two apart, wherever they stand."""
    if firer.layer == "surface" and is_exposed(battle, target):
        return None
    if firer.below and target.below:
        return Fault("all fighting in a tunnel is close assault", ("tunnel-fights",))
    if firer.below or target.below:
        return Fault("no attack goes through a hole", ("holes",))
    sheltered = target if firer.layer == "surface" else firer
    where = f"aboard {sheltered.carrier}" if sheltered.carrier else "off the table"
    return Fault(f"{sheltered.name} is {where}", ("passengers",))


def line_fault(battle: Battle, firer: Element, target: Element) -> Fault | None:
    """What stops any weapon from being fired at it."""
    if fault := layer_fault(battle, firer, target):
        return fault
    eye, base = battle.base(firer), battle.base(target)
    if by := block(battle, eye, base):
        reason = f"sight from {firer.name} to {target.name} is {blocked(by)}"
        return Fault(reason, tuple(filter(None, ["sight", by.kind])), sight_marks(eye, base, by))
    if not (in_arc(battle, firer, firer.at.bearing(target.at)) or _free_to_turn(firer)):
        return Fault(f"{target.name} is outside {firer.name}'s arc", ("arcs",), (mark("blocked", firer.at, target.at),))
    return None


def best_shot(battle: Battle, firer: Element, target: Element, called: str | None, *, moving: bool) -> Shot | None:
    """With the weapon that is likeliest to kill. None if it has none that could harm such a target."""
    options = [shot for name in weapons_of(battle, firer, called) if (shot := aim(battle, firer, target, name, moving))]
    if not options:
        return None
    best = max(options, key=lambda shot: (not shot.fault, shot.reach if shot.fault else kill_chance(battle, shot)))
    return best if best.fault or not (fault := line_fault(battle, firer, target)) else replace(best, fault=fault)


def aim(battle: Battle, firer: Element, target: Element, name: str, moving: bool) -> Shot | None:
    """Sight and arc are left to `line_fault`."""
    weapon, kind = battle.book.weapons[name], profile(battle, target)
    if kind.infantry:
        if not weapon.infantry_range:
            return None
        valid = weapon.infantry_valid or getattr(battle.book.rules.firefights, posture(battle, target))
        draw = Draw(weapon.infantry_chits, valid, kind.armour, infantry=True)
        return _ranged(Shot(firer, target, name, draw, weapon.infantry_range))
    if not weapon.bands:
        return None
    valid = weapon.valid_on_apfc if kind.apfc and weapon.valid_on_apfc is not None else weapon.valid
    shot = Shot(firer, target, name, Draw(weapon.chits, valid, armour_of(battle, target, firer)), weapon.bands[-1])
    if weapon.guidance:
        shot = replace(shot, die=weapon.guidance, against=(kind.ecm, *filter(None, [kind.pds])))
    elif weapon.aimed:
        shot = _aimed(battle, shot, weapon, moving=moving)
    return _ranged(shot)


def _ranged(shot: Shot) -> Shot:
    if within(shot.distance, shot.reach):
        return shot
    reason = (
        f"{shot.target.name} is {inches(shot.distance, shot.reach)} from {shot.firer.name}, "
        f"and its {shot.weapon} reaches {inches(shot.reach)}"
    )
    marks = (mark("ring", shot.firer.at, radius=shot.reach), mark("blocked", shot.firer.at, shot.target.at))
    return replace(shot, fault=Fault(reason, (shot.weapon,), marks, (shot.measurement,)))


def _fire_control(battle: Battle, firer: Element, target: Element) -> tuple[str, str, str]:
    """Its grade, why, and the rule."""
    if is_bug(battle, firer):
        if is_still_held(battle, target):
            return "superior", f", as a worker holds {target.name}", "worker-contact"
        if force(battle, firer).directed:
            return "superior", ", directed by a Brain", "directed-fire"
        if battle.state.leaderless:
            return "basic", ", with no Brain left", "no-brains"
    return profile(battle, firer).fire_control, "", "fire-control"


def _aimed(battle: Battle, shot: Shot, weapon: Weapon, *, moving: bool) -> Shot:
    firer, target, rules = shot.firer, shot.target, battle.book.rules
    band = sum(not within(shot.distance, limit) for limit in weapon.bands[:-1])
    band += len(weapon.bands) == 1 and battle.state.options["hel-band"] == "medium"
    grade, why, rule = _fire_control(battle, firer, target)
    notes = [(firer, f"{grade} fire control{why}, at {BANDS[band]} range", rule)]
    if acts_damaged(battle, firer):
        band += 1
        notes.append((firer, "as if damaged: one band worse", "damage" if firer.damaged else "no-brains"))
    if hurried := moving or not within(firer.spent, move_factor(battle, firer) / 2):
        notes.append((firer, "moving more than half: one die lower", "direct-fire"))
    die = shifted(getattr(rules.fire_control, grade), -band - hurried)
    covers = {
        "dug in": target.dug_in and rules.signature.dug_in,
        "evading": target.evading and rules.signature.evading,
        "in soft cover": bool(footing(battle.ground, target.at).cover) and rules.signature.soft_cover,
    }
    cover, second = max(covers.items(), key=lambda item: item[1])
    if second:
        notes.append((target, f"{cover}: a second die, d{second}", "signature"))
    spoilt = "a damaged element cannot fire at long range" if band >= len(BANDS) else "its die would fall below d4"
    return replace(
        shot,
        draw=shot.draw._replace(scale=weapon.scales[min(band, len(BANDS) - 1)]),
        die=die or 4,
        against=(rules.signature.dice[profile(battle, target).signature - 1], *filter(None, [second])),
        modifiers=tuple(Modifier(who=who.name, effect=effect, rule=topic) for who, effect, topic in notes),
        fault=None if die and band < len(BANDS) else Fault(f"{firer.name} has no shot: {spoilt}", ("direct-fire",)),
    )
