"""The words that the commands for pictures take."""

import re
from dataclasses import replace
from typing import Any

from referee.common.errors import Refusal
from referee.engine.builtin.positions import DATUM
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.names import on_the_table
from referee.engine.commands.slots import SLOTS, WHO
from referee.engine.play import AnyPlay
from referee.geometry.points import Point
from referee.photos.camera import Pixel
from referee.photos.catching_up import Sighting

_NUMBER = r"-?(?:[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)"
_PIXEL = rf"{_NUMBER}\s*,\s*{_NUMBER}"


def _read_pixel(play: AnyPlay, text: str) -> Pixel:
    return Pixel(*map(float, text.split(",")))


def _read_known_point(play: AnyPlay, text: str) -> Point:
    datum = DATUM.read(play, text)
    if datum.inward is not None:
        raise Refusal(f"A pin needs one point of {datum.name}. Give a corner, or a point such as 24,0.")
    return on_the_table(play, datum.at)


def _read_sighting(play: AnyPlay, text: str) -> Sighting:
    who, rest = text.split(maxsplit=1)
    how: Any = "".join(re.findall("[a-z]", rest))
    return Sighting(who, [_read_pixel(play, pixel) for pixel in re.findall(_PIXEL, rest)], how)


WORDS = {
    "FILE": replace(SLOTS["TEXT"], about="a picture's file"),
    "PX,PY": Slot("a pixel (1200,850)", _PIXEL, _read_pixel, takes=(Sort.RAW,)),
    "POINT": replace(DATUM, about="a point (24,0), a corner (sw), a hex or a name", read=_read_known_point),
    "SIGHTING": Slot(
        "a unit and its pixels (a 900,410 955,420)",
        rf"{WHO}(?:(?:\s+{_PIXEL})+(?:\s+(?:whole|revived))?|\s+(?:hidden|killed))",
        _read_sighting,
        takes=(Sort.RAW,),
    ),
}
