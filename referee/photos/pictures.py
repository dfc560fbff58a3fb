"""Reading a picture: upright, of a size that a phone can show, and with nothing in it but its pixels."""

import os
import struct
import warnings
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from referee.common.errors import Refusal
from referee.common.wording import quoted, reason

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES, MOST_PIXELS = 40_000_000, 64_000_000
TOO_LARGE = (
    f"That picture is too large. Keep to {MOST_PIXELS // 10**6} megapixels and {MOST_BYTES // 10**6} MB: "
    "take it at the camera's usual size."
)

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_SHORTEST_SIDE, _LONGEST_KEPT = 32, 4096
_ON_ITS_SIDE = (5, 6, 7, 8)
"""The EXIF orientations that exchange width and height."""


class Picture(NamedTuple):
    width: int
    height: int
    """Both are the upright original's, in which pixels are counted. The JPEG may be smaller."""
    jpeg: bytes


def read_picture(name: str) -> Picture:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own fails on an unknown ~user.
    if not os.path.isfile(path):  # noqa: PTH113 - It never raises.
        raise Refusal(f"There is no file {quoted(name)}. Give a picture's path, such as Pictures/table.jpg.")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(TOO_LARGE)
        return picture_from(path.read_bytes())
    except OSError as error:
        raise Refusal(f"Cannot read {quoted(name)}: {reason(error)}. Copy it somewhere else first.") from None


def picture_from(data: bytes) -> Picture:
    from PIL import Image, UnidentifiedImageError

    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        raise Refusal(
            "That is a HEIC picture, which cannot be read. Export it as JPEG, or send it from the phone's page."
        )
    try:
        # Pillow warns of bad metadata and of great sizes, on the terminal.
        with warnings.catch_warnings(action="ignore"):
            return _cleaned(Image.open(BytesIO(data), formats=_FORMATS))
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise Refusal(TOO_LARGE) from None
    except UnidentifiedImageError:
        raise Refusal("That file is not a picture that can be read. Choose a JPEG, PNG or WebP.") from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        raise Refusal("That picture is damaged or cut short. Copy it again, or take another.") from None


def _cleaned(image: "Image") -> Picture:
    """Only its header has been read so far."""
    from PIL import ExifTags, Image, ImageOps

    width, height = image.size
    if width * height > MOST_PIXELS:
        raise Refusal(TOO_LARGE)
    if min(width, height) < _SHORTEST_SIDE:
        raise Refusal(f"That picture is only {width} by {height} pixels. Choose the original, not a thumbnail.")
    if image.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE:
        width, height = height, width
    image.thumbnail((_LONGEST_KEPT, _LONGEST_KEPT), Image.Resampling.BILINEAR, reducing_gap=1)
    ImageOps.exif_transpose(image, in_place=True)
    # A new image has no metadata. It is white, as paper is behind a map's transparent parts.
    clean, jpeg = Image.new("RGB", image.size, "white"), BytesIO()
    clean.paste(image, mask=image.convert("RGBA") if image.has_transparency_data else None)
    clean.save(jpeg, "JPEG", quality=85)
    return Picture(width, height, jpeg.getvalue())
