"""Questions that the umpire can ask without changing anything: sight, odds and templates."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from referee.chance.odds import opposed, percent
from referee.common.errors import Refusal
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, Place
from referee.engine.drift import require_tracking
from referee.engine.rulings import Ruling, mark
from referee.engine.speech import pointed_out, pointing
from referee.geometry.bases import Base
from referee.geometry.notation import inches
from referee.geometry.sight import look, look_around
from referee.geometry.terrain import Feature
from referee.mechanics.holes import Hole
from referee.mechanics.sighting import report_all_seen, report_sight
from referee.rules.shockforce.combat.attacks import Aim, attacker, beyond_harm, blocked, limits_of
from referee.rules.shockforce.combat.dice_calls import dice_call
from referee.rules.shockforce.combat.sealing_holes import hole_mouth, sealing_call, sealing_fault
from referee.rules.shockforce.combat.shooting import (
    armed,
    direct_volley,
    usable_weapons,
)
from referee.rules.shockforce.combat.strikes import placed
from referee.rules.shockforce.combat.targeting import aims_by_firer, is_template, limited_to, nearest_fault
from referee.rules.shockforce.combat.templates import (
    best_target,
    near_the_edge,
    splashes,
    template_marks,
    template_volley,
    victims,
)
from referee.rules.shockforce.combat.untracked import range_call, template_call
from referee.rules.shockforce.combat.volleys import Shot, house_profiles, kill_odds
from referee.rules.shockforce.movement.fences import breakers
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.vocabulary import WORDS, Target

_MOST_SHOTS_COUNTED = 12
"""Beyond this, working out the chance of every number of kills takes too long."""


def _bases(play: ShockPlay, target: Target) -> list[Base]:
    if isinstance(target, Party):
        return [play.base(figure) for figure in target.models]
    if isinstance(target.fixture, Hole):
        return [hole_mouth(play, target.fixture)]
    return [Base(target.name, target.at, 0, play.ground.ground_level(target.at))]


@command(
    Kind.LOOK,
    "sight a:TARGET [b:TARGET]",
    aliases=["s", "range"],
    examples=["sight a.1 w1.2", "sight a w1", "sight a h2", "sight a.mg"],
)
def sight(play: ShockPlay, a: Target, b: Target | None = None) -> None:
    """Range, line of sight and cover. Between units, it gives the nearest clear line.

    With no second name, it lists every enemy in sight.
    """
    require_tracking(play.state, "Use the tape, and stoop to look")
    if not b:
        eyes = _bases(play, a)
        seen = [(eye, target) for eye in eyes for target in look_around(play.ground, play.crowd, eye)]
        report_all_seen(play, a, seen)
        return
    pairs = [(eye, target) for eye in _bases(play, a) for target in _bases(play, b)]
    lines = [(eye, target, look(play.ground, play.crowd, eye, target)) for eye, target in pairs]
    report_sight(play, lines, blocked, measured_to=b.at if isinstance(b, Place) else None)


@command(
    Kind.LOOK,
    "odds WHO TARGET [with WEAPON] [shots count:N] [moving] [cover]",
    aliases=["o"],
    examples=["odds a.1 w1.1", "odds a w1", "odds a w1 with nuke"],
    slots=WORDS,
)
def odds(
    play: ShockPlay,
    who: Party[Figure],
    target: Target,
    weapon: str | None = None,
    count: int | None = None,
    moving: bool = False,
    cover: bool = False,
) -> None:
    """The exact odds of an attack as it would be rolled now. For a volley, of at least one kill."""
    if isinstance(target, Place):
        _odds_on_place(play, who, target)
        return
    from_reserve = target.models[0].name in play.state.moving
    attackers = [
        attacker(play, f, w, still=f.steady if from_reserve and f.reserve else not (f.moved or moving))._replace(
            at_cover=cover
        )
        for f in armed(play, who.name, who.models, weapon)
        for w in usable_weapons(play, f, weapon)
    ]
    # As in reserve fire itself, models moving together do not hide each other.
    crowd = play.crowd.without(play.state.moving) if from_reserve else None
    firers = limited_to(play, aims_by_firer(play, attackers, target.models, crowd), count)
    fault = nearest_fault(firers)
    shots = _shots(play, firers, anyway=bool(fault))
    aims = [shot[0] for shot in shots]
    wanted = {figure.name for figure in target.models}
    at_target = [aim for aim in aims if aim.target.name in wanted]
    kill = 1 - prod((1 - aim.chance for aim in at_target), start=Fraction(1))
    play.data = {
        "legal": not fault,
        "kill": 0.0 if fault else float(kill),
        "shots": [] if fault else list(map(_shot_data, aims)),
    }
    aim_is = "to madden" if play.book.weapons[attackers[0].weapon].maddens else "to kill"
    verdict = f"{percent(kill)} {aim_is}" + (" at least one" if len(target.models) > 1 else "")
    if fault and all(beyond_harm(play, attackers[0], figure) for figure in target.models):
        verdict = f"No attack: {pointing(play, fault.reason)}."
    elif fault:
        verdict = f"No attack now: {pointing(play, fault.reason)}. Otherwise it would be {verdict}."
    elif len(shots) == 1:
        pair = f"{aims[0].attacker.name} at {aims[0].target.name}"
        tie = opposed(aims[0].attacker.pool, aims[0].defence).tie
        verdict = f"{verdict}, {percent(tie)} to tie: {pointing(play, pair)}.\n{dice_call(play, aims)}"
    else:
        if len(shots) <= _MOST_SHOTS_COUNTED:
            play.data["expected"] = float(sum(kills * chance for kills, chance in kill_odds(shots).items()))
            verdict += f"; {play.data['expected']:.2f} kills on average"
        pair = f"{pointed_out(play, who.models)} at {pointed_out(play, target.models)}"
        verdict = f"{verdict}: {pair}.\n{dice_call(play, aims, with_odds=True)}"
    play.rule(
        _odds_ruling(play, verdict, aims)
        if not fault
        else Ruling(verdict=verdict, rules=fault.rules, marks=fault.marks)
    )
    play.check_the_tape(fault.measurements if fault else limits_of(play, at_target))


def _shots(play: ShockPlay, firers: Sequence[Sequence[Aim]], *, anyway: bool) -> list[Shot]:
    """The very shots that `fire` would roll."""
    direct = [aims for aims in firers if not is_template(play, aims)]
    shots = list(direct_volley(play, direct, anyway=anyway).shots) if direct else []
    for aims in firers:
        if is_template(play, aims) and (anyway or not nearest_fault([aims])):
            aim = best_target(play, aims)
            shots += template_volley(play, aim, victims(play, aim.attacker, aim.target.at, aim.target.name)).shots
    return shots


def _shot_data(aim: Aim) -> dict[str, str | float]:
    return {
        "firer": aim.attacker.name,
        "target": aim.target.name,
        "attack": str(aim.attacker.pool),
        "defence": str(aim.defence),
        "kill": float(aim.chance),
    }


def _odds_ruling(play: ShockPlay, verdict: str, aims: Sequence[Aim]) -> Ruling:
    first, weapon = aims[0], play.book.weapons[aims[0].attacker.weapon]
    if not play.state.tracked:
        verdict = f"{verdict} {range_call(play, (aim.attacker for aim in aims))}"
    if weapon.radius:
        marks = template_marks(play, first.attacker, first.target.at, [play.state.models[a.target.name] for a in aims])
    else:
        marks = [mark("sight", aim.attacker.figure.at, aim.target.at) for aim in aims if aim.attacker.figure]
    if first.attacker.figure and weapon.range:
        marks.append(mark("ring", first.attacker.figure.at, radius=weapon.range))
    return Ruling(
        verdict=verdict,
        rules=(
            "attack",
            *(play.book.weapon_topic(aim.attacker.weapon) for aim in aims),
            *house_profiles(play, aims),
        ),
        measurements=tuple(dict.fromkeys(aim.measurement for aim in aims if play.state.tracked)),
        modifiers=tuple(dict.fromkeys(modifier for aim in aims for modifier in aim.modifiers)),
        marks=tuple(marks),
    )


def _odds_on_place(play: ShockPlay, who: Party[Figure], place: Place) -> None:
    if isinstance(place.fixture, Hole):
        launchers = armed(play, who.name, who.models, "nuke")
        faults = [sealing_fault(play, figure, "nuke", place.fixture) for figure in launchers]
        fault = faults[0] if all(faults) else None
        verdict = (
            f"No shot now: {pointing(play, fault.reason)}."
            if fault
            else f"A nuke would seal {place.name}, with no roll."
        )
        if not play.state.tracked:
            verdict += " " + sealing_call(play, attacker(play, launchers[0], "nuke", still=False), place.fixture)
        play.rule(Ruling(verdict=verdict, rules=("sealing-holes",), marks=fault.marks if fault else ()))
        play.data = {"legal": not fault, "kill": 0.0 if fault else 1.0}
    elif isinstance(place.fixture, Feature) and place.fixture.kind.section:
        figures = armed(play, who.name, who.models, None)
        attackers = [attacker(play, f, w, still=False) for f in figures for w in usable_weapons(play, f, None)]
        first = breakers(play, attackers, place.fixture)[0]
        chance = opposed(first.pool, defence := play.book.rules.breaking_fences.defence).win
        verdict = f"{percent(chance)} to break a section: an assault by {pointing(play, first.name)}."
        verdict += f"\nRoll {first.pool.in_words}, against {defence.in_words}."
        play.rule(Ruling(verdict=verdict, rules=("breaking-fences",)))
        play.data = {"legal": True, "kill": float(chance)}
    else:
        raise Refusal(f"{place.name} cannot be attacked. Name a unit, a model, a hole or a fence.")


@command(Kind.LOOK, "blast WEAPON TARGET", aliases=["b"], examples=["blast nuke w1.2", "blast air 36,24"], slots=WORDS)
def blast(play: ShockPlay, weapon: str, target: Target) -> None:
    """Show who would be under a template. It needs no firer, and `strike` resolves it."""
    who, centre, aimed_at = placed(play, weapon, target)
    struck = victims(play, who, centre, aimed_at)
    if not play.state.tracked:
        call = template_call(play, who, has_target=bool(aimed_at))
        play.rule(Ruling(verdict=f"Measure {call} Each takes {who.pool.in_words}.", rules=("templates", who.weapon)))
        play.data = {"victims": [figure.name for figure in struck]}
        return
    aims = splashes(play, who, centre, struck)
    each = " · ".join(f"{aim.target.name} ({inches(aim.measurement.value)}, {percent(aim.chance)})" for aim in aims)
    caught = f"it catches {pointed_out(play, struck)}.\n{each}" if aims else "nobody is under it."
    play.rule(
        Ruling(
            verdict=f"{play.book.weapons[who.weapon].title.capitalize()} on {aimed_at or centre}: {caught}",
            rules=("templates", play.book.weapon_topic(who.weapon)),
            measurements=tuple(aim.measurement for aim in aims),
            marks=tuple(template_marks(play, who, centre, struck)),
        )
    )
    if aimed_at:
        play.check_the_tape(near_the_edge(play, who, aimed_at))
    play.data = {"victims": [figure.name for figure in struck]}
