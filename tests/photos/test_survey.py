"""From a pixel to the table. Every expected place is one that a simulated phone was pointed at."""

import math

import pytest

from tests.photos.accuracy import accuracy
from tests.photos.cameras import CORNER, LONG_SIDE, OVERHEAD, SHORT_END, WIDE_LENS


def spot(umpire, phone, *point):
    data = umpire.ask(f"spot {phone.typed(point)}")
    return data["x"], data["y"]


@pytest.mark.parametrize("on_hills", [False, True])
@pytest.mark.parametrize("phone", [LONG_SIDE, SHORT_END, WIDE_LENS])
def test_rough_taps_find_a_base_to_half_an_inch_and_the_stated_error_is_honest(phone, on_hills):
    found = accuracy(phone, on_hills=on_hills, pictures=25)
    assert found.median <= 0.5
    assert found.worst_twentieth <= 1.1
    assert found.covered >= 0.9
    assert found.stated < 2 * found.worst_twentieth


def test_the_stated_error_grows_to_cover_pins_that_are_close_together():
    found = accuracy(SHORT_END, on_hills=False, pictures=25, pins=[(24, 12), (48, 12), (48, 36), (24, 36)])
    assert found.covered >= 0.9
    assert found.stated > accuracy(SHORT_END, on_hills=False, pictures=2).stated


@pytest.mark.parametrize("phone", [LONG_SIDE, CORNER, WIDE_LENS])
def test_exact_taps_are_exact_on_the_flat_and_on_each_level_of_a_hill(umpire, picture, phone):
    umpire.do("terrain hill rect 20,10 50,40", "terrain hill rect 30,24 44,38", "set level-height 3.81cm")
    umpire.do(f"photo {picture}", phone.pins())
    for x, y, level in [(10, 5, 0), (24, 14, 1), (36, 30, 2)]:
        assert spot(umpire, phone, x, y, 1.5 * level) == pytest.approx((x, y), abs=0.05)


def test_a_tap_on_the_face_of_a_cliff_is_at_its_edge(pinned):
    pinned.do("terrain cliff rect 20,20 50,40")
    assert spot(pinned, LONG_SIDE, 30, 20, 1) == pytest.approx((30, 20), abs=0.05)


def test_a_tap_that_just_clears_a_hill_is_on_it_with_an_error_that_reaches_the_ground_behind(pinned):
    pinned.do("terrain hill rect 20,10 50,30")
    data = pinned.ask(f"spot {LONG_SIDE.typed((36, 30.2, 2))}")
    behind = -45 + (30.2 + 45) * 36 / 34
    assert (data["y"], data["level"]) == (30, 1)
    assert data["error"] > behind - 30


def test_hills_have_no_height_on_a_flat_map(umpire, small_picture):
    umpire.do("terrain hill rect 0,30 20,46", f"photo {small_picture}")
    umpire.do("pin 20,270 sw; pin 380,270 se; pin 380,30 ne; pin 20,30 nw")
    data = umpire.ask("spot 70,70")
    assert (data["x"], data["y"], data["level"]) == (10, 40, 1)


def test_from_straight_above_the_error_allows_for_the_height_that_is_left_out(umpire, picture):
    umpire.do("terrain hill rect 2,30 20,46", f"photo {picture}", OVERHEAD.pins())
    data = umpire.ask(f"spot {OVERHEAD.typed((8, 40, 2))}")
    assert 0.5 < math.dist((data["x"], data["y"]), (8, 40)) < data["error"]


def test_a_look_at_a_pixel_is_no_step_of_the_game(pinned):
    assert not pinned.do("spot 2000,1500").changed
    assert "nothing to undo" in pinned.refused("undo")


@pytest.mark.parametrize(
    ("pixel", "cause"),
    [
        (LONG_SIDE.typed((36, -6)), "off the table"),
        ("2000,0", "off the table"),
        ("4033,10", "outside the picture"),
        ("-1,1500", "outside the picture"),
        ("2000,1500 2100,1500", "need a unit"),
    ],
)
def test_a_pixel_that_is_not_on_the_table_is_refused(pinned, pixel, cause):
    assert cause in pinned.refused(f"spot {pixel}")


def test_the_sky_is_not_taken_for_the_table_behind_the_camera(umpire, small_picture):
    umpire.do(f"photo {small_picture}", "pin 10,290 sw; pin 390,290 se; pin 240,150 ne; pin 160,150 nw")
    assert "off the table" in umpire.refused("spot 200,10")


def test_a_tap_within_its_error_of_the_edge_is_on_the_edge(pinned):
    assert spot(pinned, LONG_SIDE, 36, -0.2) == (36, 0)


@pytest.mark.parametrize("value", ["-1", "tall", "2 miles"])
def test_a_level_is_a_length(umpire, value):
    assert "a length" in umpire.refused(f"set level-height {value}")
