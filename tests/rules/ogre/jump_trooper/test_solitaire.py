"""The solitaire rules, and the reasons that `why` gives for their choices."""

import pytest

from tests.rules.ogre.players import Table, asked, classic, side


@pytest.fixture
def moved(tmp_path):
    def begin(bugs, terrans):
        return Table(classic(tmp_path, side("bugs", bugs, "automatic = true"), side("terrans", terrans)), "next")

    return begin


@pytest.fixture
def firing(moved):
    def begin(bugs, terrans):
        table = moved(bugs, terrans)
        table.do("next")
        return table

    return begin


def test_a_swarm_steps_toward_the_closest_terran(moved):
    table = moved("s1: swarm @0817", "i1: 3 inf @0814, i2: inf @0819")
    assert table.hexes("s1") == ["0818"]
    assert "s1: to 0818, toward i2, the closest, at 2 hexes" in table.said("why")


def test_a_swarm_beside_a_terran_stays(moved):
    table = moved("s1: swarm @0817", "i1: inf @0818, b1: boat @0815")
    assert table.hexes("s1") == ["0817"]
    assert "stays, beside i1" in table.said("why")


def test_a_swarm_finds_its_way_round_craters(moved):
    # 0611 and 0711 lie side by side, so the way past 0811 is a hex shorter than that past 0511.
    table = moved("s1: swarm @0712", "i1: inf @0710")
    assert table.hexes("s1") == ["0812"]


def test_a_swarm_whose_way_is_blocked_stays_and_never_steps_away(moved):
    table = moved("s1: swarm @0817, cp1: nest @0818", "i1: inf @0819")
    assert table.hexes("s1") == ["0817"]
    assert "every hex on the way to i1 is taken" in table.said("why")


@pytest.mark.parametrize(
    ("others", "hex", "reason"),
    [
        ("b1: boat @0914, w1: hwz @0921", "0917", "nearest to a boat"),
        ("b1: boat @0921, w1: hwz @0914", "0918", "nearest to a boat"),
        ("w1: hwz @0914", "0917", "nearest to a howitzer"),
        ("b1: boat @1418, w1: hwz @0921", "0918", "nearest to a howitzer"),
    ],
)
def test_between_equal_hexes_it_goes_toward_a_boat_and_then_a_howitzer(moved, others, hex, reason):
    table = moved("s1: swarm @0818", f"i1: inf @1018, {others}")
    assert table.hexes("s1") == [hex]
    assert reason in table.said("why")


@pytest.mark.parametrize(("die", "hex"), [(3, "0917"), (4, "0918")])
def test_otherwise_a_die_picks_the_hex(moved, die, hex):
    table = moved("s1: swarm @0818", "i1: inf @1018")
    table.answer(die)
    assert table.hexes("s1") == [hex]
    assert "picked by the die" in table.said("why")


def test_from_three_hexes_it_takes_the_straightest_with_no_roll(moved):
    table = moved("s1: swarm @0815", "i1: inf @0917")
    assert (table.question, table.hexes("s1")) == (None, ["0816"])
    assert "straightest" in table.said("why")


def test_but_it_rolls_if_two_units_are_that_close(moved):
    assert "1 die for s1's move" in moved("s1: swarm @0817", "i1: inf @0814, i2: inf @0820").question


def test_the_nearest_swarm_moves_first_and_so_makes_room(moved):
    table = moved("s1: swarm @0816, s2: swarm @0817", "i1: inf @0819")
    assert table.hexes("s1") + table.hexes("s2") == ["0817", "0818"]


def test_a_swarm_in_a_crater_moves_before_all_others(moved):
    table = moved("s1: swarm @0808, s2: swarm @0907", "i1: inf @1009, i2: inf @0810")
    table.defaults()
    assert "Swarms move: s2" in table.game.log[-1].text


