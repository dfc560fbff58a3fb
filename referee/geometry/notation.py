"""Lengths, points, directions and vectors, as people write them."""

import math
import re
import unicodedata
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, ValidationInfo, WithJsonSchema

from referee.common.errors import Malformed
from referee.common.fields import FROM_A_FILE
from referee.common.wording import quoted
from referee.geometry.points import Point, Vector

LONGEST = 1000.0

_INCHES_PER = {"cm": 1 / 2.54, "mm": 1 / 25.4} | dict.fromkeys(("ft", "feet", "foot", "'", "′", "’"), 12.0)
_COMPASS = ("n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw")
_SPELT = {"n": "north", "e": "east", "s": "south", "w": "west"}

_DIGITS = "[0-9]{1,9}"
_FRACTIONS = "¼½¾⅓⅔⅛⅜⅝⅞"
_NUMBER = (
    rf"(?:(?:{_DIGITS}\s+)?{_DIGITS}/{_DIGITS}|(?:{_DIGITS}\s?)?[{_FRACTIONS}]"
    rf"|{_DIGITS}(?:\.[0-9]*)?|\.[0-9]+)"
)
_UNIT = r"""(?:inches|inch|in|cm|mm|ft|feet|foot|''|["″”'′’])"""
_NAMED = r"(?:(?:north|south)[- ]?(?:east|west)|north|south|east|west|[nsew]{1,3})"

LENGTH = rf"{_NUMBER}(?:\s?{_UNIT})?"
_PAIR = rf"-?{LENGTH}\s*,\s*-?{LENGTH}"
POINT = rf"(?:\(\s*{_PAIR}\s*\)|{_PAIR})"
DIRECTION = rf"(?:{_NAMED}|{_DIGITS}(?:\.[0-9]+)?(?:h|deg|°))"
# Without a separator, 112h could be 1" at 12 o'clock or 11" at 2.
VECTOR = rf"{LENGTH}(?:\s*@\s*{DIRECTION}|\s+{DIRECTION}|{_NAMED})"


def read_length(text: str) -> float:
    match = re.fullmatch(rf"(-?)({_NUMBER})\s?({_UNIT})?", text.strip().lower())
    if not match:
        if re.fullmatch(rf"\s*[0-9]+,[0-9]+\s?{_UNIT}?\s*", text):
            raise Malformed(f"{quoted(text)} has a decimal comma. Write {text.strip().replace(',', '.')}.")
        raise Malformed(f'{quoted(text)} is not a length. Write it like 9, 4.5", 23cm or 6ft.')
    inches = math.fsum(map(_number, re.findall(rf"[{_FRACTIONS}]|[0-9./]+", match[2]))) * _INCHES_PER.get(match[3], 1)
    if inches > LONGEST:
        raise Malformed(f'{quoted(text)} is too long. No length is over {LONGEST:g}".')
    return round(-inches if match[1] else inches, 9)


def _number(text: str) -> float:
    if text in _FRACTIONS:
        return unicodedata.numeric(text)
    top, _, bottom = text.partition("/")
    if bottom and not int(bottom):
        raise Malformed(f"{quoted(text)} divides by zero. Write a fraction like 1/2.")
    return float(top) / int(bottom or 1)


def refuse_decimal_commas(text: str) -> None:
    if match := re.search(r"(?<![0-9])[0-9]+,\s?[0-9]+,\s?[0-9]+(,[0-9]+)?", text):
        raise Malformed(
            f"{quoted(match[0])} is ambiguous: a comma separates X from Y. Write decimals with a dot: 30.5,20."
        )


def read_point(text: str) -> Point:
    if not re.fullmatch(POINT, text.strip().lower()):
        refuse_decimal_commas(text)
        raise Malformed(f"{quoted(text)} is not a point. Write X,Y in inches, like 30,20.")
    x, y = text.strip().strip("()").split(",")
    return Point(read_length(x), read_length(y))


