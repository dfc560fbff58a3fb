"""From a pixel to a place on the table, with how far out that may be."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely

from referee.common.errors import Refusal
from referee.engine.play import AnyPlay
from referee.geometry.points import Point
from referee.geometry.terrain import Ground
from referee.photos.camera import Camera, Frame, Pin, Pixel
from referee.photos.pins import FEWEST_PINS, require_in_picture, require_sound

_LEVEL_HEIGHT = "level-height"
_USUAL_HEIGHT = 2
"""Inches to a level, in a game that has no such option."""

# One standard deviation of each thing that is not known exactly.
_TAP = 6 / 2520
"""In half-diagonals: 6 pixels each way in a picture of 12 MP."""
_DISTORTION = 0.007
_FOCUS = 0.3
_HEIGHT = 0.05

_CONFIDENCE = 2
"""Twice the root mean square of an error in two dimensions holds at least 95% of cases."""
_FURTHEST_OFF = 6.0
"""A tap may be off the table by its error, up to this many inches. It is then taken to be on the edge."""


class Estimate(NamedTuple):
    at: Point
    error: float
    """In inches. The true place is within this in at least nine cases of ten."""
    level: int = 0


class Fit:
    """A picture that has been fixed to the tabletop."""

    def __init__(self, frame: Frame, pins: Sequence[Pin]) -> None:
        require_sound(frame, pins)
        self.camera = Camera(frame, pins)
        seen = (self.camera.point_at(pin.pixel) for pin in pins)
        self.misfit = max(at.distance(pin.point) if at else frame.width for at, pin in zip(seen, pins, strict=True))
        """In inches, how far the worst pin is from where all of them together put it."""
        self._tap = max(_TAP * frame.half_diagonal, 1, _scatter(self.camera, pins))
        self._variants = list(self._each_variant(frame, pins))

    def _each_variant(self, frame: Frame, pins: Sequence[Pin]) -> Iterator[Camera]:
        """The camera as it would be if one thing were a standard deviation out."""
        yield Camera(frame._replace(distortion=_DISTORTION), pins)
        yield Camera(frame._replace(focus=frame.focus * (1 + _FOCUS)), pins)
        for number, pin in enumerate(pins):
            for pixel in self._slips(pin.pixel):
                yield Camera(frame, [*pins[:number], pin._replace(pixel=pixel), *pins[number + 1 :]])

    def _slips(self, pixel: Pixel) -> list[Pixel]:
        return [Pixel(pixel.x + self._tap, pixel.y), Pixel(pixel.x, pixel.y + self._tap)]

    def estimate(self, pixel: Pixel, height: float = 0) -> Estimate | None:
        """Of something so many inches above the tabletop. None if the pixel is at the horizon, or above it."""
        camera = self.camera
        at = camera.point_at(pixel, height)
        others = [
            *(variant.point_at(pixel, height) for variant in self._variants),
            *(camera.point_at(slip, height) for slip in self._slips(pixel)),
            camera.point_at(pixel, height * (1 + _HEIGHT)),
        ]
        if not at or not all(others):
            return None
        return Estimate(at, _CONFIDENCE * math.hypot(*(at.distance(other) for other in others if other)))


def _scatter(camera: Camera, pins: Sequence[Pin]) -> float:
    """In pixels, how far out the pins show each other to be. Four always fit exactly."""
    spare = 2 * (len(pins) - FEWEST_PINS)
    fitted = (camera.matrix @ (*pin.point, 0, 1) for pin in pins)
    misses = (math.dist(pin.pixel, (x / depth, y / depth)) for pin, (x, y, depth) in zip(pins, fitted, strict=True))
    return math.hypot(*misses) / math.sqrt(spare) if spare else 0


@lru_cache(maxsize=8)
def fit_of(frame: Frame, pins: tuple[Pin, ...]) -> Fit:
    return Fit(frame, pins)


def level_height(play: AnyPlay) -> float:
    return float(play.state.options.get(_LEVEL_HEIGHT, _USUAL_HEIGHT))


class Survey(NamedTuple):
    """A fitted picture, and the hills that stand in it."""

    fit: Fit
    ground: Ground
    level_height: float

    def locate(self, pixel: Pixel, *, level: int | None = None) -> Estimate:
        """Where the line of sight first meets a hill or the tabletop, or else where it passes the given level."""
        require_in_picture(self.fit.camera.frame, pixel)
        found = self._on_the_ground(pixel) if level is None else self._at_level(pixel, level)
        if not found or not self.ground.holds(found.at, -min(found.error, _FURTHEST_OFF)):
            where = f", at {found.at}" if found else ""
            raise Refusal(f"The pixel {pixel} is off the table{where}. Choose one on it, or check the pins.")
        x, y = self.ground.clamp(found.at)
        return Estimate(Point(round(x, 2), round(y, 2)), math.ceil(found.error * 100) / 100, found.level)

    def _at_level(self, pixel: Pixel, level: int) -> Estimate | None:
        raised = self.fit.estimate(pixel, level * self.level_height)
        if raised and level and self.fit.camera.looks_straight_down and (flat := self.fit.estimate(pixel)):
            # It may be a map, so the height is left out. In case it is a photograph, the error allows for that.
            return Estimate(flat.at, flat.error + flat.at.distance(raised.at), level)
        return raised and raised._replace(level=level)

    def _on_the_ground(self, pixel: Pixel) -> Estimate | None:
        hills = [feature for feature in self.ground.features if feature.kind.raised and feature.level]
        if self.fit.camera.looks_straight_down:
            flat = self.fit.camera.point_at(pixel)
            return self._at_level(pixel, self.ground.ground_level(flat)) if flat else None
        for level in range(max((hill.level for hill in hills), default=0), 0, -1):
            tops = [hill.shape.geometry for hill in hills if hill.level >= level]
            if found := self._on_a_hill(pixel, level, shapely.union_all(tops)):
                return found
        return self._at_level(pixel, 0)

    def _on_a_hill(self, pixel: Pixel, level: int, top: shapely.Geometry) -> Estimate | None:
        """Follows the line of sight from this level down to the next."""
        high, low = self._at_level(pixel, level), self._at_level(pixel, level - 1)
        if not (high and low):
            return None
        short = shapely.distance(top, shapely.Point(high.at))
        if not short:
            return high
        side = shapely.intersection(top, shapely.LineString([high.at, low.at]))
        if not side.is_empty:
            at = _nearest(side, high.at)
            return high._replace(at=at, level=level if at.distance(high.at) < at.distance(low.at) else level - 1)
        if short < high.error / 2:
            # It only just clears the far edge. A base behind that would be half hidden, so one on top is likelier.
            return Estimate(_nearest(top, high.at), low.error + high.at.distance(low.at), level)
        return None


def _nearest(shape: shapely.Geometry, point: Point) -> Point:
    return Point(*shapely.shortest_line(shape, shapely.Point(point)).coords[0])
