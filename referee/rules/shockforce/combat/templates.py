"""Weapons that strike an area: nukes, flames and air strikes."""

from collections.abc import Sequence
from dataclasses import replace

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.drift import at_place
from referee.engine.parties import side_title
from referee.engine.questions import Question
from referee.engine.rulings import Mark, Measurement, Ruling, mark
from referee.engine.speech import pointed_out
from referee.geometry.bases import nearest_first
from referee.geometry.points import Point
from referee.mechanics.declared_results import Declared, any_hit, models_named
from referee.rules.shockforce.combat.ammunition import spend
from referee.rules.shockforce.combat.attacks import Aim, Attacker, area_aim, can_be_struck
from referee.rules.shockforce.combat.untracked import range_call, strike_area, template_call
from referee.rules.shockforce.combat.volleys import ShotResult, Volley, resolve
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.vocabulary import OUTCOMES


def in_reach(play: ShockPlay, who: Attacker, centre: Point, radius: float) -> list[Figure]:
    """All who could be struck within a radius, nearest first. A firer is never caught by its own weapon."""
    near = nearest_first(centre, play.crowd.around(centre, radius + 1), radius)
    figures = (play.state.models[base.name] for base in near if base.name != who.name)
    return [figure for figure in figures if can_be_struck(play, who.side, figure)]


def victims(play: ShockPlay, who: Attacker, centre: Point, target: str | None = None) -> list[Figure]:
    """The target, if there is one, and those closest to the template's centre."""
    weapon = play.book.weapons[who.weapon]
    others = [figure for figure in in_reach(play, who, centre, weapon.radius) if figure.name != target]
    return ([play.state.models[target], *others] if target else others)[: weapon.victims]


def splashes(play: ShockPlay, who: Attacker, centre: Point, figures: Sequence[Figure]) -> list[Aim]:
    radius = play.book.weapons[who.weapon].radius
    return [
        area_aim(play, who, f, Measurement(what=f"{f.name} from the centre", value=f.at.distance(centre), limit=radius))
        for f in figures
    ]


def near_the_edge(play: ShockPlay, who: Attacker, target: str) -> list[Measurement]:
    """The distances from a template's centre that decide who else is under it."""
    weapon, centre = play.book.weapons[who.weapon], play.state.models[target].at
    others = [figure for figure in in_reach(play, who, centre, weapon.radius + 2) if figure.name != target]
    return [
        Measurement(
            what=f"{f.name} from the centre", value=f.at.distance(centre), limit=weapon.radius, ends=(target, f.name)
        )
        for f in others[: weapon.victims - 1]
    ]


def template_marks(play: ShockPlay, who: Attacker, centre: Point, struck: Sequence[Figure]) -> list[Mark]:
    return [
        *([mark("sight", who.figure.at, centre)] if who.figure else []),
        mark("template", centre, radius=play.book.weapons[who.weapon].radius),
        *(mark("victim", figure.at, label=figure.name) for figure in struck),
    ]


def best_target(play: ShockPlay, aims: Sequence[Aim]) -> Aim:
    """Of legal aims, the one that catches most enemies and fewest friends. Failing those, the nearest."""

    def worth(aim: Aim) -> tuple[bool, int, float]:
        struck = [] if aim.fault else victims(play, aim.attacker, aim.target.at, aim.target.name)
        caught = sum(-2 if play.side(figure) == aim.attacker.side else 1 for figure in struck)
        return not aim.fault, caught, -aim.measurement.value

    return max(aims, key=worth)


def template_volley(play: ShockPlay, aim: Aim, struck: Sequence[Figure]) -> Volley:
    who, centre, weapon = aim.attacker, aim.target.at, play.book.weapons[aim.attacker.weapon]
    others = [figure for figure in struck if figure.name != aim.target.name]
    return Volley(
        by=f"the {weapon.title or who.weapon} from {pointed_out(play, play.state.models[who.name])}",
        deed=f"lands on {pointed_out(play, play.state.models[aim.target.name])}",
        shots=[[aim], *([splash] for splash in splashes(play, who, centre, others))],
        rules=["templates"],
        marks=template_marks(play, who, centre, struck),
        spare=_bystanders(play, who, centre),
    )


