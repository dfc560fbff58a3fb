"""Weapons that strike an area: nukes, flames and air strikes. Sealing holes too."""

from collections.abc import Sequence
from dataclasses import replace

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.layout import replace_fixture
from referee.engine.names import find_party
from referee.engine.questions import Question
from referee.engine.rulings import Fault, Mark, Measurement, Ruling, mark
from referee.engine.state import Hole
from referee.rules.shockforce.ammunition import spend
from referee.rules.shockforce.attacks import Aim, Attacker, can_be_struck, range_fault, sight_fault, strike
from referee.rules.shockforce.results import Declared
from referee.rules.shockforce.state import Battle, Figure
from referee.rules.shockforce.volleys import Outcome, Volley, resolve
from referee.table.bases import Base, nearest_first
from referee.table.geometry import Point, off_axis, within
from referee.table.sight import look

_HOLE_MOUTH = 1.0
"""Sight to a hole in a cliff is traced to this far in front of it, or the cliff itself would hide it."""


def in_reach(battle: Battle, who: Attacker, centre: Point, radius: float) -> list[Figure]:
    """All who could be struck within a radius, nearest first. A firer is never caught by its own weapon."""
    near = nearest_first(centre, battle.crowd.around(centre, radius + 1), radius)
    figures = (battle.state.models[base.name] for base in near if base.name != who.name)
    return [figure for figure in figures if can_be_struck(battle, who.side, figure)]


def victims(battle: Battle, who: Attacker, centre: Point, target: str | None = None) -> list[Figure]:
    """The target, if there is one, and those closest to the template's centre."""
    weapon = battle.book.weapons[who.weapon]
    others = [figure for figure in in_reach(battle, who, centre, weapon.radius) if figure.name != target]
    return ([battle.state.models[target], *others] if target else others)[: weapon.victims]


def splashes(battle: Battle, who: Attacker, centre: Point, figures: Sequence[Figure]) -> list[Aim]:
    radius = battle.book.weapons[who.weapon].radius
    return [
        strike(battle, who, f, Measurement(what=f"{f.name} from the centre", value=f.at.distance(centre), limit=radius))
        for f in figures
    ]


def near_the_edge(battle: Battle, who: Attacker, target: str) -> list[Measurement]:
    """The distances from a template's centre that decide who else is under it."""
    weapon, centre = battle.book.weapons[who.weapon], battle.state.models[target].at
    others = [figure for figure in in_reach(battle, who, centre, weapon.radius + 2) if figure.name != target]
    return [
        Measurement(
            what=f"{f.name} from the centre", value=f.at.distance(centre), limit=weapon.radius, ends=(target, f.name)
        )
        for f in others[: weapon.victims - 1]
    ]


def template_marks(battle: Battle, who: Attacker, centre: Point, struck: Sequence[Figure]) -> list[Mark]:
    return [
        *([mark("sight", who.figure.at, centre)] if who.figure else []),
        mark("template", centre, radius=battle.book.weapons[who.weapon].radius),
        *(mark("victim", figure.at, label=figure.name) for figure in struck),
    ]


def best_target(battle: Battle, aims: Sequence[Aim]) -> Aim:
    """Of legal aims, the one that catches most enemies and fewest friends. Failing those, the nearest."""

    def worth(aim: Aim) -> tuple[bool, int, float]:
        struck = [] if aim.fault else victims(battle, aim.attacker, aim.target.at, aim.target.name)
        caught = sum(-2 if battle.side(figure) == aim.attacker.side else 1 for figure in struck)
        return not aim.fault, caught, -aim.measurement.value

    return max(aims, key=worth)


def template_volley(battle: Battle, aim: Aim, struck: Sequence[Figure]) -> Volley:
    who, centre, weapon = aim.attacker, aim.target.at, battle.book.weapons[aim.attacker.weapon]
    others = [figure for figure in struck if figure.name != aim.target.name]
    return Volley(
        headline=f"{who.name}'s {weapon.title or who.weapon} on {aim.target.name}",
        shots=[[aim], *([splash] for splash in splashes(battle, who, centre, others))],
        rules=["templates"],
        marks=template_marks(battle, who, centre, struck),
        spare=_bystanders(battle, who, centre),
    )


def _bystanders(battle: Battle, who: Attacker, centre: Point) -> list[Aim]:
    """Those whom a declared result may claim, because on the real table they stood closer."""
    return splashes(battle, who, centre, in_reach(battle, who, centre, 3 * battle.book.weapons[who.weapon].radius))


