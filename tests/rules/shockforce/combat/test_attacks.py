"""Range, sight, cover and the dice of one attack."""

import pytest

from tests.rules.shockforce.tables import beats, table, totals


@pytest.mark.parametrize(("option", "dies", "chance"), [("kept", True, 0.6222), ("unkept", False, 0.3289)])
def test_a_still_commander_rolls_four_dice_and_keeps_three_or_by_option_two(option, dies, chance):
    umpire = table(f"set stand-still {option}", "add a commander 10,10", "add w1 warrior 18,10")
    assert umpire.chance("a w1") == pytest.approx(chance, abs=5e-5)
    umpire.do("fire a w1", "= 6 5 2 1 v 4 4 4")
    assert ("w1.1" not in umpire.models) == dies


@pytest.mark.parametrize(("roll", "dies"), [("11 v 10", True), ("10 v 10", False), ("9 v 10", False)])
def test_only_a_higher_attack_kills(roll, dies):
    umpire = table("add a trooper 10,10", "add w1 warrior 18,10", "fire a w1", f"= {roll}")
    assert ("w1.1" not in umpire.models) == dies


def test_exactly_twelve_inches_is_in_range_despite_rounding():
    umpire = table("add a trooper 10.1,10", "add w1 warrior 17.3,19.6", "fire a w1")
    assert "3d6 v 3d6" in umpire.dice_asked


def test_range_runs_to_the_centre_of_a_big_base():
    assert '12.5"' in table("add a trooper 10,10", "add t1 tanker 22.5,10").refused("fire a t1")


@pytest.mark.parametrize(
    ("friend", "blocker"), [("14,13.6", "b.1"), ("14,13.7", None), ("19,16.75", None), ("14,13.625", None)]
)
def test_a_friend_blocks_sight_unless_the_line_grazes_or_misses_him(friend, blocker):
    umpire = table("add a trooper 10,10", "add w1 warrior 18,16", f"add b trooper {friend}")
    assert umpire.ask("sight a w1")["blocked_by"] == blocker
    assert (umpire.chance("a w1") > 0) == (blocker is None)


def test_an_enemy_blocks_sight_too():
    umpire = table("add a trooper 10,10", "add w1 warrior 20,10", "add w2 warrior 15,10")
    assert "blocked by the warrior w2" in umpire.refused("fire a w1")


def test_troopers_shoot_all_round():
    umpire = table("add a trooper 20,20 facing n", "add w1 warrior 20,10")
    assert umpire.dice("a w1") == [("3d6", "3d6")]
    assert "no facing" in umpire.refused("face a s")


@pytest.mark.parametrize(("x", "seen"), [(25.5, "cover"), (26, "cover"), (26.1, "hidden"), (38, "hidden")])
def test_woods_cover_their_outer_two_inches_and_hide_the_rest(x, seen):
    umpire = table("terrain woods circle 30,30 6", "add a sniper 16,30", f"add w1 warrior {x},30")
    assert umpire.sight("a w1") == seen
    assert (umpire.sight("w1 a") == "hidden") == (seen == "hidden")


@pytest.mark.parametrize(("x", "seen"), [(26.1, "cover"), (30, "cover"), (38, "clear")])
def test_a_higher_model_sees_into_and_over_woods(x, seen):
    umpire = table("terrain woods circle 30,30 6", "terrain low-hill circle 16,30 3")
    umpire.do("add a sniper 16,30", f"add w1 warrior {x},30")
    assert umpire.sight("a w1") == seen


def test_models_in_one_wood_see_each_other_with_cover():
    umpire = table("terrain woods circle 30,30 6", "add a trooper 27,30", "add w1 warrior 33,30")
    assert umpire.sight("a w1") == "cover"


@pytest.mark.parametrize(("option", "defence"), [("unkept", "4d6kh3"), ("kept", "4d6"), ("off", "3d6")])
def test_soft_cover_is_one_more_defence_die_however_many_things_give_it(option, defence):
    umpire = table(f"set soft-cover {option}", "terrain woods circle 24,10 5", "terrain wall line 19.2,5 19.2,15")
    umpire.do("add a trooper 10,10", "add w1 warrior 20,10")
    assert umpire.dice("a w1") == [("3d6", defence)]


@pytest.mark.parametrize(
    ("kind", "seen"), [("hill", "hidden"), ("cliff", "hidden"), ("rocks", "hidden"), ("low-hill", "clear")]
)
def test_hills_cliffs_and_rocks_block_sight_but_low_hills_do_not(kind, seen):
    umpire = table(f"terrain {kind} rect 14,5 18,15", "add a trooper 10,10", "add w1 warrior 21,10")
    assert umpire.sight("a w1") == seen


