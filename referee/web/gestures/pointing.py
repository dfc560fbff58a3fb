"""What is under a finger."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import shapely

from referee.engine.views import ModelView, View
from referee.geometry.points import Point, closest_point
from referee.geometry.shapes import points_of

_MOST_CORNERS = 40


class Thing(NamedTuple):
    name: str
    """A model's, or that of something else with a place."""
    unit: str = ""
    side: str = ""

    @property
    def whole(self) -> str:
        return self.unit or self.name


def models_called(view: View, name: str) -> list[ModelView]:
    return [model for model in view.models if name in (model.name, model.unit)]


def things_at(view: View, point: Point, finger: float) -> list[Thing]:
    """The nearest first, with one model for each unit. On hexes, all that is in the hex."""
    found = [
        (point.distance(model.at) - model.radius, Thing(model.name, model.unit, model.side))
        for model in view.models
        if view.tracked and model.layer != "away"
    ]
    found += [(point.distance(fixture.at), Thing(fixture.name)) for fixture in view.fixtures]
    named = {name for names in view.words.values() for name in names}
    markers = (mark for mark in view.markers if mark.label.partition("=")[0] in named)
    found += [(point.distance(mark.points[0]), Thing(mark.label.partition("=")[0])) for mark in markers]
    if view.surface.counters:
        hex = view.place(point)
        places = {model.name: model.hex for model in view.models} | {
            m.label: view.place(m.points[0]) for m in view.markers
        }
        near = [thing for _, thing in found if places.get(thing.name) == hex]
    else:
        near = [thing for distance, thing in sorted(found) if distance <= finger]
    first: dict[str, Thing] = {}
    for thing in near:
        first.setdefault(thing.whole, thing)
    return list(first.values())


def ground_at(view: View, point: Point, finger: float) -> list[str]:
    """The tunnels and the pieces of terrain there. They are offered, but a touch never means one by itself."""
    tunnels = (mark.label for mark in view.underground if point.distance(closest_point(point, *mark.points)) <= finger)
    return [*tunnels, *(feature.name for feature in view.ground.features if feature.shape.is_within(finger / 2, point))]


def place_at(view: View, point: Point) -> str:
    """A finger is good to half an inch."""
    if not view.surface.counters:
        point = Point(round(2 * point.x) / 2, round(2 * point.y) / 2)
    return view.place(view.ground.clamp(point))


def places_along(view: View, path: Sequence[Point], finger: float) -> list[str]:
    """The hexes that a stroke passes through, or else its corners."""
    if not view.surface.counters:
        line, tolerance = shapely.LineString(path), max(finger / 3, 0.25)
        while len(path := points_of(line.simplify(tolerance, preserve_topology=False))) > _MOST_CORNERS:
            tolerance *= 2
        # An outline that overshoots its start would cross itself.
        if len(path) > 3 and path[0].distance(path[-1]) < 2 * finger:
            path = path[:-1]
    return [place for place, _ in groupby(place_at(view, point) for point in path)]
