"""The camera that took a picture, worked out from pixels whose points on the table are known.

Four such pairs give the homography between the tabletop and the picture. With square pixels and an axis through the
picture's middle, that also gives the camera's place, which is what corrects for a hill's height.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.geometry.points import Point

Array = NDArray[np.float64]

USUAL_FOCUS = 1.2
"""The focal length of a phone's main lens, in half-diagonals of its picture."""
_SHORTEST_FOCUS = 0.3
_SKEW = 0.01
"""How far out of square the taps alone may make the table look."""
_LEAST_PERSPECTIVE = 0.05
"""If the furthest pin is no more than this much further from the lens than the nearest, the view is straight down."""


class Pixel(NamedTuple):
    """From the top left of the upright picture."""

    x: float
    y: float

    def __str__(self) -> str:
        return f"{round(self.x, 1):g},{round(self.y, 1):g}"


class Pin(NamedTuple):
    pixel: Pixel
    point: Point


class Frame(NamedTuple):
    """A picture's size, and the lens that is supposed to have made it."""

    width: int
    height: int
    distortion: float = 0
    """The share by which the picture's corners are too near its middle."""
    focus: float = USUAL_FOCUS
    """It counts only so far as the perspective does not show the true one."""

    @property
    def half_diagonal(self) -> float:
        return math.hypot(self.width, self.height) / 2

    def centred(self, pixel: Pixel) -> tuple[float, float]:
        """In half-diagonals from the middle, as a perfect lens would have it."""
        x, y = (pixel.x - self.width / 2) / self.half_diagonal, (pixel.y - self.height / 2) / self.half_diagonal
        stretch = 1 + self.distortion * (x * x + y * y)
        return x * stretch, y * stretch


class Camera:
    def __init__(self, frame: Frame, pins: Sequence[Pin]) -> None:
        """It needs four pins of which no three are in line."""
        self.frame = frame
        points = np.array([(*pin.point, 1) for pin in pins])
        homography = _homography(points, np.array([frame.centred(pin.pixel) for pin in pins]))
        homography /= homography[2] @ points.mean(axis=0)
        depths = points @ homography[2]
        self.sees_every_pin = bool(depths.min() > 0)
        """If not, the pins go round the table in one order and round the picture in another."""
        # North is up the table and Y is down the picture, so a true view turns the plane over.
        self.is_mirrored = bool(np.linalg.det(homography) > 0)
        self.looks_straight_down = bool(np.ptp(depths) < _LEAST_PERSPECTIVE)
        """Then the picture may be a flat map, in which hills have no height."""
        focus = frame.focus if self.looks_straight_down else _focus(homography, frame.focus)
        self._projection = np.insert(homography, 2, _upward(homography, focus), axis=1)

    def point_at(self, pixel: Pixel, height: float = 0) -> Point | None:
        """What is seen at this pixel, so many inches above the tabletop. None at the horizon, or above it."""
        east, north, up, origin = self._projection.T
        plane = np.column_stack([east, north, origin + height * up])
        x, y, nearness = np.linalg.solve(plane, (*self.frame.centred(pixel), 1))
        return Point(float(x / nearness), float(y / nearness)) if nearness > 0 else None

    @property
    def matrix(self) -> Array:
        """From east, north, up and 1 to a pixel's X, Y and 1, each times its depth. It ignores any distortion."""
        width, height, scale = self.frame.width, self.frame.height, self.frame.half_diagonal
        matrix: Array = np.array([[scale, 0, width / 2], [0, scale, height / 2], [0, 0, 1]]) @ self._projection
        return matrix


def _homography(points: Array, seen: Array) -> Array:
    """The direct linear transformation. The points are first brought to a size of about 1, to keep it steady."""
    (x, y), size = points[:, :2].mean(axis=0), points[:, :2].std(axis=0).max()
    shrink = np.array([[1, 0, -x], [0, 1, -y], [0, 0, size]]) / size
    small, zeros = points @ shrink.T, np.zeros_like(points)
    equations = np.block([[small, zeros, -seen[:, :1] * small], [zeros, small, -seen[:, 1:] * small]])
    homography: Array = np.linalg.svd(equations)[2][-1].reshape(3, 3) @ shrink
    return homography


def _focus(homography: Array, usual: float) -> float:
    """East and north are at right angles, and an inch is as long in each. That is two equations in its square."""
    (east, north), (east_depth, north_depth) = homography[:2, :2].T, homography[2, :2]
    flat = np.array([2 * east @ north, east @ east - north @ north])
    deep = np.array([2 * east_depth * north_depth, east_depth**2 - north_depth**2])
    trust_in_usual = (_SKEW * (east @ east + north @ north) / usual**2) ** 2
    square = (trust_in_usual * usual**2 - flat @ deep) / (trust_in_usual + deep @ deep)
    return math.sqrt(max(square, _SHORTEST_FOCUS**2))


def _upward(homography: Array, focus: float) -> Array:
    """An inch straight up, as the homography's first two columns are an inch east and an inch north."""
    lens = np.array([focus, focus, 1])
    up = np.cross(homography[:, 0] / lens, homography[:, 1] / lens)
    upward: Array = up / math.sqrt(np.linalg.norm(up)) * lens
    return upward
