"""Trials of a simulated phone, for the tests and the benchmark."""

import math
from dataclasses import replace
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

from referee.geometry.points import Point
from referee.photos.camera import Frame, Pin, Pixel
from referee.photos.survey import Fit, Survey
from tests.photos.cameras import CORNER, CORNERS, LONG_SIDE, SHORT_END, WIDE_LENS
from tests.umpire import Umpire

PHONES = {"long side": LONG_SIDE, "short end": SHORT_END, "corner": CORNER, "0.5x lens": WIDE_LENS}
HILLS = [(8, 6), (46, 8), (12, 30), (50, 30)]
"""The south-west corners of hills that are 14" by 10", and 2" tall."""


class Accuracy(NamedTuple):
    median: float
    worst_twentieth: float
    covered: float
    stated: float


def accuracy(phone, *, on_hills, pictures, pins=CORNERS):
    """Pins and taps are 6 pixels out each way, and the lens has 1% distortion. Each picture has ten taps."""
    luck, phone, umpire = Random(1), replace(phone, distortion=0.01), Umpire()
    for x, y in HILLS if on_hills else ():
        umpire.do(f"terrain hill rect {x},{y} {x + 14},{y + 10}")

    def tap(*point):
        return Pixel(*(part + luck.gauss(0, 6) for part in phone.pixel(*point)))

    def base():
        (x, y), (width, depth) = (luck.choice(HILLS), (14, 10)) if on_hills else ((0, 0), (72, 48))
        return x + luck.uniform(0.5, width - 0.5), y + luck.uniform(0.5, depth - 0.5)

    misses, errors = [], []
    for _ in range(pictures):
        fit = Fit(Frame(*phone.size), [Pin(tap(*point), Point(*point)) for point in pins])
        survey = Survey(fit, umpire.game.view.ground, 2)
        for place in (base() for _ in range(10)):
            found = survey.locate(tap(*place, 2 if on_hills else 0))
            misses.append(math.dist(found.at, place))
            errors.append(found.error)
    covered = sum(miss <= error for miss, error in zip(misses, errors, strict=True)) / len(misses)
    return Accuracy(median(misses), quantiles(misses, n=20)[-1], covered, median(errors))
