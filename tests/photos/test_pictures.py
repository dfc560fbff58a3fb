"""Reading pictures, and where they are kept."""

import shutil
import struct
import subprocess
import sys
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageFile

from referee.photos.pictures import MOST_BYTES, picture_from
from tests.photos.cameras import LONG_SIDE, blank
from tests.umpire import Umpire

# From the EXIF standard: where the stored picture's first row and first column are, in the upright one.
ORIENTATIONS = {
    1: ("top", "left"),
    2: ("top", "right"),
    3: ("bottom", "right"),
    4: ("bottom", "left"),
    5: ("left", "top"),
    6: ("right", "top"),
    7: ("right", "bottom"),
    8: ("left", "bottom"),
}


def file_of(image, kind="JPEG", **details):
    file = BytesIO()
    image.save(file, kind, **details)
    return file.getvalue()


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_every_exif_orientation_gives_the_same_upright_picture(orientation):
    """Upright, it is 120 by 80, with a white mark at 20,10."""
    inward = {"left": (20, 120), "right": (100, 120), "top": (10, 80), "bottom": (70, 80)}
    (row, rows), (column, columns) = (inward[edge] for edge in ORIENTATIONS[orientation])
    stored, exif = Image.new("L", (columns, rows)), Image.Exif()
    stored.paste(255, (column - 4, row - 4, column + 4, row + 4))
    exif[ExifTags.Base.Orientation] = orientation
    picture = picture_from(file_of(stored, exif=exif))
    upright = Image.open(BytesIO(picture.jpeg)).convert("L")
    assert (picture.width, picture.height) == upright.size == (120, 80)
    assert upright.point(lambda grey: 255 if grey > 128 else 0).getbbox() == (16, 6, 24, 14)


def test_a_picture_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "PRIVATE"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "PRIVATE"}
    original = file_of(Image.new("RGB", (64, 64)), exif=exif, comment="PRIVATE", icc_profile=b"PRIVATE")
    assert original.count(b"PRIVATE") == 4
    assert b"PRIVATE" not in picture_from(original).jpeg


@pytest.mark.parametrize(("mode", "kind"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "WEBP"), ("CMYK", "JPEG")])
def test_a_map_with_no_ink_or_no_background_is_white(mode, kind):
    picture = picture_from(file_of(Image.new(mode, (64, 48)), kind))
    assert Image.open(BytesIO(picture.jpeg)).getpixel((5, 5)) == (255, 255, 255)


def test_a_large_picture_is_kept_smaller_but_its_pixels_count_as_in_the_original():
    picture = picture_from(blank((8192, 64)))
    assert (picture.width, Image.open(BytesIO(picture.jpeg)).width) == (8192, 4096)


def png_claiming(width, height):
    original = file_of(Image.new("1", (64, 64)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + original[24:29]
    return original[:12] + header + struct.pack(">I", zlib.crc32(header)) + original[33:]


@pytest.mark.parametrize("side", [8001, 10_000, 60_000])
def test_too_many_pixels_are_refused_before_any_is_decoded(umpire, tmp_path, monkeypatch, side):
    (tmp_path / "big.png").write_bytes(png_claiming(side, side))
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("It was decoded."))
    assert "64 megapixels" in umpire.refused(f"photo {tmp_path / 'big.png'}")


def test_too_many_bytes_are_refused(umpire, tmp_path):
    with (tmp_path / "big.jpg").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    assert "40 MB" in umpire.refused(f"photo {tmp_path / 'big.jpg'}")


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n", "not a picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (blank((400, 300))[:-600], "cut short"),
        (blank((8, 8)), "thumbnail"),
    ],
    ids=["empty", "postscript", "heic", "cut", "tiny"],
)
def test_a_file_that_cannot_be_used_leaves_the_picture_in_hand(pinned, tmp_path, contents, cause):
    (tmp_path / "bad.jpg").write_bytes(contents)
    assert cause in pinned.refused(f"photo {tmp_path / 'bad.jpg'}")
    assert pinned.ask(f"spot {LONG_SIDE.typed((9, 9))}")["x"] == 9


@pytest.mark.parametrize("name", ["nothing.jpg", ".", "~nobody-at-all/a.jpg", "x" * 300], ids=lambda name: name[:12])
def test_a_name_that_is_no_file_is_refused(umpire, name):
    assert "no file" in umpire.refused(f"photo {name}")


def test_pictures_stay_beside_the_save_which_opens_whole_without_them(tmp_path, picture):
    save = tmp_path / "game.referee"
    with Umpire(save=save).game as game:
        assert game.send(f'photo "{picture}"').data == {"width": 4032, "height": 3024}
        assert game.send(f"{LONG_SIDE.pins()}; add a trooper 5,5").ok
        assert game.send(f"spot a {LONG_SIDE.typed((30, 20))}").ok
        state = game.send("state").data
    assert picture.name not in save.read_text(encoding="utf-8")
    with Umpire(save, seed=None).game as game:
        assert game.send(f"spot {LONG_SIDE.typed((9, 9))}").data["x"] == 9
    shutil.rmtree(tmp_path / "game.referee.photos")
    with Umpire(save, seed=None).game as game:
        assert (game.send("state").data, game.notices) == (state, [])
        assert game.send("undo; redo; state").data == state
        assert "no picture yet" in game.send("spot 9,9").text


def test_a_damaged_file_of_pins_only_costs_the_pictures(tmp_path, small_picture):
    (tmp_path / "game.photos").mkdir()
    (tmp_path / "game.photos" / "pins.json").write_text('{"photos": [{"num', encoding="utf-8")
    with Umpire(save=tmp_path / "game").game as game:
        assert game.send(f"photo {small_picture}; photos").data["photos"] == [1]


def test_pillow_is_not_imported_until_there_is_a_picture():
    script = "import sys, referee; referee.open_game('tutorial').send('photos'); sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