def burst(battle: Battle, aim: Aim, declared: Declared | None, along: dict[str, float] | None = None) -> Outcome:
    """Fires a template weapon at a model. `along` has any moving models, and means that this is reserve fire."""
    who, weapon = aim.attacker, battle.book.weapons[aim.attacker.weapon]
    struck = victims(battle, who, aim.target.at, aim.target.name)
    if weapon.chosen and battle.state.options["splash"] == "choice" and len(struck) > 1 and not declared:
        struck = [struck[0], *battle.ask(_choice_question(battle, aim, struck[1:]))]
    volley = template_volley(battle, aim, struck)
    if along:
        volley = replace(volley, shots=[[a._replace(along=along.get(a.target.name))] for (a,) in volley.shots])
    outcome = resolve(battle, volley, declared)
    spend(battle, [who], from_reserve=along is not None)
    return outcome


def _choice_question(battle: Battle, aim: Aim, closest: list[Figure]) -> Question[list[Figure]]:
    weapon = battle.book.weapons[aim.attacker.weapon]
    near = in_reach(battle, aim.attacker, aim.target.at, weapon.radius)
    eligible = {figure.name: figure for figure in near if figure.name != aim.target.name}

    def read(answer: str) -> list[Figure]:
        words = [] if answer == "none" else answer.replace(",", " ").split()
        chosen = list(dict.fromkeys(model.name for word in words for model in find_party(battle, word).models))
        if len(chosen) >= weapon.victims or not set(chosen) <= set(eligible):
            raise Refusal(f"Choose at most {weapon.victims - 1} of {listed(eligible)}, or none.")
        return [eligible[name] for name in chosen]

    return Question(
        key=f"splash {listed(eligible)}",
        text=f"Who else is struck? Up to {weapon.victims - 1} of {listed(eligible)}.",
        examples=[" ".join(figure.name for figure in closest), "none"],
        read=read,
        default=lambda: closest,
        words=eligible,
        marks=template_marks(battle, aim.attacker, aim.target.at, list(eligible.values())),
        owner=aim.attacker.side,
    )


def bombard(battle: Battle, who: Attacker, centre: Point, declared: Declared | None = None) -> None:
    """A template that falls on a point, with no firer."""
    struck = victims(battle, who, centre)
    marks = template_marks(battle, who, centre, struck)
    if not (struck or declared):
        battle.rule(Ruling(verdict="Nobody is under it.", rules=(who.weapon,), marks=tuple(marks)))
        return
    shots = [[aim] for aim in splashes(battle, who, centre, struck)]
    headline = f"The {battle.book.weapons[who.weapon].title}"
    resolve(battle, Volley(headline, shots, ["templates"], marks, _bystanders(battle, who, centre)), declared)


def hole_mouth(battle: Battle, hole: Hole) -> Base:
    at = hole.at if hole.facing is None else hole.at.step(hole.facing, _HOLE_MOUTH)
    return Base(hole.name, at, 0, battle.ground.ground_level(at))


def sealing_fault(battle: Battle, firer: Figure, weapon: str, hole: Hole) -> Fault | None:
    eye, limit = battle.base(firer), battle.book.rules.sealing_holes.angle
    if fault := range_fault(battle, firer, weapon, Base(hole.name, hole.at, 0)):
        return fault
    if hole.facing is not None and not within(angle := off_axis(hole.at.bearing(eye.at), hole.facing), limit):
        wedge = [hole.at.step(hole.facing + turn, 12) for turn in (-limit, limit)]
        reason = f"{eye.name} is {angle:.2f} degrees off the line out of {hole.name}; the limit is {limit:g}"
        return Fault(reason, ("sealing-holes",), (mark("sight", wedge[0], hole.at, wedge[1]),))
    mouth = hole_mouth(battle, hole)
    return sight_fault(eye, mouth, look(battle.ground, battle.crowd, eye, mouth))


def seal(battle: Battle, who: Attacker, hole: Hole) -> None:
    assert who.figure
    replace_fixture(battle, hole.name, hole.but(open=False))
    spend(battle, [who])
    weapon, start = battle.book.weapons[who.weapon], who.figure.at
    measurements = [Measurement(what="Range", value=start.distance(hole.at), limit=weapon.range)]
    if hole.facing is not None:
        angle, limit = off_axis(hole.at.bearing(start), hole.facing), battle.book.rules.sealing_holes.angle
        measurements.append(Measurement(what="Off the hole's line", value=angle, limit=limit, unit=" degrees"))
    ruling = Ruling(
        verdict=f"{who.name} seals {hole.name}. No roll is needed.",
        rules=("sealing-holes", who.weapon),
        measurements=tuple(measurements),
        marks=(mark("sight", start, hole.at), mark("loss", hole.at)),
    )
    battle.rule(ruling, "loss")
