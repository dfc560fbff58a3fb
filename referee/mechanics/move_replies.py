"""What is said of a move: where it ends, and why it went no further."""

from collections.abc import Mapping
from typing import Any

from referee.common.wording import agreeing, listed
from referee.engine.rulings import mark
from referee.engine.speech import opening, pointed_out
from referee.geometry.marching.march import LEAST_MOVE
from referee.geometry.notation import compass, inches
from referee.geometry.points import Point, centre
from referee.geometry.routes import Route
from referee.mechanics.moves import Move, middle_of

_SHORT = 1
"""A model with this much of its move left has stopped short, and a unit this far from its goal has missed it."""
_STILL = 0.05
_EDGE = "the table's edge"


def goes_nowhere(routes: Mapping[str, Route]) -> bool:
    return all(route.length < 1e-3 for route in routes.values())


def course(move: Move[Any], routes: Mapping[str, Route]) -> str:
    """Such as `6" north to 20,16`. It follows the verb, and speaks only of those who move."""
    moving = [route for route in routes.values() if route.length] or list(routes.values())
    start, end = centre(route.start for route in moving), centre(route.end for route in moving)
    if passed := [str(point) for point in move.via if _passes(moving, point, move.middle)]:
        return f"by way of {listed(passed)} to {end}"
    if start.distance(end) <= _STILL:
        return f"about {end}"
    return f"{inches(start.distance(end))} {compass(start.bearing(end))} to {end}"


def _passes(routes: list[Route], point: Point, middle: Point) -> bool:
    return any(spot in route.points for route in routes for spot in (point, route.start.shifted(middle, point)))


def _hindrances(move: Move[Any], routes: Mapping[str, Route]) -> list[str]:
    """What kept models from their places: units, terrain, or the table's edge."""
    found = []
    for walker in move.walkers:
        name, place = walker.base.name, move.plan.places.get(walker.base.name)
        if place and routes[name].end.distance(place) > LEAST_MOVE:
            there = (base.name for base in move.standing if base.overlaps(walker.base._replace(at=place)))
            found.append(move.obstacle(walker, place) or move.unit_of(next(there, "")))
            found.append("" if move.play.ground.holds(place, _STILL) else _EDGE)
    return list(filter(None, dict.fromkeys(found)))


def refuse_going_nowhere(move: Move[Any], routes: Mapping[str, Route]) -> None:
    """It is a breach if something stops the whole move. One that has already arrived is let through."""
    if goes_nowhere(routes):
        causes = _hindrances(move, routes)
        if causes := causes or ([_EDGE] if move.is_at_the_edge else []):
            who, blocks = pointed_out(move.play, move.movers), agreeing(listed(causes), "is", "are")
            move.play.breach(
                opening(f"{who} can get no further than {move.middle}: {blocks} in the way."),
                "movement",
                cure="The move is not spent, so give another order",
                marks=tuple(mark("blocked", routes[name].start, place) for name, place in move.plan.places.items()),
            )


def report_shortfall(move: Move[Any], routes: Mapping[str, Route]) -> None:
    """Says who is left behind, and why the unit is not where it was sent."""
    play, plan = move.play, move.plan
    spare = {w.base.name: w.allowance - routes[w.base.name].cost for w in move.walkers}
    lost = [w.base.name for w in move.walkers if w.gave_up and spare[w.base.name] > _SHORT]
    if lost:
        who = pointed_out(play, [mover for mover in move.movers if mover.name in lost])
        play.say(
            f"There are too many ways to try, so {who} may have missed a better one. Correct that with place.",
            "warning",
        )
    if goes_nowhere(routes):
        return
    _report_those_left_behind(move, routes)
    going = {name: route for name, route in routes.items() if name not in plan.cut_off}
    if lost or not plan.places:
        return
    off = middle_of(going).distance(centre(plan.places[name] for name in going))
    causes = listed(hindrances) if (hindrances := _hindrances(move, routes)) else ""
    who = opening(pointed_out(play, [mover for mover in move.movers if mover.name in going]))
    if off > _SHORT and move.goal:
        why = f"making way for {causes}" if causes else "as far as the move goes"
        why = "to keep together" if plan.held_together and not causes else why
        play.say(f"{agreeing(who, 'ends', 'end')} {inches(off)} from {move.goal}, {why}.", "warning")
    elif off > _SHORT and min(spare[name] for name in going) > _SHORT and causes:
        play.say(f"{agreeing(who, 'is', 'are')} stopped by {causes}.")
    elif off > _SHORT and plan.held_together and max(spare[name] for name in going) > _SHORT:
        play.say(f"{agreeing(who, 'goes', 'go')} no further, so as to keep together.")


def _report_those_left_behind(move: Move[Any], routes: Mapping[str, Route]) -> None:
    behind: dict[str, list[Any]] = {}
    for mover, walker in zip(move.movers, move.walkers, strict=True):
        goal = move.plan.places.get(mover.name) or middle_of(routes)
        if mover.name in move.plan.cut_off and routes[mover.name].end.distance(goal) > _SHORT:
            behind.setdefault(move.obstacle(walker, goal), []).append(mover)
    for cause, movers in behind.items():
        who, end = opening(pointed_out(move.play, movers)), centre(routes[mover.name].end for mover in movers)
        reason = f"{cause} is in the way" if cause else "there is no way on"
        move.play.say(f"{agreeing(who, 'is', 'are')} left at {end}: {reason}.", "warning")
