import pytest

from tests.photos.cameras import CORNERS, LONG_SIDE
from tests.umpire import Umpire


@pytest.fixture
def taken(umpire, picture):
    umpire.do(f"photo {picture}")
    return umpire


def pin(seen, said=None):
    x, y = said or seen
    return f"pin {LONG_SIDE.typed(seen)} {x},{y}"


def test_pins_are_counted_and_the_fifth_gives_a_misfit(taken):
    assert [taken.ask(pin(corner)) for corner in CORNERS] == [{"pins": count} for count in (1, 2, 3, 4)]
    assert taken.ask(pin((24, 24))) == {"pins": 5, "misfit": 0}


def test_a_wrong_pin_shows_as_a_misfit_and_a_larger_error_until_it_is_taken_out(pinned):
    error = pinned.ask("spot 2000,1500")["error"]
    reply = pinned.do(pin((24, 24), (30, 24)))
    assert 2 < reply.data["misfit"] < 6
    assert "disagree" in reply.text
    assert pinned.ask("spot 2000,1500")["error"] > 3 * error
    assert pinned.ask("unpin") == {"pins": 4}
    assert pinned.ask("spot 2000,1500")["error"] == error


def test_pinning_a_point_again_moves_its_pin(taken):
    taken.do(pin((3, 3), (0, 0)), LONG_SIDE.pins(CORNERS[1:]))
    assert taken.ask(pin((0, 0))) == {"pins": 4}
    assert taken.ask(f"spot {LONG_SIDE.typed((5, 5))}")["x"] == 5


def test_corners_and_things_on_the_map_can_be_pinned_by_name(taken):
    taken.do("hole h1 60,40", "landmark lz 10,30")
    for name, point in {"sw": (0, 0), "south-east": (72, 0), "h1": (60, 40), "lz": (10, 30)}.items():
        taken.do(f"pin {LONG_SIDE.typed(point)} {name}")
    assert taken.ask(f"spot {LONG_SIDE.typed((50, 12))}")["y"] == 12


@pytest.mark.parametrize(
    ("seen", "said", "cause"),
    [
        (CORNERS, [(72, 0), (0, 0), (0, 48), (72, 48)], "mirror"),
        (CORNERS, [(0, 0), (72, 0), (0, 48), (72, 48)], "cross over"),
        ([(34, 22), (40, 22), (40, 28), (34, 28)], None, "bunched"),
        ([(0, 0), (24, 16), (48, 32), (72, 48)], None, "one line"),
        ([(0, 0), (72, 0), (0, 48), (36, 0)], None, "one line"),
        ([(0, 0), (24, 0), (48, 0), (72, 0)], CORNERS, "one line"),
        (CORNERS, [(0, 0), (72, 0), (72, 48), (0, 49)], "off the table"),
        ([*CORNERS[:3], CORNERS[0]], CORNERS, "already pinned"),
    ],
)
def test_a_fourth_pin_that_cannot_be_right_is_refused_and_not_kept(taken, seen, said, cause):
    *first, last = map(pin, seen, said or seen)
    taken.do(*first)
    assert cause in taken.refused(last)
    assert "1 more point" in taken.refused("spot 2000,1500")


def test_three_pins_along_one_edge_need_two_more(taken):
    assert "one line" in taken.do(LONG_SIDE.pins([(0, 0), (24, 0), (72, 0), (0, 48)])).text
    assert "one line" in taken.refused("spot 2000,1500")
    assert taken.ask(pin((72, 48))) == {"pins": 5, "misfit": 0}


def test_a_pin_may_be_at_the_foot_of_a_hill_but_not_on_it(taken):
    taken.do("terrain hill rect 20,10 40,30", pin((20, 10)))
    taken.do("terrain hill circle 72,48 9", pin((72, 48)))
    assert "high ground" in taken.refused(pin((30, 20)))


@pytest.mark.parametrize("line", ["pin 10,10 0,0", "unpin", "spot 10,10", "trace woods 1,1 9,1 9,9"])
def test_nothing_can_be_done_before_there_is_a_picture(umpire, line):
    assert "no picture yet" in umpire.refused(line)


def test_a_refused_line_keeps_neither_its_picture_nor_its_pins(tmp_path, picture):
    umpire = Umpire(save=tmp_path / "game")
    with umpire.game:
        umpire.refused(f"photo {picture}; {LONG_SIDE.pins()}; spot 2000,0")
        assert umpire.ask("photos") == {"photos": []}
        assert not (tmp_path / "game.photos").exists()
        assert umpire.ask(f"photo {picture}; {LONG_SIDE.pins()}; spot {LONG_SIDE.typed((9, 9))}")["x"] == 9


def test_each_picture_keeps_its_own_pins(pinned, small_picture):
    pinned.do(f"photo {small_picture}")
    assert "4 more points" in pinned.refused("spot 200,150")
    pinned.do("pin 0,300 0,0; pin 400,300 40,0; pin 400,0 40,30; pin 0,0 0,30")
    assert pinned.ask("spot 200,150")["x"] == 20
    assert pinned.ask(f"photos 1; spot {LONG_SIDE.typed((60, 40))}")["x"] == 60
    assert "1 and 2" in pinned.refused("photos 3")


@pytest.mark.parametrize("line", ["photos", "pin 5,5 9,9", "unpin", "spot 2000,1500", "trace landing 2000,1500"])
def test_pictures_are_the_umpires(pinned, line):
    assert "Only the umpire" in pinned.game.send(line, by="mi").text


def test_the_umpires_page_cannot_read_the_laptops_files(umpire, picture):
    assert "on the laptop" in umpire.game.send(f"photo {picture}", remote=True).text
    assert umpire.ask("photos") == {"photos": []}