def _bystanders(play: ShockPlay, who: Attacker, centre: Point) -> list[Aim]:
    """Those whom a declared result may claim, because on the real table they stood closer."""
    return splashes(play, who, centre, in_reach(play, who, centre, 3 * play.book.weapons[who.weapon].radius))


def burst(play: ShockPlay, aim: Aim, declared: Declared | None, along: dict[str, float] | None = None) -> ShotResult:
    """Fires a template weapon at a model. `along` has any moving models, and means that this is reserve fire."""
    who, weapon = aim.attacker, play.book.weapons[aim.attacker.weapon]
    struck = victims(play, who, aim.target.at, aim.target.name)
    if weapon.chosen and play.state.options["splash"] == "choice" and len(struck) > 1 and not declared:
        others, declared = play.ask(_choice_question(play, aim, struck[1:]))
        struck = [struck[0], *others]
    volley = template_volley(play, aim, struck)
    if along:
        volley = replace(volley, shots=[[a._replace(along=along.get(a.target.name))] for (a,) in volley.shots])
    outcome = _settle(play, who, volley, declared, aim.target.name)
    spend(play, [who], from_reserve=along is not None, declared=outcome.declared)
    return outcome


def _settle(
    play: ShockPlay, who: Attacker, volley: Volley, declared: Declared | None, target: str | None
) -> ShotResult:
    if play.state.tracked:
        return resolve(play, volley, declared)
    measure = f"{range_call(play, [who])} {template_call(play, who, has_target=bool(target))}".lstrip()
    return strike_area(play, who, replace(volley, measure=measure), declared, play.state.models.get(target or ""))


def _choice_question(
    play: ShockPlay, aim: Aim, closest: list[Figure]
) -> Question[tuple[list[Figure], Declared | None]]:
    weapon = play.book.weapons[aim.attacker.weapon]
    near = in_reach(play, aim.attacker, aim.target.at, weapon.radius)
    eligible = {figure.name: figure for figure in near if figure.name != aim.target.name}

    def read(answer: str) -> tuple[list[Figure], Declared | None]:
        if declared := OUTCOMES.read_answer(play, answer):
            return closest, declared
        chosen = [] if answer == "none" else models_named(play, answer)
        if len(chosen) >= weapon.victims or not set(chosen) <= set(eligible):
            raise Refusal(f"Choose at most {weapon.victims - 1} of {listed(eligible)}, or none.")
        return [eligible[name] for name in chosen], None

    return Question(
        key=f"splash {listed(eligible)}",
        text=f"{side_title(play, aim.attacker.side)}: who else does the {weapon.title or aim.attacker.weapon} strike? "
        f"Choose up to {weapon.victims - 1} from {pointed_out(play, eligible.values())}.",
        examples=[" ".join(figure.name for figure in closest), "none", "kill 2"],
        read=read,
        default=lambda: (closest, None),
        words=[*eligible, *OUTCOMES.words],
        marks=template_marks(play, aim.attacker, aim.target.at, list(eligible.values())),
        owner=aim.attacker.side,
    )


def bombard(
    play: ShockPlay, who: Attacker, centre: Point, declared: Declared | None = None, target: str | None = None
) -> ShotResult:
    """A template that falls on a point, or on the target that stands there, with no aim taken."""
    struck = victims(play, who, centre, target)
    marks = template_marks(play, who, centre, struck)
    if play.state.tracked and not (struck or any_hit(declared)):
        play.rule(Ruling(verdict="Nobody is under it.", rules=(who.weapon,), marks=tuple(marks)))
        return ShotResult()
    shots = [[aim] for aim in splashes(play, who, centre, struck)]
    by = f"the {play.book.weapons[who.weapon].title or who.weapon}"
    deed = (
        f"lands on {pointed_out(play, play.state.models[target])}"
        if target
        else f"lands{at_place(play.state, centre, ' on')}"
    )
    volley = Volley(by, deed, shots, ["templates"], marks, _bystanders(play, who, centre))
    return _settle(play, who, volley, declared, target)
