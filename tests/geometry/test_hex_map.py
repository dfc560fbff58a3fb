import pytest

from referee.geometry.hex_map import Board, HexMap, read_hexes, read_hexsides, written_hexes


def board(**fields):
    return Board(HexMap.model_validate({"columns": 12, "rows": 12, **fields}))


def test_a_block_is_given_by_any_two_opposite_corners():
    block = ("0102", "0103", "0202", "0203")
    assert read_hexes("0102-0203") == read_hexes("0202 - 0103") == block


def test_a_file_may_list_hexes_as_bare_numbers():
    assert read_hexes([1004, "0107, 0209"]) == ("0107", "0209", "1004")


def test_three_or_more_down_a_column_are_written_as_a_block():
    assert written_hexes(["0303", "0101", "0102", "0301", "0302", "0505"]) == "0101 0102 0301-0303 0505"


def test_a_chain_is_each_hexside_along_it():
    assert read_hexsides("0103/0102/0101") == ("0101/0102", "0102/0103")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"terrain": {"town": "1301"}}, "1301 is off the map"),
        ({"terrain": {"town": "0101", "forest": "0101-0102"}}, "0101 has more than one kind of terrain"),
        ({"heights": ["0101", "0101"]}, "0101 has more than one height"),
        ({"edges": {"ridge": "0101/0103"}}, "do not touch"),
        ({"routes": {"road": "0101"}}, "not a hexside"),
    ],
)
def test_a_map_that_does_not_hold_together_is_refused(fields, cause):
    with pytest.raises(Exception, match=cause):
        board(**fields)


def test_a_change_of_height_is_a_cliff_unless_either_hex_is_a_slope():
    hills = board(heights=["0202 0303", "0203"], terrain={"slope": "0303"})
    assert (hills.cliff("0201", "0202"), hills.cliff("0203", "0204"), hills.cliff("0201", "0101")) == (1, -2, 0)
    assert hills.cliff("0303", "0304") == hills.cliff("0304", "0303") == 0


def test_a_map_played_to_a_last_row_drops_all_beyond_it():
    north = board(last_row=6, terrain={"town": "0106 0107"}, edges={"ridge": "0105/0106/0107"})
    assert (north.terrain, north.edges) == ({"0106": "town"}, {"0105/0106": "ridge"})
    assert len(north.grid.hexes) == 72
