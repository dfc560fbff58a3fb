"""One attack on one model: whether it can be made, and with which dice. Odds and rolls both start here."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from referee.chance.dice import Pool
from referee.chance.odds import opposed
from referee.engine.rulings import Measurement, Modifier, NoShot, mark, measured
from referee.geometry.bases import Base, Crowd
from referee.geometry.notation import inches
from referee.geometry.points import off_axis, within
from referee.geometry.sight import Block, Sight, cover_of, look
from referee.mechanics.sighting import no_sight
from referee.rules.shockforce.book import BUGS, Weapon
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.cohesion import out_of_cohesion
from referee.rules.shockforce.units.figures import defence_of


class Attacker(NamedTuple):
    """A weapon about to be used, with the attack dice that it rolls."""

    name: str
    side: str
    weapon: str
    pool: Pool
    figure: Figure | None = None
    """None for an air strike or a landing."""
    modifiers: tuple[Modifier, ...] = ()
    shots: int = 0
    """How many attacks it is to make, if not all that it has left."""
    at_cover: bool = False
    """The table says that its targets are in soft cover."""
    from_reserve: bool = False
    """It fires from reserve at a move that was never typed."""

    @property
    def stands_still(self) -> bool:
        return any(modifier.rule == "standing-still" for modifier in self.modifiers)


class Aim(NamedTuple):
    attacker: Attacker
    target: Base
    defence: Pool
    measurement: Measurement
    cover: Modifier | None = None
    fault: NoShot | None = None
    along: float | None = None
    """How far a moving target has gone."""

    @property
    def chance(self) -> Fraction:
        return opposed(self.attacker.pool, self.defence).win

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return (*self.attacker.modifiers, self.cover) if self.cover else self.attacker.modifiers


def attack_dice(play: ShockPlay, profile: str, weapon: str, *, still: bool) -> Pool:
    """For a figure of this profile that is in cohesion."""
    arms, dice = play.book.weapons[weapon], play.book.rules.standing_still.dice
    pool = arms.attack_by.get(profile, arms.attack)
    if not (still and arms.steady):
        return pool
    return pool.plus(dice, drop_lowest=0 if play.state.options["stand-still"] == "kept" else dice)


def attacker(play: ShockPlay, figure: Figure, weapon: str, *, still: bool) -> Attacker:
    rules, options = play.book.rules, play.state.options
    pool, modifiers = attack_dice(play, figure.profile, weapon, still=still), []
    if still and play.book.weapons[weapon].steady:
        dice, kept = rules.standing_still.dice, options["stand-still"] == "kept"
        effect = f"+{dice} attack die for standing still" + ("" if kept else ", lowest dropped")
        modifiers.append(Modifier(who=figure.name, effect=effect, rule="standing-still"))
    if options["cohesion-penalty"] == "on" and out_of_cohesion(play, figure):
        dice = rules.cohesion.dice
        pool = pool.plus(dice, drop_highest=dice)
        effect = f"out of cohesion: +{dice} attack die, highest dropped"
        modifiers.append(Modifier(who=figure.name, effect=effect, rule="cohesion"))
    return Attacker(figure.name, play.side(figure), weapon, pool, figure, tuple(modifiers))


def is_spared(play: ShockPlay, figure: Figure) -> bool:
    """Whether the bugs still want this VIP alive."""
    if figure.escaped_on is None:
        return False
    state, since = play.state, play.state.turn - figure.escaped_on
    # With tracking off, his own activation is never typed, so the table decides when it has come.
    has_acted = state.activations_over or not state.tracked or (figure.activated and figure.name not in state.active)
    return since == 0 or (since == 1 and state.options["vip-safety"] == "on" and not has_acted)


def immunity(play: ShockPlay, side: str, target: Figure) -> NoShot | None:
    """Why this side can never attack the target, wherever it stands."""
    if defence_of(play, target) is None:
        return NoShot(f"{target.name} cannot be attacked", (target.profile,))
    if side == BUGS and is_spared(play, target):
        return NoShot(f"the bugs will not harm {target.name} yet", ("vip-escape",))
    return None


def beyond_harm(play: ShockPlay, who: Attacker, target: Figure) -> NoShot | None:
    """Why this attack can never be made on the target, wherever it stands."""
    if play.book.weapons[who.weapon].maddens:
        if play.book.profiles[target.profile].controls or play.side(target) == who.side:
            return NoShot(f"{target.name} has no link to the Brain to break", (who.weapon,))
        if target.maddened:
            return NoShot(f"{target.name} is mad already", (who.weapon,))
    return immunity(play, who.side, target)


def reach_of(play: ShockPlay, weapon: Weapon, eye: Base, target: Base) -> float:
    """Centre to centre."""
    return weapon.range or eye.radius + target.radius + play.book.rules.assault.gap


def range_fault(play: ShockPlay, firer: Figure, weapon_name: str, target: Base) -> NoShot | None:
    if not play.state.tracked:
        return None
    weapon, eye = play.book.weapons[weapon_name], play.base(firer)
    distance, topic = eye.at.distance(target.at), play.book.weapon_topic(weapon_name)
    if not within(distance, reach := reach_of(play, weapon, eye, target)):
        apart = (measured("Centre to centre", distance, reach, (eye.name, target.name)),)
        if weapon.range is None:
            gap = inches(eye.gap(target), play.book.rules.assault.gap)
            return NoShot(f"{eye.name} is {gap} short of contact with {target.name}", ("assault",), (), apart)
        reason = f"{target.name} is {inches(distance, weapon.range)} from {eye.name}, whose range is"
        return NoShot(
            f"{reason} {inches(weapon.range)}", (topic, "sight"), (mark("ring", eye.at, radius=weapon.range),), apart
        )
    if not within(weapon.minimum, distance):
        reason = f"{target.name} is {inches(distance, weapon.minimum)} from {eye.name}, inside the safe minimum of"
        apart = (measured("Centre to centre", distance, weapon.minimum, (eye.name, target.name)),)
        ring = mark("ring", eye.at, radius=weapon.minimum)
        return NoShot(f"{reason} {inches(weapon.minimum)}", (topic,), (ring,), apart)
    if weapon.arc < 360 and not within(angle := off_axis(eye.at.bearing(target.at), firer.facing), weapon.arc / 2):
        sides = (eye.at.step(firer.facing + turn * weapon.arc / 2, weapon.range or 0) for turn in (-1, 1))
        reason = f"{target.name} is {angle:.1f} degrees off {eye.name}'s facing; the limit is {weapon.arc / 2:g}"
        return NoShot(reason, (topic,), (mark("sight", *sides),))
    return None


def limits_of(play: ShockPlay, aims: Iterable[Aim]) -> Iterator[Measurement]:
    """What a tape could check of legal aims: each against its weapon's range, and against any safe minimum."""
    for each in aims:
        yield each.measurement
        if minimum := play.book.weapons[each.attacker.weapon].minimum:
            yield replace(each.measurement, limit=minimum)


