"""The worked examples of the Dirtside II rulebook, by page, played with real commands."""

import pytest

from tests.rules.dirtside.tables import Table

RULES = """
ruleset = "dirtside"

[weapons.cannon]
bands = [10, 20, 30]
aimed = true
chits = 3
valid = ["red", "yellow"]
[weapons.popgun]
like = "cannon"
chits = 1

[profiles.gunner]
like = "combat-suit"
fire-control = "enhanced"
weapons = ["cannon", "popgun"]
[profiles.tank]
like = "brain"
role = "troops"
armour = 4
signature = 4
[profiles.heavy]
like = "tank"
armour = 5
[profiles.light]
like = "tank"
armour = 3
[profiles.storm-team]
like = "engineer"
side = "bugs"
[profiles.powered-rifles]
like = "infantry"
weapons = ["apsw"]

[rules.ortillery]
guns = 3
vehicle-chits = 1
"""


@pytest.fixture
def table(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text(RULES, encoding="utf-8")
    return Table(rules=[rules])


@pytest.mark.parametrize(("roll", "level"), list(enumerate(["broken", *["shaken"] * 2, *["steady"] * 5], 1)))
def test_page_22_a_steady_regular_2_at_threat_1(roll, level):
    table = Table("add a squad 20,10", "add w armed-warrior 20,30", "mark a steady", "fire w a kill a.5")
    assert "a d8, and beat 3" in table.question
    table.do(f"= {roll}")
    assert table.confidence("a") == level


@pytest.mark.parametrize(("roll", "level"), [(3, "broken"), (4, "shaken"), (8, "shaken")])
def test_page_24_a_broken_regular_2_is_rallied_by_leadership_1(roll, level):
    table = Table("add a squad 20,10", "add hq command-suit 40,10", "mark hq headquarters", "mark hq leadership 1")
    table.do("mark a broken", "rally a")
    assert "a d8" in table.question
    table.do(f"= {roll}")
    assert table.confidence("a") == level


@pytest.mark.parametrize("order", ["a b", "b a"])
def test_page_24_two_broken_veteran_2_join_three_steady_regular_3(order):
    table = Table(*(f"add {unit} combat-suit {10 + 2 * i},10" for i, unit in enumerate("aabbb")))
    reply = table.do("mark a broken", "mark a veteran", "mark b steady", "mark b leadership 3", f"regroup {order}")
    assert "now Shaken Regular 2" in reply.text
    assert (len(table.unit(order[-1])), table.confidence(order[-1])) == (5, "shaken")


def test_page_25_eight_factors_over_easy_normal_and_poor_going():
    table = Table("add w worker 10,10", "terrain road line 10,10 14,10", "terrain swamp rect 16,0 40,20")
    table.do("move w e travel")
    assert table.at("w.1") == pytest.approx((10 + 4 + 2 + 2, 10))


def test_page_25_ten_factors_in_difficult_going_go_three_inches():
    table = Table("add a combat-suit 10,10", "terrain river rect 0,0 40,20", "move a e")
    assert table.at("a.1") == pytest.approx((13, 10))


def test_page_30_six_points_of_which_five_are_valid_knock_out_armour_4(table):
    table.do("add a gunner 10,10", "add t tank 10,15", "fire a t with cannon", "= hit", "= r3 g1 y2")
    assert "t.1" not in table.models


def test_page_30_a_total_of_4_and_a_mobility_chit_damage_and_immobilise_armour_4(table):
    table.do("add a gunner 10,10", "add t tank 10,15", "fire a t with cannon", "= hit", "= y3 r1 mobility")
    assert table.status("t.1") == ["damaged", "immobilised"]


def test_page_30_one_boom_chit_destroys_armour_5(table):
    table.do("add a gunner 10,10", "add t heavy 10,15", "fire a t with popgun", "= hit")
    assert "1 chit, counting red and yellow: exactly 5 damages" in table.question
    table.do("= boom")
    assert "t.1" not in table.models


def test_page_32_enhanced_at_medium_range_on_signature_4_in_soft_cover(table):
    table.do("add a gunner 10,10", "add t tank 10,25", "terrain woods rect 0,24.5 20,30", "fire a t with cannon")
    assert "d8 to beat the higher of a d6 and a d6" in table.question
    table.do("= 7 v 2 6", "= g2 y3 r1")
    assert table.status("t.1") == ["damaged"]


def firefight(table, teams, profile="infantry"):
    table.do(*(f"add a {profile} {9 + i},10" for i in range(teams)))
    table.do(*(f"add s storm-team {9 + i},14" for i in range(teams)))


@pytest.mark.parametrize(("roll", "teams"), [(1, 0), (2, 2), (3, 2), (4, 3), (8, 3)])
def test_page_33_the_effectiveness_of_a_regular_2(table, roll, teams):
    firefight(table, 3)
    table.do("fire a s")
    assert "a d8" in table.question
    table.do(f"= {roll}")
    if teams:
        table.do("= " + ", ".join(["r3 r3"] * teams))
    assert (len(table.unit("s")), table.question) == (3 - teams, None)
    assert table.state["under_fire"] == ["s"]


def test_page_33_a_unit_under_fire_rolls_a_lower_die_for_effectiveness(table):
    firefight(table, 3)
    table.do("mark a under-fire", "fire a s")
    assert "a d6" in table.question


@pytest.mark.parametrize(
    ("profile", "chits", "removed"),
    [("infantry", "r2 g1", False), ("powered-rifles", "y2 y3 r1", True), ("infantry", "g3 r1", False)],
)
def test_page_34_draws_on_a_powered_team_in_the_open(table, profile, chits, removed):
    firefight(table, 1, profile)
    table.do("fire a s", "= 8", f"= {chits}")
    assert ("s.1" not in table.models) == removed


def test_page_34_an_iavr_damages_armour_3(table):
    table.do("add a infantry 10,10", "add t light 10,13", "fire a t", "= y3 g1")
    assert table.status("t.1") == ["damaged"]


@pytest.mark.parametrize(("sheaf", "draws"), [("open e", 1), ("", 3)])
def test_page_39_three_light_guns_on_a_vehicle(table, sheaf, draws):
    table.do("add a command-suit 10,10", "add w worker 20,20", f"ortillery a w {sheaf}", "= 6", "next", "= hit")
    assert "1 chit," in table.question
    table.refused("= " + ", ".join(["r1"] * (draws + 1)))
    # Added together, three such draws would destroy it.
    table.do("= " + ", ".join(["r1"] * draws))
    assert table.status("w.1") == []


def test_page_39_an_open_sheaf_is_four_inches_wide_with_four_between_guns(table):
    places = ["18,20", "24,22", "30,20", "17.8,21", "24,17.9", "30.1,21"]
    table.do("add a command-suit 10,10", *(f"add w worker {at}" for at in places))
    table.do("ortillery a 20,20 open e", "= 6", "next", "= hit", "= boom, boom, boom")
    assert list(table.unit("w")) == ["w.4", "w.5", "w.6"]
