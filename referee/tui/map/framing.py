"""Choosing the close-up's window: as close as will show all of the action."""

from collections.abc import Sequence

from referee.tui.map.action import Disc
from referee.tui.map.viewport import Cut, CutViewport, Seat, Viewport

_CLOSEST = 6.0
"""Columns to the inch."""
_CLOSE_ENOUGH = 2.5
"""Below this, empty ground between two groups is cut out."""
_MOST_STRETCH = 3
_LEAST_CUT = 4.0
_BESIDE_CUT = 1.75
"""Inches that are kept on each side of one."""
_MARGINS = (5, 2)
"""Columns kept for names beyond the action, across and up. A row counts as two."""


def _spans(discs: Sequence[Disc], seat: Seat, axis: int) -> list[tuple[float, float]]:
    """The part of each that is on the table, along one axis, in order."""
    middles = ((seat.seen(centre)[axis], radius) for centre, radius in discs)
    return sorted((max(middle - radius, 0), min(middle + radius, seat.size[axis])) for middle, radius in middles)


def _widest_gap(spans: Sequence[tuple[float, float]]) -> Cut:
    widest, reached = Cut(), spans[0][1]
    for low, high in spans:
        if (inches := low - reached - 2 * _BESIDE_CUT) >= max(widest.inches, _LEAST_CUT):
            widest = Cut(reached + _BESIDE_CUT, inches)
        reached = max(reached, high)
    return widest


def framed(discs: Sequence[Disc], seat: Seat, columns: int, rows: int, *, may_widen: bool) -> Viewport:
    """A crowd that runs up the table may be widened, so that its names lie nearer to their figures."""
    rooms, cuts, middles, fits = (columns, 2 * rows), [], [], []
    for axis, room in enumerate(rooms):
        spans, usable = _spans(discs, seat, axis), max(room - _MARGINS[axis], 1)
        low, high = spans[0][0], max(high for _, high in spans)
        cuts.append(cut := _widest_gap(spans) if (high - low) * _CLOSE_ENOUGH > usable else Cut())
        middles.append((low + high - cut.inches) / 2)
        fits.append(usable / max(high - low - cut.inches, 1))
    scale = min(*fits, _CLOSEST)
    stretch = 1
    if may_widen and scale < _CLOSE_ENOUGH:
        stretch = min(int(fits[0] / scale), _MOST_STRETCH)
    shown = (columns / scale / stretch, 2 * rows / scale)
    left, bottom = (
        max(min(middle - inches / 2, size - cut.inches - inches), 0)
        for middle, inches, size, cut in zip(middles, shown, seat.size, cuts, strict=True)
    )
    window = (columns, rows, left, bottom + shown[1], scale, seat)
    if any(cut.inches for cut in cuts):
        return CutViewport(*window, *cuts, stretch=stretch)
    return Viewport(*window, stretch=stretch)