def blocked(block: Block) -> str:
    if block.how == "deep":
        return f"hidden by {inches(block.depth, round(block.depth))} of {block.name}"
    return f"blocked by the walls of {block.name}" if block.how == "inside" else f"blocked by {block.name}"


def sight_fault(eye: Base, target: Base, sight: Sight) -> NoShot | None:
    return no_sight(eye, target, sight.block, blocked(sight.block)) if sight.block else None


def aim(
    play: ShockPlay,
    who: Attacker,
    target: Figure,
    *,
    at: Base | None = None,
    crowd: Crowd | None = None,
    along: float | None = None,
    in_sight: bool = False,
) -> Aim:
    """A model's attack on a target. A moving one is `at` a place, `along` its route. `in_sight` skips that test."""
    assert who.figure
    weapon, eye, base = play.book.weapons[who.weapon], play.base(who.figure), at or play.base(target)
    defence, cover = defence_of(play, target) or Pool(1), None
    fault = beyond_harm(play, who, target) or range_fault(play, who.figure, who.weapon, base)
    if who.at_cover and weapon.range and not weapon.maddens:
        defence, cover = in_cover(play, base.name, defence)
    if not play.state.tracked:
        return Aim(who, base, defence, measured("Range", 0), cover, fault, along=0 if who.from_reserve else None)
    if weapon.range is None:
        measurement = measured(f"Gap, {eye.name} to {base.name}", max(eye.gap(base), 0.0), play.book.rules.assault.gap)
        return Aim(who, base, defence, measurement, fault=fault or _barred(play, who.figure, base), along=along)
    if not fault and not weapon.maddens:
        seen = Sight(0, cover=cover_of(play.ground, eye, base)) if in_sight else None
        sight = seen or look(play.ground, crowd or play.crowd, eye, base)
        fault = sight_fault(eye, base, sight)
        if sight.cover and not who.at_cover:
            defence, cover = in_cover(play, base.name, defence, sight.cover.name)
    distance = measured(
        f"Range, {eye.name} to {base.name}", eye.at.distance(base.at), weapon.range, (eye.name, base.name)
    )
    return Aim(who, base, defence, distance, cover, fault, along)


def in_cover(play: ShockPlay, target: str, defence: Pool, source: str = "") -> tuple[Pool, Modifier | None]:
    """The defence in soft cover, and the reason for it. There is none if the option is off."""
    dice, option = play.book.rules.cover.dice, play.state.options["soft-cover"]
    if option == "off":
        return defence, None
    effect = f"soft cover{f' from {source}' if source else ''}: +{dice} defence die"
    modifier = Modifier(who=target, effect=effect + ("" if option == "kept" else ", lowest dropped"), rule="cover")
    return defence.plus(dice, drop_lowest=0 if option == "kept" else dice), modifier


def _barred(play: ShockPlay, figure: Figure, target: Base) -> NoShot | None:
    """Touching bases are not in contact through a bunker's wall, a fence or the lip of a cliff."""
    eye, mobility = play.base(figure), play.book.profiles[figure.profile].mobility
    if eye.shelter != target.shelter:
        return NoShot(
            f"the walls of {eye.shelter or target.shelter} are between {eye.name} and {target.name}", ("bunker",)
        )
    for feature in play.ground.joined:
        shape = feature.shape
        if feature.crossing(mobility) == "barred" and shape.near(eye.at, target.at):
            same_side = shape.contains(eye.at) and shape.contains(target.at)
            if shape.spans(eye.at, target.at) and not same_side:
                return NoShot(f"{feature.name} is between {eye.name} and {target.name}", (feature.piece.kind,))
    return None


def area_aim(play: ShockPlay, who: Attacker, target: Figure, measurement: Measurement) -> Aim:
    """An attack that takes no account of range, sight or cover: a splash, or something landing on the target."""
    return Aim(who, play.base(target), defence_of(play, target) or Pool(1), measurement)


def can_be_struck(play: ShockPlay, side: str, target: Figure) -> bool:
    return not play.base(target).shelter and not immunity(play, side, target)
