"""Blast templates at their true size, to be cut out."""

from dataclasses import dataclass

from markupsafe import Markup

from referee.engine.kit import Template
from referee.geometry.notation import inches
from referee.sheets.svg import add, markup, number, root

_LARGEST = 7.0
"""Inches across, within the margins of both A4 and Letter."""
_RIM = 0.1
_TITLED = 1.0
"""The least radius with room inside for the title."""


@dataclass(frozen=True)
class Cutout:
    caption: str
    svg: Markup


def cutout(template: Template) -> Cutout:
    """Whole if it fits the page, or else a quarter."""
    radius = max(template.radii)
    caption = f"{template.title}: radius {' / '.join(map(inches, template.radii))}."
    if radius > _LARGEST:
        return Cutout(f"{caption} It is too big for the page, so use a tape.", Markup())
    if 2 * radius > _LARGEST:
        return Cutout(f"{caption} This is a quarter: swing it about its corner.", _drawn(template, whole=False))
    return Cutout(caption, _drawn(template, whole=True))


def _drawn(template: Template, *, whole: bool) -> Markup:
    radius = max(template.radii)
    size = (2 * radius if whole else radius) + 2 * _RIM
    x, y = (size / 2, size / 2) if whole else (_RIM, size - _RIM)
    across = f"{number(size)}in"
    svg = root((0, 0, size, size), template.title, width=across, height=across, font_size=0.14)
    lines = add(svg, "g", fill="none", stroke="#111111", stroke_width=0.012)
    for each in template.radii:
        if whole:
            add(lines, "circle", cx=x, cy=y, r=float(each))
        else:
            add(lines, "path", d="M{0},{1}h{2}a{2},{2} 0 0 0 -{2},-{2}z".format(*map(number, (x, y, each))))
        add(svg, "text", inches(each), x=x + each - 0.06, y=y - 0.06, text_anchor="end")
    add(svg, "path", d=f"M{number(x - _RIM)},{number(y)}h0.2M{number(x)},{number(y - _RIM)}v0.2", **lines.attrib)
    if radius >= _TITLED:
        # The caption is cut away.
        middle = x if whole else x + radius * 0.35
        add(svg, "text", template.title, x=middle, y=y - radius * 0.4, text_anchor="middle", font_weight="bold")
    return markup(svg)