def test_of_two_swarms_equally_near_the_one_in_the_lower_hex_moves_first(moved):
    table = moved("s1: swarm @0918, s2: swarm @0718, cp1: nest @0719, cp2: nest @0919", "i1: inf @0820")
    assert table.hexes("s1") + table.hexes("s2") == ["0918", "0819"]


@pytest.mark.parametrize(
    ("terrans", "target", "reason"),
    [
        ("b1: boat @0817, w1: hwz @0819", "b1", "a Retrieval Boat comes first"),
        ("h1: hvy @0817, i1: 3 inf @0819", "h1", "it has the highest attack"),
        ("i1: 3 inf @0817, m1: msl @0819", "m1", "it has the lowest defence"),
        ("sh1: shvy @0817, i1: inf @0819", "i1", "against no other can it reach 1-2"),
    ],
)
def test_a_swarm_picks_a_boat_then_the_highest_attack_that_it_can_harm_then_the_lowest_defence(
    firing, terrans, target, reason
):
    table = firing("s1: swarm @0818", terrans)
    assert asked(table).startswith(f"s1 at {target},")
    table.answer("1")
    assert reason in table.said("why")


def test_infantrys_attack_is_its_squads_whatever_heavy_weapons_it_has(firing):
    assert asked(firing("s1: swarm @0818", "i1: hwt @0817, i2: 2 inf @0819")).startswith("s1 at i2,")


def test_a_die_picks_between_identical_targets(firing):
    table = firing("s1: swarm @0818", "i1: inf @0817, i2: inf @0819")
    table.answer("4")
    assert asked(table).startswith("s1 at i2,")


def test_a_lone_swarm_that_cannot_reach_1_2_fires_to_no_effect(firing):
    table = firing("s1: swarm @0818", "sh1: shvy @0817")
    assert not table.question
    assert "cannot reach 1-2, and fires anyway" in table.said("why")


def test_the_fewest_swarms_join_that_reach_1_2(firing):
    table = firing("s1: swarm @0816, s2: swarm @0818, s3: swarm @0917", "sh1: shvy @0817")
    assert asked(table).startswith("s1, s2 at sh1, 4 to 5 (1-2)")


def test_swarms_that_can_reach_1_2_fire_singly_and_choose_again_after_each_shot(firing):
    table = firing("s1: swarm @0717, s2: swarm @0917", "i1: 3 inf @0817, i2: 2 inf @0818")
    assert asked(table).startswith("s1 at i1, 2 to 3")
    table.answer("6")
    assert asked(table).startswith("s2 at i2, 2 to 2")


def test_emplacements_fire_first_and_alone_at_the_best_target_in_range(firing):
    bugs = "s1: swarm @0817, e1: light-howitzer @0814, e2: heavy-howitzer @0812"
    table = firing(bugs, "i1: 3 inf @0818, b1: boat @0820")
    assert asked(table).startswith("e1 at i1, 3 to 3")
    table.answer("1")
    assert asked(table).startswith("e2 at b1, 6 to 2")
    table.answer("1")
    assert asked(table).startswith("s1 at i1, 2 to 3")


def test_the_player_may_not_give_orders_to_the_solitaire_side(moved):
    assert "The solitaire rules play s1" in moved("s1: swarm @0817", "i1: inf @0818").refused("fire s1 i1")


@pytest.mark.parametrize("profile", ["swarm", "light-howitzer", "heavy-howitzer", "hard-nest"])
def test_a_d_destroys_any_tarantuloid(tmp_path, profile):
    table = Table(classic(tmp_path, side("terrans", "i1: 2 inf @0818"), side("bugs", f"t1: {profile} @0817")), "next")
    table.do("fire i1 t1 d")
    assert table.units("bugs") == {}


def test_one_line_may_give_the_dice_of_several_attacks(moved):
    table = moved("s1: swarm @0815, s3: swarm @0219", "i1: inf @0814, i2: inf @0218")
    table.do("dice table", "next")
    table.answer("6 6")
    assert table.hexes("i1") == table.hexes("i2") == []
