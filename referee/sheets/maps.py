"""A view of any surface as SVG, with north at the top."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from referee.engine.rulings import Mark
from referee.engine.surfaces.hexes import HexSurface
from referee.engine.views import View
from referee.sheets.cutouts import Cutout, true_to_size
from referee.sheets.drawing import Drawing, Sign
from referee.sheets.hex_maps import HexDrawing
from referee.sheets.svg import markup
from referee.sheets.table_maps import TableDrawing
from referee.sheets.themes import PAPER, SCREEN, Theme

_MARGIN = 1.07
"""Room for the rulers, as a multiple of the map's own size."""
_PLAYING_SCALE = 2.4
"""It makes a hex five eighths of an inch across, which takes a half-inch counter."""


def _drawing(view: View, theme: Theme) -> Drawing:
    return HexDrawing(view, theme, view.surface) if isinstance(view.surface, HexSurface) else TableDrawing(view, theme)


def map_svg(
    view: View, marks: Sequence[Mark] = (), theme: Theme = SCREEN, *, scale: int = 0, live: bool = False
) -> Markup:
    """With a scale, it has a size on paper. Otherwise it fills its frame. With tracking off, it has no models."""
    if not view.tracked:
        view, marks = replace(view, units=()), ()
    drawing = _drawing(view, theme)
    drawing.is_live = live
    if scale:
        drawing.svg.set("width", f"{drawing.box[2] / scale:.4f}in")
    drawing.draw([*view.markers, *marks])
    return markup(drawing.svg)


def legend(view: View, meanings: Mapping[str, str]) -> list[Sign]:
    """Every sign that is on this view's printed map. `meanings` has those of the profiles, and of the kinds of mark."""
    drawing = _drawing(view if view.tracked else replace(view, units=()), PAPER)
    drawing.draw_legend(meanings)
    return list(drawing.signs.values())


def playing_map(view: View) -> Cutout:
    """The bare map, big enough to play on."""
    drawing = _drawing(replace(view, units=()), PAPER)
    drawing.draw([])
    del drawing.svg.attrib["class"]
    width, height = (length / _PLAYING_SCALE for length in drawing.box[2:])
    return true_to_size("The map", "The map, for half-inch counters.", drawing.svg, width, height)


def preview_svg(view: View, marks: Sequence[Mark]) -> Markup:
    """The marks alone, to be laid over the view's map."""
    drawing = _drawing(view, SCREEN)
    drawing.draw_preview(marks)
    drawing.svg[:] = list(drawing.layer)
    return markup(drawing.svg)


def paper_scale(view: View) -> int:
    """The largest of the drawing's scales at which the map fits the page."""
    drawing = _drawing(view, SCREEN)
    least = _MARGIN * max(drawing.width / drawing.PAGE[0], drawing.depth / drawing.PAGE[1])
    return next(scale for scale in drawing.SCALES if scale >= least)
