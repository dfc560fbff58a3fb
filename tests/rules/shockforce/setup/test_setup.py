"""VIP Hunt as it is set up."""

import math
from collections import Counter

import pytest

from tests.rules.shockforce.tables import scenario, table


def test_vip_hunt_opens_with_one_platoon_by_a_short_edge_and_no_bugs():
    models = table(game="vip-hunt").state["models"]
    squads = {unit: Counter(m["profile"] for m in models if m["unit"] == unit) for unit in "abcd"}
    assert len(models) == 24
    for squad in squads.values():
        assert (squad["commander"], squad["mg"], squad["sniper"], squad["trooper"] + squad["nuker"]) == (
            1,
            1,
            1,
            3,
        )
        assert squad["nuker"] <= 1
    assert max(model["x"] for model in models) <= 6


def test_the_bunker_is_at_the_far_end_with_a_hole_and_the_landing_point_near_it():
    umpire = table(game="vip-hunt")
    assert umpire.ask("sight a bunker")["distance"] > 48
    assert umpire.ask("sight lz bunker")["distance"] < 18
    assert min(math.dist((hole["x"], hole["y"]), (60, 29)) for hole in umpire.state["holes"]) <= 14
    assert "should" not in umpire.do("next", "= 1").text


@pytest.mark.parametrize(
    ("change", "warning"),
    [("place a 20,20", 'within 6"'), ("place h1 60,43.1", 'within 14"'), ("remove lz", "no landing point")],
)
def test_the_umpire_may_alter_the_set_up_and_is_only_warned(change, warning):
    assert warning in table(change, game="vip-hunt", dice="auto").do("next").text


def test_the_table_is_six_feet_by_four_unless_the_scenario_says_otherwise(tmp_path):
    umpire = table("add a trooper 72,48")
    assert "off the table" in umpire.refused("add b trooper 10,49")
    assert scenario(tmp_path, "[table]\ndepth = 72", "add a trooper 10,70").at("a.1") == (10, 70)
