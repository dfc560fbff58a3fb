"""Carrying out a move, under the enemy's reserve fire."""

from collections.abc import Collection

from referee.common.wording import agreeing, listed
from referee.engine.parties import called
from referee.engine.rulings import Modifier, Ruling, mark, measured
from referee.geometry import formations
from referee.geometry.notation import inches
from referee.geometry.routes import Route
from referee.mechanics.moves import Routes, displacement, last_heading, middle_of
from referee.rules.shockforce.combat.reserve_fire import offer_reserve_fire
from referee.rules.shockforce.movement.fences import crush_fences
from referee.rules.shockforce.movement.routes import ShockMove
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.figures import house_topics, profile


def make_move(move: ShockMove, routes: Routes, *, facing: float | None = None, leaving: Collection[str] = ()) -> None:
    """Those `leaving` are about to quit the table, so they need no room at the end."""
    play = move.play
    move.warn_of_unfinished_searches(routes)
    play.change_each({f.name: {"moved": True, "steady": False, "climbed": f.climbed or move.roof} for f in move.movers})
    made = offer_reserve_fire(play, routes, lambda watched: play.rule(_ruling(move, routes, watched=watched)))
    floor = formations.StandingBases(base for base in move.standing if not play.state.models[base.name].fate)
    walkers = {walker.base.name: walker for walker in move.walkers}
    # The stopped stand where they were hit, and their mates make room.
    for name in sorted(made, key=lambda name: made[name] is routes[name]):
        leaves = name in leaving and not play.state.models[name].stopped
        route = made[name] if leaves else floor.end(walkers[name], made[name])
        _arrive(play, play.state.models[name], route, facing)


def _arrive(play: ShockPlay, figure: Figure, route: Route, facing: float | None) -> None:
    if not profile(play, figure).faces:
        facing = figure.facing
    elif facing is not None and not figure.stopped:
        facing = round(facing, 6)
    else:
        facing = round(last_heading(route) if route.length else figure.facing, 6)
    climbed = figure.climbed and play.ground.building_at(route.end) is not None
    crush_fences(play, play.change(figure, at=route.end, facing=facing, climbed=climbed), route)


def _ruling(move: ShockMove, routes: Routes, *, watched: bool) -> Ruling:
    play, end = move.play, middle_of(routes)
    name, gone = called(play, move.movers), move.middle.distance(end)
    # Under reserve fire, it may not get there.
    moves = agreeing(name, "is heading", "are heading") if watched else agreeing(name, "moves", "move")
    verdict = f"{moves} {displacement(move.middle, end)}."
    if move.origin != move.middle:
        verdict = f"{verdict[:-1]}, {inches(move.origin.distance(end))} from its entry point."
    tolls = [(name, toll) for name, route in routes.items() for toll in route.tolls]
    if slowed := dict.fromkeys(toll.feature.name for _, toll in tolls):
        verdict = f"{verdict[:-1]}, slowed by {listed(slowed)}."
    gone_already = ((f.name, inches(f.head_start)) for f in move.movers if f.head_start)
    notes = [(name, f"{length} already gone from its entry point", "reinforcements") for name, length in gone_already]
    notes += [(name, f"{inches(t.inches)} more for {t.feature.name}", t.feature.piece.kind) for name, t in tolls]
    return Ruling(
        verdict=verdict if gone > 0.05 else f"{agreeing(name, 'gets', 'get')} no further than {end}.",
        rules=("movement", *(topic for figure in move.movers for topic in house_topics(play, figure))),
        measurements=tuple(
            measured(f"{w.base.name} to {routes[w.base.name].end}", routes[w.base.name].cost, float(w.allowance))
            for w in move.walkers
        ),
        modifiers=tuple(Modifier(*note) for note in notes),
        marks=tuple(mark("path", *route.points) for route in routes.values()),
    )
