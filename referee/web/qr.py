"""QR codes for a terminal."""

from typing import NamedTuple

_BORDER = 4
"""Light squares round the code, as the standard asks."""


class QrCell(NamedTuple):
    """Two squares of a code, one above the other, for light ink on dark."""

    glyph: str
    reverse: bool


def qr_cells(address: str) -> list[list[QrCell]]:
    """Whole cells are blank, or blank and reversed, as many fonts leave a gap round a full block."""
    import segno

    dark = [list(row) for row in segno.make_qr(address, error="l", boost_error=False).matrix_iter(border=_BORDER)]
    if len(dark) % 2:
        dark.append([0] * len(dark[0]))
    return [
        [QrCell(" " if bool(top) == bool(foot) else "▄", reverse=not top) for top, foot in zip(*pair, strict=True)]
        for pair in zip(dark[::2], dark[1::2], strict=True)
    ]
