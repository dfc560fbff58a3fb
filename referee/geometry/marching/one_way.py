"""Keeping one model to the way that another takes round the terrain."""

import shapely

from referee.geometry.paths import Walker
from referee.geometry.points import Point, centre, closest_point
from referee.geometry.routes import Route


def between(walker: Walker, way: Route, lead: Route) -> Point | None:
    """The middle of some terrain that the two ways pass on opposite sides, if they do."""
    if len(way.points) <= 2 and len(lead.points) <= 2:
        return None
    loop = [*way.points, *reversed(lead.points)]
    xs, ys = zip(*loop, strict=True)
    west, south, east, north = min(xs), min(ys), max(xs), max(ys)
    for obstacle in walker.large_barriers:
        w, s, e, n = obstacle.bounds
        for corners in obstacle.large_parts if west < e and east > w and south < n and north > s else ():
            if shapely.contains_xy(shapely.Polygon(loop), corners).mean() > 0.5:
                return centre(corners)
    return None


def way_after(walker: Walker, goal: Point, lead: Route) -> Route:
    """Its own best way to the goal, unless that parts from the lead's and it can go the same way."""
    own = walker.way(goal)
    if not (passed := between(walker, own, lead)):
        return own
    bends = list(lead.points[1:-1]) or [closest_point(passed, lead.start, lead.end)]
    short_cut = walker.follow(bends, goal)
    if short_cut and not between(walker, short_cut, lead):
        return short_cut
    detour = walker.by_way_of(bends)
    return (detour and detour.route(goal)) or own
