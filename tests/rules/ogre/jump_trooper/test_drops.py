"""Jump Troopers' drops, and the close combat that can follow."""

import re

import pytest

from tests.rules.ogre.players import Table, asked, classic, side


@pytest.fixture
def dropping(tmp_path):
    def begin(terrans="i1: 3 inf >0818", tarantuloids="cp1: nest @0101"):
        sides = side("terrans", terrans, "drops = true"), side("tarantuloids", tarantuloids)
        return Table(classic(tmp_path, *sides), "next")

    return begin


@pytest.mark.parametrize(
    ("roll", "hex"),
    [
        ("4", "0818"),
        ("5", "0818"),
        ("1 1", "0817"),
        ("1 2", "0917"),
        ("1 3", "0918"),
        ("2 4", "0820"),
        ("3 5", "0519"),
        ("2 nw", "0617"),
    ],
)
def test_a_platoon_lands_on_4_or_5_and_otherwise_drifts_as_far_as_its_roll(dropping, roll, hex):
    table = dropping()
    table.answer(roll)
    assert table.hexes("i1") == [hex] * 3


def test_why_shows_both_dice_of_a_drift(dropping):
    table = dropping()
    table.answer("2 5")
    assert "Direction, clockwise from north, 1d6: 5" in table.said("why")


def test_dispersed_squads_each_roll_from_the_first_target_and_a_second_6_destroys(dropping):
    table = dropping()
    table.answer("6", "1 1", "6", "2 4")
    assert table.hexes("i1") == ["0817", "0820"]


@pytest.mark.parametrize(("aim", "roll", "cause"), [("0802", "2 1", "off the map"), ("0906", "1 4", "a crater")])
def test_a_platoon_that_drifts_off_the_map_or_into_a_crater_is_lost(dropping, aim, roll, cause):
    table = dropping(f"i1: 3 inf >{aim}")
    assert cause in table.answer(roll)
    assert table.hexes("i1") == []


def test_only_the_last_hex_of_a_drift_matters(dropping):
    table = dropping("i1: 3 inf >0906", "s1: swarm @0908")
    table.answer("3 4")
    assert table.hexes("i1") == ["0909"] * 3


@pytest.mark.parametrize(("hex", "cause"), [("0907", "a crater"), ("0807", "occupied"), ("0408", "i2 is already")])
def test_drop_targets_are_distinct_and_empty(hex, cause):
    assert cause in Table("diversion").refused(f"drop i1 {hex}")


def test_all_drop_targets_are_declared_before_any_roll():
    table = Table("diversion", "drop 0408 0404 0818 0819 0820 0821")
    assert not table.question
    table.do("next")
    table.refused("drop i6 0101")
    table.answer(*"444444")
    assert [table.hexes(unit)[0] for unit in ("i1", "i2", "i6")] == ["0408", "0404", "0821"]


def test_squads_beyond_three_go_to_a_nearest_free_hex_of_their_owners_choice(dropping):
    table = dropping("i1: 3 inf >0818, i2: 3 inf >0819")
    table.answer("6", "4", "6", "6", "1 1")
    table.refused("= 0820")
    table.answer("0717")
    assert table.hexes("i1") + table.hexes("i2") == ["0818", "0818", "0818", "0717"]


def test_a_platoon_does_nothing_else_in_the_turn_that_it_drops(dropping):
    table = dropping(tarantuloids="s1: swarm @0817")
    table.answer("4")
    assert "no further this turn" in table.refused("move i1 0819")
    assert "nothing more this turn" in table.refused("fire i1 s1")
    table.until(2, "terrans").do("move i1 0819")


def test_those_who_were_there_fire_first_in_close_combat(dropping):
    table = dropping(tarantuloids="s1: swarm @0817")
    table.answer("1 1")
    assert asked(table).startswith("s1 at i1, 2 to 3 (1-2)")
    table.answer("6")
    assert (table.hexes("i1"), table.hexes("s1"), table.question) == ([], ["0817"], None)


def test_close_combat_goes_by_rounds_with_no_doubling_and_a_squad_lost_to_each_d(dropping):
    table = dropping(tarantuloids="s1: swarm @0817")
    table.answer("1 1", "5", "2")
    assert "2 to 2 (1-1)" in table.question
    table.answer("1")
    assert asked(table).startswith("s1 at i1, 2 to 2 (1-1)")
    table.answer("2", "2", "3")
    assert (table.hexes("i1"), table.hexes("s1")) == (["0817"] * 2, [])


