"""Changes to squads: who joins them, and what the umpire is told when they change."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.frozen import changed_keys
from referee.common.wording import agreeing
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.parties import names
from referee.engine.rulings import Ruling
from referee.engine.speech import opening, pointed_out, unit_named
from referee.geometry.notation import inches
from referee.geometry.points import within
from referee.rules.shockforce.combat.casualties import is_confused
from referee.rules.shockforce.state import Figure, ShockPlay, ShockState
from referee.rules.shockforce.units.cohesion import cohesion_ruling, command_radius, leader_of, stragglers
from referee.rules.shockforce.units.figures import profile


def _changed_squads(play: ShockPlay, before: ShockState) -> list[list[Figure]]:
    """Those still on the table in which any model has changed, come or gone."""
    was, now = before.models, play.state.models
    if was is now:
        return []
    changed = [*(now[name] for name in changed_keys(was, now)), *(was[name] for name in changed_keys(now, was))]
    return list(play.state.by_unit({figure.unit for figure in changed}).values())


def announce_changes(play: ShockPlay, before: ShockState) -> None:
    """After every move and loss: new leaders, and models that have fallen out of cohesion."""
    for squad in _changed_squads(play, before):
        old = before.on_table(unit := squad[0].unit)
        leader = leader_of(play, squad)
        if old and leader_of(play, old).name != leader.name and profile(play, leader).mental:
            play.say(opening(f"{pointed_out(play, leader)} now leads {unit_named(play, unit)}."))
        shifted = [figure.at for figure in old] != [figure.at for figure in squad]
        # Confused bugs act each by itself.
        out = [] if is_confused(play, leader) else stragglers(play, squad)
        if out and (shifted or names(out) != names(stragglers(play, old))):
            play.rule(ruling := cohesion_ruling(play, squad), "warning")
            play.check_the_tape(measure for measure in ruling.measurements if measure.value > (measure.limit or 0))
        if len(squad) > len(old):
            _check_make_up(play, unit, squad)


def detach_from_lost_squads(play: ShockPlay, before: ShockState) -> None:
    """Those who joined a squad take their own names again once none of its own models is left."""
    for squad in _changed_squads(play, before):
        unit = squad[0].unit
        if all(figure.home != unit for figure in squad):
            for figure in squad:
                play.change(figure, unit=figure.home)
            alone = f"{pointed_out(play, map(play.latest, squad))} {'act' if squad[1:] else 'acts'}"
            play.say(f"None of {unit_named(play, unit)}'s own models is left, so {alone} alone.")


def _check_make_up(play: ShockPlay, unit: str, squad: Sequence[Figure]) -> None:
    if sum(bool(profile(play, figure).unloaded) for figure in squad) > 1:
        play.say(f"{unit} has more than the one nuke that a squad may carry.", "warning")
    if len(squad) > 1 and (loners := [figure for figure in squad if profile(play, figure).alone]):
        play.say(f"By the rules, {pointed_out(play, loners)} would each be a unit alone.", "warning")


@command(Kind.ORDER, "join WHO squad:WHO", examples=["join v.1 a"])
def join(play: ShockPlay, who: Party[Figure], squad: Party[Figure]) -> None:
    """Attach a character or a mech to a squad. A character lends it his Mental and command radius."""
    unit = squad.models[0].unit
    members = play.state.on_table(unit)
    if not all(profile(play, figure).character or profile(play, figure).joins for figure in who.models):
        play.breach(f"Only characters and mechs join squads, and {who.name} is neither.", "characters")
    if play.side(members[0]) != play.side(who.models[0]) or any(f.unit == unit for f in who.models):
        raise Refusal(f"{who.name} cannot join {unit}. Name another squad of his own side.")
    verdict = opening(f"{pointed_out(play, who.models)} joined {unit_named(play, unit)}.")
    for figure in who.models:
        if figure.takes_no_orders:
            play.breach(f"{figure.name} takes no orders until next turn.", "characters", cure="Join then")
        gap, radius = (min(figure.at.distance(other.at) for other in members), profile(play, figure).command or 0)
        if play.state.tracked and not within(gap, radius):
            play.breach(
                f"{figure.name} is {inches(gap, radius)} from {unit}, and must be within {inches(radius)} to join.",
                "characters",
            )
        play.change(figure, unit=unit)
    play.rule(Ruling(verdict=verdict, rules=("characters",)))


@command(Kind.ORDER, "leave WHO", examples=["leave v.1"])
def leave(play: ShockPlay, who: Party[Figure]) -> None:
    """Detach a character or a mech from the squad that it joined."""
    joiners = [figure for figure in who.models if figure.unit != figure.home]
    if not joiners:
        raise Refusal(f"{agreeing(who.name, 'has', 'have')} not joined a squad. Name a character who has.")
    alone = [play.change(figure, unit=figure.home) for figure in joiners]
    play.say(opening(f"{pointed_out(play, alone)} left {unit_named(play, joiners[0].unit)}."))


@command(Kind.LOOK, "split WHO", examples=["split a.2,a.3"])
def split(play: ShockPlay, who: Party[Figure]) -> None:
    """Say how some of a squad can act apart from it. Nothing need be recorded beforehand."""
    some = ",".join(figure.name for figure in who.models[: 1 if who.whole else None])
    advice = f"Name them in their own orders, such as move {some} 3n." if play.state.tracked else "It needs no line."
    radius = command_radius(play, play.state.on_table(who.models[0].unit))
    limit = f" Any beyond {inches(radius)} from the leader are out of cohesion." if radius else ""
    play.rule(Ruling(verdict=f"Figures can split off at any time. {advice}{limit}", rules=("cohesion",)))
