"""Carrying out a move, under the enemy's reserve fire."""

from collections.abc import Collection, Sequence

from referee.common.wording import agreeing, listed
from referee.engine.parties import still_there
from referee.engine.rulings import Modifier, Ruling, mark, measured
from referee.engine.speech import opening, pointed_out
from referee.geometry import formations
from referee.geometry.notation import inches
from referee.geometry.routes import Route
from referee.mechanics.move_replies import course, report_shortfall
from referee.mechanics.moves import Routes, last_heading, middle_of
from referee.rules.shockforce.combat.reserve_fire import offer_reserve_fire
from referee.rules.shockforce.movement.fences import crush_fences
from referee.rules.shockforce.movement.routes import ShockMove
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.figures import house_topics, profile

_ASIDE = 0.05


def make_move(move: ShockMove, routes: Routes, *, facing: float | None = None, leaving: Collection[str] = ()) -> None:
    """Those `leaving` are about to quit the table, so they need no room at the end."""
    play = move.play
    routes = _with_room(move, routes, leaving)
    going = [figure for figure in move.movers if routes[figure.name].length or move.changes_floor(figure)]
    on_roof = {
        f.name: move.roof or (f.climbed and not move.goes_inside and _stays_on(play, routes[f.name])) for f in going
    }
    play.change_each({f.name: {"moved": True, "steady": False, "climbed": on_roof[f.name]} for f in going})

    def tell(watched: bool) -> None:
        play.rule(_ruling(move, routes, going, watched=watched))
        report_shortfall(move, routes)

    made = offer_reserve_fire(play, {figure.name: routes[figure.name] for figure in going}, tell)
    still = {
        figure.name: routes[figure.name] for figure in still_there(play, move.movers) if figure.name not in on_roof
    }
    ends = _with_room(move, made | still, leaving)
    if aside := [play.state.models[name] for name in made if ends[name].end.distance(made[name].end) > _ASIDE]:
        spots = listed(f"{pointed_out(play, figure)} ends at {ends[figure.name].end}" for figure in aside)
        play.say(f"To make room, {spots}.")
    for name, route in ends.items():
        _arrive(play, play.state.models[name], route, facing)


def _stays_on(play: ShockPlay, route: Route) -> bool:
    return play.ground.building_at(route.start) is play.ground.building_at(route.end)


def _with_room(move: ShockMove, routes: Routes, leaving: Collection[str]) -> Routes:
    """The routes, cut short where they would end on another base. Those who were stopped keep their spots."""
    models, walkers, ends = move.play.state.models, {walker.base.name: walker for walker in move.walkers}, {}
    floor = formations.StandingBases(base for base in move.standing if not models[base.name].fate)
    for name in sorted(routes, key=lambda name: bool(routes[name].length) and not models[name].stopped):
        leaves = name in leaving and not models[name].stopped
        ends[name] = routes[name] if leaves else floor.end(walkers[name], routes[name])
    return {name: ends[name] for name in routes}


def _arrive(play: ShockPlay, figure: Figure, route: Route, facing: float | None) -> None:
    if not profile(play, figure).faces:
        facing = figure.facing
    elif facing is not None and not figure.stopped:
        facing = round(facing, 6)
    else:
        facing = round(last_heading(route) if route.length else figure.facing, 6)
    climbed = figure.climbed and play.ground.building_at(route.end) is not None
    crush_fences(play, play.change(figure, at=route.end, facing=facing, climbed=climbed), route)


def _deed(move: ShockMove, routes: Routes, going: Sequence[Figure], *, watched: bool) -> str:
    """Who goes where."""
    play = move.play
    if not going:
        who = opening(pointed_out(play, move.movers))
        return f"{agreeing(who, 'stays', 'stay')} at {move.middle}, and the move is not spent."
    who, end = opening(pointed_out(play, going)), middle_of({figure.name: routes[figure.name] for figure in going})
    building = play.ground.building_at(end)
    if building and all(move.changes_floor(figure) for figure in going):
        climbs = agreeing(who, "climbs", "climb")
        return f"{climbs} {'on to the roof of' if move.roof else 'down into'} {building.name}, at {end}."
    # Under reserve fire, it may not get there.
    moves = agreeing(who, "is heading", "are heading") if watched else agreeing(who, "moves", "move")
    roof = f", on the roof of {building.name}" if building and move.roof else ""
    entry = f", {inches(move.origin.distance(end))} from its entry point" if move.origin != move.middle else ""
    return f"{moves} {course(move, routes)}{roof}{entry}."


def _ruling(move: ShockMove, routes: Routes, going: Sequence[Figure], *, watched: bool) -> Ruling:
    play, verdict = move.play, _deed(move, routes, going, watched=watched)
    tolls = [(name, toll) for name, route in routes.items() for toll in route.tolls]
    if slowed := dict.fromkeys(toll.feature.name for _, toll in tolls if not (move.roof and toll.feature.kind.shelter)):
        verdict = f"{verdict[:-1]}, slowed by {listed(slowed)}."
    gone_already = ((f.name, inches(f.head_start)) for f in move.movers if f.head_start)
    notes = [(name, f"{length} already gone from its entry point", "reinforcements") for name, length in gone_already]
    notes += [(name, f"{inches(t.inches)} more for {t.feature.name}", t.feature.piece.kind) for name, t in tolls]
    return Ruling(
        verdict=verdict,
        rules=("movement", *(topic for figure in move.movers for topic in house_topics(play, figure))),
        measurements=tuple(
            measured(f"{w.base.name} to {routes[w.base.name].end}", routes[w.base.name].cost, float(w.allowance))
            for w in move.walkers
        ),
        modifiers=tuple(Modifier(*note) for note in notes),
        marks=tuple(mark("path", *route.points) for route in routes.values()),
    )
