"""Table size, turning, names, colours and profiles."""

import pytest

from tests.umpire import Umpire


def state(umpire):
    return umpire.game.position.state


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("60 40", (60, 40)),
        ('60" x 40"', (60, 40)),
        ("5x3ft", (60, 36)),
        ("5ft by 3 FT", (60, 36)),
        ("6x4½ft", (72, 54)),
        ("254 × 127 cm", (100, 50)),
    ],
)
def test_a_table_size_may_give_its_unit_once(umpire, typed, size):
    umpire.do(f"table {typed}")
    assert (state(umpire).width, state(umpire).depth) == pytest.approx(size)


def test_a_table_size_in_bare_feet_is_not_guessed(umpire):
    assert "6x4ft" in umpire.refused("table 6 4")


def test_a_table_cannot_shrink_from_under_its_contents(umpire):
    umpire.do("add a mg 60,10", "hole h1 10,40")
    assert "a and h1" in umpire.refused("table 36 36")


@pytest.mark.parametrize("angle", ["90", "90°", "90 deg", "-270"])
def test_terrain_turns_clockwise_about_its_middle(umpire, angle):
    umpire.do("terrain wall line 10,20 30,20", f"rotate wall {angle}")
    assert state(umpire).terrain[0].line == ((20, 30), (20, 10))


def test_terrain_cannot_be_turned_off_the_table(umpire):
    umpire.do("terrain wall line 1,10 -41,10")
    assert "off the table" in umpire.refused("rotate wall 90")


def test_a_unit_turns_about_its_middle(umpire):
    umpire.do("add a mg 10,20", "add a mg 14,20", "rotate a 90")
    assert [*umpire.at("a.1"), *umpire.at("a.2")] == pytest.approx([12, 22, 12, 18])


def test_a_renamed_unit_answers_only_to_its_new_name(umpire):
    umpire.do("add a mg 10,20", "add b mg 20,20", "rename a Rico", "move rico 2n")
    assert umpire.at("rico.1") == (10, 22)
    assert "Nothing is called" in umpire.refused("move a 2n")
    assert "already called" in umpire.refused("rename b rico")


def test_several_words_make_a_title(umpire):
    umpire.do("add a mg 10,20", "rename a Rico's Roughnecks")
    assert state(umpire).units["a"].title == "Rico's Roughnecks"


def test_renaming_what_the_scenario_needs_draws_a_warning():
    umpire = Umpire("vip-hunt")
    assert "needs" not in umpire.do("rename scrub copse").text
    assert "needs something called h1" in umpire.do("rename h1 nest").text


def test_a_model_changes_profile_only_within_its_side(umpire):
    umpire.do("add a mg 10,20", "change a.1 sniper")
    assert umpire.models["a.1"]["profile"] == "sniper"
    assert "other side" in umpire.refused("change a.1 warrior")


def test_an_unknown_colour_gets_a_near_one(umpire):
    umpire.do("add a mg 10,20")
    assert "purple" in umpire.refused("colour a purpel")
