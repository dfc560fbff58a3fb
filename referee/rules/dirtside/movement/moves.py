"""Carrying out a move on the surface."""

from collections.abc import Collection, Mapping
from typing import Any

from referee.common.wording import listed
from referee.engine.rulings import Measurement, Ruling, mark
from referee.geometry.formations import StandingBases
from referee.geometry.movement_factors import FactorRoute
from referee.geometry.points import Point
from referee.mechanics.move_replies import course, report_shortfall
from referee.mechanics.moves import Routes, last_heading, middle_of
from referee.rules.dirtside.combat.mines import Ambush, ambush_above, spring
from referee.rules.dirtside.combat.opportunity_fire import OpportunityFire
from referee.rules.dirtside.morale.reaction import will_move
from referee.rules.dirtside.movement.routes import DirtMove
from referee.rules.dirtside.state import IN_THE_OPEN, Element
from referee.rules.dirtside.turn.activation import name_and_verb
from referee.rules.dirtside.turn.objectives import take_objectives
from referee.rules.dirtside.underground.discovery import find_holes
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.units.elements import house_topics, is_bug, profile
from referee.rules.dirtside.units.integrity import Chain, linked


def make_move(
    move: DirtMove,
    routes: Routes,
    *,
    facing: float | None = None,
    leaving: Collection[str] = (),
    ends_move: bool = True,
    willing: bool = False,
    told: str | None = "",
) -> list[Element]:
    """Returns those that got to the end of their routes.

    Those `leaving` are about to quit the surface, so they need no room. The `willing` take no test. `told` is said in
    place of the move's own ruling, where that would give a hole away; None says nothing.
    """
    play, movers = move.play, move.movers
    walkers = {walker.base.name: walker for walker in move.walkers}
    priced = {name: r if isinstance(r, FactorRoute) else walkers[name].price(r.points) for name, r in routes.items()}
    ends = {name: route.end for name, route in priced.items()}
    going = [mover for mover in movers if priced[mover.name].length or mover.name in leaving or told != ""]
    if going and not willing:
        _keep_integrity(move, ends)
        if not will_move(play, movers, ends):
            return []
    play.change_all(going, **IN_THE_OPEN, **({"travelling": True} if move.travel else {}))
    if ambush := ambush_above(play, movers[0], list(priced.values())):
        _walk_into(move, priced, ambush)
        return []
    watched = OpportunityFire(move, priced)
    offers = watched.offers() if going and play.state.options["opportunity-fire"] == "on" else {}
    if told is not None:
        announce(play, Ruling(verdict=told, rules=("movement", "holes")) if told else _ruling(move, priced))
    if told == "":
        report_shortfall(move, priced)
    if not is_bug(play, movers[0]):
        find_holes(play, priced)
    made = watched.offer_fire(offers)
    cut_short = [name for name in made if made[name] is not priced[name]]
    # One that is immobilised at the very end of its route can still go no further.
    stuck = {mover.name for mover in movers if play.latest(mover).immobilised and not mover.immobilised}
    if stopped := {*cut_short, *stuck}:
        _make_room(move, made, stopped, leaving)
    if cut_short:
        stops = listed(f"{name} at {made[name].end}" for name in cut_short)
        marks = tuple(mark("victim", made[name].end) for name in cut_short)
        announce(play, Ruling(verdict=f"Stopped short: {stops}.", rules=("opportunity-fire", "damage"), marks=marks))
    play.change_each({name: _arrival(move, name, route, facing, ends_move) for name, route in made.items()})
    take_objectives(play, play.side(movers[0]), made)
    return [play.state.models[name] for name in made if name not in stopped]


def _walk_into(move: DirtMove, routes: Mapping[str, FactorRoute], ambush: Ambush) -> None:
    """The move stops where the mine goes off, and is left open."""
    play, made = move.play, {name: route.cut(ambush.along) for name, route in routes.items()}
    _make_room(move, made, list(made), ())
    announce(play, _ruling(move, made))
    find_holes(play, made)
    play.change_each({name: _arrival(move, name, route, None, ends_move=False) for name, route in made.items()})
    take_objectives(play, play.side(move.movers[0]), made)
    spring(play, ambush)


def _keep_integrity(move: DirtMove, ends: Mapping[str, Point]) -> None:
    """When only part of a disorganised unit moves, it must close up. A whole unit's routes already do so."""
    play = move.play
    unit = linked(play, play.known.on_table(move.movers[0].unit))
    # Moving one element at a time opens gaps in a sound unit, so only the first to go is judged.
    if any(e.moved for e in unit) or all(e.name in ends for e in unit if e.layer == "surface"):
        return
    if (before := Chain(play, unit).excess) and Chain(play, unit, ends).excess > before - 1e-6:
        verdict = f"{unit[0].unit} is disorganised, and may move only to close up."
        play.breach(verdict, "integrity", cure=f"Type close {unit[0].unit}")


def _make_room(
    move: DirtMove, made: dict[str, FactorRoute], stopped: Collection[str], leaving: Collection[str]
) -> None:
    """Those that fire has stopped may have come to rest on somebody."""
    floor = StandingBases(move.standing)
    for walker in sorted(move.walkers, key=lambda walker: walker.base.name in stopped):
        name, radius = walker.base.name, walker.base.radius
        if name in made and (name in stopped or name not in leaving):
            if floor.has_room(made[name].end, radius):
                floor.put(walker.base, made[name].end)
            else:
                made[name] = walker.price(floor.end(walker, made[name]).points)


def _arrival(move: DirtMove, name: str, route: FactorRoute, facing: float | None, ends_move: bool) -> dict[str, Any]:
    element = move.play.state.models[name]
    changes: dict[str, Any] = {
        "at": route.end,
        "spent": round(element.spent + route.factors, 6),
        "moved": ends_move and route.length > 0,
    }
    if profile(move.play, element).faces and (facing is not None or route.length):
        changes |= {"facing": round(last_heading(route) if facing is None else facing, 6), "turned": facing is not None}
    return changes


def _ruling(move: DirtMove, routes: Mapping[str, FactorRoute]) -> Ruling:
    play, end = move.play, middle_of(routes)
    slowed = dict.fromkeys(s.name for route in routes.values() for s in route.stretches if s.name and s.rate > 1)
    slowed |= {"a worker": None} if any(mover.held for mover in move.movers) else {}
    going = [mover for mover in move.movers if routes[mover.name].length]
    if not going:
        verdict = f"{name_and_verb(play, move.movers, 'stays', 'stay')} at {end}, and the move is not spent."
    elif move.scattered:
        verdict = f"{name_and_verb(play, move.movers, 'closes', 'close')} up, about {end}."
    else:
        why = f", slowed by {listed(slowed)}" if slowed else ""
        verdict = f"{name_and_verb(play, going, 'moves', 'move')} {course(move, routes)}{why}."
    # A few paths show the way as well as twenty do.
    drawn = list(routes.values())[:: max(len(routes) // 4, 1)]
    costliest = sorted(move.walkers, key=lambda walker: -routes[walker.base.name].factors)[:5]
    return Ruling(
        verdict=verdict,
        rules=("movement", *(["integrity"] if move.scattered else []), *house_topics(play, move.movers)),
        measurements=tuple(
            Measurement(
                what=f"{w.base.name} to {routes[w.base.name].end}",
                value=routes[w.base.name].factors,
                limit=w.factors,
                unit=" factors",
            )
            for w in costliest
        ),
        marks=tuple(mark("path", *route.points) for route in drawn),
    )
