import pytest

from referee import open_game
from tests.photos.cameras import LONG_SIDE
from tests.umpire import Umpire

typed = LONG_SIDE.typed
TRIANGLE = [(20, 10), (40, 12), (30, 30)]


def outline(umpire, shape="poly"):
    return [tuple(round(part, 1) for part in point) for point in getattr(umpire.game.position.state.terrain[-1], shape)]


def test_an_outline_becomes_terrain_and_can_be_undone(pinned):
    pinned.do(f"trace woods {typed(*TRIANGLE)} named copse")
    assert outline(pinned) == TRIANGLE
    assert [(piece["name"], piece["kind"]) for piece in pinned.state["terrain"]] == [("copse", "woods")]
    pinned.do("undo")
    assert pinned.state["terrain"] == []


def test_a_fence_is_a_line(pinned):
    pinned.do(f"trace fence {typed(*TRIANGLE)}")
    assert outline(pinned, "line") == TRIANGLE


def test_a_round_piece_is_given_by_two_opposite_sides(pinned):
    pinned.do(f"trace woods {typed((20, 20), (29, 20))} round")
    (piece,) = pinned.game.position.state.terrain
    assert (piece.circle, piece.radius) == ((24.5, 20), 4.5)


def test_a_hill_may_be_traced_by_its_top_and_what_stands_on_it_is_corrected(pinned):
    top = [(10, 5), (60, 5), (60, 40), (10, 40)]
    pinned.do(f"trace hill {typed(*((x, y, 2) for x, y in top))} top")
    assert outline(pinned) == top
    pinned.do(f"trace woods {typed(*((x, y, 2) for x, y in TRIANGLE))}")
    assert outline(pinned) == TRIANGLE


def test_a_hole_in_a_cliff_faces_out_from_it(pinned):
    pinned.do("terrain cliff rect 20,20 50,40", f"trace hole {typed((30, 20, 0.7), (60, 10))}")
    holes = pinned.game.position.state.holes
    assert [(hole.at, hole.facing) for hole in holes] == [((30, 20), 180), ((60, 10), None)]


def test_a_traced_table_is_saved_as_a_scenario_with_the_height_of_its_levels(pinned):
    pinned.do(f"trace rocks {typed(*TRIANGLE)}", f"trace landing {typed((60, 10), (60, 30))}", "set level-height 1.5")
    state = open_game(pinned.ask("save traced")["path"]).send("state").data
    assert state["terrain"] == pinned.state["terrain"]
    assert [(each["name"], each["y"], each["landing"]) for each in state["landmarks"]] == [
        ("lz", 10, True),
        ("lz2", 30, True),
    ]
    assert state["options"]["level-height"] == "1.5"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"woods {typed(*TRIANGLE[:2])}", "too few"),
        (f"woods {typed(*TRIANGLE)} round", "two pixels"),
        (f"woods {typed((10, 10), (30, 30), (30, 10), (10, 30))}", "crosses itself"),
        (f"woods {typed(*TRIANGLE, (10, -9))}", "off the table"),
        (f"hole {typed((10, 10), (10, -9))}", "off the table"),
        (f"lava {typed(*TRIANGLE)}", "lava"),
    ],
)
def test_an_outline_that_cannot_be_right_changes_nothing(pinned, words, cause):
    assert cause in pinned.refused(f"trace {words}")


def test_a_traced_hole_is_as_secret_as_a_typed_one(picture):
    umpire = Umpire("dirtside-blank")
    umpire.do(f"photo {picture}", LONG_SIDE.pins(), f"trace hole {typed((30, 20))}", "view public")
    assert not any("hole" in entry.text for entry in umpire.game.log)


class TestAPrintedMap:
    """Its columns are 26 pixels apart and its rows 30, with 0101 at 40,60 and the even columns higher."""

    @pytest.fixture
    def umpire(self, small_picture):
        umpire = Umpire("ogre-blank")
        umpire.do("map 9 7", f"photo {small_picture}")
        umpire.do("pin 40,60 0101; pin 248,60 0901; pin 248,240 0907; pin 40,240 0107")
        return umpire

    def test_a_pixel_is_in_a_hex(self, umpire):
        assert umpire.ask("spot 68,103")["hex"] == "0203"

    def test_a_tap_is_a_hexside_a_hex_or_a_step_of_a_road_as_the_kind_needs(self, umpire):
        umpire.do("trace ridge 92,104 105,112", "trace crater 92,104.5", "trace road 144,60 144,120")
        umpire.do("trace height 2 196,180 196,210")
        sheet = umpire.state["map"]
        assert sheet["edges"]["ridge"] == ["0302/0303", "0303/0403"]
        assert sheet["terrain"]["crater"] == ["0302"]
        assert sheet["routes"]["road"] == ["0501/0502", "0502/0503"]
        assert sheet["heights"] == [[], ["0705", "0706"]]

    def test_clear_takes_whichever_is_nearer_in_one_step(self, umpire):
        umpire.do("terrain ridge 0302/0303", "terrain forest 0302 0505")
        before = umpire.state
        umpire.do("trace clear 92,104 144,180")
        sheet = umpire.state["map"]
        assert (list(sheet["edges"].get("ridge", [])), sheet["terrain"]["forest"]) == ([], ["0302"])
        umpire.do("undo")
        assert umpire.state == before

    def test_counters_go_to_their_hexes(self, umpire):
        umpire.do("add h1 heavy 0101", "add g1 gev 0102", "spot h1 92,120 g1 196,180")
        assert [model["hex"] for model in umpire.models.values()] == ["0303", "0705"]