def test_squads_in_close_combat_may_fire_apart(dropping):
    table = dropping(tarantuloids="s1: swarm @0817")
    table.answer("1 1", "1", "1+1+1")
    for squad in ("i1.1", "i1.2", "i1.3"):
        assert asked(table).startswith(f"{squad} at s1, 1 to 2 (1-2)")
        table.answer("4")
    assert asked(table).startswith("s1 at i1")


def test_a_command_post_does_not_fire_in_close_combat(dropping):
    table = dropping(tarantuloids="cp1: hard-nest @0817")
    table.answer("1 1", "3")
    assert asked(table).startswith("i1 at cp1, 3 to 1 (3-1)")
    table.answer("1")
    assert (table.hexes("i1"), table.hexes("cp1")) == (["0817"] * 3, [])


def test_close_combat_stops_if_neither_side_can_reach_1_2(dropping):
    table = dropping(tarantuloids="sh1: shvy @0817")
    table.do("undo", "mark sh1 disabled", "next")
    assert "Neither side can harm the other" in table.answer("6", "1 1")
    assert asked(table).startswith("Drop of i1.2")


def test_special_squads_cost_two_and_must_leave_whole_platoons():
    table = Table("diversion", "change i1.1 hwt")
    assert "18 squads, not 19" in table.refused("next")
    table.do("remove i6.3")
    assert "i6 has 2" in table.refused("next")
    table.do("remove i6", "change i2.1 marines", "change i2.2 engineers", "next")
    table.answer(*"44444")
    assert [table.models[f"i2.{number}"]["profile"] for number in (1, 2, 3)] == ["marines", "engineers", "inf"]


def test_a_squad_added_later_drops_with_its_platoon():
    table = Table("diversion", "remove i1.3", "add i1 inf", "drop i1 0818", "next")
    table.answer(*"444444")
    assert table.hexes("i1") == ["0818"] * 3


def test_the_program_rolls_a_drift_half_the_time_and_in_every_direction(tmp_path):
    aims = [f"{column:02}{row}" for column in range(2, 15) for row in (15, 17, 19, 21)]
    platoons = ", ".join(f"i{number}: 3 inf >{aim}" for number, aim in enumerate(aims))
    table = Table(classic(tmp_path, side("terrans", platoons, "drops = true")), "dice auto", "next")
    table.defaults()
    ways = re.findall(
        r"infantry i\d+ [^.]*: it drifts [1-3] hex\w* ([\w-]+)", "\n".join(entry.text for entry in table.game.log)
    )
    assert 15 <= len(ways) <= 37  # Half of 52, within three standard deviations.
    assert set(ways) == {"north", "north-east", "south-east", "south", "south-west", "north-west"}


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("return-to-tarantulos", "drop b1 0818", "not infantry in orbit"),
        ("diversion", "drop i1 0818 0819", "2 hexes for 1 platoon"),
        ("diversion", "drop i1.1 0818", "drops as 3 squads"),
        ("ogre-mk3", "drop 0818", "No infantry is in orbit"),
        ("badlands", "drop i1 0905", "no drop for Combine"),
    ],
)
def test_a_drop_that_cannot_be_made_is_refused(game, line, cause):
    assert cause in Table(game).refused(line)


@pytest.mark.parametrize("answer", ["2", "7", "2 7", "north"])
def test_a_drop_roll_that_cannot_be_read_is_asked_again(dropping, answer):
    assert "is not a drop" in dropping().refused(f"= {answer}")


@pytest.mark.parametrize("dice", ["4 1 1 5", "4/1 1/5", "4, 1 1, 5"])
def test_the_dice_of_several_drops_need_nothing_between_them(tmp_path, dice):
    platoons = "i1: 3 inf >0417, i2: 3 inf >0817, i3: 3 inf >1217"
    table = Table(classic(tmp_path, side("terrans", platoons, "drops = true")), "next")
    table.answer(dice)
    assert [table.hexes(unit)[0] for unit in ("i1", "i2", "i3")] == ["0417", "0816", "1217"]
