"""Things to cut out at their true size. One that is too big for a page is tiled across several."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markupsafe import Markup

from referee.engine.kit import Template
from referee.geometry.notation import inches
from referee.sheets.svg import add, markup, number, root

# All in inches.
_PAGE = (6.8, 10.1)
"""The most of a picture that fits beside its ruler, within the margins of both A4 and Letter."""
_OVERLAP = 0.5
_RULER_WIDTH, _RULER_LENGTH = 0.5, 4
_RIM = 0.04
_TITLED = 1.0
"""The least radius with room inside for the title."""
_MOST_TILES = 16
_PEN = {"fill": "none", "stroke": "#111111", "stroke_width": 0.012}


@dataclass(frozen=True)
class Cutout:
    caption: str
    pictures: Sequence[Markup]
    """One, or else its tiles, row by row."""


class _Span(NamedTuple):
    """What a tile shows, across or down."""

    start: float
    length: float
    is_first: bool
    is_last: bool

    @property
    def joins(self) -> list[float]:
        """The middle of each strip that it shares with a neighbour."""
        before, after = self.start + _OVERLAP / 2, self.start + self.length - _OVERLAP / 2
        return [place for place, is_shared in ((before, not self.is_first), (after, not self.is_last)) if is_shared]


def _spans(whole: float, most: float) -> list[_Span]:
    count = max(math.ceil((whole - _OVERLAP) / (most - _OVERLAP)), 1)
    pitch = (whole - _OVERLAP) / count
    return [_Span(place * pitch, pitch + _OVERLAP, place == 0, place == count - 1) for place in range(count)]


def cutout(template: Template) -> Cutout:
    size = 2 * (max(template.radii) + _RIM)
    caption = f"{template.title}: radius {' / '.join(map(inches, template.radii))}."
    return true_to_size(template.title, caption, _rings(template, size), size, size)


def true_to_size(title: str, caption: str, picture: Element, width: float, height: float) -> Cutout:
    """The picture is scaled to so many inches."""
    columns, rows = _spans(width, _PAGE[0]), _spans(height, _PAGE[1])
    count = len(columns) * len(rows)
    if count > _MOST_TILES:
        return Cutout(f"{caption} It would take {count} pages, so use a tape.", [])
    picture.attrib |= {"width": f"{width:.4f}", "height": f"{height:.4f}"}
    if count == 1:
        return Cutout(caption, [markup(_framed(title, [picture], width, height))])
    tiles = (
        _tile(f"{title}: row {down} of {len(rows)}, column {along} of {len(columns)}", picture, column, row)
        for (down, row), (along, column) in product(enumerate(rows, start=1), enumerate(columns, start=1))
    )
    joining = f"It is in {count} parts. Cut each along its dashed lines, and lay it over its neighbour, cross on cross."
    return Cutout(f"{caption} {joining}", list(map(markup, tiles)))


def _framed(label: str, parts: Iterable[Element], width: float, height: float) -> Element:
    svg = root((0, 0, width, height), label, width=f"{number(width)}in", height=f"{number(height)}in")
    svg.extend(parts)
    return svg


def _tile(label: str, picture: Element, column: _Span, row: _Span) -> Element:
    size = {"width": f"{column.length:.4f}", "height": f"{row.length:.4f}"}
    box = f"{column.start:.4f} {row.start:.4f} {size['width']} {size['height']}"
    window = Element("svg", {"viewBox": box, "class": "window", **size})
    window.append(picture)
    if not column.is_first:
        add(window, "path", d=f"M{column.joins[0]:.4f},{row.start:.4f}v{row.length:.4f}", stroke_dasharray=0.08, **_PEN)
    if not row.is_first:
        add(
            window,
            "path",
            d=f"M{column.start:.4f},{row.joins[0]:.4f}h{column.length:.4f}",
            stroke_dasharray=0.08,
            **_PEN,
        )
    for x, y in _crosses(column, row):
        add(window, "path", d=f"M{x:.4f},{y:.4f}m-0.15,-0.15l0.3,0.3m0,-0.3l-0.3,0.3", class_="cross", **_PEN)
    height = max(row.length, _RULER_LENGTH + 0.2)
    return _framed(label, [window, _ruler(label, column.length)], column.length + _RULER_WIDTH, height)


def _crosses(column: _Span, row: _Span) -> Iterator[tuple[float, float]]:
    """Two on each join, at places that are the same for both of the tiles that meet there."""
    for share in (0.2, 0.8):
        yield from ((x, row.start + share * row.length) for x in column.joins)
        yield from ((column.start + share * column.length, y) for y in row.joins)


def _ruler(label: str, left: float) -> Element:
    """It runs down the tile's right-hand side."""
    strip = Element("g", {"transform": f"translate({number(left + 0.08)} 0.1) rotate(90)", "font-size": "0.11"})
    ticks = "".join(f"M{half / 2:g},0v{-0.06 if half % 2 else -0.12}" for half in range(2 * _RULER_LENGTH + 1))
    add(strip, "path", d=f"M0,0h{_RULER_LENGTH}{ticks}", class_="ruler", **_PEN)
    for inch in range(1, _RULER_LENGTH + 1):
        add(strip, "text", f'{inch}"', x=float(inch), y=-0.14, text_anchor="middle")
    add(strip, "text", label, y=-0.29, font_weight="bold")
    return strip


def _rings(template: Template, size: float) -> Element:
    middle, radius = size / 2, max(template.radii)
    svg = root((0, 0, size, size), template.title, font_size=0.14)
    for each in template.radii:
        add(svg, "circle", cx=middle, cy=middle, r=float(each), **_PEN)
        add(svg, "text", inches(each), x=middle + 0.8 * each - 0.06, y=middle - 0.6 * each + 0.16, text_anchor="end")
    add(svg, "path", d=f"M{number(middle - 0.1)},{number(middle)}h0.2m-0.1,-0.1v0.2", **_PEN)
    if radius >= _TITLED:
        # The caption is cut away. The title keeps off the middle, where tiles are joined.
        corner = middle - radius * 0.4
        add(svg, "text", template.title, x=corner, y=corner, text_anchor="middle", font_weight="bold")
    return svg
