"""Whether a picture's pins can fix it to the table, and if not, why."""

import math
from collections.abc import Sequence
from itertools import combinations

import shapely

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.photos.camera import Camera, Frame, Pin, Pixel

FEWEST_PINS, MOST_PINS = 4, 16

_THINNEST = 0.02
"""Three points are in line if their triangle's height is less than this share of its length."""
_LEAST_SPREAD = 0.02
"""The share of the picture that the pins must enclose."""
_IN_LINE = "Too many of the pins are in one line."


def require_in_picture(frame: Frame, pixel: Pixel) -> None:
    if not (0 <= pixel.x <= frame.width and 0 <= pixel.y <= frame.height):
        raise Refusal(
            f"{pixel} is outside the picture. PX runs from 0 to {frame.width}, and PY from 0 to {frame.height}."
        )


def with_pin(frame: Frame, pins: Sequence[Pin], new: Pin) -> tuple[Pin, ...]:
    """A pin for a point that already has one takes its place."""
    require_in_picture(frame, new.pixel)
    others = [pin for pin in pins if str(pin.point) != str(new.point)]
    if twin := next((pin for pin in others if math.dist(pin.pixel, new.pixel) < 1), None):
        raise Refusal(f"That pixel is already pinned as {twin.point}. Choose another, or unpin that.")
    if len(others) >= MOST_PINS:
        raise Refusal(f"A picture takes at most {MOST_PINS} pins. Unpin one first.")
    after = (*others, new)
    # After three in a line no fourth can be enough, but one off that line is a step towards it.
    leaves_the_line = len(others) >= FEWEST_PINS - 1 and _all_in_line(others) and not _all_in_line(after)
    if len(after) >= FEWEST_PINS and not leaves_the_line:
        require_sound(frame, after)
    return after


def lack(pins: Sequence[Pin]) -> str:
    """What more is needed before the pins can be tried. Empty if nothing is."""
    if len(pins) < FEWEST_PINS:
        return f"Pin {counted(FEWEST_PINS - len(pins), 'more point')}, as far apart as you can."
    if not any(not any(map(_in_line, combinations(four, 3))) for four in combinations(pins, FEWEST_PINS)):
        return f"{_IN_LINE} Pin a point well off it: four must make a broad shape, like a table's corners."
    return ""


def require_sound(frame: Frame, pins: Sequence[Pin]) -> None:
    if lacking := lack(pins):
        raise Refusal(lacking)
    if shapely.MultiPoint([pin.pixel for pin in pins]).convex_hull.area < _LEAST_SPREAD * frame.width * frame.height:
        raise Refusal("The pins are bunched together. Pin points further apart, or take the picture from closer.")
    camera = Camera(frame, pins)
    if not camera.sees_every_pin:
        raise Refusal(
            "The pins cross over, so two may have each other's points. Check them, and unpin any that is wrong."
        )
    if camera.is_mirrored:
        raise Refusal(
            "The pins make a mirror image of the table. Seen from above, its corners run sw, se, ne, nw anticlockwise. "
            "Unpin those that are wrong."
        )


def _all_in_line(pins: Sequence[Pin]) -> bool:
    return all(map(_in_line, combinations(pins, 3)))


def _in_line(three: Sequence[Pin]) -> bool:
    return _is_thin([pin.point for pin in three]) or _is_thin([pin.pixel for pin in three])


def _is_thin(triangle: Sequence[tuple[float, float]]) -> bool:
    (ax, ay), (bx, by), (cx, cy) = triangle
    length = max(math.dist(*side) for side in combinations(triangle, 2))
    return abs((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) <= _THINNEST * length**2
