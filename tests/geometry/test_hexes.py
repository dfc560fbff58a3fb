from collections import deque
from itertools import pairwise

import pytest
from pytest import approx  # noqa: PT013

from referee.common.errors import Malformed, Refusal
from referee.geometry.hexes import ACROSS, Grid, hexside, read_hex
from referee.geometry.points import Point

CLASSIC = Grid(15, 22, odd_low=True, short=True)
EVEN_LOW = Grid(8, 7, odd_low=False, short=False)
BOTH = pytest.mark.parametrize("grid", [CLASSIC, EVEN_LOW], ids=["odd low", "even low"])


def touching(grid, hex):
    """From the printed numbers alone, clockwise from north."""
    column, row = int(hex[:2]), int(hex[2:])
    upper = row if column % 2 == grid.odd_low else row - 1
    around = [(0, row - 1), (1, upper), (1, upper + 1), (0, row + 1), (-1, upper + 1), (-1, upper)]
    return [near for across, down in around if (near := f"{column + across:02}{down:02}") in grid]


def test_the_classic_map_has_322_hexes_as_its_odd_columns_end_early():
    assert len(CLASSIC.hexes) == 322
    assert [hex in CLASSIC for hex in ("0121", "0122", "0222", "1521", "1601")] == [True, False, True, True, False]


def test_odd_columns_sit_half_a_hex_further_south():
    assert CLASSIC.neighbours["0707"] == ["0706", "0807", "0808", "0708", "0608", "0607"]
    assert CLASSIC.neighbours["0808"] == ["0807", "0907", "0908", "0809", "0708", "0707"]


@BOTH
def test_neighbours_follow_the_printed_numbers(grid):
    assert grid.neighbours == {hex: touching(grid, hex) for hex in grid.hexes}


@BOTH
@pytest.mark.parametrize("start", ["0101", "0404", "0707"])
def test_distance_is_the_fewest_steps(grid, start):
    steps, waiting = {start: 0}, deque([start])
    while waiting:
        hex = waiting.popleft()
        for near in touching(grid, hex):
            if near not in steps:
                steps[near] = steps[hex] + 1
                waiting.append(near)
    assert {hex: grid.distance(start, hex) for hex in grid.hexes} == steps


def test_each_ring_holds_six_more_hexes_than_the_last():
    assert [len(CLASSIC.within("0811", reach)) for reach in range(4)] == [1, 7, 19, 37]


def test_steps_in_one_direction_run_straight_and_end_at_the_edge():
    assert [CLASSIC.step("0808", way, 2) for way in range(6)] == ["0806", "1007", "1009", "0810", "0609", "0607"]
    assert CLASSIC.step("0802", 0, 2) is None


@pytest.mark.parametrize(("start", "end", "length"), [("0101", "1521", 27), ("0108", "1508", 14), ("0222", "1422", 12)])
def test_a_line_is_a_shortest_chain_of_neighbours(start, end, length):
    line = CLASSIC.line(start, end)
    assert (line[0], line[-1], len(line) - 1) == (start, end, length)
    assert all(other in touching(CLASSIC, one) for one, other in pairwise(line))


def test_the_south_edge_is_the_last_hex_of_each_column():
    assert CLASSIC.edge("south") == [f"{column:02}{22 - column % 2}" for column in range(1, 16)]


def test_the_rim_goes_clockwise_with_no_gap():
    rim = CLASSIC.rim
    assert rim[:2] == ["0101", "0201"]
    assert all(other in touching(CLASSIC, one) for one, other in pairwise([*rim, rim[0]]))


@BOTH
def test_on_the_table_north_is_up_and_neighbours_are_evenly_spaced(grid):
    middle = grid.centre("0404")
    assert grid.centre("0403").y > middle.y
    assert grid.centre("0504").x > middle.x
    assert [middle.distance(grid.centre(near)) for near in touching(grid, "0404")] == approx([ACROSS] * 6)


def test_a_point_belongs_to_the_nearest_hex():
    middle = CLASSIC.centre("0808")
    assert CLASSIC.hex_at(Point(middle.x + 0.3, middle.y - 0.5)) == "0808"
    assert CLASSIC.hex_at(Point(middle.x, middle.y - 0.8)) == "0809"
    assert CLASSIC.hex_at(Point(-50, 32.2)) == "0101"


def test_a_hexside_has_one_name_from_either_side():
    assert hexside("0904", "0804") == hexside("0804", "0904") == "0804/0904"


@pytest.mark.parametrize("text", ["808", "08080", "8,8", ""])
def test_a_hex_is_four_digits(text):
    with pytest.raises(Malformed, match="four digits"):
        read_hex(text)


def test_a_hex_off_the_map_is_refused_with_the_maps_corners():
    with pytest.raises(Refusal, match="0101 to 1521"):
        CLASSIC.checked("0122")
