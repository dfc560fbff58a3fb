"""Leaders and cohesion."""

import math
from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.memo import by_identity
from referee.common.wording import listed, natural
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.play import Play
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Measurement, Ruling, mark
from referee.engine.speech import opening, pointed_out, unit_named
from referee.geometry.notation import inches
from referee.geometry.points import within
from referee.mechanics.cohesion import report_cohesion
from referee.rules.shockforce.state import Figure, ShockPlay, ShockState
from referee.rules.shockforce.units.figures import acting_with_unit, profile


def leader_of(play: ShockPlay, squad: Sequence[Figure]) -> Figure:
    """The officer with the best Mental; failing that, the owner's choice or the first survivor."""

    def mental(figure: Figure) -> int:
        pool = profile(play, figure).mental
        return pool.most if pool else 0

    squad, profiles = acting_with_unit(squad) or squad, play.book.profiles
    if officers := [f for f in squad if (kind := profiles[f.profile]).commands or kind.character]:
        return max(officers, key=mental) if len(officers) > 1 else officers[0]
    chosen = [figure for figure in squad if figure.named_leader] or squad
    return next((figure for figure in chosen if figure.home == figure.unit), chosen[0])


def unit_leader(play: ShockPlay, unit: str) -> Figure:
    """It is remembered, since a volley asks once for each firer."""
    return _unit_leader(play.state, play.ruleset, unit)


@by_identity(8)
def _unit_leader(state: ShockState, ruleset: AnyRuleset, unit: str) -> Figure:
    return leader_of(Play(ruleset, state), state.on_table(unit))


def are_characters(play: ShockPlay, squad: Sequence[Figure]) -> bool:
    return all(profile(play, figure).character for figure in squad)


def command_radius(play: ShockPlay, squad: Sequence[Figure]) -> float | None:
    """None where cohesion does not apply."""
    return None if are_characters(play, squad) else profile(play, leader_of(play, squad)).command


def stragglers(play: ShockPlay, squad: Sequence[Figure]) -> list[Figure]:
    """The models of a unit that are out of cohesion."""
    if len(squad) < 2 or are_characters(play, squad):
        return []
    return _out_of_reach(play, leader_of(play, squad), squad)


def _out_of_reach(play: ShockPlay, leader: Figure, figures: Sequence[Figure]) -> list[Figure]:
    radius = (play.state.tracked and profile(play, leader).command) or math.inf
    return [figure for figure in acting_with_unit(figures) if not within(figure.at.distance(leader.at), radius)]


def out_of_cohesion(play: ShockPlay, figure: Figure) -> bool:
    figure = play.latest(figure)
    if figure.fate or are_characters(play, play.state.on_table(figure.unit)):
        return False
    return bool(_out_of_reach(play, unit_leader(play, figure.unit), [figure]))


def cohesion_ruling(play: ShockPlay, squad: Sequence[Figure]) -> Ruling:
    unit, leader, radius = unit_named(play, squad[0].unit), leader_of(play, squad), command_radius(play, squad)
    if radius is None or len(squad) == 1:
        return Ruling(verdict=f"{unit} is always in command.", rules=("cohesion",))
    out = stragglers(play, squad)
    apart = listed(
        inches(figure.at.distance(leader.at), radius) for figure in sorted(out, key=lambda f: natural(f.name))
    )
    centre = pointed_out(play, leader)
    return Ruling(
        verdict=f"Out of cohesion: {pointed_out(play, out)}, {apart} from {centre}. The limit is {inches(radius)}."
        if out
        else f"{unit} is in cohesion, within {inches(radius)} of {centre}.",
        rules=("cohesion", "leaders"),
        measurements=tuple(
            Measurement(
                what=f"{figure.name} to {leader.name}",
                value=figure.at.distance(leader.at),
                limit=radius,
                ends=(figure.name, leader.name),
            )
            for figure in squad
            if figure is not leader
        ),
        marks=(mark("ring", leader.at, radius=radius), *(mark("victim", f.at, label=f.name) for f in out)),
    )


@command(Kind.LOOK, "cohesion [WHO]", examples=["cohesion", "cohesion a"])
def cohesion(play: ShockPlay, who: Party[Figure] | None = None) -> None:
    """Who is outside the leader's command radius."""
    if not play.state.tracked:
        squads = play.state.by_unit({figure.unit for figure in who.models} if who else None).values()
        radii = ((squad, command_radius(play, squad)) for squad in squads if squad[1:])
        calls = [f"{inches(r)} from {pointed_out(play, leader_of(play, squad))}" for squad, r in radii if r]
        play.rule(
            Ruling(
                verdict=f"Measure {listed(calls)}." if calls else "Lone models are always in command.",
                rules=("cohesion",),
            )
        )
        return
    all_well = Ruling(verdict="Every unit is in cohesion.", rules=("cohesion",))
    report_cohesion(play, who, lambda squad: stragglers(play, squad), cohesion_ruling, all_well)


@command(Kind.CORRECTION, "lead WHO", examples=["lead a.mg"])
def lead(play: ShockPlay, who: Party[Figure]) -> None:
    """Name the model that leads a squad which has lost its commander."""
    if len(who.models) > 1:
        raise Refusal(f"Name one model to lead, such as {who.models[-1].name}.")
    chosen = who.models[0]
    squad = [play.change(f, named_leader=f.name == chosen.name) for f in play.state.on_table(chosen.unit)]
    if (leader := leader_of(play, squad)).name != chosen.name:
        raise Refusal(
            f"{leader.name} leads {chosen.unit} for as long as he is with it. Name a leader once he has gone."
        )
    play.say(opening(f"{pointed_out(play, chosen)} is its named leader."))
