"""Sealing a hole with a nuke."""

from collections.abc import Iterator, Sequence

from referee.common.errors import Refusal
from referee.engine.builtin.layout import replace_fixture
from referee.engine.rulings import Measurement, NoShot, Ruling, mark
from referee.engine.speech import announce, opening, pointed_out, pointing
from referee.geometry.bases import Base
from referee.geometry.points import Point, off_axis, within
from referee.geometry.sight import look
from referee.mechanics.declared_results import Declared
from referee.mechanics.holes import Hole
from referee.rules.shockforce.combat.ammunition import spend
from referee.rules.shockforce.combat.attacks import Attacker, range_fault, sight_fault
from referee.rules.shockforce.combat.untracked import range_call
from referee.rules.shockforce.state import Figure, ShockPlay

_HOLE_MOUTH = 1.0
"""Sight to a hole in a cliff is traced to this far in front of it, or the cliff itself would hide it."""


def hole_mouth(play: ShockPlay, hole: Hole) -> Base:
    at = hole.at if hole.facing is None else hole.at.step(hole.facing, _HOLE_MOUTH)
    return Base(hole.name, at, 0, play.ground.ground_level(at))


def sealing_fault(play: ShockPlay, firer: Figure, weapon: str, hole: Hole) -> NoShot | None:
    if not play.state.tracked:
        return None
    eye, limit = play.base(firer), play.book.rules.sealing_holes.angle
    if fault := range_fault(play, firer, weapon, Base(hole.name, hole.at, 0)):
        return fault
    if hole.facing is not None and not within(angle := off_axis(hole.at.bearing(eye.at), hole.facing), limit):
        wedge = [hole.at.step(hole.facing + turn, 12) for turn in (-limit, limit)]
        reason = f"{eye.name} is {angle:.2f} degrees off the line out of {hole.name}; the limit is {limit:g}"
        return NoShot(reason, ("sealing-holes",), (mark("sight", wedge[0], hole.at, wedge[1]),))
    mouth = hole_mouth(play, hole)
    return sight_fault(eye, mouth, look(play.ground, play.crowd, eye, mouth))


def nuke_hole(play: ShockPlay, launchers: Sequence[Attacker], hole: Hole, declared: Declared | None) -> None:
    if not launchers:
        raise Refusal(f"Only a nuke seals a hole. Type nuke, the firer, and {hole.name}.")
    if not hole.open:
        raise Refusal(f"{hole.name} is already sealed. Choose another target.")
    faults = [(who, who.figure and sealing_fault(play, who.figure, who.weapon, hole)) for who in launchers]
    who, fault = min(faults, key=lambda pair: bool(pair[1]))
    if fault and not declared:
        play.breach(f"No shot: {pointing(play, fault.reason)}.", *fault.rules, marks=fault.marks)
    if declared and not declared["kill"].count:
        spend(play, [who])
        play.say(opening(f"{_firer(play, who)} misses {hole.name}, as declared."))
        return
    if who.figure and not (declared or play.state.tracked):
        play.say(sealing_call(play, who, hole))
    _seal(play, who, hole)


def sealing_call(play: ShockPlay, who: Attacker, hole: Hole) -> str:
    """What the table must check, with tracking off."""
    angle = f" The firer must be within {play.book.rules.sealing_holes.angle:g} degrees of the line out of {hole.name}."
    return range_call(play, [who]) + ("" if hole.facing is None else angle)


def _seal(play: ShockPlay, who: Attacker, hole: Hole) -> None:
    # Once its nuke is spent, the figure is a plain trooper.
    verdict = f"{hole.name} is sealed by {_firer(play, who)}. No roll is needed."
    replace_fixture(play, hole.name, hole.but(open=False))
    spend(play, [who])
    ruling = Ruling(verdict=verdict, rules=("sealing-holes", who.weapon), marks=(mark("loss", hole.at),))
    if who.figure and play.state.tracked:
        start = who.figure.at
        marks = (mark("sight", start, hole.at), *ruling.marks)
        ruling = ruling.but(measurements=tuple(_measurements(play, who.weapon, start, hole)), marks=marks)
    announce(play, ruling, "loss")


def _firer(play: ShockPlay, who: Attacker) -> str:
    return pointed_out(play, who.figure) if who.figure else f"the {who.weapon}"


def _measurements(play: ShockPlay, weapon: str, start: Point, hole: Hole) -> Iterator[Measurement]:
    yield Measurement(what="Range", value=start.distance(hole.at), limit=play.book.weapons[weapon].range)
    if hole.facing is not None:
        angle, limit = off_axis(hole.at.bearing(start), hole.facing), play.book.rules.sealing_holes.angle
        yield Measurement(what="Off the hole's line", value=angle, limit=limit, unit=" degrees")