def read_direction(text: str) -> float:
    word = re.sub(r"[- ]", "", text.lower())
    for letter, spelt in _SPELT.items():
        word = word.replace(spelt, letter)
    if word in _COMPASS:
        return _COMPASS.index(word) * 22.5
    if match := re.fullmatch(rf"({_DIGITS}(?:\.[0-9]+)?)(h|deg|°)", word):
        degrees = float(match[1]) * (30 if match[2] == "h" else 1)
        if degrees <= 360:
            return degrees % 360
    raise Malformed(f"{quoted(text)} is not a direction. Use a compass point (n, ne...) or an hour (1h to 12h).")


def read_vector(text: str) -> Vector:
    match = re.fullmatch(rf"({LENGTH})\s*@?\s*({DIRECTION})", text.strip().lower())
    if not match or not re.fullmatch(VECTOR, text.strip().lower()):
        raise Malformed(f"{quoted(text)} is not a vector. Write a distance and a direction, like 9e or 7@2h.")
    return Vector(read_length(match[1]), read_direction(match[2]))


def inches(measure: float, limit: float | None = None) -> str:
    """To a tenth, or finer where a tenth would make a miss look like the limit itself."""
    places = 1
    while limit is not None and places < 5 and round(measure, places) == limit != round(measure, 5):
        places += 1
    return f'{round(measure, places) + 0:.10g}"'


def compass(bearing: float) -> str:
    """The nearest of the eight compass points, in words."""
    return "-".join(_SPELT[letter] for letter in _COMPASS[round(bearing / 45) % 8 * 2])


def compass_point(bearing: float) -> str:
    """As it is typed, if the bearing is exactly one of the eight."""
    return _COMPASS[round(bearing / 22.5) % 16] if bearing % 45 == 0 else ""


def exact_direction(bearing: float) -> str:
    """Good enough to measure from: a compass point only where it is exact, and otherwise the clock."""
    if bearing % 45 == 0:
        return compass(bearing)
    return f"at {round(bearing / 30) % 12 or 12} o'clock" if bearing % 30 == 0 else f"at {bearing:g} degrees"


def decimal(number: float) -> str:
    """In full, as it would be typed."""
    return f"{round(number, 9) + 0:.9f}".rstrip("0").rstrip(".")


def direction_name(bearing: float) -> str:
    """As it would be typed."""
    return _COMPASS[round(bearing / 22.5) % 16] if bearing % 22.5 == 0 else f"{decimal(bearing)}deg"


def length_field(value: Any) -> Any:
    return read_length(value) if isinstance(value, str) else value


def _point_field(value: Any) -> Point:
    if isinstance(value, list | tuple):
        if len(value) == 2 and all(type(part) in (int, float) and abs(part) <= LONGEST for part in value):
            return Point(float(value[0]), float(value[1]))
        if len(value) == 1:
            raise Malformed('A point in brackets needs two numbers. Write [30, 20], or "30,20" with no brackets.')
        value = ",".join(map(str, value))
    return read_point(str(value))


def _direction_field(value: Any, info: ValidationInfo) -> Any:
    if isinstance(value, str) and not re.fullmatch(r"\s*[0-9.]+\s*", value):
        return read_direction(value)
    if info.context == FROM_A_FILE and re.fullmatch(r"[1-9]|1[0-2]", hour := str(value).strip()):
        raise Malformed(f'{hour} is ambiguous: it could be an hour or degrees. Write "{hour}h" or "{hour}deg".')
    return value


# The same forms as fields of a data file.
Length = Annotated[
    float,
    Field(ge=0, le=LONGEST),
    BeforeValidator(length_field),
    WithJsonSchema({"type": ["number", "string"], "examples": [9, "23cm"]}),
]
Spot = Annotated[
    Point,
    PlainValidator(_point_field),
    PlainSerializer(lambda point: [*point], return_type=list[float]),
    WithJsonSchema({"type": ["string", "array"], "examples": ["30,20"]}),
]
Direction = Annotated[
    float,
    Field(ge=0, le=360),
    BeforeValidator(_direction_field),
    WithJsonSchema({"type": ["string", "number"], "examples": ["ne", "2h"]}),
]