@pytest.mark.parametrize("kind", ["hill", "cliff"])
@pytest.mark.parametrize(("x", "seen"), [(22, "clear"), (22.1, "hidden")])
def test_a_model_well_back_from_a_crest_is_hidden_from_below(kind, x, seen):
    umpire = table(f"terrain {kind} rect 20,0 40,20", "add a sniper 10,10", f"add w1 warrior {x},10")
    assert umpire.sight("a w1") == seen


@pytest.mark.parametrize(("x", "seen"), [(11.9, "clear"), (12.1, "hidden")])
def test_a_model_whose_centre_is_on_a_hill_sees_over_lower_models(x, seen):
    umpire = table("terrain low-hill rect 5,5 12,15", f"add a trooper {x},10", "add b trooper 16,10")
    umpire.do("add w1 warrior 20,10")
    assert umpire.sight("a w1") == seen


@pytest.mark.parametrize(("x", "seen"), [(20, "cover"), (20.1, "clear")])
def test_rocks_seen_from_above_cover_those_within_two_inches(x, seen):
    umpire = table("terrain low-hill circle 10,10 2", "terrain rocks rect 15,5 18,15", "add a trooper 10,10")
    umpire.do(f"add w1 warrior {x},10")
    assert umpire.sight("a w1") == seen


def test_a_fence_neither_blocks_nor_covers():
    umpire = table("terrain fence line 19,5 19,15", "add a trooper 10,10", "add w1 warrior 20,10")
    assert umpire.sight("a w1") == "clear"


@pytest.mark.parametrize(("x", "seen"), [(19, "cover"), (19.1, "clear"), (17.2, "clear")])
def test_a_wall_covers_only_those_close_behind_it(x, seen):
    umpire = table("terrain wall line 18,5 18,15", "add a trooper 10,10", f"add w1 warrior {x},10")
    assert umpire.sight("a w1") == seen


@pytest.mark.parametrize(("x", "seen"), [(20, "clear"), (21.5, "hidden")])
def test_a_bug_is_exposed_only_while_it_is_on_a_wall(x, seen):
    umpire = table("terrain wall line 20,5 20,15", "add a trooper 10,10", "add b trooper 14,10")
    umpire.do(f"add w1 warrior {x},10")
    assert umpire.sight("a w1") == seen


def test_no_attack_passes_a_bunkers_walls():
    umpire = table("terrain bunker rect 10,10 16,16", "add a trooper 15.5,13", "add w1 warrior 16.8,13")
    umpire.do("add t1 tanker 13,22 facing s")
    for attack in ("fire a w1", "fire w1 a", "flame t1 a"):
        assert "walls of bunker" in umpire.refused(attack)


def test_bugs_cannot_damage_a_bunker():
    umpire = table("terrain bunker rect 10,10 16,16", "add w1 warrior 16.8,13")
    assert "cannot be damaged" in umpire.refused("fire w1 bunker")


def test_an_assault_needs_contact_ignores_cover_and_draws_no_blow_back():
    umpire = table("terrain woods circle 10,10 5", "add a trooper 10,10", "add w1 warrior 11.36,10")
    assert "short of contact" in umpire.refused("fire w1 a")
    umpire.do("place w1 11.35,10")
    assert umpire.dice("w1 a") == [("4d6kh3", "2d6")]
    umpire.do("fire w1 a", "= 3 v 12")
    assert (umpire.question, list(umpire.models)) == (None, ["a.1", "w1.1"])


def test_troopers_may_shoot_at_or_into_a_contact_and_walk_out_of_it():
    umpire = table("add a trooper 10,10", "add w1 warrior 11.25,10", "add b trooper 11.25,18")
    assert umpire.dice("a w1") == umpire.dice("b w1") == [("3d6", "3d6")]
    umpire.do("move a 5w")
    assert umpire.at("a.1") == (5, 10)


def test_bugs_cannot_attack_an_emplaced_gun_but_can_its_crew():
    umpire = table("add g gun 10,10", "add a trooper 11.5,10", "add w1 warrior 8.25,10", "add w2 warrior 12.75,10")
    assert "cannot be attacked" in umpire.refused("fire w1 g")
    umpire.do("fire w2 a kill")
    assert "a.1" not in umpire.models


@pytest.mark.parametrize(("option", "attack"), [("on", totals(4, high=1)), ("off", totals(3))])
def test_a_straggler_rolls_one_more_die_and_loses_the_highest(option, attack):
    umpire = table(f"set cohesion-penalty {option}", "add a commander 10,30", "add a trooper 10,10")
    umpire.do("add w1 warrior 18,10")
    assert umpire.chance("a.2 w1") == pytest.approx(float(beats(attack, totals(3))))
